#include "master/play/script.h"

#include "master/import/animation/clip.h"
#include "master/import/model/model_format.h"
#include "master/import/model/urdf.h"
#include "master/play/audit.h"

bool names_a_model(const char *path) {
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(name, ".gz"))
        *strrchr(name, '.') = '\0';
    return clip_is_baked(path) || urdf_is_named(path) || model_format_of(name, &(error){0});
}

config *script_read(const char *show_path, error *error) {
    if (!names_a_model(show_path))
        return config_read(show_path, &show_section, error);
    fail_at(error, show_path, 0,
            "this is a model; write a show for it with `cyclorama init MODEL MOTION --out show.yaml`");
    return NULL;
}

bool script_load(script *script, config *config, pack_builder *pack, error *error) {
    *script = (struct script){.config = config, .intake = intake_make()};
    if (!config)
        return false;
    script->show = config_root(config);
    intake_add_file(&script->intake, script->show->place.file);
    if (!cast_load(&script->cast, script->show, pack, &script->intake, error))
        return false;
    audit_bodies(&script->cast, &script->intake);
    return true;
}

void script_clear(script *script) {
    cast_clear(&script->cast);
    intake_clear(&script->intake);
    g_clear_pointer(&script->config, config_free);
}

const body *script_read_body(script *script, const char *show_path, const char *name, error *error) {
    if (!script_load(script, script_read(show_path, error), NULL, error))
        return NULL;
    const body *body = cast_find(&script->cast, name, 0, error);
    if (body_is_streaming(body)) {
        fail_at_key(error, body->keys, motion,
                    "%s is live, and has no rows until it is run; keep a run with `cyclorama run %s --record "
                    "DIR`, then ask DIR/show.yaml",
                    quoted(name).text, show_path);
        return NULL;
    }
    if (body)
        intake_log_warnings(&script->intake);
    return body;
}

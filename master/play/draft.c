#include "master/play/draft.h"

#include "master/config/file.h"
#include "master/import/motion/mooring.h"
#include "master/play/body_draft.h"
#include "master/play/exercise_draft.h"

char *draft_path(const char *path, const char *show_path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *show = show_path ? g_canonicalize_filename(show_path, NULL) : NULL;
    g_autofree char *folder = show ? g_path_get_dirname(show) : NULL;
    const bool is_inside = folder && g_str_has_prefix(absolute, folder) && absolute[strlen(folder)] == '/';
    return yaml_text(is_inside ? absolute + strlen(folder) + 1 : absolute);
}

const char *draft_name(const char *show_path) {
    return show_path ? show_path : "the show";
}

bool draft_try(script *script, const char *text, const char *show_path, error *error) {
    return script_load(script, config_parse(draft_name(show_path), text, strlen(text), &show_section, error),
                       NULL, error);
}

void draft_note_warnings(draft *draft, const intake *intake) {
    for (guint i = 0; i < intake->warnings->len; i++)
        g_ptr_array_add(draft->notes, g_strdup(intake->warnings->pdata[i]));
}

/* For a model with no motion, which may well move by itself. */
static bool draft_lone_model(draft *draft, const char *path, const char *show_path, error *error) {
    g_autofree char *model = draft_path(path, show_path);
    draft->text = g_strdup_printf("# `cyclorama check` on this show reports how its files were understood.\n"
                                  "sky: {}\nbodies:\n  - name: model\n    model: %s\n"
                                  "    # animation: {loop: true}  # if it has one that repeats\n"
                                  "cameras:\n  - {name: overview}\n  - {name: orbit, orbit: model}\n",
                                  model);
    script script;
    draft->plays = draft_try(&script, draft->text, show_path, error);
    if (draft->plays)
        draft_note_warnings(draft, &script.intake);
    script_clear(&script);
    return draft->plays;
}

static bool is_line_file(const char *path, error *error) {
    const show_motion keys = mooring_keys(&path, &(config_place){.file = path});
    intake ignored = intake_make();
    mooring *line = mooring_read(&keys, &ignored, error);
    const bool is_read = line;
    g_clear_pointer(&line, mooring_free);
    intake_clear(&ignored);
    return is_read;
}

/* Takes the motion out of several files, and leaves the line files. */
static bool take_motion(GPtrArray *paths, const char **motion, error *error) {
    guint at = 0;
    while (at + 1 < paths->len && is_line_file(paths->pdata[at], error))
        at++;
    *motion = g_ptr_array_steal_index(paths, at);
    for (; at < paths->len; at++)
        if (!is_line_file(paths->pdata[at], error))
            return fail_within(
                error,
                "name one motion, and after it only MoorDyn's line files. With %s as the motion: ", *motion);
    return true;
}

bool draft_write(draft *draft, char *const *paths, const char *show_path, error *error) {
    *draft = (struct draft){.notes = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) others = g_ptr_array_new_null_terminated(1, NULL, true);
    body_files files = {0};
    for (char *const *path = paths; *path; path++) {
        if (!file_check(*path, error))
            return false;
        if (!names_a_model(*path))
            g_ptr_array_add(others, *path);
        else if (files.model)
            return fail(error,
                        "%s and %s are both models; name one, and then add the other to the show's `bodies`",
                        files.model, *path);
        else
            files.model = *path;
    }
    if (!others->len)
        return draft_lone_model(draft, files.model, show_path, error);
    if (!files.model && others->len > 1) /* loading it says which kinds of model there are */
        files.model = g_ptr_array_steal_index(others, 0);
    if (!take_motion(others, &files.motion, error))
        return false;
    files.lines = (char *const *)others->pdata;
    return !files.model || (!others->len && exercise_draft_suits(files.motion))
               ? exercise_draft_write(draft, files.model, files.motion, show_path, error)
               : body_draft_write(draft, &files, show_path, error);
}

void draft_clear(draft *draft) {
    g_free(draft->text);
    g_ptr_array_unref(draft->notes);
    *draft = (struct draft){0};
}

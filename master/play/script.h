/* A show file with its bodies loaded: all that is needed to say where anything is, with no rig and no
 * pictures. */
#pragma once

#include "master/play/cast.h"

typedef struct script {
    config *config;
    const show *show;
    intake intake;
    cast cast;
} script;

/* Whether its extension is one that a body's `model` may have. */
bool names_a_model(const char *path);

/* A show's file, for script_load(). */
config *script_read(const char *show_path, error *error);

/* Takes over a config of show_section, or NULL after a failure to read one. `pack` is as for cast_load(). The
 * script must not move. Either way, the caller clears it. */
bool script_load(script *script, config *config, pack_builder *pack, error *error);
void script_clear(script *script);

/* For commands about one body: reads the show, logs its warnings and finds the body. */
const body *script_read_body(script *script, const char *show_path, const char *name, error *error);

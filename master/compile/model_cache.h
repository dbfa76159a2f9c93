/* Compiled models, kept under $XDG_CACHE_HOME/cyclorama/models so that a second start skips import and
 * compilation. An entry is used only while every file that it drew on, or looked for, is as it was. */
#pragma once

#include "common/bundle.h"
#include "master/import/model/model_file.h"

#define MODEL_CACHE_LIMIT ((uint64_t)4 << 30) /* bytes; the entries that were used longest ago go first */

/* Adds the model's files and warnings to the intake. `compiled` gets a result of mesh_compile(), or is NULL
 * when only the facts are wanted. A cache that cannot be read or written only costs time. */
bool model_cache_load(const char *path, const model_settings *settings, model_facts *facts, bundle *compiled,
                      intake *intake, error *error);

/* Any way to make a model from files. */
typedef struct model_recipe {
    const char *path;
    const void *settings; /* with the path and the files' contents, these bytes decide the model */
    size_t settings_size;
    void *facts; /* bytes that `read` sets, and that are kept with the model */
    size_t facts_size;
    /* Sets all of `file` but its facts, even if it fails. */
    bool (*read)(const struct model_recipe *recipe, model_file *file, error *error);
    const void *user;
} model_recipe;

/* As model_cache_load(). */
bool model_cache_make(const model_recipe *recipe, bundle *compiled, intake *intake, error *error);

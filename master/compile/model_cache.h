/* Compiled models, kept under $XDG_CACHE_HOME/cyclorama/models so that a second start skips import and
 * compilation. An entry is used only while every file that it drew on, or looked for, is as it was. */
#pragma once

#include "master/import/model_file.h"

#define MODEL_CACHE_LIMIT ((uint64_t)4 << 30) /* bytes; the entries that were used longest ago go first */

/* Adds the model's files and warnings to the intake. `compiled` gets a result of mesh_compile(), or is NULL
 * when only the facts are wanted. A cache that cannot be read or written only costs time. */
bool model_cache_load(const char *path, const model_settings *settings, model_facts *facts, bundle *compiled,
                      intake *intake, error *error);

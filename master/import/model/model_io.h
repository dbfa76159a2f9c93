/* Serves assimp its files from memory, so that gzip works everywhere and every file drawn on is known. */
#pragma once

#include <assimp/cfileio.h>

#include "master/import/model/model_file.h"

typedef struct model_io {
    struct aiFileIO assimp;
    GHashTable *contents; /* path to GBytes, or to NULL */
    GArray *sources;

} model_io;

/* Appends a model_source for each path that is asked for. The io must not move. */
void model_io_init(model_io *io, GArray *sources);
void model_io_clear(model_io *io);

/* The bytes of a path, or of the path with ".gz" added, owned by the io. NULL if neither can be read. */
GBytes *model_io_read(model_io *io, const char *path);

/* Serves these bytes for the path from now on, taking over the reference. */
void model_io_replace(model_io *io, const char *path, GBytes *bytes);

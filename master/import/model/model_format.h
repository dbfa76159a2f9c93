/* What each model format says of itself, and the checks that keep assimp from misreading a file of it. */
#pragma once

#include "master/import/model/model_io.h"

typedef struct model_format {
    const char *extension;
    int up;              /* model_axis by its standard or custom, or MODEL_FROM_FILE where there is neither */
    bool root_has_axes;  /* assimp writes the file's own up axis and unit into the root node */
    bool has_materials;  /* other than those that assimp makes up */
    bool colours_linear; /* not sRGB */
    bool normals_trusted;
    /* Optional: takes over the bytes and returns those for assimp to read, or NULL with the cause alone. */
    GBytes *(*prepare)(GBytes *bytes, error *error);
} model_format;

/* By the path's extension, in any letter case. */
const model_format *model_format_of(const char *path, error *error);

/* A model as its file describes it, brought into the body's frame: metres, X forward, Z up, and the middle of
 * its bounds at the origin. Every array comes from malloc. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/colour.h"

typedef struct model_image {
    int width, height; /* at most SCENE_TEXTURE_LIMIT */
    colour *pixels;    /* top row first */
    bool clamped;
} model_image;

typedef enum model_alpha { MODEL_OPAQUE, MODEL_CUTOUT, MODEL_BLENDED } model_alpha;

/* Triangles of one material. They may be wound either way, and vertices may repeat. Positions are finite. */
typedef struct model_mesh {
    size_t vertex_count, index_count;
    float (*positions)[3];
    float (*normals)[3]; /* NULL, or zero for a vertex, where the file has none to trust */
    float (*uvs)[2];     /* NULL without an image; v runs down the image */
    colour *colours;     /* NULL, or one for each vertex, which multiplies `colour` */
    uint32_t *indices;

    colour colour;
    float gloss; /* 0 to 1 */
    int image;   /* of the model's, or -1; multiplies `colour` */
    model_alpha alpha;
    bool unlit;
} model_mesh;

typedef struct model {
    size_t mesh_count, image_count;
    model_mesh *meshes;
    model_image *images;
} model;

void model_clear(model *model);

/* A pack's models, on the GPU. */
#pragma once

#include "slave/scene/pieces.h"

typedef struct gpu_part {
    GLuint vertex_array, vertex_buffer, index_buffer;
    GLuint texture; /* 0 for none */
    Scene__Part__Alpha alpha;
    bool unlit;
    pieces pieces;

    /* Only if its model deforms (mesh_flex.h). */
    const Scene__Flex *flex;
    size_t vertex_count;
    GLuint frame_textures[2];
    int row_bits; /* their width is 2 to this power */
    uint32_t frames_held[2], frame;
    float fraction;

    /* Only for the sieve, and then `index_buffer` is refilled before each call. */
    vec3 *positions;
    uint32_t *indices;
} gpu_part;

typedef struct gpu_model {
    gpu_part *parts;
    GLuint *textures;
    size_t part_count, texture_count;
    const Scene__Flex *flex; /* the catalogue's, or NULL */
    bool blended;            /* in some part */
    vec3 centre;
    float size_m; /* across its largest part */
} gpu_model;

typedef struct gpu_models {
    gpu_model *models;
    size_t count;
} gpu_models;

/* Offers interludes. */
gpu_models models_upload(const catalogue *catalogue, const bundle *pack, bool for_sieve);
void models_clear(gpu_models *models);

/* Sets its centre and size from its nodes. */
void model_measure(gpu_model *model);

/* Gathers a show's models, atlases and artwork into its pack (common/scene.proto). */
#pragma once

#include "common/bundle.h"
#include "common/crowd.h"

typedef struct pack_builder pack_builder;

pack_builder *pack_begin(void);

/* Moves in a result of mesh_compile(), leaving it empty. Returns the `model` of a scene_instance. */
uint32_t pack_add_model(pack_builder *builder, bundle *compiled);

/* An instance of that model in its own colours, not turned, and so far from the camera. */
static inline scene_instance pack_instance(uint32_t model, dvec3 offset) {
    scene_instance instance = {.rotation = {0, 0, 0, 1}, .colour = COLOUR_WHITE, .model = (uint16_t)model};
    dvec3_to_floats(offset, instance.position);
    return instance;
}

/* Takes over a malloc'ed distance field. Returns the `atlas` of a scene.Sheet. */
uint32_t pack_add_atlas(pack_builder *builder, uint8_t *texels, uint32_t width, uint32_t height);

/* Copies points or marks. Returns the `blob` of a scene.Records. */
uint32_t pack_add_records(pack_builder *builder, const void *records, size_t size);

/* Copies a crowd. */
void pack_add_crowd(pack_builder *builder, const crowd *crowd);

/* Frees the builder. The caller clears the bundle. */
bundle pack_finish(pack_builder *builder);

#include "master/compile/pack.h"

#include <glib.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/scene.h"

struct pack_builder {
    bundle pack;
    GPtrArray *models;  /* Scene__Span */
    GPtrArray *atlases; /* Scene__Texture */
};

pack_builder *pack_begin(void) {
    pack_builder *builder = allocate(1, sizeof *builder);
    builder->models = g_ptr_array_new_with_free_func(free);
    builder->atlases = g_ptr_array_new_with_free_func(free);
    return builder;
}

uint32_t pack_add_model(pack_builder *builder, bundle *compiled) {
    Scene__Span span = SCENE__SPAN__INIT;
    span.first = builder->pack.count;
    span.count = compiled->count;
    for (uint32_t i = 0; i < compiled->count; i++)
        bundle_add_blob(&builder->pack, compiled->blobs[i]);
    free(compiled->blobs);
    *compiled = (bundle){0};
    g_ptr_array_add(builder->models, duplicate(&span, sizeof span));
    return builder->models->len - 1;
}

uint32_t pack_add_atlas(pack_builder *builder, uint8_t *texels, uint32_t width, uint32_t height) {
    Scene__Texture atlas = SCENE__TEXTURE__INIT;
    atlas.width = width;
    atlas.height = height;
    atlas.texels = bundle_add(&builder->pack, texels, (size_t)width * height);
    atlas.has_clamped = atlas.clamped = true;
    g_ptr_array_add(builder->atlases, duplicate(&atlas, sizeof atlas));
    return builder->atlases->len - 1;
}

uint32_t pack_add_records(pack_builder *builder, const void *records, size_t size) {
    return bundle_add(&builder->pack, duplicate(records, size), size);
}

bundle pack_finish(pack_builder *builder) {
    Scene__Pack index = SCENE__PACK__INIT;
    index.n_models = builder->models->len;
    index.models = (Scene__Span **)builder->models->pdata;
    index.n_atlases = builder->atlases->len;
    index.atlases = (Scene__Texture **)builder->atlases->pdata;

    bundle pack = builder->pack;
    bundle_add_message(&pack, &index.base);
    g_ptr_array_unref(builder->models);
    g_ptr_array_unref(builder->atlases);
    free(builder);
    return pack;
}

#include "master/compile/pack.h"

#include <glib.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/scene.h"

struct pack_builder {
    bundle pack;
    GPtrArray *models;  /* Scene__Span */
    GPtrArray *atlases; /* Scene__Texture */
    GPtrArray *crowds;  /* Scene__Crowd */
};

pack_builder *pack_begin(void) {
    pack_builder *builder = allocate(1, sizeof *builder);
    builder->models = g_ptr_array_new_with_free_func(free);
    builder->atlases = g_ptr_array_new_with_free_func(free);
    builder->crowds = g_ptr_array_new_with_free_func(free);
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

void pack_add_crowd(pack_builder *builder, const crowd *crowd) {
    Scene__Crowd entry = SCENE__CROWD__INIT;
    entry.keys = pack_add_records(builder, crowd->keys, crowd->key_count * sizeof(scene_key));
    entry.stints = pack_add_records(builder, crowd->stints, crowd->stint_count * sizeof(scene_stint));
    entry.clusters = pack_add_records(builder, crowd->clusters, crowd->cluster_count * sizeof(scene_cluster));
    entry.slices = pack_add_records(builder, crowd->slices, crowd->slice_count * sizeof(uint32_t));
    entry.looks = pack_add_records(builder, crowd->looks, crowd->look_count * sizeof(scene_look));
    entry.start_s = crowd->start_s, entry.slice_s = crowd->slice_s;
    entry.trail_s = crowd->trail_s, entry.symbol_rad = crowd->symbol_rad;
    g_ptr_array_add(builder->crowds, duplicate(&entry, sizeof entry));
}

bundle pack_finish(pack_builder *builder) {
    Scene__Pack index = SCENE__PACK__INIT;
    index.n_models = builder->models->len;
    index.models = (Scene__Span **)builder->models->pdata;
    index.n_atlases = builder->atlases->len;
    index.atlases = (Scene__Texture **)builder->atlases->pdata;
    index.n_crowds = builder->crowds->len;
    index.crowds = (Scene__Crowd **)builder->crowds->pdata;

    bundle pack = builder->pack;
    bundle_add_message(&pack, &index.base);
    g_ptr_array_unref(builder->models);
    g_ptr_array_unref(builder->atlases);
    g_ptr_array_unref(builder->crowds);
    free(builder);
    return pack;
}

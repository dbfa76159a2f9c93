#include "slave/scene/catalogue.h"

#include <stdlib.h>

#include "common/memory.h"
#include "slave/room/interlude.h"

#define REMEDY "; run the same release on master and slave"

static bool texture_sound(const Scene__Texture *texture, const bundle *blobs, size_t texel_size) {
    size_t count = 0;
    return texture->width - 1 < SCENE_TEXTURE_LIMIT && texture->height - 1 < SCENE_TEXTURE_LIMIT &&
           bundle_records(blobs, texture->texels, texel_size, &count) &&
           count == (size_t)texture->width * texture->height;
}

static bool part_sound(const Scene__Part *part, const Scene__Model *model, const bundle *blobs) {
    size_t vertex_count = 0, index_count = 0, node_count = 0;
    const uint32_t *indices = bundle_records(blobs, part->indices, sizeof *indices, &index_count);
    const scene_node *nodes = bundle_records(blobs, part->nodes, sizeof *nodes, &node_count);
    if (!bundle_records(blobs, part->vertices, sizeof(scene_vertex), &vertex_count) || !indices || !nodes ||
        !node_count || part->alpha > SCENE__PART__ALPHA__BLENDED || index_count > INT32_MAX ||
        (part->has_texture && part->texture >= model->n_textures) ||
        (model->flex && vertex_count >= (size_t)SCENE_FLEX_WIDTH * SCENE_TEXTURE_LIMIT))
        return false;
    bool sound = true;
    for (size_t i = 0; i < index_count;)
        for (const size_t end = i + interlude_step(i, index_count, sizeof *indices); i < end; i++)
            sound &= indices[i] < vertex_count;
    for (size_t i = 0; i < node_count; i++)
        sound &= nodes[i].next > i && nodes[i].next <= node_count &&
                 (uint64_t)nodes[i].first_index + nodes[i].index_count <= index_count;
    return sound;
}

static bool read_model(Scene__Model **model, const Scene__Span *span, const bundle *pack) {
    if ((uint64_t)span->first + span->count > pack->count)
        return false;
    const bundle blobs = {pack->blobs + span->first, span->count};
    *model = bundle_message(&blobs, blobs.count - 1, &scene__model__descriptor);
    const Scene__Flex *flex = *model ? (*model)->flex : NULL;
    if (!*model || (flex && (flex->n_low != 3 || flex->n_step != 3)))
        return false;
    for (size_t i = 0; i < (*model)->n_parts; i++) {
        Scene__Part *part = (*model)->parts[i];
        if (!part_sound(part, *model, &blobs))
            return false;
        part->vertices += span->first, part->indices += span->first, part->nodes += span->first;
    }
    for (size_t i = 0; i < (*model)->n_textures; i++) {
        if (!texture_sound((*model)->textures[i], &blobs, sizeof(colour)))
            return false;
        (*model)->textures[i]->texels += span->first;
    }
    return true;
}

static void copy_artwork(catalogue *catalogue, const bundle *pack) {
    const Scene__Pack *index = catalogue->index;
    bool *taken = allocate(pack->count, sizeof *taken);
    for (size_t i = 0; i < index->n_models; i++)
        for (uint32_t k = 0; k < index->models[i]->count; k++)
            taken[index->models[i]->first + k] = true;
    for (size_t i = 0; i < index->n_atlases; i++)
        taken[index->atlases[i]->texels] = true;

    catalogue->artwork = (bundle){allocate(pack->count, sizeof(blob)), pack->count};
    for (uint32_t i = 0; i < pack->count; i++) {
        const blob *from = &pack->blobs[i];
        if (!taken[i])
            catalogue->artwork.blobs[i] =
                (blob){from->id, interlude_duplicate(from->data, from->size), from->size};
    }
    free(taken);
}

static bool read_crowd(crowd *crowd, const Scene__Crowd *from, const bundle *blobs) {
    *crowd = (struct crowd){.start_s = from->start_s,
                            .slice_s = from->slice_s,
                            .trail_s = from->trail_s,
                            .symbol_rad = from->symbol_rad};
    crowd->keys = bundle_records(blobs, from->keys, sizeof(scene_key), &crowd->key_count);
    crowd->stints = bundle_records(blobs, from->stints, sizeof(scene_stint), &crowd->stint_count);
    crowd->clusters = bundle_records(blobs, from->clusters, sizeof(scene_cluster), &crowd->cluster_count);
    crowd->slices = bundle_records(blobs, from->slices, sizeof(uint32_t), &crowd->slice_count);
    crowd->looks = bundle_records(blobs, from->looks, sizeof(scene_look), &crowd->look_count);
    return crowd->keys && crowd->stints && crowd->clusters && crowd->slices && crowd->looks;
}

static bool crowd_sound(const crowd *crowd, size_t model_count) {
    bool sound = crowd->slice_count > 0;
    for (size_t i = 0; i < crowd->slice_count; i++)
        sound &=
            crowd->slices[i] >= (i ? crowd->slices[i - 1] : 0) && crowd->slices[i] <= crowd->cluster_count;
    for (size_t i = 0; i < crowd->cluster_count; i++)
        sound &= crowd->clusters[i].stints_end >= crowd_stints_before(crowd, i) &&
                 crowd->clusters[i].stints_end <= crowd->stint_count;
    for (const scene_stint *stint = crowd->stints; stint < crowd->stints + crowd->stint_count; stint++)
        sound &= stint->key_count > 0 && (uint64_t)stint->first_key + stint->key_count <= crowd->key_count &&
                 stint->look < crowd->look_count;
    for (size_t i = 0; i < crowd->look_count; i++)
        sound &= crowd->looks[i].radius_m == 0 || crowd->looks[i].model < model_count;
    return sound;
}

bool catalogue_read(catalogue *catalogue, const bundle *pack, error *error) {
    Scene__Pack *index = bundle_message(pack, pack->count - 1, &scene__pack__descriptor);
    *catalogue = (struct catalogue){.index = index};
    if (!index)
        return fail(error, "the pack's index is malformed" REMEDY);
    catalogue->models = allocate(index->n_models, sizeof(Scene__Model *));
    for (size_t i = 0; i < index->n_models; i++)
        if (!read_model(&catalogue->models[i], index->models[i], pack))
            return fail(error, "model %zu of the pack is malformed" REMEDY, i + 1);
    for (size_t i = 0; i < index->n_atlases; i++)
        if (!texture_sound(index->atlases[i], pack, 1))
            return fail(error, "atlas %zu of the pack is malformed" REMEDY, i + 1);
    copy_artwork(catalogue, pack);
    catalogue->crowds = allocate(index->n_crowds, sizeof(crowd));
    for (size_t i = 0; i < index->n_crowds; i++)
        if (!read_crowd(&catalogue->crowds[i], index->crowds[i], &catalogue->artwork) ||
            !crowd_sound(&catalogue->crowds[i], index->n_models))
            return fail(error, "crowd %zu of the pack is malformed" REMEDY, i + 1);
    return true;
}

void catalogue_clear(catalogue *catalogue) {
    for (size_t i = 0; catalogue->models && i < catalogue->index->n_models; i++)
        scene__model__free_unpacked(catalogue->models[i], NULL);
    free(catalogue->models), free(catalogue->crowds);
    scene__pack__free_unpacked(catalogue->index, NULL);
    bundle_clear(&catalogue->artwork);
    *catalogue = (struct catalogue){0};
}

bool catalogue_records(const catalogue *catalogue, const Scene__Records *records, size_t record_size,
                       const void **first, size_t *count) {
    if (!records->has_blob) {
        *first = records->here.data;
        *count = records->here.len / record_size;
        return records->here.len % record_size == 0;
    }
    size_t stored = 0;
    const uint8_t *all = bundle_records(&catalogue->artwork, records->blob, record_size, &stored);
    if (!all || records->first > stored)
        return false;
    *first = all + records->first * record_size;
    *count = records->has_count ? records->count : stored - records->first;
    return *count <= stored - records->first;
}

static bool sea_sound(const Scene__Sea *sea) {
    size_t planes = 0;
    for (size_t i = 0; i < sea->n_dry; i++) {
        if (sea->dry[i]->planes.len % sizeof(scene_plane))
            return false;
        planes += sea->dry[i]->planes.len / sizeof(scene_plane);
    }
    return planes <= SCENE_DRY_PLANE_LIMIT;
}

static bool plays_sound(const catalogue *catalogue, const Scene__State *state) {
    bool sound = true;
    for (size_t i = 0; i < state->n_plays; i++) {
        const Scene__Play *play = state->plays[i];
        sound &= play->model < catalogue->index->n_models && catalogue->models[play->model]->flex &&
                 play->frames_per_supply && play->fraction >= 0 && play->fraction <= 1;
    }
    return sound;
}

static bool has_shape(const catalogue *catalogue, const Scene__State *state, size_t model) {
    if (model >= catalogue->index->n_models)
        return false;
    bool found = !catalogue->models[model]->flex;
    for (size_t i = 0; !found && i < state->n_plays; i++)
        found = state->plays[i]->model == model;
    return found;
}

static bool swarm_sound(const catalogue *catalogue, const Scene__Swarm *swarm) {
    const void *first;
    size_t count;
    return catalogue_records(catalogue, swarm->sprites, sizeof(scene_sprite), &first, &count) &&
           (unsigned)swarm->shape <= SCENE__SWARM__SHAPE__RING &&
           (!swarm->levels.len || swarm->levels.len == count * sizeof(scene_level));
}

const scene_leaf *catalogue_leaf(const frame *frame, uint32_t key) {
    const uint32_t at = supply_list_find(&frame->wants, frame->wants.need_count, key);
    if (at == frame->wants.need_count || frame->supplies[at].size < sizeof(scene_leaf))
        return NULL;
    const scene_leaf *leaf = (const scene_leaf *)frame->supplies[at].data;
    const uint64_t size = sizeof *leaf + (uint64_t)leaf->mark_count * sizeof(scene_mark) +
                          (uint64_t)leaf->atlas_width * leaf->atlas_height;
    return leaf->atlas_width <= SCENE_TEXTURE_LIMIT && leaf->atlas_height <= SCENE_TEXTURE_LIMIT &&
                   size == frame->supplies[at].size
               ? leaf
               : NULL;
}

bool catalogue_accepts(const catalogue *catalogue, const Scene__State *state, error *error) {
    if (!state || state->instances.len % sizeof(scene_instance) || (state->sea && !sea_sound(state->sea)))
        return fail(error, "a frame's state is malformed" REMEDY);

    bool present = plays_sound(catalogue, state);
    const scene_instance *instances = (const scene_instance *)state->instances.data;
    for (size_t i = 0; i < state->instances.len / sizeof *instances; i++)
        present &= has_shape(catalogue, state, instances[i].model);
    const void *first;
    size_t count;
    for (size_t i = 0; i < state->n_lines; i++)
        present &= catalogue_records(catalogue, state->lines[i]->points, sizeof(scene_point), &first, &count);
    for (size_t i = 0; i < state->n_swarms; i++)
        present &= swarm_sound(catalogue, state->swarms[i]);
    for (size_t i = 0; i < state->n_sheets; i++) {
        const Scene__Sheet *sheet = state->sheets[i];
        present &= catalogue_records(catalogue, sheet->marks, sizeof(scene_mark), &first, &count) &&
                   (!sheet->has_atlas || sheet->atlas < catalogue->index->n_atlases);
    }
    return present || fail(error, "a frame asks for something that is not in the pack" REMEDY);
}

#include "slave/scene/meshes.h"

#include <stdlib.h>

#include "common/memory.h"
#include "slave/scene/batcher.h"
#include "slave/scene/mesh_flex.h"

/* A smaller model hides little, and gains more from being instanced than from being sifted. */
#define WORTH_SIFTING_PIXELS 40

typedef struct queued {
    const scene_instance *instance;
    float range_m;
} queued;

struct meshes {
    gpu_models models;
    batcher *batcher;
    sieve *sieve; /* or NULL */
    queued *queue;
    size_t queue_capacity;
};

meshes *meshes_upload(const catalogue *catalogue, const bundle *pack, bool sift) {
    meshes *meshes = allocate(1, sizeof *meshes);
    meshes->models = models_upload(catalogue, pack, sift);
    meshes->batcher = batcher_create();
    meshes->queue_capacity = FRAME_STATE_LIMIT / sizeof(scene_instance); /* only a crowd can outgrow it */
    meshes->queue = allocate(meshes->queue_capacity, sizeof *meshes->queue);
    meshes->sieve = sift ? sieve_create() : NULL;
    return meshes;
}

void meshes_destroy(meshes *meshes) {
    models_clear(&meshes->models);
    batcher_destroy(meshes->batcher);
    sieve_destroy(meshes->sieve);
    free(meshes->queue), free(meshes);
}

bool meshes_pose(meshes *meshes, const Scene__State *state, const frame *frame, error *error) {
    return mesh_flex_pose(&meshes->models, state, frame, error);
}

static gpu_model *model_of(const meshes *meshes, const scene_instance *instance) {
    return &meshes->models.models[instance->model];
}

static bool is_ghost(const scene_instance *instance) {
    return instance->colour.a < 255;
}

static bool is_blended(const gpu_part *part) {
    return part->alpha == SCENE__PART__ALPHA__BLENDED;
}

static bool is_worth_sifting(const meshes *meshes, const pass *pass, gpu_model *model, placement *placed) {
    return meshes->sieve && !pass->depth_only &&
           model->size_m >
               WORTH_SIFTING_PIXELS * pass->lens.pixel_rad * glm_vec3_distance(placed->eye, model->centre);
}

static void add_occluder(meshes *meshes, pass *pass, const gpu_part *part, placement *placed,
                         coverage *covered) {
    pieces walk = part->pieces;
    piece_run runs[PIECE_BATCH];
    for (size_t count; (count = pieces_next(&walk, pass, placed, PASS_ANY_SLAB, runs));)
        for (const piece_run *run = runs; run < runs + count; run++)
            sieve_add(meshes->sieve,
                      &(sieve_triangles){placed, part->positions, part->indices + run->first_index,
                                         run->index_count},
                      covered);
}

void meshes_look(meshes *meshes, pass *pass, coverage *covered, coverage *opaque) {
    if (meshes->sieve)
        sieve_begin(meshes->sieve, pass->medium, &pass->lens);
    for (const scene_instance *each = pass->instances; each < pass->instances + pass->instance_count;
         each++) {
        gpu_model *model = model_of(meshes, each);
        placement placed = placement_of(pass, each);
        const bool occludes = !is_ghost(each) && is_worth_sifting(meshes, pass, model, &placed);
        for (const gpu_part *part = model->parts; part < model->parts + model->part_count; part++) {
            if (occludes && part->alpha == SCENE__PART__ALPHA__OPAQUE)
                add_occluder(meshes, pass, part, &placed, covered);
            else
                pieces_cover(part->pieces, pass, &placed, covered);
        }
    }
    if (!meshes->sieve)
        return;
    sieve_settle(meshes->sieve);
    vec3 veil;
    medium_veil(pass->medium, &pass->lens, veil);
    sieve_find_opaque(meshes->sieve, veil, opaque);
}

static bool add_part(meshes *meshes, pass *pass, batch_item item, placement *placed, error *error) {
    pieces walk = item.part->pieces;
    piece_run runs[PIECE_BATCH];
    for (size_t count; (count = pieces_next(&walk, pass, placed, item.slab, runs));) {
        for (size_t i = 0; i < count; i++) {
            item.run = runs[is_blended(item.part) ? count - 1 - i : i];
            if (!batcher_add(meshes->batcher, pass, &item, error))
                return false;
        }
    }
    return true;
}

/* Adds either the blended parts or the others. What blends must be drawn from far to near. */
static bool add_parts(meshes *meshes, pass *pass, const scene_instance *instance, bool blended,
                      error *error) {
    gpu_model *model = model_of(meshes, instance);
    placement placed = placement_of(pass, instance);
    batch_item item = {instance,
                       .sieve = is_worth_sifting(meshes, pass, model, &placed) ? meshes->sieve : NULL};
    for (int step = 0; step < (pass->depth_only ? 1 : PASS_SLABS); step++) {
        item.slab = pass->depth_only ? PASS_ANY_SLAB : blended ? PASS_SLABS - 1 - step : step;
        for (item.part = model->parts; item.part < model->parts + model->part_count; item.part++)
            if (is_blended(item.part) == blended && !(pass->depth_only && item.part->unlit) &&
                !add_part(meshes, pass, item, &placed, error))
                return false;
    }
    return true;
}

bool meshes_draw_solid(meshes *meshes, pass *pass, error *error) {
    for (size_t i = 0; i < pass->instance_count; i++) {
        const scene_instance *instance = &pass->instances[i];
        const bool skipped =
            is_ghost(instance) || (pass->depth_only && instance->flags & (SCENE_UNLIT | SCENE_SHADOWLESS));
        if (!skipped && !add_parts(meshes, pass, instance, false, error))
            return false;
    }
    return batcher_flush(meshes->batcher, pass, error);
}

static bool draw_parts(meshes *meshes, pass *pass, const scene_instance *instance, bool blended,
                       error *error) {
    return add_parts(meshes, pass, instance, blended, error) && batcher_flush(meshes->batcher, pass, error);
}

/* Only a ghost's nearest surface shows, so it has one even tint however many decks lie behind. It is pushed
 * back a little, so that it does not flicker where it coincides with the body that it is compared with. */
static bool draw_ghost(meshes *meshes, pass *pass, const scene_instance *instance, error *error) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.25f, 4);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    bool drawn = draw_parts(meshes, pass, instance, false, error);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_EQUAL);
    drawn = drawn && draw_parts(meshes, pass, instance, false, error);
    glDepthFunc(GL_LESS);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return drawn;
}

/* Returns how many instances have something translucent. */
static size_t queue_far_to_near(meshes *meshes, pass *pass) {
    size_t waiting = 0;
    for (size_t i = 0; i < pass->instance_count; i++) {
        const scene_instance *instance = &pass->instances[i];
        gpu_model *model = model_of(meshes, instance);
        if (!instance->colour.a || !(is_ghost(instance) || model->blended))
            continue;
        if (waiting == meshes->queue_capacity) {
            meshes->queue_capacity = 2 * waiting + 64;
            meshes->queue = reallocate(meshes->queue, meshes->queue_capacity, sizeof *meshes->queue);
        }
        placement placed = placement_of(pass, instance);
        const queued next = {instance, glm_vec3_distance(placed.eye, model->centre)};
        size_t at = waiting++;
        for (; at && meshes->queue[at - 1].range_m < next.range_m; at--)
            meshes->queue[at] = meshes->queue[at - 1];
        meshes->queue[at] = next;
    }
    return waiting;
}

bool meshes_draw_translucent(meshes *meshes, pass *pass, error *error) {
    const size_t count = queue_far_to_near(meshes, pass);
    glDepthMask(GL_FALSE);
    for (size_t i = 0; i < count; i++) {
        const scene_instance *instance = meshes->queue[i].instance;
        if ((is_ghost(instance) && !draw_ghost(meshes, pass, instance, error)) ||
            !draw_parts(meshes, pass, instance, true, error))
            return false;
    }
    return true;
}

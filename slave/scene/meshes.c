#include "slave/scene/meshes.h"

#include <limits.h>
#include <stdlib.h>

#include "common/embed.h"
#include "common/memory.h"
#include "slave/room/shader.h"
#include "slave/scene/models.h"
#include "slave/scene/sieve.h"

EMBED_TEXT(mesh_vertex_glsl, "slave/scene/mesh.vertex.glsl");
EMBED_TEXT(mesh_fragment_glsl, "slave/scene/mesh.fragment.glsl");

enum { LIT = 1 << MEDIUM_FLAG_COUNT, TEXTURED = LIT << 1, CUTOUT = LIT << 2, TRANSLUCENT = LIT << 3 };
enum { CLIP_FROM_RAY, ROTATION, ORIGIN, PAINT, OPACITY };

#define INSTANCE_LIMIT (FRAME_STATE_LIMIT / sizeof(scene_instance))

#define SIFT_BATCH (3 * 4096)

typedef struct queued {
    const scene_instance *instance;
    float range_m;
} queued;

struct meshes {
    gpu_models models;
    shader shader;
    sieve *sieve; /* or NULL */
    queued queue[INSTANCE_LIMIT];
    uint32_t sifted[SIFT_BATCH];
};

meshes *meshes_upload(const catalogue *catalogue, const bundle *pack, bool sift) {
    meshes *meshes = allocate(1, sizeof *meshes);
    meshes->shader.source =
        (shader_source){.vertex = {medium_vertex_glsl, pass_colour_glsl, mesh_vertex_glsl},
                        .fragment = {medium_glsl, mesh_fragment_glsl},
                        .flags = {MEDIUM_FLAG_NAMES, "LIT", "TEXTURED", "CUTOUT", "TRANSLUCENT"},
                        .blocks = {MEDIUM_BLOCK_NAMES},
                        .uniforms = {"clip_from_ray", "rotation", "origin", "paint", "opacity"}};
    meshes->models = models_upload(catalogue, pack, sift);
    meshes->sieve = sift ? sieve_create() : NULL;
    return meshes;
}

void meshes_destroy(meshes *meshes) {
    models_clear(&meshes->models);
    shader_clear(&meshes->shader);
    sieve_destroy(meshes->sieve);
    free(meshes);
}

static const scene_instance *instances_of(const pass *pass, size_t *count) {
    *count = pass->state->instances.len / sizeof(scene_instance);
    return (const scene_instance *)pass->state->instances.data;
}

void meshes_cover(meshes *meshes, pass *pass, coverage *covered) {
    size_t count;
    const scene_instance *instances = instances_of(pass, &count);
    for (size_t i = 0; i < count; i++) {
        const gpu_model *model = &meshes->models.models[instances[i].model];
        placement placed = placement_of(pass, &instances[i]);
        for (size_t k = 0; k < model->part_count; k++)
            pieces_cover(model->parts[k].pieces, pass, &placed, covered);
    }
}

static bool ready_part(meshes *meshes, pass *pass, const gpu_part *part, const scene_instance *instance,
                       placement *placed, int slab, unsigned medium_flags, error *error) {
    static const unsigned alpha_flags[] = {
        [SCENE__PART__ALPHA__CUTOUT] = CUTOUT, [SCENE__PART__ALPHA__BLENDED] = TRANSLUCENT};
    const bool textured =
        part->texture && (part->alpha != SCENE__PART__ALPHA__OPAQUE || !(instance->flags & SCENE_PAINTED));
    const unsigned flags = medium_flags | alpha_flags[part->alpha] | (textured ? TEXTURED : 0) |
                           (part->unlit || instance->flags & SCENE_UNLIT ? 0 : LIT);
    const GLint *uniforms = shader_use(&meshes->shader, flags, error);
    if (!uniforms)
        return false;

    mat4 clip_from_ray;
    pass_enter_slab(pass, slab, clip_from_ray);
    vec4 paint;
    colour_to_linear(instance->colour, paint);
    glUniformMatrix4fv(uniforms[CLIP_FROM_RAY], 1, GL_FALSE, clip_from_ray[0]);
    glUniformMatrix3fv(uniforms[ROTATION], 1, GL_FALSE, placed->rotation[0]);
    glUniform3fv(uniforms[ORIGIN], 1, placed->origin);
    glUniform4f(uniforms[PAINT], paint[0], paint[1], paint[2], instance->flags & SCENE_PAINTED ? 1 : 0);
    glUniform1f(uniforms[OPACITY], paint[3]);
    glBindVertexArray(part->vertex_array);
    if (flags & TEXTURED)
        glBindTexture(GL_TEXTURE_2D, part->texture);
    return true;
}

static bool is_blended(const gpu_part *part) {
    return part->alpha == SCENE__PART__ALPHA__BLENDED;
}

static void draw_run(meshes *meshes, const gpu_part *part, const placement *placed, piece_run run) {
    if (!meshes->sieve) {
        glDrawElements(GL_TRIANGLES, (GLsizei)run.index_count, GL_UNSIGNED_INT,
                       (const void *)(run.first_index * sizeof(uint32_t)));
        return;
    }
    for (size_t done = 0; done < run.index_count; done += SIFT_BATCH) {
        const size_t left = run.index_count - done;
        const sieve_triangles batch = {placed, part->positions, part->indices + run.first_index + done,
                                       left < SIFT_BATCH ? left : SIFT_BATCH};
        const size_t count = sieve_sift(meshes->sieve, &batch, meshes->sifted);
        if (count) {
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(uint32_t)), meshes->sifted,
                         GL_STREAM_DRAW);
            glDrawElements(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT, NULL);
        }
    }
}

static bool draw_part(meshes *meshes, pass *pass, const gpu_part *part, const scene_instance *instance,
                      placement *placed, int slab, error *error) {
    pieces walk = part->pieces;
    piece_run runs[PIECE_BATCH];
    unsigned readied = UINT_MAX;
    for (size_t count; (count = pieces_next(&walk, pass, placed, slab, runs));) {
        for (size_t i = 0; i < count; i++) {
            const piece_run *run = &runs[is_blended(part) ? count - 1 - i : i];
            const unsigned flags = medium_object_flags(pass->medium, run->lowest_m);
            if (flags != readied && !ready_part(meshes, pass, part, instance, placed, slab, flags, error))
                return false;
            readied = flags;
            draw_run(meshes, part, placed, *run);
        }
    }
    return true;
}

/* Draws either the blended parts or the others. What blends must be drawn from far to near. */
static bool draw_parts(meshes *meshes, pass *pass, const scene_instance *instance, bool blended,
                       error *error) {
    const gpu_model *model = &meshes->models.models[instance->model];
    placement placed = placement_of(pass, instance);
    for (int step = 0; step < PASS_SLABS; step++) {
        const int slab = blended ? PASS_SLABS - 1 - step : step;
        for (const gpu_part *part = model->parts; part < model->parts + model->part_count; part++)
            if (is_blended(part) == blended && !draw_part(meshes, pass, part, instance, &placed, slab, error))
                return false;
    }
    return true;
}

static bool is_ghost(const scene_instance *instance) {
    return instance->colour.a < 255;
}

static void add_occluders(meshes *meshes, pass *pass, const scene_instance *instance) {
    const gpu_model *model = &meshes->models.models[instance->model];
    placement placed = placement_of(pass, instance);
    for (const gpu_part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (part->alpha != SCENE__PART__ALPHA__OPAQUE)
            continue;
        pieces walk = part->pieces;
        piece_run runs[PIECE_BATCH];
        for (size_t count; (count = pieces_next(&walk, pass, &placed, PASS_ANY_SLAB, runs));)
            for (const piece_run *run = runs; run < runs + count; run++)
                sieve_add(meshes->sieve,
                          &(sieve_triangles){&placed, part->positions, part->indices + run->first_index,
                                             run->index_count});
    }
}

bool meshes_draw_solid(meshes *meshes, pass *pass, error *error) {
    size_t count;
    const scene_instance *instances = instances_of(pass, &count);
    if (meshes->sieve && count) {
        GLint viewport[4];
        glGetIntegerv(GL_VIEWPORT, viewport);
        sieve_begin(meshes->sieve, viewport[2], viewport[3]);
        for (size_t i = 0; i < count; i++)
            if (!is_ghost(&instances[i]))
                add_occluders(meshes, pass, &instances[i]);
        sieve_settle(meshes->sieve);
    }
    for (size_t i = 0; i < count; i++)
        if (!is_ghost(&instances[i]) && !draw_parts(meshes, pass, &instances[i], false, error))
            return false;
    return true;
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

bool meshes_draw_translucent(meshes *meshes, pass *pass, error *error) {
    size_t count, waiting = 0;
    const scene_instance *instances = instances_of(pass, &count);
    for (size_t i = 0; i < count && waiting < INSTANCE_LIMIT; i++) {
        gpu_model *model = &meshes->models.models[instances[i].model];
        if (!instances[i].colour.a || !(is_ghost(&instances[i]) || model->blended))
            continue;
        placement placed = placement_of(pass, &instances[i]);
        const queued next = {&instances[i], glm_vec3_distance(placed.eye, model->centre)};
        size_t at = waiting++;
        for (; at && meshes->queue[at - 1].range_m < next.range_m; at--)
            meshes->queue[at] = meshes->queue[at - 1];
        meshes->queue[at] = next;
    }

    glDepthMask(GL_FALSE);
    for (size_t i = 0; i < waiting; i++) {
        const scene_instance *instance = meshes->queue[i].instance;
        if ((is_ghost(instance) && !draw_ghost(meshes, pass, instance, error)) ||
            !draw_parts(meshes, pass, instance, true, error))
            return false;
    }
    return true;
}

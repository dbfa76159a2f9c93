#include "slave/scene/meshes.h"

#include <limits.h>
#include <stdlib.h>

#include "common/embed.h"
#include "common/memory.h"
#include "slave/room/shader.h"
#include "slave/scene/pieces.h"
#include "slave/scene/texture.h"

EMBED_TEXT(mesh_vertex_glsl, "slave/scene/mesh.vertex.glsl");
EMBED_TEXT(mesh_fragment_glsl, "slave/scene/mesh.fragment.glsl");

enum { LIT = 1 << MEDIUM_FLAG_COUNT, TEXTURED = LIT << 1, CUTOUT = LIT << 2, TRANSLUCENT = LIT << 3 };
enum { CLIP_FROM_RAY, ROTATION, ORIGIN, PAINT, OPACITY };

#define INSTANCE_LIMIT (FRAME_STATE_LIMIT / sizeof(scene_instance))

typedef struct part {
    GLuint vertex_array, buffers[2], texture;
    pieces pieces;
    unsigned flags;
} part;

typedef struct gpu_model {
    part *parts;
    GLuint *textures;
    size_t part_count, texture_count;
    bool translucent; /* in some part */
    vec3 centre;
} gpu_model;

typedef struct queued {
    const scene_instance *instance;
    float range_m;
} queued;

struct meshes {
    gpu_model *models;
    size_t model_count;
    shader shader;
    queued queue[INSTANCE_LIMIT];
};

static void upload_buffer(GLenum target, GLuint buffer, const blob *blob) {
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)blob->size, blob->data, GL_STATIC_DRAW);
}

static part upload_part(const Scene__Part *message, const gpu_model *model, const bundle *pack) {
    const blob *nodes = &pack->blobs[message->nodes];
    part part = {.texture = message->has_texture ? model->textures[message->texture] : 0,
                 .pieces = {duplicate(nodes->data, nodes->size), nodes->size / sizeof(scene_node), 0},
                 .flags = (message->unlit ? 0 : LIT) | (message->has_texture ? TEXTURED : 0) |
                          (message->alpha == SCENE__PART__ALPHA__CUTOUT ? CUTOUT : 0) |
                          (message->alpha == SCENE__PART__ALPHA__BLENDED ? TRANSLUCENT : 0)};
    glGenVertexArrays(1, &part.vertex_array);
    glBindVertexArray(part.vertex_array);
    glGenBuffers(2, part.buffers);
    upload_buffer(GL_ARRAY_BUFFER, part.buffers[0], &pack->blobs[message->vertices]);
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, part.buffers[1], &pack->blobs[message->indices]);
    SHADER_INPUT(0, scene_vertex, position, 3, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(1, scene_vertex, normal, 4, GL_BYTE, GL_TRUE);
    SHADER_INPUT(2, scene_vertex, uv, 2, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(3, scene_vertex, colour, 4, GL_UNSIGNED_BYTE, GL_TRUE);
    return part;
}

static gpu_model upload_model(const Scene__Model *message, const bundle *pack) {
    gpu_model model = {.parts = allocate(message->n_parts, sizeof(part)),
                       .textures = allocate(message->n_textures, sizeof(GLuint)),
                       .part_count = message->n_parts,
                       .texture_count = message->n_textures};
    for (size_t i = 0; i < model.texture_count; i++)
        model.textures[i] = texture_upload(message->textures[i], pack, GL_SRGB8_ALPHA8, GL_RGBA);
    for (size_t i = 0; i < model.part_count; i++) {
        model.parts[i] = upload_part(message->parts[i], &model, pack);
        model.translucent |= (model.parts[i].flags & TRANSLUCENT) != 0;
        const scene_node *root = model.parts[i].pieces.nodes;
        for (int k = 0; k < 3; k++)
            model.centre[k] += (root->low[k] + root->high[k]) / (float)(2 * model.part_count);
    }
    return model;
}

meshes *meshes_upload(const catalogue *catalogue, const bundle *pack) {
    meshes *meshes = allocate(1, sizeof *meshes);
    meshes->shader.source =
        (shader_source){.vertex = {medium_vertex_glsl, pass_colour_glsl, mesh_vertex_glsl},
                        .fragment = {medium_glsl, mesh_fragment_glsl},
                        .flags = {MEDIUM_FLAG_NAMES, "LIT", "TEXTURED", "CUTOUT", "TRANSLUCENT"},
                        .blocks = {MEDIUM_BLOCK_NAMES},
                        .uniforms = {"clip_from_ray", "rotation", "origin", "paint", "opacity"}};
    meshes->model_count = catalogue->index->n_models;
    meshes->models = allocate(meshes->model_count, sizeof *meshes->models);
    for (size_t i = 0; i < meshes->model_count; i++)
        meshes->models[i] = upload_model(catalogue->models[i], pack);
    return meshes;
}

void meshes_destroy(meshes *meshes) {
    for (size_t i = 0; i < meshes->model_count; i++) {
        gpu_model *model = &meshes->models[i];
        for (size_t k = 0; k < model->part_count; k++) {
            glDeleteVertexArrays(1, &model->parts[k].vertex_array);
            glDeleteBuffers(2, model->parts[k].buffers);
            free((void *)model->parts[k].pieces.nodes);
        }
        glDeleteTextures((GLsizei)model->texture_count, model->textures);
        free(model->parts), free(model->textures);
    }
    shader_clear(&meshes->shader);
    free(meshes->models), free(meshes);
}

static const scene_instance *instances_of(const pass *pass, size_t *count) {
    *count = pass->state->instances.len / sizeof(scene_instance);
    return (const scene_instance *)pass->state->instances.data;
}

void meshes_cover(meshes *meshes, pass *pass, coverage *covered) {
    size_t count;
    const scene_instance *instances = instances_of(pass, &count);
    for (size_t i = 0; i < count; i++) {
        const gpu_model *model = &meshes->models[instances[i].model];
        placement placed = placement_of(pass, &instances[i]);
        for (size_t k = 0; k < model->part_count; k++)
            pieces_cover(model->parts[k].pieces, pass, &placed, covered);
    }
}

static bool ready_part(meshes *meshes, pass *pass, const part *part, const scene_instance *instance,
                       placement *placed, int slab, unsigned medium_flags, error *error) {
    unsigned flags = part->flags | medium_flags;
    if (instance->flags & SCENE_UNLIT)
        flags &= ~(unsigned)LIT;
    if (instance->flags & SCENE_PAINTED && !(flags & (CUTOUT | TRANSLUCENT)))
        flags &= ~(unsigned)TEXTURED;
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

static bool draw_part(meshes *meshes, pass *pass, const part *part, const scene_instance *instance,
                      placement *placed, int slab, error *error) {
    pieces walk = part->pieces;
    piece_run runs[PIECE_BATCH];
    unsigned readied = UINT_MAX;
    for (size_t count; (count = pieces_next(&walk, pass, placed, slab, runs));) {
        for (size_t i = 0; i < count; i++) {
            const piece_run *run = &runs[part->flags & TRANSLUCENT ? count - 1 - i : i];
            const unsigned flags = medium_object_flags(pass->medium, run->lowest_m);
            if (flags != readied && !ready_part(meshes, pass, part, instance, placed, slab, flags, error))
                return false;
            readied = flags;
            glDrawElements(GL_TRIANGLES, (GLsizei)run->index_count, GL_UNSIGNED_INT,
                           (const void *)(run->first_index * sizeof(uint32_t)));
        }
    }
    return true;
}

/* Draws the parts whose TRANSLUCENT flag is as given. What blends must be drawn from far to near. */
static bool draw_parts(meshes *meshes, pass *pass, const scene_instance *instance, unsigned translucent,
                       error *error) {
    const gpu_model *model = &meshes->models[instance->model];
    placement placed = placement_of(pass, instance);
    for (int step = 0; step < PASS_SLABS; step++) {
        const int slab = translucent ? PASS_SLABS - 1 - step : step;
        for (const part *part = model->parts; part < model->parts + model->part_count; part++)
            if ((part->flags & TRANSLUCENT) == translucent &&
                !draw_part(meshes, pass, part, instance, &placed, slab, error))
                return false;
    }
    return true;
}

static bool is_ghost(const scene_instance *instance) {
    return instance->colour.a < 255;
}

bool meshes_draw_solid(meshes *meshes, pass *pass, error *error) {
    size_t count;
    const scene_instance *instances = instances_of(pass, &count);
    for (size_t i = 0; i < count; i++)
        if (!is_ghost(&instances[i]) && !draw_parts(meshes, pass, &instances[i], 0, error))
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
    bool drawn = draw_parts(meshes, pass, instance, 0, error);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_EQUAL);
    drawn = drawn && draw_parts(meshes, pass, instance, 0, error);
    glDepthFunc(GL_LESS);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return drawn;
}

bool meshes_draw_translucent(meshes *meshes, pass *pass, error *error) {
    size_t count, waiting = 0;
    const scene_instance *instances = instances_of(pass, &count);
    for (size_t i = 0; i < count && waiting < INSTANCE_LIMIT; i++) {
        gpu_model *model = &meshes->models[instances[i].model];
        if (!instances[i].colour.a || !(is_ghost(&instances[i]) || model->translucent))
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
            !draw_parts(meshes, pass, instance, TRANSLUCENT, error))
            return false;
    }
    return true;
}

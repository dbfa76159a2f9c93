#include "slave/scene/models.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "slave/room/interlude.h"
#include "slave/scene/texture.h"

static GLuint upload_buffer(GLenum target, const blob *blob) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindVertexArray(0);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)blob->size, NULL, GL_STATIC_DRAW);
    for (size_t done = 0, step; done < blob->size; done += step) {
        step = interlude_step(done, blob->size, 1);
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)done, (GLsizeiptr)step, blob->data + done);
    }
    return buffer;
}

static gpu_part upload_part(const Scene__Part *message, const gpu_model *model, const bundle *pack,
                            bool for_sieve) {
    const blob *vertices = &pack->blobs[message->vertices], *indices = &pack->blobs[message->indices];
    const blob *nodes = &pack->blobs[message->nodes];
    gpu_part part = {.texture = message->has_texture ? model->textures[message->texture] : 0,
                     .alpha = message->alpha,
                     .unlit = message->unlit,
                     .pieces = {duplicate(nodes->data, nodes->size), nodes->size / sizeof(scene_node), 0},
                     .flex = model->flex,
                     .vertex_count = vertices->size / sizeof(scene_vertex)};
    part.vertex_buffer = upload_buffer(GL_ARRAY_BUFFER, vertices);
    part.index_buffer = upload_buffer(GL_ELEMENT_ARRAY_BUFFER, for_sieve ? &(blob){0} : indices);
    glGenVertexArrays(1, &part.vertex_array);
    glBindVertexArray(part.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, part.vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, part.index_buffer);
    SHADER_INPUT(0, scene_vertex, position, 3, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(1, scene_vertex, normal, 4, GL_BYTE, GL_TRUE);
    SHADER_INPUT(2, scene_vertex, uv, 2, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(3, scene_vertex, colour, 4, GL_UNSIGNED_BYTE, GL_TRUE);

    if (for_sieve) {
        const size_t count = part.vertex_count;
        part.indices = interlude_duplicate(indices->data, indices->size);
        part.positions = allocate(count, sizeof(vec3));
        for (size_t i = 0; i < count; i++) {
            interlude_offer_at(i, sizeof(vec3));
            memcpy(part.positions[i], ((const scene_vertex *)vertices->data)[i].position, sizeof(vec3));
        }
    }
    return part;
}

void model_measure(gpu_model *model) {
    model->size_m = 0;
    glm_vec3_zero(model->centre);
    for (size_t i = 0; i < model->part_count; i++) {
        const scene_node *root = model->parts[i].pieces.nodes;
        model->size_m = glm_max(model->size_m, glm_vec3_distance((float *)root->low, (float *)root->high));
        for (int k = 0; k < 3; k++)
            model->centre[k] += (root->low[k] + root->high[k]) / (float)(2 * model->part_count);
    }
}

static gpu_model upload_model(const Scene__Model *message, const bundle *pack, bool for_sieve) {
    gpu_model model = {.parts = allocate(message->n_parts, sizeof(gpu_part)),
                       .textures = allocate(message->n_textures, sizeof(GLuint)),
                       .part_count = message->n_parts,
                       .texture_count = message->n_textures,
                       .flex = message->flex};
    for (size_t i = 0; i < model.texture_count; i++) {
        model.textures[i] = texture_upload(message->textures[i], pack, GL_SRGB8_ALPHA8, GL_RGBA);
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    for (size_t i = 0; i < model.part_count; i++) {
        model.parts[i] = upload_part(message->parts[i], &model, pack, for_sieve);
        model.blended |= model.parts[i].alpha == SCENE__PART__ALPHA__BLENDED;
    }
    model_measure(&model);
    return model;
}

gpu_models models_upload(const catalogue *catalogue, const bundle *pack, bool for_sieve) {
    gpu_models models = {allocate(catalogue->index->n_models, sizeof(gpu_model)), catalogue->index->n_models};
    for (size_t i = 0; i < models.count; i++)
        models.models[i] = upload_model(catalogue->models[i], pack, for_sieve);
    return models;
}

void models_clear(gpu_models *models) {
    for (gpu_model *model = models->models; model < models->models + models->count; model++) {
        for (gpu_part *part = model->parts; part < model->parts + model->part_count; part++) {
            glDeleteVertexArrays(1, &part->vertex_array);
            glDeleteTextures(2, part->frame_textures);
            glDeleteBuffers(2, (GLuint[]){part->vertex_buffer, part->index_buffer});
            free((void *)part->pieces.nodes), free(part->positions), free(part->indices);
        }
        glDeleteTextures((GLsizei)model->texture_count, model->textures);
        free(model->parts), free(model->textures);
    }
    free(models->models);
    *models = (gpu_models){0};
}

#include "slave/scene/batcher.h"

#include <stdlib.h>

#include "common/embed.h"
#include "common/memory.h"
#include "slave/room/output.h"
#include "slave/scene/mesh_flex.h"

EMBED_TEXT(mesh_vertex_glsl, "slave/scene/mesh.vertex.glsl");
EMBED_TEXT(mesh_fragment_glsl, "slave/scene/mesh.fragment.glsl");

enum {
    LIT = 1 << MEDIUM_FLAG_COUNT,
    TEXTURED = LIT << 1,
    CUTOUT = LIT << 2,
    TRANSLUCENT = LIT << 3,
    SHADOWED = LIT << 4,
    FLEXING = LIT << 5,
    ENCODES = LIT << 6,
};
enum { CLIP_FROM_RAY, EYE, SHADOW_FROM_POSITION, SHADOW_OFFSET, SHADOW_MAP, FLEX, FRAMES };
enum { POSITION_INPUT = 4, ROTATION_INPUT, COLOUR_INPUT, FLAGS_INPUT };

#define ITEM_LIMIT 4096
#define CALL_LIMIT 512
#define SLOTS (2 * CALL_LIMIT)

typedef struct call {
    batch_item item; /* the first */
    unsigned variant;
    size_t first, count; /* of its instances in `sorted` */
    size_t slot;
} call;

struct batcher {
    shader shader;
    GLuint instance_buffer;
    size_t item_count, call_count;
    struct {
        const scene_instance *instance;
        call *call;
    } items[ITEM_LIMIT];
    call calls[CALL_LIMIT];
    call *slots[SLOTS]; /* a hash table of the calls */
    scene_instance sorted[ITEM_LIMIT];
    sieve_result sifted;
};

batcher *batcher_create(void) {
    batcher *batcher = allocate(1, sizeof *batcher);
    batcher->shader.source =
        (shader_source){.vertex = {medium_vertex_glsl, pass_colour_glsl, mesh_vertex_glsl},
                        .fragment = {medium_glsl, output_signal_glsl, mesh_fragment_glsl},
                        .flags = {MEDIUM_FLAG_NAMES, "LIT", "TEXTURED", "CUTOUT", "TRANSLUCENT", "SHADOWED",
                                  "FLEXING", "ENCODES"},
                        .blocks = {MEDIUM_BLOCK_NAMES},
                        .uniforms = {"clip_from_ray", "eye", "shadow_from_position", "shadow_offset",
                                     "shadow_map", "flex", "frames"}};
    glGenBuffers(1, &batcher->instance_buffer);
    return batcher;
}

void batcher_destroy(batcher *batcher) {
    glDeleteBuffers(1, &batcher->instance_buffer);
    shader_clear(&batcher->shader);
    free(batcher);
}

static unsigned variant_for(const pass *pass, const batch_item *item) {
    static const unsigned alpha_flags[] = {
        [SCENE__PART__ALPHA__CUTOUT] = CUTOUT, [SCENE__PART__ALPHA__BLENDED] = TRANSLUCENT};
    const gpu_part *part = item->part;
    const unsigned flags = item->instance->flags;
    const bool plain = pass->depth_only || flags & SCENE_PAINTED;
    const bool lit = !pass->depth_only && !part->unlit && !(flags & SCENE_UNLIT);
    return medium_object_flags(pass->medium, item->run.lowest_m) | alpha_flags[part->alpha] |
           (part->texture && (part->alpha != SCENE__PART__ALPHA__OPAQUE || !plain) ? TEXTURED : 0) |
           (lit ? LIT : 0) | (lit && pass->shadow_offset_m > 0 ? SHADOWED : 0) | (part->flex ? FLEXING : 0) |
           (pass->encodes ? ENCODES : 0);
}

static bool can_join(const call *call, const batch_item *item, unsigned variant) {
    const batch_item *first = &call->item;
    return !first->sieve && !item->sieve && call->variant == variant && first->part == item->part &&
           first->slab == item->slab && first->run.first_index == item->run.first_index &&
           first->run.index_count == item->run.index_count;
}

bool batcher_add(batcher *batcher, pass *pass, const batch_item *item, error *error) {
    if ((batcher->item_count == ITEM_LIMIT || batcher->call_count == CALL_LIMIT) &&
        !batcher_flush(batcher, pass, error))
        return false;
    const unsigned variant = variant_for(pass, item);
    size_t slot = ((item->part->vertex_array * 31u + item->run.first_index) * 2654435761u >> 16) % SLOTS;
    while (batcher->slots[slot] && !can_join(batcher->slots[slot], item, variant))
        slot = (slot + 1) % SLOTS;
    if (!batcher->slots[slot]) {
        batcher->slots[slot] = &batcher->calls[batcher->call_count++];
        *batcher->slots[slot] = (call){.item = *item, .variant = variant, .slot = slot};
    }
    batcher->slots[slot]->count++;
    batcher->items[batcher->item_count].instance = item->instance;
    batcher->items[batcher->item_count++].call = batcher->slots[slot];
    return true;
}

static void upload_instances(batcher *batcher) {
    size_t end = 0;
    for (call *call = batcher->calls; call < batcher->calls + batcher->call_count; call++)
        call->first = end += call->count;
    for (size_t i = batcher->item_count; i--;)
        batcher->sorted[--batcher->items[i].call->first] = *batcher->items[i].instance;
    glBindBuffer(GL_ARRAY_BUFFER, batcher->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(end * sizeof(scene_instance)), batcher->sorted,
                 GL_STREAM_DRAW);
}

static bool use_variant(batcher *batcher, pass *pass, const call *call, error *error) {
    const GLint *uniforms = shader_use(&batcher->shader, call->variant, error);
    if (!uniforms)
        return false;
    mat4 clip_from_ray;
    pass_enter_slab(pass, call->item.slab, clip_from_ray);
    glUniformMatrix4fv(uniforms[CLIP_FROM_RAY], 1, GL_FALSE, clip_from_ray[0]);
    glUniform3fv(uniforms[EYE], 1, pass->lens.eye);
    glUniformMatrix4fv(uniforms[SHADOW_FROM_POSITION], 1, GL_FALSE, pass->shadow_from_position[0]);
    glUniform1f(uniforms[SHADOW_OFFSET], pass->shadow_offset_m);
    glUniform1i(uniforms[SHADOW_MAP], PASS_SHADOW_UNIT);
    if (call->variant & FLEXING) {
        vec4 flex[2];
        mesh_flex_bind(call->item.part, flex);
        glUniform4fv(uniforms[FLEX], 2, flex[0]);
        glUniform1iv(uniforms[FRAMES], 2, (GLint[]){MESH_FLEX_UNIT, MESH_FLEX_UNIT + 1});
    }
    return true;
}

static void bind(const call *call) {
    glBindVertexArray(call->item.part->vertex_array);
    if (call->variant & TEXTURED)
        glBindTexture(GL_TEXTURE_2D, call->item.part->texture);
    const size_t size = sizeof(scene_instance), start = call->first * size;
    shader_input(POSITION_INPUT, 3, GL_FLOAT, GL_FALSE, size, start + offsetof(scene_instance, position));
    shader_input(ROTATION_INPUT, 4, GL_FLOAT, GL_FALSE, size, start + offsetof(scene_instance, rotation));
    shader_input(COLOUR_INPUT, 4, GL_UNSIGNED_BYTE, GL_TRUE, size, start + offsetof(scene_instance, colour));
    shader_input(FLAGS_INPUT, 2, GL_UNSIGNED_SHORT, GL_FALSE, size, start + offsetof(scene_instance, model));
    for (GLuint input = POSITION_INPUT; input <= FLAGS_INPUT; input++)
        glVertexAttribDivisor(input, 1);
}

static void upload_indices(const uint32_t *indices, size_t count) {
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STREAM_DRAW);
}

static void draw_sifted(const sieve_result *sifted) {
    if (sifted->whole_count) {
        upload_indices(*sifted->whole, 3 * sifted->whole_count);
        glDrawElements(GL_TRIANGLES, (GLsizei)(3 * sifted->whole_count), GL_UNSIGNED_INT, NULL);
    }
    if (!sifted->cropped_count)
        return;
    upload_indices(*sifted->cropped, 3 * sifted->cropped_count);
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < sifted->cropped_count; i++) {
        glScissor(sifted->boxes[i][0], sifted->boxes[i][1], sifted->boxes[i][2], sifted->boxes[i][3]);
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, (const void *)(i * sizeof *sifted->cropped));
    }
    glDisable(GL_SCISSOR_TEST);
}

static void draw(batcher *batcher, pass *pass, const call *call) {
    const gpu_part *part = call->item.part;
    const piece_run run = call->item.run;
    if (!part->indices) {
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)run.index_count, GL_UNSIGNED_INT,
                                (const void *)(run.first_index * sizeof(uint32_t)), (GLsizei)call->count);
        return;
    }
    const uint32_t *indices = part->indices + run.first_index;
    if (!call->item.sieve) {
        upload_indices(indices, run.index_count);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)run.index_count, GL_UNSIGNED_INT, NULL,
                                (GLsizei)call->count);
        return;
    }
    const placement placed = placement_of(pass, call->item.instance);
    for (size_t done = 0; done < run.index_count; done += 3 * SIEVE_BATCH) {
        const size_t count =
            run.index_count - done < 3 * SIEVE_BATCH ? run.index_count - done : 3 * SIEVE_BATCH;
        sieve_sift(call->item.sieve, &(sieve_triangles){&placed, part->positions, indices + done, count},
                   &batcher->sifted);
        draw_sifted(&batcher->sifted);
    }
}

bool batcher_flush(batcher *batcher, pass *pass, error *error) {
    if (batcher->item_count)
        upload_instances(batcher);
    bool drawn = true;
    for (const call *call = batcher->calls; call < batcher->calls + batcher->call_count; call++) {
        batcher->slots[call->slot] = NULL;
        const bool ready = call > batcher->calls && call[-1].variant == call->variant &&
                           call[-1].item.slab == call->item.slab &&
                           (!(call->variant & FLEXING) || call[-1].item.part == call->item.part);
        drawn = drawn && (ready || use_variant(batcher, pass, call, error));
        if (drawn) {
            bind(call);
            draw(batcher, pass, call);
        }
    }
    batcher->item_count = batcher->call_count = 0;
    return drawn;
}

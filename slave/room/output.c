#include "slave/room/output.h"

#include <stdlib.h>
#include <string.h>

#include "common/embed.h"
#include "common/memory.h"
#include "slave/room/enlarger.h"
#include "slave/room/layer.h"
#include "slave/room/shade.h"
#include "slave/room/shader.h"
#include "slave/room/texture_limit.h"
#include "slave/room/tiles.h"

EMBED_TEXT(output_vertex_glsl, "slave/room/output.vertex.glsl");
EMBED_TEXT(output_fragment_glsl, "slave/room/output.fragment.glsl");
EMBED_TEXT(output_shade_glsl, "slave/room/shade.glsl");
EMBED_TEXT(output_signal_text, "slave/room/signal.glsl");
const char *const output_signal_glsl = output_signal_text;

#define GLOBE_BEND_PIXELS 1.5f /* see view.h */
#define GLOBE_BEND_TEXELS 4.0f /* the same, in the thinnest texels */

/* The background's flags come first, then the shade's, then these. */
enum { READS_LAYER = 2 * SHADE_READS_LIFT, GREY = 2 * READS_LAYER, GLOBE = 2 * GREY, OPAQUE = 2 * GLOBE };
enum { WORLD_FROM_ROOM, EYE, LAYER_FROM_RAY, SHADING, SCALE_MAP, LIFT_MAP };

typedef struct corner {
    vec3 in_image;
    unsigned variant;
} corner;

/* A run of the sorted triangles. */
typedef struct batch {
    uint32_t variant, first, count;
} batch;

struct output {
    tiles view;
    shade shade;
    layer layer;
    int samples; /* that the layer was asked for */
    GLenum format;
    int texture_limit;
    enlarger enlarger;
    shader shader;
    unsigned own_flags_shift;
    GLuint *vertex_buffers; /* one for each tile */
    uint8_t **shade_flags;  /* of each tile's triangles */
    GLuint vertex_array, index_buffer;

    /* Working space, for the largest tile. */
    vec3 *rays;
    corner *corners;
    uint16_t *batch_of;    /* each triangle */
    uint32_t (*sorted)[3]; /* triangles, by variant */
    batch *batches;
    size_t batch_count;
};

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* A small window gets a small layer, which is both faster and free of aliasing. */
static bool fit_layer(output *output, int width, int height, uint32_t sample_limit, error *error) {
    int size[2];
    tiles_scale(&output->view, width, height, size);
    while (size[0] > output->texture_limit || size[1] > output->texture_limit)
        tiles_scale(&output->view, width = width * 15 / 16, height = height * 15 / 16, size);
    const int samples = sample_limit && sample_limit < (uint32_t)output->view.samples ? (int)sample_limit
                                                                                      : output->view.samples;
    if (size[0] == output->layer.width && size[1] == output->layer.height && samples == output->samples)
        return true;
    layer_clear(&output->layer);
    return layer_make(&output->layer, size[0], size[1], output->samples = samples, output->format, error);
}

static output *create(const bundle *view, const shader_source *background, GLenum format, error *error) {
    output *output = allocate(1, sizeof *output);
    output->format = format;
    output->texture_limit = texture_limit();
    output->shader.source = shader_source_join(
        *background,
        (shader_source){
            .vertex = {output_vertex_glsl},
            .fragment = {output_signal_glsl, output_shade_glsl, output_fragment_glsl},
            .flags = {SHADE_FLAG_NAMES, "READS_LAYER", "GREY", "GLOBE", "OPAQUE"},
            .uniforms = {"world_from_room", "eye", "layer_from_ray", "shading", "scale_map", "lift_map"}});
    while (background->flags[output->own_flags_shift])
        output->own_flags_shift++;
    if (!tiles_read(&output->view, view, error) || !shade_read(&output->shade, view, error)) {
        output_destroy(output);
        return NULL;
    }

    glGenVertexArrays(1, &output->vertex_array);
    glGenBuffers(1, &output->index_buffer);
    output->vertex_buffers = allocate(output->view.count, sizeof(GLuint));
    glGenBuffers((GLsizei)output->view.count, output->vertex_buffers);
    output->shade_flags = allocate(output->view.count, sizeof *output->shade_flags);
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < output->view.count; i++) {
        const tile *tile = &output->view.tiles[i];
        glBindBuffer(GL_ARRAY_BUFFER, output->vertex_buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(tile->vertex_count * sizeof(view_vertex)), tile->vertices,
                     GL_STATIC_DRAW);
        output->shade_flags[i] = allocate(tile->triangle_count, sizeof(uint8_t));
        for (size_t k = 0; k < tile->triangle_count; k++)
            output->shade_flags[i][k] = (uint8_t)shade_flags(&output->shade, tile, k);
        vertices = larger(vertices, tile->vertex_count), triangles = larger(triangles, tile->triangle_count);
    }
    output->rays = allocate(vertices, sizeof *output->rays);
    output->corners = allocate(vertices, sizeof *output->corners);
    output->batch_of = allocate(triangles, sizeof *output->batch_of);
    output->batches = allocate(triangles, sizeof *output->batches);
    output->sorted = allocate(triangles, sizeof *output->sorted);

    if (!fit_layer(output, output->view.width, output->view.height, 0, error)) {
        output_destroy(output);
        return NULL;
    }
    return output;
}

output *output_create(const bundle *view, const shader_source *background, error *error) {
    return create(view, background, GL_SRGB8_ALPHA8, error);
}

output *output_create_bare(const bundle *view, bool draws_signal, error *error) {
    const shader_source black = {.vertex = {"void background_vertex() {}\n"},
                                 .fragment = {"#define background(ray) vec3(0.0)\n",
                                              draws_signal ? "#define LAYER_IS_SIGNAL\n" : NULL}};
    return create(view, &black, draws_signal ? GL_RGBA8 : GL_SRGB8_ALPHA8, error);
}

void output_destroy(output *output) {
    if (!output)
        return;
    if (output->vertex_buffers)
        glDeleteBuffers((GLsizei)output->view.count, output->vertex_buffers);
    for (size_t i = 0; output->shade_flags && i < output->view.count; i++)
        free(output->shade_flags[i]);
    shade_clear(&output->shade);
    glDeleteBuffers(1, &output->index_buffer);
    glDeleteVertexArrays(1, &output->vertex_array);
    shader_clear(&output->shader);
    layer_clear(&output->layer);
    enlarger_clear(&output->enlarger);
    tiles_clear(&output->view);
    free(output->vertex_buffers), free(output->rays), free(output->corners);
    free(output->shade_flags), free(output->batch_of), free(output->batches), free(output->sorted),
        free(output);
}

/* The flags of every ray that a globe's triangle may bend to, from the straight line through this one. */
static unsigned flags_around(const output_client *client, vec3 ray, float pixel_rad) {
    const float reach = GLOBE_BEND_PIXELS * pixel_rad * glm_vec3_norm(ray);
    unsigned flags = 0;
    for (int side = 0; side < 6; side++) {
        vec3 beside = {ray[0], ray[1], ray[2]};
        beside[side / 2] += side % 2 ? reach : -reach;
        flags |= client->background_flags(client->user, beside);
    }
    return flags;
}

static uint16_t join_batch(output *output, unsigned variant) {
    size_t at = 0;
    while (at < output->batch_count && output->batches[at].variant != variant)
        at++;
    if (at == output->batch_count)
        output->batches[output->batch_count++] = (batch){.variant = variant};
    output->batches[at].count++;
    return (uint16_t)at;
}

/* Picks the cheapest variant for each triangle. */
static void classify(output *output, size_t index, const lens *lens, const output_marks *marks,
                     const output_client *client) {
    const tile *tile = &output->view.tiles[index];
    const bool is_globe = output->view.is_globe;
    mat3 image_from_ray;
    lens_image_from_ray(lens, image_from_ray);
    for (size_t i = 0; i < tile->vertex_count; i++) {
        glm_mat3_mulv(image_from_ray, output->rays[i], output->corners[i].in_image);
        output->corners[i].variant = is_globe ? flags_around(client, output->rays[i], lens->pixel_rad)
                                              : client->background_flags(client->user, output->rays[i]);
    }
    const unsigned tile_flags = (tile->colours == VIEW__COLOURS__RED ? GREY : 0) | (is_globe ? GLOBE : 0);
    const float margin = (is_globe ? 1 + GLOBE_BEND_TEXELS : 1) /
                         (float)(tile->width < tile->height ? tile->width : tile->height);
    output->batch_count = 0;
    for (size_t i = 0; i < tile->triangle_count; i++) {
        unsigned own = output->shade_flags[index][i] | tile_flags, background = 0;
        vec3 points[3];
        for (int k = 0; k < 3; k++) {
            corner *corner = &output->corners[tile->triangles[i][k]];
            background |= corner->variant;
            glm_vec3_copy(corner->in_image, points[k]);
        }
        const cells read = cells_around(points, 3, margin);
        if (coverage_touches(&marks->covered[OUTPUT_WORLD], read) ||
            coverage_touches(&marks->covered[OUTPUT_OVERLAY], read))
            own |= READS_LAYER | (coverage_holds(&marks->opaque, read) ? OPAQUE : 0);
        output->batch_of[i] =
            join_batch(output, own << output->own_flags_shift | (own & OPAQUE ? 0 : background));
    }
}

/* Uploads the triangles in the order of their batches. */
static void upload_sorted(output *output, const tile *tile) {
    uint32_t end = 0;
    for (batch *batch = output->batches; batch < output->batches + output->batch_count; batch++)
        batch->first = end += batch->count;
    for (size_t i = tile->triangle_count; i--;)
        memcpy(output->sorted[--output->batches[output->batch_of[i]].first], tile->triangles[i],
               sizeof *output->sorted);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, output->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(tile->triangle_count * sizeof *output->sorted),
                 output->sorted, GL_STREAM_DRAW);
}

static bool compose(output *output, size_t index, lens *lens, const frame *frame, const canvas *canvas,
                    error *error) {
    const tile *tile = &output->view.tiles[index];
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glColorMask(tile->colours != VIEW__COLOURS__CYAN, tile->colours != VIEW__COLOURS__RED,
                tile->colours != VIEW__COLOURS__RED, GL_TRUE);
    shade_bind(&output->shade);
    glBindTexture(GL_TEXTURE_2D, output->layer.texture);
    glBindVertexArray(output->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, output->vertex_buffers[index]);
    SHADER_INPUT(0, view_vertex, output, 2, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(1, view_vertex, point, 4, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(2, view_vertex, picture, 2, GL_FLOAT, GL_FALSE);
    upload_sorted(output, tile);

    versor rotation;
    mat3 world_from_room, layer_from_ray;
    dquat_to_floats(frame->camera.rotation, rotation);
    glm_quat_mat3(rotation, world_from_room);
    lens_image_from_ray(lens, layer_from_ray);
    for (int k = 0; k < 3; k++) {
        layer_from_ray[k][0] *= (float)tile->width;
        layer_from_ray[k][1] *= (float)tile->height;
    }
    for (const batch *batch = output->batches; batch < output->batches + output->batch_count; batch++) {
        const GLint *uniforms = shader_use(&output->shader, batch->variant, error);
        if (!uniforms)
            return false;
        glUniformMatrix3fv(uniforms[WORLD_FROM_ROOM], 1, GL_FALSE, world_from_room[0]);
        glUniform3fv(uniforms[EYE], 1, lens->eye);
        glUniformMatrix3fv(uniforms[LAYER_FROM_RAY], 1, GL_FALSE, layer_from_ray[0]);
        vec4 shading[3];
        shade_constants(&output->shade, batch->variant >> output->own_flags_shift, canvas->brightness,
                        shading);
        glUniform4fv(uniforms[SHADING], 3, shading[0]);
        glUniform1i(uniforms[SCALE_MAP], SHADE_SCALE_UNIT);
        glUniform1i(uniforms[LIFT_MAP], SHADE_LIFT_UNIT);
        glDrawElements(GL_TRIANGLES, (GLsizei)(3 * batch->count), GL_UNSIGNED_INT,
                       (const void *)(batch->first * sizeof *output->sorted));
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return true;
}

static bool draw_layer(layer *layer, const tile *tile, const coverage covered[OUTPUT_STAGES],
                       const output_client *client, error *error) {
    const bool world = coverage_count(&covered[OUTPUT_WORLD]),
               overlay = coverage_count(&covered[OUTPUT_OVERLAY]);
    if (!world && !overlay)
        return true;
    const int size[] = {tile->width, tile->height};
    layer_wipe(layer, size);
    if (world) {
        layer_begin(layer, size, &covered[OUTPUT_WORLD]);
        if (!client->draw(client->user, OUTPUT_WORLD, error))
            return false;
        layer_end(layer, size, &covered[OUTPUT_WORLD]);
    }
    return !overlay || client->draw(client->user, OUTPUT_OVERLAY, error);
}

static bool draw_tiles(output *output, const frame *frame, const canvas *canvas, const output_client *client,
                       error *error) {
    if (!fit_layer(output, canvas->width, canvas->height, frame->quality.sample_limit, error))
        return false;
    glDisable(GL_DITHER);
    if (output->view.has_gaps) {
        glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    for (size_t i = 0; i < output->view.count; i++) {
        const tile *tile = &output->view.tiles[i];
        if (!tile_is_used(tile, frame))
            continue;
        lens lens = tiles_fit(&output->view, tile, frame, output->rays);
        lens.is_antialiased = output->samples > 1;
        output_marks marks = {0};
        client->look(client->user, &lens, &marks);
        classify(output, i, &lens, &marks, client);
        if (!draw_layer(&output->layer, tile, marks.covered, client, error) ||
            !compose(output, i, &lens, frame, canvas, error))
            return false;
    }
    return true;
}

bool output_draw(output *output, const frame *frame, const canvas *canvas, const output_client *client,
                 error *error) {
    const struct canvas drawn = enlarger_begin(&output->enlarger, canvas, frame->quality.shrink_percent);
    if (!draw_tiles(output, frame, &drawn, client, error))
        return false;
    enlarger_end(&output->enlarger, canvas);
    return true;
}

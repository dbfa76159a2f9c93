#include "tests/bench/draw/usual.h"

#include <stdlib.h>

#include "common/embed.h"
#include "common/memory.h"
#include "master/room/view.h"
#include "slave/scene/medium.h"

EMBED_TEXT(backdrop_vertex_glsl, "tests/bench/draw/backdrop.vertex.glsl");
EMBED_TEXT(backdrop_fragment_glsl, "tests/bench/draw/backdrop.fragment.glsl");
EMBED_TEXT(warp_vertex_glsl, "tests/bench/draw/warp.vertex.glsl");
EMBED_TEXT(warp_fragment_glsl, "tests/bench/draw/warp.fragment.glsl");

/* The background is drawn in cells, so that sky and sea each run only their own code, as in the product. */
#define COLUMNS 4
#define ROWS 48

enum { BACKDROP, WARP };

static void append_tile(tile *whole, const tile *next) {
    whole->vertices =
        reallocate(whole->vertices, whole->vertex_count + next->vertex_count, sizeof(view_vertex));
    whole->triangles =
        reallocate(whole->triangles, whole->triangle_count + next->triangle_count, sizeof *whole->triangles);
    for (size_t i = 0; i < next->triangle_count; i++, whole->triangle_count++)
        for (int k = 0; k < 3; k++)
            whole->triangles[whole->triangle_count][k] =
                next->triangles[i][k] + (uint32_t)whole->vertex_count;
    for (size_t i = 0; i < next->vertex_count; i++)
        whole->vertices[whole->vertex_count++] = next->vertices[i];
}

/* Leaves one tile, which holds all of one eye's. */
static void join_tiles(tiles *view, int eye_side, const frame *frame) {
    tiles parts = *view;
    view->count = 1, view->tiles = duplicate(parts.tiles, sizeof(tile));
    tile *whole = view->tiles;
    whole->vertices = NULL, whole->triangles = NULL, whole->vertex_count = whole->triangle_count = 0;
    whole->eye_side = eye_side;
    for (const tile *each = parts.tiles; each < parts.tiles + parts.count; each++)
        if (each->eye_side == eye_side && tile_is_used(each, frame))
            append_tile(whole, each);
    tiles_clear(&parts);
}

static void fit_image(usual *usual, const rig *rig, const rig_channel *channel, bool cube) {
    dvec3 rays[3]; /* through the middle, and the pixels to its right and above it */
    int size[2];
    rig_picture_size(channel, size);
    for (int i = 0; i < 3; i++) {
        rig_trace(rig, channel, 0.5 + (i == 1 ? 1.0 / size[0] : 0), 0.5 - (i == 2 ? 1.0 / size[1] : 0),
                  &rays[i]);
        rays[i] = dvec3_unit(dvec3_sub(rays[i], rig->eye));
    }
    const dvec3 across = dvec3_sub(rays[1], rays[0]), up = dvec3_unit(dvec3_cross(across, rays[0]));
    tile *whole = usual->view.tiles;
    dvec3_to_floats(dvec3_cross(rays[0], up), whole->axes[0]);
    dvec3_to_floats(up, whole->axes[1]);
    dvec3_to_floats(rays[0], whole->axes[2]);

    dvec3_to_floats(dvec3_scale(dvec3_cross(rays[0], up), whole->eye_side * rig->eye_separation_m / 2),
                    whole->eye_offset);

    const lens lens =
        tiles_fit(&usual->view, whole, &(frame){.camera.rotation = DQUAT_IDENTITY}, usual->rays);
    const double pixel[] = {dvec3_length(across), dvec3_length(dvec3_sub(rays[2], rays[0]))};
    whole->width = (int)ceil((cube ? 2 : lens.high[0] - lens.low[0]) / pixel[0]);
    whole->height = cube ? whole->width : (int)ceil((lens.high[1] - lens.low[1]) / pixel[1]);
}

bool usual_init(usual *usual, const rig *rig, const rig_channel *channel, int eye_side, bool cube,
                error *error) {
    usual->backdrop.source =
        shader_source_join(medium_background, (shader_source){.vertex = {backdrop_vertex_glsl},
                                                              .fragment = {backdrop_fragment_glsl},
                                                              .uniforms = {"ray_from_image"}});
    usual->warp.source = (shader_source){.vertex = {warp_vertex_glsl},
                                         .fragment = {output_signal_glsl, warp_fragment_glsl},
                                         .flags = {"CUBE"},
                                         .uniforms = {"lookup_from_room", "eye"}};
    bundle view = view_compile(rig, channel);
    const bool read = tiles_read(&usual->view, &view, error);
    bundle_clear(&view);
    if (!read)
        return false;
    usual->is_flat = !cube && usual->view.count == 1 && usual->view.tiles->width == channel->width &&
                     usual->view.tiles->height == channel->height;
    join_tiles(&usual->view, eye_side, &(frame){.tracked = rig->is_tracked});
    const tile *tile = usual->view.tiles;
    usual->rays = allocate(tile->vertex_count, sizeof(vec3));
    if (!usual->is_flat)
        fit_image(usual, rig, channel, cube);

    glGenVertexArrays(2, usual->vertex_arrays);
    glGenBuffers(3, usual->buffers);
    glBindVertexArray(usual->vertex_arrays[WARP]);
    glBindBuffer(GL_ARRAY_BUFFER, usual->buffers[WARP]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(tile->vertex_count * sizeof(view_vertex)), tile->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, usual->buffers[WARP + 1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(tile->triangle_count * sizeof *tile->triangles),
                 tile->triangles, GL_STATIC_DRAW);
    SHADER_INPUT(0, view_vertex, output, 2, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(1, view_vertex, point, 3, GL_FLOAT, GL_FALSE);
    return layer_make(&usual->image, tile->width, tile->height, usual->view.samples, GL_SRGB8_ALPHA8, error);
}

void usual_clear(usual *usual) {
    glDeleteVertexArrays(2, usual->vertex_arrays);
    glDeleteBuffers(3, usual->buffers);
    shader_clear(&usual->backdrop);
    shader_clear(&usual->warp);
    layer_clear(&usual->image);
    tiles_clear(&usual->view);
    free(usual->rays);
}

static bool draw_backdrop(usual *usual, lens *lens, const output_client *client, error *error) {
    mat3 ray_from_image;
    lens_image_from_ray(lens, ray_from_image);
    glm_mat3_inv(ray_from_image, ray_from_image);

    vec2 cells[COLUMNS * ROWS][6];
    unsigned flags[COLUMNS * ROWS] = {0};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        for (int k = 0; k < 6; k++) {
            const int corner = k < 3 ? k : 6 - k, column = i % COLUMNS + corner % 2,
                      row = i / COLUMNS + corner / 2;
            vec3 ray = {(float)column / COLUMNS, (float)row / ROWS, 1};
            glm_vec2_copy(ray, cells[i][k]);
            glm_mat3_mulv(ray_from_image, ray, ray);
            flags[i] |= client->background_flags(client->user, ray);
        }
    }
    glBindVertexArray(usual->vertex_arrays[BACKDROP]);
    glBindBuffer(GL_ARRAY_BUFFER, usual->buffers[BACKDROP]);
    glBufferData(GL_ARRAY_BUFFER, sizeof cells, cells, GL_STREAM_DRAW);
    shader_input(0, 2, GL_FLOAT, GL_FALSE, 0, 0);
    for (int first = 0, end = 0; first < COLUMNS * ROWS; first = end) {
        while (end < COLUMNS * ROWS && flags[end] == flags[first])
            end++;
        const GLint *uniforms = shader_use(&usual->backdrop, flags[first], error);
        if (!uniforms)
            return false;
        glUniformMatrix3fv(uniforms[0], 1, GL_FALSE, ray_from_image[0]);
        glDrawArrays(GL_TRIANGLES, 6 * first, 6 * (end - first));
    }
    return true;
}

bool usual_draw_image(usual *usual, lens *lens, const output_client *client, error *error) {
    const layer *image = &usual->image;
    client->look(client->user, lens, &(output_marks){0});
    glBindFramebuffer(GL_FRAMEBUFFER, image->drawn);
    glViewport(0, 0, image->width, image->height);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!client->draw(client->user, OUTPUT_WORLD, error))
        return false;
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (GLenum[]){GL_DEPTH_ATTACHMENT});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, image->settled);
    glBlitFramebuffer(0, 0, image->width, image->height, 0, 0, image->width, image->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, 1, (GLenum[]){GL_COLOR_ATTACHMENT0});

    /* The background has no edges, so it goes in under the meshes after the resolve, at one sample a texel.
     */
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    return draw_backdrop(usual, lens, client, error) && client->draw(client->user, OUTPUT_OVERLAY, error);
}

bool usual_warp(usual *usual, mat3 lookup_from_room, vec3 eye, bool cube, const canvas *canvas,
                error *error) {
    const GLint *uniforms = shader_use(&usual->warp, cube, error);
    if (!uniforms)
        return false;
    glUniformMatrix3fv(uniforms[0], 1, GL_FALSE, lookup_from_room[0]);
    glUniform3fv(uniforms[1], 1, eye);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glBindVertexArray(usual->vertex_arrays[WARP]);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * usual->view.tiles->triangle_count), GL_UNSIGNED_INT, NULL);
    return true;
}

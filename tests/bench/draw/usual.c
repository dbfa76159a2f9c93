#include "tests/bench/draw/usual.h"

#include <stdlib.h>

#include "common/embed.h"
#include "common/memory.h"
#include "slave/scene/medium.h"

EMBED_TEXT(backdrop_vertex_glsl, "tests/bench/draw/backdrop.vertex.glsl");
EMBED_TEXT(backdrop_fragment_glsl, "tests/bench/draw/backdrop.fragment.glsl");
EMBED_TEXT(warp_vertex_glsl, "tests/bench/draw/warp.vertex.glsl");
EMBED_TEXT(warp_fragment_glsl, "tests/bench/draw/warp.fragment.glsl");

/* The background is drawn in cells, so that sky and sea each run only their own code, as in the product. */
#define COLUMNS 4
#define ROWS 48

enum { BACKDROP, WARP };

bool usual_init(usual *usual, const bundle *view, int side, error *error) {
    usual->backdrop.source = (shader_source){
        .vertex = {backdrop_vertex_glsl},
        .fragment = {medium_background.texts[0], medium_background.texts[1], backdrop_fragment_glsl},
        .uniforms = {"ray_from_image"}};
    for (size_t i = 0; i < BACKGROUND_FLAG_LIMIT; i++)
        usual->backdrop.source.flags[i] = medium_background.flags[i];
    usual->warp.source = (shader_source){.vertex = {warp_vertex_glsl},
                                         .fragment = {output_signal_glsl, warp_fragment_glsl},
                                         .flags = {"CUBE"},
                                         .uniforms = {"lookup_from_room"}};
    if (!tiles_read(&usual->view, view, error))
        return false;
    if (usual->view.count != 1)
        return fail(error, "the channel is too wide for one frustum");

    const tile *tile = usual->view.tiles;
    usual->rays = allocate(tile->vertex_count, sizeof(vec3));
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
    return layer_make(&usual->image, side ? side : tile->width, side ? side : tile->height,
                      usual->view.samples, error);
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
    client->look(client->user, lens, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, image->drawn);
    glViewport(0, 0, image->width, image->height);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT); /* the background covers every colour sample */
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    if (!draw_backdrop(usual, lens, client, error) || !client->draw(client->user, error))
        return false;
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (GLenum[]){GL_DEPTH_ATTACHMENT});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, image->settled);
    glBlitFramebuffer(0, 0, image->width, image->height, 0, 0, image->width, image->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, 1, (GLenum[]){GL_COLOR_ATTACHMENT0});
    return true;
}

bool usual_warp(usual *usual, mat3 lookup_from_room, bool cube, const canvas *canvas, error *error) {
    const GLint *uniforms = shader_use(&usual->warp, cube, error);
    if (!uniforms)
        return false;
    glUniformMatrix3fv(uniforms[0], 1, GL_FALSE, lookup_from_room[0]);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glBindVertexArray(usual->vertex_arrays[WARP]);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * usual->view.tiles->triangle_count), GL_UNSIGNED_INT, NULL);
    return true;
}

#include "slave/scene/crowds.h"

#include "common/embed.h"

EMBED_TEXT(symbol_vertex_glsl, "slave/scene/symbol.vertex.glsl");
EMBED_TEXT(symbol_fragment_glsl, "slave/scene/symbol.fragment.glsl");

enum { CLIP_FROM_RAY, EYE_AND_PIXEL };

void crowds_init(crowds *crowds, const catalogue *catalogue) {
    crowds->census = census_make(catalogue);
    crowds->shader.source = (shader_source){.vertex = {pass_colour_glsl, symbol_vertex_glsl},
                                            .fragment = {symbol_fragment_glsl},
                                            .uniforms = {"clip_from_ray", "eye_and_pixel"}};
    glGenVertexArrays(1, &crowds->vertex_array);
    glGenBuffers(1, &crowds->buffer);
    glBindVertexArray(crowds->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, crowds->buffer);
    SHADER_INPUT(0, symbol, position, 4, GL_FLOAT, GL_FALSE); /* and the size */
    SHADER_INPUT(1, symbol, forward, 3, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(2, symbol, colour, 4, GL_UNSIGNED_BYTE, GL_TRUE);
    SHADER_INPUT(3, symbol, kind, 1, GL_UNSIGNED_BYTE, GL_FALSE);
    for (GLuint input = 0; input < 4; input++)
        glVertexAttribDivisor(input, 1);

    crowds->points.here.data = (uint8_t *)crowds->census.points;
    crowds->line = (Scene__Line){
        .points = &crowds->points, .origin = &crowds->origin, .least_width_rad = CENSUS_TRAIL_WIDTH_RAD};
    crowds->line_list = &crowds->line;
    crowds->state.lines = &crowds->line_list;
}

void crowds_clear(crowds *crowds) {
    glDeleteVertexArrays(1, &crowds->vertex_array);
    glDeleteBuffers(1, &crowds->buffer);
    shader_clear(&crowds->shader);
    census_clear(&crowds->census);
}

void crowds_look(crowds *crowds, const frame *frame, pass *pass) {
    census *census = &crowds->census;
    census_take(census, frame, &pass->lens, (const scene_instance *)pass->state->instances.data,
                pass->state->instances.len / sizeof(scene_instance));
    pass->instances = census->instances;
    pass->instance_count = census->instance_count;
    crowds->points.here.len = census->point_count * sizeof(scene_point);
    crowds->state.n_lines = census->point_count > 0;
}

static pass pass_of_trails(const crowds *crowds, const pass *pass) {
    struct pass trails = *pass;
    trails.state = &crowds->state;
    return trails;
}

void crowds_cover(crowds *crowds, pass *pass, coverage *covered) {
    struct pass trails = pass_of_trails(crowds, pass);
    lines_cover(&trails, covered);
    const lens *lens = &pass->lens;
    const float narrowest = glm_min(lens->high[0] - lens->low[0], lens->high[1] - lens->low[1]);
    for (size_t i = 0; i < crowds->census.symbol_count; i++) {
        symbol *symbol = &crowds->census.symbols[i];
        vec3 ray, image;
        glm_vec3_sub(symbol->position, pass->lens.eye, ray);
        glm_mat3_mulv(pass->image_from_ray, ray, image);
        const float stretch = glm_vec3_norm2(ray) / (image[2] * image[2]); /* towards the image's edges */
        coverage_add(covered, cells_around(&image, 1, 0.7f * symbol->size_rad * stretch / narrowest));
    }
}

static bool draw_symbols(crowds *crowds, pass *pass, error *error) {
    const census *census = &crowds->census;
    const GLint *uniforms = shader_use(&crowds->shader, 0, error);
    if (!uniforms)
        return false;
    const float *eye = pass->lens.eye;
    glUniform4f(uniforms[EYE_AND_PIXEL], eye[0], eye[1], eye[2], pass->lens.pixel_rad);
    glBindVertexArray(crowds->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, crowds->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(census->symbol_count * sizeof(symbol)), census->symbols,
                 GL_STREAM_DRAW);
    float nearest_m = INFINITY;
    for (size_t i = 0; i < census->symbol_count; i++)
        nearest_m = glm_min(nearest_m, glm_vec3_dot(census->symbols[i].position, pass->lens.forward));
    for (int slab = PASS_SLABS - 1; slab >= 0; slab--) {
        if (!pass_slab_meets(slab, (nearest_m - glm_vec3_norm(pass->lens.eye)) / 2, INFINITY))
            continue;
        mat4 clip_from_ray;
        pass_enter_slab(pass, slab, clip_from_ray);
        glUniformMatrix4fv(uniforms[CLIP_FROM_RAY], 1, GL_FALSE, clip_from_ray[0]);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)census->symbol_count);
    }
    return true;
}

/* Neither writes depth, so that no trail hides a symbol. */
bool crowds_draw(crowds *crowds, lines *lines, pass *pass, error *error) {
    struct pass trails = pass_of_trails(crowds, pass);
    glDepthMask(GL_FALSE);
    const bool drawn = lines_draw(lines, &trails, error) &&
                       (!crowds->census.symbol_count || draw_symbols(crowds, pass, error));
    glDepthMask(GL_TRUE);
    return drawn;
}

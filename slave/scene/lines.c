#include "slave/scene/lines.h"

#include "common/embed.h"

EMBED_TEXT(line_vertex_glsl, "slave/scene/line.vertex.glsl");
EMBED_TEXT(line_fragment_glsl, "slave/scene/line.fragment.glsl");

enum { CLIP_FROM_RAY, ORIGIN, WIDTHS };

void lines_init(lines *lines) {
    lines->shader.source = (shader_source){.vertex = {medium_vertex_glsl, pass_colour_glsl, line_vertex_glsl},
                                           .fragment = {medium_glsl, line_fragment_glsl},
                                           .flags = {MEDIUM_FLAG_NAMES},
                                           .blocks = {MEDIUM_BLOCK_NAMES},
                                           .uniforms = {"clip_from_ray", "origin", "widths"}};
    glGenVertexArrays(1, &lines->vertex_array);
    glGenBuffers(1, &lines->buffer);
    glBindVertexArray(lines->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, lines->buffer);
    SHADER_INPUT(0, scene_point, position, 3, GL_FLOAT, GL_FALSE);
    SHADER_INPUT(1, scene_point, colour, 4, GL_UNSIGNED_BYTE, GL_TRUE);
    shader_input(2, 3, GL_FLOAT, GL_FALSE, sizeof(scene_point), sizeof(scene_point)); /* the next point */
    for (GLuint input = 0; input < 3; input++)
        glVertexAttribDivisor(input, 1);
}

void lines_clear(lines *lines) {
    glDeleteVertexArrays(1, &lines->vertex_array);
    glDeleteBuffers(1, &lines->buffer);
    shader_clear(&lines->shader);
}

static const scene_point *points_of(const pass *pass, const Scene__Line *line, size_t *count) {
    const void *points = NULL;
    catalogue_records(pass->catalogue, line->points, sizeof(scene_point), &points, count);
    return points;
}

/* A slanting segment fills little of the rectangle around it, and its halves fill more of theirs. */
static void cover_segment(pass *pass, const Scene__Line *line, vec3 ends[2], int halvings,
                          coverage *covered) {
    vec3 corners[8];
    for (int end = 0; end < 2; end++) {
        /* Well over half the width: the ribbon overhangs its ends, and is stretched towards the image's
         * edges. */
        const float width_m = glm_max(line->width_m, line->least_width_rad * glm_vec3_norm(ends[end]));
        for (int i = 0; i < 4; i++) {
            vec3 corner;
            glm_vec3_copy(ends[end], corner);
            glm_vec3_muladds(pass->lens.right, i & 1 ? 1.5f * width_m : -1.5f * width_m, corner);
            glm_vec3_muladds(pass->lens.up, i & 2 ? 1.5f * width_m : -1.5f * width_m, corner);
            glm_mat3_mulv(pass->image_from_ray, corner, corners[4 * end + i]);
        }
    }
    const cells around = cells_around(corners, 8, 0);
    if (!halvings || coverage_is_settled(covered, around)) {
        coverage_add(covered, around);
        return;
    }
    vec3 points[3];
    for (int i = 0; i < 3; i++)
        glm_vec3_lerp(ends[0], ends[1], (float)i / 2, points[i]);
    cover_segment(pass, line, points, halvings - 1, covered);
    cover_segment(pass, line, points + 1, halvings - 1, covered);
}

void lines_cover(pass *pass, coverage *covered) {
    for (size_t i = 0; i < pass->state->n_lines; i++) {
        const Scene__Line *line = pass->state->lines[i];
        size_t count;
        const scene_point *points = points_of(pass, line, &count);
        vec3 origin, ends[2];
        pass_ray_to(pass, line->origin, origin);
        for (size_t k = 0; k + 1 < count; k++) {
            glm_vec3_add(origin, (float *)points[k].position, ends[0]);
            glm_vec3_add(origin, (float *)points[k + 1].position, ends[1]);
            if (points[k].colour.a)
                cover_segment(pass, line, ends, COVERAGE_HALVINGS, covered);
        }
    }
}

bool lines_draw(lines *lines, pass *pass, error *error) {
    if (!pass->state->n_lines)
        return true;
    const GLint *uniforms = shader_use(&lines->shader, pass->medium->flags, error);
    if (!uniforms)
        return false;
    glBindVertexArray(lines->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, lines->buffer);
    for (size_t i = 0; i < pass->state->n_lines; i++) {
        const Scene__Line *line = pass->state->lines[i];
        size_t count;
        const scene_point *points = points_of(pass, line, &count);
        if (count < 2)
            continue;
        vec3 origin;
        pass_ray_to(pass, line->origin, origin);
        glUniform3fv(uniforms[ORIGIN], 1, origin);
        glUniform2f(uniforms[WIDTHS], line->width_m, line->least_width_rad);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *points), points, GL_STREAM_DRAW);

        float nearest_m = INFINITY, farthest_m = -INFINITY;
        for (size_t k = 0; k < count; k++) {
            const float depth_m = glm_vec3_dot((float *)points[k].position, pass->lens.forward);
            nearest_m = glm_min(nearest_m, depth_m), farthest_m = glm_max(farthest_m, depth_m);
        }
        const float offset_m = glm_vec3_dot(origin, pass->lens.forward);
        const float slack_m = line->width_m + 4 * line->least_width_rad * fabsf(offset_m + farthest_m);
        for (int slab = PASS_SLABS - 1; slab >= 0; slab--) {
            if (!pass_slab_meets(slab, offset_m + nearest_m - slack_m, offset_m + farthest_m + slack_m))
                continue;
            mat4 clip_from_ray;
            pass_enter_slab(pass, slab, clip_from_ray);
            glUniformMatrix4fv(uniforms[CLIP_FROM_RAY], 1, GL_FALSE, clip_from_ray[0]);
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(count - 1));
        }
    }
    return true;
}

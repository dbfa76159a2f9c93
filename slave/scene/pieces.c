#include "slave/scene/pieces.h"

/* Out to 1 km a level strays by less than this, so surfaces 5 cm apart never cut through each other. */
#define STRAY_AT_1_KM_M 0.022f

#define STRAY_PIXELS 0.4f
#define SHORT_RUN (3 * 512) /* indices; not worth a call of their own */

typedef struct box {
    vec3 centre, half;
} box;

placement placement_of(pass *pass, const scene_instance *instance) {
    placement placed;
    const float *turn = instance->rotation;
    glm_quat_mat3((versor){turn[0], turn[1], turn[2], turn[3]}, placed.rotation);
    glm_vec3_sub((float *)instance->position, pass->lens.eye, placed.origin);
    glm_mat3_mul(pass->image_from_ray, placed.rotation, placed.image_from_model);
    glm_mat3_mulv(pass->image_from_ray, placed.origin, placed.origin_in_image);
    for (int k = 0; k < 4; k++) {
        const float *column = k < 3 ? placed.image_from_model[k] : placed.origin_in_image;
        placed.edges[0][k] = column[0], placed.edges[1][k] = column[2] - column[0];
        placed.edges[2][k] = column[1], placed.edges[3][k] = column[2] - column[1];
        if (k < 3)
            placed.eye[k] = -glm_vec3_dot(placed.rotation[k], placed.origin);
    }
    return placed;
}

static box box_of(const scene_node *node, float margin_m) {
    box box;
    for (int k = 0; k < 3; k++) {
        box.centre[k] = (node->low[k] + node->high[k]) / 2;
        box.half[k] = (node->high[k] - node->low[k]) / 2 + margin_m;
    }
    return box;
}

/* The greatest value that a plane's equation takes in the box. */
static float reach(const box *box, float x, float y, float z, float offset) {
    return offset + x * box->centre[0] + y * box->centre[1] + z * box->centre[2] + fabsf(x) * box->half[0] +
           fabsf(y) * box->half[1] + fabsf(z) * box->half[2];
}

/* The greatest value of `sign` times one row of an affine map. */
static float reach_along(const box *box, mat3 map, vec3 offset, int row, float sign) {
    return reach(box, sign * map[0][row], sign * map[1][row], sign * map[2][row], sign * offset[row]);
}

static bool in_view(const pass *pass, placement *placement, const box *box) {
    for (int i = 0; i < 4; i++) {
        const float *edge = placement->edges[i];
        if (reach(box, edge[0], edge[1], edge[2], edge[3]) < 0)
            return false;
    }
    const float highest_m = reach_along(box, placement->rotation, placement->origin, 2, 1);
    return highest_m > -pass->medium->eye_height_m ||
           !medium_hides(pass->medium, -reach_along(box, placement->rotation, placement->origin, 2, -1),
                         highest_m,
                         -reach_along(box, placement->image_from_model, placement->origin_in_image, 2, -1));
}

/* Depends on the eye but not on the tile, so that neighbouring channels pick the same level. */
static bool fine_enough(const pass *pass, const placement *placement, const scene_node *node) {
    float squared = 0;
    for (int k = 0; k < 3; k++) {
        const float gap =
            glm_max(glm_max(node->low[k] - placement->eye[k], placement->eye[k] - node->high[k]), 0);
        squared += gap * gap;
    }
    return node->index_count && node->error_m < STRAY_PIXELS * pass->lens.pixel_rad * sqrtf(squared) &&
           node->error_m < STRAY_AT_1_KM_M * glm_max(1, squared / 1e6f);
}

static cells cells_of(const pass *pass, placement *placement, const box *box) {
    if (!in_view(pass, placement, box))
        return (cells){0};
    vec3 centre;
    mat3 half_sides;
    glm_mat3_mulv(placement->image_from_model, (float *)box->centre, centre);
    glm_vec3_add(centre, placement->origin_in_image, centre);
    for (int k = 0; k < 3; k++)
        glm_vec3_scale(placement->image_from_model[k], box->half[k], half_sides[k]);
    return cells_around_box(centre, half_sides);
}

/* A slanting box fills little of the rectangle around it, and its halves fill more of theirs. */
static void cover_box(const pass *pass, placement *placement, box whole, cells around, int halvings,
                      coverage *covered) {
    if (!halvings || coverage_is_settled(covered, around)) {
        coverage_add(covered, around);
        return;
    }
    const int axis = whole.half[0] >= glm_max(whole.half[1], whole.half[2]) ? 0
                     : whole.half[1] >= whole.half[2]                       ? 1
                                                                            : 2;
    for (int side = -1; side <= 1; side += 2) {
        box half = whole;
        half.half[axis] /= 2;
        half.centre[axis] += (float)side * half.half[axis];
        cover_box(pass, placement, half, cells_of(pass, placement, &half), halvings - 1, covered);
    }
}

void pieces_cover(pieces pieces, const pass *pass, placement *placement, coverage *covered) {
    /* Finer boxes than those drawn give a tighter outline, but a coarse level can bridge the gaps between
     * them by as much as it strays. */
    size_t coarse_until = 0;
    float stray_m = 0;
    while (pieces.at < pieces.count) {
        const scene_node *node = &pieces.nodes[pieces.at];
        if (pieces.at >= coarse_until) {
            const bool drawn = fine_enough(pass, placement, node);
            coarse_until = drawn ? node->next : 0;
            stray_m = drawn ? node->error_m : 0;
        }
        const box box = box_of(node, stray_m);
        const cells around = cells_of(pass, placement, &box);
        if (node->next == pieces.at + 1 || coverage_is_settled(covered, around)) {
            cover_box(pass, placement, box, around, COVERAGE_HALVINGS, covered);
            pieces.at = node->next;
        } else {
            pieces.at++;
        }
    }
}

static void sort_near_to_far(piece_run *runs, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const piece_run next = runs[i];
        size_t at = i;
        for (; at && runs[at - 1].depth_m > next.depth_m; at--)
            runs[at] = runs[at - 1];
        runs[at] = next;
    }
}

size_t pieces_next(pieces *pieces, const pass *pass, placement *placement, int slab,
                   piece_run runs[PIECE_BATCH]) {
    size_t count = 0;
    while (pieces->at < pieces->count && count < PIECE_BATCH) {
        const scene_node *node = &pieces->nodes[pieces->at];
        const box box = box_of(node, 0);
        const float nearest_m =
            -reach_along(&box, placement->image_from_model, placement->origin_in_image, 2, -1);
        const float farthest_m =
            reach_along(&box, placement->image_from_model, placement->origin_in_image, 2, 1);
        if (!pass_slab_meets(slab, nearest_m, farthest_m) || !in_view(pass, placement, &box)) {
            pieces->at = node->next;
        } else if (node->next != pieces->at + 1 && !fine_enough(pass, placement, node)) {
            pieces->at++;
        } else {
            const float lowest_m = -reach_along(&box, placement->rotation, placement->origin, 2, -1);
            piece_run *last = count ? &runs[count - 1] : NULL;
            if (last && last->first_index + last->index_count == node->first_index &&
                last->index_count < SHORT_RUN) {
                last->index_count += node->index_count;
                last->lowest_m = glm_min(last->lowest_m, lowest_m);
            } else {
                runs[count++] =
                    (piece_run){node->first_index, node->index_count, (nearest_m + farthest_m) / 2, lowest_m};
            }
            pieces->at = node->next;
        }
    }
    sort_near_to_far(runs, count);
    return count;
}

#include "slave/room/coverage.h"

#define NEAREST_M 0.01f

typedef struct extent {
    float low[2], high[2];
} extent;

static void include(extent *extent, const vec3 point) {
    for (int axis = 0; axis < 2; axis++) {
        const float at = point[axis] / point[2];
        extent->low[axis] = glm_min(at, extent->low[axis]);
        extent->high[axis] = glm_max(at, extent->high[axis]);
    }
}

/* Written so that NaN gives 0. */
static float on_grid(float fraction) {
    return fraction >= 1 ? COVERAGE_CELLS : fraction > 0 ? fraction * COVERAGE_CELLS : 0;
}

static bool beyond_one_edge(vec3 *points, size_t count, float margin) {
    unsigned beyond = 15;
    for (size_t i = 0; i < count; i++) {
        const float *point = points[i], low = -margin * point[2], high = (1 + margin) * point[2];
        beyond &= (point[0] < low ? 1u : 0) | (point[0] > high ? 2u : 0) | (point[1] < low ? 4u : 0) |
                  (point[1] > high ? 8u : 0);
    }
    return beyond;
}

cells cells_around(vec3 *points, size_t count, float margin) {
    if (beyond_one_edge(points, count, margin))
        return (cells){0};
    extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        if (points[i][2] >= NEAREST_M) {
            include(&extent, points[i]);
            continue;
        }
        for (size_t j = 0; j < count; j++) {
            if (points[j][2] >= NEAREST_M) {
                vec3 crossing;
                glm_vec3_lerp(points[i], points[j],
                              (NEAREST_M - points[i][2]) / (points[j][2] - points[i][2]), crossing);
                crossing[2] = NEAREST_M;
                include(&extent, crossing);
            }
        }
    }
    cells around;
    for (int axis = 0; axis < 2; axis++) {
        around.from[axis] = (uint8_t)on_grid(extent.low[axis] - margin);
        around.to[axis] = (uint8_t)ceilf(on_grid(extent.high[axis] + margin));
    }
    return around;
}

cells cells_around_box(vec3 centre, mat3 half_sides) {
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        glm_vec3_copy(centre, corners[i]);
        for (int side = 0; side < 3; side++)
            glm_vec3_muladds(half_sides[side], i >> side & 1 ? 1 : -1, corners[i]);
    }
    return cells_around(corners, 8, 0);
}

bool cells_empty(cells cells) {
    return cells.from[0] >= cells.to[0] || cells.from[1] >= cells.to[1];
}

static uint64_t columns_of(cells cells) {
    return cells_empty(cells) ? 0
                              : UINT64_MAX >> (COVERAGE_CELLS - cells.to[0] + cells.from[0]) << cells.from[0];
}

void coverage_add(coverage *coverage, cells cells) {
    const uint64_t columns = columns_of(cells);
    for (int row = cells.from[1]; row < cells.to[1]; row++)
        coverage->rows[row] |= columns;
}

int coverage_count(const coverage *coverage) {
    int count = 0;
    for (int row = 0; row < COVERAGE_CELLS; row++)
        count += __builtin_popcountll(coverage->rows[row]);
    return count;
}

bool coverage_touches(const coverage *coverage, cells cells) {
    const uint64_t columns = columns_of(cells);
    for (int row = cells.from[1]; row < cells.to[1]; row++)
        if (coverage->rows[row] & columns)
            return true;
    return false;
}

bool coverage_holds(const coverage *coverage, cells cells) {
    const uint64_t columns = columns_of(cells);
    for (int row = cells.from[1]; row < cells.to[1]; row++)
        if (~coverage->rows[row] & columns)
            return false;
    return true;
}

bool coverage_is_settled(const coverage *coverage, cells around) {
    const int columns = around.to[0] - around.from[0], rows = around.to[1] - around.from[1];
    return (columns <= 3 && rows <= 3) || coverage_holds(coverage, around);
}

cells coverage_take(coverage *coverage) {
    uint8_t row = 0;
    while (row < COVERAGE_CELLS && !coverage->rows[row])
        row++;
    if (row == COVERAGE_CELLS)
        return (cells){0};

    const uint8_t first = (uint8_t)__builtin_ctzll(coverage->rows[row]);
    cells taken = {.from = {first, row}, .to = {first, (uint8_t)(row + 1)}};
    while (taken.to[0] < COVERAGE_CELLS && coverage->rows[row] >> taken.to[0] & 1)
        taken.to[0]++;
    const uint64_t columns = columns_of(taken);
    for (; row < COVERAGE_CELLS && (coverage->rows[row] & columns) == columns; row++)
        coverage->rows[row] &= ~columns;
    taken.to[1] = row;
    return taken;
}

#include "slave/scene/sieve.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "slave/scene/outline.h"

#define CELL 4           /* texels a side */
#define MARGIN 1         /* texels; antialiasing samples lie between the probes */
#define LEAST_AREA 4     /* texels; smaller triangles hide too little to be worth adding */
#define CROP_EXTENT 60   /* texels, across and up together, before cropping is considered */
#define CROP_CELLS 40    /* hidden cells that pay for a call of its own */
#define TOO_NEAR 15.0    /* the near plane may cut away what is nearer than this */
#define TOO_FAR 2e-6     /* and the far plane, what is farther */
#define ROUNDING 1.0002f /* a triangle must lie this much behind its occluder */

struct sieve {
    const medium *medium;
    int width, height, columns, rows;
    bool empty;           /* nothing is added yet, and the arrays are stale */
    size_t capacity;      /* in cells */
    double stagger[CELL]; /* where probes lie within their texels */
    float *texels;        /* the nearest occluder's nearness, or 0, in rows of whole cells */
    float *cells;         /* the least of their texels' */
};

sieve *sieve_create(void) {
    return allocate(1, sizeof(sieve));
}

void sieve_destroy(sieve *sieve) {
    if (sieve)
        free(sieve->texels), free(sieve->cells), free(sieve);
}

void sieve_begin(sieve *sieve, const medium *medium, const lens *lens) {
    const int width = lens->texels[0], height = lens->texels[1];
    sieve->medium = medium;
    for (int k = 0; k < CELL; k++)
        sieve->stagger[k] = lens->is_antialiased ? (k + 0.5) / CELL : 0.5;
    sieve->width = width, sieve->height = height;
    sieve->columns = (width + CELL - 1) / CELL, sieve->rows = (height + CELL - 1) / CELL;
    const size_t cells = (size_t)sieve->columns * (size_t)sieve->rows;
    if (cells > sieve->capacity) {
        sieve->capacity = cells;
        sieve->texels = reallocate(sieve->texels, cells, CELL * CELL * sizeof(float));
        sieve->cells = reallocate(sieve->cells, cells, sizeof(float));
    }
    sieve->empty = true;
}

static inline bool is_lost_in_water(const sieve *sieve, const placement *placed, const float *corners[3],
                                    float nearness) {
    float highest_m = -INFINITY, lowest_m = INFINITY;
    for (int i = 0; i < 3; i++) {
        const float rise_m = placed->origin[2] + placed->rotation[0][2] * corners[i][0] +
                             placed->rotation[1][2] * corners[i][1] + placed->rotation[2][2] * corners[i][2];
        if (rise_m >= -sieve->medium->eye_height_m)
            return false;
        highest_m = glm_max(highest_m, rise_m), lowest_m = glm_min(lowest_m, rise_m);
    }
    return medium_hides(sieve->medium, lowest_m, highest_m, 1 / nearness);
}

/* Returns false if it lies outside the image, or too deep to show. */
static inline bool project(const sieve *sieve, const sieve_triangles *triangles, size_t first,
                           projected *to) {
    const placement *placed = triangles->placement;
    const float size[] = {(float)sieve->width, (float)sieve->height, 1};
    const float *corners[3];
    vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    int behind = 0;
    to->nearest = 0;
    for (size_t i = 0; i < 3; i++) {
        const float *from = corners[i] = triangles->positions[triangles->indices[first + i]];
        float *corner = to->corners[i];
        for (int k = 0; k < 3; k++)
            corner[k] = size[k] *
                        (placed->image_from_model[0][k] * from[0] + placed->image_from_model[1][k] * from[1] +
                         placed->image_from_model[2][k] * from[2] + placed->origin_in_image[k]);
        const float nearness = 1 / corner[2];
        behind += corner[2] <= 0;
        to->nearest = glm_max(to->nearest, nearness);
        for (int k = 0; k < 2; k++)
            low[k] = glm_min(low[k], corner[k] * nearness), high[k] = glm_max(high[k], corner[k] * nearness);
    }
    to->nearest = behind ? INFINITY : to->nearest;
    for (int k = 0; k < 2; k++) {
        to->low[k] = behind ? -MARGIN : glm_max(low[k], -MARGIN);
        to->high[k] = behind ? size[k] + MARGIN : glm_min(high[k], size[k] + MARGIN);
    }
    return behind < 3 && to->low[0] <= to->high[0] && to->low[1] <= to->high[1] &&
           !is_lost_in_water(sieve, placed, corners, to->nearest);
}

static inline int cell_at(double cells, int count) {
    return (int)lesser(greater(cells, 0), count - 1);
}

/* Large triangles are followed row by row, since they fill little of the rectangle around them. */
static void cover(const sieve *sieve, const projected *triangle, coverage *covered) {
    const double per_texel[] = {(double)COVERAGE_CELLS / sieve->width,
                                (double)COVERAGE_CELLS / sieve->height};
    cells around;
    for (int k = 0; k < 2; k++) {
        around.from[k] = (uint8_t)cell_at((triangle->low[k] - MARGIN) * per_texel[k], COVERAGE_CELLS);
        around.to[k] = (uint8_t)(cell_at((triangle->high[k] + MARGIN) * per_texel[k], COVERAGE_CELLS) + 1);
    }
    outline outline;
    if (coverage_holds(covered, around))
        return;
    if (around.to[1] - around.from[1] == 1 || !trace(triangle, 0, &outline)) {
        coverage_add(covered, around);
        return;
    }
    for (uint8_t row = around.from[1]; row < around.to[1]; row++) {
        double span[] = {triangle->low[0], triangle->high[0]};
        if (narrow(&outline, row / per_texel[1] - MARGIN, (row + 1) / per_texel[1] + MARGIN, span))
            coverage_add(covered,
                         (cells){{(uint8_t)cell_at((span[0] - MARGIN) * per_texel[0], COVERAGE_CELLS), row},
                                 {(uint8_t)(cell_at((span[1] + MARGIN) * per_texel[0], COVERAGE_CELLS) + 1),
                                  (uint8_t)(row + 1)}});
    }
}

/* In a cell, each row of probes lies further left than the last, and each column higher. The loops over a
 * cell's columns stay rolled, so that the compiler does the four at once. */
static void fill(sieve *sieve, const projected *triangle, const outline *outline) {
    const int end = (int)glm_min(triangle->high[1] + 1, (float)sieve->height);
    const float step = (float)outline->per_x * CELL;
    for (int row = (int)glm_max(triangle->low[1], 0); row < end; row++) {
        float from[CELL], to[CELL], start[CELL]; /* each column's span, in cells, and its first nearness */
        const double shift = 1 - sieve->stagger[row % CELL];
#pragma GCC unroll 1
        for (int k = 0; k < CELL; k++) {
            const double x = k + shift, y = row + sieve->stagger[k];
            double span[] = {0, sieve->width};
            narrow(outline, y, y, span);
            from[k] = (float)((span[0] - x) / CELL), to[k] = (float)((span[1] - x) / CELL);
            start[k] = (float)(outline->per_x * x + outline->per_y * y + outline->at_origin);
        }
        const float first = glm_min(glm_min(from[0], from[1]), glm_min(from[2], from[3]));
        const float last = glm_max(glm_max(to[0], to[1]), glm_max(to[2], to[3]));
        if (!(first < last))
            continue;
        float *texels = sieve->texels + (size_t)row * (size_t)sieve->columns * CELL;
        for (int cell = (int)(first + 1), after = (int)(last + 1); cell < after; cell++) {
#pragma GCC unroll 1
            for (int k = 0; k < CELL; k++) {
                const float at = (float)cell, nearness = start[k] + step * at;
                const bool is_hit = (from[k] < at) & (at <= to[k]) & (nearness <= (float)TOO_NEAR);
                texels[cell * CELL + k] = glm_max(is_hit ? nearness : 0, texels[cell * CELL + k]);
            }
        }
    }
}

void sieve_add(sieve *sieve, const sieve_triangles *triangles, coverage *covered) {
    if (sieve->empty)
        memset(sieve->texels, 0, (size_t)sieve->columns * (size_t)sieve->rows * CELL * CELL * sizeof(float));
    sieve->empty = false;
    for (size_t first = 0; first + 3 <= triangles->index_count; first += 3) {
        projected triangle;
        outline outline;
        if (!project(sieve, triangles, first, &triangle))
            continue;
        cover(sieve, &triangle, covered);
        if ((triangle.high[0] - triangle.low[0]) * (triangle.high[1] - triangle.low[1]) > 2 * LEAST_AREA &&
            trace(&triangle, LEAST_AREA, &outline))
            fill(sieve, &triangle, &outline);
    }
}

void sieve_settle(sieve *sieve) {
    const size_t columns = (size_t)sieve->columns, stride = columns * CELL;
    for (size_t row = 0; !sieve->empty && row < (size_t)sieve->rows; row++) {
        float *least = sieve->texels + row * CELL * stride;
        for (size_t line = 1; line < CELL && row * CELL + line < (size_t)sieve->height; line++)
            for (size_t x = 0; x < stride; x++)
                least[x] = glm_min(least[x], least[line * stride + x]);
        for (size_t x = (size_t)sieve->width; x < stride; x++)
            least[x] = INFINITY;
        for (size_t column = 0; column < columns; column++) {
            const float *four = least + column * CELL;
            sieve->cells[row * columns + column] =
                glm_min(glm_min(four[0], four[1]), glm_min(four[2], four[3]));
        }
    }
}

/* The least nearness in a rectangle of texels, or less. */
static float farthest_within(const sieve *sieve, const double low[2], const double high[2]) {
    float least = INFINITY;
    const int first = cell_at(low[0] / CELL, sieve->columns), last = cell_at(high[0] / CELL, sieve->columns);
    for (int row = cell_at(low[1] / CELL, sieve->rows);
         least > 0 && row <= cell_at(high[1] / CELL, sieve->rows); row++)
        for (int column = first; column <= last; column++)
            least = glm_min(least, sieve->cells[(size_t)row * (size_t)sieve->columns + (size_t)column]);
    return least;
}

void sieve_find_opaque(const sieve *sieve, const vec3 veil, coverage *opaque) {
    const double size[] = {sieve->width, sieve->height};
    for (uint8_t row = 0; !sieve->empty && row < COVERAGE_CELLS; row++) {
        for (uint8_t column = 0; column < COVERAGE_CELLS; column++) {
            const cells cell = {{column, row}, {(uint8_t)(column + 1), (uint8_t)(row + 1)}};
            double low[2], high[2], veil_nearness = veil[2];
            for (int k = 0; k < 2; k++) {
                low[k] = cell.from[k] * size[k] / COVERAGE_CELLS - MARGIN;
                high[k] = cell.to[k] * size[k] / COVERAGE_CELLS + MARGIN;
                veil_nearness += greater(veil[k] * (low[k] - CELL), veil[k] * (high[k] + CELL)) / size[k];
            }
            if (farthest_within(sieve, low, high) > greater(veil_nearness * ROUNDING, TOO_FAR))
                coverage_add(opaque, cell);
        }
    }
}

/* The cells of one row that a triangle may touch, and its greatest nearness in each. */
typedef struct row_of_cells {
    int first, last;
    double at_first_cell, per_cell;
} row_of_cells;

/* Without an outline, the triangle is taken as its bounding box, at its nearest. */
static inline row_of_cells cross_row(const sieve *sieve, const projected *triangle, const outline *outline,
                                     int row) {
    const double y0 = row * CELL - MARGIN, y1 = (row + 1) * CELL + MARGIN;
    double span[] = {triangle->low[0], triangle->high[0]};
    if (outline && !narrow(outline, y0, y1, span))
        return (row_of_cells){.first = 0, .last = -1};
    row_of_cells cells = {cell_at((span[0] - MARGIN) / CELL, sieve->columns),
                          cell_at((span[1] + MARGIN) / CELL, sieve->columns), INFINITY, 0};
    if (outline) {
        cells.per_cell = outline->per_x * CELL;
        cells.at_first_cell = outline->at_origin + greater(outline->per_y * y0, outline->per_y * y1) +
                              greater(outline->per_x * -MARGIN, outline->per_x * (CELL + MARGIN));
    }
    return cells;
}

static inline bool is_hidden(const sieve *sieve, const projected *triangle, const row_of_cells *cells,
                             int row, int column) {
    return lesser(cells->at_first_cell + cells->per_cell * column, triangle->nearest) * ROUNDING <
           sieve->cells[(size_t)row * (size_t)sieve->columns + (size_t)column];
}

typedef enum verdict { HIDDEN, WHOLE, CROPPED } verdict;

static verdict judge(const sieve *sieve, const projected *triangle, int box[4]) {
    const int first_row = cell_at((triangle->low[1] - MARGIN) / CELL, sieve->rows);
    const int last_row = cell_at((triangle->high[1] + MARGIN) / CELL, sieve->rows);
    const float extent = triangle->high[0] - triangle->low[0] + triangle->high[1] - triangle->low[1];
    outline traced;
    const outline *outline = extent > 4 * CELL && trace(triangle, 0, &traced) ? &traced : NULL;

    int low[] = {INT_MAX, INT_MAX}, high[] = {-1, -1};
    for (int row = first_row; row <= last_row; row++) {
        row_of_cells cells = cross_row(sieve, triangle, outline, row);
        while (cells.first <= cells.last && is_hidden(sieve, triangle, &cells, row, cells.first))
            cells.first++;
        if (cells.first > cells.last)
            continue;
        if (extent < CROP_EXTENT)
            return WHOLE;
        while (is_hidden(sieve, triangle, &cells, row, cells.last))
            cells.last--;
        low[0] = cells.first < low[0] ? cells.first : low[0],
        high[0] = cells.last > high[0] ? cells.last : high[0];
        low[1] = row < low[1] ? row : low[1], high[1] = row;
    }
    if (high[1] < 0)
        return HIDDEN;

    int saved = 0;
    for (int row = first_row; row <= last_row; row++) {
        const row_of_cells cells = cross_row(sieve, triangle, outline, row);
        const int first = cells.first > low[0] ? cells.first : low[0],
                  last = cells.last < high[0] ? cells.last : high[0];
        saved += cells.last - cells.first + 1 -
                 (row >= low[1] && row <= high[1] && first <= last ? last - first + 1 : 0);
    }
    for (int axis = 0; axis < 2; axis++)
        box[axis] = low[axis] * CELL, box[2 + axis] = (high[axis] + 1 - low[axis]) * CELL;
    return saved >= CROP_CELLS ? CROPPED : WHOLE;
}

void sieve_sift(const sieve *sieve, const sieve_triangles *triangles, sieve_result *result) {
    result->whole_count = result->cropped_count = 0;
    for (size_t first = 0; first + 3 <= triangles->index_count; first += 3) {
        projected triangle;
        if (!project(sieve, triangles, first, &triangle))
            continue;
        const verdict verdict =
            sieve->empty ? WHOLE : judge(sieve, &triangle, result->boxes[result->cropped_count]);
        if (verdict != HIDDEN)
            memcpy(verdict == WHOLE ? result->whole[result->whole_count++]
                                    : result->cropped[result->cropped_count++],
                   triangles->indices + first, sizeof *result->whole);
    }
}

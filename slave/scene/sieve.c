#include "slave/scene/sieve.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

/* Depth is kept as nearness, its reciprocal, which is linear across the image. 0 is nothing there. */
#define CELL 4           /* texels a side */
#define MARGIN 1         /* texels; antialiasing samples lie between the centres that are looked at */
#define LEAST_AREA 4     /* texels; smaller triangles hide too little to be worth adding */
#define CROP_EXTENT 60   /* texels, across and up together, before cropping is considered */
#define CROP_CELLS 40    /* hidden cells that pay for a call of its own */
#define TOO_NEAR 15.0    /* the near plane may cut away what is nearer than this */
#define ROUNDING 1.0002f /* a triangle must lie this much behind its occluder */

struct sieve {
    int width, height, columns, rows;
    bool empty;      /* nothing is added yet, and the arrays are stale */
    size_t capacity; /* in cells */
    float *texels;   /* the nearest occluder's, in rows of whole cells */
    float *cells;    /* the least of their texels' */
};

typedef struct projected {
    vec3 corners[3]; /* homogeneous: texel x and y, times depth, and depth */
    vec2 low, high;  /* within the image and its margin */
    float nearest;
} projected;

/* Each edge limits x to one side of slope·y + offset. Nearness is a plane over the image. */
typedef struct outline {
    double left[3][2], right[3][2];
    double per_x, per_y, at_origin;
} outline;

sieve *sieve_create(void) {
    return allocate(1, sizeof(sieve));
}

void sieve_destroy(sieve *sieve) {
    if (sieve)
        free(sieve->texels), free(sieve->cells), free(sieve);
}

void sieve_begin(sieve *sieve, int width, int height) {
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

/* Returns false if it lies outside the image. */
static inline bool project(const sieve *sieve, const sieve_triangles *triangles, size_t first,
                           projected *to) {
    const placement *placed = triangles->placement;
    const float size[] = {(float)sieve->width, (float)sieve->height, 1};
    vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    int behind = 0;
    to->nearest = 0;
    for (size_t i = 0; i < 3; i++) {
        const float *from = triangles->positions[triangles->indices[first + i]];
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
    return behind < 3 && to->low[0] <= to->high[0] && to->low[1] <= to->high[1];
}

/* Needs no clipping where a triangle passes behind the eye. Two triangles that share an edge get the same
 * line for it, so no texel falls between them. Returns false if it is seen edge on, or has less than that
 * area. */
static bool trace(const projected *triangle, double least_area, outline *to) {
    dvec3 corners[3], edges[3];
    for (int i = 0; i < 3; i++)
        corners[i] = dvec3_from_floats(triangle->corners[i]);
    for (int i = 0; i < 3; i++)
        edges[i] = dvec3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    const double volume = dvec3_dot(corners[0], edges[0]);
    if (!(fabs(volume) > 2 * least_area * fabs(corners[0].z * corners[1].z * corners[2].z)))
        return false;

    for (int i = 0; i < 3; i++) {
        const dvec3 edge = volume > 0 ? edges[i] : dvec3_scale(edges[i], -1);
        const double across = edge.x != 0 ? edge.x : 1e-30, per_across = -1 / across;
        const double slope = edge.y * per_across, offset = edge.z * per_across;
        to->left[i][0] = across > 0 ? slope : 0, to->left[i][1] = across > 0 ? offset : -INFINITY;
        to->right[i][0] = across > 0 ? 0 : slope, to->right[i][1] = across > 0 ? INFINITY : offset;
    }
    const dvec3 plane = dvec3_scale(dvec3_add(edges[0], dvec3_add(edges[1], edges[2])), 1 / volume);
    to->per_x = plane.x, to->per_y = plane.y, to->at_origin = plane.z;
    return true;
}

/* Unlike fmin() and fmax(), these compile to one instruction. A NaN in `a` gives `b`. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

/* Narrows a span of x to what the triangle may hold between two heights. */
static inline bool narrow(const outline *outline, double y0, double y1, double span[2]) {
    for (int i = 0; i < 3; i++) {
        span[0] = greater(lesser(outline->left[i][0] * y0, outline->left[i][0] * y1) + outline->left[i][1],
                          span[0]);
        span[1] = lesser(greater(outline->right[i][0] * y0, outline->right[i][0] * y1) + outline->right[i][1],
                         span[1]);
    }
    return span[0] <= span[1];
}

static void fill(sieve *sieve, const projected *triangle, const outline *outline) {
    const int last_row = (int)glm_min(triangle->high[1] + 0.5f, (float)sieve->height) - 1;
    for (int row = (int)(triangle->low[1] + 0.5f); row <= last_row; row++) {
        const double y = row + 0.5;
        double span[] = {0, sieve->width};
        if (!narrow(outline, y, y, span))
            continue;
        const int first = (int)(span[0] + 0.5), count = (int)(span[1] + 0.5) - first;
        const float step = (float)outline->per_x;
        const float start = (float)(outline->per_x * (first + 0.5) + outline->per_y * y + outline->at_origin);
        if (glm_max(start, start + step * (float)count) > TOO_NEAR)
            continue;
        float *texels = sieve->texels + (size_t)row * (size_t)sieve->columns * CELL + first;
        for (int i = 0; i < count; i++)
            texels[i] = glm_max(start + step * (float)i, texels[i]);
    }
}

void sieve_add(sieve *sieve, const sieve_triangles *triangles) {
    if (sieve->empty)
        memset(sieve->texels, 0, (size_t)sieve->columns * (size_t)sieve->rows * CELL * CELL * sizeof(float));
    sieve->empty = false;
    for (size_t first = 0; first + 3 <= triangles->index_count; first += 3) {
        projected triangle;
        outline outline;
        if (project(sieve, triangles, first, &triangle) && trace(&triangle, LEAST_AREA, &outline))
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

static inline int cell_at(double texel, int count) {
    return (int)lesser(greater(texel / CELL, 0), count - 1);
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
    row_of_cells cells = {cell_at(span[0] - MARGIN, sieve->columns),
                          cell_at(span[1] + MARGIN, sieve->columns), INFINITY, 0};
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
    const int first_row = cell_at(triangle->low[1] - MARGIN, sieve->rows);
    const int last_row = cell_at(triangle->high[1] + MARGIN, sieve->rows);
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

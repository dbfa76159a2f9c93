#include "master/import/motion/timeline.h"

#include <math.h>

#include "common/memory.h"
#include "common/order.h"

static double *values_of(const table_rows *rows, size_t index) {
    return rows->values + index * rows->width;
}

static double time_of(const table_rows *rows, size_t index) {
    return *values_of(rows, index);
}

void timeline_move_row(table_rows *rows, size_t to, size_t from) {
    if (to == from)
        return;
    memcpy(values_of(rows, to), values_of(rows, from), rows->width * sizeof(double));
    rows->origins[to] = rows->origins[from];
}

/* Two rows are too few to tell a falling order from a slip. */
static bool only_falls(const table_rows *rows) {
    for (size_t i = 1; i < rows->count; i++)
        if (!(time_of(rows, i) < time_of(rows, i - 1)))
            return false;
    return rows->count > 2;
}

static int by_time(const void *a, const void *b, void *rows) {
    const size_t left = *(const size_t *)a, right = *(const size_t *)b;
    const double left_time = fmin(time_of(rows, left), INFINITY),
                 right_time = fmin(time_of(rows, right), INFINITY);
    if (left_time != right_time)
        return left_time < right_time ? -1 : 1;
    return ORDER_OF(left, right);
}

static void sort(table_rows *rows) {
    g_autofree size_t *order = allocate(rows->count, sizeof *order);
    for (size_t i = 0; i < rows->count; i++)
        order[i] = i;
    qsort_r(order, rows->count, sizeof *order, by_time, rows);

    double *values = allocate(rows->count, rows->width * sizeof *values);
    row_origin *origins = allocate(rows->count, sizeof *origins);
    for (size_t i = 0; i < rows->count; i++) {
        memcpy(values + i * rows->width, values_of(rows, order[i]), rows->width * sizeof *values);
        origins[i] = rows->origins[order[i]];
    }
    free(rows->values), free(rows->origins);
    rows->values = values, rows->origins = origins, rows->capacity = rows->count;
}

static bool rows_equal(const table_rows *rows, size_t a, size_t b) {
    for (size_t i = 0; i < rows->width; i++)
        if (islessgreater(values_of(rows, a)[i], values_of(rows, b)[i]))
            return false;
    return true;
}

/* A sender may give one moment's columns in several rows. */
static void fill_from(table_rows *rows, size_t to, size_t from) {
    for (size_t i = 0; i < rows->width; i++)
        if (isnan(values_of(rows, to)[i]))
            values_of(rows, to)[i] = values_of(rows, from)[i];
}

bool timeline_order(table_rows *rows, motion_overlap overlap, bool ties_ok, size_t *stumble) {
    if (overlap == OVERLAP_SORT || only_falls(rows))
        sort(rows);
    size_t kept = 0, latest = SIZE_MAX; /* the last kept row that has a time */
    for (size_t i = 0; i < rows->count; i++) {
        const double time = time_of(rows, i);
        if (latest != SIZE_MAX && time <= time_of(rows, latest)) {
            const bool is_tie = time == time_of(rows, latest);
            *stumble = i;
            if (overlap == OVERLAP_REFUSE && !(is_tie && (ties_ok || rows_equal(rows, i, latest))))
                return false;
            if (is_tie && overlap == OVERLAP_SORT)
                fill_from(rows, i, latest);
            while (kept && !(time_of(rows, kept - 1) < time))
                kept--;
        }
        latest = isnan(time) ? latest : kept;
        timeline_move_row(rows, kept++, i);
    }
    rows->count = kept;
    return true;
}

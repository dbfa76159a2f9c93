#include "master/import/calibration/net.h"

/* Well above a fan of thin triangles. Past it, each lookup would be a long search. */
#define LAYER_LIMIT 200

net net_make(void) {
    return (net){g_array_new(false, false, sizeof(warp_vertex)), g_array_new(false, false, sizeof(uint32_t)),
                 0};
}

void net_clear(net *net) {
    g_clear_pointer(&net->vertices, g_array_unref);
    g_clear_pointer(&net->indices, g_array_unref);
}

void net_add_triangle(net *net, uint32_t a, uint32_t b, uint32_t c) {
    const warp_vertex *all = (const warp_vertex *)net->vertices->data;
    const double *p = all[a].place, *q = all[b].place, *r = all[c].place;
    const double area = signed_area(p, q, r);
    double box = 1;
    for (int axis = 0; axis < 2; axis++) {
        const double low = MIN(MIN(p[axis], q[axis]), r[axis]), high = MAX(MAX(p[axis], q[axis]), r[axis]);
        if (high < 0 || low > 1 || isnan(all[a].source[axis] + all[b].source[axis] + all[c].source[axis]))
            return;
        box *= MIN(high, 1) - MAX(low, 0);
    }
    if (!isnormal(area))
        return;
    net->layers += box;
    g_array_append_vals(net->indices, (uint32_t[]){a, b, c}, 3);
}

void net_add_grid(net *net, uint32_t columns, uint32_t rows, bool is_closed) {
    for (uint32_t first = 0; first < (rows - 1) * columns; first += columns)
        for (uint32_t column = 0; column < columns - !is_closed; column++) {
            const uint32_t here = first + column, next = first + (column + 1) % columns;
            net_add_triangle(net, here, next, next + columns);
            net_add_triangle(net, here, next + columns, here + columns);
        }
}

bool net_finish(const net *net, const warp_reading *reading, const char *name) {
    if (!net->indices->len)
        return fail_at(
            reading->error, name, 0,
            "no triangle of the mesh lies in the picture; check that it is a warp, and how the rig "
            "says to read it");
    if (net->layers > LAYER_LIMIT)
        return fail_at(
            reading->error, name, 0,
            "the mesh's triangles lie in a heap, over %d deep; check that it is a warp, and how the "
            "rig says to read it",
            LAYER_LIMIT);
    reading->result->warp = warp_from_mesh((const warp_vertex *)net->vertices->data, net->vertices->len,
                                           (const uint32_t *)net->indices->data, net->indices->len / 3);
    return true;
}

/* The picture is a grid of cells on whole pixels. A cell is quartered until it is flat, and until the edge of
 * the light, if that crosses it, is straight. */
#include "master/room/tessellate.h"

#include <glib.h>

#include "common/memory.h"
#include "master/room/probe.h"

#define STRAY_PIXELS 0.12 /* how far a flat cell may put a ray from where the screen has it */
#define JUMP_PIXELS 0.3   /* a single pixel that strays more lies on a jump, such as a pillar's edge */
#define WIDEST_CELL 64    /* pixels; cells also bound the part of the picture that reads the layer */
#define RING_LIMIT (4 * WIDEST_CELL)

typedef struct mesher {
    probe probe;
    GHashTable *corners; /* of cells: from key_of() to its sample */
    GArray *cells, *pixels, *points, *indices;
} mesher;

static void *key_of(int x, int y) {
    return GINT_TO_POINTER(y << 15 | x);
}

static sample *corner_at(mesher *mesher, int x, int y) {
    sample *corner = g_hash_table_lookup(mesher->corners, key_of(x, y));
    if (!corner) {
        const sample made = probe_at(&mesher->probe, x, y);
        corner = g_memdup2(&made, sizeof made);
        g_hash_table_insert(mesher->corners, key_of(x, y), corner);
    }
    return corner;
}

/* Clockwise in the picture, from the top left. */
static void corner_position(const cell *cell, int corner, int at[2]) {
    at[0] = corner == 1 || corner == 2 ? cell->to[0] : cell->from[0];
    at[1] = corner >= 2 ? cell->to[1] : cell->from[1];
}

/* A multiple of four pixels where possible, since GPUs shade blocks of that size. */
static int middle_of(int from, int to) {
    return from + (to - from >= 8 ? (to - from + 4) / 8 * 4 : (to - from) / 2);
}

static bool is_one_pixel(const cell *cell) {
    return cell->to[0] - cell->from[0] == 1 && cell->to[1] - cell->from[1] == 1;
}

static void add_cell(mesher *mesher, cell cell);

static void add_quarters(mesher *mesher, const cell *whole) {
    for (int quarter = 0; quarter < 4; quarter++) {
        cell part = *whole;
        for (int axis = 0; axis < 2; axis++)
            (quarter >> axis & 1 ? part.from : part.to)[axis] = middle_of(whole->from[axis], whole->to[axis]);
        if (part.from[0] < part.to[0] && part.from[1] < part.to[1])
            add_cell(mesher, part);
    }
}

static void add_cell(mesher *mesher, cell cell) {
    sample corners[4];
    for (int k = 0, at[2]; k < 4; k++)
        corner_position(&cell, k, at), corners[k] = *corner_at(mesher, at[0], at[1]);
    const double stray = probe_cell_stray(&mesher->probe, &cell, corners);
    if (stray > STRAY_PIXELS && !is_one_pixel(&cell)) {
        add_quarters(mesher, &cell);
        return;
    }
    cell.is_jump = stray > JUMP_PIXELS;
    g_array_append_val(mesher->cells, cell);
}

/* The largest that leaves most of the lit picture in whole cells. */
static int first_cell_size(const mesher *mesher) {
    enum { TRIALS = 6 };
    for (int size = WIDEST_CELL; size > WIDEST_CELL / 4; size -= 4) {
        int lit = 0, flat = 0;
        for (int i = 0; i < TRIALS * TRIALS; i++) {
            const int step[] = {i % TRIALS, i / TRIALS};
            cell cell;
            for (int axis = 0; axis < 2; axis++) {
                cell.from[axis] = MAX(mesher->probe.size[axis] - size, 0) * step[axis] / (TRIALS - 1);
                cell.to[axis] = MIN(cell.from[axis] + size, mesher->probe.size[axis]);
            }
            sample corners[4];
            bool is_lit = true;
            for (int k = 0, at[2]; k < 4; k++)
                corner_position(&cell, k, at),
                    is_lit &= (corners[k] = probe_at(&mesher->probe, at[0], at[1])).lit;
            lit += is_lit;
            flat += is_lit && probe_stray(&mesher->probe, corners, 4, true) <= STRAY_PIXELS;
        }
        if (4 * flat >= 3 * lit)
            return size;
    }
    return WIDEST_CELL;
}

typedef struct ring {
    sample *samples[RING_LIMIT];
    int count;
} ring;

/* Adds the corners of smaller neighbours that lie strictly between two points, in order. */
static void add_between(const mesher *mesher, ring *ring, const int a[2], const int b[2]) {
    const int axis = a[0] == b[0];
    int middle[] = {a[0], a[1]};
    middle[axis] = middle_of(MIN(a[axis], b[axis]), MAX(a[axis], b[axis]));
    sample *found = abs(a[axis] - b[axis]) > 1
                        ? g_hash_table_lookup(mesher->corners, key_of(middle[0], middle[1]))
                        : NULL;
    if (!found)
        return;
    add_between(mesher, ring, a, middle);
    ring->samples[ring->count++] = found;
    add_between(mesher, ring, middle, b);
}

/* Returns whether a neighbour has found light or dark on an edge whose ends both lack it. */
static bool find_ring(mesher *mesher, const cell *cell, ring *ring) {
    bool surprise = false;
    ring->count = 0;
    for (int k = 0, a[2], b[2]; k < 4; k++) {
        corner_position(cell, k, a), corner_position(cell, (k + 1) % 4, b);
        const int first = ring->count;
        const bool lit = (ring->samples[ring->count++] = corner_at(mesher, a[0], a[1]))->lit;
        add_between(mesher, ring, a, b);
        for (int i = first + 1; i < ring->count; i++)
            surprise |= ring->samples[i]->lit != lit && corner_at(mesher, b[0], b[1])->lit == lit;
    }
    return surprise;
}

/* Follows thin slivers of light or dark, such as a screen's corner, into cells whose own samples missed them.
 */
static void follow_slivers(mesher *mesher) {
    for (bool again = true; again;) {
        g_autoptr(GArray) cells = mesher->cells;
        mesher->cells = g_array_sized_new(false, false, sizeof(cell), cells->len);
        for (const cell *each = (cell *)cells->data; each < (cell *)cells->data + cells->len; each++) {
            if (find_ring(mesher, each, &(ring){.count = 0}))
                add_quarters(mesher, each);
            else
                g_array_append_val(mesher->cells, *each);
        }
        again = mesher->cells->len > cells->len;
    }
}

static uint32_t vertex_of(mesher *mesher, sample *sample) {
    if (sample->vertex == NO_VERTEX) {
        sample->vertex = mesher->points->len;
        g_array_append_vals(mesher->pixels, sample->pixel, 1);
        g_array_append_val(mesher->points, sample->point);
    }
    return sample->vertex;
}

/* The polygon is convex. With more than four corners, some may be in line, so it fans from its middle. */
static void add_polygon(mesher *mesher, const uint32_t *vertices, int count) {
    if (count <= 4) {
        for (int i = 2; i < count; i++)
            g_array_append_vals(mesher->indices, ((uint32_t[]){vertices[0], vertices[i - 1], vertices[i]}),
                                3);
        return;
    }
    sample mean = {.vertex = NO_VERTEX};
    for (int i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 2; axis++)
            mean.pixel[axis] += ((double *)mesher->pixels->data)[2 * (size_t)vertices[i] + axis] / count;
        mean.point = dvec3_add(mean.point,
                               dvec3_scale(g_array_index(mesher->points, dvec3, vertices[i]), 1.0 / count));
    }
    sample middle = probe_at(&mesher->probe, mean.pixel[0], mean.pixel[1]);
    const uint32_t hub = vertex_of(mesher, middle.lit ? &middle : &mean);
    for (int i = 0; i < count; i++)
        g_array_append_vals(mesher->indices, ((uint32_t[]){hub, vertices[i], vertices[(i + 1) % count]}), 3);
}

/* The whole pixel shows what its centre does. */
static void add_jump(mesher *mesher, const cell *cell) {
    const sample centre = probe_at(&mesher->probe, cell->from[0] + 0.5, cell->from[1] + 0.5);
    if (!centre.lit)
        return;
    uint32_t vertices[4];
    for (int k = 0, at[2]; k < 4; k++) {
        corner_position(cell, k, at);
        vertices[k] = vertex_of(mesher, &(sample){{at[0], at[1]}, centre.point, true, NO_VERTEX});
    }
    add_polygon(mesher, vertices, 4);
}

static void add_triangles(mesher *mesher, const cell *cell) {
    ring ring;
    find_ring(mesher, cell, &ring);
    uint32_t vertices[2 * RING_LIMIT];
    int count = 0;
    for (int i = 0; i < ring.count; i++) {
        sample *here = ring.samples[i], *next = ring.samples[(i + 1) % ring.count];
        if (here->lit)
            vertices[count++] = vertex_of(mesher, here);
        if (here->lit != next->lit) {
            sample edge = probe_crossing(&mesher->probe, here, next);
            vertices[count++] = vertex_of(mesher, &edge);
        }
    }
    add_polygon(mesher, vertices, count);
}

footprint tessellate(const rig *rig, const rig_channel *channel) {
    mesher mesher = {.probe = {rig, channel},
                     .corners = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     .cells = g_array_new(false, false, sizeof(cell)),
                     .pixels = g_array_new(false, false, 2 * sizeof(double)),
                     .points = g_array_new(false, false, sizeof(dvec3)),
                     .indices = g_array_new(false, false, sizeof(uint32_t))};
    rig_picture_size(channel, mesher.probe.size);
    const int size = first_cell_size(&mesher);
    for (int y = 0; y < mesher.probe.size[1]; y += size)
        for (int x = 0; x < mesher.probe.size[0]; x += size)
            add_cell(&mesher, (cell){.from = {x, y},
                                     .to = {MIN(x + size, mesher.probe.size[0]),
                                            MIN(y + size, mesher.probe.size[1])}});
    follow_slivers(&mesher);
    for (guint i = 0; i < mesher.cells->len; i++) {
        const cell *each = &g_array_index(mesher.cells, cell, i);
        (each->is_jump ? add_jump : add_triangles)(&mesher, each);
    }
    footprint made = {.vertex_count = mesher.points->len,
                      .triangle_count = mesher.indices->len / 3,
                      .size = {mesher.probe.size[0], mesher.probe.size[1]}};
    made.pixels = (double(*)[2])g_array_free(mesher.pixels, false);
    made.points = (dvec3 *)g_array_free(mesher.points, false);
    made.indices = (uint32_t *)g_array_free(mesher.indices, false);
    g_array_unref(mesher.cells);
    g_hash_table_unref(mesher.corners);
    return made;
}

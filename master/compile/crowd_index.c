#include "master/compile/crowd_index.h"

#include <glib.h>

#include "common/memory.h"
#include "common/order.h"

#define CLUSTER_SIZE 24
#define SLICE_LIMIT 4096
#define KEYS_TO_A_STINT 6 /* on average, which keeps the index far smaller than the keys */
#define SLICES_TO_A_TRAIL 3

typedef struct box {
    double low[3], high[3];
} box;

typedef struct piece {
    scene_stint stint;
    box box;
} piece;

static const box empty_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void box_add(box *box, const double low[3], const double high[3]) {
    for (int axis = 0; axis < 3; axis++)
        box->low[axis] = MIN(box->low[axis], low[axis]), box->high[axis] = MAX(box->high[axis], high[axis]);
}

static double first_time(const crowd *crowd, const scene_stint *stint) {
    return crowd->keys[stint->first_key].time;
}

static double last_time(const crowd *crowd, const scene_stint *stint) {
    return crowd->keys[stint->first_key + stint->key_count - 1].time;
}

static void cut_time(crowd *crowd, const scene_stint *whole, size_t count) {
    double start = INFINITY, end = -INFINITY, lived = 0;
    for (const scene_stint *stint = whole; stint < whole + count; stint++) {
        start = fmin(start, first_time(crowd, stint)), end = fmax(end, last_time(crowd, stint));
        lived += last_time(crowd, stint) - first_time(crowd, stint);
    }
    crowd->start_s = start;
    crowd->slice_s =
        fmax(fmax(lived * KEYS_TO_A_STINT / (double)crowd->key_count, (end - start) / SLICE_LIMIT),
             fmax(crowd->trail_s / SLICES_TO_A_TRAIL, 1));
    crowd->slice_count = (size_t)((end - start) / crowd->slice_s) + 1;
}

static piece piece_in_slice(const crowd *crowd, scene_stint stint, size_t slice) {
    const double slack = crowd->slice_s / 100, start = crowd->start_s + (double)slice * crowd->slice_s;
    const scene_key *keys = crowd->keys + stint.first_key;
    const scene_key *first = keys_find(keys, stint.key_count, start - crowd->trail_s - slack).key;
    const key_moment end = keys_find(keys, stint.key_count, start + crowd->slice_s + slack);
    stint.first_key = (uint32_t)(first - crowd->keys);
    stint.key_count = (uint32_t)(end.key - first) + 1 + (end.fraction > 0);
    piece piece = {stint, empty_box};
    for (const scene_key *key = first; key < first + stint.key_count; key++)
        box_add(&piece.box, key->position, key->position);
    return piece;
}

static double middle_of(const piece *piece, int axis) {
    return (piece->box.low[axis] + piece->box.high[axis]) / 2;
}

/* Moves those on the low side of the middle of their longest axis to the front, and returns how many they
 * are. */
static size_t split(piece *pieces, size_t count) {
    box middles = empty_box;
    for (size_t i = 0; i < count; i++) {
        const double middle[] = {middle_of(&pieces[i], 0), middle_of(&pieces[i], 1),
                                 middle_of(&pieces[i], 2)};
        box_add(&middles, middle, middle);
    }
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (middles.high[other] - middles.low[other] > middles.high[axis] - middles.low[axis])
            axis = other;
    if (middles.high[axis] - middles.low[axis] < 1)
        return count / 2;
    size_t front = 0;
    for (size_t i = 0; i < count; i++)
        if (middle_of(&pieces[i], axis) < (middles.low[axis] + middles.high[axis]) / 2) {
            const piece moved = pieces[i];
            pieces[i] = pieces[front], pieces[front++] = moved;
        }
    return front;
}

static void add_clusters(const crowd *crowd, piece *pieces, size_t count, GArray *stints, GArray *clusters) {
    if (count > CLUSTER_SIZE) {
        const size_t front = split(pieces, count);
        add_clusters(crowd, pieces, front, stints, clusters);
        add_clusters(crowd, pieces + front, count - front, stints, clusters);
        return;
    }
    box box = empty_box;
    double model_m = 0;
    for (const piece *piece = pieces; piece < pieces + count; piece++) {
        box_add(&box, piece->box.low, piece->box.high);
        model_m = fmax(model_m, crowd->looks[piece->stint.look].radius_m);
        g_array_append_val(stints, piece->stint);
    }
    const dvec3 half = {(box.high[0] - box.low[0]) / 2, (box.high[1] - box.low[1]) / 2,
                        (box.high[2] - box.low[2]) / 2};
    const scene_cluster cluster = {{box.low[0] + half.x, box.low[1] + half.y, box.low[2] + half.z},
                                   nextafterf((float)(dvec3_length(half) + model_m), INFINITY),
                                   stints->len};
    g_array_append_val(clusters, cluster);
}

static gint by_first_time(gconstpointer a, gconstpointer b, gpointer crowd) {
    return ORDER_OF(first_time(crowd, a), first_time(crowd, b));
}

void crowd_index(crowd *crowd, const scene_stint *whole, size_t count) {
    cut_time(crowd, whole, count);
    g_autofree scene_stint *waiting = duplicate(whole, count * sizeof *whole);
    g_qsort_with_data(waiting, (gint)count, sizeof *waiting, by_first_time, crowd);
    g_autofree scene_stint *present = allocate(count, sizeof *present);
    g_autofree piece *pieces = allocate(count, sizeof *pieces);
    GArray *stints = g_array_new(false, false, sizeof(scene_stint));
    GArray *clusters = g_array_new(false, false, sizeof(scene_cluster));
    uint32_t *slices = allocate(crowd->slice_count, sizeof *slices);

    for (size_t slice = 0, arrived = 0, staying = 0; slice < crowd->slice_count; slice++) {
        size_t present_count = staying;
        while (arrived < count && crowd_slice_at(crowd, first_time(crowd, &waiting[arrived])) <= slice)
            present[present_count++] = waiting[arrived++];
        staying = 0;
        for (size_t i = 0; i < present_count; i++) {
            pieces[i] = piece_in_slice(crowd, present[i], slice);
            if (crowd_slice_at(crowd, last_time(crowd, &present[i])) > slice)
                present[staying++] = present[i];
        }
        if (present_count)
            add_clusters(crowd, pieces, present_count, stints, clusters);
        slices[slice] = clusters->len;
    }
    crowd->slices = slices;
    crowd->stint_count = stints->len, crowd->cluster_count = clusters->len;
    crowd->stints = (scene_stint *)g_array_free(stints, false);
    crowd->clusters = (scene_cluster *)g_array_free(clusters, false);
}

void crowd_index_clear(crowd *crowd) {
    free((void *)crowd->slices);
    g_free((void *)crowd->stints), g_free((void *)crowd->clusters);
    *crowd = (struct crowd){0};
}

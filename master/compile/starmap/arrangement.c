/* Two steps take turns. Each star moves towards its relations, which alone would shrink a cluster to a point.
 * Then the stars are spread over the sites again in the order that they have reached, by halving both sets
 * along the same lines. */
#include "master/compile/starmap/arrangement.h"

#include "common/memory.h"
#include "common/order.h"

#define PULLS 12          /* the strongest relations of a star that move it */
#define FOREIGN_PULL 0.15 /* of one in another cluster, as if that stood a territory's radius away */
#define ROUNDS 24
#define GATHERING 0.22 /* of the way to its relations that a star goes at the end, to form asterisms */

typedef struct item {
    double key;
    dvec3 at;
    uint32_t star;
} item;

static int by_key(const void *a, const void *b) {
    const item *first = a, *second = b;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return ORDER_OF(first->star, second->star);
}

static void sort_along(item *items, size_t count, dvec3 axis) {
    for (size_t i = 0; i < count; i++)
        items[i].key = dvec3_dot(items[i].at, axis);
    qsort(items, count, sizeof *items, by_key);
}

/* Along which they are most spread. */
static dvec3 long_axis(const item *items, size_t count) {
    dvec3 mean = {0}, axis = {0.48, 0.6, 0.64};
    for (size_t i = 0; i < count; i++)
        mean = dvec3_add(mean, dvec3_scale(items[i].at, 1 / (double)count));
    for (int step = 0; step < 8; step++) {
        dvec3 next = {0};
        for (size_t i = 0; i < count; i++) {
            const dvec3 offset = dvec3_sub(items[i].at, mean);
            next = dvec3_add(next, dvec3_scale(offset, 1e6 * dvec3_dot(offset, axis)));
        }
        axis = direction_of_sum(next, axis);
    }
    return axis;
}

/* Each halving's axis is kept where its second half starts. With `finds_axes` they are written. */
static void halve(item *items, dvec3 *axes, size_t count, bool finds_axes) {
    if (count < 2)
        return;
    const size_t half = count / 2;
    if (finds_axes)
        axes[half] = long_axis(items, count);
    sort_along(items, count, axes[half]);
    halve(items, axes, half, finds_axes);
    halve(items + half, axes + half, count - half, finds_axes);
}

static void halve_clusters(const starmap *map, item *items, dvec3 *axes, bool finds_axes) {
    for (size_t i = 0, first = 0; i < map->cluster_count; first += map->clusters[i++].star_count)
        halve(items + first, axes + first, map->clusters[i].star_count, finds_axes);
}

static dvec3 pull_on(const starmap *map, const star *own) {
    const double radius =
        sqrt(map->area_sr / M_PI * (double)map->clusters[own->cluster].star_count / (double)map->star_count);
    dvec3 sum = {0};
    double total = 0;
    for (const relation *link = own->relations; link < own->relations + MIN(own->relation_count, PULLS);
         link++) {
        const star *other = &map->stars[link->star];
        const dvec3 way = dvec3_sub(other->direction, own->direction);
        const bool is_foreign = other->cluster != own->cluster;
        const dvec3 pull = is_foreign ? dvec3_scale(direction_of_sum(way, way), FOREIGN_PULL * radius) : way;
        sum = dvec3_add(sum, dvec3_scale(pull, link->strength));
        total += link->strength;
    }
    return total > 0 ? dvec3_scale(sum, 1 / total) : sum;
}

static void find_goals(const starmap *map, item *items, double fraction) {
    for (item *item = items; item < items + map->star_count; item++) {
        const star *own = &map->stars[item->star];
        item->at = direction_of_sum(dvec3_add(own->direction, dvec3_scale(pull_on(map, own), fraction)),
                                    own->direction);
    }
}

/* The middle of all its relations in its own cluster. */
static dvec3 heart_of(const starmap *map, const star *own) {
    dvec3 sum = {0};
    for (const relation *link = own->relations; link < own->relations + own->relation_count; link++)
        if (map->stars[link->star].cluster == own->cluster)
            sum = dvec3_add(sum, dvec3_scale(map->stars[link->star].direction, link->association));
    return direction_of_sum(sum, own->direction);
}

/* Great stars are each other's strongest relations, and so drift to the far end of their subject. They belong
 * in its middle. */
static void gather(const starmap *map, firmament *sky, item *items, star *stars) {
    find_goals(map, items, GATHERING);
    for (item *item = items; item < items + map->star_count; item++) {
        const star *own = &stars[item->star];
        const double greatness = own->relation_count > PULLS ? fmin(1.5 * own->size, 1) : 0;
        item->at = direction_of_sum(dvec3_lerp(item->at, heart_of(map, own), greatness), item->at);
    }
    for (size_t i = 0; i < map->star_count; i++)
        if (firmament_holds(sky, items[i].at))
            stars[items[i].star].direction = items[i].at;
}

void arrangement_place(const starmap *map, firmament *sky, dvec3 *sites, star *stars) {
    const size_t count = map->star_count;
    g_autofree item *items = allocate(count, sizeof *items);
    g_autofree dvec3 *axes = allocate(count, sizeof *axes);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (item){.at = sites[i], .star = i};
    halve_clusters(map, items, axes, true);

    size_t next[STARMAP_LEGEND_LIMIT] = {0};
    for (size_t i = 1; i < map->cluster_count; i++)
        next[i] = next[i - 1] + map->clusters[i - 1].star_count;
    /* They start on the sites as those were drawn, which is at random. */
    for (uint32_t i = 0; i < count; i++) {
        const size_t place = next[stars[i].cluster]++;
        stars[i].direction = sites[place];
        sites[place] = items[place].at;
        items[place].star = i;
    }

    /* Long runs of moves find the broad order, and short ones the fine. */
    for (int round = 0; round < ROUNDS; round++) {
        for (int move = 0; move <= (ROUNDS - round) / 4; move++) {
            find_goals(map, items, 0.75);
            for (size_t i = 0; i < count; i++)
                stars[items[i].star].direction = items[i].at;
        }
        halve_clusters(map, items, axes, false);
        for (size_t i = 0; i < count; i++)
            stars[items[i].star].direction = sites[i];
    }
    gather(map, sky, items, stars);
}

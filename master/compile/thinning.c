#include "master/compile/thinning.h"

#include "common/memory.h"
#include "common/order.h"
#include "common/space.h"
#include "master/compile/excerpt.h"
#include "master/import/model/fans.h"

#define WORTH_THINNING (3 * 2400) /* indices; a smaller piece is mostly rim */
#define COARSEST (3 * 128)
#define WORTH_KEEPING 0.8
#define PASS_LIMIT 6
#define COST_SPREAD 1.1 /* above the cheapest third of a pass */
#define RING_LIMIT 12
#define LEAST_PLUMPNESS 0.15
#define LEAST_COSINE 0.7 /* between a triangle and what it becomes */

typedef struct thinner {
    const detail_source *source;
    GArray *nodes, *indices, *probes, *spans;
    uint32_t *scratch;
} thinner;

typedef struct patch {
    excerpt part;
    size_t count;    /* of indices */
    uint32_t *heirs; /* of each vertex: itself, or the one that it was merged into */
    fans fans;
} patch;

static dvec3 position_of(const patch *patch, uint32_t vertex) {
    return dvec3_from_floats(patch->part.positions[vertex]);
}

/* The edges opposite a vertex. False unless they close around it, as they do not on a rim or a seam. */
static bool find_ring(const patch *patch, uint32_t vertex, uint32_t ring[RING_LIMIT][2], size_t *count) {
    *count = fan_size(&patch->fans, vertex);
    if (*count < 3 || *count > RING_LIMIT)
        return false;
    for (size_t i = 0; i < *count; i++) {
        const uint32_t *corners =
            patch->part.indices + 3 * (size_t)patch->fans.triangles[patch->fans.start[vertex] + i];
        const size_t own = corners[0] == vertex ? 0 : corners[1] == vertex ? 1 : 2;
        ring[i][0] = corners[(own + 1) % 3], ring[i][1] = corners[(own + 2) % 3];
    }
    for (size_t i = 0; i < *count; i++) {
        size_t followers = 0, doubles = 0;
        for (size_t k = 0; k < *count; k++)
            followers += ring[k][0] == ring[i][1], doubles += ring[k][1] == ring[i][1];
        if (followers != 1 || doubles != 1)
            return false;
    }
    return true;
}

/* Its normal, as long as its height over its longest edge. */
static dvec3 plumpness(dvec3 a, dvec3 b, dvec3 c) {
    const dvec3 ab = dvec3_sub(b, a), ac = dvec3_sub(c, a), bc = dvec3_sub(c, b);
    return dvec3_scale(dvec3_cross(ab, ac),
                       1 / MAX(dvec3_dot(ab, ab), MAX(dvec3_dot(ac, ac), dvec3_dot(bc, bc))));
}

/* Of a triangle whose third corner moves. A sliver would turn over as the mesh bends, and be lit from behind.
 */
static bool stays_sound(dvec3 a, dvec3 b, dvec3 from, dvec3 to) {
    const dvec3 before = plumpness(a, b, from), after = plumpness(a, b, to);
    const double was = dvec3_length(before), is = dvec3_length(after);
    return dvec3_dot(before, after) > LEAST_COSINE * was * is && is > MIN(LEAST_PLUMPNESS, 0.9 * was);
}

/* The square of the longest edge that merging would make. Infinity if it would fold or flatten a triangle, or
 * reach the limit. */
static double cost_of_merging(const patch *patch, uint32_t vertex, uint32_t heir,
                              uint32_t ring[RING_LIMIT][2], size_t count, double limit) {
    const dvec3 from = position_of(patch, vertex), to = position_of(patch, heir);
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        const dvec3 reach = dvec3_sub(to, position_of(patch, ring[i][0]));
        longest = MAX(longest, dvec3_dot(reach, reach));
    }
    for (size_t i = 0; longest < limit && i < count; i++) {
        const dvec3 a = position_of(patch, ring[i][0]), b = position_of(patch, ring[i][1]);
        if (ring[i][0] != heir && ring[i][1] != heir && !stays_sound(a, b, from, to))
            return INFINITY;
    }
    return longest < limit ? longest : INFINITY;
}

typedef struct merger {
    uint32_t vertex, heir;
    double cost;
} merger;

static int cheapest_first(const void *a, const void *b) {
    const double left = ((const merger *)a)->cost, right = ((const merger *)b)->cost;
    return ORDER_OF(left, right);
}

static GArray *list_mergers(const patch *patch) {
    GArray *mergers = g_array_new(false, false, sizeof(merger));
    for (uint32_t vertex = 0; vertex < patch->part.vertex_count; vertex++) {
        uint32_t ring[RING_LIMIT][2];
        size_t count;
        merger best = {vertex, .cost = INFINITY};
        const bool is_inside = find_ring(patch, vertex, ring, &count);
        for (size_t i = 0; is_inside && i < count; i++) {
            const double cost = cost_of_merging(patch, vertex, ring[i][0], ring, count, best.cost);
            best = cost < best.cost ? (merger){vertex, ring[i][0], cost} : best;
        }
        if (best.cost < INFINITY)
            g_array_append_val(mergers, best);
    }
    g_array_sort(mergers, cheapest_first);
    return mergers;
}

/* Merges vertices that are not neighbours, each into one of its own. A level is only as good as its longest
 * edge, so the dearer mergers are left. */
static void thin_once(patch *patch) {
    g_autofree bool *spared = allocate(patch->part.vertex_count, sizeof *spared);
    g_autoptr(GArray) mergers = list_mergers(patch);
    for (guint i = 0; i < mergers->len; i++) {
        const merger next = g_array_index(mergers, merger, i);
        if (next.cost > COST_SPREAD * g_array_index(mergers, merger, mergers->len / 3).cost)
            break;
        if (spared[next.vertex])
            continue;
        patch->heirs[next.vertex] = next.heir;
        for (size_t k = 0; k < 3 * (size_t)fan_size(&patch->fans, next.vertex); k++)
            spared[patch->part.indices
                       [3 * (size_t)patch->fans.triangles[patch->fans.start[next.vertex] + k / 3] + k % 3]] =
                true;
    }
    uint32_t *indices = patch->part.indices, *kept = indices;
    for (size_t i = 0; i < patch->count; i += 3) {
        const uint32_t a = patch->heirs[indices[i]], b = patch->heirs[indices[i + 1]],
                       c = patch->heirs[indices[i + 2]];
        if (a != b && b != c && c != a)
            *kept++ = a, *kept++ = b, *kept++ = c;
    }
    patch->count = (size_t)(kept - indices);
    fans_clear(&patch->fans);
    patch->fans = fans_make(indices, patch->count, NULL, patch->part.vertex_count);
}

typedef struct foothold {
    probe probe;  /* in the patch's own numbers */
    double depth; /* the least of its three shares, which is negative outside the triangle */
} foothold;

static void try_fan(const patch *patch, uint32_t hub, foothold *best) {
    for (uint32_t i = 0; i < MIN(fan_size(&patch->fans, hub), FAN_LIMIT); i++) {
        const uint32_t *corners =
            patch->part.indices + 3 * (size_t)patch->fans.triangles[patch->fans.start[hub] + i];
        const dvec3 first = position_of(patch, corners[0]),
                    point = dvec3_sub(position_of(patch, best->probe.vertex), first);
        const dvec3 second = dvec3_sub(position_of(patch, corners[1]), first),
                    third = dvec3_sub(position_of(patch, corners[2]), first);
        const dvec3 normal = dvec3_cross(second, third);
        const double area = dvec3_dot(normal, normal);
        const double u = dvec3_dot(dvec3_cross(point, third), normal) / area,
                     v = dvec3_dot(dvec3_cross(second, point), normal) / area;
        const double depth = MIN(MIN(u, v), 1 - u - v);
        if (depth > best->depth)
            *best = (foothold){
                {best->probe.vertex, {corners[0], corners[1], corners[2]}, {(float)u, (float)v}}, depth};
    }
}

/* On the triangle near its heir that it lies deepest within. With none, at the heir itself. */
static probe probe_for(const patch *patch, uint32_t vertex) {
    uint32_t heir = vertex;
    while (patch->heirs[heir] != heir)
        heir = patch->heirs[heir];
    foothold best = {{vertex, .corners = {heir, heir, heir}}, -INFINITY};
    try_fan(patch, heir, &best);
    for (int k = 0; k < 6 && best.depth < -1e-3; k++)
        try_fan(patch, best.probe.corners[k % 3], &best);
    best.probe.vertex = patch->part.originals[vertex];
    for (int k = 0; k < 3; k++)
        best.probe.corners[k] = patch->part.originals[best.probe.corners[k]];
    return best.probe;
}

/* Thins the level in place and gives it to the node, if that saves enough. */
static bool thin(thinner *thinner, GArray *level, scene_node *node, guint span[2]) {
    patch patch = {
        excerpt_take(thinner->source->vertices, thinner->scratch, (uint32_t *)level->data, level->len),
        .count = level->len};
    patch.heirs = allocate(patch.part.vertex_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < patch.part.vertex_count; i++)
        patch.heirs[i] = i;
    patch.fans = fans_make(patch.part.indices, patch.count, NULL, patch.part.vertex_count);
    for (int pass = 0; pass < PASS_LIMIT && (double)patch.count > 0.6 * level->len; pass++)
        thin_once(&patch);

    const bool kept = patch.count > 0 && (double)patch.count < WORTH_KEEPING * level->len;
    if (kept) {
        span[0] = thinner->probes->len;
        for (uint32_t i = 0; i < patch.part.vertex_count; i++)
            if (patch.heirs[i] != i)
                g_array_append_vals(thinner->probes, (probe[]){probe_for(&patch, i)}, 1);
        span[1] = thinner->probes->len;
        excerpt_give(&patch.part, patch.count, (uint32_t *)g_array_set_size(level, (guint)patch.count)->data);
        node->first_index = thinner->indices->len, node->index_count = level->len;
        g_array_append_vals(thinner->indices, level->data, level->len);
    }
    excerpt_free(&patch.part), fans_clear(&patch.fans), free(patch.heirs);
    return kept;
}

/* Returns the coarsest triangles of the node's subtree. */
static GArray *thin_below(thinner *thinner, uint32_t at) {
    scene_node *nodes = (scene_node *)thinner->nodes->data;
    GArray *level = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_vals(level, &g_array_index(thinner->indices, uint32_t, nodes[at].first_index),
                        nodes[at].index_count);
    for (uint32_t child = at + 1; child < nodes[at].next; child = nodes[child].next) {
        g_autoptr(GArray) part = thin_below(thinner, child);
        g_array_append_vals(level, part->data, part->len);
    }
    if (nodes[at].next > at + 1 && level->len > WORTH_THINNING)
        thin(thinner, level, &nodes[at], &g_array_index(thinner->spans, guint, 2 * (size_t)at));
    return level;
}

thinning thinning_build(const detail_source *source) {
    detail_source whole = *source;
    whole.exact = true;
    const detail_tree tree = detail_build(&whole);
    thinner thinner = {source,
                       g_array_new(false, false, sizeof(scene_node)),
                       g_array_new(false, false, sizeof(uint32_t)),
                       g_array_new(false, false, sizeof(probe)),
                       g_array_new(false, true, sizeof(guint)),
                       allocate(source->vertex_count, sizeof(uint32_t))};
    g_array_append_vals(thinner.nodes, tree.nodes, (guint)tree.node_count);
    g_array_append_vals(thinner.indices, tree.indices, (guint)tree.index_count);
    g_array_set_size(thinner.spans, 2 * thinner.nodes->len);
    scene_node above = tree.nodes[0];
    free(tree.nodes), free(tree.indices);

    g_autoptr(GArray) level = source->exact ? NULL : thin_below(&thinner, 0);
    for (guint span[2]; level && level->len > COARSEST && thin(&thinner, level, &above, span);) {
        detail_put_above(thinner.nodes, above);
        g_array_prepend_vals(thinner.spans, span, 2);
    }
    free(thinner.scratch);
    thinning made = {{.node_count = thinner.nodes->len, .index_count = thinner.indices->len},
                     thinner.probes,
                     (guint(*)[2])g_array_free(thinner.spans, false)};
    made.tree.nodes = (scene_node *)g_array_free(thinner.nodes, false);
    made.tree.indices = (uint32_t *)g_array_free(thinner.indices, false);
    return made;
}

void thinning_clear(thinning *thinning) {
    free(thinning->tree.nodes), free(thinning->tree.indices), free(thinning->spans);
    g_array_unref(thinning->probes);
}

static scene_extent extent_of_leaf(const uint32_t *indices, size_t count, const scene_texel *texels,
                                   const float low[3], const float step[3]) {
    scene_texel least = texels[indices[0]], most = least;
    for (size_t i = 1; i < count; i++)
        for (int k = 0; k < 3; k++) {
            const uint16_t level = texels[indices[i]].levels[k];
            least.levels[k] = MIN(least.levels[k], level), most.levels[k] = MAX(most.levels[k], level);
        }
    scene_extent extent = {0};
    for (int k = 0; k < 3; k++)
        extent.low[k] = low[k] + step[k] * (float)least.levels[k],
        extent.high[k] = low[k] + step[k] * (float)most.levels[k];
    return extent;
}

static float furthest_probe(const probe *probes, size_t count, const scene_texel *texels,
                            const float step[3]) {
    float furthest = 0;
    for (const probe *each = probes; each < probes + count; each++) {
        const uint16_t *own = texels[each->vertex].levels, *first = texels[each->corners[0]].levels;
        const uint16_t *second = texels[each->corners[1]].levels, *third = texels[each->corners[2]].levels;
        float squared = 0;
        for (int k = 0; k < 3; k++) {
            const float off =
                step[k] * ((float)(first[k] - own[k]) + each->shares[0] * (float)(second[k] - first[k]) +
                           each->shares[1] * (float)(third[k] - first[k]));
            squared += off * off;
        }
        furthest = MAX(furthest, squared);
    }
    return sqrtf(furthest);
}

void thinning_measure(const thinning *thinning, const scene_texel *texels, const float low[3],
                      const float step[3], scene_extent *extents) {
    const scene_node *nodes = thinning->tree.nodes;
    for (size_t at = thinning->tree.node_count; at--;) {
        if (nodes[at].next == at + 1) {
            extents[at] = extent_of_leaf(thinning->tree.indices + nodes[at].first_index,
                                         nodes[at].index_count, texels, low, step);
            continue;
        }
        scene_extent *own = &extents[at];
        *own = extents[at + 1];
        for (size_t child = nodes[at + 1].next; child < nodes[at].next; child = nodes[child].next) {
            own->error_m = MAX(own->error_m, extents[child].error_m);
            for (int k = 0; k < 3; k++)
                own->low[k] = MIN(own->low[k], extents[child].low[k]),
                own->high[k] = MAX(own->high[k], extents[child].high[k]);
        }
        /* Levels stray most at different places, so their sum would be far too cautious. */
        const guint *span = thinning->spans[at];
        if (span[1] > span[0])
            own->error_m =
                hypotf(own->error_m, furthest_probe(&g_array_index(thinning->probes, probe, span[0]),
                                                    span[1] - span[0], texels, step));
    }
}

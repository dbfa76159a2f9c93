#include "master/compile/detail.h"

#include <float.h>
#include <glib.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/space.h"
#include "master/compile/excerpt.h"
#include "master/room/parallel.h"

#define LEAF_TRIANGLES 512
#define TOLERANCE_PER_SIZE (1.0f / 6000) /* so that a piece is used at about the size of a channel */
#define COARSEST_PER_SIZE (1.0f / 16)
#define WORTH_KEEPING 0.8     /* of the triangles that a level replaces */
#define THREAD_TRIANGLES 8192 /* fewer are not worth a thread */
#define SOUP_SHARE 300 /* where fewer than one corner in so many shares a vertex, no edge can collapse */

typedef struct triangle {
    float centre[3];
    uint32_t index;
} triangle;

/* Of one thread's subtree. Its nodes and coarser levels are numbered from its own start. */
typedef struct builder {
    const detail_source *source;
    bool coarsens;
    unsigned threads;    /* that it may use */
    uint32_t *leaves;    /* the whole tree's indices */
    size_t leaf_indices; /* where its next leaf goes there */
    GArray *nodes, *coarse;
    uint32_t *local; /* for each vertex, one more than its number in the current excerpt, or 0 */
} builder;

/* The coarsest triangles that a subtree has so far. */
typedef struct level {
    uint32_t *indices;
    size_t count;
    float error_m, tried_m;
} level;

/* Simplifying can fold a triangle over, and it would then be lit as if from behind. */
static void unfold(const scene_vertex *vertices, uint32_t *indices, size_t count) {
    for (uint32_t *corners = indices; corners < indices + count; corners += 3) {
        dvec3 points[3], normal = {0};
        for (int k = 0; k < 3; k++) {
            const scene_vertex *vertex = &vertices[corners[k]];
            points[k] = dvec3_from_floats(vertex->position);
            normal = dvec3_add(normal, (dvec3){vertex->normal[0], vertex->normal[1], vertex->normal[2]});
        }
        if (dvec3_dot(normal, dvec3_cross(dvec3_sub(points[1], points[0]), dvec3_sub(points[2], points[0]))) <
            0) {
            const uint32_t first = corners[0];
            corners[0] = corners[1], corners[1] = first;
        }
    }
}

/* Gives the node its own triangles, if that saves enough of them. */
static bool coarsen(builder *builder, level *level, float tolerance_m, scene_node *node) {
    level->tried_m = tolerance_m;
    excerpt part = excerpt_take(builder->source->vertices, builder->local, level->indices, level->count);
    const float scale = meshopt_simplifyScale(part.positions[0], part.vertex_count, sizeof(float[3]));
    float error = 0;
    const size_t count =
        meshopt_simplify(part.indices, part.indices, level->count, part.positions[0], part.vertex_count,
                         sizeof(float[3]), 0, tolerance_m / scale, meshopt_SimplifyLockBorder, &error);
    const bool kept = count > 0 && (double)count < WORTH_KEEPING * (double)level->count;
    if (kept) {
        excerpt_give(&part, count, level->indices);
        level->count = count;
        level->error_m += fmaxf(error, FLT_EPSILON) * scale;
        node->error_m = level->error_m;
        node->first_index = (uint32_t)builder->source->index_count + builder->coarse->len;
        node->index_count = (uint32_t)count;
        g_array_append_vals(builder->coarse, level->indices, (guint)count);
        unfold(builder->source->vertices,
               &g_array_index(builder->coarse, uint32_t, builder->coarse->len - count), count);
    }
    excerpt_free(&part);
    return kept;
}

static void enclose(float low[3], float high[3], const float point[3]) {
    for (int k = 0; k < 3; k++)
        low[k] = MIN(low[k], point[k]), high[k] = MAX(high[k], point[k]);
}

static scene_node empty_node(void) {
    return (scene_node){.low = {FLT_MAX, FLT_MAX, FLT_MAX}, .high = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static int longest_axis(const scene_node *box) {
    int axis = 0;
    for (int k = 1; k < 3; k++)
        if (box->high[k] - box->low[k] > box->high[axis] - box->low[axis])
            axis = k;
    return axis;
}

static float size_of(const scene_node *box) {
    const int axis = longest_axis(box);
    return box->high[axis] - box->low[axis];
}

/* Parts the triangles at the middle of their longest extent, and returns how many come first. Clumps that
 * would make the tree too deep are simply halved. */
static size_t divide(triangle *triangles, size_t count, int depth) {
    scene_node box = empty_node();
    for (size_t i = 0; i < count; i++)
        enclose(box.low, box.high, triangles[i].centre);
    const int axis = longest_axis(&box);
    const float middle = box.low[axis] / 2 + box.high[axis] / 2;
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        if (triangles[i].centre[axis] < middle) {
            const triangle moved = triangles[i];
            triangles[i] = triangles[before];
            triangles[before++] = moved;
        }
    }
    return before == 0 || before == count || depth > 40 ? count / 2 : before;
}

static level build_leaf(builder *builder, const triangle *triangles, size_t count, scene_node *node) {
    level level = {.indices = allocate(3 * count, sizeof(uint32_t)), .count = 3 * count};
    for (size_t i = 0; i < level.count; i++) {
        level.indices[i] = builder->source->indices[3 * (size_t)triangles[i / 3].index + i % 3];
        enclose(node->low, node->high, builder->source->vertices[level.indices[i]].position);
    }
    excerpt part = excerpt_take(builder->source->vertices, builder->local, level.indices, level.count);
    excerpt_give(&part, level.count, level.indices);
    excerpt_free(&part);

    node->first_index = (uint32_t)builder->leaf_indices;
    node->index_count = (uint32_t)level.count;
    memcpy(builder->leaves + builder->leaf_indices, level.indices, level.count * sizeof(uint32_t));
    builder->leaf_indices += level.count;
    return level;
}

static builder builder_begin(builder like) {
    like.nodes = g_array_new(false, false, sizeof(scene_node));
    like.coarse = g_array_new(false, false, sizeof(uint32_t));
    like.local = allocate(like.source->vertex_count, sizeof(uint32_t));
    return like;
}

/* Leaves `first` as if it had gone on to build the other's subtree itself. */
static void builder_join(builder *first, builder *second) {
    for (guint i = 0; i < second->nodes->len; i++) {
        scene_node *node = &g_array_index(second->nodes, scene_node, i);
        node->next += first->nodes->len;
        node->first_index += node->first_index >= first->source->index_count ? first->coarse->len : 0;
    }
    g_array_append_vals(first->nodes, second->nodes->data, second->nodes->len);
    g_array_append_vals(first->coarse, second->coarse->data, second->coarse->len);
    first->leaf_indices = second->leaf_indices;
    g_array_unref(second->nodes), g_array_unref(second->coarse), free(second->local);
}

typedef struct half {
    builder *builder;
    triangle *triangles;
    size_t count;
    int depth;
    level level;
} half;

static level build(builder *builder, triangle *triangles, size_t count, int depth);

static void build_half(void *halves, size_t index) {
    half *half = (struct half *)halves + index;
    half->level = build(half->builder, half->triangles, half->count, half->depth);
}

static void build_halves(builder *builder, half halves[2]) {
    const unsigned threads = builder->threads;
    if (threads < 2 || MIN(halves[0].count, halves[1].count) < THREAD_TRIANGLES) {
        build_half(halves, 0), build_half(halves, 1);
        return;
    }
    builder->threads = threads / 2;
    struct builder second = builder_begin(*builder);
    second.leaf_indices += 3 * halves[0].count;
    halves[1].builder = &second;
    parallel_for(2, build_half, halves);
    builder_join(builder, &second);
    builder->threads = threads;
}

static level build_branch(builder *builder, triangle *triangles, size_t count, int depth, scene_node *node) {
    const size_t cut = divide(triangles, count, depth);
    half halves[] = {{builder, triangles, cut, .depth = depth + 1},
                     {builder, triangles + cut, count - cut, .depth = depth + 1}};
    guint child = builder->nodes->len;
    build_halves(builder, halves);
    for (int i = 0; i < 2; i++) {
        const scene_node *box = &g_array_index(builder->nodes, scene_node, child);
        enclose(node->low, node->high, box->low), enclose(node->low, node->high, box->high);
        child = box->next;
    }

    const level first = halves[0].level, second = halves[1].level;
    level whole = {reallocate(first.indices, first.count + second.count, sizeof(uint32_t)),
                   first.count + second.count, MAX(first.error_m, second.error_m),
                   MIN(first.tried_m, second.tried_m)};
    memcpy(whole.indices + first.count, second.indices, second.count * sizeof(uint32_t));
    free(second.indices);
    const float tolerance_m = size_of(node) * TOLERANCE_PER_SIZE;
    if (builder->coarsens && whole.count > 4 * 3 * LEAF_TRIANGLES && tolerance_m > 1.7f * whole.tried_m)
        coarsen(builder, &whole, tolerance_m, node);
    return whole;
}

static level build(builder *builder, triangle *triangles, size_t count, int depth) {
    const guint at = builder->nodes->len;
    scene_node node = empty_node();
    g_array_append_val(builder->nodes, node);
    const level whole = count <= LEAF_TRIANGLES ? build_leaf(builder, triangles, count, &node)
                                                : build_branch(builder, triangles, count, depth, &node);
    node.next = builder->nodes->len;
    g_array_index(builder->nodes, scene_node, at) = node;
    return whole;
}

void detail_put_above(GArray *nodes, scene_node root) {
    root.next = nodes->len;
    g_array_prepend_val(nodes, root);
    for (guint i = 0; i < nodes->len; i++)
        g_array_index(nodes, scene_node, i).next++;
}

/* Puts ever coarser versions of the whole above the root, for when it is far away. */
static void build_above(builder *builder, level *whole) {
    scene_node node = g_array_index(builder->nodes, scene_node, 0);
    float tolerance_m = MAX(2 * whole->tried_m, size_of(&node) * TOLERANCE_PER_SIZE);
    while (tolerance_m > 0 && tolerance_m < size_of(&node) * COARSEST_PER_SIZE && whole->count > 3 * 64) {
        if (coarsen(builder, whole, tolerance_m, &node))
            detail_put_above(builder->nodes, node);
        tolerance_m *= 2;
    }
}

detail_tree detail_build(const detail_source *source) {
    const size_t count = source->index_count / 3;
    triangle *triangles = allocate(count, sizeof *triangles);
    for (size_t i = 0; i < source->index_count; i++) {
        triangles[i / 3].index = (uint32_t)(i / 3);
        for (int k = 0; k < 3; k++)
            triangles[i / 3].centre[k] += source->vertices[source->indices[i]].position[k] / 3;
    }

    const size_t sharing = source->index_count - MIN(source->vertex_count, source->index_count);
    builder builder = builder_begin(
        (struct builder){.source = source,
                         .coarsens = !source->exact && sharing >= source->index_count / SOUP_SHARE,
                         .threads = 2 * g_get_num_processors(), /* since halves are seldom equal */
                         .leaves = reallocate(NULL, source->index_count, sizeof(uint32_t))});
    level whole = build(&builder, triangles, count, 0);
    if (builder.coarsens)
        build_above(&builder, &whole);
    free(whole.indices), free(builder.local), free(triangles);

    detail_tree tree = {.node_count = builder.nodes->len,
                        .index_count = source->index_count + builder.coarse->len};
    tree.nodes = (scene_node *)g_array_free(builder.nodes, false);
    tree.indices = reallocate(builder.leaves, tree.index_count, sizeof(uint32_t));
    if (builder.coarse->len)
        memcpy(tree.indices + source->index_count, builder.coarse->data,
               builder.coarse->len * sizeof(uint32_t));
    g_array_unref(builder.coarse);
    return tree;
}

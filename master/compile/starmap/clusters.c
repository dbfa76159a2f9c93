#include "master/compile/starmap/clusters.h"

#include "common/memory.h"
#include "common/order.h"

#define LEAST_STARS 3
#define LEAST_SHARE 0.01
#define REST UINT32_MAX

typedef struct group {
    GArray *members; /* NULL once it is gone */
    double association;
    uint32_t first; /* its most used star */
} group;

static int largest_first(const void *a, const void *b) {
    const group *first = a, *second = b;
    const guint sizes[] = {first->members ? first->members->len : 0,
                           second->members ? second->members->len : 0};
    if (sizes[0] != sizes[1])
        return sizes[0] > sizes[1] ? -1 : 1;
    return ORDER_OF(first->first, second->first);
}

/* By the mean association over all pairs of their stars, so that the largest does not swallow all. */
static group *nearest_group(const star *stars, group *groups, size_t count, const group *own) {
    for (guint i = 0; i < own->members->len; i++) {
        const star *member = &stars[g_array_index(own->members, uint32_t, i)];
        for (size_t j = 0; j < member->relation_count; j++)
            groups[stars[member->relations[j].star].cluster].association += member->relations[j].association;
    }
    group *nearest = NULL;
    double most = 0;
    for (group *other = groups; other < groups + count; other++) {
        if (other != own && other->members && other->association > most * other->members->len)
            nearest = other, most = other->association / other->members->len;
        other->association = 0;
    }
    return nearest;
}

static void label(star *stars, const group *group, uint32_t cluster) {
    for (guint i = 0; i < group->members->len; i++)
        stars[g_array_index(group->members, uint32_t, i)].cluster = cluster;
}

static size_t merge_smallest(star *stars, group *groups, size_t count, size_t limit, size_t least) {
    for (size_t left = count; left; left--) {
        group *smallest = NULL;
        for (group *other = groups; other < groups + count; other++)
            if (other->members && (!smallest || largest_first(other, smallest) > 0))
                smallest = other;
        if (!smallest || (left <= limit && smallest->members->len >= least))
            return left;
        group *into = nearest_group(stars, groups, count, smallest);
        label(stars, smallest, into ? (uint32_t)(into - groups) : REST);
        if (into) {
            g_array_append_vals(into->members, smallest->members->data, smallest->members->len);
            into->first = MIN(into->first, smallest->first);
        }
        g_clear_pointer(&smallest->members, g_array_unref);
    }
    return 0;
}

size_t clusters_settle(star *stars, size_t count, size_t limit, constellation *clusters) {
    g_autofree group *groups = allocate(count, sizeof *groups);
    size_t group_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        group *own = &groups[stars[i].cluster];
        if (!own->members)
            *own = (group){g_array_new(false, false, sizeof i), .first = i}, group_count++;
        g_array_append_val(own->members, i);
    }
    qsort(groups, count, sizeof *groups, largest_first);
    for (uint32_t i = 0; i < group_count; i++)
        label(stars, &groups[i], i);

    const size_t least = MIN(count, MAX(LEAST_STARS, (size_t)(LEAST_SHARE * (double)count)));
    const size_t kept = merge_smallest(stars, groups, group_count, limit, least);
    qsort(groups, group_count, sizeof *groups, largest_first);
    for (uint32_t i = 0; i < kept; i++) {
        label(stars, &groups[i], i);
        clusters[i] =
            (constellation){stars[groups[i].first].keyword->name, .star_count = groups[i].members->len};
        g_array_unref(groups[i].members);
    }
    clusters[kept] = (constellation){"other", .is_rest = true};
    for (size_t i = 0; i < count; i++)
        if (stars[i].cluster == REST)
            stars[i].cluster = (uint32_t)kept, clusters[kept].star_count++;
    return kept + (clusters[kept].star_count > 0);
}

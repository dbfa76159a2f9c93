#include "master/import/model/linkage.h"

#include "common/memory.h"
#include "master/import/model/model_nodes.h"
#include "master/import/model/solids.h"
#include "master/import/model/urdf.h"

#define ZONE_COLOUR ((colour){0xff, 0xb0, 0x20, 0xff})
#define BAR_SHARE 0.005 /* of a zone's width */

const char *const joint_kind_names[] = {"fixed", "revolute", "continuous", "prismatic", NULL};

bool linkage_is_wanted(const show_body *body) {
    return body->zone || body->links.count || urdf_is_named(body->model);
}

linkage_link *linkage_add(linkage *linkage, const char *name) {
    const linkage_link link = {.name = g_strdup(name),
                               .parent = NO_LINK,
                               .origin.rotation = DQUAT_IDENTITY,
                               .low = -INFINITY,
                               .high = INFINITY,
                               .leader = NO_LINK};
    g_array_append_val(linkage->links, link);
    return linkage_at(linkage, linkage->links->len - 1);
}

size_t linkage_find_link(const linkage *linkage, const char *name) {
    for (size_t i = 0; i < linkage->links->len; i++)
        if (g_str_equal(linkage_at(linkage, i)->name, name))
            return i;
    return NO_LINK;
}

size_t linkage_find_joint(const linkage *linkage, const char *name) {
    for (size_t i = 0; i < linkage->links->len; i++)
        if (g_strcmp0(linkage_at(linkage, i)->joint, name) == 0)
            return i;
    return NO_LINK;
}

static void make_zone(linkage *linkage, const show_zone *zone, double scale) {
    const bool is_round = !key_given(zone, box);
    const dvec3 size =
        dvec3_scale(is_round ? (dvec3){2 * zone->radius, 2 * zone->radius, zone->height} : zone->box, scale);
    const double bar = fmin(BAR_SHARE * fmax(size.x, size.y), fmin(fmin(size.x, size.y), size.z) / 4);
    const pose origin = {{0, 0, size.z / 2}, DQUAT_IDENTITY};
    const linkage_visual visuals[] = {
        {.origin = origin, .model = solid_fence(size, is_round, ZONE_COLOUR)},
        {.origin = origin, .model = solid_frame(size, is_round, bar, ZONE_COLOUR), .is_outline = true}};
    linkage_add(linkage, "");
    g_array_append_vals(linkage->visuals, visuals, COUNT_OF(visuals));
}

linkage linkage_make(double scale) {
    return (linkage){.links = g_array_new(false, false, sizeof(linkage_link)),
                     .visuals = g_array_new(false, false, sizeof(linkage_visual)),
                     .axes = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}}};
}

bool linkage_read(linkage *linkage, const show_body *body, intake *intake, error *error) {
    *linkage = linkage_make(body->scale);
    if (body->zone) {
        make_zone(linkage, body->zone, body->scale);
        return true;
    }
    return urdf_is_named(body->model) ? urdf_read(linkage, body, intake, error)
                                      : model_nodes_read(linkage, body, intake, error);
}

void linkage_clear(linkage *linkage) {
    for (guint i = 0; linkage->links && i < linkage->links->len; i++)
        g_free(linkage_at(linkage, i)->name), g_free(linkage_at(linkage, i)->joint);
    for (guint i = 0; linkage->visuals && i < linkage->visuals->len; i++) {
        linkage_visual *visual = &g_array_index(linkage->visuals, linkage_visual, i);
        g_free(visual->path);
        model_clear(&visual->model);
    }
    g_clear_pointer(&linkage->links, g_array_unref);
    g_clear_pointer(&linkage->visuals, g_array_unref);
}

#include "master/play/machine.h"

static void add_joint(GString *text, const machine *machine, const joint *joint) {
    const linkage_link *link = joint->link;
    const char *parent = linkage_at(&machine->linkage, link->parent)->name;
    g_string_append_printf(text, "joint: %s, %s, carries %s on %s", quoted(link->joint).text,
                           joint_kind_names[link->kind], quoted(link->name).text,
                           *parent ? quoted(parent).text : "the body");
    if (link->kind != JOINT_FIXED) {
        const dvec3 axis = dvec3_unit(link->axis);
        g_string_append_printf(text, "; axis (%.4g, %.4g, %.4g)", axis.x + 0.0, axis.y + 0.0, axis.z + 0.0);
    }
    if (isfinite(link->low))
        g_string_append_printf(text, "; limits %s to %s", joint_amount(joint, link->low).text,
                               joint_amount(joint, link->high).text);
    if (joint->series) {
        g_string_append_printf(text, "; from %s", quoted(joint->series->name).text);
        if (joint->series->low != 0 || joint->series->high != 0)
            g_string_append_printf(text, ", %s to %s", joint_amount(joint, joint->series->low).text,
                                   joint_amount(joint, joint->series->high).text);
    } else if (joint->leader) {
        g_string_append_printf(text, "; mimics %s × %g + %s", quoted(joint->leader->link->joint).text,
                               link->multiplier, joint_amount(joint, link->offset).text);
    } else if (link->kind != JOINT_FIXED) {
        g_string_append(text, "; no column, so it stays at 0");
    }
    g_string_append(text, joint->was_reported ? ", PAST ITS LIMITS\n" : "\n");
}

char *machine_account(const body *body) {
    const machine *machine = body->machine;
    const show_zone *zone = body->keys->zone;
    if (zone)
        return g_strdup_printf("zone: a %s\n", key_given(zone, box) ? "box" : "cylinder");
    GString *text = g_string_new(NULL);
    g_string_append_printf(
        text, "model: %s\nlinks: %zu, with %" G_GUINT64_FORMAT " triangles, reaching up to %.4g m\n",
        body->keys->model, machine->link_count, body->facts.triangle_count, machine->reach);
    for (const piece *piece = machine->pieces; piece < machine->pieces + machine->piece_count; piece++) {
        const dvec3 size = dvec3_sub(piece->high, piece->low);
        if (piece->visual->path)
            g_string_append_printf(text,
                                   "mesh: %s on %s: %" G_GUINT64_FORMAT " triangles, %.4g × %.4g × %.4g m\n",
                                   piece->visual->path, quoted(piece->link->joint->link->name).text,
                                   piece->triangle_count, size.x, size.y, size.z);
    }
    for (const joint *joint = machine->joints; joint < machine->joints + machine->link_count; joint++)
        if (joint->link->joint)
            add_joint(text, machine, joint);
    return g_string_free(text, false);
}

#include "master/import/model/model_nodes.h"

#include "common/memory.h"
#include "master/config/words.h"

static const model_node *node_at(const model_file *file, size_t index) {
    return &g_array_index(file->nodes, model_node, index);
}

static bool find_node(const model_file *file, const char *path, const show_link *keys, size_t *found,
                      error *error) {
    const config_place *place = &keys->place;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(16, NULL, true);
    size_t count = 0;
    for (size_t i = 0; i < file->nodes->len; i++) {
        if (g_str_equal(node_at(file, i)->name, place->name))
            count++, *found = i;
        if (*node_at(file, i)->name)
            g_ptr_array_add(names, node_at(file, i)->name);
    }
    if (count > 1)
        return fail_at(error, place->file, place->line, "%s has %zu nodes named %s; rename all but one", path,
                       count, quoted(place->name).text);
    return count ||
           fail_at(error, place->file, place->line, "%s has no node %s; %s", path, quoted(place->name).text,
                   names->len ? suggest(place->name, (const char *const *)names->pdata).text
                              : "export it as glTF, with a named node for each moving part");
}

static bool set_joint(linkage_link *link, const show_link *keys, const model_node *node, error *error) {
    link->joint = g_strdup(link->name);
    const bool turns = key_given(keys, turns), has_limits = key_given(keys, limits);
    if (!turns && !key_given(keys, slides))
        return true;
    link->kind = turns ? (has_limits ? JOINT_REVOLUTE : JOINT_CONTINUOUS) : JOINT_PRISMATIC;
    const model_axis axis = turns ? keys->turns : keys->slides;
    const double volume = dvec3_dot(node->axes[0], dvec3_cross(node->axes[1], node->axes[2]));
    if (!isnormal(volume))
        return fail_at(error, keys->place.file, keys->place.line,
                       "the node %s is scaled to nothing, so it has no axes; mend the model",
                       quoted(link->name).text);
    /* A mirrored node turns the other way, as it does in the program that drew it. */
    const bool is_reversed = (axis >= AXIS_MINUS_X) != (turns && volume < 0);
    link->axis = dvec3_scale(dvec3_unit(node->axes[axis % 3]), is_reversed ? -1 : 1);
    if (has_limits) {
        link->low = turns ? radians(keys->limits[0]) : keys->limits[0];
        link->high = turns ? radians(keys->limits[1]) : keys->limits[1];
    }
    return true;
}

/* Moves the mesh out of the file, and copies the image that it uses. `images` maps the file's to the part's,
 * counted from 1. */
static void move_mesh(model_file *file, model_mesh *mesh, model *part, int *images) {
    if (mesh->image >= 0 && !images[mesh->image]) {
        model_image image = file->model.images[mesh->image];
        image.pixels = duplicate(image.pixels, (size_t)image.width * (size_t)image.height * sizeof(colour));
        part->images = reallocate(part->images, part->image_count + 1, sizeof image);
        part->images[part->image_count++] = image;
        images[mesh->image] = (int)part->image_count;
    }
    mesh->image = mesh->image >= 0 ? images[mesh->image] - 1 : -1;
    part->meshes = reallocate(part->meshes, part->mesh_count + 1, sizeof *mesh);
    part->meshes[part->mesh_count++] = *mesh;
    *mesh = (model_mesh){0};
}

static void add_visual(linkage *linkage, model_file *file, const size_t *owners, size_t link, dvec3 origin) {
    linkage_visual visual = {.link = link, .origin = {dvec3_sub(file->facts.centre, origin), DQUAT_IDENTITY}};
    g_autofree int *images = allocate(file->model.image_count, sizeof *images);
    for (size_t i = 0; i < file->nodes->len; i++)
        for (size_t j = 0; owners[i] == link && j < node_at(file, i)->mesh_count; j++)
            move_mesh(file, &file->model.meshes[node_at(file, i)->first_mesh + j], &visual.model, images);
    if (visual.model.mesh_count)
        g_array_append_val(linkage->visuals, visual);
}

static bool cut(linkage *linkage, model_file *file, const show_body *body, error *error) {
    const size_t count = body->links.count + 1;
    g_autofree size_t *owners = allocate(file->nodes->len, sizeof *owners); /* the link of each node */
    g_autofree size_t *nodes = allocate(count, sizeof *nodes);              /* the node of each link */
    g_autofree dvec3 *origins = allocate(count, sizeof *origins);
    linkage_add(linkage, "");
    for (size_t i = 1; i < count; i++) {
        const show_link *keys = &body->links.items[i - 1];
        if (!find_node(file, body->model, keys, &nodes[i], error) ||
            !set_joint(linkage_add(linkage, keys->place.name), keys, node_at(file, nodes[i]), error))
            return false;
        linkage_link *link = linkage_at(linkage, i);
        link->axis = dvec3_scale(link->axis, link->kind == JOINT_PRISMATIC ? body->scale : 1);
        owners[nodes[i]] = i;
        origins[i] = node_at(file, nodes[i])->origin;
    }
    for (size_t i = 1; i < file->nodes->len; i++)
        owners[i] = owners[i] ? owners[i] : owners[node_at(file, i)->parent];

    for (size_t i = 1; i < count; i++) {
        linkage_link *link = linkage_at(linkage, i);
        link->parent = nodes[i] ? owners[node_at(file, nodes[i])->parent] : 0;
        link->origin.position = dvec3_sub(origins[i], origins[link->parent]);
    }
    for (size_t i = 0; i < count; i++)
        add_visual(linkage, file, owners, i, origins[i]);
    return true;
}

static bool carries_a_visual(const linkage *linkage, size_t link) {
    for (guint i = 0; i < linkage->visuals->len; i++)
        for (size_t at = g_array_index(linkage->visuals, linkage_visual, i).link; at != NO_LINK;
             at = linkage_at(linkage, at)->parent)
            if (at == link)
                return true;
    return false;
}

bool model_nodes_read(linkage *linkage, const show_body *body, intake *intake, error *error) {
    if (body->links.count >= LINKAGE_LINK_LIMIT)
        return fail_at_key(error, body, links, "more links than the limit of %d", LINKAGE_LINK_LIMIT - 1);
    const model_settings settings = model_settings_of(body);
    model_file file;
    const bool done =
        (model_file_read(&file, body->model, &settings, error) || fail_within_key(error, body, model)) &&
        cut(linkage, &file, body, error);
    for (size_t i = 1; done && i < linkage->links->len; i++)
        if (linkage_at(linkage, i)->kind != JOINT_FIXED && !carries_a_visual(linkage, i))
            intake_warn(intake, body->place.file, body->links.items[i - 1].place.line,
                        "no mesh lies at or below the node %s, so nothing of the model moves with it; a skin "
                        "is not bent, so make each moving part a mesh of its own",
                        quoted(linkage_at(linkage, i)->name).text);
    memcpy(linkage->axes, file.facts.axes, sizeof linkage->axes);
    model_file_report(&file, body->model, intake);
    model_file_clear(&file);
    return done;
}

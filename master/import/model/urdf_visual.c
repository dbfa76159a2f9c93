#include "master/import/model/urdf_private.h"

#include "master/config/file.h"
#include "master/import/model/solids.h"

#define PLAIN_COLOUR ((colour){0xb4, 0xb8, 0xbc, 0xff})

/* Frees the path, unless it or its gzipped twin exists. */
static char *if_there(char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return path;
    char *zipped = g_strconcat(path, ".gz", NULL);
    g_free(path);
    if (!g_file_test(zipped, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&zipped, g_free);
    return zipped;
}

static char *find_by_variable(const char *variable, const char *between, const char *path) {
    g_auto(GStrv) folders = g_strsplit(g_getenv(variable) ? g_getenv(variable) : "", ":", -1);
    char *found = NULL;
    for (char **folder = folders; !found && *folder; folder++)
        found = **folder ? if_there(g_build_filename(*folder, between, path, NULL)) : NULL;
    return found;
}

/* `path` starts with the package's name. A download often renames the package's folder, so that is tried
 * last, as the URDF's own folder or the one above. */
static char *find_in_package(const char *urdf_path, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(urdf_path, NULL);
    char *found = NULL;
    for (char *slash; !found && (slash = strrchr(whole, '/'));) {
        *slash = '\0';
        found = if_there(g_strconcat(whole, "/", path, NULL));
    }
    found = found ? found : find_by_variable("ROS_PACKAGE_PATH", "", path);
    found = found ? found : find_by_variable("AMENT_PREFIX_PATH", "share", path);
    g_autofree char *folder = g_path_get_dirname(urdf_path);
    const char *inside = strchr(path, '/');
    for (int up = 0; !found && inside && up < 2; up++)
        found = if_there(g_build_filename(folder, up ? ".." : "", inside, NULL));
    return found;
}

static bool find_mesh(const urdf *urdf, const xmlNode *node, const char *link, linkage_visual *visual) {
    const char *written = xml_attribute(node, "filename");
    if (!written || !*written)
        return fail_at_node(urdf, node, "the <mesh> of the link %s needs a `filename`", quoted(link).text);
    const bool is_packaged = g_str_has_prefix(written, "package://") || g_str_has_prefix(written, "model://");
    const char *path =
        is_packaged || g_str_has_prefix(written, "file://") ? strstr(written, "://") + 3 : written;
    visual->path = is_packaged ? find_in_package(urdf->body->model, path)
                               : if_there(file_beside(urdf->body->model, path));
    return visual->path ||
           fail_at_node(urdf, node, "the mesh %.500s of the link %s is missing; %s", written,
                        quoted(link).text,
                        is_packaged ? "keep the URDF inside or beside that package's folder, or add the "
                                      "folder that holds the package to ROS_PACKAGE_PATH"
                                    : "write its path from the URDF's folder");
}

/* ROS takes a mesh's coordinates as they stand, whatever up axis a COLLADA file claims. glTF is the
 * exception, which it turns from Y up. */
static bool read_mesh(const urdf *urdf, const xmlNode *node, const char *link, linkage_visual *visual) {
    if (!find_mesh(urdf, node, link, visual))
        return false;
    const bool is_gltf =
        urdf_has_extension(visual->path, ".gltf") || urdf_has_extension(visual->path, ".glb");
    model_settings *settings = &visual->settings;
    *settings = (model_settings){.scale = urdf->body->scale,
                                 .up = is_gltf && !key_given(urdf->body, up) ? AXIS_Y : AXIS_Z,
                                 .forward = AXIS_X,
                                 .units = MODEL_FROM_FILE,
                                 .stretch = {1, 1, 1}};
    if (!urdf_numbers(urdf, node, "scale", settings->stretch, 3))
        return false;
    return settings->stretch[0] * settings->stretch[1] * settings->stretch[2] != 0 ||
           fail_at_node(urdf, node, "a `scale` of 0 leaves nothing of the link %s; write 1",
                        quoted(link).text);
}

static bool read_size(const urdf *urdf, const xmlNode *node, const char *attribute, double *sizes,
                      size_t count) {
    if (!xml_attribute(node, attribute))
        return fail_at_node(urdf, node, "<%s> needs a `%s`, in metres", node->name, attribute);
    if (!urdf_numbers(urdf, node, attribute, sizes, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        sizes[i] *= urdf->body->scale;
        if (sizes[i] < 0)
            return fail_at_node(urdf, node, "the `%s` of <%s> is negative; remove the minus", attribute,
                                node->name);
    }
    return true;
}

static bool read_geometry(const urdf *urdf, const xmlNode *owner, const char *link, linkage_visual *visual) {
    const xmlNode *geometry = xml_child(owner, "geometry"), *node;
    double size[3] = {0};
    if ((node = xml_child(geometry, "mesh")))
        return read_mesh(urdf, node, link, visual);
    if ((node = xml_child(geometry, "box"))) {
        if (!read_size(urdf, node, "size", size, 3))
            return false;
        visual->model = solid_box((dvec3){size[0], size[1], size[2]}, visual->colour);
    } else if ((node = xml_child(geometry, "cylinder"))) {
        if (!read_size(urdf, node, "radius", size, 1) || !read_size(urdf, node, "length", size + 1, 1))
            return false;
        visual->model = solid_cylinder(size[0], size[1], visual->colour);
    } else if ((node = xml_child(geometry, "sphere"))) {
        if (!read_size(urdf, node, "radius", size, 1))
            return false;
        visual->model = solid_sphere(size[0], visual->colour);
    }
    return node || fail_at_node(urdf, owner,
                                "this <visual> of the link %s has no shape; give it a <geometry> with a "
                                "<mesh>, <box>, <cylinder> or <sphere>",
                                quoted(link).text);
}

static bool defines(const xmlNode *material, const char *name) {
    return g_strcmp0(xml_attribute(material, "name"), name) == 0 &&
           (xml_child(material, "color") || xml_child(material, "texture"));
}

/* A material that is only named is defined at the top, or in another visual. */
static const xmlNode *find_material(const urdf *urdf, const xmlNode *material) {
    const char *name = xml_attribute(material, "name");
    if (!material || defines(material, name))
        return material;
    FOR_EACH_ELEMENT (shared, urdf->robot, "material")
        if (defines(shared, name))
            return shared;
    FOR_EACH_ELEMENT (link, urdf->robot, "link")
        FOR_EACH_ELEMENT (visual, link, "visual")
            if (defines(xml_child(visual, "material"), name))
                return xml_child(visual, "material");
    return NULL;
}

static bool read_material(const urdf *urdf, const xmlNode *owner, linkage_visual *visual) {
    const xmlNode *material = find_material(urdf, xml_child(owner, "material"));
    const xmlNode *colour_node = xml_child(material, "color"), *texture = xml_child(material, "texture");
    if (xml_attribute(texture, "filename") && *xml_attribute(texture, "filename"))
        intake_warn(urdf->intake, urdf->body->model, xmlGetLineNo(texture),
                    "a <texture> in a URDF is not drawn; put the image in the mesh file's own material");
    double rgba[4] = {0};
    if (!urdf_numbers(urdf, colour_node, "rgba", rgba, 4))
        return false;
    visual->colour = xml_attribute(colour_node, "rgba")
                         ? (colour){byte_from_fraction((float)rgba[0]), byte_from_fraction((float)rgba[1]),
                                    byte_from_fraction((float)rgba[2]), byte_from_fraction((float)rgba[3])}
                         : PLAIN_COLOUR;
    return true;
}

bool urdf_read_visuals(const urdf *urdf, const xmlNode *link, size_t index) {
    GArray *visuals = urdf->linkage->visuals;
    FOR_EACH_ELEMENT (node, link, "visual") {
        if (visuals->len == LINKAGE_VISUAL_LIMIT)
            return fail_at_node(urdf, node, "more visuals than the limit of %d", LINKAGE_VISUAL_LIMIT);
        g_array_append_vals(visuals, &(linkage_visual){.link = index, .line = xmlGetLineNo(node)}, 1);
        linkage_visual *visual = &g_array_index(visuals, linkage_visual, visuals->len - 1);
        if (!urdf_origin(urdf, node, &visual->origin) || !read_material(urdf, node, visual) ||
            !read_geometry(urdf, node, xml_attribute(link, "name"), visual))
            return false;
        if (!visual->path && !visual->model.meshes->index_count) { /* a marker with no size */
            model_clear(&visual->model);
            g_array_set_size(visuals, visuals->len - 1);
        }
    }
    return true;
}

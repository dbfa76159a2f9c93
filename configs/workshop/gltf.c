#include <stdio.h>

#include "common/colour.h"
#include "configs/workshop/workshop.h"

static const struct {
    const char *name;
    uint32_t colour;
    double roughness;
} paints[PAINT_COUNT] = {
    [WHITE] = {"white", 0xeceeeeff, 0.5},
    [NAVY] = {"navy", 0x16345eff, 0.4},
    [ORANGE] = {"orange", 0xf2691cff, 0.5},
    [ANTIFOULING] = {"antifouling", 0x9a342aff, 0.65},
    [BLACK] = {"black", 0x1c1d20ff, 0.7},
    [GLASS] = {"glass", 0x14232fff, 0.1},
    [DECK_GREEN] = {"green deck", 0x3f7561ff, 0.9},
    [DECK_BLUE] = {"blue deck", 0x4a7595ff, 0.9},
    [ASPHALT] = {"vehicle deck", 0x555c60ff, 0.95},
    [GREY] = {"grey", 0xa9b0b5ff, 0.6},
    [STEEL] = {"steel", 0x50575eff, 0.55},
    [BRONZE] = {"bronze", 0xc79a45ff, 0.3},
    [YELLOW] = {"yellow", 0xeab92aff, 0.6},
    [RED] = {"red", 0xb92c27ff, 0.5},
    [TEAL] = {"teal", 0x1b8585ff, 0.6},
    [BLUE] = {"blue", 0x2662adff, 0.6},
    [CREAM] = {"cream", 0xd9cfb4ff, 0.7},
    [CONCRETE] = {"concrete", 0xbab8b0ff, 0.95},
    [BRICK] = {"brick", 0xa8634aff, 0.95},
    [BARK] = {"bark", 0x54422fff, 1},
    [LEAF] = {"leaf", 0x4c7438ff, 1},
    [SKIN] = {"skin", 0xb98564ff, 0.8},
};

/* The lists of a glTF document, each item followed by a comma, and its one buffer. */
typedef struct document {
    GString *materials, *primitives, *accessors, *views, *buffer;
    int part_count;
} document;

static void add_view(document *document, const GArray *records, const char *more) {
    const size_t size = (size_t)records->len * g_array_get_element_size((GArray *)records);
    g_string_append_printf(document->views, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu%s},",
                           document->buffer->len, size, more);
    g_string_append_len(document->buffer, records->data, (gssize)size);
}

static void add_part(document *document, paint paint, const GArray *vertices, const GArray *indices) {
    const int part = document->part_count++;
    float light[4], low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    colour_to_linear(colour_unpack(paints[paint].colour), light);
    for (guint i = 0; i < vertices->len; i++)
        for (int axis = 0; axis < 3; axis++) {
            const float value = g_array_index(vertices, workshop_vertex, i).position[axis];
            low[axis] = fminf(low[axis], value), high[axis] = fmaxf(high[axis], value);
        }

    add_view(document, vertices, ",\"byteStride\":24");
    add_view(document, indices, "");
    g_string_append_printf(
        document->materials,
        "{\"name\":\"%s\",\"doubleSided\":true,\"pbrMetallicRoughness\":{\"baseColorFactor\":"
        "[%g,%g,%g,1],\"metallicFactor\":0,\"roughnessFactor\":%g}},",
        paints[paint].name, light[0], light[1], light[2], paints[paint].roughness);
    g_string_append_printf(document->primitives,
                           "{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d},\"indices\":%d,\"material\":%d},",
                           3 * part, 3 * part + 1, 3 * part + 2, part);
    g_string_append_printf(document->accessors,
                           "{\"bufferView\":%d,\"componentType\":5126,\"count\":%u,\"type\":\"VEC3\","
                           "\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]},",
                           2 * part, vertices->len, low[0], low[1], low[2], high[0], high[1], high[2]);
    g_string_append_printf(
        document->accessors,
        "{\"bufferView\":%d,\"byteOffset\":12,\"componentType\":5126,\"count\":%u,\"type\":\"VEC3\"},"
        "{\"bufferView\":%d,\"componentType\":5125,\"count\":%u,\"type\":\"SCALAR\"},",
        2 * part, vertices->len, 2 * part + 1, indices->len);
}

/* Frees the items. */
static void add_list(GString *json, const char *before, GString *items) {
    g_string_append_printf(json, "%s[%.*s]", before, (int)items->len - 1, items->str);
    g_string_free(items, true);
}

static void add_chunk(GString *file, const char *type, const GString *contents) {
    g_string_append_len(file, (const char *)&(uint32_t){GUINT32_TO_LE((uint32_t)contents->len)}, 4);
    g_string_append_len(file, type, 4);
    g_string_append_len(file, contents->str, (gssize)contents->len);
}

bool workshop_write(const char *folder, const char *name, const GString *contents) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) failure = NULL;
    g_mkdir_with_parents(folder, 0777);
    if (g_file_set_contents(path, contents->str, (gssize)contents->len, &failure))
        return true;
    fprintf(stderr, "%s\n", failure->message);
    return false;
}

bool workshop_save(workshop *shop, const char *folder, const char *name) {
    document document = {g_string_new(""), g_string_new(""), g_string_new(""),
                         g_string_new(""), g_string_new(""), 0};
    guint triangles = 0;
    for (paint paint = 0; paint < PAINT_COUNT; paint++) {
        if (shop->indices[paint]->len)
            add_part(&document, paint, shop->vertices[paint], shop->indices[paint]);
        triangles += shop->indices[paint]->len / 3;
        g_array_unref(shop->vertices[paint]);
        g_array_unref(shop->indices[paint]);
    }

    g_autoptr(GString) buffer = document.buffer;
    g_autoptr(GString) json =
        g_string_new("{\"asset\":{\"version\":\"2.0\",\"generator\":\"Cyclorama (synthetic)\"},"
                     "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
                     "\"nodes\":[{\"mesh\":0}]");
    add_list(json, ",\"meshes\":[{\"primitives\":", document.primitives);
    add_list(json, "}],\"materials\":", document.materials);
    add_list(json, ",\"accessors\":", document.accessors);
    add_list(json, ",\"bufferViews\":", document.views);
    g_string_append_printf(json, ",\"buffers\":[{\"byteLength\":%zu}]}", buffer->len);
    while (json->len % 4)
        g_string_append_c(json, ' ');

    g_autoptr(GString) file = g_string_new("glTF");
    const uint32_t header[] = {GUINT32_TO_LE(2), GUINT32_TO_LE((uint32_t)(28 + json->len + buffer->len))};
    g_string_append_len(file, (const char *)header, sizeof header);
    add_chunk(file, "JSON", json);
    add_chunk(file, "BIN", buffer);
    printf("made %s/%s: %u triangles\n", folder, name, triangles);
    return workshop_write(folder, name, file);
}

#include <stb_image_write.h>

#include "common/memory.h"
#include "common/scene.h"
#include "tests/support/shows.h"

/* Each fixture is the triangle (0, 0, 0), (4, 0, 0), (0, 2, 1). */
#define OBJ_POINTS "v 0 0 0\nv 4 0 0\nv 0 2 1\n"
#define STL_TEXT                                                                                             \
    "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 2 "                       \
    "1\nendloop\nendfacet\nendsolid a\n"
#define PLY_HEADER(format, more)                                                                             \
    "ply\nformat " format                                                                                    \
    " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" more                    \
    "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n"
#define PLY_TEXT PLY_HEADER("ascii", "") "0 0 0\n4 0 0\n0 2 1\n3 0 1 2\n"
static const float points[9] = {0, 0, 0, 4, 0, 0, 0, 2, 1};

static const model_settings from_file = {1,    MODEL_FROM_FILE, MODEL_FROM_FILE, MODEL_FROM_FILE, false, {0},
                                         false};
static const model_settings z_up = {1, AXIS_Z, MODEL_FROM_FILE, MODEL_FROM_FILE, false, {0}, false};
static model_file current;

static const model_file *read_model(const char *path, const model_settings *settings) {
    model_file_clear(&current);
    error error;
    cr_assert(model_file_read(&current, path, settings, &error), "%s", error.message);
    return &current;
}

static const char *model_refusal(const char *path, const model_settings *settings) {
    model_file_clear(&current);
    error error;
    cr_assert_not(model_file_read(&current, path, settings, &error), "%s was accepted", path);
    return g_intern_string(error.message);
}

static dvec3 corner_of(const model_file *file, size_t corner) {
    const model_mesh *mesh = file->model.meshes;
    return dvec3_add(file->facts.centre, dvec3_from_floats(mesh->positions[mesh->indices[corner]]));
}

static GByteArray *binary_stl(void) {
    GByteArray *bytes = g_byte_array_new_take(g_malloc0(84 + 50), 84 + 50);
    memcpy(bytes->data, "solid, though binary", 20);
    bytes->data[80] = 1;
    memcpy(bytes->data + 84 + 12, points, sizeof points);
    return bytes;
}

static GByteArray *binary_ply(void) {
    const char header[] = PLY_HEADER("binary_little_endian", "");
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)header, sizeof header - 1);
    g_byte_array_append(bytes, (const guint8 *)points, sizeof points);
    return g_byte_array_append(bytes, (const guint8[]){3, 0, 1, 2}, 4);
}

static const char *write_gltf(const char *node, const char *material) {
    bytes_write("a.bin", points, sizeof points);
    return scratch_write(
        "a.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        "\"nodes\": [{%s \"children\": [1]}, {\"mesh\": 0}], \"materials\": [{%s}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"byteLength\": 36, \"uri\": \"a.bin\"}]}",
        node, material);
}

static const char *write_collada(const char *asset) {
    return scratch_write(
        "a.dae",
        "<COLLADA version='1.4.1'><asset>%s</asset><library_geometries><geometry id='g'><mesh><source id='p'>"
        "<float_array id='a' count='9'>0 0 0 4 0 0 0 2 1</float_array><technique_common>"
        "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/><param name='Y' "
        "type='float'/>"
        "<param name='Z' type='float'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
        "2</p></triangles></mesh></geometry></library_geometries>"
        "<library_visual_scenes><visual_scene id='s'><node><translate>2 0 0</translate><instance_geometry "
        "url='#g'/>"
        "</node></visual_scene></library_visual_scenes><scene><instance_visual_scene "
        "url='#s'/></scene></COLLADA>",
        asset);
}

Test(model_file, every_format_and_spelling_gives_the_same_triangle) {
    g_autoptr(GByteArray) stl = binary_stl(),
                          padded = g_byte_array_append(binary_stl(), (const guint8 *)"\0\r\n", 3);
    g_autoptr(GByteArray) ply = binary_ply();
    g_autofree char *upper = g_ascii_strup(STL_TEXT, -1);
    const char *const paths[] = {
        scratch_write("a.obj", OBJ_POINTS "f 1 2 3\n"),
        scratch_write("b.obj",
                      "\xef\xbb\xbfv 0 0 0\r\n  v 0.4D+01 0 0\r\n\tv 0 2 1\r\nv 9 9 9\r\nl 1 4\r\nf 1 2 3"),
        scratch_write("a.stl", STL_TEXT),
        scratch_write("B.STL", "%s", upper),
        bytes_write("c.stl.gz", STL_TEXT, strlen(STL_TEXT)),
        bytes_write("d.stl", stl->data, stl->len),
        bytes_write("e.stl", padded->data, padded->len),
        scratch_write("a.ply", PLY_TEXT),
        bytes_write("b.ply", ply->data, ply->len),
        write_gltf("", ""),
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const model_file *file = read_model(paths[i], &z_up);
        cr_assert_eq(file->facts.triangle_count, 1, "%s", paths[i]);
        assert_point(corner_of(file, 1), 4, 0, 0, 1e-6);
        assert_point(corner_of(file, 2), 0, 2, 1, 1e-6);
        assert_point(file->facts.high, 4, 2, 1, 1e-6);
    }
}

Test(model_file, up_forward_units_and_scale_bring_the_file_into_the_body) {
    const char *path = scratch_write("a.obj", OBJ_POINTS "f 1 2 3\n");
    assert_contains(model_refusal(path, &from_file), "add `up: z`");
    assert_point(
        corner_of(read_model(path, &(model_settings){1, AXIS_Y, AXIS_X, MODEL_FROM_FILE, false, {0}, false}),
                  2),
        0, -1, 2, 1e-6);
    const model_settings millimetres = {500, AXIS_Y, AXIS_MINUS_Z, 1, false, {0}, false};
    assert_point(corner_of(read_model(path, &millimetres), 2), -0.5, 0, 1, 1e-6);
    assert_point(corner_of(&current, 1), 0, -2, 0, 1e-6);
}

Test(model_file, gltf_is_y_up_with_node_transforms_and_linear_colours) {
    const model_file *file = read_model(
        write_gltf(
            "\"translation\": [10, 0, 0], \"scale\": [2, 2, 2],",
            "\"alphaMode\": \"BLEND\", \"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 0.2159, 0, 0.2]}"),
        &from_file);
    assert_point(corner_of(file, 2), 10, -2, 4, 1e-6);
    cr_assert_eq(colour_pack(file->model.meshes->colour), 0xff800033);
    cr_assert_eq(file->model.meshes->alpha, MODEL_BLENDED);
}

Test(model_file, collada_gives_its_own_axis_and_unit_unless_the_show_does) {
    const char *path = write_collada("<unit meter='0.5'/><up_axis>Z_UP</up_axis>");
    assert_point(corner_of(read_model(path, &from_file), 2), 1, 1, 0.5, 1e-6);
    assert_point(corner_of(read_model(path, &z_up), 2), 1, 1, 0.5, 1e-6);
    assert_point(corner_of(read_model(path, &(model_settings){1, AXIS_Z, AXIS_X, 0, false, {0}, false}), 2),
                 2, 2, 1, 1e-6);
    path = write_collada("<up_axis>Y_UP</up_axis>");
    assert_point(corner_of(read_model(path, &from_file), 2), 2, -1, 2, 1e-6);
    assert_point(corner_of(read_model(path, &z_up), 2), 2, 2, 1, 1e-6);
}

Test(model_file, a_texture_is_found_and_scaled_and_a_missing_one_only_warns) {
    const char *path =
        scratch_write("a.obj", "mtllib a.mtl\nusemtl paint\n" OBJ_POINTS "vt 0 0.25\nf 1/1 2/1 3/1\n");
    assert_contains(read_model(path, &z_up)->warnings->pdata[0], "its materials are missing");

    scratch_write("a.mtl", "newmtl paint\nKd 1 0.5 0\nmap_Kd C:\\maps\\deck.png\n");
    const model_file *file = read_model(path, &z_up);
    assert_contains(file->warnings->pdata[0], "deck.png' is missing");
    cr_assert(file->model.meshes->image == -1 && colour_pack(file->model.meshes->colour) == 0xff8000ff);

    static uint8_t grey[2][6000];
    memset(grey[0], 200, sizeof grey[0]);
    cr_assert(stbi_write_png(scratch_path("deck.png"), 6000, 2, 1, grey, 0));
    file = read_model(path, &z_up);
    const model_image *image = &file->model.images[file->model.meshes->image];
    cr_assert(file->warnings->len == 0 && image->width == SCENE_TEXTURE_LIMIT && image->height == 2);
    cr_assert_gt(image->pixels[0].r, image->pixels[SCENE_TEXTURE_LIMIT].r + 100);
    cr_assert_eq(file->model.meshes->uvs[0][1], 0.75f);
}

Test(model_file, vertex_colours_are_kept_as_they_are) {
    const char *path = scratch_write(
        "a.ply",
        PLY_HEADER(
            "ascii",
            "property uchar red\nproperty uchar green\nproperty uchar blue\n") "0 0 0 255 128 0\n4 0 0 0 0 "
                                                                               "0\n0 2 1 0 0 0\n3 0 1 2\n");
    const model_mesh *mesh = read_model(path, &from_file)->model.meshes;
    cr_assert(colour_pack(mesh->colours[0]) == 0xff8000ff && colour_pack(mesh->colour) == 0xffffffff);
}

Test(model_file, an_empty_or_broken_model_is_refused) {
    assert_contains(model_refusal(scratch_write("a.stl", "%s", ""), &z_up), "is empty");
    assert_contains(model_refusal(scratch_write("a.stl", "solid a\nendsolid a\n"), &z_up), "is empty");
    assert_contains(model_refusal(scratch_write("a.obj", OBJ_POINTS "l 1 2\n"), &z_up), "is empty");
    assert_contains(model_refusal(scratch_write("a.obj", OBJ_POINTS "v nan 0 0\nf 1 2 4\n"), &z_up), "NaN");
    assert_contains(model_refusal(scratch_write("a.obj", OBJ_POINTS "f 1 2 9\n"), &z_up), "damaged");
    assert_contains(
        model_refusal(scratch_write("a.ply", PLY_HEADER("ascii", "") "0 0 0\n4 0 0\n0 2 1\n3 0 1 7\n"),
                      &z_up),
        "damaged");
    assert_contains(model_refusal(scratch_write("a.step", "ISO-10303"), &z_up), "export a mesh as .stl");
}

Test(model_file, a_file_that_is_cut_short_anywhere_is_refused) {
    g_autoptr(GByteArray) stl = binary_stl(), ply = binary_ply();
    const struct {
        const char *name;
        const void *bytes;
        size_t size;
    } files[] = {{"a.stl", STL_TEXT, strlen(STL_TEXT) - strlen(" a\n")},
                 {"b.stl", stl->data, stl->len},
                 {"a.ply", PLY_TEXT, strlen(PLY_TEXT) - 1},
                 {"b.ply", ply->data, ply->len}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 1; size < files[i].size; size++)
            assert_contains(model_refusal(bytes_write(files[i].name, files[i].bytes, size), &z_up),
                            "damaged");
}

Test(model_file, a_binary_ply_may_start_with_any_byte) {
    for (int byte = 0; byte <= ' '; byte++) {
        g_autoptr(GString) file = g_string_new(PLY_HEADER("binary_little_endian", ""));
        const size_t start = file->len;
        g_string_append(g_string_append_len(file, (const char *)points, sizeof points), "\3");
        g_string_append_len(file, "\0\1\2", 3)->str[start] = (char)byte;
        assert_point(corner_of(read_model(bytes_write("a.ply", file->str, file->len), &z_up), 2), 0, 2, 1,
                     1e-6);
    }
}

Test(model_file, a_binary_ply_keeps_its_map_coordinates_beside_heights_that_are_floats) {
    g_autoptr(GString) file = g_string_new(
        "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty double x\nproperty double y\n"
        "property float z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n");
    for (const float *point = points; point < points + 9; point += 3) {
        const double place[] = {point[0] + 500000.123, point[1] + 6600000.234};
        g_string_append_len(file, (const char *)place, sizeof place);
        g_string_append_len(file, (const char *)&point[2], sizeof *point);
    }
    g_string_append_len(file, "\3\0\1\2", 4);
    assert_point(corner_of(read_model(bytes_write("a.ply", file->str, file->len), &z_up), 2), 500000.123,
                 6600002.234, 1, 1e-5);
}

Test(model_file, a_ply_whose_lines_are_padded_reads_as_a_clean_one) {
    g_autoptr(GString) padded = g_string_new(PLY_TEXT);
    g_string_replace(padded, "\n", "   \r\n", 0);
    assert_point(corner_of(read_model(scratch_write("padded.ply", "%s", padded->str), &z_up), 2), 0, 2, 1,
                 1e-6);
}

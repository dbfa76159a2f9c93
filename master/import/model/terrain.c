#include "master/import/model/terrain.h"

#include <stb_image.h>

#include "common/memory.h"
#include "master/config/file.h"
#include "master/import/model/image.h"

#define IMAGE_SIZE_LIMIT (512 * MEGABYTE)

enum { PLANE, RELIEF }; /* of meshes, and of images */

static GBytes *read_file(const char *path, intake *intake, error *error) {
    intake_add_file(intake, path);
    return file_read(path, IMAGE_SIZE_LIMIT, error);
}

static bool read_image(const char *path, model_image *image, intake *intake, error *error) {
    g_autoptr(GBytes) bytes = read_file(path, intake, error);
    return bytes && (image_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), image) ||
                     fail_at(error, path, 0,
                             "it is not a PNG, JPEG, BMP or TGA image of up to %d texels a side; convert it",
                             MODEL_IMAGE_LIMIT));
}

/* Four levels a texel: red, green, blue and alpha. */
static uint16_t *read_levels(terrain *terrain, const char *path, intake *intake, error *error) {
    g_autoptr(GBytes) bytes = read_file(path, intake, error);
    if (!bytes)
        return NULL;
    const uint8_t *data = g_bytes_get_data(bytes, NULL);
    const int size = (int)g_bytes_get_size(bytes);
    int channels, *columns = &terrain->columns, *rows = &terrain->rows;
    const bool is_image =
        stbi_info_from_memory(data, size, columns, rows, &channels) && !stbi_is_hdr_from_memory(data, size);
    if (is_image && (MIN(*columns, *rows) < 2 || MAX(*columns, *rows) > TERRAIN_SAMPLE_LIMIT)) {
        fail_at(error, path, 0, "it is %d by %d; resample it to between 2 and %d a side", *columns, *rows,
                TERRAIN_SAMPLE_LIMIT);
        return NULL;
    }
    uint16_t *levels = is_image ? stbi_load_16_from_memory(data, size, columns, rows, &channels, 4) : NULL;
    if (!levels)
        fail_at(error, path, 0, "it is not a readable image; convert it to a grey PNG of 8 or 16 bits");
    for (size_t i = 0; levels && i < 4 * (size_t)*columns * (size_t)*rows; i += 4)
        if (levels[i] != levels[i + 1] || levels[i] != levels[i + 2]) {
            fail_at(error, path, 0,
                    "it is in colour, which gives no one height; export the heights as a grey PNG");
            g_clear_pointer(&levels, stbi_image_free);
        }
    return levels;
}

static model_mesh mesh_make(size_t vertex_count, size_t quad_count) {
    return (model_mesh){.positions = allocate(vertex_count, sizeof(float[3])),
                        .uvs = allocate(vertex_count, sizeof(float[2])),
                        .indices = allocate(quad_count, sizeof(uint32_t[6]))};
}

/* The plane's texture lies as a map does, with its top towards +Y. */
static void add_vertex(model_mesh *mesh, dvec3 point, double tile_m) {
    dvec3_to_floats(point, mesh->positions[mesh->vertex_count]);
    mesh->uvs[mesh->vertex_count][0] = (float)(point.x / tile_m);
    mesh->uvs[mesh->vertex_count++][1] = (float)(-point.y / tile_m);
}

static void add_quad(model_mesh *mesh, size_t a, size_t b, size_t c, size_t d) {
    const size_t corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        mesh->indices[mesh->index_count++] = (uint32_t)corners[i];
}

static void add_face(model_mesh *mesh, const dvec3 corners[4], double tile_m) {
    const size_t first = mesh->vertex_count;
    for (size_t i = 0; i < 4; i++)
        add_vertex(mesh, corners[i], tile_m);
    add_quad(mesh, first, first + 1, first + 2, first + 3);
}

/* The first and last samples lie on the edges of `size`. The image's top row is at +Y. */
static model_mesh make_relief(terrain *terrain, const show_ground *keys, const uint16_t *levels) {
    const size_t columns = (size_t)terrain->columns, rows = (size_t)terrain->rows;
    model_mesh mesh = mesh_make(columns * rows, (columns - 1) * (rows - 1));
    terrain->low = terrain->level = INFINITY, terrain->high = -INFINITY;
    for (size_t i = 0; i < columns * rows; i++) {
        const size_t column = i % columns, row = i / columns;
        const double u = (double)column / (double)(columns - 1), v = (double)row / (double)(rows - 1);
        const double z =
            keys->range_m[0] + (keys->range_m[1] - keys->range_m[0]) * levels[4 * i] / UINT16_MAX;
        add_vertex(&mesh, (dvec3){(u - 0.5) * keys->size_m[0], (0.5 - v) * keys->size_m[1], z}, keys->tile_m);
        if (keys->photo)
            mesh.uvs[i][0] = (float)u, mesh.uvs[i][1] = (float)v;
        const bool is_last = column == columns - 1 || row == rows - 1;
        if (!is_last)
            add_quad(&mesh, i, i + columns, i + columns + 1, i + 1);
        const double world_z = z + keys->position.z;
        terrain->low = fmin(terrain->low, world_z), terrain->high = fmax(terrain->high, world_z);
        terrain->level = is_last || !column || !row ? fmin(terrain->level, world_z) : terrain->level;
    }
    return mesh;
}

/* Closes the step between the relief's rim and the plane. */
static void add_cliffs(model_mesh *mesh, const terrain *terrain, const model_mesh *relief, float z,
                       double tile_m) {
    const size_t columns = (size_t)terrain->columns, rows = (size_t)terrain->rows;
    const struct {
        size_t first, stride, count;
    } sides[] = {{0, 1, columns},
                 {(rows - 1) * columns, 1, columns},
                 {0, columns, rows},
                 {columns - 1, columns, rows}};
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        for (size_t i = 0, at = sides[side].first; i + 1 < sides[side].count; i++, at += sides[side].stride) {
            const dvec3 from = dvec3_from_floats(relief->positions[at]);
            const dvec3 to = dvec3_from_floats(relief->positions[at + sides[side].stride]);
            if (from.z != z || to.z != z)
                add_face(mesh, (dvec3[]){from, to, {to.x, to.y, z}, {from.x, from.y, z}}, tile_m);
        }
}

/* Rings of four faces, each ring wider than the last, so that no triangle is both near the eye and huge. */
static model_mesh make_plane(const terrain *terrain, const show_ground *keys, const model_mesh *relief) {
    enum { RINGS = 5, GROWTH = 4 };
    const size_t faces = 1 + 4 * RINGS + 2 * (size_t)(terrain->columns + terrain->rows);
    model_mesh mesh = mesh_make(4 * faces, faces);
    const float z = (float)(terrain->level - keys->position.z);
    const double first_m = TERRAIN_REACH_M / pow(GROWTH, RINGS - 1);
    const double half_x = relief ? keys->size_m[0] / 2 : keys->tile_m,
                 half_y = relief ? keys->size_m[1] / 2 : keys->tile_m;
    dvec3 inner[4], outer[4];
    for (int ring = -1; ring < RINGS; ring++) {
        const double margin = ring < 0 ? 0 : first_m * pow(GROWTH, ring), x = half_x + margin,
                     y = half_y + margin;
        memcpy(outer, (dvec3[]){{x, y, z}, {-x, y, z}, {-x, -y, z}, {x, -y, z}}, sizeof outer);
        for (int i = 0; ring >= 0 && i < 4; i++)
            add_face(&mesh, (dvec3[]){inner[i], outer[i], outer[(i + 1) % 4], inner[(i + 1) % 4]},
                     keys->tile_m);
        if (ring < 0 && !relief)
            add_face(&mesh, outer, keys->tile_m);
        memcpy(inner, outer, sizeof inner);
    }
    if (relief)
        add_cliffs(&mesh, terrain, relief, z, keys->tile_m);
    return mesh;
}

bool terrain_read(terrain *terrain, const show_ground *keys, model_image soil, intake *intake, error *error) {
    model_mesh *meshes = allocate(2, sizeof *meshes);
    model_image *images = allocate(2, sizeof *images);
    *terrain = (struct terrain){.model = {keys->heights ? 2 : 1, keys->photo ? 2 : 1, meshes, images},
                                .low = keys->level,
                                .high = keys->level,
                                .level = keys->level};
    images[PLANE] = soil;
    images[RELIEF].clamped = true;
    if ((keys->texture && !read_image(keys->texture, &images[PLANE], intake, error)) ||
        (keys->photo && !read_image(keys->photo, &images[RELIEF], intake, error)))
        return false;

    const colour tint = keys->texture && !key_given(keys, colour) ? COLOUR_WHITE : keys->colour;
    if (keys->heights) {
        uint16_t *levels = read_levels(terrain, keys->heights, intake, error);
        if (!levels)
            return false;
        meshes[RELIEF] = make_relief(terrain, keys, levels);
        meshes[RELIEF].image = keys->photo ? RELIEF : PLANE;
        meshes[RELIEF].colour = keys->photo ? COLOUR_WHITE : tint;
        stbi_image_free(levels);
        terrain->level = key_given(keys, level) ? keys->level : terrain->level;
    }
    meshes[PLANE] = make_plane(terrain, keys, keys->heights ? &meshes[RELIEF] : NULL);
    meshes[PLANE].colour = tint;
    return true;
}

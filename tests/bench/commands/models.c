#include <glib.h>

#include "common/log.h"
#include "common/memory.h"
#include "common/space.h"
#include "tests/bench/commands/inputs.h"

#define HULL_SQUARES 250000
#define PARTS 2000

FILE *inputs_create(const char *name) {
    FILE *stream = fopen(name, "we");
    if (!stream)
        log_line("cannot write %s", name), exit(1);
    return stream;
}

void inputs_close(FILE *stream) {
    if (ferror(stream) | fclose(stream))
        log_line("cannot write the inputs, which need 5 GB; set TMPDIR to a folder with more room"), exit(1);
}

/* A grid that is closed round each section. */
typedef struct hull {
    size_t vertex_count, triangle_count;
    float (*positions)[3], (*normals)[3];
    uint32_t (*triangles)[3];
} hull;

/* Both arguments run from 0 to 1. She is full amidships and fine at the ends, with flare, sheer and a sharp
 * deck edge. */
static dvec3 hull_point(double along, double round) {
    const double x = 2 * along - 1, angle = 2 * M_PI * round, fullness = 0.9 - 0.6 * (1 - x * x);
    const double across = copysign(pow(fabs(cos(angle)), fullness), cos(angle));
    const double up = copysign(pow(fabs(sin(angle)), fullness), sin(angle));
    return (dvec3){60 * x + 2 * x * up, 10 * sqrt(1.0001 - pow(x, 4)) * across * (1 + 0.1 * up),
                   2 + fmin(9 * up, 5 + 1.5 * x * x)};
}

static dvec3 normal_of(const hull *hull, size_t triangle) {
    dvec3 corners[3];
    for (int k = 0; k < 3; k++)
        corners[k] = dvec3_from_floats(hull->positions[hull->triangles[triangle][k]]);
    return dvec3_unit(dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0])));
}

static hull hull_make(size_t squares) {
    const size_t girth = (size_t)sqrt((double)squares / 2.5), length = squares / girth;
    hull hull = {girth * (length + 1), .triangles = allocate(2 * squares, sizeof *hull.triangles)};
    hull.positions = allocate(hull.vertex_count, sizeof *hull.positions);
    hull.normals = allocate(hull.vertex_count, sizeof *hull.normals);
    for (size_t i = 0; i < hull.vertex_count; i++) {
        const size_t section = i / girth;
        dvec3_to_floats(hull_point((double)section / (double)length, (double)(i % girth) / (double)girth),
                        hull.positions[i]);
    }
    for (uint32_t i = 0; i < girth * length; i++) {
        const uint32_t next = (uint32_t)(i - i % girth + (i + 1) % girth), ahead = (uint32_t)girth;
        const uint32_t pair[2][3] = {{i, next, next + ahead}, {i, next + ahead, i + ahead}};
        memcpy(hull.triangles[hull.triangle_count], pair, sizeof pair);
        dvec3_to_floats(normal_of(&hull, hull.triangle_count), hull.normals[i]);
        memcpy(hull.normals[i + ahead], hull.normals[i], sizeof *hull.normals);
        hull.triangle_count += 2;
    }
    return hull;
}

static void hull_clear(hull *hull) {
    free(hull->positions), free(hull->normals), free(hull->triangles);
}

/* Each corner is moved at random by up to `jitter_m`. */
static void write_stl(const char *name, const hull *hull, double jitter_m) {
    FILE *stream = inputs_create(name);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    fprintf(stream, "%-80s", "synthetic");
    fwrite(&(uint32_t){(uint32_t)hull->triangle_count}, sizeof(uint32_t), 1, stream);
    for (size_t i = 0; i < hull->triangle_count; i++) {
        float record[5][3] = {0};
        dvec3_to_floats(normal_of(hull, i), record[0]);
        for (int k = 0; k < 9; k++)
            record[1 + k / 3][k % 3] = hull->positions[hull->triangles[i][k / 3]][k % 3] +
                                       (float)(jitter_m > 0 ? jitter_m * g_rand_double(random) : 0);
        fwrite(record, 50, 1, stream);
    }
    inputs_close(stream);
}

static void write_text_stl(const hull *hull) {
    FILE *stream = inputs_create("text.stl");
    char(*lines)[64] = allocate(hull->vertex_count, sizeof *lines);
    for (size_t i = 0; i < hull->vertex_count; i++) {
        const dvec3 point = dvec3_from_floats(hull->positions[i]);
        g_snprintf(lines[i], sizeof *lines, "      vertex %e %e %e\n", point.x, point.y, point.z);
    }
    fputs("solid hull\n", stream);
    for (size_t i = 0; i < hull->triangle_count; i++) {
        const dvec3 normal = normal_of(hull, i);
        const uint32_t *corners = hull->triangles[i];
        fprintf(stream, "  facet normal %e %e %e\n    outer loop\n%s%s%s    endloop\n  endfacet\n", normal.x,
                normal.y, normal.z, lines[corners[0]], lines[corners[1]], lines[corners[2]]);
    }
    fputs("endsolid hull\n", stream);
    free(lines);
    inputs_close(stream);
}

static void write_obj(const hull *hull) {
    FILE *stream = inputs_create("hull.obj");
    for (size_t i = 0; i < 2 * hull->vertex_count; i++) {
        const bool is_normal = i >= hull->vertex_count;
        const dvec3 value = dvec3_from_floats(
            (is_normal ? hull->normals : hull->positions)[is_normal ? i - hull->vertex_count : i]);
        fprintf(stream, is_normal ? "vn %.4f %.4f %.4f\n" : "v %f %f %f\n", value.x, value.y, value.z);
    }
    for (size_t i = 0; i < hull->triangle_count; i++) {
        const uint32_t *at = hull->triangles[i];
        fprintf(stream, "f %u//%u %u//%u %u//%u\n", at[0] + 1, at[0] + 1, at[1] + 1, at[1] + 1, at[2] + 1,
                at[2] + 1);
    }
    inputs_close(stream);
}

static void write_glb(const hull *hull) {
    const size_t points = hull->vertex_count * sizeof(float[3]);
    const size_t faces = hull->triangle_count * sizeof(uint32_t[3]), size = 2 * points + faces;
    g_autoptr(GString) json = g_string_new(NULL);
    g_string_printf(json,
                    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':2}]}],"
                    "'buffers':[{'byteLength':%zu}],'bufferViews':[{'buffer':0,'byteLength':%zu}],"
                    "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%zu},"
                    "{'bufferView':0,'byteOffset':%zu,'componentType':5126,'type':'VEC3','count':%zu},"
                    "{'bufferView':0,'byteOffset':%zu,'componentType':5125,'type':'SCALAR','count':%zu}]}   ",
                    size, size, hull->vertex_count, points, hull->vertex_count, 2 * points,
                    3 * hull->triangle_count);
    const uint32_t length = (uint32_t)json->len / 4 * 4;
    FILE *stream = inputs_create("hull.glb");
    fwrite((uint32_t[]){0x46546c67, 2, (uint32_t)(28 + length + size), length, 0x4e4f534a}, 4, 5, stream);
    fwrite(g_strdelimit(json->str, "'", '"'), 1, length, stream);
    fwrite((uint32_t[]){(uint32_t)size, 0x004e4942}, 4, 2, stream);
    fwrite(hull->positions, 1, points, stream), fwrite(hull->normals, 1, points, stream);
    fwrite(hull->triangles, 1, faces, stream);
    inputs_close(stream);
}

/* Fittings strewn over a deck, each a named object, as an assembly comes from CAD. */
static void write_parts(const hull *part, size_t count) {
    FILE *stream = inputs_create("parts.obj");
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "o part%zu\n", i);
        const dvec3 place = {fmod((double)i * 61.803, 100) - 50, fmod((double)i * 7.549, 20) - 10,
                             (double)(i % 7)};
        for (size_t j = 0; j < part->vertex_count; j++) {
            const dvec3 point = dvec3_add(place, dvec3_scale(dvec3_from_floats(part->positions[j]), 0.01));
            fprintf(stream, "v %f %f %f\n", point.x, point.y, point.z);
        }
        const size_t first = i * part->vertex_count + 1;
        for (size_t j = 0; j < part->triangle_count; j++)
            fprintf(stream, "f %zu %zu %zu\n", first + part->triangles[j][0], first + part->triangles[j][1],
                    first + part->triangles[j][2]);
    }
    inputs_close(stream);
}

void inputs_write_hull(const char *path, int times) {
    hull ship = hull_make(HULL_SQUARES * (size_t)times);
    write_stl(path, &ship, 0);
    hull_clear(&ship);
}

void inputs_write_models(int times) {
    hull ship = hull_make(HULL_SQUARES * (size_t)times), part = hull_make(25);
    inputs_write_hull("hull.stl", times);
    write_stl("soup.stl", &ship, 0.002), write_stl("buoy.stl", &part, 0);
    write_text_stl(&ship), write_obj(&ship), write_glb(&ship);
    write_parts(&part, PARTS * (size_t)times);
    hull_clear(&ship), hull_clear(&part);
}

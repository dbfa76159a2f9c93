#include "master/compile/normals.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/space.h"

#define CREASE_COSINE 0.85 /* 32°, so that a twelve-sided pipe is round and an eight-sided one is not */
#define FAN_LIMIT 256      /* the hub of a larger fan is left sharp, or the work would grow as its square */

typedef struct face {
    float normal[3], area;
} face;

/* The triangles around each distinct position. */
typedef struct fans {
    uint32_t *place; /* of each vertex */
    uint32_t *start; /* of each place's run in `triangles` */
    uint32_t *triangles;
} fans;

static face *faces_of(const model_mesh *mesh) {
    face *faces = allocate(mesh->index_count / 3, sizeof *faces);
    for (size_t i = 0; i < mesh->index_count / 3; i++) {
        dvec3 corner[3];
        for (size_t k = 0; k < 3; k++)
            corner[k] = dvec3_from_floats(mesh->positions[mesh->indices[3 * i + k]]);
        const dvec3 normal = dvec3_cross(dvec3_sub(corner[1], corner[0]), dvec3_sub(corner[2], corner[0]));
        const double length = dvec3_length(normal);
        if (length > 0)
            dvec3_to_floats(dvec3_scale(normal, 1 / length), faces[i].normal);
        faces[i].area = (float)(length / 2);
    }
    return faces;
}

static fans fans_of(const model_mesh *mesh) {
    /* Adding zero turns -0 into 0: a mirrored hull has both along its keel. */
    float(*positions)[3] = allocate(mesh->vertex_count, sizeof *positions);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int k = 0; k < 3; k++)
            positions[i][k] = mesh->positions[i][k] + 0.0f;

    fans fans = {.place = allocate(mesh->vertex_count, sizeof(uint32_t)),
                 .triangles = allocate(mesh->index_count, sizeof(uint32_t))};
    const size_t places = meshopt_generateVertexRemap(fans.place, NULL, mesh->vertex_count, positions,
                                                      mesh->vertex_count, sizeof *positions);
    free(positions);

    fans.start = allocate(places + 2, sizeof(uint32_t));
    for (size_t i = 0; i < mesh->index_count; i++)
        fans.start[fans.place[mesh->indices[i]] + 2]++;
    for (size_t i = 2; i < places + 2; i++)
        fans.start[i] += fans.start[i - 1];
    for (size_t i = 0; i < mesh->index_count; i++)
        fans.triangles[fans.start[fans.place[mesh->indices[i]] + 1]++] = (uint32_t)(i / 3);
    return fans;
}

/* Weighted by area, so that a flat side stays flat beside a finely meshed bilge. */
static dvec3 smoothed(const fans *fans, const face *faces, uint32_t vertex, dvec3 own) {
    const uint32_t *run = &fans->start[fans->place[vertex]];
    if (run[1] - run[0] > FAN_LIMIT)
        return own;
    dvec3 sum = {0};
    for (uint32_t i = run[0]; i < run[1]; i++) {
        const face *other = &faces[fans->triangles[i]];
        const dvec3 normal = dvec3_from_floats(other->normal);
        const double cosine = dvec3_dot(normal, own);
        if (fabs(cosine) > CREASE_COSINE)
            sum = dvec3_add(sum, dvec3_scale(normal, copysign(other->area, cosine)));
    }
    return sum;
}

static bool usable(dvec3 normal) {
    return isnormal(dvec3_dot(normal, normal));
}

int8_t (*normals_at_corners(const model_mesh *mesh))[3] {
    int8_t(*normals)[3] = allocate(mesh->index_count, sizeof *normals);
    face *faces = faces_of(mesh);
    fans fans = {0};
    for (size_t i = 0; i < mesh->index_count; i++) {
        const uint32_t vertex = mesh->indices[i];
        const dvec3 own = dvec3_from_floats(faces[i / 3].normal);
        dvec3 normal = mesh->normals ? dvec3_from_floats(mesh->normals[vertex]) : (dvec3){0};
        if (!usable(normal)) {
            if (!fans.start)
                fans = fans_of(mesh);
            normal = smoothed(&fans, faces, vertex, own);
        }
        if (!usable(normal))
            normal = (dvec3){0, 0, 1};
        normal = dvec3_scale(normal, copysign(127 / dvec3_length(normal), dvec3_dot(normal, own)));
        normals[i][0] = (int8_t)lrint(normal.x);
        normals[i][1] = (int8_t)lrint(normal.y);
        normals[i][2] = (int8_t)lrint(normal.z);
    }
    free(fans.place), free(fans.start), free(fans.triangles), free(faces);
    return normals;
}

#include "master/room/screen_mesh.h"

#include <stdlib.h>

#include "common/memory.h"
#include "master/room/caster.h"

#define OVERLAP_PROBES 4096
#define SAME_PLACE_M 0.01

struct screen_mesh {
    dvec3 *points, *uvs;
    uint32_t *indices;
    size_t triangle_count;
    caster *in_room, *in_picture;
};

screen_mesh *screen_mesh_make(dvec3 *points, dvec3 *uvs, uint32_t *indices, size_t triangle_count) {
    screen_mesh *mesh = allocate(1, sizeof *mesh);
    *mesh = (screen_mesh){points,
                          uvs,
                          indices,
                          triangle_count,
                          caster_make(points, indices, triangle_count),
                          uvs ? caster_make(uvs, indices, triangle_count) : NULL};
    return mesh;
}

void screen_mesh_free(void *object) {
    screen_mesh *mesh = object;
    caster_free(mesh->in_room);
    caster_free(mesh->in_picture);
    free(mesh->points), free(mesh->uvs), free(mesh->indices), free(mesh);
}

bool screen_mesh_has_uvs(const screen_mesh *mesh) {
    return mesh->uvs != NULL;
}

static dvec3 mix_corners(const dvec3 *values, const uint32_t corners[3], const double weights[3]) {
    dvec3 sum = {0};
    for (size_t i = 0; i < 3; i++)
        sum = dvec3_add(sum, dvec3_scale(values[corners[i]], weights[i]));
    return sum;
}

bool screen_mesh_point(const screen_mesh *mesh, double across, double down, dvec3 *point) {
    caster_hit hit;
    if (!caster_cast(mesh->in_picture, (dvec3){across, down, 1}, (dvec3){0, 0, -1}, &hit))
        return false;
    *point = mix_corners(mesh->points, mesh->indices + 3 * hit.triangle, hit.weights);
    return true;
}

bool screen_mesh_repeats_uvs(const screen_mesh *mesh) {
    static const double middle[] = {1.0 / 3, 1.0 / 3, 1.0 / 3};
    for (size_t i = 0; i < mesh->triangle_count; i += 1 + mesh->triangle_count / OVERLAP_PROBES) {
        const uint32_t *corners = mesh->indices + 3 * i;
        const dvec3 *uvs = mesh->uvs, uv = mix_corners(uvs, corners, middle);
        const double area = dvec3_cross(dvec3_sub(uvs[corners[1]], uvs[corners[0]]),
                                        dvec3_sub(uvs[corners[2]], uvs[corners[0]]))
                                .z;
        dvec3 found;
        if (area != 0 && screen_mesh_point(mesh, uv.x, uv.y, &found) &&
            dvec3_length(dvec3_sub(found, mix_corners(mesh->points, corners, middle))) > SAME_PLACE_M)
            return true;
    }
    return false;
}

double screen_mesh_reach(const screen_mesh *mesh, dvec3 origin, dvec3 direction) {
    caster_hit hit;
    return caster_cast(mesh->in_room, origin, direction, &hit) ? hit.reach : NAN;
}

bool screen_mesh_is_near(const screen_mesh *mesh, dvec3 point, double distance_m) {
    const dvec3 steps[] = {{distance_m, 0, 0}, {0, distance_m, 0}, {0, 0, distance_m}};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (screen_mesh_reach(mesh, dvec3_sub(point, steps[i]), steps[i]) < 2)
            return true;
    return false;
}

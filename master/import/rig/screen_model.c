/* A screen from a model file. */
#include <stdlib.h>

#include "common/memory.h"
#include "master/import/model/model_file.h"
#include "master/import/rig/rig_keys.h"
#include "master/room/screen_mesh.h"

#define SCREEN_TRIANGLE_LIMIT 2000000
#define SCREEN_EXTENT_LIMIT_M 500 /* beyond any room, but not beyond a room in millimetres */

static screen_mesh *joined(const model_file *file) {
    const model *model = &file->model;
    size_t point_count = 0;
    bool has_uvs = true;
    for (size_t i = 0; i < model->mesh_count; i++) {
        point_count += model->meshes[i].vertex_count;
        has_uvs &= model->meshes[i].uvs != NULL;
    }
    dvec3 *points = allocate(point_count, sizeof *points);
    dvec3 *uvs = has_uvs ? allocate(point_count, sizeof *uvs) : NULL;
    uint32_t *indices = allocate(file->facts.triangle_count, 3 * sizeof *indices), *index = indices;
    size_t first = 0;
    for (const model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            points[first + i] = dvec3_add(file->facts.centre, dvec3_from_floats(mesh->positions[i]));
            if (uvs)
                uvs[first + i] = (dvec3){mesh->uvs[i][0], mesh->uvs[i][1], 0};
        }
        for (size_t i = 0; i < mesh->index_count; i++)
            *index++ = (uint32_t)first + mesh->indices[i];
        first += mesh->vertex_count;
    }
    return screen_mesh_make(points, uvs, indices, file->facts.triangle_count);
}

static bool check_size(const screen_keys *keys, const model_facts *facts, error *error) {
    const double extent_m = dvec3_length(dvec3_sub(facts->high, facts->low));
    if (facts->triangle_count > SCREEN_TRIANGLE_LIMIT)
        return fail_at_key(error, keys, file,
                           "the screen has more triangles than the limit of %d; export a coarser mesh",
                           SCREEN_TRIANGLE_LIMIT);
    return extent_m <= SCREEN_EXTENT_LIMIT_M ||
           fail_at_key(error, keys, file,
                       "the screen is %.0f m across, and the limit is %d; give the file's unit, as in "
                       "`units: mm`",
                       extent_m, SCREEN_EXTENT_LIMIT_M);
}

bool screen_model_read(const screen_keys *keys, rig *rig, error *error) {
    const model_settings settings = {.scale = 1,
                                     .up = keys->up,
                                     .forward = key_given(keys, forward) ? keys->forward : MODEL_FROM_FILE,
                                     .units = key_given(keys, units) ? keys->units : MODEL_FROM_FILE,
                                     .is_bare = true};
    model_file file;
    const bool is_read =
        (model_file_read(&file, keys->file, &settings, error) || fail_within_key(error, keys, file)) &&
        check_size(keys, &file.facts, error);
    if (is_read)
        rig->screen.mesh = rig_keep(rig, joined(&file), screen_mesh_free);
    model_file_clear(&file);
    return is_read;
}

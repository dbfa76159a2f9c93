/* Shading normals for meshes as solvers and CAD programs write them: often with none, and wound any way. */
#pragma once

#include "master/import/model/model.h"

/* Numbers the distinct positions from 0. Returns that of each vertex, which the caller frees. */
uint32_t *normals_find_places(const model_mesh *mesh, size_t *count);

/* One normal for each index of the mesh, on the side that its triangle's winding faces. The file's own are
 * kept; the rest are smooth across gentle bends and sharp at creases. The caller frees the result. */
int8_t (*normals_at_corners(const model_mesh *mesh, const uint32_t *places, size_t place_count))[3];

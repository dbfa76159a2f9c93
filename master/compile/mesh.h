/* Turns a model into blobs that a slave uploads as they are: welded, with normals and levels of detail. */
#pragma once

#include "common/bundle.h"
#include "master/compile/detail.h"
#include "master/import/model/model.h"

/* Raise this whenever the same model would compile to other bytes, so that caches are not reused. */
#define MESH_COMPILER_VERSION 3

/* The last blob is a scene.Model. The same model always gives the same bytes. The caller clears the bundle.
 */
bundle mesh_compile(const model *model);

/* Its steps, for a model whose vertices must stay as they are. A vertex comes with no normal. */
scene_vertex mesh_vertex_at(const model_mesh *mesh, uint32_t index);
bool mesh_colours_vary(const model_mesh *mesh);

/* Takes over the vertices and the tree. Of `look`, only the material counts. The caller frees the result. */
Scene__Part *mesh_add_part(bundle *compiled, const model_mesh *look, scene_vertex *vertices, size_t count,
                           detail_tree tree);

/* Adds the model's images, and the scene.Model. `flex` may be NULL. */
void mesh_finish(bundle *compiled, const model *model, Scene__Part **parts, size_t count, Scene__Flex *flex);

/* Turns a model into blobs that a slave uploads as they are: welded, with normals and levels of detail. */
#pragma once

#include "common/bundle.h"
#include "master/import/model/model.h"

/* Raise this whenever the same model would compile to other bytes, so that caches are not reused. */
#define MESH_COMPILER_VERSION 2

/* The last blob is a scene.Model. The same model always gives the same bytes. The caller clears the bundle.
 */
bundle mesh_compile(const model *model);

/* Simplifying keeps a surface's shape, but not its normals. A vertex on a small rounded edge can end as the
 * corner of a large flat triangle, which is then lit as if it were dented. */
#pragma once

#include "master/compile/detail.h"

/* Gives such corners vertices of their own, after the others. Returns how many vertices there are then. */
size_t dents_remove(scene_vertex **vertices, size_t vertex_count, const detail_tree *tree,
                    size_t leaf_index_count);

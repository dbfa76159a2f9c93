/* Reads a robot description in ROS's URDF: its links, joints and visuals. The rest is passed over. */
#pragma once

#include "master/import/model/linkage.h"

#define URDF_SIZE_LIMIT ((size_t)16 << 20)

/* By its extension. A xacro file counts, so that it can be refused with the command that expands it. */
bool urdf_is_named(const char *path);

/* Fills a linkage that has no links yet, at the body's `scale`. Mesh files are found, but not read. */
bool urdf_read(linkage *linkage, const show_body *body, intake *intake, error *error);

/* Pieces of URDF, and what a show's machine draws. */
#pragma once

#include "tests/support/viewing.h"

#define ROBOT(contents) "<?xml version=\"1.0\"?>\n<robot name=\"r\">\n" contents "</robot>\n"
#define VISUAL(shape, more) "<visual><geometry>" shape "</geometry>" more "</visual>"
#define LINK(name, visuals) "<link name=\"" name "\">" visuals "</link>\n"
#define CUBE(name) LINK(name, VISUAL("<box size=\"1 1 1\"/>", ""))
#define JOINT(name, type, parent, child, more)                                                               \
    "<joint name=\"" name "\" type=\"" type "\"><parent link=\"" parent "\"/><child link=\"" child           \
    "\"/>" more "</joint>\n"

/* The instances of a frame. The caller does not free them. */
const scene_instance *viewing_instances(viewing viewing, size_t *count);

/* The bounds of what `cyclorama mesh` writes for a body of show.yaml. */
typedef struct extent {
    dvec3 low, high;
} extent;

extent mesh_extent(const char *body, const char *time);

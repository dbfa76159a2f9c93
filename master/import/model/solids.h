/* Plain shapes as models, about their own middles. The caller frees each with model_clear(). */
#pragma once

#include "common/space.h"
#include "master/import/model/model.h"

model solid_box(dvec3 size, colour colour);
model solid_cylinder(double radius, double length, colour colour); /* along Z */
model solid_sphere(double radius, colour colour);

/* The upright sides of a box, or of a cylinder whose diameter is size.x. It is open above and below. */
model solid_fence(dvec3 size, bool is_round, colour colour);

/* Bars along the edges of that fence. */
model solid_frame(dvec3 size, bool is_round, double thickness, colour colour);

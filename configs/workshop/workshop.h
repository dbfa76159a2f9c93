/* Builds the models of the example shows from simple shapes, in metres, with X forward and Z up. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/space.h"

/* Keeps an overlay clear of what lies under it, at any distance that the renderer promises. */
#define PROUD 0.06

typedef enum paint {
    WHITE,
    NAVY,
    ORANGE,
    ANTIFOULING,
    BLACK,
    GLASS,
    DECK_GREEN,
    DECK_BLUE,
    ASPHALT,
    GREY,
    STEEL,
    BRONZE,
    YELLOW,
    RED,
    TEAL,
    BLUE,
    CREAM,
    CONCRETE,
    BRICK,
    BARK,
    LEAF,
    SKIN,
    PAINT_COUNT,
} paint;

typedef struct workshop {
    double fineness; /* multiplies the divisions of curved shapes */
    pose placement;  /* moves every shape that follows */
    bool mirrored;   /* every shape that follows is also made at -Y */
    GArray *vertices[PAINT_COUNT], *indices[PAINT_COUNT];
} workshop;

workshop workshop_open(double fineness);

/* Writes binary glTF in these axes, prints its triangle count, and frees the shapes. Reports a failure on
 * stderr. */
bool workshop_save(workshop *shop, const char *folder, const char *name);

/* Writes a whole file or none, and reports a failure on stderr. */
bool workshop_write(const char *folder, const char *name, const GString *contents);

/* Sets the placement to a position and a turn about Z. */
void workshop_place(workshop *shop, dvec3 position, double yaw_deg);

/* A point of a smooth surface, for u and v from 0 to 1. */
typedef dvec3 surface(const void *shape, double u, double v);

/* `columns` and `rows` are the divisions of u and v at a fineness of 1. A count of 1 stays 1. */
void shape_surface(workshop *shop, paint paint, surface *point, const void *shape, int columns, int rows);

/* Flat and convex. */
void shape_polygon(workshop *shop, paint paint, const dvec3 *corners, size_t count);

/* A flat, convex polygon swept along a vector. */
void shape_prism(workshop *shop, paint paint, const dvec3 *corners, size_t count, dvec3 sweep);

void shape_box(workshop *shop, paint paint, dvec3 low, dvec3 high);

/* A flat rectangle with rounded corners. `right` and `up` reach from its centre to its edges. */
void shape_pane(workshop *shop, paint paint, dvec3 centre, dvec3 right, dvec3 up, double corner_m);

/* A cone or cylinder with closed ends. */
void shape_cone(workshop *shop, paint paint, dvec3 from, dvec3 to, double from_radius, double to_radius);
void shape_tube(workshop *shop, paint paint, dvec3 from, dvec3 to, double radius);

/* An ellipsoid at a squareness of 2, and ever more like a box above that. */
void shape_pod(workshop *shop, paint paint, dvec3 centre, dvec3 radii, double squareness);

/* Stanchions and three rails, standing on a path. */
void shape_railing(workshop *shop, paint paint, const dvec3 *path, size_t count);

/* The point at an angle on the curve |x|^squareness + |y|^squareness = 1. */
dvec3 squircle(double angle_rad, double squareness);

/* Goes from 0 to 1, with level ends, as `value` goes from `from` to `to`. */
double ease(double from, double to, double value);

double blend(double from, double to, double fraction);

/* The records of `vertices`. */
typedef struct workshop_vertex {
    float position[3], normal[3];
} workshop_vertex;

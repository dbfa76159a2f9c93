#include "master/room/screen.h"

#include "master/room/screen_mesh.h"

#define EDGE_SLACK 1e-9 /* so that rounding does not put an edge off the screen */

static double between(const double ends[2], double fraction) {
    return ends[0] + (ends[1] - ends[0]) * fraction;
}

static bool is_within(double value, const double ends[2]) {
    return value >= ends[0] - EDGE_SLACK && value <= ends[1] + EDGE_SLACK;
}

/* How far an azimuth lies beyond the screen's left or right edge, or 0. */
static double beyond_sides_deg(const rig_screen *screen, double azimuth_deg) {
    const double *sides = screen->azimuth_deg, half = (sides[1] - sides[0]) / 2;
    return half > 0 ? fmax(0, fabs(remainder(azimuth_deg - between(sides, 0.5), 360)) - half) : 0;
}

/* The furthest that an offset reaches along any level direction in which there is screen. */
static double level_reach(const rig_screen *screen, dvec3 offset) {
    return hypot(offset.x, offset.y) * cos(radians(beyond_sides_deg(screen, azimuth_deg_of(offset))));
}

bool screen_band_point(const rig_screen *screen, double azimuth_deg, double up, dvec3 *point) {
    const bool is_cylinder = screen->shape == SCREEN_CYLINDER;
    dvec3 outwards = dvec3_scale(
        direction_at(azimuth_deg, is_cylinder ? 0 : between(screen->elevation_deg, up)), screen->radius);
    if (is_cylinder)
        outwards.z = between(screen->height_m, up);
    *point = dvec3_add(screen->centre, outwards);
    return beyond_sides_deg(screen, azimuth_deg) <= EDGE_SLACK;
}

static dvec3 tilted(const rig_screen *dome, dvec3 outwards) {
    return dquat_rotate(dquat_about((dvec3){0, 1, 0}, radians(dome->tilt_deg)), outwards);
}

bool screen_dome_point(const rig_screen *screen, double across, double down, dvec3 *point) {
    const double right = 2 * across - 1, front = 2 * down - 1, out = hypot(right, front);
    if (out > 1 + EDGE_SLACK)
        return false;
    const dvec3 outwards = direction_at(degrees(atan2(right, front)), 90 - out * screen->aperture_deg / 2);
    *point = dvec3_add(screen->centre, dvec3_scale(tilted(screen, outwards), screen->radius));
    return true;
}

static double beyond_rim_deg(const rig_screen *dome, dvec3 outwards) {
    const double from_pole = dvec3_angle(tilted(dome, (dvec3){0, 0, 1}), outwards);
    return fmax(0, degrees(from_pole) - dome->aperture_deg / 2);
}

dvec3 wall_point(const dvec3 corners[3], double across, double down) {
    return dvec3_add(dvec3_lerp(corners[0], corners[1], across),
                     dvec3_scale(dvec3_sub(corners[2], corners[0]), 1 - down));
}

dvec3 wall_normal(const dvec3 corners[3]) {
    return dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0]));
}

bool wall_faces(const dvec3 corners[3], dvec3 eye) {
    return dvec3_dot(dvec3_unit(wall_normal(corners)), dvec3_sub(eye, corners[0])) >= SCREEN_CLEARANCE_M;
}

/* Each cast gives the multiple of `direction` that reaches the screen. A miss is NaN, or not above 0. */

/* `holds` says whether a point of the whole sphere or tube, given from its centre, is part of the screen. */
static double cast_round(const rig_screen *screen, dvec3 origin, dvec3 direction,
                         bool (*holds)(const rig_screen *screen, dvec3 outwards)) {
    const dvec3 offset = dvec3_sub(origin, screen->centre);
    dvec3 from = offset, along = direction;
    if (screen->shape == SCREEN_CYLINDER)
        from.z = along.z = 0;
    const double square = dvec3_dot(along, along), middle = -dvec3_dot(from, along) / square;
    const double half_chord =
        sqrt(middle * middle - (dvec3_dot(from, from) - screen->radius * screen->radius) / square);
    for (int side = -1; side <= 1; side += 2) {
        const double reach = middle + side * half_chord;
        /* A lens that stands on the surface, as in a dome's cove, does not light its own place. */
        if (reach > SCREEN_CLEARANCE_M && holds(screen, dvec3_add(offset, dvec3_scale(direction, reach))))
            return reach;
    }
    return NAN;
}

static bool sphere_holds(const rig_screen *screen, dvec3 outwards) {
    return is_within(elevation_deg_of(outwards), screen->elevation_deg) &&
           beyond_sides_deg(screen, azimuth_deg_of(outwards)) <= EDGE_SLACK;
}

static bool cylinder_holds(const rig_screen *screen, dvec3 outwards) {
    return is_within(outwards.z, screen->height_m) &&
           beyond_sides_deg(screen, azimuth_deg_of(outwards)) <= EDGE_SLACK;
}

static bool dome_holds(const rig_screen *screen, dvec3 outwards) {
    return beyond_rim_deg(screen, outwards) <= EDGE_SLACK;
}

static double cast_sphere(const rig_screen *screen, dvec3 origin, dvec3 direction) {
    return cast_round(screen, origin, direction, sphere_holds);
}

static double cast_cylinder(const rig_screen *screen, dvec3 origin, dvec3 direction) {
    return cast_round(screen, origin, direction, cylinder_holds);
}

static double cast_dome(const rig_screen *screen, dvec3 origin, dvec3 direction) {
    return cast_round(screen, origin, direction, dome_holds);
}

static double cast_flat(const rig_screen *screen, dvec3 origin, dvec3 direction) {
    static const double whole[] = {0, 1};
    const dvec3 *corners = screen->corners, normal = wall_normal(corners);
    const dvec3 across = dvec3_sub(corners[1], corners[0]), up = dvec3_sub(corners[2], corners[0]);
    const dvec3 from = dvec3_sub(origin, corners[0]);
    const double facing = dvec3_dot(direction, normal);
    return is_within(dvec3_dot(direction, dvec3_cross(from, up)) / facing, whole) &&
                   is_within(dvec3_dot(direction, dvec3_cross(across, from)) / facing, whole)
               ? -dvec3_dot(from, normal) / facing
               : NAN;
}

static double reach_to_side(double offset, double along, double size) {
    return (copysign(size / 2, along) - offset) / along;
}

/* Where the ray leaves the box, so that a lens may also stand outside an open side. */
static double cast_box(const rig_screen *screen, dvec3 origin, dvec3 direction) {
    const dvec3 from = dvec3_sub(origin, screen->centre), size = screen->size;
    const double reach =
        fmin(reach_to_side(from.x, direction.x, size.x),
             fmin(reach_to_side(from.y, direction.y, size.y), reach_to_side(from.z, direction.z, size.z)));
    const dvec3 hit = dvec3_add(from, dvec3_scale(direction, reach));
    const bool is_on_box = fabs(hit.x) <= size.x / 2 + EDGE_SLACK && fabs(hit.y) <= size.y / 2 + EDGE_SLACK &&
                           fabs(hit.z) <= size.z / 2 + EDGE_SLACK;
    return is_on_box ? reach : NAN;
}

static double cast_mesh(const rig_screen *screen, dvec3 origin, dvec3 direction) {
    return screen_mesh_reach(screen->mesh, origin, direction);
}

/* A round screen faces a viewer who is inside the tangent plane at each of its points. */

static bool sphere_faces(const rig_screen *screen, dvec3 eye) {
    const dvec3 offset = dvec3_sub(eye, screen->centre);
    const double level = level_reach(screen, offset), *edges = screen->elevation_deg;
    const double towards_deg = degrees(atan2(offset.z, level));
    const double beyond_deg =
        fabs(remainder(towards_deg - between(edges, 0.5), 360)) - (edges[1] - edges[0]) / 2;
    return hypot(level, offset.z) * cos(radians(fmax(0, beyond_deg))) <= screen->radius - SCREEN_CLEARANCE_M;
}

static bool cylinder_faces(const rig_screen *screen, dvec3 eye) {
    return level_reach(screen, dvec3_sub(eye, screen->centre)) <= screen->radius - SCREEN_CLEARANCE_M;
}

static bool dome_faces(const rig_screen *screen, dvec3 eye) {
    const dvec3 offset = dvec3_sub(eye, screen->centre);
    return dvec3_length(offset) * cos(radians(beyond_rim_deg(screen, offset))) <=
           screen->radius - SCREEN_CLEARANCE_M;
}

static bool flat_faces(const rig_screen *screen, dvec3 eye) {
    return wall_faces(screen->corners, eye);
}

/* Which sides a box has depends on its channels, so they are judged one by one. */
static bool box_faces(const rig_screen *screen, dvec3 eye) {
    (void)screen, (void)eye;
    return true;
}

static bool mesh_faces(const rig_screen *screen, dvec3 eye) {
    return !screen_mesh_is_near(screen->mesh, eye, SCREEN_CLEARANCE_M);
}

static const struct {
    double (*cast)(const rig_screen *screen, dvec3 origin, dvec3 direction);
    bool (*faces)(const rig_screen *screen, dvec3 eye);
} surfaces[] = {
    [SCREEN_SPHERE] = {cast_sphere, sphere_faces}, [SCREEN_CYLINDER] = {cast_cylinder, cylinder_faces},
    [SCREEN_DOME] = {cast_dome, dome_faces},       [SCREEN_FLAT] = {cast_flat, flat_faces},
    [SCREEN_BOX] = {cast_box, box_faces},          [SCREEN_MESH] = {cast_mesh, mesh_faces},
};

bool screen_cast(const rig_screen *screen, dvec3 origin, dvec3 direction, dvec3 *point) {
    const double reach = surfaces[screen->shape].cast(screen, origin, direction);
    if (!(reach > 0 && isfinite(reach)))
        return false;
    *point = dvec3_add(origin, dvec3_scale(direction, reach));
    return true;
}

bool screen_faces(const rig_screen *screen, dvec3 eye) {
    return surfaces[screen->shape].faces(screen, eye);
}

/* Points, rotations and poses in doubles, which cglm lacks: a float cannot hold a map coordinate to a
 * millimetre. X is forward, Y left and Z up. Rotations are right-handed and act on column vectors. */
#pragma once

#include <math.h>

typedef struct dvec3 {
    double x, y, z;
} dvec3;

typedef struct dquat {
    double w, x, y, z;
} dquat;

/* Takes a point p to position + rotation·p. */
typedef struct pose {
    dvec3 position;
    dquat rotation;
} pose;

#define DQUAT_IDENTITY ((dquat){1, 0, 0, 0})

static inline double radians(double angle_deg) {
    return angle_deg * (M_PI / 180);
}

static inline double degrees(double angle_rad) {
    return angle_rad * (180 / M_PI);
}

/* NaN gives 0. */
static inline double unit_clamp(double value) {
    return value > 1 ? 1 : value > 0 ? value : 0;
}

/* From 0 to 1, starting and ending at rest. */
static inline double eased(double fraction) {
    fraction = unit_clamp(fraction);
    return fraction * fraction * (3 - 2 * fraction);
}

/* Of a triangle in a plane. It is positive if the corners turn as the first axis does towards the second. */
static inline double signed_area(const double a[2], const double b[2], const double c[2]) {
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
}

static inline dvec3 dvec3_add(dvec3 a, dvec3 b) {
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec3 dvec3_sub(dvec3 a, dvec3 b) {
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 dvec3_scale(dvec3 a, double factor) {
    return (dvec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double dvec3_dot(dvec3 a, dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b) {
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_length(dvec3 a) {
    return sqrt(dvec3_dot(a, a));
}

static inline dvec3 dvec3_unit(dvec3 a) {
    return dvec3_scale(a, 1 / dvec3_length(a));
}

/* In radians, between vectors of any length. */
static inline double dvec3_angle(dvec3 a, dvec3 b) {
    return atan2(dvec3_length(dvec3_cross(a, b)), dvec3_dot(a, b));
}

static inline dvec3 dvec3_lerp(dvec3 a, dvec3 b, double fraction) {
    return dvec3_add(a, dvec3_scale(dvec3_sub(b, a), fraction));
}

static inline dvec3 dvec3_min(dvec3 a, dvec3 b) {
    return (dvec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

static inline dvec3 dvec3_max(dvec3 a, dvec3 b) {
    return (dvec3){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

/* One of the 8 corners of a box. */
static inline dvec3 box_corner(dvec3 low, dvec3 high, unsigned corner) {
    return (dvec3){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y, corner & 4 ? high.z : low.z};
}

static inline dvec3 dvec3_from_floats(const float from[3]) {
    return (dvec3){from[0], from[1], from[2]};
}

static inline void dvec3_to_floats(dvec3 a, float to[3]) {
    to[0] = (float)a.x, to[1] = (float)a.y, to[2] = (float)a.z;
}

/* The unit vector at an azimuth, which grows to the right, and an elevation. */
static inline dvec3 direction_at(double azimuth_deg, double elevation_deg) {
    const double azimuth = radians(azimuth_deg), elevation = radians(elevation_deg);
    return (dvec3){cos(elevation) * cos(azimuth), -cos(elevation) * sin(azimuth), sin(elevation)};
}

/* The reverse of direction_at(). */
static inline double azimuth_deg_of(dvec3 direction) {
    return degrees(atan2(-direction.y, direction.x));
}

static inline double elevation_deg_of(dvec3 direction) {
    return degrees(atan2(direction.z, hypot(direction.x, direction.y)));
}

static inline dquat dquat_about(dvec3 unit_axis, double angle_rad) {
    const dvec3 v = dvec3_scale(unit_axis, sin(angle_rad / 2));
    return (dquat){cos(angle_rad / 2), v.x, v.y, v.z};
}

/* Rotates by b, then by a. */
static inline dquat dquat_mul(dquat a, dquat b) {
    return (dquat){
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

static inline double dquat_length(dquat a) {
    return sqrt(a.w * a.w + a.x * a.x + a.y * a.y + a.z * a.z);
}

static inline dquat dquat_unit(dquat a) {
    const double length = dquat_length(a);
    return (dquat){a.w / length, a.x / length, a.y / length, a.z / length};
}

static inline dquat dquat_inverse(dquat unit) {
    return (dquat){unit.w, -unit.x, -unit.y, -unit.z};
}

static inline dvec3 dquat_rotate(dquat unit, dvec3 point) {
    const dvec3 axis = {unit.x, unit.y, unit.z}, twice = dvec3_scale(dvec3_cross(axis, point), 2);
    return dvec3_add(point, dvec3_add(dvec3_scale(twice, unit.w), dvec3_cross(axis, twice)));
}

/* In cglm's order: x, y, z, w. */
static inline void dquat_to_floats(dquat a, float to[4]) {
    to[0] = (float)a.x, to[1] = (float)a.y, to[2] = (float)a.z, to[3] = (float)a.w;
}

static inline dvec3 pose_apply(pose a, dvec3 point) {
    return dvec3_add(a.position, dquat_rotate(a.rotation, point));
}

static inline pose pose_mul(pose world_from_parent, pose parent_from_child) {
    return (pose){pose_apply(world_from_parent, parent_from_child.position),
                  dquat_mul(world_from_parent.rotation, parent_from_child.rotation)};
}

/* Along the shortest arc. A fraction of 0 gives exactly `from`. */
static inline dquat rotation_between(dquat from, dquat to, double fraction) {
    const dquat step = dquat_mul(dquat_inverse(from), to);
    const dvec3 axis = {step.x, step.y, step.z};
    const double sine = dvec3_length(axis);
    if (fraction == 0 || sine < 1e-150)
        return from;
    const double angle = 2 * atan2(step.w < 0 ? -sine : sine, fabs(step.w));
    return dquat_mul(from, dquat_about(dvec3_unit(axis), angle * fraction));
}

static inline pose pose_between(pose from, pose to, double fraction) {
    return (pose){dvec3_lerp(from.position, to.position, fraction),
                  rotation_between(from.rotation, to.rotation, fraction)};
}

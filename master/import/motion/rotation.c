#include "master/import/motion/rotation.h"

#include <stdbool.h>

static const dvec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

dquat rotation_from_angles(const char *order, const double angles_rad[3]) {
    if (*order == 's') {
        const dvec3 vector = {angles_rad[0], angles_rad[1], angles_rad[2]};
        const double size = dvec3_length(vector);
        return size > 0 ? dquat_about(dvec3_unit(vector), atan(size)) : DQUAT_IDENTITY;
    }
    const bool repeats = order[0] == order[2];
    dquat rotation = DQUAT_IDENTITY;
    for (int i = 0; i < 3; i++) {
        const int axis = order[i] - 'x';
        rotation = dquat_mul(rotation, dquat_about(axes[axis], angles_rad[repeats ? i : axis]));
    }
    return rotation;
}

dquat rotation_from_attitude(dvec3 attitude_deg) {
    return rotation_from_angles(
        "zyx", (double[]){radians(attitude_deg.x), radians(attitude_deg.y), radians(attitude_deg.z)});
}

/* Each candidate is the quaternion times one of its own components, so the longest is the surest. */
dquat rotation_from_columns(const dvec3 columns[3]) {
    const dvec3 x = columns[0], y = columns[1], z = columns[2];
    const dquat candidates[] = {{1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
                                {y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
                                {z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y},
                                {x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}};
    dquat longest = {0};
    for (const dquat *q = candidates; q < candidates + 4; q++)
        longest = dquat_length(*q) > dquat_length(longest) ? *q : longest;
    return dquat_length(longest) > 0 ? dquat_unit(longest) : DQUAT_IDENTITY;
}

double rotation_heel_deg(dquat rotation) {
    return degrees(atan2(dquat_rotate(rotation, axes[1]).z, dquat_rotate(rotation, axes[2]).z));
}

double rotation_yaw_deg(dquat rotation) {
    const dvec3 bow = dquat_rotate(rotation, axes[0]);
    return degrees(atan2(bow.y, bow.x));
}

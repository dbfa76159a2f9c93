/* A body's recorded motion: poses at rising show times, in metres and in axes with Z up. Immutable once the
 * show is loaded, so any thread may sample it. */
#pragma once

#include "common/space.h"
#include "master/import/motion/recording.h"

#define TRACK_WIDTH 8
#define TRACK_DISTANCE_LIMIT 1e9 /* metres from the origin */

typedef struct track {
    samples samples; /* time, x, y, z, then the rotation's w, x, y, z */
    bool has_position, has_rotation, has_dates;
    bool is_geographic; /* +X is east and +Y north */
    bool has_heading;   /* from +X, unless it is geographic */
    double turn_rad;    /* what track_turn() has added */
    char *account;      /* how the files were understood, as lines of "topic: text" */
} track;

/* Returns NULL and fills `error` with file, line and remedy. Doubts become the intake's warnings. */
track *track_read(const recording *recording, error *error);
void track_free(track *track);

/* Adds a yaw to every rotation, and leaves the positions. Only while the show loads. */
void track_turn(track *track, double angle_rad);

pose track_sample(const track *track, size_t index);

/* Holds the first or last pose outside the recorded span, and bridges gaps. O(log n). */
pose track_pose_at(const track *track, double seconds);

/* A point or a displacement of a file, in the axes of the world. */
dvec3 track_axes_apply(motion_axes axes, dvec3 point);

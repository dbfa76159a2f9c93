/* A file of many objects, as keyframes in the world. An object is there during its stints: unbroken runs of
 * keys, which end where it is removed or falls silent. */
#pragma once

#include "common/crowd.h"
#include "master/import/exercise/reports.h"
#include "master/import/motion/track.h"

/* The `look` of a stint here. */
enum { STINT_ORIENTED, STINT_HEADING_UNKNOWN };

typedef struct exercise {
    reports reports; /* without their list */
    GArray *keys;    /* scene_key, by object and then by time */
    GArray *stints;  /* scene_stint, in the same order; `member` is the object. There is at least one */
    double start, end;
    double usual_step_s; /* between one object's reports; 0 if none has two */
    dvec3 middle;        /* of where things happen, */
    double radius_m;     /* and how far most of that lies from there */
} exercise;

/* `north` is where headings count from when positions are x and y, or NULL if the show does not say. Times
 * include the offset. Either way, the caller clears the exercise. */
bool exercise_read(exercise *exercise, const show_exercise *keys, const dvec3 *north, intake *intake,
                   error *error);
void exercise_clear(exercise *exercise);

/* Moves every time. */
void exercise_shift(exercise *exercise, double seconds);

/* One object's motion, which stands still through each gap. The object must have a stint. */
track *exercise_track(const exercise *exercise, uint32_t object);

/* Private to track.c and its parts: which column gives each degree of freedom, and how it is to be read. */
#pragma once

#include "master/import/motion/geodesy.h"
#include "master/import/motion/track.h"

typedef enum role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_ROLL,
    ROLE_PITCH,
    ROLE_YAW,
    ROLE_HEADING,
    ROLE_LATITUDE,
    ROLE_LONGITUDE,
    ROLE_QW,
    ROLE_QX,
    ROLE_QY,
    ROLE_QZ,
    ROLE_COUNT,
} role;

typedef struct track_plan {
    const recording *recording;
    const show_motion *keys;
    extract extract;
    size_t slots[ROLE_COUNT];      /* in a row of the extract; 0 where the file has no such column */
    const unit *units[ROLE_COUNT]; /* of lengths and angles */
    const char *order;             /* NULL with no angles */
    bool order_is_moot;            /* no two angles turn at once */
} track_plan;

/* Reads the columns, and refuses what is ambiguous. Either way, the caller clears `extract`. */
bool track_plan_make(track_plan *plan, const recording *recording, error *error);

/* Refuses rotations in the extract's rows that are ambiguous. track_plan_make() does this too. */
bool track_plan_check(track_plan *plan, error *error);

/* Checks the extract's first row, and writes it as a row of the track. Latitudes need `geodesy`. */
bool track_convert_row(const track *track, track_plan *plan, geodesy *geodesy, double *to, error *error);

/* In metres or radians where the role has a unit. 0 for a degree of freedom that the file lacks. */
static inline double track_plan_value(const track_plan *plan, size_t row, role role) {
    const double value = plan->slots[role] ? samples_row(&plan->extract.samples, row)[plan->slots[role]] : 0;
    return plan->units[role] ? unit_apply(plan->units[role], value) : value;
}

/* Warns of what is likely a slip, though it can be played. */
void track_plan_warn(const track_plan *plan);

/* The text of track.account. */
char *track_plan_account(const track_plan *plan);

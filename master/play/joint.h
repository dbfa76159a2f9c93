/* A machine's joint as it is played. Its value is never clamped: a limit that is passed is only reported. */
#pragma once

#include "master/config/words.h"
#include "master/import/model/linkage.h"
#include "master/import/motion/series.h"

typedef struct joint {
    const linkage_link *link;
    const char *body_name;
    const show_joint *keys; /* these two are NULL unless a column feeds it */
    series *series;
    const struct joint *leader; /* that it mimics, unless it has a column */

    bool was_reported;  /* at load, for all its rows */
    int64_t strayed_us; /* by the monotonic clock; 0 if never */
} joint;

/* Reads its column. */
bool joint_feed(joint *joint, const show_joint *keys, const recording *recording, error *error);

/* Once every joint is fed: warns if a row, its own or of a joint that it mimics, takes it past a limit. */
void joint_check(joint *joint, intake *intake);

/* Radians or metres. A continuous joint takes the shorter way between rows. */
double joint_value(const joint *joint, double show_time);

/* The link's frame in the one that it has at a value of 0. */
pose joint_pose(const joint *joint, double show_time);

/* For rows that arrive while the show plays: logs when one between those times passes a limit, unless the
 * joint was also past it in the last few seconds. */
void joint_watch(joint *joint, double from, double to);

/* Whether the joint has data at that time, and is past a limit. */
bool joint_is_astray(const joint *joint, double show_time);

/* Its value at that time and its limits, as a sentence. */
phrase joint_stray_text(const joint *joint, double show_time);

/* With its unit, as a show would write it. */
phrase joint_amount(const joint *joint, double value);

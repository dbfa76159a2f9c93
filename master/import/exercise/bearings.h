/* Which way an object points, when its reports do not all say. Here positions are in the world, and bearings
 * count clockwise from +Y. */
#pragma once

#include "master/import/exercise/reports.h"

typedef struct bearing_tally {
    size_t given, travelled, kept, unknown;
} bearing_tally;

/* Fills in the headings of one stint: from the course or the track while it is under way, and otherwise from
 * the latest that is known, or the first. Returns false if none is. */
bool bearings_complete(report *list, size_t count, bearing_tally *tally);

/* With an unknown heading, it has no yaw. */
dquat bearings_rotation(const report *report);

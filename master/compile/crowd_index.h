/* Sorts keyframed members by time and place, into a crowd (common/scene.proto). */
#pragma once

#include "common/crowd.h"

/* Takes a crowd with its keys, looks and `trail_s`, and at least one stint, each for a whole unbroken run of
 * keys. Fills in the rest, which the caller releases with crowd_index_clear(). */
void crowd_index(crowd *crowd, const scene_stint *whole, size_t count);
void crowd_index_clear(crowd *crowd);

/* Cameras that follow an itinerary: keyframed paths, and cuts among other cameras. */
#pragma once

#include "master/play/annotation/annotations.h"
#include "master/play/camera.h"

typedef struct direction direction;

/* Changes the kind of each camera that has a `path` or `cuts`. The result must outlast their use. */
direction *direction_make(camera *cameras, size_t count, const annotations *annotations, error *error);
void direction_free(direction *direction);

/* The camera that one with `cuts` has cut to at that time. Any other is itself. */
const camera *direction_cut_at(const camera *camera, double show_time);

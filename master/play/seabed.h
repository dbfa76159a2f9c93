/* A level, sandy bottom that reaches as far as one can see. */
#pragma once

#include "common/scene.h"
#include "master/compile/pack.h"
#include "master/config/show.h"

typedef struct seabed {
    const show *show;
    uint32_t model;
    double period_m; /* of its pattern */
} seabed;

/* Adds nothing to the pack if the show has no seabed. */
seabed seabed_make(const show *show, pack_builder *pack);

/* False if there is none, or none that shows from there. */
bool seabed_instance(const seabed *seabed, dvec3 camera_position, scene_instance *instance);

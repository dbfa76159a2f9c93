/* The ground of a show, and the shadows that come with it. */
#pragma once

#include "common/scene.h"
#include "master/config/words.h"
#include "master/play/cast.h"

typedef struct ground {
    const show_ground *keys; /* NULL if the show has none */
    uint32_t model;
    dvec3 origin; /* of the model, in the world */
    phrase account;

    const body *subject; /* that the shadows keep to; NULL with no bodies */
    double shadow_radius_m;
} ground;

bool ground_load(ground *ground, const cast *cast, pack_builder *pack, intake *intake, error *error);

/* Each is false if there is none. */
bool ground_instance(const ground *ground, dvec3 camera_position, scene_instance *instance);
bool ground_shadow_centre(const ground *ground, double show_time, dvec3 towards_sun, dvec3 *centre);

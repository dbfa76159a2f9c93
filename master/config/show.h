/* The show file (docs/shows.md), as it is written. Nothing that it names has been opened yet. */
#pragma once

#include "common/space.h"
#include "master/config/animation.h"
#include "master/config/annotation.h"
#include "master/config/config.h"
#include "master/config/machine.h"
#include "master/config/motion.h"

#define SHOW_BODY_LIMIT 1000
#define SHOW_CAMERA_LIMIT 1000

typedef struct show_body {
    config_place place;
    const char *name, *model, *parent;
    model_axis up, forward;
    int units; /* among length_unit_names */
    double scale;
    dvec3 pivot; /* in the model file's own axes and units */
    dvec3 position, attitude_deg;
    colour colour;
    bool unlit;
    const show_motion *motion;
    double opacity;
    const show_label *label;
    const show_trail *trail;
    CONFIG_LIST(show_dry) dry;
    CONFIG_LIST(show_link) links;
    const show_zone *zone; /* in place of `model` */
    const show_state *state;
    const show_animation *animation;
} show_body;

/* A camera's keyframe or cut. It has a time or an event. */
typedef struct show_cue {
    config_place place;
    double time_s;
    const char *event;
    dvec3 position, attitude_deg; /* of a keyframe */
    const char *camera;           /* of a cut */
} show_cue;

typedef struct show_camera {
    config_place place;
    const char *name;
    const char *watch, *follow, *orbit, *aboard; /* bodies; at most one is given */
    dvec3 position, attitude_deg;
    bool turn;
    double period_s;
    const show_motion *motion;
    CONFIG_LIST(show_cue) path;
    CONFIG_LIST(show_cue) cuts;
} show_camera;

typedef struct show_sky {
    config_place place;
    double visibility_m, sun_azimuth_deg, sun_elevation_deg;
} show_sky;

typedef struct show_sea {
    config_place place;
    double level, clarity_m, visibility_m, wavelength_m, steepness;
    colour colour;
} show_sea;

typedef struct show {
    config_place place;
    CONFIG_LIST(show_body) bodies;
    CONFIG_LIST(struct show_exercise) exercises;
    CONFIG_LIST(show_camera) cameras;
    colour background;
    const show_sky *sky;
    const show_sea *sea;
    const show_ground *ground;
    double origin_deg[2]; /* latitude and longitude of the world's origin */

    int north; /* among show_norths */
    const show_seabed *seabed;
    CONFIG_LIST(show_wire) wires;
    const show_legend *legend;
    CONFIG_LIST(show_readout) readouts;
    CONFIG_LIST(show_event) events;
    const show_captions *captions;
    const struct show_planetarium *planetarium;
} show;

/* For config_read(). Names are unique, every body that is named exists, and parents form no loop. */
extern const config_section show_section;

/* +X, +Y, -X and -Y. */
extern const dvec3 show_norths[];

/* Also places the sun of a show with no sky. */
extern const show_sky show_default_sky;

/* Finds the body that a key on `line` names, or fails with the names that there are. For "body/link" it
 * finds the body. */
bool show_find_body(const show *show, const char *name, int line, size_t *index, error *error);

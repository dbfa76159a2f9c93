/* A room: its screen, the viewer's nominal eye, and one channel for each projector. In room metres. */
#pragma once

#include <stddef.h>

#include "common/space.h"

#define RIG_CHANNEL_LIMIT 64
#define RIG_NAME_LIMIT 32         /* bytes in a channel's name, with its terminator */
#define RIG_RESOLUTION_LIMIT 8192 /* pixels a side */

typedef enum channel_shape {
    CHANNEL_SPHERE, /* pixels are linear in the screen's own azimuth and elevation */
    CHANNEL_WALL,
} channel_shape;

typedef struct rig_channel {
    char name[RIG_NAME_LIMIT]; /* safe as a file name */
    int width, height;
    channel_shape shape;
    double azimuth_deg[2]; /* sphere: left and right edges */
    dvec3 corners[3];      /* wall: bottom left, bottom right, top left */
} rig_channel;

/* A plain value: it owns nothing, and may be copied. */
typedef struct rig {
    struct {
        dvec3 centre;
        double radius;
        double elevation_deg[2]; /* bottom and top edges */
    } screen;
    dvec3 eye;
    double gamma; /* of the projectors, for blending */
    int samples;  /* 1 is no antialiasing */
    size_t channel_count;
    rig_channel channels[RIG_CHANNEL_LIMIT];
} rig;

/* Three 1920×1080 projectors on 180° of a sphere of radius 2.5 m. */
rig rig_reference(void);

/* Where a channel's picture lands. `across` and `down` run from 0 to 1, from its top left corner. */
dvec3 rig_screen_point(const rig *rig, const rig_channel *channel, double across, double down);

/* The channel's share of the light at that column, where it overlaps others. Shares sum to one. */
double rig_blend_weight(const rig *rig, const rig_channel *channel, double across);

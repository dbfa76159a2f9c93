/* A room: its screen, the viewer's nominal eye, and one channel for each projector. In room metres. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

#include "common/quality.h"
#include "common/space.h"
#include "master/room/light.h"
#include "master/room/screen.h"

#define RIG_CHANNEL_LIMIT 64
#define RIG_NAME_LIMIT 32         /* bytes in a channel's name, with its terminator */
#define RIG_TITLE_LIMIT 64        /* likewise in the rig's own */
#define RIG_RESOLUTION_LIMIT 8192 /* pixels a side */
#define RIG_EYE_SEPARATION_M 0.064

/* How an upright picture lies in the room. Each names the fields of the channel that it reads. */
typedef enum channel_shape {
    CHANNEL_BAND,      /* azimuth_deg, trim: a band of the rig's sphere or cylinder, in its own coordinates */
    CHANNEL_WALL,      /* corners */
    CHANNEL_ANGLES,    /* azimuth_deg, elevation_deg, distance_m: linear in the nominal eye's angles */
    CHANNEL_FISHEYE,   /* part: of the equidistant fisheye frame that covers the rig's dome */
    CHANNEL_FRUSTUM,   /* lens, distance_m: a flat picture that far along the lens's axis */
    CHANNEL_PROJECTOR, /* lens: its rays light the rig's screen where they meet it */
    CHANNEL_MAPPED,    /* part: of the texture coordinates of the rig's mesh */
} channel_shape;

/* A pinhole that looks along its own +X, with +Z up. */
typedef struct rig_lens {
    pose pose;                       /* in the room */
    double left, right, bottom, top; /* tangents of the edges' angles; left and bottom are usually negative */
} rig_lens;

/* A rectangle of a frame that runs from 0 to 1, from its top left corner. It may reach outside. */
typedef struct rig_part {
    double left, top, right, bottom;
} rig_part;

#define RIG_WHOLE ((rig_part){0, 0, 1, 1})

/* What a channel sends for two eyes. Where it holds two pictures, the left eye's is on the left or on top. */
typedef enum channel_stereo {
    STEREO_NONE,
    STEREO_LEFT,
    STEREO_RIGHT,
    STEREO_SIDE_BY_SIDE,
    STEREO_TOP_BOTTOM,
    STEREO_ANAGLYPH,
} channel_stereo;

/* Where a slave that the master starts shows its channel. */
typedef struct channel_outlet {
    bool is_chosen; /* or else in a window, beside the others */
    int monitor;
    int area[4]; /* left, top, width and height in the monitor's pixels, or zeroes for all of it */
} channel_outlet;

typedef struct rig_channel {
    char name[RIG_NAME_LIMIT]; /* safe as a file name */
    int width, height;
    channel_shape shape;
    double azimuth_deg[2];   /* left and right edges */
    double elevation_deg[2]; /* bottom and top edges */
    double trim[2];          /* shares of the screen's height that a band leaves out, below and above */
    double distance_m;
    dvec3 corners[3]; /* bottom left, bottom right, top left */
    rig_part part;
    rig_lens lens;
    int quarter_turns; /* 0 to 3: the upright picture is turned clockwise to be sent, */
    bool is_mirrored;  /* and then its left and right are swapped */
    channel_stereo stereo;
    bool is_globe; /* CHANNEL_ANGLES at infinity, for one eye, with no turn, nudge, warp or light: see globe.h
                    */
    bool is_pinched; /* a globe whose rows get narrower towards the poles */
    channel_outlet outlet;
    channel_light light;
    const struct nudge *nudge;         /* NULL, or its control points */
    const struct warp *warp;           /* NULL, or its installer's */
    const char *warp_account;          /* NULL, or how that was understood, as lines of "topic: text" */
    const struct footprint *footprint; /* by rig_survey() */
} rig_channel;

/* Whatever it points to is immutable and shared among its copies, so any thread may read it. */
typedef struct rig {
    rig_screen screen;
    dvec3 eye;
    double gamma; /* of the projectors, for blending */
    int samples;  /* 1 is no antialiasing */
    rig_light light;
    char name[RIG_TITLE_LIMIT]; /* that slaves find its master by; may be "" */
    double refresh_hz;          /* of its displays; 0 if it does not say */
    quality quality;
    bool adapts_quality; /* lowers it to hold the rate */
    double eye_separation_m;
    bool is_tracked;     /* the eye moves */
    bool is_at_infinity; /* there is no real screen: only a point's direction from the eye counts */
    const struct rig_tracking *tracking; /* NULL with no tracker */
    const char *const *files; /* NULL, or all that it was read from, then NULL; its points may not be there */
    const char *const *warnings; /* NULL, or what looks like a slip in its file, then NULL */
    size_t channel_count;
    rig_channel channels[RIG_CHANNEL_LIMIT];
    struct rig_holdings *holdings;
} rig;

/* A rig that has been copied, read, surveyed or given something to keep must be cleared. */
rig rig_copy(const rig *source);
void rig_clear(rig *rig);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rig, rig_clear)

/* Makes `object` last as long as this rig and the copies that are made of it from now on. Returns it. */
void *rig_keep(rig *rig, void *object, void (*release)(void *object));

/* Three 1920×1080 projectors on 180° of a sphere of radius 2.5 m. */
rig rig_reference(void);

/* Where a point of a channel's picture lands, after every turn, nudge and warp. False if it lights nothing.
 * `across` and `down` run from 0 to 1, from the top left corner of the picture as it is sent. Where a channel
 * sends two pictures, they run over either one. */
bool rig_trace(const rig *rig, const rig_channel *channel, double across, double down, dvec3 *point);

/* The size in pixels of one eye's picture. */
void rig_picture_size(const rig_channel *channel, int size[2]);

/* Of a channel's red, green or blue (0, 1 or 2): its own, or else the rig's. */
double rig_gamma(const rig *rig, const rig_channel *channel, int colour);
double rig_black_level(const rig *rig, const rig_channel *channel, int colour);

/* What the files that draw a planetarium share. Each frame is drawn afresh from its sky_moment. */
#pragma once

#include "master/play/annotation/studio.h"
#include "master/play/planetarium/elbow_room.h"
#include "master/play/planetarium/placards.h"
#include "master/play/planetarium/planetarium.h"

#define LABEL_LIMIT 260
#define LOOSE_SPRITE_LIMIT 64
#define FOCUS_ASIDE 25.5 /* units from the front to the keyword on its left, and to the page on its right */
#define STAR_CORE 0.36   /* of a sprite's radius */

/* Sprites that travel with the frame, at points of the room. */
typedef struct loose_sprites {
    scene_sprite sprites[LOOSE_SPRITE_LIMIT];
    size_t count;
} loose_sprites;

/* A star as this frame has it. */
typedef struct luminary {
    dvec3 point;
    double power;      /* of the lens there */
    double radius_rad; /* of its sprite */
    double light;      /* 1 is usual */
    double presence;   /* 1, or less in a year when it is little used */
} luminary;

typedef struct star_label {
    stored marks; /* white, and hanging from the origin */
    double width, height;
} star_label;

typedef struct legend_item {
    stored marks;
    sheet_place place;
    area box;
} legend_item;

struct planetarium {
    heavens heavens;
    usher *usher;
    placards *placards;

    scene_sprite *sprites[STAR_COLOURINGS];
    uint32_t sprite_blobs[STAR_COLOURINGS];
    uint32_t *papers_by; /* for each star, before each year and after the last */
    star_label *labels;
    size_t label_limit;
    legend_item legends[STAR_COLOURINGS][STARMAP_LEGEND_LIMIT + 1];
    size_t legend_counts[STAR_COLOURINGS];
    const numerals *numerals;
    const GArray *taken; /* by the show's other artwork, in degrees, from `first_taken` on */
    guint first_taken;

    /* Rewritten for each frame. Of the two tableaux, the one that leads is the nearer in time. */
    sky_moment moment;
    sky_lens lens;
    const tableau *leading;
    double emphasis; /* of its subject, which is 0 at the moment when another takes over */
    luminary *luminaries;
    scene_level *levels;
    loose_sprites loose[SCENE__SWARM__SHAPE__RING + 1];
    elbow_room elbow_room;
    size_t legend_berths[2]; /* in the elbow room: its first, and one past its last */
    struct shown_label {
        uint32_t star;
        berth berth;
        double seen;
    } shown[LABEL_LIMIT];
    size_t shown_count;
    berth card;       /* of the page, while a keyword is in focus */
    uint32_t placard; /* the key of the one that is drawn, or 0 */
    struct swarm_entry {
        Scene__Swarm swarm;
        Scene__Records records;
        Scene__Vector vectors[4];
    } swarms[SCENE__SWARM__SHAPE__RING + 2];
    Scene__Swarm *swarm_list[SCENE__SWARM__SHAPE__RING + 2];
};

/* What is `from` in one tableau and `to` in the other, at this moment. */
static inline double faded(const planetarium *sky, double from, double to) {
    return from + (to - from) * eased(sky->moment.fade);
}

/* 1 for what both tableaux share. For anything else it falls to 0 as the lead changes, and rises again. */
static inline double steadiness(const planetarium *sky, bool is_shared) {
    return is_shared ? 1 : eased(fabs(2 * sky->moment.fade - 1));
}

static inline colour star_colour(const planetarium *sky, size_t star) {
    return sky->sprites[sky->leading->colouring][star].colour;
}

/* The parts, which planetarium.c calls in turn. */
void stars_load(planetarium *sky, pack_builder *pack);
void stars_draw(planetarium *sky);
void stars_yield_to_labels(planetarium *sky);
void stars_yield_to_legend(planetarium *sky);
void stars_finish(planetarium *sky, dquat world_from_room, Scene__State *state);

sketch_room arcs_room(void);
void arcs_draw(planetarium *sky, sketch *sketch);

void signs_draw(planetarium *sky, sketch *sketch);

void star_labels_load(planetarium *sky, studio *studio);
void star_labels_draw(planetarium *sky, sketch *sketch);

/* What a show's annotations share, and the contract that each kind of them keeps. */
#pragma once

#include "master/compile/sketch.h"
#include "master/play/cast.h"
#include "master/play/presentation.h"

/* Something whose data can be missing. */
typedef struct watched {
    const char *name;
    const config_place *place;
    const samples *samples;
    const samples *within; /* or NULL. While these are missing too, the notice speaks only for them */
} watched;

typedef struct event {
    const show_event *keys;
    double time;
} event;

typedef struct studio {
    const show *show;
    cast *cast;
    const rig *rig;
    const stamp *stamp;              /* or NULL; only while loading */
    struct planetarium *planetarium; /* or NULL */
    intake *intake;
    sketch *sketch;

    GArray *watched; /* those that the notice speaks for */
    GArray *events;  /* those that happen, in order of time */
    const struct wires *wires;
    GString *account; /* for `check`, as lines of "topic: text" */

    GArray *kept, *taken;
    guint readouts[2]; /* in `taken`: the first of theirs, and one past the last */
    numerals numerals;
} studio;

typedef struct annotation_kind {
    /* Leaves `*loaded` NULL if the show has none of this kind. The studio owns all that it makes. */
    bool (*load)(studio *studio, void **loaded, error *error);

    /* Stays within the room that `load` reserved, and allocates nothing. It may use `loaded` as scratch. */
    void (*draw)(void *loaded, sketch *sketch, double show_time);
} annotation_kind;

extern const annotation_kind wire_annotation, event_annotation, notice_annotation, caption_annotation,
    readout_annotation, legend_annotation, label_annotation, tag_annotation, trail_annotation, dry_annotation;
extern const annotation_kind stamp_annotation, sky_signs_annotation, planetarium_annotation;

studio studio_open(cast *cast, const rig *rig, intake *intake);
void studio_close(studio *studio);

/* These last until the studio closes. */
void *studio_keep(studio *studio, void *object, GDestroyNotify release);
void *studio_allocate(studio *studio, size_t count, size_t size);
const numerals *studio_numerals(studio *studio);

/* The product's own words. */
const text *studio_words(studio *studio, const char *words);

/* Words from the show. Warns at `place` of any character that cannot be drawn. */
const text *studio_text(studio *studio, const config_place *place, const char *utf8, double wrap_em);

/* The size of ordinary text, in degrees. */
double studio_text_size(const studio *studio);

/* Places artwork of a width and height in ems, about its middle. What the spot leaves open is chosen: clear
 * of what was placed before, and as near as can be to `aside_deg` right of the screen's front. At the front
 * itself, where the subject is, it goes as low as fits. Warns at `place`, unless that is NULL, if the artwork
 * runs off the screen. */
sheet_place studio_place(studio *studio, const config_place *place, show_spot spot, double aside_deg,
                         double width, double height);

/* Upright artwork in a direction from the eye, as far away as the screen. */
sheet_place studio_facing(const rig *rig, dvec3 direction, double unit_deg);

/* The samples that say most about how a body moves: its own or a parent's. NULL if it is still. */
const samples *body_samples(const body *body);

/* False while the notice speaks for the body or a parent. */
bool body_is_known(const body *body, double show_time);

typedef struct figure {
    char text[MARKS_NUMBER_LIMIT + 1];
} figure;

/* For mark_number(). The value must be finite. One that is too long gets an exponent. */
figure figure_of(double value, int decimals);

/* As many as give about four figures to the largest value. */
int decimals_for(double largest);

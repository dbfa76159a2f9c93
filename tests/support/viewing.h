/* Reads a frame as a viewer would: its words, and where things are. What it returns lasts until the next call
 * of the same function. */
#pragma once

#include "common/scene.h"
#include "master/play/production_parts.h"
#include "tests/support/shows.h"

typedef struct viewing {
    const bundle *pack;
    frame frame;
    const Scene__State *state;
} viewing;

/* Loads `text` as show.yaml for the reference room, beside the hull.obj of show_loaded(). */
production *production_of(const char *text);
const char *production_refusal(const char *text);

/* For a show of ship_show() with more lines after it. */
#define ship_show_with(table, motion_keys, more) show_joined(ship_show(table, motion_keys), more)
const char *show_joined(const char *first, const char *second);

viewing viewing_of(const bundle *pack, frame frame);
viewing viewing_at(production *production, double show_time);

/* The first sheet whose glyphs, told apart by their pictures in the atlas, spell these words; or NULL. */
const Scene__Sheet *viewing_find(viewing viewing, const char *words);
#define assert_says(viewing, words) cr_assert(viewing_find(viewing, words), "it does not say %s", words)
#define assert_silent_on(viewing, words) cr_assert_not(viewing_find(viewing, words), "it says %s", words)

const void *viewing_records(viewing viewing, const Scene__Records *records, size_t size, size_t *count);

/* In the world. A negative index counts from the end. */
dvec3 viewing_line_point(viewing viewing, size_t line, int index, colour *colour);

dvec3 dvec3_from_vector(const Scene__Vector *vector);

/* Lays out flat artwork, by appending to an array of scene_mark. X is to the right and Y up, and colours are
 * 0xRRGGBBAA. Nothing here allocates while the array has room. */
#pragma once

#include <glib.h>

#include "master/compile/typeset.h"

#define MARKS_NUMBER_LIMIT 16 /* marks in one number */

/* The share of a text's width that lies left of its x. */
#define ALIGN_LEFT 0.0
#define ALIGN_CENTRE 0.5
#define ALIGN_RIGHT 1.0

typedef struct area {
    double left, bottom, right, top;
} area;

static inline bool areas_overlap(area a, area b) {
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

/* Where and how to write. `y` is the baseline. */
typedef struct pen {
    double x, y, size;
    uint32_t colour;
    double align;
} pen;

/* The characters of numbers, shaped once so that any number can be written later. */
typedef struct numerals {
    const text *characters[14];
} numerals;

numerals numerals_make(typeset *typeset);

void mark_box(GArray *marks, area area, double corner, uint32_t colour);
void mark_stroke(GArray *marks, double from_x, double from_y, double to_x, double to_y, double width,
                 uint32_t colour);
void mark_dot(GArray *marks, double x, double y, double diameter, uint32_t colour);

/* These return the x at which the text ends. */
double mark_text(GArray *marks, const text *text, pen pen);

/* `number` is as printf writes one. */
double mark_number(GArray *marks, const numerals *numerals, const char *number, pen pen);
double number_width(const numerals *numerals, const char *number);

/* Text on a dark, rounded plate, whose bottom edge has its middle at the origin. Returns the plate. */
area mark_plate(GArray *marks, const text *text);

/* Colours that all artwork shares. Light is mixed linearly, so a plate must be nearly opaque to look dark. */
#define INK_PLATE 0x0b1622f8u
#define INK_BRIGHT 0xf4f7faffu
#define INK_SOFT 0xa9bccbffu
#define INK_FAINT 0x4d6376ffu
#define INK_ACCENT 0x62c9f2ffu
#define INK_ALERT 0xffbe45ffu

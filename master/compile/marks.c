#include "master/compile/marks.h"

#include "common/memory.h"

static const char numeral_characters[] = "0123456789.-+e";

numerals numerals_make(typeset *typeset) {
    numerals numerals;
    static_assert(COUNT_OF(numerals.characters) == sizeof numeral_characters - 1, "one text for each");
    for (size_t i = 0; i < COUNT_OF(numerals.characters); i++) {
        const char character[] = {numeral_characters[i], '\0'};
        numerals.characters[i] = typeset_shape(typeset, *character == '-' ? "−" : character, 0);
    }
    return numerals;
}

static void add(GArray *marks, uint32_t kind, area ends, double size, uint32_t colour) {
    const scene_mark mark = {.from = {(float)ends.left, (float)ends.bottom},
                             .to = {(float)ends.right, (float)ends.top},
                             .size = (float)size,
                             .colour = colour_unpack(colour),
                             .kind = kind};
    g_array_append_val(marks, mark);
}

void mark_box(GArray *marks, area area, double corner, uint32_t colour) {
    add(marks, SCENE_MARK_BOX, area, corner, colour);
}

void mark_stroke(GArray *marks, double from_x, double from_y, double to_x, double to_y, double width,
                 uint32_t colour) {
    add(marks, SCENE_MARK_STROKE, (area){from_x, from_y, to_x, to_y}, width, colour);
}

void mark_dot(GArray *marks, double x, double y, double diameter, uint32_t colour) {
    mark_stroke(marks, x, y, x, y, diameter, colour);
}

double mark_text(GArray *marks, const text *text, pen pen) {
    const double origin[] = {pen.x - pen.align * text->width * pen.size, pen.y};
    for (size_t i = 0; i < text->count; i++) {
        scene_mark mark = text->glyphs[i];
        for (int axis = 0; axis < 2; axis++) {
            mark.from[axis] = (float)(origin[axis] + mark.from[axis] * pen.size);
            mark.to[axis] = (float)(origin[axis] + mark.to[axis] * pen.size);
        }
        mark.colour = colour_unpack(pen.colour);
        g_array_append_val(marks, mark);
    }
    return origin[0] + text->width * pen.size;
}

static const text *numeral(const numerals *numerals, char character) {
    const char *found = strchr(numeral_characters, character);
    g_assert(found);
    return numerals->characters[found - numeral_characters];
}

double number_width(const numerals *numerals, const char *number) {
    double width = 0;
    for (; *number; number++)
        width += numeral(numerals, *number)->width;
    return width;
}

double mark_number(GArray *marks, const numerals *numerals, const char *number, pen pen) {
    pen.x -= pen.align * number_width(numerals, number) * pen.size;
    pen.align = ALIGN_LEFT;
    for (; *number; number++)
        pen.x = mark_text(marks, numeral(numerals, *number), pen);
    return pen.x;
}

area mark_plate(GArray *marks, const text *text) {
    const area plate = {-text->width / 2 - 0.7, 0, text->width / 2 + 0.7, text->rise + 1.8};
    mark_box(marks, plate, 0.45, INK_PLATE);
    mark_text(marks, text, (pen){0, 0.54, 1, INK_BRIGHT, ALIGN_CENTRE});
    return plate;
}

/* Says when something in the picture has no data, so that a solver that died does not pass for a ship that
 * held still. */
#include "master/config/words.h"
#include "master/play/animator.h"
#include "master/play/annotation/studio.h"
#include "master/play/machine.h"

#define TEXT_LEFT 2.2 /* past the warning sign */
#define SPACE 0.28

typedef enum word { NO_DATA, BEFORE, AFTER, FROM, TO, SECONDS, AND, MORE, SIGN, YET, WORD_COUNT } word;

static const char *const words[] = {"No data for", "before", "after", "from", "to",
                                    "s",           "(and",   "more)", "!",    "yet"};

typedef struct notice {
    const watched *watched;
    const text **names;
    size_t count;
    const text *words[WORD_COUNT];
    const numerals *numerals;
    int decimals;
    sheet_place place;
} notice;

static void watch_bodies(studio *studio) {
    for (size_t i = studio->cast->count + studio->cast->mount_count; i-- > 0;) {
        const body *body = &studio->cast->bodies[i];
        if (body->animator && animator_can_be_missed(studio->cast, body->animator))
            g_array_prepend_vals(
                studio->watched,
                &(watched){body->keys->name, &body->keys->place, &body->animator->span, NULL}, 1);
        if (!body->track || body->keys->motion->when_missing == MISSING_HOLD)
            continue;
        const watched whole = {body->keys->name, &body->keys->place, &body->track->samples, NULL};
        for (size_t j = 0; body->machine && j < body->machine->link_count; j++) {
            const struct body *link = &body->machine->links[j];
            if (link->joint->series)
                g_array_prepend_vals(
                    studio->watched,
                    &(watched){link->keys->name, whole.place, &link->joint->series->samples, whole.samples},
                    1);
        }
        g_array_prepend_val(studio->watched, whole);
    }
}

static bool load_notice(studio *studio, void **loaded, error *error) {
    (void)error;
    watch_bodies(studio);
    if (!studio->watched->len)
        return true;
    notice *notice = *loaded = studio_allocate(studio, 1, sizeof *notice);
    notice->watched = (const watched *)studio->watched->data;
    notice->count = studio->watched->len;
    notice->names = studio_allocate(studio, notice->count, sizeof(text *));
    notice->numerals = studio_numerals(studio);
    notice->decimals = MAX(decimals_for(studio->cast->end - studio->cast->start), 1);

    size_t marks = 2 + 3 * MARKS_NUMBER_LIMIT, name_marks = 0;
    for (word i = 0; i < WORD_COUNT; i++) {
        notice->words[i] = studio_words(studio, words[i]);
        marks += 2 * notice->words[i]->count;
    }
    double name_width = 0;
    for (size_t i = 0; i < notice->count; i++) {
        const phrase name = quoted(notice->watched[i].name);
        notice->names[i] = studio_text(studio, notice->watched[i].place, name.text, 0);
        name_marks = MAX(name_marks, notice->names[i]->count);
        name_width = fmax(name_width, notice->names[i]->width);
    }
    notice->place = studio_place(studio, NULL, (show_spot)SHOW_ANY_SPOT, 0, name_width + 26, 1.8);
    sketch_reserve(studio->sketch, (sketch_room){.sheets = 1, .marks = marks + name_marks});
    return true;
}

/* Writes a line of words and numbers, or with no marks only measures it. */
typedef struct line {
    const notice *notice;
    GArray *marks;
    pen pen;
} line;

static void say(line *line, const text *text) {
    if (line->marks)
        mark_text(line->marks, text, line->pen);
    line->pen.x += text->width + SPACE;
}

static void say_number(line *line, word before, double value, int decimals, word after) {
    const notice *notice = line->notice;
    const figure figure = figure_of(value, decimals);
    say(line, notice->words[before]);
    if (line->marks)
        mark_number(line->marks, notice->numerals, figure.text, line->pen);
    line->pen.x += number_width(notice->numerals, figure.text) + SPACE;
    say(line, notice->words[after]);
}

static void say_missing(line *line, size_t first, size_t count, double show_time) {
    const notice *notice = line->notice;
    const samples *samples = notice->watched[first].samples;
    const coverage coverage = samples_coverage(samples, show_time);
    const bracket at = samples_bracket(samples, show_time);
    say(line, notice->words[NO_DATA]);
    say(line, notice->names[first]);
    if (samples->live.head == DATA_NOT_YET)
        say(line, notice->words[YET]);
    else
        say_number(line,
                   coverage == DATA_GAP     ? FROM
                   : coverage == DATA_ENDED ? AFTER
                                            : BEFORE,
                   *samples_row(samples, at.index), notice->decimals, SECONDS);
    if (coverage == DATA_GAP)
        say_number(line, TO, *samples_row(samples, at.next), notice->decimals, SECONDS);
    if (count > 1)
        say_number(line, AND, (double)count - 1, 0, MORE);
}

static bool is_missing(const watched *watched, double show_time) {
    return samples_coverage(watched->samples, show_time) != DATA_PRESENT &&
           (!watched->within || samples_coverage(watched->within, show_time) == DATA_PRESENT);
}

static void draw_notice(void *loaded, sketch *sketch, double show_time) {
    const notice *notice = loaded;
    size_t first = 0, count = 0;
    for (size_t i = notice->count; i-- > 0;)
        if (is_missing(&notice->watched[i], show_time))
            first = i, count++;
    if (!count)
        return;

    line measured = {notice, NULL, {.x = TEXT_LEFT}};
    say_missing(&measured, first, count, show_time);
    const double half = (measured.pen.x + 0.4) / 2;
    line drawn = {
        notice, sketch_sheet(sketch, notice->place), {TEXT_LEFT - half, -0.36, 1, INK_ALERT, ALIGN_LEFT}};
    mark_box(drawn.marks, (area){-half, -0.9, half, 0.9}, 0.45, INK_PLATE);
    mark_dot(drawn.marks, 1.1 - half, 0, 1.2, INK_ALERT);
    mark_text(drawn.marks, notice->words[SIGN], (pen){1.1 - half, -0.36, 1, INK_PLATE | 0xff, ALIGN_CENTRE});
    say_missing(&drawn, first, count, show_time);
}

const annotation_kind notice_annotation = {load_notice, draw_notice};

/* The panels of a show's `hud`. Lengths are in ems, from the panel's middle. */
#include "common/memory.h"
#include "master/play/annotation/chart.h"

#define PADDING 0.9
#define GAP 0.9
#define ROW_HEIGHT 1.65
#define TITLE_HEIGHT 2.1
#define FOOTNOTE_HEIGHT 1.3
#define VALUE_SIZE 1.2
#define SMALL_SIZE 0.74
#define LEAST_WIDTH 13
#define USUAL_ASIDE_DEG (-74)

typedef struct readout_row {
    const show_meter *keys;
    const meter *meter;
    const text *label, *unit, *remark, *sides[2];
    int decimals;
    double baseline;
    bool has_chart;
    chart chart;
} readout_row;

typedef struct panel {
    readout_row *rows;
    size_t row_count;
    const text *title, *footnote;
    double width, height, value_right;
    sheet_place place;
    stored backdrop;
} panel;

typedef struct readouts {
    panel *panels;
    size_t count;
    const numerals *numerals;
    const text *no_data, *hidden;
    const cast *cast;
    stored lone_footnote; /* in the place of the first panel, if that has one and is hidden */
} readouts;

/* Rounding comes first, so that a heading never reads 360 and no side is claimed for a heel of 0.0. */
static double rounded(const readout_row *row, double value) {
    const double step = pow(10, -row->decimals),
                 shown = fabs(value) < 1e15 ? round(value / step) * step : value;
    return row->meter->digits ? fmod(shown, row->meter->turn) : shown;
}

static figure figure_in(const readout_row *row, double shown) {
    figure figure = figure_of(row->sides[0] ? fabs(shown) : shown, row->decimals);
    for (int digits = (int)strcspn(figure.text, "."); digits < row->meter->digits; digits++) {
        memmove(figure.text + 1, figure.text, MARKS_NUMBER_LIMIT);
        figure.text[0] = '0';
    }
    return figure;
}

static bool load_row(studio *studio, readout_row *row, const show_meter *keys, const body *body,
                     error *error) {
    const meter *meter = row->meter = meter_make(studio, keys, body, error);
    if (!meter)
        return false;
    row->keys = keys;
    row->decimals = key_given(keys, decimals) ? keys->decimals : meter->decimals;
    row->label = studio_text(studio, &keys->place, keys->label ? keys->label : meter->name, 0);
    g_autofree char *unit = g_strconcat(g_str_equal(meter->unit, "°") ? "" : " ", meter->unit, NULL);
    row->unit = studio_text(studio, &keys->place, unit, 0);
    row->remark = meter->remark ? studio_words(studio, meter->remark) : NULL;
    const char *const *sides = keys->sides[0] ? keys->sides : meter->sides;
    for (int i = 0; i < 2 && sides[i]; i++)
        row->sides[i] = studio_text(studio, &keys->place, sides[i], 0);
    return true;
}

static double width_of(const text *text) {
    return text ? text->width : 0;
}

static size_t count_of(const text *text) {
    return text ? text->count : 0;
}

static void measure(studio *studio, const readouts *readouts, panel *panel) {
    double labels = 0, values = 0, tails = 0;
    size_t marks = 0;
    panel->height =
        2 * PADDING - 0.5 + (panel->title ? TITLE_HEIGHT : 0) + (panel->footnote ? FOOTNOTE_HEIGHT : 0);
    for (const readout_row *row = panel->rows; row < panel->rows + panel->row_count; row++) {
        labels = fmax(labels, row->label->width);
        values = fmax(values, fmax(number_width(readouts->numerals, figure_in(row, row->meter->low).text),
                                   number_width(readouts->numerals, figure_in(row, row->meter->high).text)));
        const double words =
            fmax(width_of(row->remark), fmax(width_of(row->sides[0]), width_of(row->sides[1])));
        tails = fmax(tails, row->unit->width + (words > 0 ? words + 0.4 : 0));
        panel->height += ROW_HEIGHT + (row->has_chart ? CHART_HEIGHT : 0);
        marks += MARKS_NUMBER_LIMIT + row->unit->count + count_of(row->remark) +
                 MAX(count_of(row->sides[0]), count_of(row->sides[1]));
    }
    values = fmax(values * VALUE_SIZE, readouts->no_data->width);
    const double widest = fmax(width_of(panel->title), width_of(panel->footnote) * SMALL_SIZE);
    panel->width = fmax(LEAST_WIDTH, fmax(labels + GAP + values + tails, widest) + 2 * PADDING);
    panel->value_right = panel->width / 2 - PADDING - tails;
    sketch_reserve(studio->sketch, (sketch_room){.sheets = 2, .marks = marks});
}

static void lay_out(studio *studio, panel *panel) {
    GArray *marks = sketch_stored_marks(studio->sketch);
    const double right = panel->width / 2 - PADDING, left = -right;
    double y = panel->height / 2 - PADDING + 0.3;
    mark_box(marks, (area){left - PADDING, -panel->height / 2, right + PADDING, panel->height / 2}, 0.6,
             INK_PLATE);
    if (panel->title) {
        y -= TITLE_HEIGHT;
        mark_stroke(marks, left, y + 0.3, right, y + 0.3, 0.05, INK_FAINT);
        mark_text(marks, panel->title, (pen){left, y + 0.95, 1, INK_BRIGHT, ALIGN_LEFT});
    }
    for (readout_row *row = panel->rows; row < panel->rows + panel->row_count; row++) {
        row->baseline = y - ROW_HEIGHT + 0.42;
        mark_text(marks, row->label, (pen){left, row->baseline, 1, INK_SOFT, ALIGN_LEFT});
        y -= ROW_HEIGHT + (row->has_chart ? CHART_HEIGHT : 0);
    }
    if (panel->footnote)
        mark_text(marks, panel->footnote,
                  (pen){left, y - FOOTNOTE_HEIGHT + 0.25, SMALL_SIZE, INK_SOFT, ALIGN_LEFT});
    panel->backdrop = sketch_store(studio->sketch, marks);

    for (readout_row *row = panel->rows; row < panel->rows + panel->row_count; row++)
        if (row->has_chart)
            row->chart =
                chart_make(studio, row->meter,
                           (area){left, row->baseline - 0.42 - CHART_HEIGHT, right, row->baseline - 0.42});
}

/* The time, and whatever the body's motion records. */
static size_t usual_readings(studio *studio, const show_readout *keys, const body *body,
                             const show_meter **readings) {
    const bool turns = body && (!body->track || body->track->has_rotation);
    const bool travels = body && (body->parent || (body->track && body->track->has_position));
    const bool wanted[] = {[METER_TIME] = true,
                           [METER_HEEL] = turns,
                           [METER_TRIM] = turns,
                           [METER_HEADING] = turns,
                           [METER_SPEED] = travels};
    show_meter *usual = studio_allocate(studio, COUNT_OF(wanted), sizeof *usual);
    size_t count = 0;
    for (meter_quantity quantity = 0; quantity < COUNT_OF(wanted); quantity++)
        if (wanted[quantity])
            usual[count++] = (show_meter){.place = {.file = keys->place.file, .line = keys->place.line},
                                          .quantity = quantity};
    *readings = usual;
    return count;
}

static bool load_panel(studio *studio, const readouts *readouts, panel *panel, const show_readout *keys,
                       error *error) {
    const body *body = meter_usual_body(studio->cast);
    if (keys->body && !(body = cast_find(studio->cast, keys->body, key_line(keys, body), error)))
        return false;
    const show_meter *readings = keys->readings.items;
    panel->row_count =
        key_given(keys, readings) ? keys->readings.count : usual_readings(studio, keys, body, &readings);
    panel->rows = studio_allocate(studio, panel->row_count, sizeof(readout_row));
    for (size_t i = 0; i < panel->row_count; i++)
        if (!load_row(studio, &panel->rows[i], &readings[i], body, error))
            return false;
    /* A chart spans the whole run, which a live one does not have yet. */
    for (readout_row *row = panel->rows; row < panel->rows + panel->row_count; row++) {
        row->has_chart = row->keys->chart && !body_is_live(row->meter->body);
        if (row->keys->chart && !row->has_chart)
            warn_at_key(studio->intake, row->keys, chart,
                        "this chart is drawn in a recording of the run, but not live");
    }

    const char *title = keys->title ? keys->title : keys->body;
    panel->title = title ? studio_text(studio, &keys->place, title, 0) : NULL;
    if (panel == readouts->panels && studio->show->sea && studio->show->sea->steepness > 0)
        panel->footnote = studio_words(studio, "Waves are decorative: they move nothing");
    measure(studio, readouts, panel);
    lay_out(studio, panel);
    const bool goes_left = (panel - readouts->panels) % 2 == 0;
    panel->place = studio_place(studio, &keys->place, keys->spot,
                                goes_left ? USUAL_ASIDE_DEG : -USUAL_ASIDE_DEG, panel->width, panel->height);
    return true;
}

static stored lay_out_lone_footnote(studio *studio, const panel *panel) {
    GArray *marks = sketch_stored_marks(studio->sketch);
    const double half = panel->footnote->width * SMALL_SIZE / 2 + PADDING, bottom = -panel->height / 2;
    mark_box(marks, (area){-half, bottom, half, bottom + ROW_HEIGHT}, 0.45, INK_PLATE);
    mark_text(marks, panel->footnote, (pen){0, bottom + 0.56, SMALL_SIZE, INK_SOFT, ALIGN_CENTRE});
    return sketch_store(studio->sketch, marks);
}

static bool load_readouts(studio *studio, void **loaded, error *error) {
    const size_t count = studio->show->readouts.count;
    if (!count)
        return true;
    readouts *readouts = *loaded = studio_allocate(studio, 1, sizeof *readouts);
    *readouts = (struct readouts){studio_allocate(studio, count, sizeof(panel)),
                                  count,
                                  studio_numerals(studio),
                                  studio_words(studio, "no data"),
                                  studio_words(studio, "hidden"),
                                  .cast = studio->cast};
    studio->readouts[0] = studio->taken->len;
    for (size_t i = 0; i < count; i++)
        if (!load_panel(studio, readouts, &readouts->panels[i], &studio->show->readouts.items[i], error))
            return false;
    studio->readouts[1] = studio->taken->len;
    if (readouts->panels->footnote)
        readouts->lone_footnote = lay_out_lone_footnote(studio, readouts->panels);
    return true;
}

static void draw_value(const readouts *readouts, const readout_row *row, GArray *marks, double right,
                       double show_time) {
    if (!body_is_shown(row->meter->body)) {
        mark_text(marks, readouts->hidden, (pen){right, row->baseline, 1, INK_SOFT, ALIGN_RIGHT});
        return;
    }
    const double value = meter_at(row->meter, show_time);
    if (isnan(value)) {
        mark_text(marks, readouts->no_data, (pen){right, row->baseline, 1, INK_ALERT, ALIGN_RIGHT});
        return;
    }
    const double shown = rounded(row, value);
    mark_number(marks, readouts->numerals, figure_in(row, shown).text,
                (pen){right, row->baseline, VALUE_SIZE, INK_BRIGHT, ALIGN_RIGHT});
    const bool is_raised = g_str_equal(row->meter->unit, "°");
    pen pen = {right, row->baseline, is_raised ? VALUE_SIZE : 1, INK_BRIGHT, ALIGN_LEFT};
    pen.x = mark_text(marks, row->unit, pen) + 0.3;
    pen.size = 1;
    if (row->sides[0] && shown != 0) {
        mark_text(marks, row->sides[shown < 0], pen);
    } else if (row->remark) {
        pen.colour = INK_SOFT;
        mark_text(marks, row->remark, pen);
    }
}

/* Whether it measures bodies, and none that is shown. */
static bool is_all_hidden(const panel *panel) {
    bool has_body = false;
    for (const readout_row *row = panel->rows; row < panel->rows + panel->row_count; row++) {
        if (row->meter->body && body_is_shown(row->meter->body))
            return false;
        has_body |= row->meter->body != NULL;
    }
    return has_body;
}

static void draw_readouts(void *loaded, sketch *sketch, double show_time) {
    const readouts *readouts = loaded;
    for (const panel *panel = readouts->panels; panel < readouts->panels + readouts->count; panel++) {
        if (readouts->cast->hides[LAYER_READOUTS] || is_all_hidden(panel)) {
            if (panel->footnote)
                sketch_stored_sheet(sketch, panel->place, readouts->lone_footnote);
            continue;
        }
        sketch_stored_sheet(sketch, panel->place, panel->backdrop);
        GArray *marks = sketch_sheet(sketch, panel->place);
        for (const readout_row *row = panel->rows; row < panel->rows + panel->row_count; row++)
            draw_value(readouts, row, marks, panel->value_right, show_time);
        for (const readout_row *row = panel->rows; row < panel->rows + panel->row_count; row++)
            if (row->has_chart && body_is_shown(row->meter->body))
                chart_draw(&row->chart, sketch, panel->place, show_time);
    }
}

const annotation_kind readout_annotation = {load_readouts, draw_readouts};

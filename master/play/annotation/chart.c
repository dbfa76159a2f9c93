#include "master/play/annotation/chart.h"

#define BUCKETS 150
#define FIGURE_SIZE 0.68
#define CURVE_WIDTH 0.11

typedef struct vertex {
    double time, value;
    bool is_joined; /* to the one before */
} vertex;

/* Each bucket gives its first, lowest, highest and last samples, so that no peak is lost however long the
 * run. */
static void flush(GArray *curve, vertex bucket[4]) {
    const bool falls = bucket[2].time < bucket[1].time;
    const vertex ordered[] = {bucket[0], bucket[1 + falls], bucket[2 - falls], bucket[3]};
    for (int i = 0; i < 4; i++)
        if (i == 0 || ordered[i].time > ordered[i - 1].time)
            g_array_append_vals(curve, &ordered[i], 1);
}

static GArray *trace(const chart *chart) {
    const meter *meter = chart->meter;
    GArray *curve = g_array_new(false, false, sizeof(vertex));
    vertex bucket[4], before = {.value = NAN};
    bool is_open = false;
    for (size_t i = 0; i < meter->times->count; i++) {
        vertex here = {.time = samples_time(meter->times, i)};
        here.value = meter_at(meter, here.time);
        here.is_joined = i > 0 && !isnan(before.value + here.value) && !meter->times->gap_after[i - 1] &&
                         !(meter->turn > 0 && fabs(here.value - before.value) > meter->turn / 2);
        before = here;
        const bool is_due = is_open && (here.time - bucket[0].time) * BUCKETS > chart->end - chart->start;

        /* Breaks that are too many to see are drawn through, which bounds the size of the curve. */
        if (is_open && (is_due || (!here.is_joined && curve->len < 16 * BUCKETS))) {
            flush(curve, bucket);
            is_open = false;
        }
        if (isnan(here.value))
            continue;
        if (!is_open)
            bucket[0] = bucket[1] = bucket[2] = here;
        bucket[1] = here.value < bucket[1].value ? here : bucket[1];
        bucket[2] = here.value > bucket[2].value ? here : bucket[2];
        bucket[3] = here;
        is_open = true;
    }
    if (is_open)
        flush(curve, bucket);
    return curve;
}

static double x_of(const chart *chart, double time) {
    const double share = chart->end > chart->start ? (time - chart->start) / (chart->end - chart->start) : 0;
    return chart->plot.left + (chart->plot.right - chart->plot.left) * CLAMP(share, 0, 1);
}

static double y_of(const chart *chart, double value) {
    const double share =
        chart->high > chart->low ? (value / 2 - chart->low / 2) / (chart->high / 2 - chart->low / 2) : 0.5;
    return chart->plot.bottom + (chart->plot.top - chart->plot.bottom) * CLAMP(share, 0, 1);
}

static void mark_curve(GArray *marks, const chart *chart, const GArray *curve, uint32_t colour) {
    for (guint i = 0; i < curve->len; i++) {
        const vertex *to = &g_array_index(curve, vertex, i), *from = to->is_joined && i ? to - 1 : to;
        mark_stroke(marks, x_of(chart, from->time), y_of(chart, from->value), x_of(chart, to->time),
                    y_of(chart, to->value), CURVE_WIDTH, colour);
    }
}

static void mark_rules(GArray *marks, const chart *chart, const GArray *events) {
    const area plot = chart->plot;
    mark_box(marks, (area){plot.left - 0.2, plot.bottom - 0.2, plot.right + 0.2, plot.top + 0.2}, 0.2,
             0x16293aff);
    if (chart->low <= 0 && chart->high >= 0)
        mark_stroke(marks, plot.left, y_of(chart, 0), plot.right, y_of(chart, 0), 0.04, INK_FAINT);
    for (guint i = 0; i < events->len; i++) {
        const double x = x_of(chart, g_array_index(events, event, i).time);
        mark_stroke(marks, x, plot.bottom, x, plot.top, 0.035, INK_FAINT);
    }
}

chart chart_make(studio *studio, const meter *meter, area frame) {
    chart chart = {.meter = meter, .start = studio->cast->start, .end = studio->cast->end};
    g_autoptr(GArray) curve = trace(&chart);
    double *times = studio_allocate(studio, curve->len, sizeof *times);
    for (guint i = 0; i < curve->len; i++) {
        const vertex *vertex = &g_array_index(curve, struct vertex, i);
        chart.low = i ? fmin(chart.low, vertex->value) : vertex->value;
        chart.high = i ? fmax(chart.high, vertex->value) : vertex->value;
        times[i] = vertex->time;
    }
    chart.played_times = times;

    /* A steady value must not have its rounding errors blown up to fill the chart. */
    const double lacking = fmax(2 * pow(10, -meter->decimals) - (chart.high - chart.low), 0);
    chart.low -= lacking / 2, chart.high += lacking / 2;

    const numerals *numerals = studio_numerals(studio);
    const figure low = figure_of(chart.low, meter->decimals), high = figure_of(chart.high, meter->decimals);
    const double gutter =
        FIGURE_SIZE * fmax(3, fmax(number_width(numerals, low.text), number_width(numerals, high.text)));
    chart.plot = (area){frame.left + gutter + 0.6, frame.bottom + 1.4, frame.right - 0.2, frame.top - 0.4};
    const area plot = chart.plot;

    GArray *marks = sketch_stored_marks(studio->sketch);
    mark_rules(marks, &chart, studio->events);
    mark_curve(marks, &chart, curve, 0x64809aff);
    pen pen = {plot.left - 0.6, plot.top - 0.35, FIGURE_SIZE, INK_SOFT, ALIGN_RIGHT};
    mark_number(marks, numerals, high.text, pen);
    pen.y = plot.bottom - 0.1;
    mark_number(marks, numerals, low.text, pen);

    const int decimals = MAX(decimals_for(chart.end - chart.start) - 2, 0);
    const text *seconds = studio_words(studio, " s");
    pen.y = frame.bottom + 0.45, pen.x = plot.right + 0.2;
    mark_text(marks, seconds, pen);
    pen.x -= seconds->width * FIGURE_SIZE;
    mark_number(marks, numerals, figure_of(chart.end, decimals).text, pen);
    pen.x = plot.left - 0.2, pen.align = ALIGN_LEFT;
    mark_number(marks, numerals, figure_of(chart.start, decimals).text, pen);
    chart.backdrop = sketch_store(studio->sketch, marks);

    mark_curve(marks, &chart, curve, INK_ACCENT);
    chart.played = sketch_store(studio->sketch, marks);
    sketch_reserve(studio->sketch, (sketch_room){.sheets = 3, .marks = 2});
    return chart;
}

void chart_draw(const chart *chart, sketch *sketch, sheet_place place, double show_time) {
    stored played = {chart->played.first, 0};
    while (played.count < chart->played.count && chart->played_times[played.count] <= show_time)
        played.count++;
    sketch_stored_sheet(sketch, place, chart->backdrop);
    sketch_stored_sheet(sketch, place, played);

    GArray *marks = sketch_sheet(sketch, place);
    const double x = x_of(chart, show_time), value = meter_at(chart->meter, show_time);
    mark_stroke(marks, x, chart->plot.bottom - 0.15, x, chart->plot.top + 0.15, 0.06, INK_BRIGHT);
    if (!isnan(value))
        mark_dot(marks, x, y_of(chart, value), 0.42, INK_BRIGHT);
}

/* Finds when a show's events happen, and draws their captions. */
#include "common/order.h"
#include "master/config/words.h"
#include "master/play/annotation/meter.h"

#define CAPTION_SCALE 1.3 /* of ordinary text */
#define CAPTION_WRAP_EM 30
#define CAPTIONS_IN_A_RUN 12 /* sets how long one stays, unless the show says */
#define STILL_CAPTION_S 5

static bool has_reached(const show_event *keys, double value) {
    return key_given(keys, passes)  ? fabs(value) >= keys->passes
           : key_given(keys, above) ? value >= keys->above
                                    : value <= keys->below;
}

/* The first time that the threshold is reached from the other side, or NaN. */
static double find_crossing(studio *studio, const show_event *keys, const meter *meter) {
    double before = NAN, value_before = NAN;
    for (size_t i = 0; i < meter->times->count; i++) {
        double after = samples_time(meter->times, i);
        const double value = meter_at(meter, after);
        if (isnan(value))
            continue;
        const bool wraps = meter->turn > 0 && fabs(value - value_before) > meter->turn / 2;
        if (isnan(before) || wraps || has_reached(keys, value_before) || !has_reached(keys, value)) {
            before = after, value_before = value;
            continue;
        }
        if (isnan(meter_at(meter, (before + after) / 2))) {
            warn_at_key(studio->intake, keys, when,
                        "event %s falls in a gap, from %.15g s to %.15g s, and is put at the end of it; give "
                        "it a `time` if you know better",
                        quoted(keys->name).text, before, after);
            return after;
        }
        for (int halving = 0; halving < 60; halving++) {
            const double middle = (before + after) / 2;
            *(has_reached(keys, meter_at(meter, middle)) ? &after : &before) = middle;
        }
        return after;
    }
    warn_at_key(studio->intake, keys, when,
                "event %s never happens, as %s does not cross its threshold; change or remove it",
                quoted(keys->name).text, quoted(meter->name).text);
    return NAN;
}

static int by_time(const void *a, const void *b) {
    const event *first = a, *second = b;
    return ORDER_OF(first->time, second->time);
}

static bool load_events(studio *studio, void **loaded, error *error) {
    (void)loaded;
    const cast *cast = studio->cast;
    for (size_t i = 0; i < studio->show->events.count; i++) {
        const show_event *keys = &studio->show->events.items[i];
        const meter *meter = keys->when ? meter_make(studio, keys->when, NULL, error) : NULL;
        if (keys->when && !meter)
            return false;
        if (meter && body_is_streaming(meter->body)) {
            warn_at_key(studio->intake, keys, when,
                        "event %s is found in a recording of this run, but not live",
                        quoted(keys->name).text);
            continue;
        }
        const event event = {keys, meter ? find_crossing(studio, keys, meter) : keys->time_s};
        if (cast->end > cast->start && (event.time < cast->start || event.time > cast->end))
            warn_at_key(studio->intake, keys, time_s,
                        "event %s is outside the run; give a time from %.15g s to %.15g s",
                        quoted(keys->name).text, cast->start, cast->end);
        if (!isnan(event.time))
            g_array_append_val(studio->events, event);
    }
    g_array_sort(studio->events, by_time);
    for (guint i = 0; i < studio->events->len; i++) {
        const event *event = &g_array_index(studio->events, struct event, i);
        g_string_append_printf(studio->account, "event: %s at %.3f s\n", quoted(event->keys->name).text,
                               event->time);
    }
    return true;
}

const annotation_kind event_annotation = {.load = load_events};

typedef struct caption {
    double from, to;
    stored artwork;
} caption;

typedef struct captions {
    sheet_place place; /* of the middle of their bottom edge */
    size_t count;
    caption *items;
} captions;

static bool load_captions(studio *studio, void **loaded, error *error) {
    (void)error;
    captions *captions = studio_allocate(studio, 1, sizeof *captions);
    captions->items = studio_allocate(studio, studio->events->len, sizeof(caption));
    const double span = studio->cast->end - studio->cast->start;
    const double usual_s = span > 0 ? span / CAPTIONS_IN_A_RUN : STILL_CAPTION_S;
    double width = 0, height = 0;
    for (guint i = 0; i < studio->events->len; i++) {
        const event *event = &g_array_index(studio->events, struct event, i);
        const show_event *keys = event->keys;
        if (!keys->caption)
            continue;
        GArray *marks = sketch_stored_marks(studio->sketch);
        const area plate =
            mark_plate(marks, studio_text(studio, &keys->place, keys->caption, CAPTION_WRAP_EM));
        width = fmax(width, 2 * plate.right), height = fmax(height, plate.top);
        captions->items[captions->count++] =
            (caption){event->time, event->time + (key_given(keys, duration_s) ? keys->duration_s : usual_s),
                      sketch_store(studio->sketch, marks)};
    }
    if (!captions->count)
        return true;

    const show_captions *keys = studio->show->captions;
    const show_spot spot = keys ? keys->spot : (show_spot)SHOW_ANY_SPOT;
    const double scale = isnan(spot.size_deg) ? CAPTION_SCALE : 1;
    sheet_place place =
        studio_place(studio, keys ? &keys->place : NULL, spot, 0, width * scale, height * scale);
    place.right = dvec3_scale(place.right, scale), place.up = dvec3_scale(place.up, scale);
    captions->place = sheet_moved(place, 0, -height / 2);
    sketch_reserve(studio->sketch, (sketch_room){.sheets = 1});
    *loaded = captions;
    return true;
}

/* A later caption takes the place of an earlier one. */
static void draw_captions(void *loaded, sketch *sketch, double show_time) {
    const captions *captions = loaded;
    size_t begun = 0;
    while (begun < captions->count && captions->items[begun].from <= show_time)
        begun++;
    if (begun && show_time < captions->items[begun - 1].to)
        sketch_stored_sheet(sketch, captions->place, captions->items[begun - 1].artwork);
}

const annotation_kind caption_annotation = {load_captions, draw_captions};

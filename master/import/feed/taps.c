#include "master/import/feed/taps.h"

#include "common/memory.h"
#include "master/import/feed/window.h"
#include "master/import/motion/geodesy.h"
#include "master/import/motion/track_plan.h"

typedef struct tap {
    samples *samples;
    track *track; /* or else a series */
    series *series;
    config_column column;
    bool converts;
    quantity quantity;

    track_plan plan; /* a series has only its extract */
    const unit *unit;
    double row[TRACK_WIDTH];
    bool has_row;
    double heard_s;
} tap;

struct taps {
    const show_motion *keys;
    const char *source_name;
    intake *intake;
    GArray *all;
    geodesy *geodesy;

    recording *recording;
    extract times;
    bool has_read, has_dates; /* how the first row wrote its time */
    const unit *time_unit;
};

#define FOR_EACH_TAP(each, taps)                                                                             \
    for (struct tap * (each) = (struct tap *)(taps)->all->data, *end = (each) + (taps)->all->len;            \
         (each) < end; (each)++)

taps *taps_make(const show_motion *keys, const char *source_name, intake *intake) {
    taps *taps = allocate(1, sizeof *taps);
    *taps = (struct taps){keys, source_name, intake, .all = g_array_sized_new(false, false, sizeof(tap), 1)};
    return taps;
}

static void unbind(taps *taps) {
    FOR_EACH_TAP (tap, taps)
        extract_clear(&tap->plan.extract);
    extract_clear(&taps->times);
    g_clear_pointer(&taps->recording, recording_free);
    taps->has_read = false;
}

void taps_free(taps *taps) {
    unbind(taps);
    FOR_EACH_TAP (tap, taps)
        series_free(tap->series);
    g_array_unref(taps->all);
    geodesy_close(taps->geodesy);
    free(taps);
}

bool taps_add_track(taps *taps, track *track, error *error) {
    g_array_append_vals(taps->all, &(tap){&track->samples, .track = track}, 1);
    if (!key_given(taps->keys, latitude))
        return true;
    if (!taps->intake->has_origin)
        return fail_at_key(
            error, taps->keys, latitude,
            "live latitudes need the place that the world is centred on; add it to the show, as "
            "in `origin: [59.4, 5.25]`");
    taps->geodesy = geodesy_open(taps->intake->origin_deg, error);
    return taps->geodesy || fail_within_key(error, taps->keys, latitude);
}

void taps_add_series(taps *taps, series *series, const config_column *column, const quantity *as) {
    const tap added = {&series->samples, .series = g_rc_box_acquire(series), .column = *column,
                       .converts = as != NULL, .quantity = as ? *as : QUANTITY_LENGTH};
    g_array_append_val(taps->all, added);
}

void taps_open(taps *taps) {
    FOR_EACH_TAP (tap, taps)
        window_make(tap->samples, tap->samples->width, tap->samples->values, WINDOW_ROWS);
}

static bool bind_tap(tap *tap, const recording *recording, error *error) {
    if (tap->track)
        return track_plan_make(&tap->plan, recording, error);
    extract *extract = &tap->plan.extract;
    if (!recording_read(recording, &tap->column, 1, extract, error))
        return false;
    if (!tap->converts) {
        tap->series->turn = series_turn(recording, extract);
        return true;
    }
    tap->unit = recording_unit(recording, extract->headings[1], tap->quantity, error);
    return tap->unit;
}

bool taps_bind(taps *taps, const clerk *clerk, cell line, error *error) {
    unbind(taps);
    show_motion keys = *taps->keys;
    if (clerk_adds_time(clerk))
        keys.time = (config_column){CLERK_TIME_TITLE, 0, keys.place.file, keys.place.line};
    GString *text = g_string_append_len(g_string_new(clerk_head(clerk)), line.text, (gssize)line.length);
    table *table = recording_parse_table(&keys, taps->source_name, g_string_free_to_bytes(text), error);
    taps->recording = table ? recording_of_rows(&keys, table, taps->intake, error) : NULL;
    if (!taps->recording || !recording_read(taps->recording, NULL, 0, &taps->times, error))
        return false;
    FOR_EACH_TAP (tap, taps)
        if (!bind_tap(tap, taps->recording, error))
            return false;
    return true;
}

void taps_describe_newest(const taps *taps) {
    const tap *newest = &g_array_index(taps->all, tap, taps->all->len - 1);
    series_describe(newest->series, taps->recording, &newest->plan.extract);
}

static bool read_tap(taps *taps, tap *tap, const row *row, error *error) {
    extract *extract = &tap->plan.extract;
    if (!recording_read_row(taps->recording, row, extract, error))
        return false;
    tap->has_row = extract->samples.count;
    if (tap->has_row && tap->track)
        return track_convert_row(tap->track, &tap->plan, taps->geodesy, tap->row, error);
    const double *values = extract->samples.values;
    if (tap->has_row)
        tap->row[0] = values[0], tap->row[1] = tap->unit ? unit_apply(tap->unit, values[1]) : values[1];
    return true;
}

static const char *lacking_title(const tap *tap) {
    const extract *extract = &tap->plan.extract;
    size_t slot = extract->samples.width - 1;
    while (slot > 0 && !isnan(extract->samples.values[slot]))
        slot--;
    return extract->headings[slot]->title;
}

verdict taps_read(taps *taps, cell line, row *scratch, double *time, error *error) {
    extract *times = &taps->times;
    if (!row_split(scratch, line.text, line.text + line.length, ',')) {
        fail(error, "it is past the limit of %zu bytes", TABLE_LINE_LIMIT);
        return ROW_MALFORMED;
    }
    if (!recording_read_row(taps->recording, scratch, times, error))
        return ROW_MALFORMED;
    if (!times->samples.count ||
        (taps->has_read && (times->has_dates != taps->has_dates || times->time_unit != taps->time_unit))) {
        fail(error, "%s holds no time, or one that is written unlike the others",
             quoted(times->headings[0]->title).text);
        return ROW_MALFORMED;
    }
    taps->has_read = true, taps->has_dates = times->has_dates, taps->time_unit = times->time_unit;
    *time = times->samples.values[0];

    const tap *lacking = NULL;
    bool has_data = false;
    FOR_EACH_TAP (tap, taps) {
        if (!read_tap(taps, tap, scratch, error))
            return ROW_MALFORMED;
        has_data |= tap->has_row && tap->plan.extract.samples.width > 1;
        lacking = tap->has_row ? lacking : tap;
    }
    if (has_data || !lacking)
        return ROW_TAKEN;
    fail(error, "it has no value for %s", quoted(lacking_title(lacking)).text);
    return ROW_NOT_MINE;
}

void taps_hear(taps *taps, double arrived_s) {
    FOR_EACH_TAP (tap, taps)
        tap->heard_s = tap->has_row ? fmax(tap->heard_s, arrived_s) : tap->heard_s;
}

void taps_keep(taps *taps, double gap_s) {
    FOR_EACH_TAP (tap, taps)
        if (tap->has_row)
            window_insert(tap->samples, tap->row, *tap->row - window_newest(tap->samples) > gap_s);
}

void taps_reset(taps *taps) {
    FOR_EACH_TAP (tap, taps)
        window_reset(tap->samples);
}

void taps_cue(taps *taps, double shift_s, double since_s, double stale_before_s) {
    FOR_EACH_TAP (tap, taps) {
        samples *samples = tap->samples;
        samples->live.shift_s = shift_s, samples->live.since_s = since_s + shift_s;
        if (!samples_are_blank(samples))
            samples->live.head = tap->heard_s < stale_before_s ? DATA_ENDED : DATA_PRESENT;
    }
}

const char *taps_starved(const taps *taps) {
    FOR_EACH_TAP (tap, taps)
        if (samples_are_blank(tap->samples) && !tap->has_row)
            return lacking_title(tap);
    return NULL;
}

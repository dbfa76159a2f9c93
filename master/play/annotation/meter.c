#include "master/play/annotation/meter.h"

#include "master/config/words.h"
#include "master/import/motion/rotation.h"

#define HEEL_GUIDE_DEG 45

/* Speed is taken over a short while either side, so that rounded positions do not make it flicker. */
#define SPEED_REACH_SHARE 0.001 /* of the run */
#define SPEED_REACH_LIMIT_S 0.5
#define LIVE_SPEED_REACH_S 0.2

static double time_at(const meter *meter, double show_time) {
    (void)meter;
    return show_time;
}

static double wrapped_heel_at(const meter *meter, double show_time) {
    return rotation_heel_deg(body_pose_at(meter->body, show_time).rotation);
}

static double heel_at(const meter *meter, double show_time) {
    if (body_is_streaming(meter->body))
        return wrapped_heel_at(meter, show_time);
    const double guide = samples_mix(&meter->heel_guide, samples_bracket(&meter->heel_guide, show_time), 1);
    return guide + remainder(wrapped_heel_at(meter, show_time) - guide, 360);
}

static dvec3 bow_at(const meter *meter, double show_time) {
    return dquat_rotate(body_pose_at(meter->body, show_time).rotation, (dvec3){1, 0, 0});
}

static double trim_at(const meter *meter, double show_time) {
    return -elevation_deg_of(bow_at(meter, show_time));
}

static double heading_at(const meter *meter, double show_time) {
    const dvec3 bow = bow_at(meter, show_time);
    return fmod(degrees(atan2(dvec3_cross(bow, meter->north).z, dvec3_dot(bow, meter->north))) + 360, 360);
}

static double speed_at(const meter *meter, double show_time) {
    const samples *times = meter->times;
    const double start = samples_start(times), end = samples_end(times);
    if (!(end > start))
        return 0;
    size_t index = samples_bracket(times, show_time).index;
    index -= index > 0 && (index + 1 == times->count || times->gap_after[index]);
    double from = samples_time(times, index), to = samples_time(times, index + 1);
    const double reach =
        times->live.is_on ? LIVE_SPEED_REACH_S : fmin((end - start) * SPEED_REACH_SHARE, SPEED_REACH_LIMIT_S);
    const double earlier = fmax(from - reach, start), later = fmin(to + reach, end);
    if (to - from < reach && samples_coverage(times, earlier) == DATA_PRESENT &&
        samples_coverage(times, later) == DATA_PRESENT)
        from = earlier, to = later;
    const dvec3 run =
        dvec3_sub(body_pose_at(meter->body, to).position, body_pose_at(meter->body, from).position);
    return hypot(run.x, run.y) / (to - from) * meter->scale;
}

static double height_at(const meter *meter, double show_time) {
    return body_pose_at(meter->body, show_time).position.z;
}

static double column_at(const meter *meter, double show_time) {
    const bool is_known = meter->body->keys->motion->when_missing == MISSING_HOLD ||
                          samples_coverage(meter->times, show_time) == DATA_PRESENT;
    return is_known ? series_at(meter->series, show_time) : NAN;
}

static const meter quantities[] = {
    [METER_TIME] = {"Time", "s", .value_at = time_at},
    [METER_HEEL] = {"Heel", "°", .sides = {"to starboard", "to port"}, .decimals = 1, .high = 180,
                    .value_at = heel_at},
    [METER_TRIM] = {"Trim", "°", .sides = {"by the bow", "by the stern"}, .decimals = 1, .high = 90,
                    .value_at = trim_at},
    [METER_HEADING] = {"Heading", "°", .digits = 3, .high = 360, .turn = 360, .value_at = heading_at},
    [METER_SPEED] = {"Speed", "kn", .decimals = 1, .high = 100, .value_at = speed_at, .scale = 1 / KNOT_M_S},
    [METER_HEIGHT] = {"Height", "m", .decimals = 2, .low = -100, .value_at = height_at},
};

/* Keeps the samples on both sides of each step that takes the heel far from the last one kept. */
static void guide_heel(studio *studio, meter *meter) {
    GArray *rows = g_array_new(false, false, sizeof(double[2]));
    double before[2] = {0}, kept_deg = 0;
    for (size_t i = 0; i < meter->times->count; i++) {
        const double time = samples_time(meter->times, i);
        const double row[] = {time, before[1] + remainder(wrapped_heel_at(meter, time) - before[1], 360)};
        if (i == 0 || fabs(row[1] - kept_deg) > HEEL_GUIDE_DEG) {
            g_array_append_vals(rows, before, i > 0);
            g_array_append_vals(rows, row, 1);
            kept_deg = row[1];
        }
        memcpy(before, row, sizeof row);
    }
    meter->heel_guide = (samples){.count = rows->len, .width = 2};
    meter->heel_guide.values = studio_keep(studio, g_array_free(rows, false), g_free);
}

/* Only the start and the end. */
static const samples *whole_span(studio *studio) {
    samples *span = studio_allocate(studio, 1, sizeof *span);
    *span = (samples){2, 1, studio_allocate(studio, 2, sizeof(double)),
                      .gap_after = studio_allocate(studio, 2, sizeof(bool))};
    span->values[0] = studio->cast->start, span->values[1] = studio->cast->end;
    return span;
}

static void state_north(const studio *studio, meter *meter) {
    static const char *const remarks[2][2] = {{"north is +X", "north is −X"}, {"north is +Y", "north is −Y"}};
    meter->north = studio->cast->north;
    meter->remark = remarks[meter->north.y != 0][meter->north.x + meter->north.y < 0];
}

static bool read_column(studio *studio, const show_meter *keys, meter *meter, error *error) {
    if (!meter->body->recording)
        return fail_at_key(error, keys, column,
                           "%s has no motion file of its own, and so no columns; name another `body`",
                           quoted(meter->body->keys->name).text);
    const series *series = studio_keep(studio, series_read(meter->body->recording, &keys->column, error),
                                       (GDestroyNotify)series_free);
    if (!series)
        return false;
    if (keys->unit && *series->unit && g_ascii_strcasecmp(keys->unit, series->unit) != 0)
        return fail_at_key(error, keys, unit,
                           "the file gives this column in %s, and `unit` converts nothing; remove it",
                           quoted(series->unit).text);
    const bool is_open = series->samples.live.is_on;
    *meter = (struct meter){series->name,
                            keys->unit ? keys->unit : series->unit,
                            .decimals = is_open ? 2 : decimals_for(fmax(-series->low, series->high)),
                            .low = is_open ? -9999 : series->low,
                            .high = is_open ? 9999 : series->high,
                            .turn = series->turn,
                            .times = &series->samples,
                            .body = meter->body,
                            .value_at = column_at,
                            .series = series};
    return true;
}

const body *meter_usual_body(const cast *cast) {
    for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++)
        if (body->track && !body->parent)
            return body;
    return cast->count ? cast->bodies : NULL;
}

static bool set_unit(const show_meter *keys, meter *meter, error *error) {
    if (!keys->unit || g_str_equal(keys->unit, meter->unit))
        return true;
    if (keys->quantity != METER_SPEED || !g_str_equal(keys->unit, "m/s"))
        return fail_at_key(error, keys, unit, "%s is in %s%s; remove `unit`", meter->name, meter->unit,
                           keys->quantity == METER_SPEED ? " or m/s" : "");
    meter->unit = keys->unit, meter->scale = 1, meter->decimals = 2;
    return true;
}

const meter *meter_make(studio *studio, const show_meter *keys, const body *body, error *error) {
    const cast *cast = studio->cast;
    if (keys->body && !(body = cast_find(cast, keys->body, key_line(keys, body), error)))
        return NULL;
    meter *meter = studio_allocate(studio, 1, sizeof *meter);
    *meter = quantities[keys->quantity];
    if (keys->quantity == METER_TIME && !column_is_named(&keys->column)) {
        meter->low = cast->start, meter->high = cast->end > cast->start ? cast->end : 1e4;
        meter->decimals = CLAMP(decimals_for(cast->end - cast->start), 1, 3);
    } else if (!(meter->body = body ? body : meter_usual_body(cast))) {
        fail_at_key(error, keys, quantity, "there is no body to measure; add one to `bodies`");
        return NULL;
    }
    if (column_is_named(&keys->column))
        return read_column(studio, keys, meter, error) ? meter : NULL;

    meter->times = body_samples(meter->body) ? body_samples(meter->body) : whole_span(studio);
    if (keys->quantity == METER_HEEL)
        guide_heel(studio, meter);
    if (keys->quantity == METER_HEADING)
        state_north(studio, meter);
    return set_unit(keys, meter, error) ? meter : NULL;
}

double meter_at(const meter *meter, double show_time) {
    const double value =
        meter->series || body_is_known(meter->body, show_time) ? meter->value_at(meter, show_time) : NAN;
    return isfinite(value) ? value : NAN;
}

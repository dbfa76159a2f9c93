#include "master/import/motion/series.h"

#include <math.h>

#include "master/import/feed/feed.h"

static bool is_among(const table *table, const config_column *columns, size_t count, size_t wanted) {
    size_t found;
    for (size_t i = 0; i < count; i++)
        if (column_is_named(&columns[i]) && table_find(table, &columns[i], &found, &(error){0}) &&
            found == wanted)
            return true;
    return false;
}

/* The motion's own columns also have the units that its keys and format give them. */
static const unit *known_unit(const recording *recording, const heading *heading, size_t column) {
    const show_motion *keys = recording_keys(recording);
    const table *table = recording_table(recording, 0);
    if (is_among(table, keys->position, 3, column))
        return recording_unit(recording, heading, QUANTITY_LENGTH, &(error){0});
    if (is_among(table, keys->attitude, 3, column) || is_among(table, &keys->heading, 1, column))
        return recording_unit(recording, heading, QUANTITY_ANGLE, &(error){0});
    const unit *unit = unit_find(heading->unit);
    return unit && unit->quantity == QUANTITY_ANGLE ? unit : NULL;
}

double series_turn(const recording *recording, const extract *extract) {
    const unit *unit = known_unit(recording, extract->headings[1], extract->columns[1]);
    return unit && unit->quantity == QUANTITY_ANGLE ? 2 * M_PI / unit_apply(unit, 1) : 0;
}

void series_describe(series *series, const recording *recording, const extract *extract) {
    const heading *heading = extract->headings[1];
    const unit *unit = known_unit(recording, heading, extract->columns[1]);
    /* The end of a name such as speed_m is no sure unit, so it stays in the name. */
    const bool keeps_suffix = heading->is_suffix && !unit;
    const char *unit_text = unit ? unit->name : (keeps_suffix ? "" : heading->unit);
    g_free(series->name), g_free(series->unit);
    series->name = *heading->name ? g_strdup(keeps_suffix ? heading->title : heading->name)
                                  : g_strdup_printf("column %zu", extract->columns[1] + 1);
    series->turn = series_turn(recording, extract);
    series->unit = g_strdup(unit && series->turn > 0 ? (unit->over == 180 ? "°" : "rad") : unit_text);
}

/* With a unit, it converts the values. */
static series *series_from(const recording *recording, extract *extract, const unit *unit) {
    series *series = g_rc_box_new0(struct series);
    series_describe(series, recording, extract);
    series->samples = extract->samples, series->low = INFINITY, series->high = -INFINITY;
    extract->samples = (samples){0};
    for (size_t i = 0; i < series->samples.count; i++) {
        double *value = &samples_row(&series->samples, i)[1];
        *value = unit ? unit_apply(unit, *value) : *value;
        series->low = fmin(series->low, *value), series->high = fmax(series->high, *value);
    }
    return series;
}

static series *read_rows(const recording *recording, const config_column *column, const quantity *as,
                         error *error) {
    extract extract;
    const bool is_read = recording_read(recording, column, 1, &extract, error);
    const unit *unit = is_read && as ? recording_unit(recording, extract.headings[1], *as, error) : NULL;
    series *series = is_read && (unit || !as) ? series_from(recording, &extract, unit) : NULL;
    extract_clear(&extract);
    return series;
}

static series *read_any(const recording *recording, const config_column *column, const quantity *as,
                        error *error) {
    series *series = recording_has_rows(recording) ? read_rows(recording, column, as, error) : NULL;
    if (!recording_feed(recording) || (!series && recording_has_rows(recording)))
        return series;
    return feed_series(recording_feed(recording), series, column, as, error);
}

series *series_read(const recording *recording, const config_column *column, error *error) {
    return read_any(recording, column, NULL, error);
}

series *series_read_as(const recording *recording, const config_column *column, quantity quantity,
                       error *error) {
    series *series = read_any(recording, column, &quantity, error);
    if (series) {
        g_free(series->unit);
        series->unit = g_strdup(quantity == QUANTITY_ANGLE ? "rad" : "m");
        series->turn = quantity == QUANTITY_ANGLE ? 2 * M_PI : 0;
    }
    return series;
}

static void series_clear(void *cleared) {
    series *series = cleared;
    samples_clear(&series->samples);
    g_free(series->name), g_free(series->unit);
}

/* A feed keeps a reference of its own. */
void series_free(series *series) {
    if (series)
        g_rc_box_release_full(series, series_clear);
}

double series_at(const series *series, double seconds) {
    bracket at = samples_bracket(&series->samples, seconds);
    const double step =
        samples_row(&series->samples, at.next)[1] - samples_row(&series->samples, at.index)[1];
    if (series->turn > 0 && fabs(step) > series->turn / 2)
        at.fraction = round(at.fraction);
    return samples_mix(&series->samples, at, 1);
}

series_rows series_between(const series *series, double from, double to) {
    const double earliest = series->samples.live.is_on ? series->samples.live.since_s : INFINITY;
    return (series_rows){samples_bracket(&series->samples, fmin(fmin(from, to), earliest)).index,
                         samples_bracket(&series->samples, fmax(from, to)).index};
}

#include "master/import/series.h"

#include <math.h>

#include "common/memory.h"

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

static series *series_from(const recording *recording, extract *extract) {
    const heading *heading = extract->headings[1];
    const unit *unit = known_unit(recording, heading, extract->columns[1]);
    const bool is_angle = unit && unit->quantity == QUANTITY_ANGLE;
    /* The end of a name such as speed_m is no sure unit, so it stays in the name. */
    const bool keeps_suffix = heading->is_suffix && !unit;
    const char *unit_text = unit ? unit->name : (keeps_suffix ? "" : heading->unit);

    series *series = allocate(1, sizeof *series);
    *series = (struct series){.samples = extract->samples,
                              .name = *heading->name ? g_strdup(keeps_suffix ? heading->title : heading->name)
                                                     : g_strdup_printf("column %zu", extract->columns[1] + 1),
                              .unit = g_strdup(is_angle ? (unit->over == 180 ? "°" : "rad") : unit_text),
                              .low = INFINITY,
                              .high = -INFINITY,
                              .turn = is_angle ? 2 * M_PI / unit_apply(unit, 1) : 0};
    extract->samples = (samples){0};
    for (size_t i = 0; i < series->samples.count; i++) {
        series->low = fmin(series->low, samples_row(&series->samples, i)[1]);
        series->high = fmax(series->high, samples_row(&series->samples, i)[1]);
    }
    return series;
}

series *series_read(const recording *recording, const config_column *column, error *error) {
    extract extract;
    series *series =
        recording_read(recording, column, 1, &extract, error) ? series_from(recording, &extract) : NULL;
    extract_clear(&extract);
    return series;
}

series *series_read_as(const recording *recording, const config_column *column, quantity quantity,
                       error *error) {
    extract extract;
    const unit *unit = recording_read(recording, column, 1, &extract, error)
                           ? recording_unit(recording, extract.headings[1], quantity, error)
                           : NULL;
    for (size_t i = 0; unit && i < extract.samples.count; i++)
        samples_row(&extract.samples, i)[1] = unit_apply(unit, samples_row(&extract.samples, i)[1]);
    series *series = unit ? series_from(recording, &extract) : NULL;
    if (series) {
        g_free(series->unit);
        series->unit = g_strdup(quantity == QUANTITY_ANGLE ? "rad" : "m");
        series->turn = quantity == QUANTITY_ANGLE ? 2 * M_PI : 0;
    }
    extract_clear(&extract);
    return series;
}

void series_free(series *series) {
    if (!series)
        return;
    samples_clear(&series->samples);
    g_free(series->name), g_free(series->unit);
    free(series);
}

double series_at(const series *series, double seconds) {
    bracket at = samples_bracket(&series->samples, seconds);
    const double step =
        samples_row(&series->samples, at.next)[1] - samples_row(&series->samples, at.index)[1];
    if (series->turn > 0 && fabs(step) > series->turn / 2)
        at.fraction = round(at.fraction);
    return samples_mix(&series->samples, at, 1);
}

double series_held(const series *series, double seconds) {
    return series_value(series, samples_bracket(&series->samples, seconds).index);
}

series_rows series_between(const series *series, double from, double to) {
    return (series_rows){samples_bracket(&series->samples, fmin(from, to)).index,
                         samples_bracket(&series->samples, fmax(from, to)).index};
}

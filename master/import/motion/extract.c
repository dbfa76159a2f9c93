/* Reads columns out of a recording's tables: in show time, in order, and with a value in every row. */
#include <math.h>

#include "common/memory.h"
#include "master/import/motion/recording_private.h"
#include "master/import/motion/timeline.h"

/* Seconds since 1970 reach this in the year 5138, so a larger time is in a smaller unit. */
#define EPOCH_SECONDS_LIMIT 1e11

static bool find_signed(const table *table, const config_column *wanted, size_t *column, bool *negated,
                        error *error) {
    config_column plain = *wanted;
    *negated = plain.name && *plain.name == '-' && !table_find(table, &plain, column, error);
    if (*negated)
        plain.name++;
    return table_find(table, &plain, column, error);
}

static bool read_table(const recording *recording, uint32_t file, const config_column *wanted,
                       table_rows *rows, extract *extract, error *error) {
    const table *table = recording_table(recording, file);
    bool *negated = extract->negated;
    for (size_t i = 0; i < rows->width; i++) {
        if (!find_signed(table, i ? &wanted[i - 1] : &recording->keys.time, &extract->columns[i], &negated[i],
                         error))
            return false;
        const heading *heading = table_heading(table, extract->columns[i]);
        if (file == 0)
            extract->headings[i] = heading;
        if (!g_str_equal(heading->unit, extract->headings[i]->unit) ||
            format_for(recording->keys.format, table) != recording->format)
            return fail_at(error, table_path(table), 1,
                           "its units are not those of %s; convert one of the files",
                           table_path(recording_table(recording, 0)));
    }

    if (recording->is_row_by_row)
        return true;
    const size_t first = rows->count;
    if (!table_read(table, extract->columns, file, rows, recording->intake, error))
        return false;
    for (size_t i = 0; i < rows->width; i++)
        for (size_t row = first; negated[i] && row < rows->count; row++)
            rows->values[row * rows->width + i] *= -1;
    return true;
}

/* A spreadsheet saves dates as days since 1900. As seconds they would lie hours from zero, yet under 1 ms
 * apart. */
static bool looks_like_serial_dates(const table_rows *rows) {
    if (!rows->values || rows->count < 2)
        return false;
    const double first = rows->values[0], last = rows->values[(rows->count - 1) * rows->width];
    return first > 25569 && first < 73051 && fabs(last - first) < 9e-4 * (double)(rows->count - 1);
}

bool recording_convert_times(const recording *recording, const table_rows *rows, extract *extract,
                             error *error) {
    const show_motion *keys = &recording->keys;
    const unit *unit = unit_find("s");
    if (!rows->has_dates && !rows->has_clock) {
        unit = extract->time_unit = recording_unit(recording, extract->headings[0], QUANTITY_TIME, error);
        if (!unit)
            return false;
        if (!key_given(keys, time_unit) && !*extract->headings[0]->unit && looks_like_serial_dates(rows))
            return fail_at_row(error, recording, rows->origins[0],
                               "the time %.15g looks like a spreadsheet's date; add `time_unit: days` to the "
                               "motion if it is, or `time_unit: s`",
                               rows->values[0]);
    }
    const double zero_s = rows->has_dates ? recording->intake->date_zero_s : 0, scale = sqrt(keys->froude);
    for (size_t i = 0; i < rows->count; i++) {
        double *time = &rows->values[i * rows->width];
        const double seconds = unit_apply(unit, *time);
        if (fabs(seconds) > EPOCH_SECONDS_LIMIT && !rows->has_dates)
            return fail_at_row(
                error, recording, rows->origins[i],
                "the time %.17g is too large to be in %s; add `time_unit:` with ms, us or ns to "
                "the motion",
                *time, unit->name);
        *time = (seconds - zero_s) * scale + keys->time_offset_s;
    }
    return true;
}

/* Drops the rows that lack a value, marking the row before. */
static void drop_incomplete(table_rows *rows, extract *extract) {
    bool *dropped_after = extract->samples.gap_after = allocate(rows->count, sizeof(bool));
    size_t kept = 0;
    for (size_t row = 0; row < rows->count; row++) {
        bool is_whole = true;
        for (size_t i = 0; i < rows->width; i++)
            is_whole &= !isnan(rows->values[row * rows->width + i]);
        if (is_whole)
            timeline_move_row(rows, kept++, row);
        else if (kept)
            dropped_after[kept - 1] = true;
    }
    extract->incomplete_rows = rows->count - kept;
    rows->count = kept;
}

/* Leaves one row of zeroes, which is never present, as a feed has before its first. */
static void stand_in(const recording *recording, table_rows *rows, extract *extract) {
    g_autoptr(GString) titles = g_string_new(NULL);
    for (size_t i = 1; i < rows->width; i++) {
        g_string_append_printf(titles, "%s%s", i > 1 ? ", " : "", quoted(extract->headings[i]->title).text);
        rows->values[i] = 0;
    }
    rows->count = 1;
    extract->samples.live.head = DATA_NOT_YET;
    warn_at_key(recording->intake, &recording->keys, may_be_empty,
                "no row has %s %s, so what depends on that has no data",
                rows->width > 2 ? "all of" : "a value for", titles->str);
}

static bool check_not_empty(const recording *recording, const table_rows *rows, const extract *extract,
                            error *error) {
    for (size_t i = 0; rows->count && i < rows->width; i++) {
        size_t row = 0;
        while (row < rows->count && isnan(rows->values[row * rows->width + i]))
            row++;
        if (row == rows->count)
            return fail_at_row(error, recording, rows->origins[0],
                               "column %zu %s has no data in any row; name another, or write ~ in its place",
                               extract->columns[i] + 1, quoted(extract->headings[i]->title).text);
    }
    return true;
}

static bool is_usual_marker(double value) {
    static const double markers[] = {999, 999.25, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 999999};
    for (size_t i = 0; i < COUNT_OF(markers) && fabs(value) >= markers[i]; i++)
        if (fabs(value) == markers[i])
            return true;
    return false;
}

/* Loggers write -9999 and its like for no data. A true value gets there by degrees, not in one leap. */
static bool check_markers(const recording *recording, const table_rows *rows, const extract *extract,
                          error *error) {
    const show_motion *keys = &recording->keys;
    if (key_given(keys, missing) && !keys->missing.count)
        return true;
    for (size_t row = 0; row < rows->count; row++)
        for (size_t i = 1; i < rows->width; i++) {
            const double *value = &rows->values[row * rows->width + i];
            if (!is_usual_marker(*value))
                continue;
            const double before = row ? *(value - rows->width) : *value;
            const double after = row + 1 < rows->count ? value[rows->width] : *value;
            if (fmax(fabs(*value - before), fabs(*value - after)) > fabs(*value) / 2)
                return fail_at_row(
                    error, recording, rows->origins[row],
                    "column %zu %s leaps to %g; if that means no data, add `missing: [%g]` to the "
                    "motion, and if it is a true value, `missing: []`",
                    extract->columns[i] + 1, quoted(extract->headings[i]->title).text, *value, *value);
        }
    return true;
}

static bool read_rows(const recording *recording, const config_column *columns, table_rows *rows,
                      extract *extract, error *error) {
    const show_motion *keys = &recording->keys;
    for (uint32_t file = 0; file < recording->tables->len; file++)
        if (!read_table(recording, file, columns, rows, extract, error))
            return false;
    if (!recording_convert_times(recording, rows, extract, error))
        return false;

    const size_t read = rows->count;
    const bool restarts = recording->format->restarts && !key_given(keys, overlap);
    size_t stumble;
    if (!timeline_order(rows, restarts ? OVERLAP_LATER : keys->overlap, keys->format != FORMAT_TABLE,
                        &stumble))
        return fail_at_row(error, recording, rows->origins[stumble],
                           "the time here is not later than the time above it; if the file holds one body, "
                           "add `overlap: later` to the motion "
                           "if the run was restarted, or `overlap: sort` if its rows are out of order");
    extract->replaced_rows = read - rows->count;
    if (!keys->may_be_empty && !check_not_empty(recording, rows, extract, error))
        return false;
    drop_incomplete(rows, extract);
    if (keys->may_be_empty && !rows->count && read && !isnan(rows->values[0]))
        stand_in(recording, rows, extract);
    if (!check_markers(recording, rows, extract, error))
        return false;
    return rows->count || fail_at(error, table_path(recording_table(recording, 0)), 1,
                                  "no row has a value in every column that is used; check the columns");
}

bool recording_read(const recording *recording, const config_column *columns, size_t count, extract *extract,
                    error *error) {
    table_rows rows = {.width = count + 1};
    *extract = (struct extract){.headings = allocate(rows.width, sizeof(heading *)),
                                .columns = allocate(rows.width, sizeof(size_t)),
                                .negated = allocate(rows.width, sizeof(bool))};
    if (recording->is_row_by_row) {
        extract->samples = (samples){.width = rows.width, .values = allocate(rows.width, sizeof(double))};
        extract->origins = allocate(1, sizeof(row_origin));
        return read_table(recording, 0, columns, &rows, extract, error);
    }
    const bool done = read_rows(recording, columns, &rows, extract, error);
    extract->samples.count = rows.count, extract->samples.width = rows.width;
    extract->samples.values = rows.values;
    extract->origins = rows.origins;
    extract->has_dates = rows.has_dates;
    extract->has_decimal_commas = rows.has_decimal_commas;
    extract->prose_lines = rows.skipped;
    if (done)
        samples_find_gaps(&extract->samples, key_given(&recording->keys, gap_s) ? recording->keys.gap_s : -1);
    return done;
}

void extract_clear(extract *extract) {
    samples_clear(&extract->samples);
    free(extract->origins), free(extract->headings), free(extract->columns), free(extract->negated);
    *extract = (struct extract){0};
}

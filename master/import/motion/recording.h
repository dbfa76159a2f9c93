/* The tables of one motion, as columns against show time. It joins restarted runs, applies the time's unit,
 * scale and offset, and finds the gaps. It keeps the files in memory, so free it once its columns are read.
 */
#pragma once

#include "master/import/motion/format.h"
#include "master/import/motion/samples.h"
#include "master/import/table/units.h"

typedef struct recording recording;

/* The names that a column of times is found by, ending with NULL. */
extern const char *const recording_time_names[];

/* The intake must outlast the recording. That of a live motion serves only track_read() and series_read(). */
recording *recording_open(const show_motion *keys, intake *intake, error *error);
void recording_free(recording *recording);

/* With the columns that the format supplies filled in. */
const show_motion *recording_keys(const recording *recording);
const format *recording_format(const recording *recording);
intake *recording_intake(const recording *recording);
size_t recording_table_count(const recording *recording);
const table *recording_table(const recording *recording, size_t index);

/* Some columns of a recording. Value i of a row, counted with time as 0, has heading i. */
typedef struct extract {
    samples samples;     /* at least one row, with a value in every column, in the file's own units */
    row_origin *origins; /* for each row */
    const heading **headings;
    size_t *columns;
    bool *negated;
    const unit *time_unit; /* NULL for dates and times of day */
    bool has_dates, has_decimal_commas;
    size_t prose_lines, incomplete_rows, replaced_rows;
} extract;

/* Reads time and `count` more columns. A name with a minus in front gives the column's negative. Either way,
 * the caller clears the extract. */
bool recording_read(const recording *recording, const config_column *columns, size_t count, extract *extract,
                    error *error);
void extract_clear(extract *extract);

/* The unit of a column: the show's key, the file's header or the format's, which must agree. Lengths are
 * metres unless one says otherwise; an angle that has no unit is refused. */
const unit *recording_unit(const recording *recording, const heading *heading, quantity quantity,
                           error *error);

/* Fails or warns at the line that a row came from. */
#define fail_at_row(error, recording, origin, ...)                                                           \
    fail_at(error, table_path(recording_table(recording, (origin).file)), (origin).line, __VA_ARGS__)
#define warn_at_row(recording, origin, ...)                                                                  \
    intake_warn(recording_intake(recording), table_path(recording_table(recording, (origin).file)),          \
                (origin).line, __VA_ARGS__)

/* NULL unless the motion is live. */
struct feed *recording_feed(const recording *recording);

/* False for a live motion, unless it follows a file that has rows already. */
bool recording_has_rows(const recording *recording);

/* As table_parse(), with the options that the motion's keys set. */
table *recording_parse_table(const show_motion *keys, const char *name, GBytes *text, error *error);

/* Takes over a table, for rows like its own that are yet to come. recording_read() then finds the columns and
 * gives no rows. */
recording *recording_of_rows(const show_motion *keys, table *table, intake *intake, error *error);

/* Makes that row the extract's only one, or leaves it none if a value is missing. Allocates nothing. */
bool recording_read_row(const recording *recording, const row *row, extract *extract, error *error);

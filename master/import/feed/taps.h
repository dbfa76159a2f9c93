/* The track and the series that one live motion fills. Each row goes through the code that reads a file, so
 * columns, units, axes and rotations mean the same in both. */
#pragma once

#include "master/import/feed/clerk.h"
#include "master/import/motion/series.h"
#include "master/import/motion/track.h"

typedef struct taps taps;

/* All three must outlast the taps. */
taps *taps_make(const show_motion *keys, const char *source_name, intake *intake);
void taps_free(taps *taps);

/* The track must last while rows are read. The series is shared; `as` is NULL for the column's own numbers.
 */
bool taps_add_track(taps *taps, track *track, error *error);
void taps_add_series(taps *taps, series *series, const config_column *column, const quantity *as);

/* Makes their samples live and empty. */
void taps_open(taps *taps);

/* Finds their columns and units in the clerk's table, of which `line` is a row. */
bool taps_bind(taps *taps, const clerk *clerk, cell line, error *error);

/* Once bound: gives the newest series its name and unit. */
void taps_describe_newest(const taps *taps);

/* Converts a row and gives its time, keeping nothing yet. ROW_NOT_MINE if it has no data for any of them, and
 * then the error names a column that it lacks. `scratch` is any row. */
verdict taps_read(taps *taps, cell line, row *scratch, double *time, error *error);

/* Notes that those which the row last read has data for are not stale. */
void taps_hear(taps *taps, double arrived_s);

/* Keeps the row last read. A step longer than `gap_s` is a gap. */
void taps_keep(taps *taps, double gap_s);
void taps_reset(taps *taps);

/* For the next frame: the sender's time to add `shift_s` to, the earliest that no frame has shown, and the
 * arrival before which they are stale. */
void taps_cue(taps *taps, double shift_s, double since_s, double stale_before_s);

/* The title of a column that has had no value yet, or NULL. */
const char *taps_starved(const taps *taps);

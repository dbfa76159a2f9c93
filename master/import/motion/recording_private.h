/* Shared by recording.c, which opens the tables; extract.c, which reads whole columns; and recording_live.c,
 * which reads a row at a time. */
#pragma once

#include "master/import/motion/recording.h"

struct recording {
    show_motion keys;
    const format *format;
    intake *intake;
    GPtrArray *tables;
    struct feed *feed;
    bool is_row_by_row;
};

/* With no tables yet. */
recording *recording_begin(const show_motion *keys, intake *intake);

/* Finds the format and the time in its first table. */
bool recording_understand(recording *recording, error *error);

/* `keys` are the show's own, of which the recording has a copy. */
bool recording_open_live(recording *recording, const show_motion *keys, error *error);

/* Turns the first column into show time. */
bool recording_convert_times(const recording *recording, const table_rows *rows, extract *extract,
                             error *error);

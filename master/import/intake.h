/* What the files of one show share while they are read: the list of them, the warnings that they raise, and
 * one zero for dates and for latitude and longitude. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/error.h"

#define INTAKE_WARNING_LIMIT 200

typedef struct intake {
    GPtrArray *files, *warnings; /* of texts, each once; both end with NULL */
    GPtrArray *feeds;            /* of its live motions (feed/feed.h) */
    GHashTable *tables;          /* the files that table_open_shared() has open, by path */

    int64_t began_us; /* real time, so that a file that has changed since can be told */

    bool has_epoch;
    int64_t epoch_s;    /* Unix time that dates are counted from, so that doubles keep their fractions */
    double date_zero_s; /* after the epoch: the date whose show time is 0 */

    bool has_origin;
    double origin_deg[2]; /* latitude and longitude */
} intake;

intake intake_make(void);
void intake_clear(intake *intake);

void intake_add_file(intake *intake, const char *path);

/* Keeps "file:line: warning: ...". A line of 0 is left out. */
void intake_warn(intake *intake, const char *file, long line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* At a key of the show, as fail_at_key() in config.h. */
#define warn_at_key(intake, fields, field, ...)                                                              \
    intake_warn(intake, (fields)->place.file, key_line(fields, field), __VA_ARGS__)

void intake_log_warnings(const intake *intake);

/* Fails if a command's `--out` is one of the files that it has read. */
bool intake_check_not_input(const intake *intake, const char *path, error *error);

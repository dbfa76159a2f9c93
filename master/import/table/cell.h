/* One cell of a text table, and the number or time that it holds. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "master/config/words.h"

/* Without its quotes and blanks. Not terminated. */
typedef struct cell {
    const char *text;
    size_t length;
} cell;

/* What a number shows of its file's decimal mark. */
typedef enum decimal_mark {
    MARK_NONE,
    MARK_POINT,
    MARK_COMMA,
    MARK_COMMA_OR_THOUSANDS, /* as in 1,234, which is read as a decimal */
    MARK_COUNT,
} decimal_mark;

/* Reads a finite number, correctly rounded, in C's or Fortran's spelling and with any grouping of thousands.
 * `known` is the file's mark, or MARK_NONE to accept either. */
bool cell_number(cell cell, decimal_mark known, double *number, decimal_mark *seen);

/* Reads h:mm:ss.f as seconds. */
bool cell_clock(cell cell, double *seconds);

/* Remembers the minute of the last date, since the next is mostly in it. Starts as zeroes. */
typedef struct date_reader {
    char minute[48];
    int64_t minute_s;
} date_reader;

/* Reads ISO 8601, in UTC unless it has a zone. The instant is `unix_s` plus `seconds`. */
bool cell_date(cell cell, date_reader *reader, int64_t *unix_s, double *seconds);

/* True for what is meant as a number or time, even a broken one such as 2.5m, NaN or Fortran's asterisks. */
bool cell_looks_numeric(cell cell);

/* Ignores letter case. */
bool cell_is(cell cell, const char *text);

phrase cell_quoted(cell cell);

/* Splits one line of a text table into cells, in place. */
#pragma once

#include "master/import/table/cell.h"

#define TABLE_LINE_LIMIT ((size_t)1 << 20) /* bytes */
#define TABLE_COLUMN_LIMIT 16384
#define ROW_STRIDE 8

typedef struct row {
    const char *start, *end; /* its text, after any comment sign and before any closing comment */
    const char *next;
    unsigned lines; /* more than 1 where a quoted cell holds line breaks */
    bool commented;
    size_t count, filled; /* all cells, and those up to the last that is not empty */
    cell cells[TABLE_COLUMN_LIMIT];
    const char *stops[TABLE_COLUMN_LIMIT / ROW_STRIDE]; /* where the search for every eighth cell began */
} row;

/* A separator of ' ' is any run of blanks and round brackets. Returns false past one of the limits. */
bool row_split(row *row, const char *at, const char *text_end, char separator);

/* Goes on from one of the stops, with `start`, `end` and `count` as they were there, until it has `most`. */
bool row_resume(row *row, const char *at, size_t most, const char *text_end, char separator);

static inline bool row_has_content(const row *row) {
    return row->filled && !row->commented;
}

static inline cell row_cell(const row *row, size_t index) {
    return index < row->count ? row->cells[index] : (cell){"", 0};
}

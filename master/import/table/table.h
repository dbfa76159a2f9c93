/* One file of columns, as text in whatever way it was saved (layout.h) or in FAST's binary form. A table
 * keeps its file in memory, and turns into numbers only the columns that are asked for. */
#pragma once

#include "master/config/config.h"
#include "master/import/intake.h"
#include "master/import/table/heading.h"
#include "master/import/table/row.h"

#define TABLE_SIZE_LIMIT ((size_t)4 << 30) /* bytes, unpacked */
#define TABLE_ROW_LIMIT 50000000
#define TABLE_VALUE_LIMIT 1e30 /* in size; a solver that writes more has diverged */

/* The texts must outlast the table. */
typedef struct table_options {
    const char *const
        *hints;           /* names that the header is likely to hold, ending with NULL; only for opening */
    char *const *missing; /* cells that mean no data */
    size_t missing_count;
    decimal_mark decimal;
    const char *owner; /* the part of the show that has these options; NULL for a motion */
    bool is_unsorted;  /* so a time of day that falls is no new day */
} table_options;

typedef struct table table;

table *table_open(const char *path, const table_options *options, error *error);

/* Shares the file's text with the intake's other tables that are open on it, so all are for one thread. */
table *table_open_shared(const char *path, const table_options *options, intake *intake, error *error);

/* As if the file at `path` held the bytes, which a zero byte must follow. Takes over the reference. */
table *table_parse(const char *path, GBytes *bytes, const table_options *options, error *error);
void table_free(table *table);

const char *table_path(const table *table);
size_t table_column_count(const table *table);
const heading *table_heading(const table *table, size_t column);
bool table_has_header(const table *table);

/* Of a text table: what parts its cells, as for row_split(), and how many a row must have. */
char table_separator(const table *table);
size_t table_row_width(const table *table);

/* From its first row to its last, counted no further than just past TABLE_ROW_LIMIT. */
size_t table_line_count(const table *table);

/* The text above the rows. */
cell table_preamble(const table *table);

/* Such as "semicolons, header on line 3, units on line 4". */
phrase table_describe(const table *table);

/* Finds a column by number, or by name in any letter case and with or without its unit. */
bool table_find(const table *table, const config_column *wanted, size_t *column, error *error);

typedef struct row_origin {
    uint32_t file, line; /* the line of a binary file is its row's number */
} row_origin;

/* Starts as zeroes but for `width`. The caller frees both arrays. */
typedef struct table_rows {
    size_t width, count, capacity;
    double *values; /* row after row; NAN for a cell with no data */
    row_origin *origins;
    bool has_dates, has_clock;  /* the first column holds those, and its values are seconds */
    double clock_s, midnight_s; /* the latest time of day, and the seconds to the start of its day */
    bool has_decimal_commas;
    size_t skipped; /* lines of prose, or cut short, from the first row on */

    /* Optional: is shown each row of text that is appended, for the cells that are not numbers. */
    void (*visit)(void *visitor, const row *row);
    void *visitor;
} table_rows;

/* Appends the rows of `rows->width` columns, the first of which is time. Dates count from the intake's epoch.
 */
bool table_read(const table *table, const size_t *columns, uint32_t file, table_rows *rows, intake *intake,
                error *error);

/* As table_read(), for one row that is not in the table's text. It allocates nothing if `rows` has room. */
bool table_read_row(const table *table, const row *row, const size_t *columns, table_rows *rows,
                    intake *intake, error *error);

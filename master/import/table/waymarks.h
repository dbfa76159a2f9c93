/* Where each row of a text table lies, and every eighth cell of it. With them, a few more columns cost the
 * same to read however wide the table is. */
#pragma once

#include "master/import/table/layout.h"

#define WAYMARKS_TEXT_LIMIT (UINT32_MAX - 1) /* bytes */

/* All zeroes is none. */
typedef struct waymarks {
    const char *first, *last; /* as in the layout that they were made for */
    long header_line, units_line;

    size_t count, capacity, width;
    uint32_t *rows; /* each is its line, then offsets from `first`: its end, and its stops or UINT32_MAX */
    size_t prose_lines; /* among the rows */
    long last_line;     /* at `last` */
} waymarks;

waymarks waymarks_begin(const layout *layout);
void waymarks_add(waymarks *marks, const row *row, long line);
void waymarks_clear(waymarks *marks);

/* Whether another layout of the same text has the same rows. */
bool waymarks_suit(const waymarks *marks, const layout *layout);

/* Splits again as much of a row as holds some columns, which rise. Returns its line. */
long waymarks_split(const waymarks *marks, size_t index, const size_t *columns, size_t count, row *row,
                    const char *text_end, char separator);

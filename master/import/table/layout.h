/* Finds the table in a text: what parts its cells, its header and units, and where its rows start and end.
 *
 *     title, comments, a count       the preamble
 *     names                          may be a comment
 *     units
 *     rows ...                       with comments and empty rows among them
 *     a last row that is cut short   not used
 *     prose, totals                  not used
 */
#pragma once

#include "common/error.h"
#include "master/import/table/heading.h"
#include "master/import/table/row.h"

#define LAYOUT_PREAMBLE_LIMIT 1000 /* lines that are not comments */

typedef struct layout {
    char separator;
    size_t width;      /* cells that a row must have: those up to its last number */
    bool proves_comma; /* some number has a comma that cannot part thousands */

    const char *typical; /* a row with as many numbers as any */

    const char *first, *last; /* the rows lie between these */
    long first_line;
    long header_line, units_line; /* 0 for none */
    cell header, units;           /* their text */
    bool is_sure;                 /* only one line could be the header, so any hints give this layout */
    bool joins_dates;             /* a date and the time of day after it are one cell */
    long misfit_line;             /* with no header: a line of names that does not fit the rows */

    GArray *headings;   /* one for each column */
    bool is_cut;        /* the row at `last` is cut short */
    size_t prose_lines; /* between the header and the rows, and after them */
    bool footer_has_numbers;
} layout;

/* `hints` are names that the header is likely to hold, ending with NULL. A zero byte follows the text.
 * `like` is NULL, or saves time with a layout of the same text. Either way, the caller frees any headings. */
bool layout_find(layout *layout, const char *path, cell text, const char *const *hints,
                 const struct layout *like, error *error);

/* Fails for a line that row_split() gave up on. */
bool layout_refuse_line(const char *path, long line, error *error);

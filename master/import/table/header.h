/* Picks a table's header, and its row of units, from the lines above its data. */
#pragma once

#include "master/import/table/layout.h"

/* What the rows of data look like. */
typedef struct header_shape {
    char separator;
    size_t least, most; /* cells up to the last number, and in all */
    size_t date_column; /* from 1, of a date and a time of day with a space between; or 0 */
    bool has_vectors;   /* in round brackets, as OpenFOAM writes them, with one name for three cells */
} header_shape;

typedef struct header_search header_search;

header_search *header_begin(const header_shape *shape, const char *const *hints);

/* Lines are offered from the top down. */
void header_offer(header_search *search, const row *row, long line);

/* Fills in the layout's header, units and headings, and frees the search. */
void header_finish(header_search *search, layout *layout);

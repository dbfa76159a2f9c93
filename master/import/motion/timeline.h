/* Puts rows in order of time, with no time twice. */
#pragma once

#include "master/config/motion.h"
#include "master/import/table/table.h"

/* Rows that are listed newest first are turned round, and a row that repeats the one above is dropped. Rows
 * with no time stay where they are. With `ties_ok`, the later of two rows with one time wins even under
 * OVERLAP_REFUSE. On failure `stumble` is the first row that is out of order. */
bool timeline_order(table_rows *rows, motion_overlap overlap, bool ties_ok, size_t *stumble);

void timeline_move_row(table_rows *rows, size_t to, size_t from);

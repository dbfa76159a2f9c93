/* Tells rows that are late or repeated from those of a restarted sender. Either has a time that has passed,
 * so such rows wait until what follows them shows which they are. It reads no clock. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "master/import/table/cell.h"

/* A row as its text, with the sender's time and the monotonic time of its arrival. */
typedef struct timed_row {
    cell line;
    double time, arrived_s;
} timed_row;

typedef enum row_order {
    ORDER_NEWEST,
    ORDER_SAME, /* as the newest time, with other values */
    ORDER_LATE,
} row_order;

typedef struct sequence_client {
    void (*accept)(void *user, const timed_row *row, row_order order);
    void (*restart)(void *user); /* before the first row of the next run */
    void *user;
} sequence_client;

typedef struct sequence_counts {
    size_t late, repeated, wild;
} sequence_counts;

typedef struct sequence sequence;

sequence *sequence_make(sequence_client client);
void sequence_free(sequence *sequence);

void sequence_offer(sequence *sequence, const timed_row *row);

/* Decides on rows that have waited long enough. `usual_s` is the sender's usual wait between rows. */
void sequence_advance(sequence *sequence, double now_s, double usual_s);

/* Accepts whatever waits as late, and with `restarts` then ends the run. */
void sequence_flush(sequence *sequence, bool restarts);

sequence_counts sequence_tally(const sequence *sequence);

/* Follows a sender's clock, however fast it runs: which of its times to play now. A plain value that reads no
 * clock; wall times are monotonic seconds. All zeroes is a sender that has not been heard. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define TEMPO_BEATS 128
#define TEMPO_INTERVALS 9

/* Rows that arrived together, and the newest of their times. */
typedef struct beat {
    double wall_s, time;
} beat;

typedef struct tempo {
    beat beats[TEMPO_BEATS]; /* a ring, since the last pause */
    size_t beat_count;
    double beat_began_s;
    double intervals[TEMPO_INTERVALS]; /* a ring of the waits between beats */
    size_t interval_count;
    double usual_s; /* their median, or 0 */
    double rate;    /* the sender's seconds to one of ours, or 0 */

    bool has_played;
    double played, played_wall_s;
} tempo;

/* For each row that is later than all before it. */
void tempo_hear(tempo *tempo, double wall_s, double time);

/* The time to play, `delay_s` behind the sender. It never goes back, and never passes the newest time heard.
 * Something must have been heard. */
double tempo_play(tempo *tempo, double wall_s, double delay_s);

/* For a new run of the same sender: keeps only how often it sends. */
void tempo_restart(tempo *tempo);

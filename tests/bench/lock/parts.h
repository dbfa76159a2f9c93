/* The parts of the lock's benchmark. Each prints its own rows. */
#pragma once

#include "tests/cluster/cluster.h"

#define BENCH_SLAVES 3

/* A row with the goal that it is held to, which may be "". */
void bench_row(const char *what, const char *goal, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The median and 99th percentile of the time between the first and the last swap of a frame, in microseconds.
 * `offset_s` and `drift` undo a fault of the second slave's clock. */
typedef struct skew {
    double median_us, p99_us, rate_hz;
} skew;

skew bench_skew(process *const *slaves, size_t count, int64_t from_ns, double offset_s, double drift);
void bench_end(process **processes, size_t count);

/* The median microseconds of one broadcast and every answer, with no seal and no lock. */
typedef enum bare_kind { BARE_NANOMSG, BARE_TCP, BARE_GL } bare_kind;
double bare_round_us(bare_kind kind, double seconds);
void bare_answer(bare_kind kind, int port) __attribute__((noreturn));

void bench_barrier(void);
void bench_transfer(void);
void bench_shows(void);
void bench_faults(void);

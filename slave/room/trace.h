/* A CSV file with one flushed row for each locked swap: frame,show_time,swap_ns. */
#pragma once

#include <stdio.h>

#include "common/error.h"
#include "common/frame.h"

typedef struct trace {
    const char *path;
    FILE *file;
} trace;

/* With a NULL path, nothing is traced. The path must outlast the trace. */
bool trace_open(trace *trace, const char *path, error *error);
void trace_close(trace *trace);

/* A file that cannot be written is reported and closed, and the show goes on. */
void trace_add(trace *trace, const frame *frame, int64_t swap_ns);

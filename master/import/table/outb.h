/* FAST's and OpenFAST's binary output, in all four of its layouts. */
#pragma once

#include "common/error.h"
#include "master/import/table/heading.h"

/* Points into the file's bytes. Column 0 is time. */
typedef struct outb {
    size_t row_count, channel_count;
    bool is_packed;    /* values are 16-bit integers, not doubles */
    double timing[2];  /* the first time and the step; or, with `times`, their scale and offset */
    const char *times; /* NULL where the step is even */
    const char *scales, *offsets, *values;
    cell description;
} outb;

bool outb_is(cell bytes);

/* Appends a heading for each column. */
bool outb_open(outb *outb, const char *path, cell bytes, GArray *headings, error *error);

double outb_value(const outb *outb, size_t row, size_t column);

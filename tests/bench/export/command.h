/* Runs `cyclorama export` as its users do. */
#pragma once

#include "common/error.h"

typedef struct command_cost {
    double seconds;
    double megabytes; /* the most that the master, or any one slave, held */
} command_cost;

/* `options` are as a shell takes them. With no frames, `out` is a still. */
bool command_export(const char *show, const char *options, int frames, const char *out, command_cost *cost,
                    error *error);

/* Prints a table of projections and sizes. */
bool command_survey(error *error);

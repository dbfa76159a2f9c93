/* A MoorDyn line file: the nodes of one wire and the tensions between them, against show time. Immutable. */
#pragma once

#include "common/space.h"
#include "master/import/motion/recording.h"

#define MOORING_NODE_LIMIT 1000

typedef struct mooring {
    samples samples;   /* samples_coverage() says where it is missing */
    size_t node_count; /* at least 2. Node 0 is end A, and segment i joins nodes i and i + 1 */
    bool has_tensions;
    double least_tension_n, most_tension_n;
    char *account; /* how the file was understood, as lines of "topic: text" */
} mooring;

/* Takes `file`, and the keys on time, gaps, `lengths`, `axes` and `froude` (under which tension goes with the
 * cube of the scale). The keys may come from a motion_section, or be made by mooring_keys(). */
mooring *mooring_read(const show_motion *keys, intake *intake, error *error);
void mooring_free(mooring *mooring);

/* Keys that name only a file. `path` must outlast them, and `place` is where messages point. */
show_motion mooring_keys(const char *const *path, const config_place *place);

/* `at` is samples_bracket(&mooring->samples, time). World metres, and newtons. */
dvec3 mooring_node(const mooring *mooring, bracket at, size_t node);
double mooring_tension(const mooring *mooring, bracket at, size_t segment);

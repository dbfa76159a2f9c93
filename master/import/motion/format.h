/* What each program's files mean: a row of settings that stand in for keys that the show leaves out. */
#pragma once

#include "master/config/motion.h"
#include "master/import/table/table.h"

typedef struct format {
    motion_format id;
    const char *clue; /* a regular expression for text above the rows that tells this row from the format's
                         others, or NULL */
    size_t width;     /* the exact number of columns, where they go by number */
    config_column time, position[3], attitude[3], quaternion[4];
    const char *angles, *order; /* NULL where the format does not say */
    bool order_varies;          /* with the version, so that `order` is trusted for smaller angles only */
    bool displacements;
    bool starts_in_place;  /* its models are drawn where the run starts, in the solver's axes */
    bool columns_optional; /* the program writes only the degrees of freedom that were asked for */
    bool restarts;         /* time may go back, and then the later rows win */
} format;

/* The row of that format that fits the table best. */
const format *format_for(motion_format id, const table *table);

/* The format whose marks the table bears, or NULL. */
const format *format_recognise(const table *table);

/* Adds the names that the format's header may hold. */
void format_add_hints(motion_format id, GPtrArray *hints);

/* Fills in columns and `positions` that the keys leave out. Fails if the table is not in this format. */
bool format_apply(const format *format, const table *table, show_motion *keys, intake *intake, error *error);

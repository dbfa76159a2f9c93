/* A show's `motion`: which file to read, and what its columns mean (docs/motion.md). */
#pragma once

#include <glib.h>

#include "master/config/config.h"

#define MOTION_FILE_LIMIT 1000

typedef enum motion_format {
    FORMAT_TABLE,
    FORMAT_REEF3D,
    FORMAT_OPENFOAM,
    FORMAT_OPENFAST,
    FORMAT_MOORDYN,
    FORMAT_TUM,
} motion_format;

typedef enum motion_axes { AXES_Z_UP, AXES_Z_DOWN, AXES_ENU, AXES_NED } motion_axes;
typedef enum motion_overlap { OVERLAP_REFUSE, OVERLAP_LATER, OVERLAP_SORT } motion_overlap;
typedef enum motion_positions { POSITIONS_ABSOLUTE, POSITIONS_DISPLACEMENTS } motion_positions;
typedef enum motion_when_missing { MISSING_NOTICE, MISSING_HOLD } motion_when_missing;

/* The words for those choices, and for the fields below that are indices. Each list ends with NULL. */
extern const char *const motion_format_names[], *const motion_axes_names[], *const motion_order_names[];
extern const char *const time_unit_names[], *const length_unit_names[], *const angle_unit_names[];

/* Named for a joint of the body. */
typedef struct show_joint {
    config_place place;
    config_column column;
} show_joint;

/* Picks one body's rows from a source that has several. */
typedef struct show_where {
    config_place place;
    config_column column;
    const char *is;
} show_where;

typedef struct show_motion {
    config_place place;
    CONFIG_LIST(char *) files;
    motion_format format;
    CONFIG_LIST(char *) missing;
    int decimal; /* 0 for a point, 1 for a comma */

    const char *listen, *follow;
    CONFIG_LIST(char *) allow;
    CONFIG_LIST(char *) columns;
    CONFIG_LIST(char *) packed;
    int byte_order; /* 0 for little-endian, 1 for big */
    const show_where *where;
    double delay_s, stale_s;

    config_column time;
    int time_unit;
    double time_offset_s, gap_s;
    motion_overlap overlap;
    motion_when_missing when_missing;
    bool may_be_empty;

    config_column position[3], latitude, longitude;
    int lengths;
    motion_positions positions;
    motion_axes axes;
    double froude;

    config_column attitude[3], quaternion[4], heading;
    int angles, order;

    CONFIG_LIST(show_joint) joints;
} show_motion;

extern const config_section motion_section;

static inline bool column_is_named(const config_column *column) {
    return column->name || column->number;
}

static inline bool motion_is_live(const show_motion *motion) {
    return motion && (motion->listen || motion->follow);
}

/* Whether +X is east and +Y north. */
static inline bool motion_is_geographic(const show_motion *motion) {
    return motion->axes == AXES_ENU || motion->axes == AXES_NED || column_is_named(&motion->latitude);
}

/* Each config_column that its keys name for time, pose and joints. The caller unrefs. */
GArray *motion_columns(const show_motion *motion);

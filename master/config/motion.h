/* A show's `motion`: which file to read, and what its columns mean (docs/motion.md). */
#pragma once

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

typedef struct show_motion {
    config_place place;
    CONFIG_LIST(char *) files;
    motion_format format;
    CONFIG_LIST(char *) missing;
    int decimal; /* 0 for a point, 1 for a comma */

    config_column time;
    int time_unit;
    double time_offset_s, gap_s;
    motion_overlap overlap;
    motion_when_missing when_missing;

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

/* A show's `exercises`: files of many objects, and how those look (docs/exercises.md). */
#pragma once

#include "master/config/show.h"

#define EXERCISE_LIMIT 16
#define EXERCISE_LOOK_LIMIT 1000
#define EXERCISE_LABEL_LIMIT 40

typedef enum exercise_format { EXERCISE_TABLE, EXERCISE_AIS, EXERCISE_NMEA, EXERCISE_ACMI } exercise_format;

/* What a table's columns can hold: first the numbers, then the texts. */
typedef enum exercise_column {
    COLUMN_TIME,
    COLUMN_LATITUDE,
    COLUMN_LONGITUDE,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_LENGTH,
    COLUMN_HEADING,
    COLUMN_COURSE,
    COLUMN_ROLL,
    COLUMN_PITCH,
    COLUMN_SPEED,
    COLUMN_ID,
    COLUMN_NAME,
    COLUMN_TYPE,
    COLUMN_SIDE,
    COLUMN_COUNT,
} exercise_column;

typedef enum shape_kind {
    SHAPE_SHIP,
    SHAPE_CARGO,
    SHAPE_TANKER,
    SHAPE_FERRY,
    SHAPE_BOAT,
    SHAPE_WARSHIP,
    SHAPE_CARRIER,
    SHAPE_SUBMARINE,
    SHAPE_AIRCRAFT,
    SHAPE_HELICOPTER,
    SHAPE_MISSILE,
    SHAPE_VEHICLE,
    SHAPE_MARK,
    SHAPE_DOT,
} shape_kind;

/* Each list ends with NULL. */
extern const char *const exercise_format_names[], *const shape_names[];

/* It applies to the objects that fit each of `id`, `type` and `side` that it gives. */
typedef struct exercise_look {
    show_body body; /* only the place, the keys of the model, and the colour */
    CONFIG_LIST(char *) ids, types, sides;
    shape_kind shape;
    double length_m;
    bool hide, label;
} exercise_look;

#define look_gives(look, field) (config_key_line(&(look)->body.place, &(look)->field) != 0)

typedef struct show_exercise {
    config_place place;
    const char *file, *prefix;
    exercise_format format;
    config_column columns[COLUMN_COUNT];
    CONFIG_LIST(char *) missing;
    int decimal; /* as a motion's */
    int time_unit, lengths, angles;
    double time_offset_s, gap_s, hold_s;
    double trail_s, symbol_deg;
    int labels;
    CONFIG_LIST(exercise_look) looks;
} show_exercise;

extern const config_section exercise_section;

/* The key that names a column. */
const char *exercise_column_key(exercise_column column);

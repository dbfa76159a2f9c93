/* What a file of many objects says, in its own order and before any of it is placed in the world. Each format
 * has a reader that fills this in. */
#pragma once

#include "master/config/exercise.h"
#include "master/import/intake.h"
#include "master/import/table/cell.h"

#define REPORT_LIMIT 20000000
#define OBJECT_LIMIT 500000
#define OBJECT_TEXT_LIMIT 200 /* bytes that are kept of a name, type or side */
#define REPORT_TIME_LIMIT 1e11

/* NAN is unknown. */
typedef struct report {
    double time;
    double x, y; /* degrees east and north, or metres in the world */
    double z;
    float heading_deg, course_deg; /* clockwise from north */
    float roll_deg, pitch_deg;     /* right side down, and nose up */
    float speed_kn;
    uint32_t object;
} report;

/* Texts are UTF-8, and NULL where unknown. */
typedef struct object {
    const char *id, *name, *alias; /* it answers to each */
    const char *type;              /* tags, joined by + */
    const char *side, *coalition;
    double length_m;  /* or 0 */
    double removed_s; /* it stays until then; NAN if it is only there while it reports */
    bool is_ais;      /* and so may be silent for minutes */
} object;

typedef enum omission {
    OMIT_NO_POSITION,
    OMIT_NO_ID_OR_TIME,
    OMIT_DAMAGED,
    OMIT_TOO_FAR,
    OMIT_SAME_TIME,
    OMISSION_COUNT,
} omission;

typedef struct reports {
    const show_exercise *keys;
    intake *intake;
    GArray *list;     /* report */
    GArray *objects;  /* object */
    GString *account; /* lines of "topic: text" */
    bool is_geographic, has_sides;
    bool has_dates;  /* times count from the intake's epoch */
    bool x_is_east;  /* by its column's name */
    const char *own; /* the id of the ship that kept the log, or NULL */
    struct {
        size_t count;
        long line; /* of the first, or 0 */
    } omitted[OMISSION_COUNT];

    GStringChunk *texts;
    GHashTable *numbers; /* id to object, plus 1 */
} reports;

/* Reads `keys->file`. Either way, the caller clears the reports. On success there is at least one. */
bool reports_read(reports *reports, const show_exercise *keys, intake *intake, error *error);
void reports_clear(reports *reports);

/* The rest is for the readers. Each has the whole text, which a zero byte follows. */
bool reports_read_table(reports *reports, GBytes *text, error *error);
bool reports_read_nmea(reports *reports, GBytes *text, error *error);
bool reports_read_acmi(reports *reports, GBytes *text, error *error);

/* Finds an object by its id, or adds it. */
uint32_t reports_object(reports *reports, cell id);

/* It lasts until another is added. */
static inline object *reports_object_at(const reports *reports, uint32_t number) {
    return &g_array_index(reports->objects, object, number);
}

/* A copy without control characters, or NULL if it is blank. */
const char *reports_text(reports *reports, cell text);

/* Fails past a limit. Leaves out a geographic report that is no place on Earth. */
bool reports_add(reports *reports, report report, long line, error *error);
void reports_omit(reports *reports, omission omission, long line);

/* Takes the next line from `rest`, without its ending. False when there is none. */
bool cell_take_line(cell *rest, cell *line);

/* Parts a text at a separator, and fills the rest of `parts` with empty cells. Returns how many parts it has,
 * which may be more than there is room for. */
size_t cell_split(cell text, char separator, cell *parts, size_t room);

/* With a decimal point, or else NAN. */
double cell_value(cell cell);

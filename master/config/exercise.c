#include "master/config/exercise.h"

const char *const exercise_format_names[] = {"table", "ais", "nmea", "acmi", NULL};
const char *const shape_names[] = {"ship",    "cargo",   "tanker",    "ferry",    "boat",
                                   "warship", "carrier", "submarine", "aircraft", "helicopter",
                                   "missile", "vehicle", "mark",      "dot",      NULL};

static bool finish_look(void *fields, error *error) {
    const exercise_look *look = fields;
    const show_body *body = &look->body;
    if (body->model && (look_gives(look, shape) || look_gives(look, length_m)))
        return fail_at_key(
            error, body, model,
            "`shape` and `length` are for built-in shapes; remove them, and size the `model` with `scale`");
    const bool describes_model = key_given(body, up) || key_given(body, forward) || key_given(body, units) ||
                                 key_given(body, scale) || key_given(body, pivot);
    return body->model || !describes_model ||
           fail_at_key(error, body, model,
                       "`up`, `forward`, `units`, `scale` and `pivot` describe a `model`; add one");
}

#define LOOK(field) FIELD(exercise_look, field)

static const config_key look_keys[] = {
    {"id", LOOK(ids), KEY_TEXT, "the ids or names of the objects that it is for", "[230666000]",
     .list = true},
    {"type", LOOK(types), KEY_TEXT, "the types that it is for", "[tanker]", .list = true},
    {"side", LOOK(sides), KEY_TEXT, "the sides that it is for", "[blue]", .list = true},
    {"shape", LOOK(shape), KEY_CHOICE, "a built-in shape", .choices = shape_names},
    {"length", LOOK(length_m), KEY_NUMBER, "the shape's length in metres", "140", .low = 0.01, .high = 1e4},
    {"model", LOOK(body.model), KEY_PATH, "a model file in place of a shape", "frigate.glb"},
    {"up", LOOK(body.up), KEY_CHOICE, "the model file's up axis", .choices = model_axis_names},
    {"forward", LOOK(body.forward), KEY_CHOICE, "the model file's axis towards the bow",
     .choices = model_axis_names},
    {"units", LOOK(body.units), KEY_CHOICE, "the model file's unit", .choices = length_unit_names},
    {"scale", LOOK(body.scale), KEY_NUMBER, "a factor on the model's size", "68", .low = 1e-6, .high = 1e6},
    {"pivot", LOOK(body.pivot), KEY_NUMBER, "the model's point that is put at the position", "[70, 0, 6]",
     .count = 3, SHOW_LENGTH_RANGE},
    {"colour", LOOK(body.colour), KEY_COLOUR, "the colour of model, symbol and trail"},
    {"unlit", LOOK(body.unlit), KEY_FLAG, "whether it is drawn without light and shade"},
    {"label", LOOK(label), KEY_FLAG, "whether it is labelled before all others, or never"},
    {"hide", LOOK(hide), KEY_FLAG, "whether it is left out of the picture"},
    {0},
};

static const config_section look_section = {"a look", sizeof(exercise_look), look_keys,
                                            &(exercise_look){.body.scale = 1}, .finish = finish_look};

static bool finish_exercise(void *fields, error *error) {
    const show_exercise *exercise = fields;
    const config_column *columns = exercise->columns;
    for (const exercise_look *look = exercise->looks.items;
         look && look < exercise->looks.items + exercise->looks.count; look++)
        if (look->label && !key_given(exercise, labels))
            return fail_at(
                error, exercise->place.file, look->body.place.line,
                "`label` chooses who has the exercise's labels, and it has none; add `labels: 12` to it");
    return !(column_is_named(&columns[COLUMN_LATITUDE]) || column_is_named(&columns[COLUMN_LONGITUDE])) ||
           !(column_is_named(&columns[COLUMN_X]) || column_is_named(&columns[COLUMN_Y])) ||
           fail_at_key(error, exercise, columns[COLUMN_X],
                       "`latitude` and `longitude` take the place of `x` and `y`; remove one pair");
}

#define EXERCISE(field) FIELD(show_exercise, field)
#define COLUMN(column) EXERCISE(columns[column]), KEY_COLUMN

static const config_key exercise_keys[] = {
    {"file", EXERCISE(file), KEY_PATH, "the table, NMEA log or ACMI recording", "ais.csv", true},
    {"format", EXERCISE(format), KEY_CHOICE, "the kind of file", .choices = exercise_format_names},
    {"prefix", EXERCISE(prefix), KEY_TEXT, "a word that tells its objects from another exercise's", "radar"},
    {"time", COLUMN(COLUMN_TIME), "the column of times", "time"},
    {"latitude", COLUMN(COLUMN_LATITUDE), "the column of degrees north", "lat"},
    {"longitude", COLUMN(COLUMN_LONGITUDE), "the column of degrees east", "lon"},
    {"x", COLUMN(COLUMN_X), "the column of world X", "x"},
    {"y", COLUMN(COLUMN_Y), "the column of world Y", "y"},
    {"z", COLUMN(COLUMN_Z), "the column of heights", "altitude"},
    {"length", COLUMN(COLUMN_LENGTH), "the column of the objects' lengths", "length"},
    {"heading", COLUMN(COLUMN_HEADING), "the column of headings, clockwise from north", "heading"},
    {"course", COLUMN(COLUMN_COURSE), "the column of courses over the ground", "cog"},
    {"roll", COLUMN(COLUMN_ROLL), "the column of roll, positive with the right side down", "roll"},
    {"pitch", COLUMN(COLUMN_PITCH), "the column of pitch, positive with the nose up", "pitch"},
    {"speed", COLUMN(COLUMN_SPEED), "the column of speeds over the ground, in knots", "sog"},
    {"id", COLUMN(COLUMN_ID), "the column that tells the objects apart", "mmsi"},
    {"name", COLUMN(COLUMN_NAME), "the column of the objects' names", "name"},
    {"type", COLUMN(COLUMN_TYPE), "the column of the objects' types", "type"},
    {"side", COLUMN(COLUMN_SIDE), "the column of the objects' sides", "side"},
    {"missing", EXERCISE(missing), KEY_TEXT, "the cells that mean no data", "[NaN, -9999]", .list = true},
    {"decimal", EXERCISE(decimal), KEY_CHOICE, "the decimal mark", CHOICES("point", "comma")},
    {"time_unit", EXERCISE(time_unit), KEY_CHOICE, "the unit of time", .choices = time_unit_names},
    {"lengths", EXERCISE(lengths), KEY_CHOICE, "the unit of x, y and z", .choices = length_unit_names},
    {"angles", EXERCISE(angles), KEY_CHOICE, "the unit of angle", .choices = angle_unit_names},
    {"time_offset", EXERCISE(time_offset_s), KEY_NUMBER, "seconds to add to every time", "-12.5",
     .low = -1e11, .high = 1e11},
    {"gap", EXERCISE(gap_s), KEY_NUMBER, "the longest silence that is bridged, in seconds", "600",
     .high = 1e15},
    {"hold", EXERCISE(hold_s), KEY_NUMBER, "seconds that an object stays after it falls silent", "60",
     .high = 1e15},
    {"trail", EXERCISE(trail_s), KEY_NUMBER, "seconds that a trail reaches back, or 0 for none", "300",
     .high = 1e9},
    {"symbol", EXERCISE(symbol_deg), KEY_NUMBER, "the size of a far object's symbol, in degrees", "0.9",
     .low = 0.05, .high = 10},
    {"labels", EXERCISE(labels), KEY_INTEGER, "the most labels at one time", "12",
     .high = EXERCISE_LABEL_LIMIT},
    {"looks", EXERCISE(looks), KEY_SECTION, "the models and colours", "[{side: red, colour: \"#e03020\"}]",
     .list = true, .limit = {EXERCISE_LOOK_LIMIT, "looks"}, .section = &look_section},
    {0},
};

const config_section exercise_section = {"an exercise",
                                         sizeof(show_exercise),
                                         exercise_keys,
                                         &(show_exercise){.symbol_deg = 0.9},
                                         .finish = finish_exercise,
                                         .shorthand = true};

const char *exercise_column_key(exercise_column column) {
    const config_key *key = exercise_keys;
    while (key->offset != offsetof(show_exercise, columns) + column * sizeof(config_column))
        key++;
    return key->name;
}

#include "master/import/motion/format.h"

#include "common/memory.h"

#define NAMES(a, b, c)                                                                                       \
    {                                                                                                        \
        {.name = (a)}, {.name = (b)}, {                                                                      \
            .name = (c)                                                                                      \
        }                                                                                                    \
    }
#define NUMBERS(first)                                                                                       \
    {                                                                                                        \
        {.number = (first)}, {.number = (first) + 1}, {                                                      \
            .number = (first) + 2                                                                            \
        }                                                                                                    \
    }

#define OPENFOAM_STATE                                                                                       \
    .id = FORMAT_OPENFOAM, .time = {.name = "Time"},                                                         \
    .position = NAMES("centreOfRotation_x", "centreOfRotation_y", "centreOfRotation_z"),                     \
    .attitude = NAMES("rotation_x", "rotation_y", "rotation_z"), .order = "xyz", .starts_in_place = true,    \
    .restarts = true

#define OPENFAST_PLATFORM                                                                                    \
    .id = FORMAT_OPENFAST, .time = {.name = "Time"},                                                         \
    .position = NAMES("PtfmSurge", "PtfmSway", "PtfmHeave"),                                                 \
    .attitude = NAMES("PtfmRoll", "PtfmPitch", "PtfmYaw"), .angles = "degrees", .displacements = true,       \
    .columns_optional = true

#define OPENFAST_VERSION "(?:OpenFAST[ (-]+|at commit )v"

/* The first row that fits is taken, so each format ends with its plainest. */
static const format formats[] = {
    {.id = FORMAT_TABLE},
    {FORMAT_REEF3D, .time = {.name = "time"}, .position = NAMES("XG", "YG", "ZG"),
     .attitude = NAMES("Phi", "Theta", "Psi"), .angles = "degrees", .order = "zyx", .starts_in_place = true},

    {OPENFOAM_STATE, .clue = ": degrees", .angles = "degrees"},
    {OPENFOAM_STATE, .clue = ": radians", .angles = "radians"},
    /* Prescribed motion, as the tabulated6DoFMotion function reads it. */
    {FORMAT_OPENFOAM, .clue = "[(]", .width = 7, .time = {.number = 1}, .position = NUMBERS(2),
     .attitude = NUMBERS(5), .angles = "degrees", .order = "xyz", .displacements = true},
    {OPENFOAM_STATE},

    /* Its version 4 gave up small rotations, and so did some builds between releases before that. */
    {OPENFAST_PLATFORM, .clue = OPENFAST_VERSION "[4-9][.]", .order = "zyx"},
    {OPENFAST_PLATFORM, .clue = OPENFAST_VERSION "[1-3][.]\\d+[.]\\d++(?!-\\d)", .order = "small"},
    {OPENFAST_PLATFORM, .clue = "OpenFAST", .order = "small", .order_varies = true},
    {OPENFAST_PLATFORM, .order = "small"},

    {FORMAT_MOORDYN, .time = {.name = "Time"}, .position = NAMES("x", "y", "z"),
     .attitude = NAMES("roll", "pitch", "yaw"), .order = "xyz"},

    {FORMAT_TUM, .width = 8, .time = {.number = 1}, .position = NUMBERS(2),
     .quaternion = {{.number = 8}, {.number = 5}, {.number = 6}, {.number = 7}}},
};

/* Text that only that program writes above its rows. Its column names must be there too. */
static const struct {
    motion_format id;
    const char *mark;
} marks[] = {
    {FORMAT_REEF3D, "XG \t YG \t ZG"},
    {FORMAT_OPENFOAM, "centreOfRotation"},
    {FORMAT_OPENFOAM, "\n[(]\r?\n"},
    {FORMAT_OPENFAST, "FAST"},
    {FORMAT_MOORDYN, "Time\t x\ty\tz\troll\tpitch\tyaw"},
    {FORMAT_TUM, "timestamp tx ty tz qx qy qz qw"},
};

static bool preamble_holds(const table *table, const char *pattern) {
    const cell preamble = table_preamble(table);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(regex, preamble.text, (gssize)preamble.length, 0, 0, NULL, NULL);
}

static bool width_fits(const format *format, const table *table) {
    return !format->width || format->width == table_column_count(table);
}

const format *format_for(motion_format id, const table *table) {
    const format *last = NULL;
    for (const format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (format->id != id)
            continue;
        if (width_fits(format, table) && (!format->clue || preamble_holds(table, format->clue)))
            return format;
        last = format;
    }
    return last;
}

static bool has_some_column(const format *format, const table *table) {
    size_t found = 0, column;
    for (size_t i = 0; i < 6; i++) {
        const config_column wanted = {(i < 3 ? format->position : format->attitude)[i % 3].name, .file = ""};
        found += wanted.name && table_find(table, &wanted, &column, &(error){0});
    }
    return format->width ? width_fits(format, table) : found > 0;
}

const format *format_recognise(const table *table) {
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (preamble_holds(table, marks[i].mark) && has_some_column(format_for(marks[i].id, table), table))
            return format_for(marks[i].id, table);
    return NULL;
}

void format_add_hints(motion_format id, GPtrArray *hints) {
    for (const format *format = formats; format < formats + COUNT_OF(formats); format++)
        for (size_t i = 0; i < 3; i++)
            if (format->id == id && format->position[i].name) {
                g_ptr_array_add(hints, (char *)format->position[i].name);
                g_ptr_array_add(hints, (char *)format->attitude[i].name);
            }
}

/* Returns how many columns it named. */
static size_t fill(const format *format, const table *table, const show_motion *keys,
                   const config_column *from, config_column *to, size_t count, intake *intake) {
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        to[i] = (config_column){from[i].name, from[i].number, keys->place.file, key_line(keys, format)};
        size_t column;
        if (format->columns_optional && to[i].name && count > 1 &&
            !table_find(table, &to[i], &column, &(error){0})) {
            intake_warn(intake, table_path(table), 0, "there is no %s, so the body does not move in that way",
                        to[i].name);
            to[i].name = NULL;
        }
        named += column_is_named(&to[i]);
    }
    return named;
}

bool format_apply(const format *format, const table *table, show_motion *keys, intake *intake, error *error) {
    if (!width_fits(format, table))
        return fail_at_key(error, keys, format, "%s has %zu columns, and a %s file has %zu; check `format`",
                           table_path(table), table_column_count(table), motion_format_names[format->id],
                           format->width);
    if (!column_is_named(&keys->time))
        fill(format, table, keys, &format->time, &keys->time, 1, intake);
    if (!key_given(keys, positions))
        keys->positions = format->displacements ? POSITIONS_DISPLACEMENTS : POSITIONS_ABSOLUTE;

    const bool has_position = key_given(keys, position) || key_given(keys, latitude);
    const bool has_rotation =
        key_given(keys, attitude) || key_given(keys, quaternion) || key_given(keys, heading);
    size_t named = has_position + has_rotation;
    if (!has_position)
        named += fill(format, table, keys, format->position, keys->position, 3, intake);
    if (!has_rotation)
        named += fill(format, table, keys, format->attitude, keys->attitude, 3, intake) +
                 fill(format, table, keys, format->quaternion, keys->quaternion, 4, intake);
    return named || !format->columns_optional ||
           fail_at_key(
               error, keys, format,
               "%s has none of %s to %s; add them to the run's outputs, or name `position` and `attitude`",
               table_path(table), format->position[0].name, format->attitude[2].name);
}

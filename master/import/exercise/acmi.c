/* Tacview's ACMI 2 text. After the header, a line is one of
 *
 *     #12.5                    the time of what follows, in seconds
 *     a01,T=...,Name=F-14B     an object's hexadecimal id, and the properties that changed; 0 is the world
 *     -a01                     the object is gone
 *
 * A backslash makes a comma or a line break part of a value. */
#include "common/memory.h"
#include "master/import/exercise/reports.h"

enum { LONGITUDE, LATITUDE, ALTITUDE, ROLL, PITCH, YAW, PART_COUNT };

/* The latest object to have an id. */
typedef struct bearer {
    gint64 id;
    unsigned lives; /* how many have had the id */
    bool is_there;
    uint32_t object;
    double parts[PART_COUNT];
} bearer;

typedef struct tape {
    reports *reports;
    error *error;
    long line;
    double time, last_time;
    double reference_deg[2]; /* longitude and latitude */
    const char *reference_time;
    GHashTable *bearers;
} tape;

static bool refuse(const tape *tape, cell cell, const char *wanted) {
    return fail_at(tape->error, tape->reports->keys->file, tape->line,
                   "%s is not %s; mend the line, or remove it", cell_quoted(cell).text, wanted);
}

static bool read_id(const tape *tape, cell text, gint64 *id) {
    uint64_t value = 0;
    bool is_sound = text.length && text.length <= 16;
    for (size_t i = 0; is_sound && i < text.length; i++) {
        is_sound = g_ascii_isxdigit(text.text[i]);
        value = value << 4 | (unsigned)g_ascii_xdigit_value(text.text[i]);
    }
    *id = (gint64)value;
    return is_sound || refuse(tape, text, "an object's hexadecimal id");
}

/* An id that comes back after its removal is another object, named "id#2". */
static bearer *bearer_of(tape *tape, gint64 id) {
    bearer *bearer = g_hash_table_lookup(tape->bearers, &id);
    if (!bearer) {
        bearer = duplicate(&(struct bearer){.id = id}, sizeof *bearer);
        g_hash_table_add(tape->bearers, bearer);
    }
    if (!bearer->is_there) {
        const phrase name = phrase_of("%" G_GINT64_MODIFIER "x%s", (guint64)id,
                                      bearer->lives ? phrase_of("#%u", bearer->lives + 1).text : "");
        *bearer = (struct bearer){id, bearer->lives + 1, true,
                                  reports_object(tape->reports, (cell){name.text, strlen(name.text)}),
                                  .parts[YAW] = NAN};
        reports_object_at(tape->reports, bearer->object)->removed_s = INFINITY;
    }
    return bearer;
}

/* With 3 or 5 parts it has no angles; the parts after those are on the simulator's own flat map. An empty
 * part keeps its value, which starts as 0. */
static bool read_transform(tape *tape, bearer *bearer, cell value) {
    cell parts[PART_COUNT];
    const size_t count = cell_split(value, '|', parts, PART_COUNT);
    if (count != 3 && count != 5 && count != 6 && count != 9)
        return refuse(tape, value, "a transform of 3, 5, 6 or 9 parts");
    double *known = bearer->parts;
    for (size_t i = 0; i < (count < 6 ? ROLL : PART_COUNT); i++)
        if (parts[i].length && isnan(known[i] = cell_value(parts[i])))
            return refuse(tape, parts[i], "a number");
    const report report = {tape->time,
                           tape->reference_deg[0] + known[LONGITUDE],
                           tape->reference_deg[1] + known[LATITUDE],
                           known[ALTITUDE],
                           (float)known[YAW],
                           NAN,
                           (float)known[ROLL],
                           (float)known[PITCH],
                           NAN,
                           bearer->object};
    return reports_add(tape->reports, report, tape->line, tape->error);
}

static const char *unescaped(reports *reports, cell value) {
    char text[OBJECT_TEXT_LIMIT];
    size_t length = 0;
    for (size_t i = 0; i < value.length && length < sizeof text; i++)
        if (value.text[i] != '\\' || i + 1 == value.length || !strchr(",\r\n", value.text[i + 1]))
            text[length++] = value.text[i];
    return reports_text(reports, (cell){text, length});
}

static bool read_property(tape *tape, bearer *bearer, cell key, cell value) {
    if (cell_is(key, "T"))
        return read_transform(tape, bearer, value);
    object *object = reports_object_at(tape->reports, bearer->object);
    const struct {
        const char *key, **text;
    } texts[] = {{"Name", &object->name}, {"Pilot", &object->alias}, {"CallSign", &object->alias},
                 {"Type", &object->type}, {"Color", &object->side},  {"Coalition", &object->coalition}};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (cell_is(key, texts[i].key))
            *texts[i].text = unescaped(tape->reports, value);
    if (cell_is(key, "Length"))
        object->length_m = fmax(cell_value(value), 0);
    return true;
}

static bool read_world(tape *tape, cell key, cell value) {
    if (cell_is(key, "ReferenceTime"))
        tape->reference_time = unescaped(tape->reports, value);
    for (size_t i = 0; i < 2; i++)
        if (cell_is(key, i ? "ReferenceLatitude" : "ReferenceLongitude") &&
            isnan(tape->reference_deg[i] = cell_value(value)))
            return refuse(tape, value, "a number");
    return true;
}

/* Takes what comes before the first comma that is not escaped. */
static cell take_item(cell *rest) {
    size_t length = 0;
    while (length < rest->length && (rest->text[length] != ',' || (length && rest->text[length - 1] == '\\')))
        length++;
    const cell item = {rest->text, length};
    length += length < rest->length;
    *rest = (cell){rest->text + length, rest->length - length};
    return item;
}

static bool read_update(tape *tape, cell line) {
    gint64 id;
    if (!read_id(tape, take_item(&line), &id))
        return false;
    bearer *bearer = id ? bearer_of(tape, id) : NULL;
    while (line.length) {
        const cell item = take_item(&line);
        const char *equals = memchr(item.text, '=', item.length);
        if (!equals)
            continue;
        const cell key = {item.text, (size_t)(equals - item.text)},
                   value = {equals + 1, item.length - key.length - 1};
        if (!(bearer ? read_property(tape, bearer, key, value) : read_world(tape, key, value)))
            return false;
    }
    return true;
}

static bool read_line(tape *tape, cell line) {
    if (!line.length || g_str_has_prefix(line.text, "//") || g_str_has_prefix(line.text, "FileType="))
        return true;
    if (g_str_has_prefix(line.text, "FileVersion="))
        return g_str_has_prefix(line.text, "FileVersion=2") ||
               fail_at(tape->error, tape->reports->keys->file, tape->line,
                       "only version 2 of ACMI is read; save the file again from Tacview, as text");
    const cell after = {line.text + 1, line.length - 1};
    if (*line.text == '#') {
        tape->time = cell_value(after);
        tape->last_time = fmax(tape->last_time, tape->time);
        return fabs(tape->time) <= REPORT_TIME_LIMIT || refuse(tape, line, "a frame's time in seconds");
    }
    if (*line.text != '-')
        return read_update(tape, line);
    gint64 id;
    if (!read_id(tape, after, &id))
        return false;
    bearer *bearer = g_hash_table_lookup(tape->bearers, &id);
    if (bearer && bearer->is_there) {
        bearer->is_there = false;
        reports_object_at(tape->reports, bearer->object)->removed_s = nextafter(tape->time, -INFINITY);
    }
    return true;
}

/* A simulator that crashed stops within a line. */
static void leave_out_cut_line(tape *tape, cell line) {
    intake_warn(tape->reports->intake, tape->reports->keys->file, tape->line,
                "the last line, %s, looks cut short, and is left out", cell_quoted(line).text);
}

bool reports_read_acmi(reports *reports, GBytes *text, error *error) {
    g_autoptr(GHashTable) bearers = g_hash_table_new_full(g_int64_hash, g_int64_equal, free, NULL);
    tape tape = {reports, error, .line = 1, .bearers = bearers};
    reports->is_geographic = true;
    cell rest, line, more;
    rest.text = g_bytes_get_data(text, &rest.length);
    for (long lines = 1; cell_take_line(&rest, &line); tape.line += lines, lines = 1) {
        for (more = line; more.length && more.text[more.length - 1] == '\\' && cell_take_line(&rest, &more);
             lines++)
            line.length = (size_t)(more.text + more.length - line.text);
        if (read_line(&tape, line))
            continue;
        if (line.text + line.length < rest.text)
            return false;
        leave_out_cut_line(&tape, line);
    }
    for (guint i = 0; i < reports->objects->len; i++)
        reports_object_at(reports, i)->removed_s =
            fmin(reports_object_at(reports, i)->removed_s, tape.last_time);
    g_string_append_printf(reports->account, "format: Tacview ACMI\ntime: the file's own seconds%s%s\n",
                           tape.reference_time ? ", from " : "",
                           tape.reference_time ? tape.reference_time : "");
    return true;
}

#include "master/import/exercise/reports.h"

#include "master/config/file.h"
#include "master/import/table/table.h"

#define SNIFFED_BYTES 65536

static bool (*const readers[])(reports *reports, GBytes *text, error *error) = {
    [EXERCISE_TABLE] = reports_read_table,
    [EXERCISE_AIS] = reports_read_table,
    [EXERCISE_NMEA] = reports_read_nmea,
    [EXERCISE_ACMI] = reports_read_acmi,
};

/* The table's reader tells an AIS export by its columns. */
static exercise_format recognise(GBytes *text) {
    gsize size;
    const char *data = g_bytes_get_data(text, &size);
    g_autofree char *start = g_strndup(data, MIN(size, SNIFFED_BYTES));
    if (g_regex_match_simple("^FileType=text/acmi", start, G_REGEX_RAW | G_REGEX_MULTILINE, 0))
        return EXERCISE_ACMI;
    return g_regex_match_simple("[$!][A-Z]{2}(RMC|GGA|GLL|VDM|VDO),", start, G_REGEX_RAW, 0) ? EXERCISE_NMEA
                                                                                             : EXERCISE_TABLE;
}

static bool check_keys(const show_exercise *keys, exercise_format format, error *error) {
    for (exercise_column column = 0; column < COLUMN_COUNT; column++)
        if (readers[format] != reports_read_table && column_is_named(&keys->columns[column]))
            return fail_at_key(error, keys, columns[column], "an %s file has no columns; remove `%s`",
                               format == EXERCISE_NMEA ? "NMEA" : "ACMI", exercise_column_key(column));
    return true;
}

bool reports_read(reports *reports, const show_exercise *keys, intake *intake, error *error) {
    *reports = (struct reports){.keys = keys,
                                .intake = intake,
                                .list = g_array_new(false, false, sizeof(report)),
                                .objects = g_array_new(false, false, sizeof(object)),
                                .account = g_string_new(NULL),
                                .texts = g_string_chunk_new(4096),
                                .numbers = g_hash_table_new(g_str_hash, g_str_equal)};
    intake_add_file(intake, keys->file);
    g_autoptr(GBytes) text = file_read(keys->file, TABLE_SIZE_LIMIT, error);
    if (!text)
        return false;
    if (g_str_has_prefix(g_bytes_get_size(text) ? g_bytes_get_data(text, NULL) : "", "PK\3\4"))
        return fail_at(error, keys->file, 0,
                       "this is a zip archive; unzip it, and name the text file inside");
    text = file_as_text(text);
    if (!g_bytes_get_size(text))
        return fail_at(error, keys->file, 1, "the file is empty; it needs a row for each object and time");
    const exercise_format format = key_given(keys, format) ? keys->format : recognise(text);
    if (!check_keys(keys, format, error) || !readers[format](reports, text, error))
        return false;
    for (uint32_t i = 0; i < reports->objects->len; i++)
        reports->has_sides |= reports_object_at(reports, i)->side || reports_object_at(reports, i)->coalition;
    return reports->list->len ||
           fail_at(error, keys->file, 0,
                   "read as %s, it holds no position with a time; check the file, or set `format`",
                   exercise_format_names[format]);
}

void reports_clear(reports *reports) {
    g_clear_pointer(&reports->list, g_array_unref);
    g_clear_pointer(&reports->objects, g_array_unref);
    g_clear_pointer(&reports->texts, g_string_chunk_free);
    g_clear_pointer(&reports->numbers, g_hash_table_unref);
    if (reports->account)
        g_string_free(g_steal_pointer(&reports->account), true);
}

const char *reports_text(reports *reports, cell text) {
    text.length = MIN(text.length, OBJECT_TEXT_LIMIT);
    g_autofree char *clean = heading_text(text);
    for (char *at = clean; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    return *g_strstrip(clean) ? g_string_chunk_insert_const(reports->texts, clean) : NULL;
}

uint32_t reports_object(reports *reports, cell id) {
    char key[OBJECT_TEXT_LIMIT + 1];
    *(char *)mempcpy(key, id.text, MIN(id.length, OBJECT_TEXT_LIMIT)) = '\0';
    const guint found = GPOINTER_TO_UINT(g_hash_table_lookup(reports->numbers, key));
    if (found)
        return found - 1;
    const char *text = reports_text(reports, id);
    const object object = {.id = text ? text : "?", .removed_s = NAN};
    g_array_append_val(reports->objects, object);
    g_hash_table_insert(reports->numbers, g_string_chunk_insert_const(reports->texts, key),
                        GUINT_TO_POINTER(reports->objects->len));
    return reports->objects->len - 1;
}

void reports_omit(reports *reports, omission omission, long line) {
    if (!reports->omitted[omission].count++)
        reports->omitted[omission].line = line;
}

bool reports_add(reports *reports, report report, long line, error *error) {
    const char *path = reports->keys->file;
    if (reports->list->len == REPORT_LIMIT || reports->objects->len > OBJECT_LIMIT)
        return fail_at(error, path, line,
                       "past the limit of %d positions or %d objects; cut the file to the hours wanted",
                       REPORT_LIMIT, OBJECT_LIMIT);
    if (!(fabs(report.time) <= REPORT_TIME_LIMIT))
        return fail_at(error, path, line,
                       "the time %.15g s is past the limit of %g; if it is not in seconds, set `time_unit`",
                       report.time, REPORT_TIME_LIMIT);
    const bool is_placed = reports->is_geographic
                               ? fabs(report.y) <= 90 && report.x >= -180 && report.x <= 360
                               : !isnan(report.x) && !isnan(report.y);
    if (is_placed && !isnan(report.z))
        g_array_append_val(reports->list, report);
    else
        reports_omit(reports, OMIT_NO_POSITION, line);
    return true;
}

bool cell_take_line(cell *rest, cell *line) {
    if (!rest->length)
        return false;
    const char *newline = memchr(rest->text, '\n', rest->length);
    *line = (cell){rest->text, newline ? (size_t)(newline - rest->text) : rest->length};
    const size_t taken = line->length + (newline != NULL);
    *rest = (cell){rest->text + taken, rest->length - taken};
    while (line->length && g_ascii_isspace(line->text[line->length - 1]))
        line->length--;
    return true;
}

size_t cell_split(cell text, char separator, cell *parts, size_t room) {
    size_t count = 0;
    for (const char *at = text.text, *end = at + text.length; at; count++) {
        const char *stop = memchr(at, separator, (size_t)(end - at));
        if (count < room)
            parts[count] = (cell){at, (size_t)((stop ? stop : end) - at)};
        at = stop ? stop + 1 : NULL;
    }
    for (size_t i = count; i < room; i++)
        parts[i] = (cell){"", 0};
    return count;
}

double cell_value(cell cell) {
    double number;
    decimal_mark seen;
    return cell_number(cell, MARK_POINT, &number, &seen) && fabs(number) <= TABLE_VALUE_LIMIT ? number : NAN;
}

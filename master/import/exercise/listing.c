/* A table with a row for each object and time, such as an AIS export. */
#include "common/memory.h"
#include "master/import/exercise/ais.h"
#include "master/import/table/row.h"
#include "master/import/table/table.h"
#include "master/import/table/units.h"

#define NONE SIZE_MAX
#define SERIAL_DAY_2000 36526
#define NUMBER_COUNT COLUMN_ID

/* The names by which columns are found when the show names none, the likeliest first. Roll and pitch have
 * none, since their signs differ from one program to the next. */
static const char *const usual_names[COLUMN_COUNT][10] = {
    [COLUMN_TIME] = {"time", "basedatetime", "timestamp", "datetimeutc", "datetime", "timeutc", "msgtime",
                     "utc", "t"},
    [COLUMN_LATITUDE] = {"latitude", "lat"},
    [COLUMN_LONGITUDE] = {"longitude", "lon", "long", "lng"},
    [COLUMN_X] = {"x", "east", "easting"},
    [COLUMN_Y] = {"y", "north", "northing"},
    [COLUMN_Z] = {"z", "altitude", "alt"},
    [COLUMN_LENGTH] = {"length"},
    [COLUMN_HEADING] = {"heading", "trueheading", "hdg"},
    [COLUMN_COURSE] = {"cog", "course", "courseoverground"},
    [COLUMN_SPEED] = {"sog", "speedoverground"},
    [COLUMN_ID] = {"mmsi", "id", "trackid", "objectid", "icao24", "callsign", "name"},
    [COLUMN_NAME] = {"name", "vesselname", "shipname"},
    [COLUMN_TYPE] = {"type", "vesseltype", "shiptype"},
    [COLUMN_SIDE] = {"side", "team", "coalition", "force"},
};

static const char *const usual_missing[] = {"NaN", "NA", "N/A", "null", "None", "Unknown", "Undefined"};

typedef struct listing {
    reports *reports;
    table *table;
    GPtrArray *missing;
    bool is_ais;
    size_t columns[COLUMN_COUNT];
    size_t slots[NUMBER_COUNT]; /* among the numbers that are read */
    const unit *units[NUMBER_COUNT];
    GArray *objects; /* for each row; UINT32_MAX with no id */
    cell rounded_id; /* the first MMSI that has an exponent */
} listing;

static bool has(const listing *listing, exercise_column column) {
    return listing->columns[column] != NONE;
}

static const heading *heading_of(const listing *listing, exercise_column column) {
    return table_heading(listing->table, listing->columns[column]);
}

static bool find_column(listing *listing, exercise_column column, error *error) {
    const show_exercise *keys = listing->reports->keys;
    listing->columns[column] = NONE;
    if (key_given(keys, columns[column]))
        return !column_is_named(&keys->columns[column]) ||
               table_find(listing->table, &keys->columns[column], &listing->columns[column], error);
    for (const char *const *name = usual_names[column]; *name; name++)
        for (size_t i = 0; i < table_column_count(listing->table); i++)
            if (heading_match(table_heading(listing->table, i), *name, *name))
                return table_find(listing->table,
                                  &(config_column){*name, 0, keys->place.file, keys->place.line},
                                  &listing->columns[column], error);
    return true;
}

static bool require(const listing *listing, exercise_column column, error *error) {
    const show_exercise *keys = listing->reports->keys;
    if (has(listing, column))
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (size_t i = 0; i < table_column_count(listing->table); i++)
        g_ptr_array_add(names, table_heading(listing->table, i)->title);
    return fail_at(error, keys->place.file, keys->place.line,
                   "which column of %s is `%s`? Add that key, with %s", keys->file,
                   exercise_column_key(column),
                   table_has_header(listing->table) ? alternatives((const char *const *)names->pdata).text
                                                    : "the column's number from 1");
}

static bool find_columns(listing *listing, error *error) {
    reports *reports = listing->reports;
    const show_exercise *keys = reports->keys;
    for (exercise_column column = 0; column < COLUMN_COUNT; column++)
        if (!find_column(listing, column, error))
            return false;
    reports->is_geographic =
        !column_is_named(&keys->columns[COLUMN_X]) && !column_is_named(&keys->columns[COLUMN_Y]) &&
        (has(listing, COLUMN_LATITUDE) || has(listing, COLUMN_LONGITUDE) || !has(listing, COLUMN_X));
    const exercise_column used = reports->is_geographic ? COLUMN_LATITUDE : COLUMN_X,
                          unused = reports->is_geographic ? COLUMN_X : COLUMN_LATITUDE;
    listing->columns[unused] = listing->columns[unused + 1] = NONE;
    if (!require(listing, COLUMN_ID, error) || !require(listing, COLUMN_TIME, error) ||
        !require(listing, used, error) || !require(listing, used + 1, error))
        return false;
    listing->is_ais = key_given(keys, format) ? keys->format == EXERCISE_AIS
                                              : g_str_equal(heading_of(listing, COLUMN_ID)->name_key, "mmsi");
    reports->x_is_east =
        !reports->is_geographic && g_str_has_prefix(heading_of(listing, COLUMN_X)->name_key, "east");
    return true;
}

/* The header's unit and the show's must agree. Angles have no usual unit, except in AIS. */
static bool find_unit(listing *listing, exercise_column column, error *error) {
    const show_exercise *keys = listing->reports->keys;
    const bool is_angle = column >= COLUMN_HEADING;
    const struct {
        quantity quantity;
        const int *key;
        const char *name, *const *choices;
    } kinds[] = {{QUANTITY_TIME, &keys->time_unit, "time_unit", time_unit_names},
                 {QUANTITY_LENGTH, &keys->lengths, "lengths", length_unit_names},
                 {QUANTITY_ANGLE, &keys->angles, "angles", angle_unit_names}},
      *kind = &kinds[is_angle ? 2 : column != COLUMN_TIME];
    const heading *heading = heading_of(listing, column);
    const int line = column == COLUMN_LENGTH ? 0 : config_key_line(&keys->place, kind->key);
    const unit *stated = unit_find(heading->unit), *chosen = unit_find(kind->choices[line ? *kind->key : 0]);
    stated = stated && stated->quantity == kind->quantity ? stated : NULL;
    listing->units[column] = stated ? stated : chosen;
    if (stated && line && stated != chosen)
        return fail_at(error, keys->place.file, line, "the header gives %s in %s; remove `%s`",
                       quoted(heading->title).text, stated->name, kind->name);
    return stated || line || !is_angle || listing->is_ais ||
           fail_at(error, keys->place.file, keys->place.line,
                   "%s does not give the unit of %s; add `angles: degrees` or `angles: radians`", keys->file,
                   quoted(heading->title).text);
}

/* Empty if the column is absent, or says that it has no data. */
static cell text_in(const listing *listing, const row *row, exercise_column column) {
    cell cell = row_cell(row, listing->columns[column]);
    for (guint i = 0; cell.length && column != COLUMN_SIDE && i < listing->missing->len; i++)
        cell.length = cell_is(cell, listing->missing->pdata[i]) ? 0 : cell.length;
    return cell;
}

/* A spreadsheet may drop the zeroes before an MMSI, group its digits, or add ".0" to it. */
static cell plain_mmsi(cell id, char (*digits)[16]) {
    double number;
    decimal_mark seen;
    const bool is_plain = id.length == 9 && *id.text != '0' && strspn(id.text, "0123456789") == 9;
    if (is_plain || !cell_number(id, MARK_NONE, &number, &seen) || !(number >= 0 && number < 1e15) ||
        number != floor(number))
        return id;
    return (cell){*digits, (size_t)g_snprintf(*digits, sizeof *digits, "%.0f", number)};
}

static void read_texts(void *user, const row *row) {
    listing *listing = user;
    reports *reports = listing->reports;
    const cell id = row_cell(row, listing->columns[COLUMN_ID]);
    if (listing->is_ais && !listing->rounded_id.length && memmem(id.text, id.length, "E+", 2))
        listing->rounded_id = id;
    char digits[16];
    const uint32_t number = id.length && reports->objects->len <= OBJECT_LIMIT
                                ? reports_object(reports, listing->is_ais ? plain_mmsi(id, &digits) : id)
                                : UINT32_MAX;
    g_array_append_val(listing->objects, number);
    if (number == UINT32_MAX)
        return;
    object *object = reports_object_at(reports, number);
    object->is_ais = listing->is_ais;
    const char **texts[] = {&object->name, &object->type, &object->side};
    for (exercise_column column = COLUMN_NAME; column < COLUMN_COUNT; column++) {
        const char **text = texts[column - COLUMN_NAME];
        const cell cell = *text ? (struct cell){"", 0} : text_in(listing, row, column);
        if (cell.length && column == COLUMN_TYPE && listing->is_ais && cell_looks_numeric(cell))
            *text = ais_type(g_ascii_strtod(cell.text, NULL));
        else if (cell.length)
            *text = reports_text(reports, cell);
    }
}

static double value_in(const listing *listing, const double *row, exercise_column column, double absent) {
    if (!has(listing, column))
        return absent;
    const unit *unit = listing->units[column];
    const double value = row[listing->slots[column]];
    return !unit                              ? value
           : unit->quantity == QUANTITY_ANGLE ? degrees(unit_apply(unit, value))
                                              : unit_apply(unit, value);
}

static bool add_row(listing *listing, const table_rows *rows, size_t index, error *error) {
    reports *reports = listing->reports;
    const double *row = rows->values + index * rows->width;
    const long line = rows->origins[index].line;
    report report = {reports->has_dates || rows->has_clock ? *row : value_in(listing, row, COLUMN_TIME, NAN),
                     value_in(listing, row, reports->is_geographic ? COLUMN_LONGITUDE : COLUMN_X, NAN),
                     value_in(listing, row, reports->is_geographic ? COLUMN_LATITUDE : COLUMN_Y, NAN),
                     value_in(listing, row, COLUMN_Z, 0),
                     (float)value_in(listing, row, COLUMN_HEADING, NAN),
                     (float)value_in(listing, row, COLUMN_COURSE, NAN),
                     (float)value_in(listing, row, COLUMN_ROLL, 0),
                     (float)value_in(listing, row, COLUMN_PITCH, 0),
                     (float)value_in(listing, row, COLUMN_SPEED, NAN),
                     g_array_index(listing->objects, uint32_t, index)};
    if (report.object == UINT32_MAX || isnan(report.time)) {
        reports_omit(reports, OMIT_NO_ID_OR_TIME, line);
        return true;
    }
    if (listing->is_ais)
        ais_clean(&report);
    else if (fabsf(report.heading_deg) > 361)
        return fail_at(
            error, reports->keys->file, line,
            "the heading is %g°; if that means unknown, as 511 does, add `format: ais` or `missing: [%g]`",
            report.heading_deg, row[listing->slots[COLUMN_HEADING]]);
    object *object = reports_object_at(reports, report.object);
    const double length_m = value_in(listing, row, COLUMN_LENGTH, 0);
    object->length_m = length_m > 0 ? length_m : object->length_m;
    return reports_add(reports, report, line, error);
}

/* What a spreadsheet does to an AIS export may still read as numbers. */
static bool check_damage(const listing *listing, const table_rows *rows, error *error) {
    const show_exercise *keys = listing->reports->keys;
    if (listing->rounded_id.length)
        return fail_at(
            error, keys->file, 0,
            "the MMSI %s has lost digits, so ships cannot be told apart; use the export as it was before "
            "a spreadsheet saved it",
            cell_quoted(listing->rounded_id).text);
    const bool has_unit = rows->has_dates || rows->has_clock || key_given(keys, time_unit) ||
                          unit_find(heading_of(listing, COLUMN_TIME)->unit);
    const double first = rows->count ? *rows->values : 0;
    return has_unit || !listing->is_ais || !(first > SERIAL_DAY_2000 && first < SERIAL_DAY_2000 + 36525) ||
           fail_at(
               error, keys->file, rows->origins->line,
               "the time %.10g may be a spreadsheet's count of days; add `time_unit: days` or `time_unit: s`",
               first);
}

static bool read_rows(listing *listing, error *error) {
    size_t columns[NUMBER_COUNT];
    table_rows rows = {.visit = read_texts, .visitor = listing};
    for (exercise_column column = 0; column < NUMBER_COUNT; column++) {
        if (!has(listing, column))
            continue;
        const bool has_unit =
            column != COLUMN_LATITUDE && column != COLUMN_LONGITUDE && column != COLUMN_SPEED;
        if (has_unit && !find_unit(listing, column, error))
            return false;
        listing->slots[column] = rows.width;
        columns[rows.width++] = listing->columns[column];
    }
    bool done = table_read(listing->table, columns, 0, &rows, listing->reports->intake, error) &&
                check_damage(listing, &rows, error);
    listing->reports->has_dates = rows.has_dates;
    for (size_t i = 0; done && i < MIN(rows.count, listing->objects->len); i++)
        done = add_row(listing, &rows, i, error);
    free(rows.values), free(rows.origins);
    return done;
}

static void give_account(const listing *listing) {
    GString *account = listing->reports->account;
    g_string_append_printf(account, "format: %s; %s\ncolumns:", listing->is_ais ? "an AIS export" : "a table",
                           table_describe(listing->table).text);
    for (exercise_column column = 0; column < COLUMN_COUNT; column++) {
        if (!has(listing, column))
            continue;
        const char *title = heading_of(listing, column)->title;
        const unit *unit = column < NUMBER_COUNT ? listing->units[column] : NULL;
        g_string_append_printf(
            account, "%s %s %s", column ? "," : "", exercise_column_key(column),
            (*title ? quoted(title) : phrase_of("%zu", listing->columns[column] + 1)).text);
        if (unit && !(column == COLUMN_TIME && listing->reports->has_dates))
            g_string_append_printf(account, " in %s", unit->name);
    }
    g_string_append_c(account, '\n');
}

bool reports_read_table(reports *reports, GBytes *text, error *error) {
    const show_exercise *keys = reports->keys;
    g_autoptr(GPtrArray) hints = g_ptr_array_new_null_terminated(0, NULL, true), missing = g_ptr_array_new();
    g_autoptr(GArray) objects = g_array_new(false, false, sizeof(uint32_t));
    for (exercise_column column = 0; column < COLUMN_COUNT; column++) {
        if (keys->columns[column].name)
            g_ptr_array_add(hints, (char *)keys->columns[column].name);
        for (const char *const *name = usual_names[column]; *name; name++)
            g_ptr_array_add(hints, (char *)*name);
    }
    for (size_t i = 0; i < keys->missing.count; i++)
        g_ptr_array_add(missing, keys->missing.items[i]);
    for (size_t i = 0; i < COUNT_OF(usual_missing); i++)
        g_ptr_array_add(missing, (char *)usual_missing[i]);
    const table_options options = {
        .hints = (const char *const *)hints->pdata,
        .owner = "exercise",
        .missing = (char *const *)missing->pdata,
        .missing_count = missing->len,
        .decimal = key_given(keys, decimal) ? (keys->decimal ? MARK_COMMA : MARK_POINT) : MARK_NONE};

    listing listing = {reports, table_parse(keys->file, g_bytes_ref(text), &options, error), missing,
                       .objects = objects};
    const bool done = listing.table && find_columns(&listing, error) && read_rows(&listing, error);
    if (done)
        give_account(&listing);
    table_free(listing.table);
    return done;
}

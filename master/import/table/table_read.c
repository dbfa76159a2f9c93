#include <math.h>

#include "common/memory.h"
#include "common/order.h"
#include "master/import/table/table_private.h"

#define DAY_S 86400.0

typedef struct reading {
    const table *table;
    const size_t *columns;
    table_rows *rows;
    intake *intake;
    error *error;
    uint32_t file;
    long line;
    date_reader dates;
    bool has_numeric_times;
    struct {
        long line;
        cell cell;
    } marks[MARK_COUNT]; /* the first number with each */
    const row *row;
} reading;

/* Room for one more row, which is not yet counted. */
static double *next_row(reading *reading) {
    table_rows *rows = reading->rows;
    if (rows->count == rows->capacity) {
        rows->capacity = MAX(2 * rows->capacity, 64);
        rows->values = reallocate(rows->values, rows->capacity, rows->width * sizeof *rows->values);
        rows->origins = reallocate(rows->origins, rows->capacity, sizeof *rows->origins);
    }
    rows->origins[rows->count] = (row_origin){reading->file, (uint32_t)reading->line};
    return rows->values + rows->count * rows->width;
}

static phrase column_label(const table *table, size_t column) {
    const char *title = table_heading(table, column)->title;
    return phrase_of("column %zu%s%s", column + 1, *title ? " " : "", *title ? quoted(title).text : "");
}

static const char *owner_of(const table *table) {
    return table->options.owner ? table->options.owner : "motion";
}

static bool is_missing(const table_options *options, cell cell, double value) {
    double marker;
    for (size_t i = 0; i < options->missing_count; i++)
        if (isnan(value) ? cell_is(cell, options->missing[i])
                         : !g_ascii_isalpha(*options->missing[i]) &&
                               (cell_is(cell, options->missing[i]) ||
                                (number_from_text(options->missing[i], &marker) && marker == value)))
            return true;
    return false;
}

static bool read_binary(reading *reading) {
    const table *table = reading->table;
    for (size_t row = 0; row < table->outb.row_count; row++, reading->rows->count++) {
        reading->line = (long)row + 1;
        double *values = next_row(reading);
        for (size_t i = 0; i < reading->rows->width; i++) {
            values[i] = outb_value(&table->outb, row, reading->columns[i]);
            if (is_missing(&table->options, isnan(values[i]) ? (cell){"NaN", 3} : (cell){"", 0}, values[i]))
                values[i] = NAN;
            else if (!(fabs(values[i]) <= TABLE_VALUE_LIMIT))
                return fail_at(reading->error, table->path, 0,
                               "%s of row %zu is %g; if that means no data, add `missing: NaN` to the motion",
                               column_label(table, reading->columns[i]).text, row + 1, values[i]);
        }
    }
    return true;
}

static bool read_date_or_clock(reading *reading, cell cell, double *seconds) {
    table_rows *rows = reading->rows;
    if (reading->has_numeric_times)
        return false;
    if (!rows->has_dates && cell_clock(cell, seconds)) {
        const double fall_s =
            rows->has_clock && !reading->table->options.is_unsorted ? rows->clock_s - *seconds : 0;
        rows->midnight_s += fall_s > DAY_S / 2 && rows->clock_s <= DAY_S ? DAY_S : 0;
        rows->clock_s = *seconds;
        *seconds += rows->midnight_s;
        return rows->has_clock = true;
    }
    int64_t unix_s;
    if (rows->has_clock || !cell_date(cell, &reading->dates, &unix_s, seconds))
        return false;
    if (!reading->intake->has_epoch)
        reading->intake->has_epoch = true, reading->intake->epoch_s = unix_s;
    *seconds += (double)(unix_s - reading->intake->epoch_s);
    return rows->has_dates = true;
}

static bool read_cell(reading *reading, cell cell, bool is_time, double *value) {
    const table_options *options = &reading->table->options;
    decimal_mark mark = MARK_NONE;
    const bool is_number = !(is_time && (reading->rows->has_dates || reading->rows->has_clock)) &&
                           cell_number(cell, options->decimal, value, &mark);
    if (!cell.length || is_missing(options, cell, is_number ? *value : NAN)) {
        *value = NAN;
        return true;
    }
    if (!is_number)
        return is_time && read_date_or_clock(reading, cell, value);
    if (!reading->marks[mark].line)
        reading->marks[mark].line = reading->line, reading->marks[mark].cell = cell;
    reading->has_numeric_times |= is_time;
    return fabs(*value) <= TABLE_VALUE_LIMIT;
}

static bool refuse_cell(const reading *reading, size_t index) {
    const size_t column = reading->columns[index];
    const cell cell = row_cell(reading->row, column);
    const bool has_digits = cell_looks_numeric(cell) && !g_ascii_isalpha(cell.text[cell.length > 1]);
    double number;
    decimal_mark mark;
    phrase remedy = phrase_of("if that means no data, add `missing: [%s]` to the %s", cell_quoted(cell).text,
                              owner_of(reading->table));
    if (cell_number(cell, reading->table->options.decimal, &number, &mark) &&
        fabs(number) > TABLE_VALUE_LIMIT)
        remedy =
            phrase_of("past the limit of %g: the solver has diverged; cut the file there", TABLE_VALUE_LIMIT);
    else if (index == 0)
        remedy = phrase_of("not a time; write every time in one way: as a number, as 12:30:05.2, or as "
                           "2024-03-01T12:30:05.2Z");
    else if (has_digits || g_ascii_isdigit(*cell.text))
        remedy = phrase_of("not a number; write a plain number, with any unit in the header");
    else
        remedy = phrase_of("not a number; %s", remedy.text);
    return fail_at(reading->error, reading->table->path, reading->line, "%s is %s, %s",
                   column_label(reading->table, column).text, cell_quoted(cell).text, remedy.text);
}

static bool row_repeats(const row *row, cell line) {
    return line.length == (size_t)(row->end - row->start) && memcmp(row->start, line.text, line.length) == 0;
}

/* Among the rows: the header again, or a remark. Other names may mean other columns, and are not passed over.
 */
static bool is_prose(const reading *reading) {
    const layout *layout = &reading->table->layout;
    const row *row = reading->row;
    if (row_repeats(row, layout->header) || row_repeats(row, layout->units))
        return true;
    for (size_t i = 0; i < row->filled; i++)
        if (cell_looks_numeric(row->cells[i]))
            return false;
    return row->filled < layout->width;
}

static bool read_values(reading *reading) {
    double *values = next_row(reading);
    for (size_t i = 0; i < reading->rows->width; i++)
        if (!read_cell(reading, row_cell(reading->row, reading->columns[i]), i == 0, &values[i]))
            return refuse_cell(reading, i);
    if (reading->rows->visit)
        reading->rows->visit(reading->rows->visitor, reading->row);
    reading->rows->count++;
    return true;
}

static bool read_row(reading *reading) {
    const table *table = reading->table;
    const row *row = reading->row;
    const size_t width = table->layout.width, columns = table_column_count(table);
    if (row->count < width || (row->filled > columns && cell_looks_numeric(row->cells[columns])))
        return fail_at(
            reading->error, table->path, reading->line,
            "this row has %zu cell%s where the others have %zu; mend it, or start it with # to leave "
            "it out",
            row->count, plural(row->count), row->count < width ? width : columns);
    return read_values(reading);
}

static bool check_marks(reading *reading) {
    const decimal_mark comma = reading->marks[MARK_COMMA].line ? MARK_COMMA : MARK_COMMA_OR_THOUSANDS;
    const long line = reading->marks[comma].line, point_line = reading->marks[MARK_POINT].line;
    reading->rows->has_decimal_commas |= line != 0;
    if (!line || (!point_line && (comma == MARK_COMMA || reading->table->layout.proves_comma)))
        return true;
    const phrase number = cell_quoted(reading->marks[comma].cell);
    if (comma == MARK_COMMA && reading->marks[MARK_POINT].cell.length)
        return fail_at(
            reading->error, reading->table->path, line,
            "%s has a decimal comma, but %s on line %ld has a point; use one mark, or add `decimal: "
            "comma` to the %s if points part thousands",
            number.text, cell_quoted(reading->marks[MARK_POINT].cell).text, point_line,
            owner_of(reading->table));
    return fail_at(reading->error, reading->table->path, line,
                   "the comma in %s may be a decimal mark or may part thousands; add `decimal: comma` or "
                   "`decimal: point` to the %s",
                   number.text, owner_of(reading->table));
}

/* A visitor wants whole rows. */
static bool uses_waymarks(const table *table, const table_rows *rows) {
    return !rows->visit && table->text.length <= WAYMARKS_TEXT_LIMIT;
}

static bool read_every_line(reading *reading, row *row) {
    const table *table = reading->table;
    const layout *layout = &table->layout;
    const bool is_marking = uses_waymarks(table, reading->rows);
    waymarks marks = waymarks_begin(layout);
    bool done = true;
    reading->line = layout->first_line;
    for (const char *at = layout->first; done && at < layout->last;
         at = row->next, reading->line += row->lines) {
        if (!row_split(row, at, table->text.text + table->text.length, layout->separator))
            done = layout_refuse_line(table->path, reading->line, reading->error);
        else if (!row_has_content(row))
            continue;
        else if (!cell_looks_numeric(row->cells[0]) && is_prose(reading))
            marks.prose_lines++;
        else if ((done = read_row(reading)) && is_marking)
            waymarks_add(&marks, row, reading->line);
    }
    reading->rows->skipped += marks.prose_lines;
    marks.last_line = reading->line;
    waymarks_clear(done && is_marking ? &table->file->waymarks : &marks);
    if (done && is_marking)
        table->file->waymarks = marks;
    return done;
}

static int by_column(const void *a, const void *b) {
    return ORDER_OF(*(const size_t *)a, *(const size_t *)b);
}

static bool read_by_waymarks(reading *reading, row *row) {
    const table *table = reading->table;
    const waymarks *marks = &table->file->waymarks;
    const size_t count = reading->rows->width;
    g_autofree size_t *rising = duplicate(reading->columns, count * sizeof *rising);
    qsort(rising, count, sizeof *rising, by_column);
    for (size_t i = 0; i < marks->count; i++) {
        reading->line = waymarks_split(marks, i, rising, count, row, table->text.text + table->text.length,
                                       table->layout.separator);
        if (!read_values(reading))
            return false;
    }
    reading->rows->skipped += marks->prose_lines;
    reading->line = marks->last_line;
    return true;
}

static bool read_text(reading *reading, bool is_marked) {
    const table *table = reading->table;
    const layout *layout = &table->layout;
    g_autofree row *row = allocate(1, sizeof *row);
    reading->row = row;
    if (!(is_marked ? read_by_waymarks : read_every_line)(reading, row))
        return false;
    reading->rows->skipped += layout->prose_lines + layout->is_cut;
    if (layout->is_cut)
        intake_warn(
            reading->intake, table->path, reading->line,
            "the last row looks cut short, and is left out; if it is whole, end it with a line break");
    else if (layout->footer_has_numbers)
        intake_warn(reading->intake, table->path, reading->line,
                    "the lines from here on are not rows of data, and are left out");
    return check_marks(reading);
}

/* Counting is much quicker than reading. It stops soon after the limit. */
static size_t count_lines(const layout *layout) {
    size_t count = 0;
    for (const char *at = layout->first; at < layout->last && count <= TABLE_ROW_LIMIT; count++) {
        const char *newline = memchr(at, '\n', (size_t)(layout->last - at));
        at = newline ? newline + 1 : layout->last;
    }
    return count;
}

size_t table_line_count(const table *table) {
    return table->is_binary ? table->outb.row_count : count_lines(&table->layout);
}

bool table_read(const table *table, const size_t *columns, uint32_t file, table_rows *rows, intake *intake,
                error *error) {
    const waymarks *marks = &table->file->waymarks;
    const bool is_marked =
        !table->is_binary && uses_waymarks(table, rows) && waymarks_suit(marks, &table->layout);
    if (rows->count + (is_marked ? marks->count : table_line_count(table)) > TABLE_ROW_LIMIT)
        return fail_at(error, table->path, 0, "more rows than the limit of %d; keep every tenth row, say",
                       TABLE_ROW_LIMIT);
    reading reading = {table, columns, rows, intake, error, .file = file};
    return table->is_binary ? read_binary(&reading) : read_text(&reading, is_marked);
}

bool table_read_row(const table *table, const row *row, const size_t *columns, table_rows *rows,
                    intake *intake, error *error) {
    reading reading = {table, columns, rows, intake, error, .row = row};
    if (!read_row(&reading))
        return false;
    /* One row cannot show which mark its sender uses. */
    const decimal_mark comma = reading.marks[MARK_COMMA].cell.length ? MARK_COMMA : MARK_COMMA_OR_THOUSANDS;
    return !reading.marks[comma].cell.length || table->options.decimal != MARK_NONE ||
           fail(error, "%s has a comma; add `decimal: comma` or `decimal: point` to the motion",
                cell_quoted(reading.marks[comma].cell).text);
}

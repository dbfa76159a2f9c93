#include "master/import/table/layout.h"

#include <math.h>

#include "common/memory.h"
#include "master/import/table/header.h"

#define SAMPLE_LINES (LAYOUT_PREAMBLE_LIMIT + 100)
#define SAMPLE_SIZE (4 * TABLE_LINE_LIMIT)

typedef struct search {
    const char *path, *start, *end;
    row row;
    bool is_numeric[TABLE_COLUMN_LIMIT]; /* in the typical row */
    struct {
        size_t numbers, most; /* in all rows of one width, and in the fullest */
        const char *fullest;
        bool has_names;
    } widths[TABLE_COLUMN_LIMIT + 1];
    size_t widest; /* of those in use */
} search;

/* How well one separator explains the start of the text. */
typedef struct trial {
    char separator;
    size_t score, width;
    const char *typical;
    bool proves_comma;
} trial;

bool layout_refuse_line(const char *path, long line, error *error) {
    return fail_at(error, path, line,
                   "this line is past the limit of %zu bytes or %d columns; a table has one row on each line",
                   TABLE_LINE_LIMIT, TABLE_COLUMN_LIMIT);
}

static bool is_value(cell cell, decimal_mark *seen) {
    double number;
    int64_t unix_s;
    *seen = MARK_NONE;
    return cell_looks_numeric(cell) &&
           (cell_number(cell, MARK_NONE, &number, seen) || cell_clock(cell, &number) ||
            cell_date(cell, &(date_reader){0}, &unix_s, &number));
}

static void tally_row(search *search, const char *at, trial *trial) {
    const row *row = &search->row;
    search->widest = MAX(search->widest, row->filled);
    size_t numbers = 0, width = 0;
    for (size_t i = 0; i < row->filled; i++) {
        decimal_mark seen;
        if (is_value(row->cells[i], &seen)) {
            numbers++, width = i + 1;
            trial->proves_comma |= seen == MARK_COMMA;
        }
    }
    if (!numbers) {
        search->widths[row->filled].has_names = true;
        return;
    }
    __typeof__(search->widths[0]) *tally = &search->widths[width];
    tally->numbers += numbers;
    if (numbers > tally->most)
        tally->most = numbers, tally->fullest = at;
    if (2 * tally->numbers + tally->has_names > trial->score) {
        trial->score = 2 * tally->numbers + tally->has_names;
        trial->width = width;
        trial->typical = tally->fullest;
    }
}

/* The right separator gives the most numbers in rows of one width. */
static bool try_separator(search *search, trial *trial, error *error) {
    memset(search->widths, 0, (search->widest + 1) * sizeof *search->widths);
    long line = 1;
    size_t sampled = 0;
    for (const char *at = search->start; at < search->end && sampled < SAMPLE_LINES; at = search->row.next) {
        if (trial->score && (size_t)(at - search->start) > SAMPLE_SIZE)
            break;
        if (!row_split(&search->row, at, search->end, trial->separator))
            return layout_refuse_line(search->path, line, error);
        line += search->row.lines;
        if (row_has_content(&search->row))
            sampled++, tally_row(search, at, trial);
    }
    return true;
}

static bool choose_separator(search *search, trial *best, error *error) {
    bool within_limits = true;
    /* The first wins a tie: "1,5 2,5" has two numbers either way. */
    for (const char *separator = "\t;| ,"; *separator; separator++) {
        trial trial = {.separator = *separator};
        if (*separator != ' ' &&
            !memchr(search->start, *separator, MIN((size_t)(search->end - search->start), SAMPLE_SIZE)))
            continue;
        within_limits &= try_separator(search, &trial, error);
        if (trial.score > best->score)
            *best = trial;
    }
    return best->score ||
           (within_limits &&
            fail_at(error, search->path, 1,
                    "no rows of numbers in the first %d lines; a motion file has a row for each "
                    "time, with commas, semicolons, tabs or spaces between its cells",
                    LAYOUT_PREAMBLE_LIMIT));
}

/* Such as "3 runs failed", which starts as a number does. */
static bool is_sentence(cell cell) {
    for (size_t i = 0; i + 2 < cell.length; i++)
        if (cell.text[i] == ' ' && g_ascii_islower(cell.text[i + 1]) && g_ascii_islower(cell.text[i + 2]))
            return true;
    return false;
}

static size_t count_numeric(const search *search, const layout *layout, size_t *words) {
    size_t numbers = 0;
    *words = 0;
    for (size_t i = 0; i < MIN(search->row.filled, layout->width); i++) {
        const cell cell = search->row.cells[i];
        if (search->is_numeric[i] && cell.length)
            *(cell_looks_numeric(cell) && !is_sentence(cell) ? &numbers : words) += 1;
    }
    return numbers;
}

/* Whether the row is meant as data. It may still be broken. */
static bool is_data(const search *search, const layout *layout) {
    size_t lead = 0, words;
    while (!search->is_numeric[lead])
        lead++;
    const cell first = row_cell(&search->row, lead);
    const size_t numbers = count_numeric(search, layout, &words);
    if (!row_has_content(&search->row) || !numbers || (first.length && !cell_looks_numeric(first)))
        return false;
    if (layout->separator == ' ')
        return numbers > words || (numbers == words && search->row.count == layout->width);
    return numbers > words || search->row.count >= layout->width;
}

/* Data, or a whole row of numbers with a broken first cell. Above the rows that is a fault to report; below
 * them it is a line of totals. */
static bool is_mostly_numbers(const search *search, const layout *layout) {
    size_t words;
    return row_has_content(&search->row) && search->row.count >= layout->width &&
           count_numeric(search, layout, &words) > words;
}

/* Characters after the decimal mark, and whether an exponent is among them. */
static size_t tail_length(cell cell) {
    size_t whole = 0;
    while (whole < cell.length && cell.text[whole] != '.' && cell.text[whole] != ',')
        whole++;
    return cell.length - whole;
}

static const char *line_before(const search *search, const char *at) {
    const char *newline = memrchr(search->start, '\n', (size_t)(at - 1 - search->start));
    return newline ? newline + 1 : search->start;
}

/* What the numbers above the last one have in common. */
typedef struct habit {
    size_t count, least_tail, most_tail;
    bool pads; /* with zeroes or an exponent, as a fixed format does */
    double latest, largest_step;
} habit;

static habit habit_above(search *search, const layout *layout, const char *at) {
    enum { ROWS_COMPARED = 64 };
    habit habit = {.least_tail = SIZE_MAX};
    double value, below = 0;
    decimal_mark seen;
    while (habit.count < ROWS_COMPARED && at > layout->first) {
        at = line_before(search, at);
        if (!row_split(&search->row, at, search->end, layout->separator) || !is_data(search, layout))
            continue;
        const cell cell = row_cell(&search->row, layout->width - 1);
        if (!cell.length || !cell_number(cell, MARK_NONE, &value, &seen))
            break;
        const size_t tail = tail_length(cell);
        habit.least_tail = MIN(habit.least_tail, tail), habit.most_tail = MAX(habit.most_tail, tail);
        habit.pads |=
            cell.text[cell.length - 1] == '0' || (tail > 4 && !g_ascii_isdigit(cell.text[cell.length - 3]));
        if (habit.count++)
            habit.largest_step = MAX(habit.largest_step, fabs(value - below));
        else
            habit.latest = value;
        below = value;
    }
    return habit;
}

/* A solver that is killed may stop inside its last number, and then no line break follows. A whole file may
 * end so too, and in a number that happens to be short. So a short one counts as cut only where its writer
 * never shortens a number, or where it leaps away from those above. */
static bool last_number_is_cut(search *search, const layout *layout, const char *at) {
    enum { ROWS_LEAST = 8, LEAP_STEPS = 3 };
    const cell last = search->row.cells[layout->width - 1];
    if (search->row.count > layout->width || !last.length || last.text + last.length != search->end)
        return false;
    double value;
    decimal_mark seen;
    if (!cell_number(last, MARK_NONE, &value, &seen))
        return strchr("+-eEdD.,", last.text[last.length - 1]);

    const habit habit = habit_above(search, layout, at);
    return habit.count >= ROWS_LEAST && tail_length(last) < habit.least_tail &&
           ((habit.pads && habit.least_tail == habit.most_tail) ||
            fabs(value - habit.latest) > LEAP_STEPS * habit.largest_step);
}

static void find_last_row(search *search, layout *layout) {
    row *row = &search->row;
    for (layout->last = search->end; layout->last > layout->first;) {
        const char *at = line_before(search, layout->last);
        if (!row_split(row, at, search->end, layout->separator))
            return;
        if (is_data(search, layout)) {
            layout->is_cut =
                at > layout->first && (row->count < layout->width || last_number_is_cut(search, layout, at));
            layout->last = layout->is_cut ? at : layout->last;
            return;
        }
        layout->prose_lines += row_has_content(row);
        layout->footer_has_numbers |= is_mostly_numbers(search, layout);
        layout->last = at;
    }
}

/* Every line above the typical row that is not data may be the header. */
static void find_header(search *search, layout *layout, const char *typical, const char *const *hints) {
    row *row = &search->row;
    row_split(row, typical, search->end, layout->separator);
    size_t date = 0;
    while (date < row->filled && !memchr(row->cells[date].text, ' ', row->cells[date].length))
        date++;
    layout->joins_dates =
        layout->separator == ' ' && date < row->filled && is_value(row->cells[date], &(decimal_mark){0});
    header_search *header =
        header_begin(&(header_shape){.separator = layout->separator,
                                     .least = layout->width,
                                     .most = row->filled,
                                     .date_column = layout->joins_dates ? date + 1 : 0,
                                     .has_vectors = memchr(row->start, '(', (size_t)(row->end - row->start))},
                     hints);
    long line = 1;
    for (const char *at = search->start; at < typical; at = row->next, line += row->lines) {
        row_split(row, at, search->end, layout->separator);
        if (row->filled && !is_data(search, layout))
            header_offer(header, row, line);
    }
    header_finish(header, layout);
}

static void find_first_row(search *search, layout *layout, const char *typical) {
    row *row = &search->row;
    layout->first_line = 1;
    for (layout->first = search->start; layout->first < typical; layout->first = row->next) {
        row_split(row, layout->first, search->end, layout->separator);
        if (layout->first_line > layout->header_line &&
            (is_mostly_numbers(search, layout) || (layout->header_line && is_data(search, layout))))
            return;
        layout->prose_lines += layout->header_line &&
                               layout->first_line > MAX(layout->header_line, layout->units_line) &&
                               row_has_content(row);
        layout->first_line += row->lines;
    }
}

bool layout_find(layout *layout, const char *path, cell text, const char *const *hints,
                 const struct layout *like, error *error) {
    if (like && like->is_sure) {
        *layout = *like;
        g_array_ref(layout->headings);
        return true;
    }
    g_autofree search *search = allocate(1, sizeof *search);
    search->path = path, search->start = text.text, search->end = text.text + text.length;
    trial best = {0};
    *layout = (struct layout){0};
    if (like)
        best = (trial){like->separator, 0, like->width, like->typical, like->proves_comma};
    else if (!choose_separator(search, &best, error))
        return false;

    *layout = (struct layout){.separator = best.separator,
                              .width = best.width,
                              .proves_comma = best.proves_comma,
                              .typical = best.typical};
    row_split(&search->row, best.typical, search->end, best.separator);
    for (size_t i = 0; i < search->row.filled; i++) {
        search->is_numeric[i] = cell_looks_numeric(search->row.cells[i]);
        layout->width = search->is_numeric[i] && best.separator == ' ' ? i + 1 : layout->width;
    }
    find_header(search, layout, best.typical, hints);
    find_first_row(search, layout, best.typical);
    find_last_row(search, layout);
    return true;
}

#include "master/import/table/row.h"

#include <glib.h>

#include "common/memory.h"

#define QUOTED_CELL_LIMIT 4096

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

static bool parts_words(char c) {
    return (unsigned char)c <= ')' && (is_blank(c) || c == '(' || c == ')');
}

static inline const char *skip_blanks(const char *at, const char *end, char separator) {
    while (at < end && (separator == ' ' ? parts_words(*at) : is_blank(*at) && *at != separator))
        at++;
    return at;
}

static inline cell trimmed(const char *start, const char *end) {
    if (start < end && (signed char)*start > ' ' && (signed char)end[-1] > ' ')
        return (cell){start, (size_t)(end - start)};
    while (start < end && (is_blank(*start) || (end - start > 1 && memcmp(start, "\u00a0", 2) == 0)))
        start += is_blank(*start) ? 1 : 2;
    while (end > start && (is_blank(end[-1]) || (end - start > 1 && memcmp(end - 2, "\u00a0", 2) == 0)))
        end -= is_blank(end[-1]) ? 1 : 2;
    return (cell){start, (size_t)(end - start)};
}

/* Finds the end of the line that holds `at`. */
static bool reach_line_end(row *row, const char *at, const char *text_end) {
    const char *newline = memchr(at, '\n', MIN((size_t)(text_end - at), TABLE_LINE_LIMIT + 1));
    row->end = newline ? newline : text_end;
    row->next = row->end + (newline != NULL);
    if ((size_t)(row->end - row->start) > TABLE_LINE_LIMIT)
        return false;

    /* A spreadsheet's #N/A is a cell, not a comment. */
    const char *sign = memchr(at, '#', (size_t)(row->end - at));
    if (sign && sign > at && is_blank(sign[-1]) && !g_ascii_isupper(sign[1]) &&
        !memchr(at, '"', (size_t)(sign - at)))
        row->end = sign;
    return true;
}

/* The quote that closes a cell, or NULL if the opening one is a stray. */
static const char *closing_quote(const char *open, const char *text_end, char separator) {
    const char *limit = open + MIN(text_end - open, QUOTED_CELL_LIMIT);
    for (const char *at = open + 1; at < limit; at++) {
        if (*at != '"')
            continue;
        if (at + 1 < text_end && at[1] == '"') {
            at++;
            continue;
        }
        const char *after = separator == ' ' ? at + 1 : skip_blanks(at + 1, text_end, separator);
        return after == text_end || *after == separator || *after == '\n' || is_blank(*after) ? at : NULL;
    }
    return NULL;
}

/* A date and the time of day after it are one word. */
static const char *word_end(const char *start, const char *end) {
    const char *at = start;
    while (at < end && !parts_words(*at))
        at++;
    const bool is_date = at - start == 10 && (start[4] == '-' || start[4] == '/') && start[7] == start[4];
    return is_date && end - at > 3 && *at == ' ' && at[3] == ':' ? word_end(at + 1, end) : at;
}

static bool is_spreadsheet_error(const char *at, const char *end) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    for (size_t i = 0; at < end && *at == '#' && i < COUNT_OF(errors); i++)
        if (strncmp(at, errors[i], strlen(errors[i])) == 0)
            return true;
    return false;
}

static const char *skip_comment_sign(const char *at, const char *end) {
    if (is_spreadsheet_error(at, end))
        return at;
    if (end - at > 1 && at[0] == '/' && at[1] == '/')
        return at + 2;
    const char *start = at;
    while (at < end && (*at == '#' || *at == '%' || *at == '!'))
        at++;
    /* "#" is also a common name for a column of row numbers. */
    return at == start + 1 && at < end && (*at == ',' || *at == ';') ? start : at;
}

bool row_split(row *row, const char *at, const char *text_end, char separator) {
    row->start = at;
    row->lines = 1;
    row->count = row->filled = 0;
    if (!reach_line_end(row, at, text_end))
        return false;
    const char *first = skip_blanks(at, row->end, '\0'), *after_sign = skip_comment_sign(first, row->end);
    row->commented = after_sign != first;
    if (row->commented)
        at = row->start = after_sign;
    return row_resume(row, at, SIZE_MAX, text_end, separator);
}

bool row_resume(row *row, const char *at, size_t most, const char *text_end, char separator) {
    while (row->count < most) {
        const char *from = at;
        at = skip_blanks(at, row->end, separator);
        if (separator == ' ' && at >= row->end)
            return true;
        if (row->count == TABLE_COLUMN_LIMIT)
            return false;
        if (row->count % ROW_STRIDE == 0)
            row->stops[row->count / ROW_STRIDE] = from;

        const char *start = at;
        const char *quote = at < row->end && *at == '"'
                                ? closing_quote(at, row->commented ? row->end : text_end, separator)
                                : NULL;
        if (quote) {
            for (; at <= quote; at++)
                row->lines += *at == '\n';
            if (quote >= row->end && !reach_line_end(row, at, text_end))
                return false;
        }
        const char *stop =
            separator == ' ' ? word_end(at, row->end) : memchr(at, separator, (size_t)(row->end - at));
        /* Brackets round a lone number are no vector: a spreadsheet means a minus by them. */
        if (separator == ' ' && start > row->start && start[-1] == '(' && stop < row->end && *stop == ')')
            start--, stop++;
        const cell cell = quote ? trimmed(start + 1, quote) : trimmed(start, stop ? stop : row->end);
        row->cells[row->count++] = cell;
        row->filled = cell.length ? row->count : row->filled;
        if (!stop)
            return true;
        at = stop + (separator != ' ');
    }
    return true;
}

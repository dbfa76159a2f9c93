#include "master/import/table/header.h"

#include "common/memory.h"

/* Lines this far above the data are not read as headers, so that a long preamble costs little. */
#define OFFER_LIMIT 100

/* A header need not be parted as its rows are. Each of these matches one name. */
static const char *const name_patterns[] = {
    "\"[^\"]*\"|\\S+(?: [(\\[][^)\\]]*[)\\]](?!\\S))?", /* x (m) y (m) */
    "\\S+",                                             /* (m) (m) */
    "\\S+(?: \\S+)*",                                   /* roll angle   pitch angle */
    "[^,;]+",
};

typedef struct offer {
    cell text;
    long line;
    bool commented;
} offer;

struct header_search {
    header_shape shape;
    GPtrArray *hint_keys;
    GRegex *patterns[COUNT_OF(name_patterns)];
    offer offers[OFFER_LIMIT];
    size_t offer_count;
    row row;
};

header_search *header_begin(const header_shape *shape, const char *const *hints) {
    header_search *search = allocate(1, sizeof *search);
    search->shape = *shape;
    search->hint_keys = g_ptr_array_new_with_free_func(g_free);
    for (; *hints; hints++)
        g_ptr_array_add(search->hint_keys, heading_key(*hints));
    return search;
}

void header_offer(header_search *search, const row *row, long line) {
    search->offers[search->offer_count++ % OFFER_LIMIT] =
        (offer){{row->start, (size_t)(row->end - row->start)}, line, row->commented};
}

/* A quoted cell doubles the quotes within it. */
static char *name_of(cell cell) {
    g_autofree char *text = heading_text(cell);
    GString *name = g_string_new(text);
    g_string_replace(name, "\"\"", "\"", 0);
    return g_string_free(name, false);
}

static GPtrArray *split_as_rows(header_search *search, cell text) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (search->shape.separator != ' ' &&
        row_split(&search->row, text.text, text.text + text.length, search->shape.separator))
        for (size_t i = 0; i < search->row.count; i++)
            g_ptr_array_add(names, name_of(search->row.cells[i]));
    return names;
}

static GPtrArray *split_by_pattern(header_search *search, size_t pattern, cell text) {
    if (!search->patterns[pattern])
        search->patterns[pattern] = g_regex_new(name_patterns[pattern], G_REGEX_RAW, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(search->patterns[pattern], text.text, (gssize)text.length, 0, 0, &match, NULL);
    for (int from, to; g_match_info_matches(match) && names->len <= search->shape.most + 1 &&
                       g_match_info_fetch_pos(match, 0, &from, &to);
         g_match_info_next(match, NULL)) {
        const int quotes = to - from > 1 && text.text[from] == '"' && text.text[to - 1] == '"';
        g_ptr_array_add(names,
                        heading_text((cell){text.text + from + quotes, (size_t)(to - from - 2 * quotes)}));
    }
    return names;
}

static GPtrArray *expand_vectors(const GPtrArray *names) {
    GPtrArray *expanded = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(expanded, g_strdup(names->pdata[0]));
    for (guint i = 1; i < names->len; i++)
        for (const char *axis = "xyz"; *axis; axis++)
            g_ptr_array_add(expanded, g_strdup_printf("%s_%c", (char *)names->pdata[i], *axis));
    return expanded;
}

/* A date and its time of day are one cell, which may have a name for each. The time's is kept. */
static void drop_date_name(const header_shape *shape, GPtrArray *names) {
    const size_t column = shape->date_column;
    if (column && names->len == shape->most + 1 &&
        g_regex_match_simple("dat[eu]|day|yy", names->pdata[column - 1], G_REGEX_CASELESS, 0) &&
        g_regex_match_simple("tim|clock|hour|utc|gmt|zeit|hh", names->pdata[column], G_REGEX_CASELESS, 0))
        g_ptr_array_remove_index(names, (guint)column - 1);
}

/* One text for each column, or NULL if the line cannot be parted so. */
static GPtrArray *split_to_fit(header_search *search, cell text) {
    const header_shape *shape = &search->shape;
    g_autoptr(GPtrArray) cells = split_as_rows(search, text);
    if (cells->len >= shape->least)
        return g_steal_pointer(&cells);
    for (size_t pattern = 0; pattern < COUNT_OF(name_patterns); pattern++) {
        g_autoptr(GPtrArray) names = split_by_pattern(search, pattern, text);
        drop_date_name(shape, names);
        if (names->len >= shape->least && names->len <= shape->most)
            return g_steal_pointer(&names);
        if (shape->has_vectors && 3 * (size_t)names->len == shape->least + 2)
            return expand_vectors(names);
    }
    return NULL;
}

static size_t count_hints(const header_search *search, const GPtrArray *names) {
    size_t count = 0;
    for (guint i = 0; i < names->len; i++) {
        heading heading = heading_make(names->pdata[i], "");
        for (guint j = 0; j < search->hint_keys->len; j++)
            count += heading_match(&heading, search->hint_keys->pdata[j], search->hint_keys->pdata[j]) > 0;
        heading_clear(&heading);
    }
    return count;
}

static size_t count_where(const GPtrArray *texts, bool (*test)(const char *text)) {
    size_t count = 0;
    for (guint i = 0; i < texts->len; i++)
        count += test(texts->pdata[i]);
    return count;
}

/* Not empty, and not a rule of dashes. */
static bool says_something(const char *text) {
    return text[strspn(text, "-=_*+|: ")] != '\0';
}

static bool is_number(const char *text) {
    return cell_looks_numeric((cell){text, strlen(text)});
}

static void make_headings(layout *layout, size_t count, const GPtrArray *names, const GPtrArray *units) {
    layout->headings = g_array_new(false, false, sizeof(heading));
    g_array_set_clear_func(layout->headings, (GDestroyNotify)heading_clear);
    for (guint i = 0; names && i < names->len; i++)
        if (*(const char *)names->pdata[i])
            count = MAX(count, i + 1);
    for (size_t i = 0; i < count; i++) {
        const heading made = heading_make(names && i < names->len ? names->pdata[i] : "",
                                          units && i < units->len ? units->pdata[i] : "");
        g_array_append_val(layout->headings, made);
    }
}

/* The header has the most names that are expected; then it is not a comment; then it is nearest the data. */
void header_finish(header_search *search, layout *layout) {
    g_autoptr(GPtrArray) names = NULL;
    g_autoptr(GPtrArray) units = NULL;
    size_t best = 0, fitting = 0;
    for (size_t i = search->offer_count - MIN(search->offer_count, OFFER_LIMIT); i < search->offer_count;
         i++) {
        const offer *offer = &search->offers[i % OFFER_LIMIT];
        g_autoptr(GPtrArray) texts = split_to_fit(search, offer->text);
        if (!texts) {
            layout->misfit_line = offer->commented && layout->misfit_line ? layout->misfit_line : offer->line;
            continue;
        }
        const size_t hints = count_hints(search, texts), said = count_where(texts, says_something);
        const size_t score = 4 * hints + (2 * said > search->shape.least ? 2 : 0) + !offer->commented;
        const bool are_units = 2 * count_where(texts, heading_is_unit) > said;
        const bool are_numbers = 2 * count_where(texts, is_number) > said;
        layout->is_sure = !fitting++ && !are_units && !are_numbers;
        if (!hints && are_units) {
            g_clear_pointer(&units, g_ptr_array_unref);
            units = g_steal_pointer(&texts);
            layout->units = offer->text, layout->units_line = offer->line;
        } else if (said && score >= best && (hints || !are_numbers)) {
            g_clear_pointer(&names, g_ptr_array_unref);
            names = g_steal_pointer(&texts);
            layout->header = offer->text, layout->header_line = offer->line;
            best = score;
        }
    }
    if (layout->units_line && layout->units_line < layout->header_line - 1) {
        g_clear_pointer(&units, g_ptr_array_unref);
        layout->units_line = 0;
    }
    make_headings(layout, search->shape.least, names, units);

    for (size_t i = 0; i < COUNT_OF(search->patterns); i++)
        g_clear_pointer(&search->patterns[i], g_regex_unref);
    g_ptr_array_unref(search->hint_keys);
    free(search);
}

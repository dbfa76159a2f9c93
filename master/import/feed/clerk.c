#include "master/import/feed/clerk.h"

#include <math.h>

#include "common/memory.h"
#include "master/import/motion/recording.h"

#define CELL_LIMIT 1000 /* bytes; the rest of a text is left out */
#define SAMPLE_ROWS 4   /* copies of the first row, so that it outweighs any numbers in the preamble */
#define RELEARN_S 1     /* while only other bodies' rows arrive */

struct clerk {
    const show_motion *keys;
    const char *source_name;
    const GArray *wanted;
    GArray *fields;
    size_t packed_size;
    double where_number; /* NAN if what `where` wants is text */

    bool is_settled;
    double learnt_s;
    message_kind kind;
    GArray *headings;
    char separator;
    size_t least_cells, where_column;
    GString *head;
    bool adds_time;
    double zero_s, latest_us;
};

clerk *clerk_make(const show_motion *keys, const char *source_name, const GArray *wanted) {
    clerk *clerk = allocate(1, sizeof *clerk);
    *clerk = (struct clerk){keys,
                            source_name,
                            wanted,
                            .learnt_s = -INFINITY,
                            .headings = g_array_new(false, false, sizeof(heading)),
                            .head = g_string_new(NULL)};
    g_array_set_clear_func(clerk->headings, (GDestroyNotify)heading_clear);
    clerk->fields = live_packed_fields(keys, &clerk->packed_size, &(error){0});
    if (!keys->where || !number_from_text(keys->where->is, &clerk->where_number))
        clerk->where_number = NAN;
    return clerk;
}

void clerk_free(clerk *clerk) {
    g_array_unref(clerk->fields), g_array_unref(clerk->headings);
    g_string_free(clerk->head, true);
    free(clerk);
}

static const heading *heading_at(const clerk *clerk, size_t column) {
    return &g_array_index(clerk->headings, heading, column);
}

static void add_heading(clerk *clerk, const char *title) {
    const heading made =
        heading_make(*title ? title : phrase_of("column %u", clerk->headings->len + 1).text, "");
    g_array_append_val(clerk->headings, made);
}

static bool find_column(const clerk *clerk, const config_column *wanted, size_t *column) {
    *column = (size_t)wanted->number - 1;
    if (!wanted->name)
        return *column < clerk->headings->len;
    g_autofree char *key = heading_key(wanted->name);
    int best = 0;
    for (size_t i = 0; i < clerk->headings->len; i++) {
        const int match = heading_match(heading_at(clerk, i), wanted->name, key);
        if (match > best)
            best = match, *column = i;
    }
    return best;
}

static bool find_signed_column(const clerk *clerk, const config_column *wanted, size_t *column) {
    return find_column(clerk, wanted, column) ||
           (wanted->name && *wanted->name == '-' &&
            find_column(clerk, &(config_column){.name = wanted->name + 1}, column));
}

/* An object need not hold every key each time. */
static void add_wanted_names(clerk *clerk) {
    size_t column;
    for (guint i = 0; i < clerk->wanted->len; i++) {
        const config_column *wanted = &g_array_index(clerk->wanted, config_column, i);
        if (wanted->name && !find_signed_column(clerk, wanted, &column))
            add_heading(clerk, wanted->name + (*wanted->name == '-'));
    }
}

static void add_declared_names(clerk *clerk) {
    for (size_t i = 0; i < clerk->keys->columns.count; i++)
        add_heading(clerk, clerk->keys->columns.items[i]);
    for (guint i = 0; i < clerk->fields->len; i++)
        add_heading(clerk, g_array_index(clerk->fields, packed_field, i).name);
}

static bool is_formula(const clerk *clerk, cell cell) {
    for (size_t i = 0; i < clerk->keys->missing.count; i++)
        if (cell_is(cell, clerk->keys->missing.items[i]))
            return false;
    double number;
    return strchr("=@+-", *cell.text) && !cell_number(cell, MARK_NONE, &number, &(decimal_mark){0});
}

/* Text is quoted, and kept from being a formula when a spreadsheet opens the recording. */
static void write_cell(const clerk *clerk, GString *line, cell cell) {
    cell.length = MIN(cell.length, CELL_LIMIT);
    bool is_plain = true;
    for (size_t i = 0; i < cell.length; i++)
        is_plain &= g_ascii_isalnum(cell.text[i]) || (cell.text[i] && strchr("+-.:_", cell.text[i]));
    if (is_plain) {
        g_string_append_len(line, cell.text, (gssize)cell.length);
        return;
    }
    g_string_append(line, is_formula(clerk, cell) ? "\"'" : "\"");
    for (const char *at = cell.text; at < cell.text + cell.length; at++)
        g_string_append_c(line, *at == '"' ? '\'' : (g_ascii_iscntrl(*at) ? ' ' : *at));
    g_string_append_c(line, '"');
}

/* A solver's own preamble stays, as comments, since it may tell the solver's version or units. */
static void write_head(clerk *clerk, const char *preamble) {
    g_string_truncate(clerk->head, 0);
    g_auto(GStrv) lines = g_strsplit(clerk->keys->format == FORMAT_TABLE ? "" : preamble, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(clerk->head, "# %s\n", g_strdelimit(*line, ",;\t\r\"", ' '));

    size_t column;
    clerk->adds_time = !column_is_named(&clerk->keys->time) && clerk->keys->format == FORMAT_TABLE;
    for (const char *const *name = recording_time_names; *name; name++)
        clerk->adds_time &= !find_column(clerk, &(config_column){.name = *name}, &column);
    for (column = 0; column < clerk->headings->len; column++) {
        const char *title = heading_at(clerk, column)->title;
        g_string_append(clerk->head, column ? "," : "");
        write_cell(clerk, clerk->head, (cell){title, strlen(title)});
    }
    g_string_append(clerk->head, clerk->adds_time ? "," CLERK_TIME_TITLE "\n" : "\n");
}

static bool learn_text(clerk *clerk, message *message, error *error) {
    GString *text = g_string_new_len(message->preamble->str, (gssize)message->preamble->len);
    for (int i = 0; i < SAMPLE_ROWS; i++)
        g_string_append_c(g_string_append_len(text, message->bytes.text, (gssize)message->bytes.length),
                          '\n');
    table *table =
        recording_parse_table(clerk->keys, clerk->source_name, g_string_free_to_bytes(text), error);
    const row *row = table ? message_row(message, clerk->separator = table_separator(table)) : NULL;
    if (row) {
        add_declared_names(clerk);
        clerk->least_cells = MAX(table_row_width(table), clerk->headings->len);
        for (size_t i = clerk->headings->len; i < MAX(table_column_count(table), row->filled); i++) {
            const heading *own = i < table_column_count(table) ? table_heading(table, i) : NULL;
            const bool has_unit_apart = own && *own->unit && g_str_equal(own->title, own->name);
            add_heading(clerk, has_unit_apart ? phrase_of("%s (%s)", own->name, own->unit).text
                                              : (own ? own->title : ""));
        }
    }
    table_free(table);
    return row || fail(error, "it is not a row of numbers");
}

static bool learn(clerk *clerk, message *message, error *error) {
    g_array_set_size(clerk->headings, 0);
    clerk->kind = message->kind, clerk->learnt_s = -INFINITY;
    if (message->kind == MESSAGE_TEXT && !learn_text(clerk, message, error))
        return false;
    if (message->kind == MESSAGE_PACKED)
        add_declared_names(clerk);
    if (message->kind == MESSAGE_JSON) {
        for (size_t i = 0; i < message_member_count(message); i++)
            add_heading(clerk, message_member_name(message, i));
        add_wanted_names(clerk);
    }
    if (clerk->keys->where && !find_column(clerk, &clerk->keys->where->column, &clerk->where_column))
        return fail(error, "it does not have the column that `where` names");
    write_head(clerk, message->preamble->str);
    clerk->learnt_s = clerk->zero_s = message->arrived_s, clerk->latest_us = -1;
    return true;
}

/* A row of plain numbers is clear at whichever separator gives it the right width, unless commas are decimal.
 */
static const row *text_row(const clerk *clerk, message *message) {
    const size_t width = clerk->headings->len;
    const bool is_plain = message->words == width && message->numbers == width && !clerk->keys->decimal;
    const row *own = is_plain ? message_row(message, message->own_separator) : NULL;
    return own && own->filled == width ? own : message_row(message, clerk->separator);
}

static cell cell_at(const clerk *clerk, message *message, size_t column, numeral *room) {
    if (message->kind == MESSAGE_JSON)
        return message_member(message, heading_at(clerk, column)->title, column, room);
    if (message->kind == MESSAGE_PACKED)
        return message_field(message, &g_array_index(clerk->fields, packed_field, column),
                             clerk->keys->byte_order, room);
    const row *row = text_row(clerk, message);
    return row ? row_cell(row, column) : (cell){"", 0};
}

static bool is_mine(const clerk *clerk, message *message) {
    if (!clerk->keys->where)
        return true;
    const cell found = cell_at(clerk, message, clerk->where_column, &(numeral){0});
    double number;
    return isnan(clerk->where_number)
               ? cell_is(found, clerk->keys->where->is)
               : cell_number(found, MARK_NONE, &number, &(decimal_mark){0}) && number == clerk->where_number;
}

static bool check_width(const clerk *clerk, message *message, error *error) {
    const row *row = text_row(clerk, message);
    const size_t most = clerk->headings->len;
    if (!row)
        return fail(error, "it is past the limit of %d columns", TABLE_COLUMN_LIMIT);
    return (row->count >= clerk->least_cells &&
            (row->filled <= most || !cell_looks_numeric(row->cells[most]))) ||
           fail(error, "it has %zu cell%s where a row has %zu", row->count, plural(row->count), most);
}

static verdict classify(clerk *clerk, message *message, error *error) {
    if (message->kind == MESSAGE_TEXT && !message->numbers)
        return ROW_PROSE;
    if (message->kind == MESSAGE_PACKED && message->bytes.length != clerk->packed_size) {
        fail(error, "it has %zu bytes, and `packed` declares %zu", message->bytes.length, clerk->packed_size);
        return ROW_MALFORMED;
    }
    const bool knows = message->kind == clerk->kind && message->arrived_s < clerk->learnt_s + RELEARN_S;
    if (!clerk->is_settled && (!knows || is_mine(clerk, message)) && !learn(clerk, message, error))
        return ROW_MALFORMED;
    if (message->kind != clerk->kind) {
        fail(error, "it is %s, unlike the rows before it",
             message->kind == MESSAGE_JSON ? "JSON" : "not JSON");
        return ROW_MALFORMED;
    }
    if (!is_mine(clerk, message))
        return ROW_NOT_MINE;
    return message->kind != MESSAGE_TEXT || check_width(clerk, message, error) ? ROW_TAKEN : ROW_MALFORMED;
}

static void end_line(clerk *clerk, GString *line, double arrived_s) {
    if (clerk->adds_time) {
        clerk->latest_us = fmax(round((arrived_s - clerk->zero_s) * 1e6), clerk->latest_us + 1);
        g_string_append(line, phrase_of(",%.0f", clerk->latest_us).text);
    }
    g_string_append_c(line, '\n');
}

verdict clerk_write(clerk *clerk, message *message, GString *line, error *error) {
    const verdict verdict = classify(clerk, message, error);
    if (verdict != ROW_TAKEN)
        return verdict;
    g_string_truncate(line, 0);
    for (size_t column = 0; column < clerk->headings->len; column++) {
        g_string_append(line, column ? "," : "");
        write_cell(clerk, line, cell_at(clerk, message, column, &(numeral){0}));
    }
    end_line(clerk, line, message->arrived_s);
    return ROW_TAKEN;
}

void clerk_imagine(clerk *clerk, GString *line) {
    g_array_set_size(clerk->headings, 0);
    add_declared_names(clerk);
    for (guint i = 0; !clerk->fields->len && i < clerk->wanted->len; i++)
        while ((int)clerk->headings->len <
               MIN(g_array_index(clerk->wanted, config_column, i).number, TABLE_COLUMN_LIMIT - 1))
            add_heading(clerk, "");
    if (!clerk->fields->len && !clerk->keys->columns.count)
        add_wanted_names(clerk);
    if (!clerk->headings->len)
        add_heading(clerk, "");
    write_head(clerk, "");
    g_string_truncate(line, 0);
    for (size_t column = 0; column < clerk->headings->len; column++)
        g_string_append(line, column ? ",0" : "0");
    end_line(clerk, line, 0);
}

bool clerk_finds_wanted(const clerk *clerk, message *message) {
    size_t column;
    for (guint i = 0; i < clerk->wanted->len; i++)
        if (!find_signed_column(clerk, &g_array_index(clerk->wanted, config_column, i), &column) ||
            !cell_at(clerk, message, column, &(numeral){0}).length)
            return false;
    return true;
}

void clerk_settle(clerk *clerk, bool is_settled) {
    clerk->is_settled = is_settled;
}

size_t clerk_column_count(const clerk *clerk) {
    return clerk->headings->len;
}

const char *clerk_head(const clerk *clerk) {
    return clerk->head->str;
}

bool clerk_adds_time(const clerk *clerk) {
    return clerk->adds_time;
}

#include "master/import/table/table_private.h"

#include "common/memory.h"
#include "master/config/file.h"

static bool open_layout(table *table, error *error) {
    table_file *file = table->file;
    const layout *like = file->like.typical ? &file->like : NULL;
    table->text.text = g_bytes_get_data(file->bytes, &table->text.length);
    table->is_binary = !like && outb_is(table->text);
    if (table->is_binary) {
        table->headings = g_array_new(false, false, sizeof(heading));
        g_array_set_clear_func(table->headings, (GDestroyNotify)heading_clear);
        return outb_open(&table->outb, table->path, table->text, table->headings, error);
    }

    file->bytes = like ? file->bytes : file_as_text(file->bytes);
    table->text.text = g_bytes_get_data(file->bytes, &table->text.length);
    if (table->text.length == 0)
        return fail_at(error, table->path, 1, "the file is empty; it needs a row for each time");
    if (memchr(table->text.text, '\0', MIN(table->text.length, 32)))
        return fail_at(error, table->path, 1, "this is not a text file; save the table as CSV");
    const bool found =
        layout_find(&table->layout, table->path, table->text, table->options.hints, like, error);
    table->headings = table->layout.headings;
    if (found && !like)
        file->like = table->layout, g_array_ref(table->headings);
    return found;
}

/* Takes over the reference. */
static table *table_on(table_file *file, const table_options *options, error *error) {
    table *table = allocate(1, sizeof *table);
    *table = (struct table){.path = file->path, .options = *options, .file = file};
    if (open_layout(table, error))
        return table;
    table_free(table);
    return NULL;
}

table *table_parse(const char *path, GBytes *bytes, const table_options *options, error *error) {
    table_file *file = g_rc_box_new0(table_file);
    file->path = g_strdup(path), file->bytes = bytes;
    return table_on(file, options, error);
}

table *table_open(const char *path, const table_options *options, error *error) {
    GBytes *bytes = file_read(path, TABLE_SIZE_LIMIT, error);
    return bytes ? table_parse(path, bytes, options, error) : NULL;
}

table *table_open_shared(const char *path, const table_options *options, intake *intake, error *error) {
    table_file *known = g_hash_table_lookup(intake->tables, path);
    table *table =
        known ? table_on(g_rc_box_acquire(known), options, error) : table_open(path, options, error);
    if (table && !known) {
        table->file->others = g_hash_table_ref(intake->tables);
        g_hash_table_insert(intake->tables, table->path, table->file);
    }
    return table;
}

static void clear_file(void *cleared) {
    table_file *file = cleared;
    if (file->others)
        g_hash_table_remove(file->others, file->path), g_hash_table_unref(file->others);
    g_clear_pointer(&file->like.headings, g_array_unref);
    waymarks_clear(&file->waymarks);
    g_bytes_unref(file->bytes), g_free(file->path);
}

void table_free(table *table) {
    if (!table)
        return;
    g_clear_pointer(&table->headings, g_array_unref);
    g_rc_box_release_full(table->file, clear_file);
    free(table);
}

const char *table_path(const table *table) {
    return table->path;
}

size_t table_column_count(const table *table) {
    return table->headings->len;
}

const heading *table_heading(const table *table, size_t column) {
    return &g_array_index(table->headings, heading, column);
}

bool table_has_header(const table *table) {
    return table->is_binary || table->layout.header_line;
}

char table_separator(const table *table) {
    return table->layout.separator;
}

size_t table_row_width(const table *table) {
    return table->layout.width;
}

cell table_preamble(const table *table) {
    return table->is_binary ? table->outb.description
                            : (cell){table->text.text, (size_t)(table->layout.first - table->text.text)};
}

phrase table_describe(const table *table) {
    static const char *const separators[] = {
        ['\t'] = "tabs", [' '] = "spaces", [','] = "commas", [';'] = "semicolons", ['|'] = "bars"};
    const layout *layout = &table->layout;
    if (table->is_binary)
        return phrase_of("binary, %zu columns", table_column_count(table));
    return phrase_of("%zu columns parted by %s, %s%s", table_column_count(table),
                     separators[(unsigned char)layout->separator],
                     layout->header_line ? phrase_of("names on line %ld", layout->header_line).text
                                         : "no names",
                     layout->units_line ? phrase_of(", units on line %ld", layout->units_line).text : "");
}

static bool refuse_name(const table *table, const config_column *wanted, error *error) {
    const layout *layout = &table->layout;
    g_autofree const char **names = g_new0(const char *, table_column_count(table) + 1);
    for (size_t i = 0, count = 0; i < table_column_count(table); i++)
        if (*table_heading(table, i)->title)
            names[count++] = table_heading(table, i)->title;

    /* Among short names, a near one is another quantity: phi is no slip for psi. */
    phrase remedy = strlen(wanted->name) > 3 && nearest_word(wanted->name, names)
                        ? suggest(wanted->name, names)
                        : phrase_of("the column must be %s", alternatives(names).text);
    if (layout->misfit_line > layout->header_line)
        remedy =
            phrase_of("its line %ld does not have one name for each of the %zu cells on line %ld%s; mend "
                      "that, or give columns by number from 1",
                      layout->misfit_line, layout->width, layout->first_line,
                      layout->joins_dates ? ", where a date and its time of day are one cell" : "");
    else if (!table_has_header(table))
        remedy = phrase_of("it has no line of names, so give columns by number from 1");
    return fail_at(error, wanted->file, wanted->line, "%s has no column %s; %s", table->path,
                   quoted(wanted->name).text, remedy.text);
}

bool table_find(const table *table, const config_column *wanted, size_t *column, error *error) {
    const size_t count = table_column_count(table);
    if (!wanted->name) {
        *column = (size_t)wanted->number - 1;
        return *column < count ||
               fail_at(error, wanted->file, wanted->line, "%s has no column %d; its columns are 1 to %zu",
                       table->path, wanted->number, count);
    }

    g_autofree char *key = heading_key(wanted->name);
    int best = 0;
    size_t rival = 0;
    for (size_t i = 0; i < count; i++) {
        const int match = heading_match(table_heading(table, i), wanted->name, key);
        if (match > best)
            best = match, *column = i, rival = 0;
        else if (match && match == best)
            rival = i;
    }
    if (!best)
        return refuse_name(table, wanted, error);
    return !rival ||
           fail_at(error, wanted->file, wanted->line,
                   "%s fits both column %zu and column %zu of %s; write the number of the one meant",
                   quoted(wanted->name).text, *column + 1, rival + 1, table->path);
}

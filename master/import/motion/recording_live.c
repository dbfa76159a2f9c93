#include "master/import/motion/recording_private.h"

#include "master/config/file.h"
#include "master/import/feed/feed.h"

/* What a followed file holds so far, up to its last line break; or NULL if that is no table yet. */
static table *table_so_far(const show_motion *keys, const char *path) {
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, TABLE_SIZE_LIMIT, &(error){0}) : NULL;
    if (!bytes)
        return NULL;
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size), *last = memrchr(text, '\n', size);
    GString *whole = g_string_new_len(text, last ? last + 1 - text : 0);
    table *table = recording_parse_table(keys, path, g_string_free_to_bytes(whole), &(error){0});
    /* A title with a date or a version in it passes for a row, while no true row outweighs it. */
    if (table && keys->format != FORMAT_TABLE && table_line_count(table) < 3 && !table_has_header(table))
        g_clear_pointer(&table, table_free);
    return table;
}

bool recording_open_live(recording *recording, const show_motion *keys, error *error) {
    recording->feed = feed_make(keys, recording->intake, error);
    if (!recording->feed)
        return false;
    const char *name = feed_source_name(recording->feed);
    table *table = keys->follow && !keys->where && !keys->columns.count ? table_so_far(keys, name) : NULL;
    if (table) {
        g_ptr_array_add(recording->tables, table);
        if (!key_given(keys, overlap))
            recording->keys.overlap = OVERLAP_LATER;
        /* Rows without times are timed as they are read, and so are not there in advance. */
        const bool is_understood = recording_understand(recording, error);
        if (is_understood || keys->format != FORMAT_TABLE)
            return is_understood;
        g_ptr_array_set_size(recording->tables, 0);
    }

    table = recording_parse_table(keys, name, g_bytes_new_static("0\n", 2), error);
    recording->format = format_for(keys->format, table);
    table_free(table);
    if (!key_given(keys, positions) && recording->format->displacements)
        recording->keys.positions = POSITIONS_DISPLACEMENTS;
    return true;
}

struct feed *recording_feed(const recording *recording) {
    return recording->feed;
}

bool recording_has_rows(const recording *recording) {
    return recording->tables->len;
}

recording *recording_of_rows(const show_motion *keys, table *table, intake *intake, error *error) {
    recording *recording = recording_begin(keys, intake);
    recording->is_row_by_row = true;
    g_ptr_array_add(recording->tables, table);
    if (!recording_understand(recording, error))
        g_clear_pointer(&recording, recording_free);
    return recording;
}

bool recording_read_row(const recording *recording, const row *row, extract *extract, error *error) {
    samples *samples = &extract->samples;
    table_rows rows = {samples->width, .capacity = 1, .values = samples->values, .origins = extract->origins};
    samples->count = 0;
    if (!table_read_row(recording_table(recording, 0), row, extract->columns, &rows, recording->intake,
                        error))
        return false;
    bool is_whole = true;
    for (size_t i = 0; i < rows.width; i++) {
        rows.values[i] *= extract->negated[i] ? -1 : 1;
        is_whole &= !isnan(rows.values[i]);
    }
    extract->time_unit = NULL, extract->has_dates = rows.has_dates;
    samples->count = is_whole;
    return recording_convert_times(recording, &rows, extract, error);
}

#include "master/import/motion/mooring.h"

#include "common/memory.h"
#include "master/import/motion/account.h"
#include "master/import/motion/track.h"

static const struct {
    const char *unit;
    double newtons;
} forces[] = {{"", 1}, {"N", 1}, {"kN", 1e3}, {"MN", 1e6}};

show_motion mooring_keys(const char *const *path, const config_place *place) {
    return (show_motion){.place = {.file = place->file, .line = place->line},
                         .files = {(char *const *)path, 1},
                         .format = FORMAT_MOORDYN,
                         .froude = 1};
}

/* Appends the column if the table has it. */
static bool add_column(const table *table, const char *name, GArray *columns) {
    size_t index;
    if (!table_find(table, &(config_column){.name = name, .file = ""}, &index, &(error){0}))
        return false;
    const config_column column = {.number = (int)index + 1, .file = table_path(table)};
    g_array_append_val(columns, column);
    return true;
}

static bool find_columns(const table *table, mooring *mooring, GArray *columns, error *error) {
    bool is_whole = true;
    while (is_whole && mooring->node_count <= MOORING_NODE_LIMIT &&
           add_column(table, phrase_of("Node%zupx", mooring->node_count).text, columns)) {
        is_whole = add_column(table, phrase_of("Node%zupy", mooring->node_count).text, columns) &&
                   add_column(table, phrase_of("Node%zupz", mooring->node_count).text, columns);
        mooring->node_count++;
    }
    if (!is_whole || mooring->node_count < 2 || mooring->node_count > MOORING_NODE_LIMIT)
        return fail_at(
            error, table_path(table), 1,
            "a MoorDyn line file needs Node0px, Node0py, Node0pz and so on, for 2 to %d nodes; put p "
            "among the line's outputs",
            MOORING_NODE_LIMIT);

    mooring->has_tensions = true;
    for (size_t i = 1; i < mooring->node_count && mooring->has_tensions; i++)
        mooring->has_tensions = add_column(table, phrase_of("Seg%zuTen", i).text, columns) ||
                                add_column(table, phrase_of("Seg%zuTe", i).text, columns);
    if (!mooring->has_tensions)
        g_array_set_size(columns, 3 * (guint)mooring->node_count);
    return true;
}

static bool convert_nodes(const recording *recording, const mooring *mooring, extract *extract,
                          error *error) {
    const show_motion *keys = recording_keys(recording);
    for (size_t slot = 1; slot <= 3 * mooring->node_count; slot += 3) {
        const unit *unit = recording_unit(recording, extract->headings[slot], QUANTITY_LENGTH, error);
        if (!unit)
            return false;
        for (size_t row = 0; row < extract->samples.count; row++) {
            double *to = samples_row(&extract->samples, row) + slot;
            const dvec3 node = dvec3_scale(track_axes_apply(keys->axes, (dvec3){to[0], to[1], to[2]}),
                                           unit_apply(unit, keys->froude));
            memcpy(to, &node, sizeof node);
        }
    }
    return true;
}

static bool convert_tensions(const recording *recording, mooring *mooring, extract *extract, error *error) {
    mooring->least_tension_n = mooring->has_tensions ? INFINITY : 0;
    for (size_t slot = 3 * mooring->node_count + 1; slot < extract->samples.width; slot++) {
        size_t force = 0;
        while (force < COUNT_OF(forces) && !g_str_equal(forces[force].unit, extract->headings[slot]->unit))
            force++;
        if (force == COUNT_OF(forces))
            return fail_at(error, table_path(recording_table(recording, 0)), 1,
                           "a tension is in %s; write N, kN or MN",
                           quoted(extract->headings[slot]->unit).text);
        const double scale = forces[force].newtons * pow(recording_keys(recording)->froude, 3);
        for (size_t row = 0; row < extract->samples.count; row++) {
            const double tension = samples_row(&extract->samples, row)[slot] *= scale;
            mooring->least_tension_n = fmin(mooring->least_tension_n, tension);
            mooring->most_tension_n = fmax(mooring->most_tension_n, tension);
        }
    }
    return true;
}

static char *account_of(const recording *recording, const mooring *mooring, const extract *extract) {
    GString *text = g_string_new(NULL);
    account_add_files(text, "file", recording, extract);
    g_string_append_printf(text, "nodes: %zu, %s\n", mooring->node_count,
                           mooring->has_tensions
                               ? phrase_of("with tensions from %.8g N to %.8g N", mooring->least_tension_n,
                                           mooring->most_tension_n)
                                     .text
                               : "without tensions");
    account_add_rows(text, extract);
    g_string_append_printf(text, "time span: %.15g s to %.15g s\n", samples_start(&extract->samples),
                           samples_end(&extract->samples));
    return g_string_free(text, false);
}

mooring *mooring_read(const show_motion *keys, intake *intake, error *error) {
    recording *recording = recording_open(keys, intake, error);
    g_autoptr(GArray) columns = g_array_new(false, false, sizeof(config_column));
    mooring *mooring = allocate(1, sizeof *mooring);
    extract extract = {0};
    if (recording && find_columns(recording_table(recording, 0), mooring, columns, error) &&
        recording_read(recording, (const config_column *)columns->data, columns->len, &extract, error) &&
        convert_nodes(recording, mooring, &extract, error) &&
        convert_tensions(recording, mooring, &extract, error)) {
        account_warn_of_gaps(recording, &extract);
        mooring->account = account_of(recording, mooring, &extract);
        mooring->samples = extract.samples;
        extract.samples = (samples){0};
    } else {
        g_clear_pointer(&mooring, mooring_free);
    }
    extract_clear(&extract);
    recording_free(recording);
    return mooring;
}

void mooring_free(mooring *mooring) {
    if (!mooring)
        return;
    samples_clear(&mooring->samples);
    g_free(mooring->account);
    free(mooring);
}

dvec3 mooring_node(const mooring *mooring, bracket at, size_t node) {
    const samples *samples = &mooring->samples;
    return (dvec3){samples_mix(samples, at, 3 * node + 1), samples_mix(samples, at, 3 * node + 2),
                   samples_mix(samples, at, 3 * node + 3)};
}

double mooring_tension(const mooring *mooring, bracket at, size_t segment) {
    return mooring->has_tensions ? samples_mix(&mooring->samples, at, 3 * mooring->node_count + 1 + segment)
                                 : 0;
}

#include "master/import/motion/recording_private.h"

#include "common/memory.h"
#include "master/import/motion/run_files.h"

const char *const recording_time_names[] = {"time", "t", "timestamp", NULL};

static GPtrArray *header_hints(const show_motion *keys) {
    GPtrArray *hints = g_ptr_array_new_null_terminated(16, NULL, true);
    g_autoptr(GArray) columns = motion_columns(keys);
    for (guint i = 0; i < columns->len; i++)
        if (g_array_index(columns, config_column, i).name)
            g_ptr_array_add(hints, (char *)g_array_index(columns, config_column, i).name);
    for (size_t i = 0; recording_time_names[i]; i++)
        g_ptr_array_add(hints, (char *)recording_time_names[i]);
    format_add_hints(keys->format, hints);
    return hints;
}

static table_options options_of(const show_motion *keys, const GPtrArray *hints) {
    return (table_options){.hints = (const char *const *)hints->pdata,
                           .missing = keys->missing.items,
                           .missing_count = keys->missing.count,
                           .is_unsorted = keys->overlap == OVERLAP_SORT,
                           .decimal = !key_given(keys, decimal) ? MARK_NONE
                                                                : (keys->decimal ? MARK_COMMA : MARK_POINT)};
}

table *recording_parse_table(const show_motion *keys, const char *name, GBytes *text, error *error) {
    g_autoptr(GPtrArray) hints = header_hints(keys);
    const table_options options = options_of(keys, hints);
    return table_parse(name, text, &options, error);
}

static bool open_tables(recording *recording, error *error) {
    const show_motion *keys = &recording->keys;
    g_autoptr(GPtrArray) paths = run_files(keys, recording->intake, error);
    g_autoptr(GPtrArray) hints = header_hints(keys);
    const table_options options = options_of(keys, hints);
    for (guint i = 0; paths && i < paths->len; i++) {
        table *table = table_open_shared(paths->pdata[i], &options, recording->intake, error);
        if (!table)
            return false;
        g_ptr_array_add(recording->tables, table);
        intake_add_file(recording->intake, paths->pdata[i]);
    }
    return paths;
}

static bool find_time(recording *recording, error *error) {
    show_motion *keys = &recording->keys;
    size_t column;
    for (size_t i = 0; recording_time_names[i] && !column_is_named(&keys->time); i++) {
        const config_column usual = {recording_time_names[i], 0, keys->place.file, keys->place.line};
        if (table_find(recording_table(recording, 0), &usual, &column, i == 0 ? error : &(struct error){0}))
            keys->time = usual;
    }
    if (!column_is_named(&keys->time))
        g_strlcat(error->message, ". Say which holds the time, as in `time: 1`", sizeof error->message);
    return column_is_named(&keys->time);
}

recording *recording_begin(const show_motion *keys, intake *intake) {
    recording *recording = allocate(1, sizeof *recording);
    *recording = (struct recording){.keys = *keys,
                                    .intake = intake,
                                    .tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free)};
    return recording;
}

bool recording_understand(recording *recording, error *error) {
    const table *table = recording_table(recording, 0);
    recording->format = format_for(recording->keys.format, table);
    return format_apply(recording->format, table, &recording->keys, recording->intake, error) &&
           find_time(recording, error);
}

recording *recording_open(const show_motion *keys, intake *intake, error *error) {
    recording *recording = recording_begin(keys, intake);
    if (motion_is_live(keys) ? !recording_open_live(recording, keys, error)
                             : !open_tables(recording, error) || !recording_understand(recording, error))
        g_clear_pointer(&recording, recording_free);
    return recording;
}

void recording_free(recording *recording) {
    if (recording)
        g_ptr_array_unref(recording->tables);
    free(recording);
}

const show_motion *recording_keys(const recording *recording) {
    return &recording->keys;
}

const format *recording_format(const recording *recording) {
    return recording->format;
}

intake *recording_intake(const recording *recording) {
    return recording->intake;
}

size_t recording_table_count(const recording *recording) {
    return recording->tables->len;
}

const table *recording_table(const recording *recording, size_t index) {
    return recording->tables->pdata[index];
}

const unit *recording_unit(const recording *recording, const heading *heading, quantity quantity,
                           error *error) {
    const show_motion *keys = &recording->keys;
    const struct {
        const char *key, *const *names, *fallback;
        const int *choice;
    } *rule = &(__typeof__(*rule)[]){
        [QUANTITY_TIME] = {"time_unit", time_unit_names, "s", &keys->time_unit},
        [QUANTITY_LENGTH] = {"lengths", length_unit_names, "m", &keys->lengths},
        [QUANTITY_ANGLE] = {"angles", angle_unit_names, recording->format->angles, &keys->angles}}[quantity];
    const char *file = keys->place.file, *path = table_path(recording_table(recording, 0));
    const int line = config_key_line(&keys->place, rule->choice);
    const unit *chosen = line ? unit_find(rule->names[*rule->choice]) : NULL;
    const unit *stated = unit_find(heading->unit);
    stated = stated && stated->quantity == quantity ? stated : NULL;

    if (chosen && stated && chosen != stated)
        fail_at(error, file, line, "`%s` is %s, but %s gives %s in %s; correct the one that is wrong",
                rule->key, chosen->name, path, quoted(heading->name).text, stated->name);
    else if (chosen || stated)
        return chosen ? chosen : stated;
    else if (*heading->unit && !heading->is_suffix)
        fail_at(error, file, keys->place.line,
                "%s gives %s in %s; if that is the right column, add `%s:` with %s to the motion", path,
                quoted(heading->name).text, quoted(heading->unit).text, rule->key,
                alternatives(rule->names).text);
    else if (rule->fallback)
        return unit_find(rule->fallback);
    else
        fail_at(
            error, file, keys->place.line,
            "%s does not say what unit its angles are in; add `angles: degrees` or `angles: radians` to the "
            "motion",
            path);
    return NULL;
}

#include "master/import/motion/account.h"

#include "common/memory.h"

void account_add_files(GString *text, const char *topic, const recording *recording, const extract *extract) {
    for (size_t i = 0; i < recording_table_count(recording); i++) {
        const table *table = recording_table(recording, i);
        g_string_append_printf(text, "%s: %s\n", topic, table_path(table));
        g_string_append_printf(
            text, "format: %s; %s%s\n", motion_format_names[recording_keys(recording)->format],
            table_describe(table).text, extract->has_decimal_commas ? ", decimal commas" : "");
    }
    account_add_column(text, "time", extract, 0,
                       extract->time_unit ? extract->time_unit->name
                                          : (extract->has_dates ? "dates" : "h:mm:ss"));
}

void account_add_column(GString *text, const char *topic, const extract *extract, size_t slot,
                        const char *unit) {
    const char *title = extract->headings[slot]->title;
    g_string_append_printf(text, "%s: column %zu%s%s%s%s\n", topic, extract->columns[slot] + 1,
                           *title ? " " : "", *title ? quoted(title).text : "", unit ? ", " : "",
                           unit ? unit : "");
}

void account_add_rows(GString *text, const extract *extract) {
    g_string_append_printf(text, "rows: %zu used, %zu skipped", extract->samples.count,
                           extract->prose_lines + extract->incomplete_rows + extract->replaced_rows);
    const struct {
        size_t count;
        const char *cause;
    } causes[] = {{extract->replaced_rows, "replaced by later rows"},
                  {extract->incomplete_rows, "with cells that have no data"},
                  {extract->prose_lines, "prose or cut short"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].count)
            g_string_append_printf(text, "; %zu %s", causes[i].count, causes[i].cause);
    g_string_append_c(text, '\n');
}

/* It gives a length and no show time, which for dates is not known until every file is read. */
void account_warn_of_gaps(const recording *recording, const extract *extract) {
    const samples *samples = &extract->samples;
    size_t count = 0, first = 0;
    for (size_t i = samples->count; i-- > 0;)
        if (samples->gap_after[i])
            count++, first = i;
    if (count && recording_keys(recording)->when_missing == MISSING_NOTICE)
        warn_at_row(recording, extract->origins[first],
                    "%zu gap%s in the data, %sof %.6g s after this row; the picture will say so. If such "
                    "steps are normal, add `gap: SECONDS` to the motion",
                    count, plural(count), count > 1 ? "the first " : "",
                    samples_time(samples, first + 1) - samples_time(samples, first));
}

#include "master/play/exercise_draft.h"

#include "common/memory.h"
#include "master/play/fleet.h"

/* Each refusal of something that the file does not say names the key to set. */
static const struct {
    const char *clue, *indent, *key, *trial, *help;
} questions[] = {
    {"`north:", "", "north", "y", "the axis that headings count from: x or y"},
    {"is `id`?", "    ", "id", "1",
     "the column that tells the objects apart. If this is one body's motion, give `init` its model too"},
    {"is `time`?", "    ", "time", NULL, "the column of times"},
    {"is `latitude`?", "    ", "latitude", NULL, "the column of degrees north; or name `x` and `y` instead"},
    {"is `longitude`?", "    ", "longitude", NULL, "the column of degrees east"},
    {"`angles:", "    ", "angles", "degrees", "degrees or radians"},
    {"`time_unit:", "    ", "time_unit", "days", "s, or days for a spreadsheet's dates"},
    {"`decimal:", "    ", "decimal", "point", "point or comma"},
    {"`up:", "        ", "up", "z", "the model file's up axis: x, y or z"},
};

bool exercise_draft_suits(const char *path) {
    intake intake = intake_make();
    const show_exercise keys = {.place = {.file = path, .section = &exercise_section}, .file = path};
    reports reports;
    const bool is_read = reports_read(&reports, &keys, &intake, &(error){0});
    const object *first = is_read ? reports_object_at(&reports, 0) : NULL;
    const bool suits = first && (first->is_ais || reports.own || !isnan(first->removed_s));
    reports_clear(&reports);
    intake_clear(&intake);
    return suits;
}

static void add_answers(GString *text, const char *indent, const bool *asked, bool is_trial) {
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (asked[i] && g_str_equal(questions[i].indent, indent))
            g_string_append_printf(text, "%s%s: %s  # %s\n", indent, questions[i].key,
                                   is_trial ? questions[i].trial : DRAFT_BLANK, questions[i].help);
}

static char *write_show(const char *model, const char *file, const bool *asked, bool is_trial) {
    GString *text = g_string_new(
        "# A first show. docs/exercises.md lists every key.\nsky: {visibility: 100000}\nsea: {}\n");
    add_answers(text, "", asked, is_trial);
    g_string_append_printf(
        text,
        "exercises:\n  - file: %s\n    trail: 300  # seconds\n    labels: 12  # of the nearest objects\n",
        file);
    add_answers(text, "    ", asked, is_trial);
    if (model)
        g_string_append_printf(text, "    looks:\n      - model: %s\n", model);
    add_answers(text, "        ", asked, is_trial);
    g_string_append(
        text,
        "\n# With no cameras it is seen from above. To travel with an object, name one that `check` lists:\n"
        "# cameras: [{name: chase, follow: ID}]\n");
    return g_string_free(text, false);
}

bool exercise_draft_write(draft *draft, const char *model_path, const char *path, const char *show_path,
                          error *error) {
    g_autofree char *model = model_path ? draft_path(model_path, show_path) : NULL;
    g_autofree char *file = draft_path(path, show_path);
    bool asked[COUNT_OF(questions)] = {0};
    for (draft->plays = true;; draft->plays = false) {
        g_autofree char *text = write_show(model, file, asked, true);
        script script;
        const bool loads = draft_try(&script, text, show_path, error);
        if (loads && draft->plays)
            draft_note_warnings(draft, &script.intake);
        script_clear(&script);
        if (loads)
            break;
        size_t next = 0;
        while (asked[next] || !strstr(error->message, questions[next].clue))
            if (++next == COUNT_OF(questions))
                return false;
        asked[next] = true;
        g_ptr_array_add(draft->notes, g_strdup_printf("%s: fill in `%s`: %s", draft_name(show_path),
                                                      questions[next].key, questions[next].help));
        if (!questions[next].trial) {
            draft->plays = false;
            break;
        }
    }
    draft->text = write_show(model, file, asked, false);
    return true;
}

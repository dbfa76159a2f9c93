#include "master/play/planetarium_draft.h"

#include "master/import/bibliography/bibliography.h"

static char *write_show(char *const *paths, const char *show_path, const bibliography *papers) {
    GString *text =
        g_string_new("# A first show. docs/planetarium.md lists every key.\nplanetarium:\n  files:\n");
    for (; *paths; paths++) {
        g_autofree char *path = draft_path(*paths, show_path);
        g_string_append_printf(text, "    - %s\n", path);
    }
    g_string_append_printf(text, "  colour: cluster%s%s%s\n",
                           papers->field_count || papers->first_year ? "  #" : "",
                           papers->field_count ? " or field" : "", papers->first_year ? " or year" : "");
    if (papers->first_year)
        g_string_append_printf(text, "  # years: [%d, %d]\n", papers->first_year, papers->last_year);
    g_string_append(text, "  # `cyclorama keywords SHOW` lists the keywords. To tidy them:\n"
                          "  # stop: [review, case study]\n"
                          "  # synonyms: {CFD: [computational fluid dynamics]}\n");
    return g_string_free(text, false);
}

bool planetarium_draft_write(draft *draft, char *const *paths, const char *show_path, error *error) {
    *draft = (struct draft){.notes = g_ptr_array_new_with_free_func(g_free), .plays = true};
    const show_planetarium keys = planetarium_of_files(paths);
    intake intake = intake_make();
    g_autoptr(bibliography) papers = bibliography_read(&keys, &intake, error);
    if (papers) {
        draft->text = write_show(paths, show_path, papers);
        draft_note_warnings(draft, &intake);
        g_auto(GStrv) lines = g_strsplit(papers->account, "\n", -1);
        for (char **line = lines; **line; line++)
            g_ptr_array_add(draft->notes, g_strdup(*line));
    }
    intake_clear(&intake);
    return papers;
}

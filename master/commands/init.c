#include <errno.h>
#include <stdio.h>

#include "common/log.h"
#include "master/commands/command.h"
#include "master/import/bibliography/bibliography.h"
#include "master/play/planetarium_draft.h"

/* The file that the shell has sent stdout to, if it has. */
static char *redirection(void) {
    return g_file_test("/proc/self/fd/1", G_FILE_TEST_IS_REGULAR) ? realpath("/proc/self/fd/1", NULL) : NULL;
}

static bool save(const char *text, const char *path, error *error) {
    FILE *stream = path ? fopen(path, "wxe") : stdout;
    if (stream && fputs(text, stream) != EOF && (!path || fclose(stream) == 0))
        return true;
    return fail_at(error, path ? path : "stdout", 0, "cannot write the show: %s; choose another `--out`",
                   g_strerror(errno));
}

static bool write_draft(draft *draft, char *const *operands, const char *show_path, error *error) {
    char *const *files = operands + !*operands;
    return bibliography_recognises(files[0]) || bibliography_recognises(operands[1])
               ? planetarium_draft_write(draft, files, show_path, error)
               : draft_write(draft, files, show_path, error);
}

static bool init(const invocation *invocation, error *error) {
    const char *out = option_text(invocation, "out");
    g_autofree char *show_path = out ? g_strdup(out) : redirection();
    g_auto(rig) rig = {0};
    if (!option_rig(invocation, &rig, error))
        return false;

    draft draft;
    const bool done =
        write_draft(&draft, invocation->operands, show_path, error) && save(draft.text, out, error);
    for (guint i = 0; done && i < draft.notes->len; i++)
        log_line("%s", (const char *)draft.notes->pdata[i]);
    if (done)
        log_line("%s: cyclorama check %s",
                 draft.plays ? "The show plays as it is. Next" : "Replace each " DRAFT_BLANK ", and then",
                 show_path ? show_path : "SHOW");
    draft_clear(&draft);
    return done;
}

const command command_init = {
    .name = "init",
    .summary = "write a first show for a model with its motion and wires, an exercise, or bibliographies",
    .operands = {"MODEL", "FILE"},
    .first_is_optional = true,
    .last_repeats = true,
    .options = {{"out", "SHOW", "a new file to write (default: stdout)", OPTION_TEXT, false}, OPTION_RIG},
    .run = init,
};

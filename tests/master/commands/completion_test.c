/* The shell completion that `make install` has put in the build folder. */
#include <criterion/criterion.h>
#include <glib.h>

#include "common/memory.h"
#include "tests/support/command.h"

/* What bash offers for the last word of a line, where ~ is the build folder. */
static const char *offers(const char *line) {
    const char *script = "source \"$1\"; HOME=$2; read -ra COMP_WORDS <<<\"$3\"; "
                         "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                         "read -ra rule < <(complete -p \"${COMP_WORDS[0]##*/}\"); \"${rule[-2]}\"; echo -n "
                         "\"${COMPREPLY[*]}\"";
    const outcome done = command_run(
        (const char *[]){"/bin/bash", "-c", script, "bash",
                         built("installed/opt/cyclorama/share/bash-completion/completions/cyclorama"),
                         built("."), line, NULL});
    cr_assert_str_empty(done.err);
    return done.out;
}

Test(completion, offers_commands_options_and_names_and_leaves_files_to_the_shell) {
    const char *const cases[][2] = {
        {"~/bin/cyclorama r", "run render"},
        {"~/bin/cyclorama help ex", "export"},
        {"~/bin/cyclorama render show.yaml --o", "--out"},
        {"~/bin/cyclorama bake --ex", "--export-8bit"},
        {"~/bin/cyclorama demo f", "ferry"},
        {"~/bin/cyclorama ctl next-c", "next-camera"},
        {"~/bin/cyclorama schema r", "rig"},
        {"~/bin/cyclorama-slave --cha", "--channel"},
        {"~/bin/cyclorama run r", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert_str_eq(offers(cases[i][0]), cases[i][1], "%s", cases[i][0]);
}

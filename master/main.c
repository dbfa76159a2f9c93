#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/log.h"
#include "common/memory.h"
#include "common/version.h"
#include "master/commands/command.h"
#include "master/config/words.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_BAD_USAGE };

extern const command command_init, command_poses, command_mesh;
extern const command command_check, command_demo, command_schema;
extern const command command_run_show, command_ctl, command_render;
extern const command command_export, command_bake;
extern const command command_keywords;

/* In the order of the help. */
static const command *const commands[] = {
    &command_demo,   &command_run_show, &command_ctl,   &command_init, &command_check,    &command_render,
    &command_export, &command_bake,     &command_poses, &command_mesh, &command_keywords, &command_schema,
};

static void print_help(FILE *stream) {
    fputs("Usage: cyclorama COMMAND [ARGUMENTS]\n\n"
          "Plays motion from solvers and model tests on a frame-locked panorama.\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`cyclorama COMMAND --help` lists a command's options, and `cyclorama --version` gives the "
          "release.\n",
          stream);
}

static int run_command(const command *command, char **arguments) {
    invocation invocation;
    error error = {0};
    int status = EXIT_DONE;
    if (!invocation_parse(&invocation, command, arguments, &error)) {
        log_line("cyclorama %s: %s (see `cyclorama %s --help`)", command->name, error.message, command->name);
        status = EXIT_BAD_USAGE;
    } else if (invocation.wants_help) {
        command_print_help(command);
    } else if (!command->run(&invocation, &error)) {
        log_line("%s", error.message);
        status = EXIT_FAILED;
    }
    invocation_clear(&invocation);
    return status;
}

static int dispatch(char **arguments) {
    const char *name = arguments[0];
    if (!name) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    if (!strcmp(name, "help") && arguments[1] && strcmp(arguments[1], "help") != 0 && *arguments[1] != '-')
        return dispatch((char *[]){arguments[1], (char[]){"--help"}, NULL});
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_help(stdout);
        return EXIT_DONE;
    }

    if (!strcmp(name, "--version")) {
        puts("cyclorama " CYCLORAMA_RELEASE);
        return EXIT_DONE;
    }

    const char *names[COUNT_OF(commands) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!strcmp(name, commands[i]->name))
            return run_command(commands[i], arguments);
        names[i] = commands[i]->name;
    }
    log_line("cyclorama: unknown command '%s'; %s", name, suggest(name, names).text);
    return EXIT_BAD_USAGE;
}

int main(int count, char **arguments) {
    const int status = dispatch(arguments + (count > 0));
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    log_line("cyclorama: cannot write the output: %s", strerror(errno));
    return EXIT_FAILED;
}

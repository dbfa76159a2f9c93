/* A command of `cyclorama`: one file that defines a `command`, and one row in the table in main.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/error.h"
#include "master/room/rig.h"

#define COMMAND_OPTION_LIMIT 24

typedef enum option_type {
    OPTION_TEXT,
    OPTION_FLAG,
    OPTION_NUMBER,  /* finite */
    OPTION_AMOUNT,  /* finite, and not negative */
    OPTION_NUMBERS, /* one or more, with commas between */
    OPTION_WORD,    /* one of its words; the option alone stands for the first */
} option_type;

typedef struct command_option {
    const char *name;  /* without its dashes */
    const char *value; /* its placeholder in the help; NULL for a flag */
    const char *help;
    option_type type;
    bool required;
    const char *const *words; /* ends with NULL */
} command_option;

#define OPTION_RIG                                                                                           \
    { "rig", "RIG", "the room's rig file (default: the reference room)", OPTION_TEXT, false }

#define OPTION_PATTERN                                                                                       \
    { "pattern", "[NAME]", "a test pattern, instead of a SHOW:", OPTION_WORD, false, pattern_names }

typedef struct invocation invocation;

typedef struct command {
    const char *name, *summary;
    const char *operands[3];                      /* their placeholders, such as "SHOW" */
    command_option options[COMMAND_OPTION_LIMIT]; /* as many as have names */
    const char *instead_of_operands;              /* NULL, or a flag that takes their place */

    bool first_is_optional; /* without it, the others keep their places */
    bool takes_negatives;   /* an operand may be a negative number */
    bool last_repeats;      /* any number of operands may follow the last */

    /* NULL, or what checks the values and how they go together. A failure is bad usage. */
    bool (*check)(const invocation *invocation, error *error);

    /* main() prints the error of a failure and exits with 1. */
    bool (*run)(const invocation *invocation, error *error);
} command;

/* A command line whose options are known to be present where required, and of the right type. */
struct invocation {
    const command *command;
    char **operands; /* the command's, with any that repeat, then NULL */
    char *values[COMMAND_OPTION_LIMIT];
    bool wants_help;
};

/* `arguments` starts with the command's name and ends with NULL. A failure is bad usage. Either way, the
 * caller clears the invocation. */
bool invocation_parse(invocation *invocation, const command *command, char **arguments, error *error);
void invocation_clear(invocation *invocation);

/* The name must be one of the command's options. */
const char *option_text(const invocation *invocation, const char *name); /* NULL when it was not given */
bool option_flag(const invocation *invocation, const char *name);
size_t option_word(const invocation *invocation, const char *name); /* its index; 0 when it was not given */
double option_number(const invocation *invocation, const char *name, double fallback);
double *option_numbers(const invocation *invocation, const char *name, size_t *count); /* the caller frees */

/* Finds its text among `choices`, which end with NULL, in any letter case. Leaves `index` if it was not
 * given. */
bool option_choice(const invocation *invocation, const char *name, const char *const *choices, int *index,
                   error *error);

/* Reads the rig of OPTION_RIG, or takes the reference room, and logs which it is. */
bool option_rig(const invocation *invocation, rig *rig, error *error);
bool command_load_rig(const char *path, rig *rig, error *error); /* likewise; `path` may be NULL */

/* Prints to stdout. */
void command_print_help(const command *command);

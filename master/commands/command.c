#include "master/commands/command.h"

#include <glib.h>
#include <stdio.h>

#include "common/log.h"
#include "common/memory.h"
#include "master/config/words.h"
#include "master/import/rig/rig_file.h"
#include "master/room/footprint.h"

static size_t option_count(const command *command) {
    size_t count = 0;
    while (count < COMMAND_OPTION_LIMIT && command->options[count].name)
        count++;
    return count;
}

static size_t option_index(const command *command, const char *name) {
    for (size_t i = 0; i < option_count(command); i++)
        if (g_str_equal(command->options[i].name, name))
            return i;
    g_assert_not_reached();
}

static size_t operand_count(const command *command) {
    size_t count = 0;
    while (count < COUNT_OF(command->operands) && command->operands[count])
        count++;
    return count;
}

static double *split_numbers(const char *text, size_t *count) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    *count = g_strv_length(parts);
    double *numbers = allocate(*count, sizeof *numbers);
    for (size_t i = 0; parts[i]; i++)
        if (!number_from_text(g_strstrip(parts[i]), &numbers[i]))
            *count = 0;
    return numbers;
}

static bool check_value(const command_option *option, const char *value, error *error) {
    if (!value)
        return !option->required || fail(error, "--%s %s is required", option->name, option->value);
    if (option->type == OPTION_FLAG)
        return true;
    if (option->type == OPTION_WORD)
        return g_strv_contains(option->words, value) ||
               fail(error, "--%s does not take %s; %s", option->name, quoted(value).text,
                    suggest(value, option->words).text);
    if (option->type == OPTION_TEXT)
        return *value || fail(error, "--%s is empty", option->name);

    size_t count;
    g_autofree double *numbers = split_numbers(value, &count);
    if (option->type == OPTION_NUMBERS)
        return count ||
               fail(error, "--%s takes plain numbers, such as 0,1.5,3, not '%s'", option->name, value);
    if (count != 1)
        return fail(error, "--%s takes a plain number, such as 1.5, not '%s'", option->name, value);
    return option->type != OPTION_AMOUNT || numbers[0] >= 0 ||
           fail(error, "--%s cannot be negative", option->name);
}

static bool refuse_option(const command *command, const char *argument, error *error) {
    const char *names[COMMAND_OPTION_LIMIT + 1] = {0};
    for (size_t i = 0; i < option_count(command); i++)
        names[i] = command->options[i].name;
    const char *nearest = nearest_word(argument + strspn(argument, "-"), names);
    return nearest ? fail(error, "unknown option %s; did you mean --%s?", argument, nearest)
                   : fail(error, "unknown option %s", argument);
}

static gboolean take_word(const char *spelling, const char *word, void *user, GError **cause) {
    (void)cause;
    invocation *invocation = user;
    const size_t index = option_index(invocation->command, spelling + strspn(spelling, "-"));
    g_free(invocation->values[index]);
    invocation->values[index] = g_strdup(word ? word : invocation->command->options[index].words[0]);
    return true;
}

/* Takes the options out of `arguments`, leaving the command's name, its operands and unknown options. */
static bool take_options(invocation *invocation, char ***arguments, error *error) {
    const command *command = invocation->command;
    gboolean flags[COMMAND_OPTION_LIMIT] = {0}, help = false;
    GOptionEntry entries[COMMAND_OPTION_LIMIT + 2] = {
        {.long_name = "help", .short_name = 'h', .arg = G_OPTION_ARG_NONE, .arg_data = &help}};
    for (size_t i = 0; i < option_count(command); i++) {
        const bool is_flag = command->options[i].type == OPTION_FLAG;
        entries[i + 1] = (GOptionEntry){.long_name = command->options[i].name,
                                        .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME,
                                        .arg_data = is_flag ? (void *)&flags[i] : &invocation->values[i]};
        if (command->options[i].type == OPTION_WORD) {
            entries[i + 1].arg = G_OPTION_ARG_CALLBACK, entries[i + 1].arg_data = (void *)take_word;
            entries[i + 1].flags = G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME;
        }
    }

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    g_option_context_set_ignore_unknown_options(context, true);
    g_option_context_set_main_group(context, g_option_group_new("", "", "", invocation, NULL));
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, arguments, &cause))
        return fail(error, "%s", cause->message);

    invocation->wants_help = help;
    for (size_t i = 0; i < option_count(command); i++)
        if (flags[i])
            invocation->values[i] = g_strdup("");
    return true;
}

static bool is_option(const command *command, const char *argument) {
    return *argument == '-' &&
           !(command->takes_negatives && (g_ascii_isdigit(argument[1]) || argument[1] == '.'));
}

bool invocation_parse(invocation *invocation, const command *command, char **arguments, error *error) {
    *invocation = (struct invocation){.command = command};
    g_auto(GStrv) rest = g_strdupv(arguments);
    invocation->operands = g_new0(char *, g_strv_length(arguments) + COUNT_OF(command->operands));
    if (!take_options(invocation, &rest, error))
        return false;
    if (invocation->wants_help)
        return true;

    const bool waived = command->instead_of_operands && option_flag(invocation, command->instead_of_operands);
    const size_t wanted = waived ? 0 : operand_count(command);
    size_t count = 0;
    bool only_operands = false;
    for (char **argument = rest + 1; *argument; argument++) {
        if (!only_operands && g_str_equal(*argument, "--"))
            only_operands = true;
        else if (!only_operands && is_option(command, *argument))
            return refuse_option(command, *argument, error);
        else if (count == wanted && !command->last_repeats)
            return fail(error, "'%s' is one argument too many", *argument);
        else
            invocation->operands[count++] = g_strdup(*argument);
    }
    if (command->first_is_optional && count + 1 == wanted) {
        memmove(invocation->operands + 1, invocation->operands, count++ * sizeof(char *));
        invocation->operands[0] = NULL;
    }
    if (count < wanted)
        return fail(error, "%s is missing", command->operands[count]);

    for (size_t i = 0; i < option_count(command); i++)
        if (!check_value(&command->options[i], invocation->values[i], error))
            return false;
    return !command->check || command->check(invocation, error);
}

void invocation_clear(invocation *invocation) {
    /* An optional first operand may be NULL. */
    for (char **operand = invocation->operands; *operand || operand == invocation->operands; operand++)
        g_free(*operand);
    g_clear_pointer(&invocation->operands, g_free);
    for (size_t i = 0; i < COUNT_OF(invocation->values); i++)
        g_clear_pointer(&invocation->values[i], g_free);
}

const char *option_text(const invocation *invocation, const char *name) {
    return invocation->values[option_index(invocation->command, name)];
}

size_t option_word(const invocation *invocation, const char *name) {
    const char *const *words = invocation->command->options[option_index(invocation->command, name)].words;
    const char *word = option_text(invocation, name);
    size_t index = 0;
    while (word && !g_str_equal(words[index], word))
        index++;
    return index;
}

bool option_flag(const invocation *invocation, const char *name) {
    return option_text(invocation, name) != NULL;
}

double *option_numbers(const invocation *invocation, const char *name, size_t *count) {
    const char *text = option_text(invocation, name);
    return split_numbers(text ? text : "", count);
}

bool option_choice(const invocation *invocation, const char *name, const char *const *choices, int *index,
                   error *error) {
    const char *typed = option_text(invocation, name);
    const int found = typed ? find_word(typed, choices) : -1;
    if (found >= 0)
        *index = found;
    return !typed || found >= 0 ||
           fail(error, "there is no --%s %s; %s", name, quoted(typed).text, suggest(typed, choices).text);
}

double option_number(const invocation *invocation, const char *name, double fallback) {
    size_t count;
    g_autofree double *numbers = option_numbers(invocation, name, &count);
    return count ? numbers[0] : fallback;
}

bool option_rig(const invocation *invocation, rig *rig, error *error) {
    return command_load_rig(option_text(invocation, "rig"), rig, error);
}

bool command_load_rig(const char *path, rig *rig, error *error) {
    *rig = rig_reference();
    if (path && !rig_read(path, rig, error))
        return false;
    rig_log_warnings(rig);
    log_line("rig: %s, %zu channel%s", path ? path : "the reference room", rig->channel_count,
             plural(rig->channel_count));
    return rig_survey(rig, error);
}

static char *spell(const command_option *option) {
    return g_strconcat("--", option->name, option->value ? " " : NULL, option->value, NULL);
}

void command_print_help(const command *command) {
    printf("Usage: cyclorama %s", command->name);
    for (size_t i = 0; i < operand_count(command); i++)
        printf(i == 0 && command->first_is_optional ? " [%s]" : " %s", command->operands[i]);
    int width = 0;
    for (size_t i = 0; i < option_count(command); i++) {
        g_autofree char *spelling = spell(&command->options[i]);
        printf(command->options[i].required ? " %s" : " [%s]", spelling);
        width = MAX(width, (int)strlen(spelling));
    }
    printf("\n\n%c%s.\n\n", g_ascii_toupper(*command->summary), command->summary + 1);
    for (size_t i = 0; i < option_count(command); i++) {
        g_autofree char *spelling = spell(&command->options[i]);
        const char *const *words = command->options[i].words;
        printf("  %-*s  %s%s\n", width, spelling, command->options[i].help,
               words ? phrase_of(" %s (default: %s)", alternatives(words).text, *words).text : "");
    }
}

#include <uv.h>

#include "common/folders.h"
#include "common/memory.h"
#include "master/commands/command.h"
#include "master/config/words.h"
#include "master/room/child.h"
#include "master/room/crew.h"

#define UNSEEN_DURATION_S "4"

extern const command command_run_show, command_render;

static const struct example {
    const char *name, *file, *still_s, *summary;
} examples[] = {
    {"ferry", "ferry/ferry.yaml", "46", "a ferry turns hard, her lorries break loose, and she capsizes"},
    {"compare", "ferry/compare.yaml", "46", "the same, with a ghost in which the lashings hold"},
    {"lift", "lift/lift.yaml", "60", "two floating cranes raise her"},
    {"excavator", "excavator/replay.yaml", "8", "a digging cycle, from the cab"},
    {"naval", "naval/naval.yaml", "600", "a naval and air exercise"},
    {"slosh", "slosh/slosh.yaml", "2", "water sloshes in a rolling tank, from a baked video"},
    {"planetarium", "planetarium/planetarium.yaml", "0", "an institute's research, as a night sky"},
};

static const struct example *find_example(const char *name, error *error) {
    const char *names[COUNT_OF(examples) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        if (g_str_equal(names[i] = examples[i].name, name ? name : examples->name))
            return &examples[i];
    fail(error, "there is no example %s; %s", quoted(name).text, suggest(name, names).text);
    return NULL;
}

static bool check_name(const invocation *invocation, error *error) {
    return find_example(invocation->operands[0], error);
}

/* Runs another command on the show, with options as pairs of name and value. Those with no value are left
 * out. */
static bool pass_on(const command *command, const char *show, const char *const options[][2], error *error) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(8, g_free, true);
    g_ptr_array_add(arguments, g_strdup(command->name));
    g_ptr_array_add(arguments, g_strdup(show));
    for (; (*options)[0]; options++)
        if ((*options)[1])
            g_ptr_array_add(arguments,
                            g_strconcat("--", (*options)[0], *(*options)[1] ? "=" : "", (*options)[1], NULL));
    invocation invocation;
    const bool done = invocation_parse(&invocation, command, (char **)arguments->pdata, error) &&
                      command->run(&invocation, error);
    invocation_clear(&invocation);
    return done;
}

static bool demo(const invocation *invocation, error *error) {
    g_autofree char *folder = program_path("../../share/cyclorama/examples");
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail_at(error, folder, 0, "the examples are not there; run `make`, or `make install` again");
    puts("`cyclorama demo NAME` plays one of these. All are synthetic.");
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        printf("  %-12s %s\n", examples[i].name, examples[i].summary);
    printf("Their files, and example rigs, are in %s\n", folder);
    fflush(stdout);
    if (option_flag(invocation, "list"))
        return true;

    const struct example *example = find_example(invocation->operands[0], error);
    g_autofree char *show = g_build_filename(folder, example->file, NULL);
    const char *rig_path = option_text(invocation, "rig"), *duration = option_text(invocation, "duration");
    const char *camera = option_text(invocation, "camera"), *listen = option_text(invocation, "listen");
    const bool is_unseen = option_flag(invocation, "headless") || !(listen || crew_has_display());
    const char *const playing[][2] = {{"rig", rig_path},
                                      {"camera", camera},
                                      {"listen", listen},
                                      {"console", option_text(invocation, "console")},
                                      {"headless", is_unseen ? "" : NULL},
                                      {"duration", duration || !is_unseen ? duration : UNSEEN_DURATION_S},
                                      {0}};
    if (!pass_on(&command_run_show, show, playing, error))
        return false;
    const char *out = option_text(invocation, "out");
    if (!is_unseen && !out)
        return true;
    char cached[PATH_MAX];
    folder_path(FOLDER_CACHE, "demo", cached);
    const char *pictures = out ? out : cached;
    const char *const drawing[][2] = {
        {"rig", rig_path}, {"camera", camera}, {"time", example->still_s}, {"out", pictures}, {0}};
    return pass_on(&command_render, show, drawing, error) &&
           printf("The picture is %s/panorama.png\n", pictures) > 0;
}

const command command_demo = {
    .name = "demo",
    .summary = "play an example, by default a ferry's capsize, and list the others",
    .operands = {"NAME"},
    .first_is_optional = true,
    .options = {OPTION_RIG,
                {"camera", "NAME", "the camera to begin with (default: the first)"},
                {"listen", "tcp://ADDRESS:PORT", "start no slaves, and serve those that connect"},
                {"console", "ADDRESS:PORT", "where to serve the web console, as for `run`"},
                {"list", NULL, "only list the examples", OPTION_FLAG},
                {"headless", NULL, "as with no display: play unseen, then draw a picture", OPTION_FLAG},
                {"duration", "S", "stop after this much wall time (default: never, or 4 if unseen)",
                 OPTION_AMOUNT},
                {"out", "DIR", "the folder for the picture (default: in the cache)"}},
    .check = check_name,
    .run = demo,
};

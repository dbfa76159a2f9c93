#include "tests/bench/export/command.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "common/clock.h"
#include "common/memory.h"
#include "master/config/words.h"
#include "tests/bench/export/trial.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

#define DOME "--projection fisheye"
#define ABOARD "--camera 'sun deck'"

/* Pairs differ tenfold, in pixels or in frames; no video may be ten times the usual size. The encoder gathers
 * about thirty frames, so a shorter run does not reach the memory of a long one. */
static const struct {
    const char *name, *options, *size;
    int frames;
} cases[] = {
    {"equirect", "", "512x256", 25},
    {"equirect", "", "512x256", 250},
    {"equirect", "", "2592x1296", 8},
    {"equirect", "", "8192x4096", 4},
    {"equirect", "", "4096x2048", 30},
    {"dome", DOME, "1296x1296", 12},
    {"dome", DOME, "4096x4096", 5},
    {"stereo", "--stereo", "1280x1280", 8},
    {"stereo", "--stereo", "4096x4096", 4},
    {"equirect, aboard", ABOARD, "4096x2048", 5},
    {"stereo, aboard", "--stereo " ABOARD, "4096x4096", 3},
};

bool command_export(const char *show, const char *options, int frames, const char *out, command_cost *cost,
                    error *error) {
    g_autofree char *program = g_shell_quote(built("bin/cyclorama")), *from = g_shell_quote(show),
                    *to = g_shell_quote(out);
    g_autofree char *line =
        g_strdup_printf("%s export %s --out %s --force %s --from %d %s", program, from, to, options, FROM_S,
                        frames ? phrase_of("--to %.6f", FROM_S + (frames - 0.5) / RATE).text : "");
    g_auto(GStrv) arguments = NULL;
    GPid export;
    int status = 1;
    struct rusage usage = {0};
    const int64_t began_ns = clock_now_ns();
    if (g_shell_parse_argv(line, NULL, &arguments, NULL) &&
        g_spawn_async(NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                      NULL, &export, NULL))
        wait4(export, &status, 0, &usage);
    *cost = (command_cost){(double)(clock_now_ns() - began_ns) / NS_PER_S, (double)usage.ru_maxrss / 1000};
    return status == 0 || fail(error, "this failed: %s", line);
}

typedef struct measure {
    double first_s, rate_hz, megabytes;
} measure;

/* The time to the first frame is that of a whole export of one. The rate is that of the others. */
static bool measure_case(const char *show, size_t index, measure *result, error *error) {
    const phrase options = phrase_of("%s --size %s", cases[index].options, cases[index].size);
    command_cost one, all;
    if (!command_export(show, options.text, 1, scratch_path("case.mp4"), &one, error) ||
        !command_export(show, options.text, cases[index].frames, scratch_path("case.mp4"), &all, error))
        return false;
    *result = (measure){one.seconds, (cases[index].frames - 1) / (all.seconds - one.seconds), all.megabytes};
    return true;
}

/* The floor is a show with nothing in it, whose frames must still be filled, read back and encoded. */
bool command_survey(error *error) {
    const char *empty = scratch_write("empty.yaml", "cameras: [{name: sun deck, position: [0, 0, 0]}]\n");
    if (!command_export(DEMO, "--size 512x256", 1, scratch_path("case.mp4"), &(command_cost){0}, error))
        return false;
    printf("%-35s %15s %17s %15s\n", "the demo as H.264 (an empty show)", "first frame, s", "frames/s",
           "most memory, MB");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        measure demo, floor;
        if (!measure_case(DEMO, i, &demo, error) || !measure_case(empty, i, &floor, error))
            return false;
        printf("  %-17s %9s ×%-4d %8.2f (%4.2f) %8.2f (%6.1f) %8.0f (%4.0f)\n", cases[i].name, cases[i].size,
               cases[i].frames, demo.first_s, floor.first_s, demo.rate_hz, floor.rate_hz, demo.megabytes,
               floor.megabytes);
    }
    return true;
}

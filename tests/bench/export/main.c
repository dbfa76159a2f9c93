/* Times the demo's export at 4096×2048 against the usual way, and then the command itself in other shapes and
 * sizes. An argument, `ways` or `command`, runs only that half. */
#include <stb_image.h>
#include <stdio.h>
#include <sys/resource.h>

#include "common/clock.h"
#include "common/memory.h"
#include "master/config/words.h"
#include "tests/bench/export/command.h"
#include "tests/bench/export/trial.h"
#include "tests/support/scratch.h"

#define SHORT_FRAMES 3
#define USUAL_FRAMES 20
#define TO_SPHERE "v360=c3x2:e:w=" G_STRINGIFY(WIDTH) ":h=" G_STRINGIFY(HEIGHT)
#define TO_YUV "scale=out_color_matrix=bt709,format=yuv420p"

/* The tuned way gives v360 half as many samples to move. */
static const struct {
    const char *name, *filters;
} ways[] = {
    {"Cyclorama", NULL},
    {"cube faces through v360", TO_SPHERE "," TO_YUV},
    {"the same, made YUV first", TO_YUV "," TO_SPHERE},
};

static frame compose(void *user, size_t index) {
    return production_frame(((trial *)user)->production, FROM_S + (double)index / RATE, 0);
}

bool trial_draw(trial *trial, const mosaic *mosaic,
                bool (*take)(void *user, size_t index, const uint8_t *pixels, error *error), error *error) {
    return reel_run(&(reel){mosaic, production_pack(trial->production), trial->frames, compose, take, trial},
                    error);
}

static double processor_seconds(void) {
    double seconds = 0;
    for (int who = 0; who < 2; who++) {
        struct rusage usage;
        getrusage(who ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    }
    return seconds;
}

/* The least that a run has taken. */
typedef struct cost {
    double wall_s, processor_s;
} cost;

static bool time_run(trial trial, const char *filters, bool is_first, cost *least, error *error) {
    const int64_t began_ns = clock_now_ns();
    const double began_s = processor_seconds();
    if (!(filters ? usual_run(&trial, filters, NULL, error) : product_run(&trial, error)))
        return false;
    least->wall_s = fmin(is_first ? INFINITY : least->wall_s, (double)(clock_now_ns() - began_ns) / NS_PER_S);
    least->processor_s = fmin(is_first ? INFINITY : least->processor_s, processor_seconds() - began_s);
    return true;
}

/* A short run is taken from a long one, so that nobody pays for starting, or for v360's making of its tables.
 * The ways take turns, so that a busy spell slows them alike. */
static bool time_ways(trial trial, error *error) {
    enum { TURNS = 3 };
    const size_t frames = trial.frames;
    cost runs[COUNT_OF(ways)][2] = {0}, each[COUNT_OF(ways)];
    for (size_t i = 0; i < TURNS * COUNT_OF(ways) * 2; i++) {
        const size_t way = i / 2 % COUNT_OF(ways);
        trial.frames = SHORT_FRAMES + i % 2 * frames;
        if (!time_run(trial, ways[way].filters, i < 2 * COUNT_OF(ways), &runs[way][i % 2], error))
            return false;
    }
    printf("%-28s %8s %6s %13s %6s\n", trial.encodes ? "with H.264" : "without the encoder", "frames/s",
           "time", "processor, ms", "");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        each[i] = (cost){(runs[i][1].wall_s - runs[i][0].wall_s) / (double)frames,
                         (runs[i][1].processor_s - runs[i][0].processor_s) / (double)frames};
        printf("  %-26s %8.2f %5.2f× %13.0f %5.2f×\n", ways[i].name, 1 / each[i].wall_s,
               each[i].wall_s / each->wall_s, 1000 * each[i].processor_s,
               each[i].processor_s / each->processor_s);
    }
    return true;
}

static bool compare_pictures(trial trial, error *error) {
    const char *paths[] = {scratch_path("product.png"), scratch_path("usual.png")};
    trial.frames = 1;
    if (!command_export(DEMO, "", 0, paths[0], &(command_cost){0}, error) ||
        !usual_run(&trial, TO_SPHERE, paths[1], error))
        return false;
    g_autofree uint8_t *product = stbi_load(paths[0], &(int){0}, &(int){0}, NULL, 3),
                       *usual = stbi_load(paths[1], &(int){0}, &(int){0}, NULL, 3);
    if (!product || !usual)
        return fail(error, "cannot read the pictures");
    double squares = 0;
    for (size_t i = 0; i < WIDTH * HEIGHT * 3; i++)
        squares += (product[i] - usual[i]) * (product[i] - usual[i]);
    printf("a still and the usual way's picture agree to %.1f dB\n",
           10 * log10(255.0 * 255 * WIDTH * HEIGHT * 3 / squares));
    return true;
}

static bool compare_ways(error *error) {
    g_auto(rig) room = rig_reference();
    trial trial = {production_load(DEMO, &room, error), &room, USUAL_FRAMES, .encodes = false};
    bool is_done = trial.production && compare_pictures(trial, error) && time_ways(trial, error);
    trial.encodes = true;
    is_done = is_done && time_ways(trial, error);
    production_free(trial.production);
    return is_done;
}

/* The command comes first, as a child's peak of memory starts from the size of its parent. */
int main(int count, char **arguments) {
    error error;
    scratch_path(".");
    const char *half = count > 1 ? arguments[1] : "";
    const bool is_done = (g_str_equal(half, "ways") || command_survey(&error)) &&
                         (g_str_equal(half, "command") || compare_ways(&error));
    if (!is_done)
        fprintf(stderr, "%s\n", error.message);
    return !is_done;
}

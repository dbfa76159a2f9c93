/* The time from swap to swap at 60 Hz, while an operator does one thing again and again. There is one slave,
 * so small that drawing is not what limits the rate. The first row, with nothing done, is the baseline. */
#include <math.h>
#include <stdio.h>

#include "master/config/words.h"
#include "tests/bench/commands/inputs.h"
#include "tests/bench/steady/parts.h"
#include "tests/support/scratch.h"

#define RUN_NS (4 * NS_PER_S)
#define LEAST_TURNS 3
#define LATE 1.5 /* times the median */

static void seek(const room *room, int turn) {
    const double start = room_number(room, "start"), end = room_number(room, "end");
    const double share = fmod((turn + 1) * 0.618, 1);
    visit_command(&room->visit, "seek", phrase_of("%.3f", start + share * (end - start)).text);
}

static void cut(const room *room, int turn) {
    (void)turn;
    visit_command(&room->visit, "next-camera", "");
}

static void seek_and_cut(const room *room, int turn) {
    seek(room, turn), cut(room, turn);
}

/* The demo with a barge in the ferry's place, and with a title for each turn, since new lettering makes a new
 * pack. A heavy model may be added, so far off that it costs little to draw. */
static const char *write_demo(const char *name, const char *heavy_model, int turn) {
    const phrase heavy =
        heavy_model ? phrase_of("  - {name: far, model: %s, up: z, position: [9000, 0, 0]}\n", heavy_model)
                    : (phrase){""};
    g_autofree char *text = g_strdup_printf("%s\nhud:\n  - title: \"%c ", heavy.text, 'A' + turn % 26);
    return room_copy_example("ferry/ferry.yaml", name,
                             WORDS("ferry.glb", "barge.glb", "\nhud:\n  - title: \"", text));
}

static size_t change_count(const room *room) {
    return count_of_text(process_log(room->master), "changed over");
}

static void save(const room *room, const char *heavy_model, int turn) {
    const size_t before = change_count(room);
    write_demo("show.yaml", heavy_model, turn);
    AWAIT(change_count(room) > before);
}

static void edit(const room *room, int turn) {
    save(room, NULL, turn);
}

static void edit_heavy(const room *room, int turn) {
    save(room, ROOM_DEMO_FILES "/ferry-fine.glb", turn);
}

static void change_to(const room *room, const char *show) {
    const size_t before = change_count(room);
    visit_command(&room->visit, "show", show);
    AWAIT(change_count(room) > before);
}

static void change(const room *room, int turn) {
    change_to(room, turn % 2 ? "show.yaml" : "naval.yaml");
}

static void change_heavy(const room *room, int turn) {
    change_to(room, turn % 2 ? "show.yaml" : "heavy.yaml");
}

static void align(const room *room, int turn) {
    visit_command(&room->visit, "gain", phrase_of("%g centre", 0.9 - turn / 100.0).text);
}

typedef struct trial {
    const char *name, *example; /* NULL for the demo */
    void (*act)(const room *room, int turn);
    int rest_ms;
    bool has_cold_driver;
} trial;

static const trial trials[] = {
    {"nothing", NULL, NULL, 200, false},
    {"seeks", NULL, seek, 200, false},
    {"camera cuts", NULL, cut, 200, false},
    {"both, with no shader cached", NULL, seek_and_cut, 200, true},
    {"changes of alignment", NULL, align, 300, false},
    {"saves, with --watch", NULL, edit, 300, false},
    {"saves, a million triangles", NULL, edit_heavy, 300, false},
    {"changes of show", NULL, change, 300, false},
    {"changes to 5 million triangles", NULL, change_heavy, 300, false},
    {"seeks in a vertex animation", "slosh/slosh.yaml", seek, 200, false},
};

static void measure(const trial *trial) {
    room room =
        room_open((room_options){trial->example ? room_copy_example(trial->example, "show.yaml", NULL)
                                                : write_demo("show.yaml", NULL, 25),
                                 .watches = true, .shader_cache = trial->has_cold_driver ? "cold" : NULL});
    const int64_t from_ns = clock_now_ns();
    int turns = 0;
    for (; clock_now_ns() < from_ns + RUN_NS || (trial->act && turns < LEAST_TURNS);
         g_usleep((gulong)trial->rest_ms * 1000))
        if (trial->act)
            trial->act(&room, turns++);
    const swaps frames = common_swaps(&room.slave, 1, from_ns);
    const size_t drops = count_of_text(process_log(room.master), "dropped");
    room_close(&room);

    g_autoptr(GArray) gaps_ms = g_array_new(false, false, sizeof(double));
    for (size_t i = 1; i < frames.count; i++) {
        const swap_row *row = &frames.rows[i];
        g_array_append_val(gaps_ms, (double){(double)(row->swap_ns - row[-1].swap_ns) / 1e6});
    }
    const double median_ms = percentile(gaps_ms, 0.5), p99_ms = percentile(gaps_ms, 0.99);
    unsigned late = 0;
    for (guint i = 0; i < gaps_ms->len; i++)
        late += g_array_index(gaps_ms, double, i) > LATE * median_ms;
    printf("%-31s %5d %7.1f %7.1f %6.2fx %7.1f %4u of %3u %5zu\n", trial->name, turns, median_ms, p99_ms,
           p99_ms / median_ms, percentile(gaps_ms, 1), late, gaps_ms->len, drops);
}

void bench_frames(const char *only) {
    cluster_write_rig(3);
    room_copy_example("naval/naval.yaml", "naval.yaml", NULL);
    write_demo("heavy.yaml", "hull.stl", 0);
    inputs_write_hull(scratch_path("hull.stl"), 10);
    printf("%-31s %5s %7s %7s %7s %7s %11s %5s\n", "frames in ms, 64x36", "times", "median", "99%",
           "goal 1.5", "worst", "late", "drops");
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++)
        if (strstr(trials[i].name, only))
            measure(&trials[i]);
}

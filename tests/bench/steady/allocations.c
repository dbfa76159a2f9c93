/* Plays each example from end to end in a few seconds, twice, and counts allocations by who made them. The
 * first pass shows what a show's later moments add, and the second whether the heap then stays flat. With
 * CULPRITS=1 in the environment, it names the functions behind the latest of ours. */
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "master/config/words.h"
#include "tests/bench/steady/parts.h"
#include "tests/cluster/caller.h"
#include "tests/cluster/spending.h"

#define PASS_S 1.8
#define FEED_PERIOD_NS NS_PER_MS

static const struct {
    const char *name, *example;
    bool is_live;
} shows[] = {
    {"ferry", "ferry/ferry.yaml", false},
    {"lift", "lift/lift.yaml", false},
    {"excavator", "excavator/replay.yaml", false},
    {"naval", "naval/naval.yaml", false},
    {"planetarium", "planetarium/planetarium.yaml", false},
    {"slosh", "slosh/slosh.yaml", false},
    {"live, 1 kHz", "excavator/excavator.yaml", true},
};

static void pass(bool is_live) {
    const int caller = caller_open("127.0.0.1");
    const int64_t end_ns = clock_now_ns() + (int64_t)(PASS_S * 1e9);
    for (int64_t due_ns = clock_now_ns(); is_live && due_ns < end_ns; due_ns += FEED_PERIOD_NS) {
        clock_sleep_until(due_ns);
        const double time = clock_now_s(), angle = 30 * sin(time);
        caller_say(caller, "%.4f,%.2f,%.2f,%.2f,%.2f,%d", time, 3 * angle, angle, -angle, angle, angle > 0);
    }
    clock_sleep_until(end_ns);
    close(caller);
}

static void start_over(const room *room) {
    const double span_s = room_number(room, "end") - room_number(room, "start");
    visit_command(&room->visit, "loop", "on");
    visit_command(&room->visit, "speed", phrase_of("%g", fmax(span_s / PASS_S, 1)).text);
    visit_command(&room->visit, "seek", "start");
    await_swaps(room->slave, 5);
}

/* The show has a folder of its own, since the master lists that again whenever a file appears there. */
static void measure(const char *name, const char *example, bool is_live) {
    const phrase port = phrase_of(":%d", caller_port());
    room room = room_open((room_options){
        room_copy_example(example, "alone/show.yaml", is_live ? WORDS(":9000", port.text) : NULL),
        .master_variable = spending_variable(), .slave_variable = spending_variable()});
    const process *const processes[] = {room.master, room.slave};
    if (is_live)
        pass(true);
    else
        start_over(&room);
    const uint64_t first_frame = last_swap(room.slave).frame;
    const ledger began[] = {spending_of(processes[0]), spending_of(processes[1])};
    pass(is_live);
    const ledger halfway[] = {spending_of(processes[0]), spending_of(processes[1])};
    pass(is_live);
    const double frames = (double)(last_swap(room.slave).frame - first_frame);
    const ledger spent[] = {spending_since(processes[0], &began[0]), spending_since(processes[1], &began[1])};
    const ledger grown[] = {spending_since(processes[0], &halfway[0]),
                            spending_since(processes[1], &halfway[1])};
    for (size_t i = 0; i < 2; i++) {
        const _Atomic uint64_t *counts = spent[i].counts;
        printf("%-12s %-7s %6.0f %7lu %7lu %8.1f %8.1f %8.1f %8.1f %+8.2f %8.1f %+8.2f\n", i ? "" : name,
               i ? "slave" : "master", frames, counts[SPENDER_LOOP], counts[SPENDER_WORKER],
               (double)counts[SPENDER_NANOMSG] / frames, (double)counts[SPENDER_DISPLAY] / frames,
               (double)counts[SPENDER_DECODER] / frames, spending_own_mb(&halfway[i]),
               spending_own_mb(&grown[i]), spending_libraries_mb(&halfway[i]),
               spending_libraries_mb(&grown[i]));
        for (spender own = SPENDER_LOOP; own <= SPENDER_WORKER; own++)
            if (counts[own] && g_getenv("CULPRITS"))
                puts(spending_culprits(processes[i], own));
    }
    room_close(&room);
}

void bench_allocations(const char *only) {
    cluster_write_rig(3);
    printf("%-27s %15s %26s %17s %17s\n", "allocations", "ours, in all", "libraries', a frame",
           "our heap, MB", "theirs, MB");
    printf("%27s %7s %7s %8s %8s %8s %8s %8s %8s %8s\n", "frames", "loop", "workers", "nanomsg", "SDL, GL",
           "FFmpeg", "pass 1", "pass 2", "pass 1", "pass 2");
    for (size_t i = 0; i < G_N_ELEMENTS(shows); i++)
        if (strstr(shows[i].name, only))
            measure(shows[i].name, shows[i].example, shows[i].is_live);
}

/* Times the demo's start in the reference room. The first round has empty caches, the driver's among them. */
#include <stdio.h>

#include "tests/cluster/cluster.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

#define WARM_ROUNDS 5

static const char *demo;

/* The run ends after its first picture, so this includes stopping. */
static double run_seconds(const char *unused) {
    (void)unused;
    const int64_t from_ns = clock_now_ns();
    process *run = process_start(WORDS(built("bin/cyclorama"), "run", demo, "--headless", "--duration", "0"));
    if (process_wait(run))
        cluster_give_up("the demo");
    return (double)(clock_now_ns() - from_ns) / 1e9;
}

/* To its first locked swap, which follows one trial frame. */
static double slave_seconds(const char *channel) {
    const int64_t from_ns = clock_now_ns();
    process *slave = cluster_slave(channel, NULL);
    await_swaps(slave, 1);
    process_end(slave, SIGTERM);
    return (double)(swaps_of(slave).rows->swap_ns - from_ns) / 1e9;
}

static double median_seconds(double (*measure)(const char *), const char *what) {
    g_autoptr(GArray) rounds = g_array_new(false, false, sizeof(double));
    for (int i = 0; i < WARM_ROUNDS; i++)
        g_array_append_val(rounds, (double){measure(what)});
    return percentile(rounds, 0.5);
}

int main(void) {
    demo = g_canonicalize_filename("configs/ferry/ferry.yaml", NULL);
    scratch_path(".");
    printf("the demo's first picture, cold   %.2f s\n", run_seconds(NULL));
    printf("the demo's first picture, warm   %.2f s\n", median_seconds(run_seconds, NULL));

    process *master =
        process_start(WORDS(built("bin/cyclorama"), "run", demo, "--listen", cluster_address()));
    await_log(master, "listening");
    for (size_t i = 0; i < 3; i++)
        printf("the %-6s slave joins, warm     %.2f s\n", cluster_channel(i),
               median_seconds(slave_seconds, cluster_channel(i)));
    return process_end(master, SIGTERM);
}

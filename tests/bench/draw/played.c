#include "tests/bench/draw/played.h"

#include "tests/cluster/cluster.h"
#include "tests/support/built.h"

#define FRAMES 100
#define LONGEST_S 8

static played play_for(const setting *setting, size_t frames) {
    g_autofree char *show = g_canonicalize_filename(setting->show, NULL);
    g_autofree char *rig =
        g_canonicalize_filename(setting->rig ? setting->rig : "configs/reference-rig.yaml", NULL);
    cluster_choose_another_address();
    const int64_t from_ns = clock_now_ns();
    process *master = process_start(WORDS(built("bin/cyclorama"), "run", show, "--rig", rig, "--listen",
                                          cluster_address(), "--rate", "0", "--stall-limit", "30",
                                          setting->camera ? "--camera" : NULL, setting->camera));
    process *slave = cluster_slave(setting->played, NULL);
    await_swaps(slave, 1);
    const int64_t first_ns = swaps_of(slave).rows->swap_ns;
    while (swaps_of(slave).count <= frames && clock_now_ns() < first_ns + LONGEST_S * NS_PER_S)
        g_usleep(200000);
    played played = {.first_picture_s = (double)(first_ns - from_ns) / NS_PER_S,
                     .slave_mb = process_megabytes(slave, "VmHWM:"),
                     .master_mb = process_megabytes(master, "VmHWM:")};
    const swaps swaps = swaps_of(slave);
    process_end(slave, SIGTERM), process_end(master, SIGTERM);

    g_autoptr(GArray) periods = g_array_new(false, false, sizeof(double));
    for (size_t i = 1; i < swaps.count; i++)
        g_array_append_val(periods,
                           (double){(double)(swaps.rows[i].swap_ns - swaps.rows[i - 1].swap_ns) / NS_PER_MS});
    played.frames = periods->len;
    played.median_ms = percentile(periods, 0.5), played.slow_ms = percentile(periods, 0.99);
    return played;
}

played play(const setting *setting) {
    play_for(setting, 1);
    return play_for(setting, FRAMES);
}

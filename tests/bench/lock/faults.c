/* How long faults last, with the default time limits. */
#include <glib/gstdio.h>
#include <math.h>

#include "tests/bench/lock/parts.h"
#include "tests/support/scratch.h"

static process *all[BENCH_SLAVES + 1], **const master = &all[BENCH_SLAVES], **const centre = &all[1];

static void start_all(void) {
    cluster_choose_another_address();
    *master = cluster_master(NULL);
    for (size_t i = 0; i < BENCH_SLAVES; i++)
        all[i] = cluster_slave(cluster_channel(i), i == 1 ? WORDS("FAULT_HANG=hang") : NULL);
    for (size_t i = 0; i < BENCH_SLAVES; i++)
        await_swaps(all[i], 10);
}

static double longest_pause_ms(const process *slave) {
    const swaps rows = swaps_of(slave);
    int64_t longest_ns = 0;
    for (size_t i = 1; i < rows.count; i++)
        longest_ns = MAX(longest_ns, rows.rows[i].swap_ns - rows.rows[i - 1].swap_ns);
    return (double)longest_ns / 1e6;
}

static double ms_until_swap(const process *slave, int64_t from_ns) {
    AWAIT(last_swap(slave).swap_ns > from_ns);
    const swap_row *row = swaps_of(slave).rows;
    while (row->swap_ns <= from_ns)
        row++;
    return (double)(row->swap_ns - from_ns) / 1e6;
}

static void kill_centre(void) {
    process_end(*centre, SIGKILL);
}

static void restart_centre(void) {
    *centre = cluster_slave("centre", NULL);
}

static void freeze_centre(void) {
    process_signal(*centre, SIGSTOP);
}

static void thaw_centre(void) {
    process_signal(*centre, SIGCONT);
}

static void hang_centre(void) {
    scratch_write("hang", "%s", "");
}

static void free_centre(void) {
    g_remove(scratch_path("hang"));
}

void bench_faults(void) {
    static const struct {
        const char *what, *goal;
        void (*strike)(void), (*mend)(void);
    } faults[] = {
        {"a slave is killed, and started again", "250 ms, 300 ms", kill_centre, restart_centre},
        {"a slave is frozen, and thawed", "250 ms, 1 s", freeze_centre, thaw_centre},
        {"a GPU hangs, and recovers", "2 s, 1 s", hang_centre, free_centre},
    };
    cluster_write_rig(BENCH_SLAVES);
    cluster_write_show("#ffffff");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        start_all();
        faults[i].strike();
        await_log(*master, "channel centre dropped");
        await_swaps(all[0], 30);
        const int64_t mended_ns = clock_now_ns();
        faults[i].mend();
        const double back_ms = ms_until_swap(*centre, mended_ns);
        bench_row(faults[i].what, faults[i].goal, "the others pause %.0f ms; in lock after %.0f ms",
                  longest_pause_ms(all[0]), back_ms);
        bench_end(all, G_N_ELEMENTS(all));
    }

    start_all();
    process_end(*master, SIGKILL);
    cluster_write_show("#0000ff");
    g_usleep(G_USEC_PER_SEC);
    const int64_t started_ns = clock_now_ns();
    *master = cluster_master(NULL);
    double slowest_ms = 0;
    for (size_t i = 0; i < BENCH_SLAVES; i++)
        slowest_ms = fmax(slowest_ms, ms_until_swap(all[i], started_ns));
    bench_row("the master is killed, and started again", "1 s", "all in lock after %.0f ms", slowest_ms);
    bench_end(all, G_N_ELEMENTS(all));
}

#include <math.h>

#include "tests/cluster/company.h"

Test(lock, three_slaves_swap_the_same_frames_though_they_start_before_the_master_and_its_key) {
    company room;
    for (size_t i = 0; i < 3;
         i++) /* Mesa leaks as it is unloaded; bare slaves show that the slave does not */
        room.slaves[i] = cluster_slave(cluster_channel(i), WORDS("ASAN_OPTIONS=detect_leaks=0"));
    await_log(room.slaves[RIGHT], "cannot read the key");
    room.master = cluster_master(WORDS(PATIENT));
    company_await(&room);
    await_swaps(room.slaves[LEFT], 30);
    cr_assert_geq(company_assert_in_step(&room, 0).count, 29);

    cr_assert_eq(process_end(room.slaves[RIGHT], SIGTERM), 0, "%s", process_log(room.slaves[RIGHT]));
    await_log(room.master, "channel right has gone");
    cr_assert_eq(process_end(room.master, SIGINT), 0);
    const char *report = process_out(room.master);
    assert_contains(report, "swap skew          median");
    cr_assert_float_eq(number_after(report, "\nleft"), (double)swaps_of(room.slaves[LEFT]).count, 1);
}

Test(lock, the_others_wait_for_a_slow_slave_which_stays_in_lock_and_is_named) {
    const company room = company_start(WORDS(PATIENT), WORDS("FAULT_SLOW_MS=300"));
    await_log(room.master, "channel centre is slow, and holds the rate down");
    const swaps common = company_assert_in_step(&room, 0);
    for (size_t i = 1; i < common.count; i++)
        cr_assert_geq(common.rows[3 * i].swap_ns - common.rows[3 * (i - 1) + CENTRE].swap_ns,
                      300 * NS_PER_MS);
    cr_assert_null(strstr(process_log(room.master), "dropped"));
}

Test(lock, nobody_waits_for_an_observer) {
    const company room = company_start(WORDS(PATIENT), NULL);
    const process *observer = cluster_slave("centre", WORDS("--observer"));
    await_swaps(observer, 5);
    process_signal(observer, SIGSTOP);
    await_swaps(room.slaves[LEFT], 20);
    const uint64_t frame = last_swap(room.slaves[LEFT]).frame;
    process_signal(observer, SIGCONT);
    AWAIT(last_swap(observer).frame > frame);
    company_assert_in_step(&room, 0);
    cr_assert_eq(count_of_text(process_log(room.master), "an observer follows channel centre"), 1);
    cr_assert_null(strstr(process_log(room.master), "refused"));
}

/* Uncorrected, a deadline would be hours off, and the slave would swap at once or never. Rows are 20 ms apart
 * and are announced as early, so half of that tells the two apart on any machine. */
Test(lock, a_clock_that_is_hours_off_and_drifts_and_a_wall_clock_that_jumps_change_nothing) {
    const company room =
        company_start(WORDS("FAULT_WALL_STEPS=1", PATIENT, "--rate", "25"),
                      WORDS("FAULT_CLOCK_OFFSET_S=18000", "FAULT_DRIFT_PPM=200", "FAULT_WALL_STEPS=1"));
    await_swaps(room.slaves[LEFT], 30);
    const swaps common = common_swaps(room.slaves, 3, 0);
    g_autoptr(GArray) errors_ms = g_array_new(false, false, sizeof(double));
    for (const swap_row *row = common.rows; row < common.rows + 3 * common.count; row += 3) {
        const double true_ns = (double)(row[CENTRE].swap_ns - 18000 * NS_PER_S) / 1.0002;
        g_array_append_val(errors_ms, (double){fabs(true_ns - (double)row[LEFT].swap_ns) / 1e6});
    }
    cr_assert_geq(common.count, 29);
    cr_assert_lt(percentile(errors_ms, 0.5), 10);
    cr_assert_null(strstr(process_log(room.master), "dropped"));
}

/* At 20 Hz a frame leaves time to spare on any machine, so one that is missed is the pacing's fault. */
static void check_vsync(const char *kind) {
    static const char *const displays[][2] = {{"BARE_VSYNC_HZ=20", "BARE_PHASE_MS=0"},
                                              {"BARE_VSYNC_HZ=20", "BARE_PHASE_MS=12"},
                                              {"BARE_VSYNC_HZ=20.002", "BARE_PHASE_MS=30"}};
    company room = {.master = cluster_master(WORDS(PATIENT))};
    for (size_t i = 0; i < 3; i++)
        room.slaves[i] = cluster_bare_slave(cluster_channel(i), WORDS(displays[i][0], displays[i][1], kind));
    company_await(&room);
    await_swaps(room.slaves[LEFT], 20);
    const swaps common = company_assert_in_step(&room, 0);
    g_autoptr(GArray) periods_ms = g_array_new(false, false, sizeof(double));
    for (size_t i = 1; i < common.count; i++)
        g_array_append_val(
            periods_ms,
            (double){(double)(common.rows[3 * i].swap_ns - common.rows[3 * i - 3].swap_ns) / 1e6});
    cr_assert_float_eq(percentile(periods_ms, 0.5), 50, 5);

    process_end(room.master, SIGINT);
    const char *report = process_out(room.master);
    assert_contains(report, "presentation skew");
    cr_assert_float_eq(number_after(strstr(report, "\ncentre"), "20.00 Hz, phase"), 12, 0.1, "%s", report);
}

Test(lock, simulated_displays_that_queue_a_flip_run_at_their_full_rate) {
    check_vsync("BARE_QUEUES=1");
}

Test(lock, simulated_displays_that_block_run_at_their_full_rate) {
    check_vsync("BARE_BLOCKS=1");
}

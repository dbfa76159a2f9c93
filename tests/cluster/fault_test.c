/* Slaves and masters that die, freeze, hang and come back. */
#include <glib/gstdio.h>

#include "common/key.h"
#include "tests/cluster/company.h"

static void await_drop_and_play(const company *room, size_t drops) {
    AWAIT(count_of_text(process_log(room->master), "channel centre dropped") == drops);
    await_swaps(room->slaves[LEFT], 5);
    await_swaps(room->slaves[RIGHT], 5);
}

static void assert_back_in_step(const company *room) {
    await_swaps(room->slaves[CENTRE], 1);
    const int64_t from_ns = clock_now_ns();
    company_await(room);
    company_assert_in_step(room, from_ns);
}

Test(fault, the_show_goes_on_without_a_killed_slave_and_takes_its_successor) {
    company room = company_start(WORDS(WATCHFUL), NULL);
    process_end(room.slaves[CENTRE], SIGKILL);
    await_drop_and_play(&room, 1);
    room.slaves[CENTRE] = cluster_slave("centre", NULL);
    assert_back_in_step(&room);
}

Test(fault, a_frozen_slave_is_dropped_shows_nothing_stale_and_waits_longer_each_time) {
    const company room = company_start(WORDS(WATCHFUL, "--rejoin-wait", "0.3"), NULL);
    for (size_t drops = 1; drops <= 3; drops++) {
        process_signal(room.slaves[CENTRE], SIGSTOP);
        await_drop_and_play(&room, drops);
        const size_t seen = swaps_of(room.slaves[CENTRE]).count;
        const uint64_t frame = last_swap(room.slaves[LEFT]).frame;
        const int64_t thawed_ns = clock_now_ns();
        process_signal(room.slaves[CENTRE], SIGCONT);
        assert_back_in_step(&room);

        const swap_row *first = swaps_of(room.slaves[CENTRE]).rows + seen;
        first += first->swap_ns < thawed_ns; /* it may have frozen between a swap and its row */
        cr_assert_gt(first->frame, frame);
        cr_assert_geq(first->swap_ns - thawed_ns, (int64_t)(drops - 1) * 300 * NS_PER_MS);
        cr_assert_eq(count_of_text(process_log(room.master), "channel centre keeps dropping out"), drops - 1);
    }
    assert_contains(process_log(room.master), "waits 0.6 s");
}

/* The corner is white in lock. */
static void assert_held_then_faded(const char *diary, int64_t lost_ns, int64_t hold_ns) {
    AWAIT(diary_last(diary).time_ns > lost_ns && diary_last(diary).red == 0);
    g_autoptr(GArray) entries = diary_read(diary);
    size_t steps = 0;
    for (const diary_entry *entry = &g_array_index(entries, diary_entry, 1); entry[-1].red; entry++) {
        cr_assert_leq(entry->red, entry[-1].red);
        cr_assert(entry->red == 255 || entry->time_ns > lost_ns + hold_ns / 2);
        steps += entry->red > 0 && entry->red < 255;
    }
    cr_assert_gt(steps, 0);
}

Test(fault, an_unplugged_slave_is_dropped_fades_out_and_comes_back) {
    static cable cables[2];
    const company room = company_start(WORDS(WATCHFUL, "--fade", "0.8"),
                                       WORDS("FAULT_DIARY=diary", "--master", company_lay_cables(cables)));
    cables[0].unplugged = true;
    const int64_t lost_ns = clock_now_ns();
    await_drop_and_play(&room, 1);
    assert_held_then_faded("diary", lost_ns, NS_PER_S);
    cables[0].unplugged = false;
    assert_back_in_step(&room);
    cr_assert_eq(diary_last("diary").red, 255);
}

Test(fault, nobody_waits_for_a_late_slave_while_it_uploads) {
    process *master = cluster_master(WORDS(PATIENT));
    const process *left = cluster_bare_slave("left", NULL);
    await_swaps(left, 1);
    process *late = cluster_bare_slave("centre", WORDS("BARE_LOAD_MS=1000"));
    await_swaps(late, 1);
    const int64_t joined_ns = swaps_of(late).rows->swap_ns;
    const swaps all = swaps_of(left);
    size_t meanwhile = 0;
    for (size_t i = 0; i < all.count; i++)
        meanwhile += all.rows[i].swap_ns > joined_ns - 800 * NS_PER_MS &&
                     all.rows[i].swap_ns < joined_ns - 200 * NS_PER_MS;
    cr_assert_gt(meanwhile, 2);
    cr_assert_eq(process_end(late, SIGTERM), 0, "%s", process_log(late));
    cr_assert_eq(process_end(master, SIGTERM), 0);
}

Test(fault, a_slave_whose_gpu_hangs_is_dropped_though_it_answers_and_returns_when_it_draws) {
    const company room =
        company_start(WORDS("--silence-limit", "30", "--stall-limit", "1"), WORDS("FAULT_HANG=hang"));
    scratch_write("hang", "%s", "");
    await_drop_and_play(&room, 1);
    await_swaps(room.slaves[LEFT], 30);
    assert_contains(process_log(room.master), "centre dropped: it answers, but has stopped drawing");
    cr_assert_eq(count_of_text(process_log(room.master), "channel centre is in lock"), 1);
    g_remove(scratch_path("hang"));
    assert_back_in_step(&room);
}

Test(fault, a_slave_that_no_master_answers_says_where_it_is_asking) {
    scratch_path(".");
    cr_assert(key_read_or_make(&(room_key){0}, &(error){0}));
    const process *slave = cluster_slave("left", NULL);
    await_log(slave, "no master answers at ");
    cr_assert(strstr(process_log(slave), cluster_address()));
}

Test(fault, slaves_fade_without_a_master_and_follow_the_next_to_another_show) {
    company room = company_start(WORDS(WATCHFUL, "--fade", "0.8"), WORDS("FAULT_DIARY=diary"));
    const int64_t lost_ns = clock_now_ns();
    process_end(room.master, SIGKILL);
    assert_held_then_faded("diary", lost_ns, NS_PER_S);
    cluster_write_show("#0000ff");
    room.master = cluster_master(WORDS(PATIENT));
    company_await(&room);
    const diary_entry corner = diary_last("diary");
    cr_assert(corner.red == 0 && corner.blue == 255);
}

Test(fault, a_killed_master_resumes_at_the_same_time_and_camera) {
    process *master = cluster_master(WORDS(PATIENT, "--camera", "far"));
    const process *slave = cluster_bare_slave("left", NULL);
    AWAIT(last_swap(slave).show_time > 1);
    process_end(master, SIGKILL);
    master = cluster_master(WORDS(PATIENT, "--resume"));
    await_log(master, "with camera far");
    await_log(master, "channel left is in lock");
    await_swaps(slave, 2);

    const swap_row *row = swaps_of(slave).rows + 1;
    while (row->frame > row[-1].frame)
        row++;
    const double resumed_s = number_after(process_log(master), "resuming at");
    cr_assert(resumed_s > row[-1].show_time - 0.02 && resumed_s < row[-1].show_time + 0.5);
    cr_assert_geq(row->show_time, resumed_s - 0.001);
}

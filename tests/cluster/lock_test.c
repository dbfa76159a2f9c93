/* The lock between real processes. Time limits are long, and what is asserted is the order of events. */
#include <criterion/criterion.h>

#include "tests/cluster/cluster.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define PATIENT "--silence-limit", "20", "--stall-limit", "20"

static process *slaves[3];

static void await_all_in_lock(void) {
    for (size_t i = 0; i < 3; i++)
        await_swaps(slaves[i], 2);
}

/* No frame is skipped, each has one show time, and nobody swaps one before everyone has swapped the last. */
static swaps assert_in_step(size_t count, int64_t from_ns) {
    const swaps common = common_swaps(slaves, count, from_ns);
    cr_assert_gt(common.count, 2);
    for (const swap_row *now = common.rows + count; now < common.rows + common.count * count; now += count) {
        const swap_row *before = now - count;
        cr_assert_eq(now->frame, before->frame + 1);
        cr_assert_gt(now->show_time, before->show_time);
        for (size_t i = 0; i < count * count; i++)
            cr_assert(now[i / count].show_time == now->show_time &&
                      now[i / count].swap_ns > before[i % count].swap_ns);
    }
    return common;
}

Test(lock, three_slaves_swap_the_same_frames_though_they_start_before_the_master_and_its_key) {
    for (size_t i = 0; i < 3; i++)
        slaves[i] = cluster_slave(cluster_channel(i), NULL);
    await_log(slaves[2], "cannot read the key");
    process *master = cluster_master(WORDS(PATIENT));
    await_all_in_lock();
    await_swaps(slaves[0], 30);
    cr_assert_geq(assert_in_step(3, 0).count, 29);
    cr_assert_eq(process_end(master, SIGINT), 0);
    assert_contains(process_out(master), "swap skew          median");
}

Test(lock, the_others_wait_for_a_slow_slave_which_stays_in_lock_and_is_named) {
    process *master = cluster_master(WORDS(PATIENT));
    for (size_t i = 0; i < 3; i++)
        slaves[i] = cluster_slave(cluster_channel(i), i == 1 ? WORDS("FAULT_SLOW_MS=300") : NULL);
    await_all_in_lock();
    await_log(master, "channel centre is slow, and holds the rate down");
    await_swaps(slaves[1], 2);
    const swaps common = assert_in_step(3, 0);
    for (size_t i = 1; i < common.count; i++)
        cr_assert_geq(common.rows[3 * i].swap_ns - common.rows[3 * (i - 1) + 1].swap_ns, 300 * NS_PER_MS);
    cr_assert_null(strstr(process_log(master), "dropped"));
}

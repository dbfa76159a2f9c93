#include <criterion/criterion.h>

#include "common/memory.h"
#include "tests/cluster/simulation.h"
#include "tests/support/command.h"

/* Unlike Criterion's own, it evaluates `value` once. */
#define assert_near(value, expected, tolerance)                                                              \
    do {                                                                                                     \
        const double found = (value);                                                                        \
        cr_assert(fabs(found - (expected)) <= (tolerance), "%s is %g", #value, found);                       \
    } while (0)

static simulation *room;
static simulated_slave *left, *centre, *right;

static void begin_with(uint32_t seed) {
    room = simulation_new(seed);
    left = &room->slaves[0], centre = &room->slaves[1], right = &room->slaves[2];
}

static bool all_follow(void) {
    return simulation_follows(room, left) && simulation_follows(room, centre) &&
           simulation_follows(room, right);
}

static void begin(void) {
    begin_with(1);
    simulation_run(room, 1);
    cr_assert(all_follow(), "%s", room->notices->str);
}

static void end(void) {
    simulation_free(room);
}

TestSuite(barrier, .init = begin, .fini = end);

static double seconds_until_following(const simulated_slave *slave) {
    const int64_t began_ns = room->now_ns;
    for (const uint64_t swaps = slave->swaps; slave->swaps == swaps || !simulation_follows(room, slave);) {
        simulation_run(room, 0.005);
        cr_assert_lt(room->now_ns - began_ns, 60 * NS_PER_S, "%s", room->notices->str);
    }
    return (double)(room->now_ns - began_ns) / 1e9;
}

static double rate_hz(const simulated_slave *slave, double seconds) {
    const uint64_t swaps = slave->swaps;
    simulation_run(room, seconds);
    return (double)(slave->swaps - swaps) / seconds;
}

static unsigned drops(void) {
    const channel_tally *channels = barrier_tally(room->barrier)->channels;
    return channels[0].drops + channels[1].drops + channels[2].drops;
}

Test(barrier, lost_messages_cost_no_frame_and_no_slave) {
    room->loss = 0.05;
    simulation_run(room, 30);
    cr_assert(all_follow());
    cr_assert_eq(left->skips + centre->skips + right->skips + drops(), 0, "%s", room->notices->str);
}

Test(barrier, a_dead_slave_pauses_the_others_for_under_250_ms_and_is_back_within_a_second) {
    simulation_kill_slave(centre);
    simulation_run(room, 1);
    cr_assert_lt(left->longest_pause_ns, 250 * NS_PER_MS);
    assert_contains(room->notices->str, "channel centre dropped");
    simulation_start_slave(room, centre);
    cr_assert_lt(seconds_until_following(centre), 0.2);
}

Test(barrier, a_slave_that_restarts_at_once_is_not_refused_as_its_own_double) {
    simulation_start_slave(room, centre);
    cr_assert_lt(seconds_until_following(centre), 0.4);
    cr_assert_null(strstr(room->notices->str, "refused"));
}

Test(barrier, nobody_waits_for_a_slave_that_fetches_uploads_and_warms_up) {
    simulation_kill_slave(centre);
    simulation_run(room, 1);
    centre->fetch_ns = centre->load_ns = centre->draw_ns = 3 * NS_PER_S;
    simulation_start_slave(room, centre);
    assert_near(rate_hz(left, 9), 60, 0.2);
}

Test(barrier, a_slow_slave_stays_in_lock_and_is_the_only_one_named) {
    right->draw_ns = 300 * NS_PER_MS;
    g_string_truncate(room->notices, 0);
    assert_near(rate_hz(left, 10), 1 / 0.3, 0.15);
    cr_assert_eq(drops(), 0);
    assert_contains(room->notices->str, "channel right is slow");
    cr_assert_null(strstr(room->notices->str, "left"));
}

Test(barrier, a_hung_slave_is_dropped_after_two_seconds_and_stays_out_until_it_draws) {
    centre->hung = true;
    simulation_run(room, 2.5);
    assert_near((double)left->longest_pause_ns, 2e9, 0.05e9);
    assert_near(rate_hz(left, 10), 60, 0.2);
    centre->hung = false;
    cr_assert_lt(seconds_until_following(centre), 0.2);
}

Test(barrier, a_scene_that_takes_every_slave_three_seconds_still_plays) {
    left->draw_ns = centre->draw_ns = right->draw_ns = 3 * NS_PER_S;
    simulation_run(room, 15);
    const unsigned earlier_drops = drops();
    assert_near(rate_hz(left, 30), 1 / 3.0, 0.05);
    cr_assert_eq(drops(), earlier_drops);
}

Test(barrier, the_wait_to_be_taken_back_doubles_from_nothing_and_a_steady_minute_clears_it) {
    static const double waits_s[] = {0, 0.25, 0.5, 1, 2, 4, 8, 16, 30, 30, 0};
    for (size_t i = 0; i < COUNT_OF(waits_s); i++) {
        simulation_run(room, i + 1 < COUNT_OF(waits_s) ? 0.1 : 61);
        centre->unplugged = true;
        simulation_run(room, 0.5);
        centre->unplugged = false;
        assert_near(seconds_until_following(centre), waits_s[i] + 0.08, 0.08);
    }
}

Test(barrier, without_a_master_the_picture_is_held_then_faded_and_the_next_master_is_followed) {
    simulation_kill_master(room);
    simulation_run(room, 0.35);
    cr_assert_eq(left->brightness, 1);
    simulation_run(room, 0.25);
    assert_near(left->brightness, 0.5, 0.1);
    simulation_run(room, 0.25);
    cr_assert_eq(left->brightness, 0);
    simulation_start_master(room, 2);
    cr_assert_lt(seconds_until_following(left), 0.2);
}

Test(barrier, a_master_that_stands_still_for_a_moment_blames_no_slave) {
    room->master_frozen = left->frozen = true;
    simulation_run(room, 0.3);
    room->master_frozen = false;
    simulation_run(room, 0.05);
    left->frozen = false;
    simulation_run(room, 1);
    cr_assert_eq(drops(), 0, "%s", room->notices->str);
}

Test(barrier, clocks_that_differ_by_hours_and_drift_do_not_show_in_the_skew) {
    left->clock_offset_ns = 5 * 3600 * NS_PER_S, left->clock_drift = 200e-6;
    right->clock_offset_ns = 900 * 3600 * NS_PER_S, right->clock_drift = -200e-6;
    simulation_start_slave(room, left);
    simulation_start_slave(room, right);
    simulation_run(room, 120);
    cr_assert_gt(room->skew.count, 7000);
    cr_assert_lt(histogram_ns(&room->skew, 0.5), 10e3);
    cr_assert_lt(histogram_ns(&room->skew, 0.98), 30e3);
}

Test(barrier, a_clock_that_jumps_is_found_again) {
    left->clock_offset_ns += 20 * NS_PER_MS;
    simulation_run(room, 1);
    room->skew = (histogram){0};
    simulation_run(room, 2);
    cr_assert_lt(histogram_ns(&room->skew, 1), 30e3);
}

Test(barrier, the_deadline_leads_by_enough_for_a_slow_and_jittery_network) {
    room->delay_ns = 20 * NS_PER_MS, room->jitter_ns = NS_PER_MS;
    simulation_run(room, 3);
    room->skew = (histogram){0};
    simulation_run(room, 20);
    cr_assert_eq(drops(), 0);
    cr_assert_lt(histogram_ns(&room->skew, 0.9), 100e3);
}

Test(barrier, a_gathering_room_begins_together_but_not_later_than_its_limit) {
    room->settings.gather_ns = 5 * NS_PER_S;
    right->load_ns = 3 * NS_PER_S;
    simulation_start_master(room, 2);
    assert_near(seconds_until_following(left), 3.2, 0.2);
    cr_assert(left->shown_frame == 1 && right->shown_frame == 1);
    simulation_kill_slave(right);
    simulation_start_master(room, 3);
    assert_near(seconds_until_following(left), 5, 0.1);
}

Test(barrier, an_observer_follows_and_is_never_waited_for) {
    simulated_slave *observer = &room->slaves[room->slave_count++];
    *observer = (simulated_slave){.channel = "centre", .observer = true, .draw_ns = 100 * NS_PER_MS};
    simulation_start_slave(room, observer);
    assert_near(rate_hz(left, 5), 60, 0.3);
    assert_near((double)observer->swaps, 50, 2);
    observer->hung = true;
    assert_near(rate_hz(left, 5), 60, 0.3);
}

Test(barrier, a_refused_double_takes_over_when_the_holder_dies) {
    simulated_slave *spare = &room->slaves[room->slave_count++];
    *spare = (simulated_slave){.channel = "centre"};
    simulation_start_slave(room, spare);
    simulation_run(room, 1);
    cr_assert_eq(follower_standing(spare->follower), WIRE__STANDING__CHANNEL_TAKEN);
    cr_assert_eq(spare->swaps + drops(), 0);
    simulation_kill_slave(centre);
    cr_assert_lt(seconds_until_following(spare), 0.4);
}

Test(barrier, a_change_over_waits_for_the_slowest_fetch_and_costs_no_frame) {
    const uint64_t old = left->shown_edition;
    right->fetch_ns = 3 * NS_PER_S;
    simulation_offer(room, 2);
    cr_assert_gt(rate_hz(left, 2.9), 59);
    cr_assert_eq(left->shown_edition, old);
    simulation_run(room, 0.3);
    cr_assert(all_follow() && left->shown_edition != old && right->shown_edition == left->shown_edition);
    cr_assert_eq(left->skips + right->skips + drops(), 0);
}

Test(barrier, a_show_that_one_slave_cannot_load_is_withdrawn) {
    const uint64_t old = left->shown_edition;
    right->rejects_shows = true;
    simulation_offer(room, 2);
    simulation_run(room, 70);
    assert_contains(room->notices->str, "channel right: the show is too large; the old show plays on");
    cr_assert(all_follow() && left->shown_edition == old && !drops());
}

Test(barrier, recordings_of_a_dead_master_and_a_dead_slave_move_nobody) {
    room->replays = 0.5;
    simulation_start_master(room, 2);
    simulation_start_slave(room, centre);
    simulation_run(room, 0.5);
    simulation_start_master(room, 3);
    simulation_kill_slave(centre);
    const uint64_t swaps = centre->swaps;
    simulation_run(room, 1);
    g_string_truncate(room->notices, 0);
    assert_near(rate_hz(left, 10), 60, 0.2);
    cr_assert_str_empty(room->notices->str);
    cr_assert_eq(centre->swaps, swaps);
}

/* Displays 100 ppm apart pass through every order of phases in 167 s. */
static void check_full_rate(bool blocks, int64_t draw_ns) {
    static const double refresh_hz[] = {60.006, 60, 59.994};
    for (uint32_t seed = 1; seed <= 3; seed++) {
        end();
        begin_with(seed);
        for (size_t i = 0; i < 3; i++) {
            room->slaves[i].draw_ns = draw_ns;
            room->slaves[i].clock_offset_ns = (int64_t)i * 3600 * NS_PER_S;
            room->slaves[i].scanner =
                (scanner){llround(simulation_random(0, 16e6)), llround(1e9 / refresh_hz[i]), blocks, 0};
        }
        simulation_run(room, 1);
        room->torn_frames = 0;
        const double hz = rate_hz(left, 170);
        assert_near(hz, 60, 0.05);
        cr_assert_eq(room->torn_frames, 0, "seed %u: %d", seed, (int)room->torn_frames);
    }
}

Test(barrier, displays_that_queue_a_flip_keep_their_full_rate_at_any_phase) {
    check_full_rate(false, 9 * NS_PER_MS);
}

Test(barrier, displays_that_block_until_their_flip_keep_their_full_rate_at_any_phase) {
    check_full_rate(true, 2 * NS_PER_MS);
}

Test(barrier, a_swap_that_misses_its_blank_leaves_no_display_a_frame_behind) {
    for (size_t i = 0; i < 3; i++)
        room->slaves[i].scanner = (scanner){(int64_t)i * NS_PER_MS, NS_PER_S / 60, false, 0};
    for (int i = 0; i < 20; i++) {
        simulation_run(room, 0.1);
        centre->frozen = true;
        simulation_run(room, 0.007);
        centre->frozen = false;
    }
    cr_assert_gt(room->torn_frames, 0);
    simulation_run(room, 0.1);
    room->torn_frames = 0;
    assert_near(rate_hz(left, 5), 60, 0.3);
    cr_assert_eq(room->torn_frames, 0);
}

static void strike_at_random(void) {
    simulated_slave *slave = &room->slaves[(int)simulation_random(0, 3)];
    const uint8_t show = (uint8_t)simulation_random(1, 5);
    switch ((int)simulation_random(0, 11)) {
    case 0:
        simulation_kill_slave(slave);
        break;
    case 1:
        simulation_start_slave(room, slave);
        break;
    case 2:
        slave->frozen = !slave->frozen;
        break;
    case 3:
        slave->unplugged = !slave->unplugged;
        break;
    case 4:
        slave->hung = !slave->hung;
        break;
    case 5:
        slave->draw_ns = llround(exp(simulation_random(log(1e6), log(300e6))));
        break;
    case 6:
        simulation_kill_master(room);
        break;
    case 7:
        simulation_start_master(room, show);
        break;
    case 8:
        room->master_frozen = !room->master_frozen;
        break;
    default:
        if (room->barrier)
            simulation_offer(room, show);
    }
}

/* The simulation itself checks that no slave shows another frame than the master's, goes backwards, swaps
 * early or keeps a stale picture. */
Test(barrier, the_lock_keeps_its_promises_and_recovers_under_random_faults) {
    for (uint32_t seed = 1; seed <= 1000; seed++) {
        end();
        begin_with(seed);
        room->settings.period_ns = seed % 8 ? NS_PER_S / 30 : 0;
        room->settings.rejoin_ns = NS_PER_MS;
        room->delay_ns = llround(simulation_random(seed % 8 ? 0.05e6 : 3e6, 10e6));
        room->jitter_ns = llround(simulation_random(0, 5e6));
        room->loss = simulation_random(0, 0.3);
        room->replays = 0.05;
        for (size_t i = 0; i < 3; i++) {
            room->slaves[i].clock_offset_ns = llround(simulation_random(0, 1e14));
            room->slaves[i].clock_drift = simulation_random(-200e-6, 200e-6);
            room->slaves[i].load_ns = llround(simulation_random(1e6, 200e6));
        }
        simulation_start_master(room, 1);
        for (int fault = 0; fault < 12; fault++) {
            simulation_run(room, exp(simulation_random(log(0.005), log(2.5))));
            strike_at_random();
        }

        room->loss = 0, room->master_frozen = false;
        if (!room->barrier)
            simulation_start_master(room, 1);
        for (simulated_slave *slave = left; slave <= right; slave++) {
            slave->frozen = slave->unplugged = slave->hung = false;
            slave->draw_ns = NS_PER_MS;
            if (!slave->follower)
                simulation_start_slave(room, slave);
        }
        simulation_run(room, 1.5);
        const uint64_t skips = left->skips + centre->skips + right->skips;
        cr_assert(rate_hz(left, 0.5) > 5 && all_follow() &&
                      skips == left->skips + centre->skips + right->skips,
                  "seed %u did not recover:\n%s", seed, room->notices->str);
    }
}

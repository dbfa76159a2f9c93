/* Senders that jitter, stall, race and restart. Each sends x = 10 × its time, unless the test says. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include "master/play/state.h"
#include "tests/master/live/desk.h"

#define ALONG_X "time: 1, position: [2, ~, ~]"

TestSuite(live_timing, .init = cr_redirect_stderr);

static void send_at(desk *desk, double time) {
    desk_say(desk, "%.6f,%.5f", time, 10 * time);
}

static void send_run(desk *desk, double from, int count, double step, double wait_s) {
    for (int i = 0; i < count; i++, desk_wait(desk, wait_s))
        send_at(desk, from + i * step);
}

Test(live_timing, jitter_loss_and_disorder_play_smoothly_and_replay_the_same) {
    enum { ROWS = 600, FRAME_MS = 16 };
    desk *desk = desk_open_ship(ALONG_X ", delay: 0.08", "");
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    int arrives_ms[ROWS];
    for (int i = 0; i < ROWS; i++)
        arrives_ms[i] = i % 37 == 9 ? -1 : 10 * i + g_rand_int_range(random, 0, 40);

    double times[ROWS], places[ROWS];
    size_t frames = 0;
    for (int ms = 0; ms < 10 * ROWS; ms++) {
        for (int i = MAX(ms / 10 - 5, 0); i <= ms / 10; i++)
            for (int copy = 0; arrives_ms[i] == ms && copy <= (i % 5 == 0); copy++)
                desk_say(desk, "%.2f,%.9f", i / 100.0, sin(i / 20.0));
        if (ms % FRAME_MS) {
            desk->wall_s += 0.001;
            continue;
        }
        const double before = desk->show_time;
        desk_wait(desk, 0.001);
        if (ms < 1000)
            continue;
        cr_assert_float_eq(desk->show_time - before, FRAME_MS / 1000.0, 0.002, "at %d ms", ms);
        cr_assert_float_eq(desk->show_time, ms / 1000.0 - 0.1, 0.02);
        times[frames] = desk->show_time, places[frames++] = desk_place(desk, 0).x;
    }
    const feed_state state = desk_state(desk);
    cr_assert(state.runs == 1 && state.counts.late > 50 && state.counts.repeated > 50);
    const script *replay = desk_replay(desk, "show.yaml");
    for (size_t i = 0; i < frames; i++) {
        cr_assert_eq(moved(replay->cast.bodies, times[i], 0, 0, 0).x, places[i]);
        cr_assert_eq(body_coverage(replay->cast.bodies, times[i]), DATA_PRESENT);
    }
}

Test(live_timing, a_sender_is_followed_as_it_slows_races_and_pauses) {
    desk *desk = desk_open_ship(ALONG_X, "");
    double time = 1e9;
    for (const double *rate = (const double[]){1, 0.05, 40, 1, 0}; *rate; rate++) {
        for (int i = 0; i < 200; i++, desk_wait(desk, 0.02)) {
            cr_assert(i == 0 || desk->show_time <= time + 1e-6);
            desk_say(desk, "%.6f,0", time += *rate * 0.02);
        }
        cr_assert_float_eq((time - desk->show_time) / *rate, 0.04, 0.02, "at a rate of %g", *rate);
    }
    for (int i = 0; i < 100; i++, desk_wait(desk, 0.02))
        desk_say(desk, "%.6f,0", time);
    cr_assert_float_eq(desk->show_time, time, 1e-6);
    cr_assert(!desk_state(desk).is_stale && desk_state(desk).runs == 1);
}

Test(live_timing, a_silent_sender_is_held_and_marked_until_it_is_back) {
    desk *desk = desk_open_ship(ALONG_X, "");
    assert_says(viewing_at(desk->production, 0), "No data for 'ship' yet");
    send_run(desk, 0, 101, 0.01, 0.01);
    desk_wait(desk, 0.4);
    assert_silent_on(viewing_at(desk->production, desk->show_time), "No data");
    desk_wait(desk, 0.2);
    assert_says(viewing_at(desk->production, desk->show_time), "No data for 'ship' after 1.0 s");
    cr_assert(desk->show_time == 1 && desk_place(desk, 0).x == 10);

    send_run(desk, 3, 50, 0.01, 0.01);
    assert_silent_on(viewing_at(desk->production, desk->show_time), "No data");
    cr_assert_float_eq(desk->show_time, 3.45, 0.02);
    cr_assert_eq(body_coverage(desk_replay(desk, "show.yaml")->cast.bodies, 2), DATA_GAP);
}

Test(live_timing, a_sender_of_one_row_a_second_is_not_stale_between_them) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 6, 1, 0.99);
    cr_assert_eq(body_coverage(desk->ship, desk->show_time), DATA_PRESENT);
    send_at(desk, 0);
    desk_wait(desk, 0.3);
    cr_assert(desk_state(desk).runs == 2 && desk->show_time == 0);
}

Test(live_timing, a_slow_sender_that_rewrites_a_recent_row_has_restarted) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 6, 1, 1);
    send_at(desk, 3), desk_wait(desk, 0.4), send_run(desk, 6, 3, 1, 1);
    cr_assert_eq(desk_state(desk).runs, 1, "a row that is only repeated");
    desk_say(desk, "6,-1");
    desk_wait(desk, 0.3);
    cr_assert(desk_state(desk).runs == 2 && desk->show_time == 6 && desk_place(desk, 0).x == -1);
}

Test(live_timing, rows_with_no_time_are_timed_as_they_come) {
    desk *desk = desk_open_ship("position: [1, 2, ~], delay: 0", "");
    for (int i = 0; i < 5; i++, desk_wait(desk, 0.25))
        desk_say(desk, "%d 7", 4 - i);
    cr_assert(desk->show_time == 1 && desk_place(desk, 0).x == 0);
    assert_point(moved(desk_replay(desk, "show.yaml")->cast.bodies, 0.375, 0, 0, 0), 2.5, 7, 0, 0);
}

Test(live_timing, a_restart_begins_a_run_and_a_recording_within_half_a_second) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 98, 0.01, 0.01);
    send_at(desk, 0.99), send_at(desk, 0.98);
    for (int i = 0; i < 30; i++, desk_wait(desk, 0.01))
        desk_say(desk, "%g,-1", i * 0.01);
    cr_assert(desk_state(desk).runs == 2 && desk->show_time < 0.3 && desk_place(desk, 0).x == -1);

    /* The same run again, from a checkpoint, repeats its rows exactly. */
    send_run(desk, 0.3, 100, 0.01, 0.01);
    send_run(desk, 0.5, 30, 0.01, 0.01);
    cr_assert_eq(desk_state(desk).runs, 3);

    const samples *first = &desk_replay(desk, "show.yaml")->cast.bodies->track->samples;
    cr_assert(first->count == 100 && samples_row(first, 0)[1] == 0);
    const samples *second = &desk_replay(desk, "show-2.yaml")->cast.bodies->track->samples;
    cr_assert(second->count == 130 && samples_row(second, 0)[1] == -1);
    cr_assert_eq(desk_replay(desk, "show-3.yaml")->cast.start, 0.5);
}

Test(live_timing, a_quick_restart_is_not_mixed_into_the_run_before) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 20, 1, 0);
    for (int i = 0; i < 40; i++)
        desk_say(desk, "%d,-1", i);
    cr_assert_eq(desk_replay(desk, "show.yaml")->cast.end, 19);
    cr_assert_eq(desk_replay(desk, "show-2.yaml")->cast.bodies->track->samples.count, 40);
}

Test(live_timing, stray_old_rows_and_one_wild_time_start_no_run) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 200, 0.01, 0.01);
    send_at(desk, 1e6), send_at(desk, 2), send_at(desk, 0), send_at(desk, 2.01);
    send_run(desk, 0.5, 4, 0.005, 0.06);
    desk_wait(desk, 1);
    const feed_state state = desk_state(desk);
    cr_assert(state.runs == 1 && state.counts.wild == 1 && state.counts.late == 2 && desk->show_time == 2.01);
    cr_assert_eq(desk_replay(desk, "show.yaml")->cast.end, 2.01);
}

Test(live_timing, a_wild_time_among_the_first_rows_is_dropped) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 3, 0.01, 0.01), send_at(desk, 1e6), send_run(desk, 0.03, 50, 0.01, 0.01);
    cr_assert(desk_state(desk).runs == 1 && desk_state(desk).counts.wild == 1);
}

Test(live_timing, a_few_old_rows_with_other_values_do_no_harm_if_the_run_goes_on) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 20, 0.125, 0.01);
    for (int i = 10; i < 15; i++)
        desk_say(desk, "%g,-1", i * 0.125);
    send_run(desk, 2.5, 20, 0.125, 0.01);
    cr_assert_eq(desk_state(desk).runs, 1);
    cr_assert_eq(moved(desk_replay(desk, "show.yaml")->cast.bodies, 1.5, 0, 0, 0).x, 15);
}

Test(live_timing, late_rows_that_end_with_a_copy_of_the_first_start_no_run) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 100, 0.02, 0.02);
    send_run(desk, 1.01, 4, 0.02, 0.05), send_run(desk, 0, 2, 0.1, 0.05);
    desk_wait(desk, 1);
    cr_assert(desk_state(desk).runs == 1 && desk_state(desk).counts.late == 4);
}

Test(live_timing, a_long_run_keeps_a_window_and_records_all) {
    desk *desk = desk_open_ship(ALONG_X, "");
    send_run(desk, 0, 10000, 0.001, 0.001);
    cr_assert_leq(desk->ship->track->samples.count, 4096);
    cr_assert_float_eq(desk_place(desk, 0).x, 10 * desk->show_time, 1e-9);
    cr_assert_eq(desk_replay(desk, "show.yaml")->cast.bodies->track->samples.count, 10000);
}

Test(live_timing, a_state_shows_its_briefest_pulse_and_goes_unknown_alone) {
    desk *desk = desk_open("bodies:\n"
                           "  - {name: lamp, model: hull.obj, up: z, state: {column: stop, hold: 0,\n"
                           "       looks: {0: \"#00ff00\", 1: \"#ff0000\"}},\n"
                           "     motion: {listen: 9000, delay: 0, position: [x, ~, ~]}}\n");
    const state *state = desk->ship->state;
    cr_assert_null(state_look(state, 0, 0));
    for (int frame = 0; frame < 4; frame++) {
        for (int ms = 16 * frame; ms < 16 * frame + 16; ms++)
            desk_say(desk, "{\"t\": %g, \"x\": 0, \"stop\": %s}", ms / 1000.0, ms == 37 ? "true" : "false");
        desk_wait(desk, 0.016);
        cr_assert_eq(state_look(state, desk->show_time, 0)->value, frame == 2);
    }
    for (int i = 1; i < 10; i++, desk_wait(desk, 0.1))
        desk_say(desk, "{\"t\": %d, \"x\": 0}", i);
    cr_assert(body_coverage(desk->ship, desk->show_time) == DATA_PRESENT &&
              !state_look(state, desk->show_time, 0));
    cr_assert_eq(state_look(desk_replay(desk, "show.yaml")->cast.bodies->state, 0.037, 0)->value, 1);
}

Test(live_timing, readouts_and_trails_follow_a_live_body) {
    desk *desk = desk_open("bodies: [{name: ship, model: hull.obj, up: z, trail: {duration: 12},\n"
                           "          motion: {listen: 9000, delay: 0, " ALONG_X "}}]\n"
                           "hud: {readings: [{quantity: speed, unit: m/s}, {column: 2}]}\n");
    viewing viewing = {0};
    for (int i = 0; i <= 40; i++) {
        send_run(desk, i * 0.125, 1, 0, 0.125);
        viewing = viewing_at(desk->production, desk->show_time);
    }
    assert_says(viewing, "10.00");
    assert_says(viewing, "50.00");
    colour colour;
    assert_point(viewing_line_point(viewing, 0, 0, &colour), 0, 0, 0, 1e-4);
    assert_point(viewing_line_point(viewing, 0, -1, &colour), 50, 0, 0, 1e-4);
}

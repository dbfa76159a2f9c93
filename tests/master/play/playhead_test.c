#include "master/play/playhead.h"

#include <criterion/criterion.h>

#include "common/clock.h"

/* A show from 10 s to 20 s, whose clock started at zero. */
static playhead started(void) {
    playhead playhead = playhead_make(10, 20);
    playhead_advance(&playhead, 0);
    return playhead;
}

Test(playhead, the_wait_before_the_first_frame_costs_no_show_time) {
    playhead playhead = playhead_make(10, 20);
    playhead_advance(&playhead, 500 * NS_PER_S);
    cr_assert_eq(playhead.time, 10);
    playhead_advance(&playhead, 502 * NS_PER_S);
    cr_assert_eq(playhead.time, 12);
}

Test(playhead, time_spent_paused_is_not_played_afterwards) {
    playhead playhead = started();
    playhead.playing = false;
    playhead_advance(&playhead, 3 * NS_PER_S);
    playhead_play(&playhead);
    playhead.speed = 0.5;
    playhead_advance(&playhead, 4 * NS_PER_S);
    cr_assert_eq(playhead.time, 10.5);
}

Test(playhead, a_loop_wraps_in_both_directions) {
    playhead playhead = started();
    playhead_advance(&playhead, 33 * NS_PER_S);
    cr_assert_eq(playhead.time, 13);
    playhead.speed = -2;
    playhead_advance(&playhead, 35 * NS_PER_S);
    cr_assert_eq(playhead.time, 19);
}

Test(playhead, without_a_loop_it_stops_at_the_end_and_play_starts_again) {
    playhead playhead = started();
    playhead.looping = false;
    playhead_advance(&playhead, 33 * NS_PER_S);
    cr_assert(playhead.time == 20 && !playhead.playing);
    playhead_play(&playhead);
    cr_assert(playhead.time == 10 && playhead.playing);
}

Test(playhead, a_still_show_runs_on_freely) {
    playhead playhead = playhead_make(0, 0);
    playhead_advance(&playhead, 0);
    playhead_advance(&playhead, 7 * NS_PER_S);
    cr_assert_eq(playhead.time, 7);
}

Test(playhead, a_shorter_show_keeps_what_it_can) {
    playhead playhead = started();
    playhead_seek(&playhead, 18);
    playhead.camera = 2;
    playhead_fit(&playhead, 0, 30, 3);
    cr_assert(playhead.time == 18 && playhead.camera == 2);
    playhead_fit(&playhead, 0, 15, 2);
    cr_assert(playhead.time == 15 && playhead.camera == 0);
}

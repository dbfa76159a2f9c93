#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include "master/control/control.h"
#include "master/live/reception.h"
#include "tests/cluster/caller.h"
#include "tests/cluster/cluster.h"
#include "tests/support/shows.h"

TestSuite(live_status, .init = cr_redirect_stderr);

Test(live_status, it_tells_where_it_listens_and_then_the_last_row) {
    const script *script =
        show_loaded(phrase_of("bodies: [{name: ship, model: hull.obj, up: z,\n"
                              "          motion: {listen: %d, stale: 0.05, position: [x, ~, ~]}}]",
                              caller_port())
                        .text);
    uv_loop_t loop;
    uv_loop_init(&loop);
    error error;
    reception *reception = reception_start(&loop, script, NULL, &error);
    cr_assert(reception, "%s", error.message);
    cr_assert_str_eq(reception_status(reception).text,
                     phrase_of("ship: nothing has arrived at udp://127.0.0.1:%d", caller_port()).text);

    const int caller = caller_open("127.0.0.1");
    caller_say(caller, "{\"t\": 1, \"y\": 2}");
    caller_say(caller, "{\n  \"t\": 1.5,\n  \"x\": 2e3\n}");
    AWAIT((uv_run(&loop, UV_RUN_ONCE), strstr(reception_status(reception).text, "stale")));
    assert_contains(reception_status(reception).text, ", 1 malformed: 1.5,2000");
    cr_assert(reception_stop(reception, NULL, &error));
    uv_run(&loop, UV_RUN_DEFAULT);
    cr_assert_eq(uv_loop_close(&loop), 0);
}

Test(live_status, the_operator_cannot_move_a_senders_time) {
    playhead playhead = playhead_make(0, 0);
    control control = {&playhead, .is_live = true};
    error error;
    cr_assert(!control_run(&control, "pause", &error) && !control_run(&control, "seek 5", &error));
    assert_contains(error.message, "--record");
    cr_assert(playhead.playing && playhead.time == 0 && control_run(&control, "next-camera", &error));
}

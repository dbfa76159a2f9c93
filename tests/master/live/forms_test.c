/* The forms that live rows take, and what a show may say of them. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include "master/play/state.h"
#include "tests/master/live/desk.h"

#define PLACED "delay: 0, time: 1, position: [2, 3, 4]"

TestSuite(live_forms, .init = cr_redirect_stderr);

Test(live_forms, a_row_means_what_it_does_in_a_file) {
    desk *desk = desk_open_ship("delay: 0, position: [x, y, -z], attitude: [~, ~, yaw], axes: z-down", "");
    desk_say(desk, "t (ms);x (mm);y (mm);z (mm);yaw (deg)");
    desk_say(desk, "1500;1000;2000;3000;90");
    desk_wait(desk, 0.01);
    cr_assert_eq(desk->show_time, 1.5);
    assert_point(desk_place(desk, 0), 1, -2, 3, 1e-12);
    assert_point(moved(desk->ship, 1.5, 1, 0, 0), 1, -3, 3, 1e-12);
    cr_assert_eq(desk->inbox.malformed, 0);
    assert_point(moved(desk_replay(desk, "show.yaml")->cast.bodies, 1.5, 1, 0, 0), 1, -3, 3, 1e-12);
}

Test(live_forms, json_may_nest_reorder_and_feed_a_camera_too) {
    desk *desk =
        desk_open_ship("delay: 0, position: ['ship.p[0]', 'ship.p[1]', ~]",
                       "cameras: [{name: head, position: [0, 0, 2], motion: {listen: 9000, delay: 0, "
                       "attitude: [~, ~, look], angles: degrees}}]\n");
    desk_say(desk, "{\"t\": 1, \"ship\": {\"p\": [4, 5]}, \"note\": \"=1+1, \\\"so\\\"\\n\"}");
    desk_say(desk, "{\"look\": 90, \"t\": 1}");
    desk_say(desk, "{\"ship\": {\"p\": [6, 7.25]}, \"t\": 2}");
    desk_wait(desk, 0.01);
    assert_point(desk_place(desk, 0), 6, 7.25, 0, 0);
    assert_point(pose_apply(production_frame(desk->production, desk->show_time, 0).camera, (dvec3){1, 0, 0}),
                 0, 1, 2, 1e-12);
    cr_assert_eq(desk->inbox.malformed, 0);

    const cast *cast = &desk_replay(desk, "show.yaml")->cast;
    assert_point(moved(cast->bodies, 1.5, 0, 0, 0), 5, 6.125, 0, 0);
    assert_point(moved(cast->bodies + 1, 1, 1, 0, 0), 0, 1, 2, 1e-12);
    g_autofree char *table = NULL;
    cr_assert(g_file_get_contents(scratch_path("kept/ship.csv"), &table, NULL, NULL));
    assert_contains(table, "\n1,4,5,\"'=1+1, 'so' \"\n");
}

static void assert_unpacks(const char *order, const uint8_t bytes[20]) {
    desk *desk = desk_open_ship(phrase_of("delay: 0, packed: [double t, float x, int16 y, 2 pad, uint32], "
                                          "byte_order: %s, position: [x, y, 4]",
                                          order)
                                    .text,
                                "");
    inbox_deliver(&desk->inbox, (cell){(const char *)bytes, 19}, true, desk->wall_s);
    inbox_deliver(&desk->inbox, (cell){(const char *)bytes, 20}, true, desk->wall_s);
    desk_wait(desk, 0.01);
    cr_assert(desk->show_time == 2.5 && desk->inbox.malformed == 1);
    assert_point(desk_place(desk, 0), -1.5, -2, 65537, 0);
}

Test(live_forms, packed_fields_may_be_big_endian) {
    assert_unpacks("big",
                   (uint8_t[]){0x40, 4, 0, 0, 0, 0, 0, 0, 0xbf, 0xc0, 0, 0, 0xff, 0xfe, 9, 9, 0, 1, 0, 1});
}

Test(live_forms, packed_fields_may_be_little_endian) {
    assert_unpacks("little",
                   (uint8_t[]){0, 0, 0, 0, 0, 0, 4, 0x40, 0, 0, 0xc0, 0xbf, 0xfe, 0xff, 9, 9, 1, 0, 1, 0});
}

Test(live_forms, one_port_feeds_bodies_by_id_each_on_its_own_clock) {
    desk *desk =
        desk_open("bodies:\n"
                  "  - {name: a, model: hull.obj, up: z, motion: &row {listen: 9000, delay: 0,\n"
                  "     columns: [id, t, x], position: [x, ~, ~], where: {column: id, is: tug}}}\n"
                  "  - {name: b, model: hull.obj, up: z, motion: {<<: *row, where: {column: id, is: 7}}}\n"
                  "  - {name: c, model: hull.obj, up: z, motion: {<<: *row, where: {column: id, is: 8}}}\n");
    for (int i = 0; i < 20; i++, desk_wait(desk, 0.1))
        desk_say(desk, "tug %d 1%d", i, i), desk_say(desk, "7.0 500%02d 2%d", i, i), desk_say(desk, "9 0 0");
    cr_assert(desk_place(desk, 0).x == 119 && desk_place(desk, 1).x == 219);
    cr_assert(desk->inbox.malformed == 0 && desk->inbox.unclaimed == 20);
    assert_says(viewing_at(desk->production, desk->show_time), "'c' yet");

    const body *bodies = desk_replay(desk, "show.yaml")->cast.bodies;
    cr_assert(moved(bodies, 3, 0, 0, 0).x == 13 && moved(bodies + 1, 50003, 0, 0, 0).x == 23);
    cr_assert_eq(body_coverage(bodies + 2, 3), DATA_NOT_YET);
}

Test(live_forms, what_is_malformed_is_counted_skipped_and_not_recorded) {
    static const char *const faults[] = {"hello",
                                         "\xff\xfe",
                                         "1.5,2",
                                         "1.5,2,x,4",
                                         "1.5,NaN,3,4",
                                         "{\"t\":",
                                         "1.5,2,3,4,5",
                                         "1.5,1e20,3,4",
                                         ",2,3,4",
                                         "{\"t\": 1}",
                                         "2024-03-01T12:30:05Z,2,3,4",
                                         "1.5,\"2,5\",3,4"};
    desk *desk = desk_open_ship(PLACED, "");
    desk_say(desk, "7,7"), desk_say(desk, "this is no header at all");
    desk_say(desk, "1,10,0,0");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        desk_say(desk, "%s", faults[i]);
    desk_say(desk, "2,20,0,0");
    cr_assert(desk->inbox.malformed == G_N_ELEMENTS(faults) + 2 && desk_state(desk).rows == 2);
    cr_assert_eq(moved(desk_replay(desk, "show.yaml")->cast.bodies, 1.5, 0, 0, 0).x, 15);

    fflush(stderr);
    char log[4096] = "";
    cr_assert(fread(log, 1, sizeof log - 1, cr_get_redirected_stderr()) > 0);
    cr_assert(strstr(log, "malformed") && !strstr(strstr(log, "malformed") + 1, "malformed"), "%s", log);
}

Test(live_forms, a_first_row_of_the_wrong_width_does_not_shut_out_the_rest) {
    desk *desk = desk_open_ship(PLACED, "");
    desk_say(desk, "9,9,9,9,9,9");
    for (int i = 0; i < 10; i++, desk_wait(desk, 0.1))
        desk_say(desk, "%d,%d,0,0", i, i);
    cr_assert(desk->show_time == 9 && desk_place(desk, 0).y == 0);
}

Test(live_forms, a_solvers_preamble_gives_its_version_and_units) {
    desk *desk = desk_open("bodies: [{name: ship, model: hull.obj, up: z,\n"
                           "          motion: {follow: run.out, format: openfast, delay: 0}}]\n");
    const char *lines[] = {
        "", "Predictions were generated on 2-Jan-2025 at 10:00:00 using OpenFAST (v4.0.1, now)",
        "Time\tPtfmSurge\tPtfmRoll\tPtfmYaw", "(s)\t(mm)\t(deg)\t(deg)", "0.5\t2000\t90\t90"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        desk_say(desk, "%s", lines[i]);
    desk_wait(desk, 0.01);
    /* Rz(90°)·Rx(90°) takes Z to X. */
    assert_point(moved(desk->ship, desk->show_time, 0, 0, 1), 3, 0, 0, 1e-12);
    assert_point(moved(desk_replay(desk, "show.yaml")->cast.bodies, 0.5, 0, 0, 1), 3, 0, 0, 1e-12);
}

Test(live_forms, a_followed_file_is_read_so_far_by_other_commands) {
    scratch_write("run.csv", "t,x\n0,0\n1,10\n2,2");
    const script *script = show_loaded(
        "bodies: [{name: a, model: hull.obj, up: z, motion: {follow: run.csv, position: [x, ~, ~]}}]");
    cr_assert(script->cast.end == 1 && moved(script->cast.bodies, 0.5, 0, 0, 0).x == 5);
}

Test(live_forms, doubtful_or_unsafe_keys_are_refused_when_the_show_loads) {
    static const char *const cases[][2] = {
        {"listen: \"udp://0.0.0.0:9000\"", "name those that may send"},
        {"listen: \"udp://example.org:9000\"", "an IP address"},
        {"listen: 70000", "a UDP port"},
        {"listen: 9000, allow: [bob]", "IP addresses or networks"},
        {"listen: 9000, file: hull.obj", "one of `file`"},
        {"file: hull.obj, delay: 1", "is for a live motion"},
        {"listen: stdin, packed: [double]", "UDP port"},
        {"listen: 9000, packed: [double]", "byte_order"},
        {"listen: 9000, packed: [real], byte_order: big", "is no field"},
        {"listen: 9000, packed: [double t], byte_order: big, position: [2, ~, ~]", "no column 2"},
        {"listen: 9000, columns: [t, roll], attitude: [rol, ~, ~], angles: degrees", "no column 'rol'"},
        {"listen: 9000, attitude: [1, 2, 3], angles: degrees", "rotation order"},
        {"listen: 9000, attitude: [1, 2, 3], order: zyx", "angles: degrees"},
        {"listen: 9000, latitude: 1, longitude: 2", "origin"},
        {"follow: none.dat, format: reef3d", "set `pivot`"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *message = show_refusal(
            phrase_of("bodies:\n  - {name: a, model: hull.obj, up: z, motion: {%s}}\n", cases[i][0]).text);
        assert_contains(message, "show.yaml:2: ");
        assert_contains(message, cases[i][1]);
    }
}

Test(live_forms, each_row_of_numbers_may_have_its_own_separator) {
    static const char *const rows[] = {"0 0 1 2",     "1,10,1,2", "2, 20, 1, 2",
                                       "3\t30\t1\t2", "4;40;1;2", "5  50 1 2"};
    desk *desk = desk_open_ship(PLACED, "");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        desk_say(desk, "%s", rows[i]);
        desk_wait(desk, 0.01);
        assert_point(desk_place(desk, 0), 10.0 * (double)i, 1, 2, 0);
    }
    desk_say(desk, "6;60,5;1");
    cr_assert(desk->inbox.malformed == 1 && desk_state(desk).rows == 6);
}

Test(live_forms, a_recording_opens_though_some_columns_never_had_a_value) {
    desk *desk =
        desk_open("bodies:\n"
                  "  - {name: a, model: hull.obj, up: z, state: {column: stop, looks: {0: ~}},\n"
                  "     motion: {listen: 9000, position: [x, ~, ~]}}\n"
                  "  - {name: b, model: hull.obj, up: z, state: {column: x, looks: {0: ~, 10: ~}},\n"
                  "     motion: {listen: 9000, position: [x, ~, ~], quaternion: [qw, qx, qy, qz]}}\n");
    desk_say(desk, "{\"t\": 1, \"x\": 0}"), desk_say(desk, "{\"t\": 2, \"x\": 10}");
    const script *replay = desk_replay(desk, "show.yaml");
    const body *a = replay->cast.bodies, *b = a + 1;
    cr_assert(moved(a, 1.5, 0, 0, 0).x == 5 && !state_look(a->state, 1, 0));
    cr_assert(body_coverage(b, 1) == DATA_NOT_YET && state_look(b->state, 2, 0)->value == 10);
    assert_point(moved(b, 1, 1, 2, 3), 1, 2, 3, 0);
    assert_contains(warnings_of(replay), "no row has a value for 'stop'");
}

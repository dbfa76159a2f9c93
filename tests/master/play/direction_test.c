#include "master/import/motion/rotation.h"
#include "tests/support/viewing.h"

#define STEADY "t,x\n0,0\n100,1000\n"
#define KEYS "time: t, position: [x, ~, ~]"

static pose eye_at(production *production, double show_time) {
    return production_frame(production, show_time, 0).camera;
}

Test(direction, a_path_passes_through_its_keyframes_without_a_jolt_and_holds_at_the_ends) {
    production *production = production_of("cameras:\n  name: c\n  path:\n"
                                           "    - {time: 0, position: [0, 0, 5]}\n"
                                           "    - {time: 10, position: [10, 0, 5], attitude: [0, 0, 270]}\n"
                                           "    - {time: 12, position: [40, 0, 9]}\n");
    assert_point(eye_at(production, -1).position, 0, 0, 5, 1e-9);
    assert_point(eye_at(production, 10).position, 10, 0, 5, 1e-9);
    assert_point(eye_at(production, 99).position, 40, 0, 9, 1e-9);
    cr_assert_float_eq(eye_at(production, 7).position.z, 5, 1e-9, "it must not dip before a climb");
    cr_assert_float_eq(10 - eye_at(production, 9.9999).position.x,
                       eye_at(production, 10.0001).position.x - 10, 1e-6);
    cr_assert_float_eq(rotation_yaw_deg(eye_at(production, 5).rotation), 135, 1e-6);
    cr_assert_float_eq(rotation_yaw_deg(eye_at(production, 12).rotation), -90, 1e-6);
}

Test(direction, a_following_cameras_path_counts_from_its_body) {
    production *production =
        production_of(ship_show_with(STEADY, KEYS,
                                     "cameras: {name: c, follow: ship, path: [{time: 0, position: [-30, 0, "
                                     "4]}, {time: 50, position: [0, -30, 4]}]}"));
    assert_point(eye_at(production, 50).position, 500, -30, 4, 1e-9);
    cr_assert_float_eq(rotation_yaw_deg(eye_at(production, 50).rotation), 90, 1e-6);
}

Test(direction, cuts_switch_cameras_at_times_and_events) {
    production *production = production_of(ship_show_with(
        STEADY, KEYS,
        "events: {name: halfway, when: {column: x}, above: 500}\n"
        "cameras:\n  - {name: film, cuts: [{time: 5, camera: a}, {event: halfway, camera: b}]}\n"
        "  - {name: a, position: [-9, 0, 0]}\n  - {name: b, position: [-7, 0, 0]}\n"));
    cr_assert_eq(eye_at(production, 0).position.x, -9);
    cr_assert_eq(eye_at(production, 49.99).position.x, -9);
    cr_assert_eq(eye_at(production, 50).position.x, -7);
}

Test(direction, cues_that_cannot_be_followed_are_refused) {
    assert_contains(production_refusal("cameras: {name: c, cuts: {time: 0, camera: c}}"),
                    "not a camera without cuts");
    assert_contains(production_refusal("cameras: {name: c, path: {event: x, position: [0, 0, 0]}}"),
                    "show.yaml:1: no event 'x'");
    assert_contains(
        production_refusal(
            "cameras: {name: c, path: [{time: 2, position: [0, 0, 0]}, {time: 2, position: [1, 0, 0]}]}"),
        "in order of time");
}

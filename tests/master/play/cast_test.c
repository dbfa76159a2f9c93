#include "common/memory.h"
#include "tests/support/shows.h"

#define ROLL(keys) "motion: {file: run.csv, attitude: [a, ~, ~], " keys "}"
#define SHIP(keys) "bodies:\n- {name: ship, model: hull.obj, up: z, " keys "}\n"

Test(cast, cargo_shifts_in_the_frame_of_its_parent) {
    scratch_write("run.csv", "t,a,shift\n0,0,0\n1,90,2\n");
    const cast *cast =
        &show_loaded("bodies:\n- {name: cargo, model: hull.obj, up: z, parent: ship, position: [1, 0, 3],\n"
                     "   motion: {file: run.csv, position: [~, shift, ~]}}\n"
                     "- {name: ship, model: hull.obj, up: z, position: [100, 0, 0], attitude: [0, 0, 90],\n"
                     "   " ROLL("angles: degrees") "}\n")
             ->cast;
    /* In the ship: (1, 2, 3); rolled: (1, -3, 2); then turned to head along +Y. */
    assert_point(moved(cast->bodies, 1, 0, 0, 0), 103, 1, 2, 1e-12);
}

Test(cast, a_pivot_is_written_in_the_axes_and_units_of_the_model_file) {
    const body *ship =
        show_loaded("bodies: [{name: a, model: hull.obj, up: y, units: ft, pivot: [0, 1, 0]}]")->cast.bodies;
    assert_point(ship->high, 5 * 0.3048, 0.3048, 0, 1e-7);
    assert_point(body_point(ship, (dvec3){0, 1, 1}), 0, -0.3048, 0, 1e-12);
}

Test(cast, each_classic_slip_is_warned_of_and_a_sound_show_is_not) {
    scratch_write("run.csv", "t,a\n0,0\n1,25\n2,-20\n");
    scratch_write("small.csv", "t,a\n0,0\n1,0.17\n");
    cr_assert_str_empty(warnings_of(show_loaded("sea:\n" SHIP(ROLL("angles: degrees")))));

    const char *const cases[][2] = {
        {SHIP("scale: 0.017, " ROLL("angles: degrees")), "show.yaml:2: warning: 'ship' is only 0.17 m long"},
        {SHIP("scale: 1000, " ROLL("angles: degrees")), "'ship' is 1e+04 m long"},
        {SHIP(ROLL("angles: radians")), "these radians look like degrees"},
        {SHIP("motion: {file: small.csv, attitude: [a, ~, ~], angles: degrees}"),
         "these degrees look like radians"},
        {"sea: {level: -3}\n" SHIP(ROLL("angles: degrees")),
         "in the air, with its lowest point 2 m above the sea"},
        {SHIP("pivot: [-5, 0, 0], " ROLL("angles: degrees")), "is at one end of the hull"},
        {SHIP("pivot: [0, 9, 0], " ROLL("angles: degrees")), "is outside the hull"},
        {SHIP("pivot: [0, 0, 9], " ROLL("angles: degrees")), "is outside the hull, 9 m from"},
        {"sea: {level: -1}\n" SHIP(ROLL("angles: degrees")), "its lowest point just touching the sea"},
        {SHIP(ROLL("angles: degrees, froude: 68")), "add `scale: 68` to the body"},
        {"north: x\n" SHIP(ROLL("angles: degrees, axes: ned")), "north in the motion of 'ship' is 90° from"},
        {SHIP("attitude: [0, 0, 30], " ROLL("angles: degrees, axes: enu")), "is 30° from the show's"},
        {SHIP("motion: {file: run.csv}"), "this motion moves nothing"},
        {SHIP(ROLL("angles: degrees")) "- {name: b, model: hull.obj, up: z, " ROLL(
             "angles: degrees, time_offset: 9") "}",
         "shares no time with that of 'ship'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *warnings = warnings_of(show_loaded(cases[i][0]));
        assert_contains(warnings, cases[i][1]);
    }
}

Test(cast, a_column_of_headings_counts_from_the_north_of_the_show) {
    scratch_write("run.csv", "t,a,hdg (deg)\n0,0,90\n");
#define BOUND_EAST SHIP("motion: {file: run.csv, heading: hdg}")
    const struct {
        const char *show;
        double east_x, east_y;
    } cases[] = {
        {BOUND_EAST, 0, -1},
        {"north: y\n" BOUND_EAST, 1, 0},
        {"north: -x\n" BOUND_EAST, 0, 1},
        {BOUND_EAST "- {name: b, model: hull.obj, up: z, " ROLL("angles: degrees, axes: ned") "}", 1, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_point(moved(show_loaded(cases[i].show)->cast.bodies, 0, 1, 0, 0), cases[i].east_x,
                     cases[i].east_y, 0, 1e-12);
}

Test(cast, a_model_drawn_in_place_starts_there_whatever_brings_it_to_size) {
    box_write("mm.obj", (dvec3){1000, 0, 0}, (dvec3){3000, 1000, 1000});
    scratch_write("run.dat", "time XG YG ZG Phi Theta Psi\n0 2 0.5 0.75 0 0 0\n");
    const struct {
        const char *keys;
        double froude;
    } cases[] = {{"units: mm", 1}, {"scale: 0.001", 1}, {"units: mm", 50}, {"scale: 0.05", 50}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double froude = cases[i].froude;
        const body *ship = show_loaded(phrase_of("bodies: [{name: a, model: mm.obj, %s,\n"
                                                 "  motion: {file: run.dat, format: reef3d, froude: %g}}]",
                                                 cases[i].keys, froude)
                                           .text)
                               ->cast.bodies;
        assert_point(pose_apply(body_pose_at(ship, 0), ship->high), 3 * froude, froude, froude, 1e-5);
    }
}

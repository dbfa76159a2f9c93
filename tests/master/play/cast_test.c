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

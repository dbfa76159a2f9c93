#include "common/memory.h"
#include "tests/support/shows.h"

static void write_run(const char *more) {
    box_write("hull.obj", (dvec3){-5, -1, -1}, (dvec3){5, 1, 1});
    /* Trimmed by the bow by 0.1 m in 5 m at the start; then over to port, and past 180°. */
    scratch_write("run.csv", "t,x,roll,pitch\n0,0,0,%.12f\n1,2,-90,0\n2,,0,0\n3,6,-170,0\n4,8,170,0\n",
                  degrees(asin(0.02)));
    scratch_write(
        "show.yaml",
        "sea: {level: -0.5}\nbodies:\n- {name: ship, model: hull.obj, up: z, motion: {file: run.csv,\n"
        "   position: [x, ~, ~], attitude: [roll, pitch, ~], angles: degrees}}\n%s",
        more);
}

static const char *contents(const char *name) {
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(scratch_path(name), &text, NULL, NULL));
    return g_intern_string(text);
}

Test(commands, bad_usage_exits_with_2_and_bad_input_with_1) {
    write_run("");
    const struct {
        outcome outcome;
        int status;
        const char *message;
    } cases[] = {
        {cyclorama("chekc", "show.yaml"), 2, "did you mean 'check'?"},
        {cyclorama("check"), 2, "SHOW is missing"},
        {cyclorama("check", "show.yaml", "more.yaml"), 2, "one argument too many"},
        {cyclorama("check", "show.yaml", "--rgi", "a"), 2, "did you mean --rig?"},
        {cyclorama("poses", "show.yaml", "--time", "1"), 2, "--body NAME is required"},
        {cyclorama("poses", "show.yaml", "--body", "ship", "--time", "1s"), 2, "--time takes plain numbers"},
        {cyclorama("poses", "show.yaml", "--body", "shp", "--time", "1"), 1, "did you mean 'ship'?"},
        {cyclorama("check", "none.yaml"), 1, "none.yaml: cannot open it"},
        {cyclorama("mesh", "show.yaml", "--body", "ship", "--time", "1", "--out", "hull.obj"), 1,
         "not overwritten"},
        {cyclorama("mesh", "show.yaml", "--body", "ship", "--time", "1", "--out", "no/a.obj"), 1,
         "cannot write it"},
        {cyclorama("init", "hull.obj", "run.csv", "--out", "show.yaml"), 1, "File exists"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(cases[i].outcome.err, cases[i].message);
        cr_assert_eq(cases[i].outcome.status, cases[i].status, "%s", cases[i].message);
        cr_assert_str_empty(cases[i].outcome.out);
    }
    const outcome help = cyclorama("poses", "--help");
    cr_assert_eq(help.status, 0);
    assert_contains(help.out, "--time T[,T...]");
}

Test(commands, check_reports_how_the_files_were_understood) {
    write_run("cameras: [{name: high, follow: ship, position: [-5, 0, 50]}]");
    const outcome checked = cyclorama("check", "show.yaml");
    cr_assert_eq(checked.status, 0, "%s", checked.err);
    const char *const lines[] = {"10 m long, 2 m wide, 2 m high",
                                 "column 3 'roll', degrees",
                                 "4 used, 1 skipped",
                                 "0 s to 4 s",
                                 "1: 1 s to 3 s",
                                 "190.000° to port at 4 s",
                                 "0.5998 m fore, 0.3998 m aft"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(checked.out, lines[i]);
    assert_contains(checked.err, "rig: the reference room");
    assert_contains(checked.err, "show.yaml:5: warning: 'ship' leaves the screen of camera 'high'");
    write_run("cameras: [{name: past, position: [50, 0, 1]}]");
    assert_contains(cyclorama("check", "show.yaml").err, "every body is off the screen of camera 'past'");
}

Test(commands, poses_and_mesh_give_the_body_as_played) {
    write_run("");
    const outcome posed = cyclorama("poses", "show.yaml", "--body", "ship", "--time", "-1,1");
    assert_contains(posed.out, "time,x,y,z,qw,qx,qy,qz\n-1,0,0,0,0.9999");
    assert_contains(posed.out, "\n1,2,0,0,0.707106781186547");

    cr_assert_eq(cyclorama("mesh", "show.yaml", "--body", "ship", "--time", "1", "--out", "out.obj").status,
                 0);
    /* The corner (-5, -1, -1), rolled to port and moved 2 m on. */
    cr_assert(g_str_has_prefix(contents("out.obj"), "v -3.0000000 -1.0000000 1.0000000\n"));
    cr_assert(g_str_has_suffix(contents("out.obj"), "f 34 35 36\n"));
}

Test(commands, init_leaves_blanks_for_what_the_files_do_not_say) {
    write_run("");
    scratch_write("my \"run\".csv", "Time;Heave;Roll;Pitch\n0;0;0;0\n1;0,5;90;10\n");
    const outcome made = cyclorama("init", "hull.obj", "my \"run\".csv", "--out", "new.yaml");
    cr_assert_eq(made.status, 0, "%s", made.err);
    assert_contains(made.err, "new.yaml:8: fill in `up`");
    assert_contains(cyclorama("check", "new.yaml").err, "new.yaml:8: `up` is 'FILL-IN'");

    g_autoptr(GString) show = g_string_new(contents("new.yaml"));
    cr_assert(g_string_replace(show, "up: FILL-IN", "up: z", 0) &&
              g_string_replace(show, "order: FILL-IN", "order: xyz", 0) &&
              g_string_replace(show, "angles: FILL-IN", "angles: degrees", 0));
    assert_point(moved(show_loaded(show->str)->cast.bodies, 1, 0, 1, 0), 0, 0, 1.5, 1e-12);
}

Test(commands, init_writes_a_show_that_plays_for_a_known_format_and_invents_no_sea_level) {
    box_write("hull.obj", (dvec3){0, 0, 1}, (dvec3){4, 1, 2});
    scratch_write("run.dat",
                  "time \t XG \t YG \t ZG \t Phi \t Theta \t Psi\n0 \t 2 \t 0.5 \t 1.5 \t 0 \t 0 \t 0\n"
                  "1 \t 2 \t 0.5 \t 1.5 \t 40 \t 5 \t 0\n");
    const outcome made = cyclorama("init", "hull.obj", "run.dat");
    assert_contains(made.err, "there is no sea yet");
    scratch_write("elsewhere/show.yaml", "%s", made.out);
    const outcome checked = cyclorama("check", "elsewhere/show.yaml");
    cr_assert_eq(checked.status, 0, "%s", checked.err);
    cr_assert_null(strstr(checked.err, "warning"), "%s", checked.err);
    assert_contains(checked.out, "40.000° to starboard");
}

Test(commands, init_asks_about_cells_that_may_mean_no_data) {
    write_run("");
    scratch_write("log.csv", "time,x\n0,1\n1,NaN\n2,-9999\n3,#N/A\n4,2\n");
    const outcome made = cyclorama("init", "hull.obj", "log.csv");
    cr_assert_eq(made.status, 0, "%s", made.err);
    assert_contains(made.err, "fill in `missing`: ['NaN', '#N/A', -9999], if");
}

Test(commands, check_accounts_for_the_file_of_a_wire_in_a_show_with_no_bodies) {
    scratch_write("line.out", "Time Node0px Node0py Node0pz Node1px Node1py Node1pz Seg1Ten\n"
                              "0 9 0 0 9 0 1 200\n1 9 0 0 9 0 2 300\n");
    scratch_write("show.yaml", "wires: [{nodes: {file: line.out, format: moordyn}}]\n"
                               "cameras: [{name: c, position: [0, 0, 0]}]");
    const outcome checked = cyclorama("check", "show.yaml");
    assert_contains(checked.out, "2, with tensions from 200 N to 300 N");
    assert_contains(checked.out, "2 used, 0 skipped");
    cr_assert_null(strstr(checked.err, "warning"), "%s", checked.err);
}

Test(commands, init_does_not_pass_over_columns_that_may_move_the_ship) {
    write_run("");
    const struct {
        const char *header;
        bool asks_position, asks_attitude;
    } cases[] = {{"time,x,roll,pitch", false, false},      {"time,roll,pitch,yaw", false, false},
                 {"time,x,Heel (deg),pitch", false, true}, {"time,x,y,tilt", false, true},
                 {"time,north,z,roll", true, false},       {"time,a,b,c", true, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scratch_write("log.csv", "%s\n0,0,0,0\n1,1,9,9\n", cases[i].header);
        const outcome made = cyclorama("init", "hull.obj", "log.csv");
        cr_assert_eq(made.status, 0, "%s", made.err);
        cr_assert_eq(!!strstr(made.err, "fill in `position`"), cases[i].asks_position, "%s", made.out);
        cr_assert_eq(!!strstr(made.err, "fill in `attitude`"), cases[i].asks_attitude, "%s", made.out);
    }
}

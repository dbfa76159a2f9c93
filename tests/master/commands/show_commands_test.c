#include "common/memory.h"
#include "tests/support/shows.h"

#define TINY_RIG                                                                                             \
    "eye: [0, 0, 0]\nsamples: 1\nchannels: {name: c, resolution: [32, 32], corners: [[1, 1, -1], [1, -1, "   \
    "-1], [1, 1, 1]]}\n"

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
        {cyclorama("check", "hull.obj"), 1, "hull.obj: this is a model; write a show for it"},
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
    cr_assert_str_eq(cyclorama("help", "poses").out, help.out);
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

Test(commands, a_body_whose_middle_is_behind_the_camera_is_not_said_to_be_off_the_screen) {
    const char *const cameras[] = {"cameras: {name: inside, position: [4, 0, 0], attitude: [0, 0, 80]}",
                                   "cameras: {name: over, position: [9, 0, 1.5]}"};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        write_run(cameras[i]);
        scratch_write("run.csv", "t,x,roll,pitch\n0,%d,0,0\n1,%d,0,0\n", i ? 8 : 0, i ? 8 : 0);
        const outcome checked = cyclorama("check", "show.yaml");
        cr_assert(checked.status == 0 && !strstr(checked.err, "screen"), "%s", checked.err);
    }
}

Test(commands, check_takes_a_rig_in_place_of_a_show) {
    scratch_write("rig.yaml", TINY_RIG);
    const outcome checked = cyclorama("check", "rig.yaml");
    assert_contains(checked.out, "azimuth -45° to 45°");
    cr_assert_str_eq(checked.out, cyclorama("check", "--rig", "rig.yaml").out);
}

Test(commands, render_warns_of_a_time_outside_the_show) {
    write_run("");
    scratch_write("rig.yaml", TINY_RIG);
    const outcome drawn =
        cyclorama("render", "show.yaml", "--rig", "rig.yaml", "--time", "5", "--out", "pictures");
    cr_assert_eq(drawn.status, 0, "%s", drawn.err);
    assert_contains(drawn.err, "--time 5 is outside the show, which runs from 0 s to 4 s");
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

Test(commands, check_prints_a_name_of_several_lines_without_its_control_characters) {
    scratch_write("line.out", "Time Node0px Node0py Node0pz Node1px Node1py Node1pz\n"
                              "0 9 0 0 9 0 1\n1 9 0 0 9 0 2\n");
    scratch_write("show.yaml", "wires: [{name: \"a\\n\\e[2Jb:\", nodes: {file: line.out, format: moordyn}}]\n"
                               "cameras: [{name: c, position: [0, 0, 0]}]");
    const outcome checked = cyclorama("check", "show.yaml");
    assert_contains(checked.out, "?[2Jb");
    cr_assert_null(strchr(checked.out, '\033'));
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

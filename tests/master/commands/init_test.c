#include "tests/support/machines.h"

static void write_hull(void) {
    box_write("hull.obj", (dvec3){-5, -1, -1}, (dvec3){5, 1, 1});
}

Test(init, leaves_blanks_for_what_the_files_do_not_say) {
    write_hull();
    scratch_write("my \"run\".csv", "Time;Heave;Roll;Pitch\n0;0;0;0\n1;0,5;90;10\n");
    const outcome made = cyclorama("init", "hull.obj", "my \"run\".csv", "--out", "new.yaml");
    cr_assert_eq(made.status, 0, "%s", made.err);
    assert_contains(made.err, "new.yaml:8: fill in `up`");
    assert_contains(cyclorama("check", "new.yaml").err, "new.yaml:8: `up` is 'FILL-IN'");

    g_autoptr(GString) show = g_string_new(cyclorama("init", "hull.obj", "my \"run\".csv").out);
    cr_assert(g_string_replace(show, "up: FILL-IN", "up: z", 0) &&
              g_string_replace(show, "order: FILL-IN", "order: xyz", 0) &&
              g_string_replace(show, "angles: FILL-IN", "angles: degrees", 0));
    assert_point(moved(show_loaded(show->str)->cast.bodies, 1, 0, 1, 0), 0, 0, 1.5, 1e-12);
}

Test(init, writes_a_show_that_plays_for_a_known_format_and_invents_no_sea_level) {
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

Test(init, asks_about_cells_that_may_mean_no_data) {
    write_hull();
    scratch_write("log.csv", "time,x\n0,1\n1,NaN\n2,-9999\n3,#N/A\n4,2\n");
    const outcome made = cyclorama("init", "hull.obj", "log.csv");
    cr_assert_eq(made.status, 0, "%s", made.err);
    assert_contains(made.err, "fill in `missing`: ['NaN', '#N/A', -9999], if");
}

Test(init, does_not_pass_over_columns_that_may_move_the_ship) {
    write_hull();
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

#define FACET                                                                                                \
    "solid\nfacet normal 0 0 1\nouter loop\nvertex -5 -1 0\nvertex 5 -1 0\nvertex 0 1 "                      \
    "1\nendloop\nendfacet\nendsolid\n"

Test(init, takes_a_model_its_motion_and_its_lines_in_any_order) {
    scratch_write("hull.stl", FACET);
    scratch_write("run.csv", "time,z\n0,-9\n1,-8\n");
    for (int i = 1; i <= 2; i++)
        scratch_write(i == 1 ? "a.out" : "b.out",
                      "Time Node0px Node0py Node0pz Node1px Node1py Node1pz Seg1Ten\n"
                      "0 0 0 -9 0 0 1 %d00\n1 0 0 -8 0 0 2 900\n",
                      i);
    cr_assert_eq(cyclorama("init", "a.out", "run.csv", "hull.stl", "b.out", "--out", "lift.yaml").status, 0);
    const char *report = cyclorama("check", "lift.yaml").out;
    assert_contains(report, "from 100 N to 900 N");
    assert_contains(report, "from 200 N to 900 N");
    assert_contains(cyclorama("poses", "lift.yaml", "--body", "ship", "--time", "1").out, "\n1,0,0,-8,");

    assert_contains(cyclorama("init", "hull.stl", "run.csv", "run.csv").err, "With run.csv as the motion");
    assert_contains(cyclorama("init", "hull.stl", "hull.stl").err, "are both models");
    assert_contains(cyclorama("init", "run.csv").err, "give `init` its model too");
}

Test(init, takes_a_gzipped_model_or_a_machine_alone_for_a_body) {
    bytes_write("hull.STL.gz", FACET, strlen(FACET));
    scratch_write("arm.urdf", ROBOT(CUBE("base")));
    assert_contains(cyclorama("init", "hull.STL.gz").err, "The show plays as it is");
    assert_contains(cyclorama("init", "arm.urdf").err, "The show plays as it is");
}

Test(init, gives_each_joint_the_column_of_its_name_and_asks_for_the_others) {
    scratch_write("arm.urdf", ROBOT(CUBE("base") LINK("house", "") LINK("cab", "") CUBE("tip")
                                        JOINT("swing", "continuous", "base", "house", "<axis xyz=\"0 0 1\"/>")
                                            JOINT("bolts", "fixed", "house", "cab", "")
                                                JOINT("reach", "prismatic", "house", "tip", "")));
    scratch_write("arm.csv", "time,Swing (deg),out,alarm\n0,0,0,0\n1,90,3,0\n");
    const outcome made = cyclorama("init", "arm.urdf", "arm.csv");
    assert_contains(made.err, "fill in `\"reach\"`");
    g_autoptr(GString) show = g_string_new(made.out);
    cr_assert_eq(g_string_replace(show, "FILL-IN", "out", 0), 1, "%s", made.out);
    const body *tip = cast_find(&show_loaded(show->str)->cast, "machine/tip", 0, &(error){0});
    assert_point(moved(tip, 1, 0, 0, 0), 0, 3, 0, 1e-12);
}

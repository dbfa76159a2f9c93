#include "master/import/motion/mooring.h"
#include "master/import/motion/series.h"
#include "tests/support/shows.h"

/* A quarter turn about x and one about z send the bow to +Y in the order zyx, and to +Z in xyz. */

#define FOAM_HEADER(unit)                                                                                    \
    "# Motion State\n# Angle Units       : " unit                                                            \
    "\n# Time    \tcentreOfRotation\tcentreOfMass\trotation\tvelocity\tomega\n"
#define FOAM_ROW(time, x, angles) time "   \t(" x " 0 0)\t(7 7 7)\t(" angles ")\t(8 8 8)\t(9 9 9)\n"

Test(format, reef3d_is_degrees_in_zyx_about_its_first_position) {
    const body *ship =
        ship_loaded("time \t XG \t YG \t ZG \t Phi \t Theta \t Psi\n0 \t 1 \t 0 \t 0.5 \t 0 \t 0 \t 0\n"
                    "1 \t 2 \t 3 \t 4 \t 90 \t 0 \t 90\n",
                    "format: reef3d");
    assert_point(ship->pivot, 1, 0, 0.5, 0);
    assert_point(moved(ship, 1, 1, 0, 0), 2, 4, 4, 1e-12);
}

Test(format, openfoam_restarts_are_joined_by_time_and_the_later_wins) {
    scratch_write("case/postProcessing/sixDoFRigidBodyState/0/sixDoFRigidBodyState.dat",
                  FOAM_HEADER("degrees") FOAM_ROW("1", "1", "0 0 0") FOAM_ROW("3", "1", "0 0 0"));
    scratch_write("case/postProcessing/sixDoFRigidBodyState/2/sixDoFRigidBodyState.dat",
                  FOAM_HEADER("degrees") FOAM_ROW("3", "2", "0 0 0") FOAM_ROW("11", "2", "0 0 0")
                      FOAM_ROW("12", "2", "0 0 0"));
    scratch_write("case/postProcessing/sixDoFRigidBodyState/10/sixDoFRigidBodyState.dat",
                  FOAM_HEADER("degrees") FOAM_ROW("11", "3", "90 0 90"));
    const body *ship = ship_loaded(NULL, "file: case, format: openfoam");
    cr_assert_eq(ship->track->samples.count, 3);
    assert_point(ship->pivot, 1, 0, 0, 0);
    assert_point(moved(ship, 3, 0, 0, 0), 2, 0, 0, 0);
    assert_point(moved(ship, 12, 1, 0, 0), 3, 0, 1, 1e-12);

    const char *one =
        "file: case/postProcessing/sixDoFRigidBodyState/0/sixDoFRigidBodyState.dat, format: openfoam";
    assert_contains(warnings_of(show_loaded(ship_show(NULL, one))), "one of its 3 parts");
}

Test(format, openfoam_states_its_angle_unit_or_the_show_must) {
    const body *ship = ship_loaded(FOAM_HEADER("radians") FOAM_ROW("1", "0", "0 0 1"), "format: openfoam");
    assert_point(moved(ship, 1, 1, 0, 0), cos(1), sin(1), 0, 1e-12);
    assert_contains(ship_refusal(FOAM_HEADER("") FOAM_ROW("1", "0", "0 0 1"), "format: openfoam"),
                    "add `angles:");
}

Test(format, openfoam_prescribed_motion_displaces_the_model_from_where_it_is_drawn) {
    scratch_write("6DoF.dat", "\n2\n(\n(0 ((0 0 0) (0 0 0)))\n(1 ((1 2 3) (90 0 90)))\n)\n");
    const body *ship = show_loaded("bodies:\n- {name: a, model: hull.obj, up: z, pivot: [0.5, 0, 0],\n"
                                   "   motion: {file: 6DoF.dat, format: openfoam}}")
                           ->cast.bodies;
    assert_point(moved(ship, 1, 1, 0, 0), 1.5, 2, 4, 1e-12);
}

Test(format, fast_turns_by_the_nearest_rotation_to_its_linear_one) {
    const char *table = "\r\nPredictions by FAST\r\n\r\nTime\tGenTq\tPtfmSurge\tPtfmRoll\tPtfmPitch\r\n"
                        "(sec)\t(kN\xb7m)\t(m)\t(deg)\t(deg)\r\n30\t1E+00\t2.9E+01\t9\t12\t\r\n";
    const script *script = show_loaded(ship_show(table, "format: openfast"));
    /* The axis is (3, 4, 0), and the angle's tangent is 15° in radians. */
    const double tangent = radians(15), cosine = 1 / sqrt(1 + tangent * tangent), sine = tangent * cosine;
    assert_point(moved(script->cast.bodies, 30, 0, 0, 1), 29 + 0.8 * sine, -0.6 * sine, cosine, 1e-12);
    assert_contains(warnings_of(script), "there is no PtfmHeave");
    assert_contains(ship_refusal("Time PtfmYaw\n0 45\n", "format: openfast"),
                    "run.csv:2: this angle is too large");
    assert_contains(ship_refusal("Time GenTq\n0 45\n", "format: openfast"), "has none of PtfmSurge");
}

Test(format, the_version_of_openfast_says_how_it_turns) {
#define WRITTEN_BY(version)                                                                                  \
    "Predictions were generated using OpenFAST" version                                                      \
    "\n linked with AeroDyn (v4.1)\nTime PtfmPitch PtfmYaw\n0 20 0\n"
    const body *ship = ship_loaded(WRITTEN_BY(", compiled at commit v4.0.2"), "format: openfast");
    assert_point(moved(ship, 0, 1, 0, 0), cos(radians(20)), 0, -sin(radians(20)), 1e-12);
    ship = ship_loaded(WRITTEN_BY(" (v3.5.0)"), "format: openfast");
    assert_point(moved(ship, 0, hypot(1, radians(20)), 0, 0), 1, 0, -radians(20), 1e-12);
    assert_contains(ship_refusal(WRITTEN_BY(", compiled at commit v3.5.13-120-g1a2b"), "format: openfast"),
                    "`order: zyx`");
    assert_contains(ship_refusal(WRITTEN_BY(""), "format: openfast"), "`order: zyx`");
}

#define PUT(bytes, type, ...)                                                                                \
    g_byte_array_append(bytes, (const guint8 *)(type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

/* Two rows, at 5 s and 7 s, with a surge of 1.5 m and then 4 m. */
static GByteArray *make_outb(int16_t layout) {
    GByteArray *bytes = g_byte_array_new();
    PUT(bytes, int16_t, layout);
    if (layout == 4)
        PUT(bytes, int16_t, 12);
    PUT(bytes, int32_t, 1, 2);
    PUT(bytes, double, layout == 1 ? 10 : 5, layout == 1 ? -100 : 2);
    if (layout != 3)
        PUT(bytes, float, 20, -7);
    PUT(bytes, int32_t, 4);
    const int width = layout == 4 ? 12 : 10;
    const phrase names =
        phrase_of("FAST%-*s%-*s%-*s%-*s", width, "Time", width, "PtfmSurge", width, "(s)", width, "(m)");
    g_byte_array_append(bytes, (const guint8 *)names.text, (guint)strlen(names.text));
    if (layout == 1)
        PUT(bytes, int32_t, -50, -30);
    return layout == 3 ? PUT(bytes, double, 1.5, 4) : PUT(bytes, int16_t, 23, 73);
}

Test(format, all_four_binary_layouts_of_fast_are_read_and_a_cut_one_is_refused) {
    for (int16_t layout = 1; layout <= 4; layout++) {
        g_autoptr(GByteArray) bytes = make_outb(layout);
        bytes_write("run.outb", bytes->data, bytes->len);
        assert_point(moved(ship_loaded(NULL, "file: run.outb, format: openfast"), 6, 0, 0, 0), 2.75, 0, 0,
                     1e-12);
        for (guint size = 2; size < bytes->len; size += 3) {
            bytes_write("run.outb", bytes->data, size);
            assert_contains(ship_refusal(NULL, "file: run.outb, format: openfast"), "cut short or damaged");
        }
    }
}

Test(format, moordyn_bodies_turn_in_xyz) {
    const body *ship =
        ship_loaded("Time\t x\ty\tz\troll\tpitch\tyaw\n(s)\t (m)\t(m)\t(m)\t(deg)\t(deg)\t(deg)\n"
                    "0\t 10\t -5\t -60\t 90\t 0\t 90\n",
                    "format: moordyn");
    assert_point(moved(ship, 0, 1, 0, 0), 10, -5, -59, 1e-12);
}

Test(format, tum_keeps_unix_seconds_and_has_w_last) {
    const body *ship = ship_loaded("# a path\n1305031098.6659 1 2 3 0 0 0 1\n1305031098.6758 4 5 6 0 0 1 0\n",
                                   "format: tum");
    assert_point(moved(ship, 1305031098.6758, 1, 0, 0), 3, 5, 6, 1e-12);
    assert_contains(ship_refusal("0 1 2 3 4\n", "format: tum"), "has 5 columns, and a tum file has 8");
}

Test(format, a_moordyn_line_gives_nodes_and_tensions) {
    const char *path =
        scratch_write("line.out", "Time Node0px Node0py Node0pz Node1px Node1py Node1pz Seg1Te\n"
                                  "(s) (m) (m) (m) (m) (m) (m) (kN)\n"
                                  "0 -.3E+03 0 -56 1 2 3 10\n2 -.3E+03 0 -56 3 4 5 30\n");
    const show_motion keys = mooring_keys(&path, &(config_place){.file = "show.yaml"});
    intake intake = intake_make();
    error error;
    mooring *line = mooring_read(&keys, &intake, &error);
    cr_assert_not_null(line, "%s", error.message);
    const bracket at = samples_bracket(&line->samples, 1);
    assert_point(mooring_node(line, at, 0), -300, 0, -56, 0);
    assert_point(mooring_node(line, at, 1), 2, 3, 4, 0);
    cr_assert(line->node_count == 2 && mooring_tension(line, at, 0) == 20000 &&
              line->most_tension_n == 30000);
    mooring_free(line);
    intake_clear(&intake);
}

Test(format, any_column_has_its_unit_and_an_angle_is_not_averaged_across_its_wrap) {
    const body *ship = ship_loaded("t,phi,load [kN]\n0,179,10\n1,-179,\n2,-170,30\n",
                                   "attitude: [phi, ~, ~], angles: degrees, time_offset: 10");
    error error;
    series *load = series_read(ship->recording, &(config_column){.name = "LOAD"}, &error);
    cr_assert_str_eq(load->unit, "kN");
    cr_assert(series_at(load, 11) == 20 && samples_coverage(&load->samples, 11) == DATA_GAP);
    series *roll = series_read(ship->recording, &(config_column){.number = 2}, &error);
    cr_assert_str_eq(roll->unit, "°");
    cr_assert_eq(series_at(roll, 10.4), 179);
    series_free(load), series_free(roll);
}

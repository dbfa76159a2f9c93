#include "common/memory.h"
#include "tests/support/shows.h"

#define ANGLES "attitude: [a, b, c], angles: degrees"
#define X_ONLY "position: [x, ~, ~]"

/* The textbook matrix, applied to a point. */
static dvec3 turned(char axis, double angle_deg, dvec3 p) {
    const double c = cos(radians(angle_deg)), s = sin(radians(angle_deg));
    if (axis == 'x')
        return (dvec3){p.x, c * p.y - s * p.z, s * p.y + c * p.z};
    return axis == 'y' ? (dvec3){c * p.x + s * p.z, p.y, c * p.z - s * p.x}
                       : (dvec3){c * p.x - s * p.y, s * p.x + c * p.y, p.z};
}

Test(track, every_order_is_the_product_of_its_matrices) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t i = 0; i < 120; i++) {
        const char *order = motion_order_names[i % 12];
        double angles[3];
        for (int j = 0; j < 3; j++)
            angles[j] = g_rand_double_range(random, -400, 400);
        dvec3 want = {1, 2, 3};
        for (int j = 2; j >= 0; j--)
            want = turned(order[j], angles[order[0] == order[2] ? j : order[j] - 'x'], want);
        const body *ship =
            ship_loaded(phrase_of("t,a,b,c\n0,%.17g,%.17g,%.17g\n", angles[0], angles[1], angles[2]).text,
                        phrase_of(ANGLES ", order: %s", order).text);
        assert_point(moved(ship, 0, 1, 2, 3), want.x, want.y, want.z, 1e-12);
    }
}

Test(track, a_unit_or_order_that_matters_is_never_guessed) {
    const char *two_axes = "t,a,b,c\n0,0,0,0\n1,10,20,0\n";
    assert_contains(ship_refusal(two_axes, "attitude: [a, b, c], order: zyx"), "add `angles: degrees` or");
    assert_contains(ship_refusal(two_axes, ANGLES), "show.yaml:3: the rotation order matters");
    assert_contains(ship_refusal("t,a (rad),b,c\n0,1,0,0\n", ANGLES), "`angles` is degrees, but");
    assert_point(moved(ship_loaded("t,a,b,c\n0,90,0,360\n1,0,90,0\n", ANGLES), 0, 0, 1, 0), 0, 0, 1, 1e-12);
}

Test(track, a_roll_through_180_degrees_takes_the_short_way) {
    const body *ship =
        ship_loaded("t,x,a\n1,0,170\n3,8,-170\n", X_ONLY ", attitude: [a, ~, ~], angles: degrees");
    const dvec3 want = turned('x', 175, (dvec3){0, 0, 1});
    assert_point(moved(ship, 1.5, 0, 0, 1), 2, want.y, want.z, 1e-12);
    assert_point(moved(ship, 2, 0, 0, 1), 4, 0, -1, 1e-12);
    assert_point(moved(ship, -5, 0, 0, 0), 0, 0, 0, 0);
    assert_point(moved(ship, 99, 0, 0, 0), 8, 0, 0, 0);
}

Test(track, quaternion_columns_are_listed_w_first_whatever_the_file_does) {
    const char *table = "t,qx,qy,qz,qw\n0,0,0,0.7071,0.7071\n";
    assert_point(moved(ship_loaded(table, "quaternion: [qw, qx, qy, qz]"), 0, 1, 0, 0), 0, 1, 0, 1e-12);
    assert_contains(ship_refusal(table, "quaternion: [qx, qy, qz, qw]"), "put 'qw' first");
    assert_contains(ship_refusal("t,a,b,c,d\n0,0,0,0,0\n", "quaternion: [a, b, c, d]"),
                    "run.csv:2: the quaternion's length");
}

Test(track, a_ship_heading_east_and_bow_up_in_ned_points_along_x_and_up) {
    const char *table = "t,n,e,d,a,b,c\n0,10,20,3,0,30,90\n1,10,20,3,90,0,0\n";
    const body *ship = ship_loaded(table, "position: [n, e, d], order: zyx, axes: ned, " ANGLES);
    assert_point(moved(ship, 0, 2, 0, 0), 20 + sqrt(3), 10, -3 + 1, 1e-12);
    /* Heading north and on her starboard side, her mast points east. */
    assert_point(moved(ship, 1, 0, 0, 1), 21, 10, -3, 1e-12);

    ship = ship_loaded(table, "position: [n, e, d], order: zyx, axes: z-down, " ANGLES);
    assert_point(moved(ship, 0, 2, 0, 0), 10, -20 - sqrt(3), -3 + 1, 1e-12);
}

Test(track, units_froude_scale_offset_and_sign_are_applied) {
    const body *ship =
        ship_loaded("t,x\n0,0\n2000,10\n",
                    "position: [x, -x, ~], lengths: ft, time_unit: ms, froude: 25, time_offset: 3");
    cr_assert_eq(samples_end(&ship->track->samples), 13);
    assert_point(moved(ship, 8, 0, 0, 0), 38.1, -38.1, 0, 1e-12);
}

Test(track, dates_count_from_the_earliest_sample_of_the_show) {
    scratch_write("late.csv", "t,x\n2024-01-01T09:00:10.5+09:00,1\n2024-01-01T09:00:20.5+09:00,2\n");
    scratch_write("early.csv", "t,x\n2023-12-31T23:59:59.5Z,1\n2024-01-01T00:00:30Z,2\n");
    const cast *cast =
        &show_loaded("bodies:\n- {name: a, model: hull.obj, up: z, motion: {file: late.csv, " X_ONLY "}}\n"
                     "- {name: b, model: hull.obj, up: z, motion: {file: early.csv, " X_ONLY "}}\n")
             ->cast;
    cr_assert(cast->start == 0 && cast->end == 30.5);
    cr_assert_eq(samples_start(&cast->bodies[0].track->samples), 11);
}

Test(track, latitude_and_longitude_become_metres_east_and_north) {
    const char *table = "t,lat,lon,hdg (deg)\n0,60,179.9995,90\n1,60.001,-179.9995,180\n2,91,181,511\n";
    const char *keys = "latitude: lat, longitude: lon, heading: hdg";
    assert_contains(ship_refusal(table, keys), "run.csv:4: latitude 91, longitude 181 is no place");

    /* At 60° on WGS 84 a degree of latitude is 111,412 m, and one of longitude 55,800 m. */
    const body *ship = ship_loaded(table, phrase_of("%s, missing: [91, 181]", keys).text);
    assert_point(moved(ship, 0, 1, 0, 0), 1, 0, 0, 1e-6);
    assert_point(moved(ship, 1, 1, 0, 0), 55.8, 111.412 - 1, 0, 0.005);
}

Test(track, a_heading_is_from_true_north_even_far_from_the_origin) {
    /* The last two rows lie on one meridian, so the bow must point from one to the other. */
    const body *ship = ship_loaded("t,lat,lon,hdg (deg)\n0,60,0,0\n1,60,2,0\n2,60.001,2,0\n",
                                   "latitude: lat, longitude: lon, heading: hdg");
    const dvec3 next = moved(ship, 2, 0, 0, 0);
    assert_point(moved(ship, 1, dvec3_length(dvec3_sub(next, moved(ship, 1, 0, 0, 0))), 0, 0), next.x, next.y,
                 0, 0.01);
}

Test(track, an_empty_cell_or_a_pause_is_a_gap_and_never_a_zero) {
    const char *table = "t,x\n1,11\n2,12\n3,\n4,14\n5,15\n6,NaN\n7,17\n8,18\n9,19\n30,40\n31,41\n";
    const body *ship = ship_loaded(table, X_ONLY ", missing: NaN");
    assert_point(moved(ship, 3, 0, 0, 0), 13, 0, 0, 1e-12);
    const struct {
        double time;
        coverage want;
    } cases[] = {{-1, DATA_NOT_YET}, {0, DATA_PRESENT},   {2, DATA_PRESENT},
                 {3, DATA_GAP},      {4.5, DATA_PRESENT}, {6, DATA_GAP},
                 {20, DATA_GAP},     {31, DATA_PRESENT},  {31.01, DATA_ENDED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert_eq(body_notice(ship, cases[i].time), cases[i].want, "at %g s", cases[i].time);

    cr_assert_eq(body_notice(ship_loaded(table, X_ONLY ", missing: NaN, gap: 21"), 20), DATA_PRESENT);
    ship = ship_loaded(table, X_ONLY ", missing: NaN, when_missing: hold");
    cr_assert(body_notice(ship, 99) == DATA_PRESENT && body_coverage(ship, 99) == DATA_ENDED);
}

Test(track, a_step_that_adapts_or_a_slower_channel_is_no_gap) {
    g_autoptr(GString) table = g_string_new("t,x\n");
    double time = 0;
    for (int i = 0; i < 400; i++) {
        time += i < 100 ? 1e-6 * pow(1.1, i) : (i < 300 ? 0.01 : 1);
        g_string_append_printf(table, "%.12g,%s\n", time, i % 4 ? "" : "1");
    }
    cr_assert_str_empty(warnings_of(show_loaded(ship_show(table->str, X_ONLY))));
}

Test(track, rows_out_of_order_are_sorted_or_replaced_only_on_request) {
    const char *table = "t,x\n0,0\n1,1\n2,2\n3,3\n1.5,9\n2.5,9\n";
    const body *ship = ship_loaded(table, X_ONLY ", overlap: later");
    cr_assert_eq(ship->track->samples.count, 4);
    assert_point(moved(ship, 3, 0, 0, 0), 9, 0, 0, 0);
    ship = ship_loaded(table, X_ONLY ", overlap: sort");
    cr_assert_eq(ship->track->samples.count, 6);
    assert_point(moved(ship, 2, 0, 0, 0), 2, 0, 0, 0);
}

Test(track, a_loggers_mark_for_no_data_is_not_played) {
    const char *table = "t,x\n0,1\n1,-9999.0\n2,-9999.0\n3,4\n";
    assert_contains(ship_refusal(table, X_ONLY),
                    "run.csv:3: column 2 'x' leaps to -9999; if that means no data");
    assert_point(moved(ship_loaded(table, X_ONLY ", missing: [-9999]"), 1, 0, 0, 0), 2, 0, 0, 1e-12);
    assert_point(moved(ship_loaded(table, X_ONLY ", missing: []"), 1, 0, 0, 0), -9999, 0, 0, 0);
    assert_point(moved(ship_loaded("t,x\n0,998\n1,999\n2,1000\n", X_ONLY), 1, 0, 0, 0), 999, 0, 0, 0);
}

Test(track, what_plays_but_is_likely_false_is_warned_of) {
    const char *const cases[][3] = {
        {"t,lat,lon\n0,60,5\n1,60.1,5\n", "latitude: lat, longitude: lon",
         "run.csv:3: warning: the body leaps 11141 m in 1 s"},
        {"t,Heading\n0,90\n", "attitude: [~, ~, 2], angles: degrees", "'Heading' is read as a yaw"},
        {"t,x\n2024-01-01T00:01:00,1\n2024-01-01T00:00:00,1\n", X_ONLY ", overlap: sort, gap: 9",
         "run.csv:3: warning: 1 gap in the data, of 60 s after this row"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *warnings = warnings_of(show_loaded(ship_show(cases[i][0], cases[i][1])));
        assert_contains(warnings, cases[i][2]);
    }
}

#include "tests/support/viewing.h"

#define POSED "time: t, position: [x, y, z], attitude: [roll, pitch, yaw], angles: degrees, order: zyx"
#define HEADER "t,x,y,z,roll,pitch,yaw\n"

static viewing still(const char *attitude, const char *more) {
    g_autofree char *text = g_strdup_printf(
        "bodies: {name: ship, model: hull.obj, up: z, attitude: %s}\nhud: {}\n%s", attitude, more);
    return viewing_at(production_of(text), 0);
}

/* X is forward, Y to port and Z up, so a right-handed roll lifts the port side, and a pitch lowers the bow.
 */
Test(readout, it_names_the_low_side_and_the_low_end) {
    viewing viewing = still("[12, 3, 0]", "");
    assert_says(viewing, "12.0° to starboard 3.0° by the bow");
    viewing = still("[-12, -3, 140]", "");
    assert_says(viewing, "12.0° to port 3.0° by the stern");
}

Test(readout, past_ninety_degrees_of_heel_the_trim_and_heading_stay_true) {
    viewing viewing = still("[135, 3, -40]", "");
    assert_says(viewing, "135.0° to starboard 3.0° by the bow 040°");
    viewing = still("[-170, -3, -40]", "");
    assert_says(viewing, "170.0° to port 3.0° by the stern 040°");
}

Test(readout, what_rounds_to_nothing_has_no_side) {
    assert_says(still("[0.04, -0.04, 0.2]", ""), "0.0° 0.0° 000°");
}

Test(readout, heading_runs_clockwise_from_the_north_that_it_states) {
    assert_says(still("[0, 0, 30]", ""), "330° north is +X");
    assert_says(still("[0, 0, 30]", "north: y"), "060° north is +Y");
    assert_says(still("[0, 0, 30]", "north: -y"), "240° north is −Y");
}

Test(readout, a_compass_heading_in_the_file_is_the_one_that_it_shows) {
    production *production = production_of(
        ship_show_with("t,lat,lon,hdg\n0,59,5,75\n1,59,5.0001,75\n",
                       "time: t, latitude: lat, longitude: lon, heading: hdg, angles: degrees", "hud: {}"));
    assert_says(viewing_at(production, 0), "075° north is +Y");
}

Test(readout, heel_counts_on_when_a_ship_rolls_right_over) {
    production *production = production_of(ship_show_with(
        HEADER "0,0,0,0,0,0,0\n1,0,0,0,-80,0,0\n2,0,0,0,-160,0,0\n3,0,0,0,130,0,0\n", POSED, "hud: {}"));
    assert_says(viewing_at(production, 2.5), "195.0° to port");
    assert_says(viewing_at(production, 3), "230.0° to port");
}

Test(readout, speed_is_over_the_ground_in_knots_or_metres_a_second) {
    production *production =
        production_of(ship_show_with(HEADER "0,0,0,0,0,0,0\n360,1111.2,1481.6,-900,0,0,0\n", POSED,
                                     "hud: {readings: [speed, {quantity: speed, unit: m/s}, height]}"));
    const viewing viewing = viewing_at(production, 360);
    assert_says(viewing, "10.0 kn 5.14 m/s −");
    assert_says(viewing, "900.00 m");
}

Test(readout, any_column_shows_in_any_script_and_an_empty_cell_is_not_zero) {
    production *production = production_of(ship_show_with(
        "t,x,rudder (deg)\n0,0,-20\n1,1,-10\n2,2,\n3,3,10\n4,4,10\n", "time: t, position: [x, ~, ~]",
        "hud: {readings: {column: rudder, label: 타각, decimals: 1, sides: [우현, 좌현]}}"));
    const viewing viewing = viewing_at(production, 0.5);
    assert_says(viewing, "타각");
    assert_says(viewing, "15.0° 좌현");
    assert_says(viewing_at(production, 2), "no data");
}

Test(readout, it_says_when_waves_are_decorative) {
    assert_says(still("[0, 0, 0]", "sea: {}"), "Waves are decorative");
    assert_silent_on(still("[0, 0, 0]", "sea: {steepness: 0}"), "decorative");
}

Test(readout, it_stands_square_to_the_eye_at_its_azimuth_and_elevation) {
    const viewing viewing =
        viewing_at(production_of("hud: {azimuth: 30, elevation: -10, size: 2}\n"
                                 "cameras: {name: c, position: [9, 9, 9], attitude: [0, 0, 90]}"),
                   0);
    const Scene__Sheet *sheet = viewing_find(viewing, "Time");
    const dvec3 origin = dvec3_from_vector(sheet->origin), right = dvec3_from_vector(sheet->right),
                up = dvec3_from_vector(sheet->up);
    const double level = cos(radians(10)), unit = dvec3_length(origin) * radians(2);
    assert_point(dvec3_unit(origin), level / 2, level * sqrt(0.75), -sin(radians(10)), 1e-6);
    assert_point(right, unit * sqrt(0.75), -unit / 2, 0, 1e-6);
    assert_point(dvec3_cross(right, dvec3_unit(origin)), up.x, up.y, up.z, 1e-6);
}

Test(readout, one_that_runs_off_the_screen_is_warned_of_and_ones_that_place_themselves_do_not) {
    assert_contains(warnings_of(production_script(production_of("hud: {azimuth: 89, elevation: 0}"))),
                    "show.yaml:1: warning: this is");
    cr_assert_str_empty(warnings_of(production_script(production_of("hud: [{}, {}, {}, {}, {}, {}]"))));
}

Test(readout, a_chart_keeps_a_one_row_spike_and_its_curve_stays_out_of_the_frame) {
    g_autoptr(GString) table = g_string_new("t,x,load\n");
    for (int row = 0; row <= 20000; row++)
        g_string_append_printf(table, "%d,0,%d\n", row, row == 12345 ? 7777 : row % 7);
    production *production = production_of(ship_show_with(table->str, "time: t, position: [x, ~, ~]",
                                                          "hud: {readings: {column: load, chart: true}}"));
    const viewing viewing = viewing_at(production, 5000);
    cr_assert_lt(viewing.frame.state_size, 1000);

    size_t count;
    const Scene__Sheet *backdrop = viewing_find(viewing, "7777");
    cr_assert_not_null(backdrop);
    const scene_mark *plot = viewing_records(viewing, backdrop->marks, sizeof *plot, &count);
    const scene_mark *cursor = viewing_records(
        viewing, viewing.state->sheets[viewing.state->n_sheets - 1]->marks, sizeof *cursor, &count);
    cr_assert_float_eq((cursor->from[0] - plot->from[0]) / (plot->to[0] - plot->from[0]), 0.25, 0.02);
}

Test(readout, slips_are_refused_with_the_line_and_a_remedy) {
    assert_contains(production_refusal("hud: {readings: [hell]}"), "show.yaml:1: ");
    assert_contains(production_refusal("hud: {readings: [heel]}"), "no body to measure");
    assert_contains(production_refusal("hud:"), "write `hud: {}`");
    assert_contains(production_refusal(ship_show_with("t,x (m)\n0,0\n1,1\n", "time: t, position: [x, ~, ~]",
                                                      "hud: {readings: {column: x, unit: ft}}")),
                    "`unit` converts nothing");
}

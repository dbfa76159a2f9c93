#include "master/compile/crowd_index.h"
#include "slave/scene/census.h"
#include "tests/support/easel.h"
#include "tests/support/viewing.h"

static const lens ahead = {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, .low = {-0.5f, -0.5f}, .high = {0.5f, 0.5f}};

static const census *census_at(production *production, double time, dvec3 camera) {
    static catalogue catalogue;
    static census census;
    error error;
    if (!catalogue.index) {
        cr_assert(catalogue_read(&catalogue, production_pack(production), &error), "%s", error.message);
        census = census_make(&catalogue);
    }
    census_take(&census, &(frame){.show_time = time, .camera.position = camera}, &ahead, NULL, 0);
    return &census;
}

Test(crowds, a_slave_places_a_model_as_the_master_does_at_map_coordinates_and_unix_times) {
    scratch_write("run.csv",
                  "time,id,east,north,heading (deg),r (deg)\n1700000000,a,5000000.001,7000000,350,0\n"
                  "1700000001,a,5000004.001,7000000,30,40\n");
    production *production = production_of(
        "exercises: {file: run.csv, roll: r, looks: {model: hull.obj, up: z, pivot: [1, 0, 0]}}\n");
    const dvec3 camera = {4999980, 7000000, 0};
    const pose played =
        body_pose_at(cast_find(&production_script(production)->cast, "a", 0, &(error){0}), 1700000000.25);
    assert_point(dvec3_sub(played.position, camera), 21.001, 0, 0, 1e-6);
    const census *census = census_at(production, 1700000000.25, camera);
    cr_assert(census->instance_count == 1 && census->symbol_count == 0);
    const dvec3 middle = dvec3_sub(pose_apply(played, (dvec3){-1, 0, 0}), camera);
    assert_point(dvec3_from_floats(census->instances->position), middle.x, middle.y, middle.z, 1e-5);
    float rotation[4];
    dquat_to_floats(played.rotation, rotation);
    cr_assert_arr_eq(census->instances->rotation, rotation, sizeof rotation);
    cr_assert_eq(census_at(production, 1700000001.01, camera)->instance_count, 0);
    census = census_at(production, 1700000000.25, (dvec3){4990000, 7000000, 0});
    cr_assert(census->instance_count == 0 && census->symbol_count == 1);
}

Test(crowds, a_slave_finds_all_that_is_in_view_and_looks_at_little_else) {
    enum { COUNT = 2000 };
    g_autoptr(GString) table = g_string_new("time,id,x,y\n");
    for (int i = 0; i < COUNT; i++)
        for (int time = i % 50; time <= i % 50 + 30; time += 2)
            g_string_append_printf(table, "%d,%d,%.3f,%.3f\n", time, i, (9000 + time) * cos(i),
                                   (9000 + time) * sin(i));
    scratch_write("run.csv", "%s", table->str);
    production *production = production_of("exercises: {file: run.csv, symbol: 0.05, looks: {shape: dot}}\n");
    for (int step = 0; step <= 160; step++) {
        const double time = step / 2.0;
        size_t least = 0, most = 0;
        for (int i = 0; i < COUNT; i++) {
            const double aside = fabs(remainder(i, 2 * M_PI)) - atan(0.5);
            const bool is_there = time >= i % 50 && time <= i % 50 + 30;
            least += is_there && aside < 0, most += is_there && aside < 0.001;
        }
        const census *census = census_at(production, time, (dvec3){0});
        cr_assert(census->symbol_count >= least && census->symbol_count <= most, "at %g s", time);
        cr_assert_lt(census->visited, COUNT / 6);
    }
}

Test(crowds, a_trail_reaches_back_for_its_span_and_not_across_a_silence) {
    g_autoptr(GString) table = g_string_new("time,id,x,y\n");
    for (int time = 0; time < 400; time += time == 100 ? 100 : 1)
        g_string_append_printf(table, "%d,a,2000,%d\n", time, time);
    scratch_write("run.csv", "%s", table->str);
    production *production = production_of("exercises: {file: run.csv, trail: 130}\n");
    const census *census = census_at(production, 390.5, (dvec3){0});
    cr_assert_float_eq(census->points[0].position[1], 390.5, 1e-3);
    cr_assert_float_eq(census->points[census->point_count - 1].position[1], 260.5, 4);
    cr_assert_lt(census->point_count, 12, "keys that lie close together are passed over");
    census = census_at(production, 250, (dvec3){0});
    cr_assert_float_eq(census->points[census->point_count - 1].position[1], 200, 4);
    census = census_at(production, 150, (dvec3){0});
    cr_assert_eq(census->point_count + census->symbol_count + census->instance_count, 0);
}

Test(crowds, only_the_nearest_on_the_screen_are_labelled) {
    scratch_write(
        "run.csv",
        "time,id,x,y,name\n0,1,900,300,Åland\n0,2,5000,0,Far\n0,3,-100,0,Behind\n0,4,1000,-300,Near\n"
        "9,5,500,0,Late\n");
    production *production =
        production_of("exercises: {file: run.csv, labels: 2}\ncameras: {name: c, position: [0, 0, 9]}\n");
    const viewing viewing = viewing_at(production, 0);
    assert_says(viewing, "Åland");
    assert_says(viewing, "Near");
    assert_silent_on(viewing, "Far");
    assert_silent_on(viewing, "Behind");
    assert_silent_on(viewing, "Late");
}

Test(crowds, no_label_goes_under_a_readout) {
    scratch_write("run.csv", "time,id,x,y,name\n0,1,1000,0,Under\n0,2,1000,-900,Beside\n");
    const char *show = "exercises: {file: run.csv, labels: 2}\ncameras: {name: c, position: [0, 0, 9]}\n";
    assert_says(viewing_at(production_of(show), 0), "Under");
    const viewing viewing = viewing_at(
        production_of(show_joined(show, "hud: {readings: time, azimuth: 0, elevation: 3, size: 4}")), 0);
    assert_says(viewing, "Beside");
    assert_silent_on(viewing, "Under");
}

static void add_crowd(pack_builder *builder, size_t looks_left_out) {
    static const scene_key keys[] = {{0, {1000, 200, 0}, {0, 0, 0, 1}}, {10, {1000, -200, 0}, {0, 0, 0, 1}}};
    static const scene_look looks[] = {{.colour = {255, 128, 0, 255}, .symbol = SCENE_SYMBOL_DISC}};
    crowd crowd = {.keys = keys, .key_count = 2, .looks = looks, .look_count = 1, .symbol_rad = 0.08f};
    crowd_index(&crowd, &(scene_stint){.key_count = 2}, 1);
    crowd.look_count -= looks_left_out;
    pack_add_crowd(builder, &crowd);
    crowd_index_clear(&crowd);
}

Test(crowds, a_symbol_is_drawn_in_its_colour_where_and_while_it_is_there) {
    easel *easel = easel_open(320, 180);
    add_crowd(easel->builder, 0);
    easel->frame.show_time = 7.5;
    cr_assert_leq(
        colour_difference(easel_colour_at(easel, (dvec3){1000, -100, 0}), (colour){255, 128, 0, 255}), 2);
    cr_assert_eq(easel_colour_at(easel, (dvec3){1000, -50, 0}).r, 0);
    easel->frame.show_time = 10.1;
    cr_assert_eq(easel_colour_at(easel, (dvec3){1000, -200, 0}).r, 0);
}

Test(crowds, a_pack_whose_crowd_points_outside_itself_is_refused) {
    pack_builder *builder = pack_begin();
    add_crowd(builder, 1);
    bundle pack = pack_finish(builder);
    catalogue catalogue;
    error error;
    cr_assert_not(catalogue_read(&catalogue, &pack, &error));
    assert_contains(error.message, "crowd 1");
    catalogue_clear(&catalogue);
    bundle_clear(&pack);
}

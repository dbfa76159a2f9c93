#include <criterion/criterion.h>

#include "tests/support/easel.h"

static const colour white = {255, 255, 255, 255};

Test(medium, the_waterline_is_at_the_seas_level_and_the_hull_fades_below_it) {
    easel *easel = easel_open(480, 270);
    easel->frame.camera.position = (dvec3){500000, 3800000, 106};
    easel_add_sea(easel, 100)->steepness = 0;
    easel_add_board(easel, 40, (float[]){-5, 5}, (float[]){-60, 5}, white, SCENE_UNLIT);

    cr_assert_eq(colour_difference(easel_colour_at(easel, (dvec3){40, 0, -5.8}), white), 0);
    const colour shallow = easel_colour_at(easel, (dvec3){40, 0, -6.25});
    const colour deep = easel_colour_at(easel, (dvec3){40, 0, -11});
    const colour lost = easel_colour_at(easel, (dvec3){40, 0, -24});
    cr_assert_lt(shallow.g, 200);
    cr_assert_gt(shallow.g, deep.g + 25);
    cr_assert_gt(deep.g, lost.g + 10);
}

Test(medium, haze_leaves_a_fiftieth_of_the_contrast_at_the_visibility) {
    easel *easel = easel_open(160, 90);
    easel_add_sky(easel);
    easel->state.sky->visibility_m = 2000;
    const float span[] = {-300, 300};
    scene_instance *board = easel_add_board(easel, 0, span, span, (colour){0, 0, 0, 255}, SCENE_UNLIT);
    board->position[0] = -10;
    const float sky = linear_from_srgb(easel_colour_at(easel, (dvec3){1, 0, -0.02}).g);
    for (int range_m = 500; range_m <= 2000; range_m *= 2) {
        board->position[0] = (float)range_m;
        const float seen = linear_from_srgb(easel_colour_at(easel, (dvec3){1, 0, -0.02}).g);
        cr_assert_float_eq(1 - seen / sky, pow(0.02, range_m / 2000.0), 0.025, "at %d m", range_m);
    }
}

static double column_difference(painting a, int column_a, painting b, int column_b) {
    double total = 0;
    for (int row = 0; row < a.height; row++)
        total += colour_difference(painting_at(a, column_a, row), painting_at(b, column_b, row));
    return total / a.height;
}

Test(medium, a_seam_is_no_more_of_a_step_than_any_two_columns) {
    easel *easel = easel_open(480, 270);
    easel->rig.eye = (dvec3){0.6, -0.8, 1.2};
    easel_add_sky(easel);
    easel_add_sea(easel, -12);
    easel_add_triangles(easel, (const float[][3]){{60, -10, -25}, {10, 70, -20}, {50, 60, 4}}, 3, white, 0);
    const painting left = easel_paint(easel, 0), centre = easel_paint(easel, 1);
    const double within =
        (column_difference(left, 478, left, 479) + column_difference(centre, 0, centre, 1)) / 2;
    cr_assert_lt(column_difference(left, 479, centre, 0), 1.3 * within);
    cr_assert_gt(column_difference(left, 470, centre, 0), 2 * within,
                 "there is detail enough to show a step");
}

Test(medium, waves_stay_in_their_place_in_the_world_far_from_its_origin) {
    easel *easel = easel_open(240, 135);
    easel_add_sky(easel);
    easel_add_sea(easel, -12);
    easel->rig.channels[0] = easel->rig.channels[2] = easel->rig.channels[1];
    /* The same eye in the world, reached by moving the camera one way and the viewer the other. */
    easel->frame.camera.position = (dvec3){500000, 3800000, 0};
    const painting first = easel_paint(easel, 1);
    easel->frame.camera.position.y += 0.37;
    const painting moved = easel_paint(easel, 1);
    easel->rig.eye.y -= 0.37, easel->frame.eye_offset.y = 0.37;
    easel->frame.camera.position.y = 3800000 - 0.37;
    const painting same = easel_paint(easel, 1);
    /* The nominal eye sets how finely waves are filtered, so the two differ a little. */
    cr_assert_lt(3 * column_difference(first, 120, same, 120), column_difference(first, 120, moved, 120));
}

Test(medium, distant_waves_do_not_shimmer) {
    easel *easel = easel_open(480, 270);
    easel_add_sky(easel);
    easel_add_sea(easel, -12);
    const painting before = easel_paint(easel, 1);
    easel->frame.camera.rotation =
        dquat_about((dvec3){0, 1, 0}, radians(0.18 / 4)); /* a quarter of a pixel */
    const painting after = easel_paint(easel, 1);
    /* The horizon is at row 78. Unfiltered, these rows would each hold several waves and change at random. */
    double change = 0;
    for (int i = 0; i < 480 * 20; i++)
        change += colour_difference(painting_at(before, i % 480, 81 + i / 480),
                                    painting_at(after, i % 480, 81 + i / 480));
    cr_assert_lt(change / (480 * 20), 2);
}

static void add_dry_box(Scene__Sea *sea, const float low[3], const float high[3]) {
    static scene_plane planes[6];
    static Scene__DryVolume volume = SCENE__DRY_VOLUME__INIT, *volumes[] = {&volume};
    for (int k = 0; k < 3; k++) {
        planes[k].normal[k] = 1, planes[k].offset = high[k];
        planes[3 + k].normal[k] = -1, planes[3 + k].offset = -low[k];
    }
    volume.planes = (ProtobufCBinaryData){sizeof planes, (uint8_t *)planes};
    sea->dry = volumes, sea->n_dry = 1;
}

Test(medium, a_deck_below_the_waterline_is_dry_only_within_its_dry_volume) {
    easel *easel = easel_open(240, 135);
    add_dry_box(easel_add_sea(easel, -8), (float[]){10, 0, -10}, (float[]){40, 20, 0});
    easel_add_triangles(easel, (const float[][3]){{10, -40, -10}, {10, 40, -10}, {60, 0, -10}}, 3, white,
                        SCENE_UNLIT);
    cr_assert_eq(colour_difference(easel_colour_at(easel, (dvec3){25, 5, -10}), white), 0);
    cr_assert_lt(easel_colour_at(easel, (dvec3){25, -5, -10}).r, 160);
}

Test(medium, an_eye_in_a_dry_hold_sees_the_open_sky) {
    easel *easel = easel_open(160, 90);
    easel_add_sky(easel);
    const dvec3 upwards = {10, 0, 2};
    const colour sky = easel_colour_at(easel, upwards);
    Scene__Sea *sea = easel_add_sea(easel, 1);
    cr_assert_gt(colour_difference(easel_colour_at(easel, upwards), sky), 30);
    add_dry_box(sea, (float[]){-9, -9, -2}, (float[]){9, 9, 4});
    cr_assert_leq(colour_difference(easel_colour_at(easel, upwards), sky), 1);
}

Test(medium, under_water_a_wreck_shows_clearly_at_eighty_metres) {
    easel *easel = easel_open(160, 90);
    easel_add_sea(easel, 50);
    easel_add_board(easel, 80, (float[]){0, 30}, (float[]){-10, 10}, white, SCENE_UNLIT);
    easel_add_board(easel, 1500, (float[]){-200, 0}, (float[]){-200, 20}, white, SCENE_UNLIT);
    const colour water = easel_colour_at(easel, (dvec3){80, -30, -4});
    cr_assert_gt(water.b, water.r + 30);
    cr_assert_gt(colour_difference(easel_colour_at(easel, (dvec3){80, 15, -4}), water), 80);
    cr_assert_leq(colour_difference(easel_colour_at(easel, (dvec3){80, -5, -4}), water), 2);
}

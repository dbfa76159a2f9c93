#include <criterion/criterion.h>

#include "tests/support/easel.h"

Test(output, overlapping_channels_light_sums_to_one) {
    easel *easel = easel_open(280, 40);
    easel->state.background = 0xffffffff;
    easel->rig.gamma = 2.4;
    /* Four pixels a degree, so the last 40 columns of one channel are the first 40 of the next. */
    for (size_t i = 0; i < 3; i++) {
        easel->rig.channels[i].azimuth_deg[0] = -95 + 60.0 * (double)i;
        easel->rig.channels[i].azimuth_deg[1] = -25 + 60.0 * (double)i;
    }
    const painting left = easel_paint(easel, 0), centre = easel_paint(easel, 1);
    for (int column = 0; column < 40; column++) {
        const double light = pow(painting_at(left, 240 + column, 9).g / 255.0, 2.4) +
                             pow(painting_at(centre, column, 9).g / 255.0, 2.4);
        cr_assert_float_eq(light, 1, 0.01, "column %d", column);
    }
    cr_assert_lt(painting_at(centre, 0, 9).g, 50);
    cr_assert_eq(painting_at(centre, 41, 9).g, 255);
    cr_assert_eq(painting_at(left, 0, 9).g, 255);
}

Test(output, a_small_window_shows_what_a_channel_of_its_size_would) {
    easel *easel = easel_open(160, 90);
    easel_add_sky(easel);
    easel_add_sea(easel, -9);
    easel_add_triangles(easel, (const float[][3]){{30, -9, -12}, {30, 12, -3}, {30, 0, 4}}, 3,
                        (colour){255, 0, 0, 255}, 0);
    const painting native = easel_paint(easel, 1);
    for (size_t i = 0; i < 3; i++)
        easel->rig.channels[i].width = 640, easel->rig.channels[i].height = 360;
    const painting scaled = easel_paint(easel, 1);
    int total = 0;
    for (int i = 0; i < 160 * 90; i++)
        total += colour_difference(native.pixels[i], scaled.pixels[i]);
    cr_assert_lt(total, 160 * 90, "%d", total);
}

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

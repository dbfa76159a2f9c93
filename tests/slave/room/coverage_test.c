#include "slave/room/coverage.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(coverage, holds_every_visible_point_of_a_triangle_that_passes_behind_the_eye) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int seen = 0;
    for (int trial = 0; trial < 2000; trial++) {
        vec3 corners[3], point = {0};
        for (int i = 0; i < 9; i++)
            corners[i / 3][i % 3] = (float)g_rand_double_range(random, -2, 4);
        for (int i = 0; i < 3; i++)
            glm_vec3_muladds(corners[i], (float)g_rand_double(random), point);
        const float x = point[0] / point[2], y = point[1] / point[2];
        if (point[2] < 0.2f || x < 0 || x >= 1 || y < 0 || y >= 1)
            continue;
        const cells around = cells_around(corners, 3, 0);
        cr_assert(x * 64 >= around.from[0] && x * 64 <= around.to[0] && y * 64 >= around.from[1] &&
                  y * 64 <= around.to[1]);
        seen++;
    }
    cr_assert_gt(seen, 200);
}

Test(coverage, gives_back_each_cell_once) {
    coverage covered = {0};
    coverage_add(&covered, (cells){{0, 2}, {64, 4}});
    coverage_add(&covered, (cells){{10, 0}, {13, 64}});
    int count = 0;
    for (cells next; !cells_empty(next = coverage_take(&covered));)
        count += (next.to[0] - next.from[0]) * (next.to[1] - next.from[1]);
    cr_assert_eq(count, 64 * 2 + 3 * 62);
}

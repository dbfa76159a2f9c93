#include "slave/scene/sieve.h"

#include <criterion/criterion.h>
#include <glib.h>

#include "common/memory.h"
#include "tests/support/easel.h"

/* Sifts one triangle against a wall at depth 10 with a slit two texels wide down its middle. Points are
 * homogeneous image positions. */
static bool shows(const vec3 a, const vec3 b, const vec3 c) {
    static const placement as_given = {.image_from_model = GLM_MAT3_IDENTITY_INIT};
    vec3 positions[] = {{-1, -1, 10},       {4.9f, -1, 10},     {4.9f, 11, 10},    {-1, 11, 10},
                        {5.1f, -1, 10},     {11, -1, 10},       {11, 11, 10},      {5.1f, 11, 10},
                        {a[0], a[1], a[2]}, {b[0], b[1], b[2]}, {c[0], c[1], c[2]}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 7, 6, 8, 9, 10};
    sieve *sieve = sieve_create();
    static const medium air = {.eye_height_m = INFINITY};
    sieve_begin(sieve, &air, &(lens){.texels = {101, 99}, .is_antialiased = true});
    sieve_add(sieve, &(sieve_triangles){&as_given, positions, indices, COUNT_OF(indices)}, &(coverage){0});
    sieve_settle(sieve);
    static sieve_result kept;
    sieve_sift(sieve, &(sieve_triangles){&as_given, positions, indices, 12}, &kept);
    cr_assert_eq(kept.whole_count + kept.cropped_count, 4);
    sieve_sift(sieve, &(sieve_triangles){&as_given, positions, indices + 12, 3}, &kept);
    const size_t count = kept.whole_count + kept.cropped_count;
    sieve_destroy(sieve);
    return count;
}

Test(sieve, drops_only_what_is_wholly_hidden) {
    cr_assert_not(shows((vec3){1, 1, 20}, (vec3){7, 1, 20}, (vec3){1, 25, 20}), "across the wall's diagonal");
    cr_assert_not(shows((vec3){15, 9, 20}, (vec3){15.2f, 9, 20}, (vec3){15, 9.2f, 20}), "a speck");
    cr_assert(shows((vec3){1, 1, 20}, (vec3){16, 1, 20}, (vec3){1, 18, 20}), "through the slit");
    cr_assert(shows((vec3){1, 1, 20}, (vec3){7, 1, 20}, (vec3){1, 8, 9.9f}), "poking through");
    cr_assert(shows((vec3){1, 1, 20}, (vec3){7, 1, 20}, (vec3){1, 1, -3}), "from behind the eye");
}

Test(sieve, marks_the_cells_that_a_triangle_touches_and_those_that_it_fills) {
    static const placement as_given = {.image_from_model = GLM_MAT3_IDENTITY_INIT};
    static const medium air = {.eye_height_m = INFINITY};
    sieve *sieve = sieve_create();
    sieve_begin(sieve, &air, &(lens){.texels = {640, 640}});
    coverage covered = {0}, opaque = {0}, unveiled = {0};
    sieve_add(sieve,
              &(sieve_triangles){&as_given, (vec3[]){{0, 0, 10}, {10, 0, 10}, {0, 10, 10}},
                                 (uint32_t[]){0, 1, 2}, 3},
              &covered);
    sieve_settle(sieve);
    sieve_find_opaque(sieve, (vec3){0}, &opaque);
    sieve_find_opaque(sieve, (vec3){0.4f, 0, 0}, &unveiled); /* which meets it a quarter of the way across */
    sieve_destroy(sieve);
    for (int row = 0; row < COVERAGE_CELLS; row++) {
        for (int column = 0; column < COVERAGE_CELLS; column++) {
            const int beyond = row + column + 1 - COVERAGE_CELLS; /* 0 where the long edge halves the cell */
            cr_assert(covered.rows[row] >> column & 1 ? beyond <= 2 : beyond > 0);
            cr_assert(opaque.rows[row] >> column & 1 ? beyond < 0 : beyond >= -2);
            cr_assert(unveiled.rows[row] >> column & 1 ? column < 16 : column >= 15 || beyond >= -2);
        }
    }
}

/* Whether a wall fills the middle of an image, when a gap runs across it between two places, in texels. */
static bool passes_for_closed(int axis, float from, float to, bool is_antialiased) {
    static const placement as_given = {.image_from_model = GLM_MAT3_IDENTITY_INIT};
    static const medium air = {.eye_height_m = INFINITY};
    const float edges[] = {-1, from / 64, to / 64, 2};
    vec3 positions[8];
    for (int i = 0; i < 8; i++)
        positions[i][axis] = edges[i / 2], positions[i][!axis] = i % 2 ? 2 : -1, positions[i][2] = 1;
    static const uint32_t indices[] = {0, 1, 2, 1, 2, 3, 4, 5, 6, 5, 6, 7};
    sieve *sieve = sieve_create();
    sieve_begin(sieve, &air, &(lens){.texels = {64, 64}, .is_antialiased = is_antialiased});
    sieve_add(sieve, &(sieve_triangles){&as_given, positions, indices, COUNT_OF(indices)}, &(coverage){0});
    sieve_settle(sieve);
    coverage opaque = {0};
    sieve_find_opaque(sieve, (vec3){0}, &opaque);
    sieve_destroy(sieve);
    return coverage_holds(&opaque, (cells){{32, 32}, {33, 33}});
}

Test(sieve, finds_a_level_or_upright_slit_wherever_it_lies_between_texels) {
    for (int axis = 0; axis < 2; axis++) {
        for (int step = 0; step < 40; step++) {
            const float from = 30 + 0.1f * (float)step;
            cr_assert(passes_for_closed(axis, from, from, true), "with no gap at %g", from);
            cr_assert_not(passes_for_closed(axis, from, from + 0.3f, true), "at %g", from);
        }
        cr_assert_not(passes_for_closed(axis, 32.45f, 32.55f, false), "a single sample is at the centre");
    }
}

Test(sieve, leaves_a_crowded_picture_as_it_was_above_and_below_the_sea) {
    easel *easel = easel_open(400, 225);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int model = 0; model < 24; model++) {
        float corners[3 * 60][3];
        const double size = 0.3 * pow(1.17, model);
        for (size_t i = 0; i < COUNT_OF(corners); i += 3) {
            const dvec3 middle = dvec3_scale(
                direction_at(g_rand_double_range(random, -60, 60), g_rand_double_range(random, -40, 20)),
                g_rand_double_range(random, 8, 70));
            for (size_t k = 0; k < 9; k++)
                corners[i + k / 3][k % 3] = (float)((double[]){middle.x, middle.y, middle.z}[k % 3] +
                                                    size * g_rand_double_range(random, -1, 1));
        }
        const uint8_t shade = (uint8_t)(10 * model);
        easel_add_triangles(easel, corners, COUNT_OF(corners),
                            (colour){shade, (uint8_t)(255 - shade), (uint8_t)(7 * shade), 255}, 0);
    }
    easel_add_sky(easel);
    Scene__Sea *sea = easel_add_sea(easel, 0);
    const double levels[] = {-1000, -4, 3};
    for (int step = 0; step < 3; step++) {
        sea->level = levels[step];
        easel->frame.camera.rotation = dquat_about((dvec3){0.6, 0, 0.8}, 0.3 * step);
        easel->sift = false;
        const painting whole = easel_paint(easel, 1);
        easel->sift = true;
        const painting sifted = easel_paint(easel, 1);
        int changed = 0;
        for (int i = 0; i < whole.width * whole.height; i++)
            changed += colour_difference(whole.pixels[i], sifted.pixels[i]) > 2; /* each is rounded twice */
        cr_assert_lt(changed, 20, "%d pixels changed", changed); /* in gaps narrower than a texel */
    }
}

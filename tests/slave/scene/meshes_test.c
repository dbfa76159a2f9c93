#include <criterion/criterion.h>
#include <glib.h>

#include "common/memory.h"
#include "tests/support/easel.h"

static const colour white = {255, 255, 255, 255}, red = {255, 0, 0, 255}, green = {0, 255, 0, 255};
static const float everywhere[] = {-1e5f, 1e5f};

Test(meshes, unlit_colours_and_the_background_reach_the_screen_unchanged) {
    easel *easel = easel_open(64, 36);
    scene_instance *board =
        easel_add_board(easel, 10, (float[]){0, 9}, (float[]){-9, 9}, white, SCENE_UNLIT | SCENE_PAINTED);
    static const colour colours[] = {
        {255, 128, 0, 255}, {1, 2, 254, 255}, {18, 52, 86, 255}, {200, 10, 33, 255}};
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        const colour behind = colours[(i + 1) % COUNT_OF(colours)];
        board->colour = colours[i];
        easel->state.background = colour_pack(behind);
        const painting picture = easel_paint(easel, 1);
        for (int row = 0; row < 36; row++) {
            cr_assert_leq(colour_difference(painting_at(picture, 10, row), colours[i]), 1, "colour %zu", i);
            cr_assert_eq(colour_difference(painting_at(picture, 50, row), behind), 0);
        }
    }
}

Test(meshes, edges_are_antialiased_in_linear_light) {
    easel *easel = easel_open(320, 180);
    /* Slats far thinner than a pixel, which fill half of the view: half the light, not half the signal. */
    enum { SLATS = 900 };
    float corners[6 * SLATS][3];
    for (int i = 0; i < 6 * SLATS; i++) {
        const int corner = i % 6 < 3 ? i % 6 : 6 - i % 6, slat = i / 6;
        const float z = corner >= 2 ? 3 : -3;
        corners[i][0] = 10, corners[i][1] = -6 + 0.0131f * ((float)slat + (corner % 2 ? 0.5f : 0)) + 0.1f * z,
        corners[i][2] = z;
    }
    easel_add_triangles(easel, corners, COUNT_OF(corners), white, SCENE_UNLIT);
    const painting picture = easel_paint(easel, 1);
    double light = 0;
    int between = 0;
    for (int i = 0; i < 100 * 40; i++) {
        const uint8_t value = painting_at(picture, 110 + i % 100, 40 + i / 100).g;
        light += linear_from_srgb(value) / (100 * 40);
        between += value > 20 && value < 250;
    }
    cr_assert_float_eq(light, 0.5, 0.02);
    cr_assert_gt(between, 3600);
}

Test(meshes, shows_from_a_fifth_of_a_metre_to_twenty_kilometres) {
    easel *easel = easel_open(160, 90);
    easel_add_board(easel, 0.2f, (float[]){0.02f, 0.06f}, (float[]){-0.02f, 0.02f}, red, SCENE_UNLIT);
    easel_add_board(easel, 20000, (float[]){-4000, 9000}, (float[]){-2000, 2000}, green, SCENE_UNLIT);
    cr_assert_eq(colour_difference(easel_colour_at(easel, (dvec3){0.2, 0.04, 0}), red), 0);
    cr_assert_eq(colour_difference(easel_colour_at(easel, (dvec3){20000, -2000, 0}), green), 0);
}

static void assert_all(painting picture, colour wanted) {
    for (int i = 0; i < picture.width * picture.height; i++)
        cr_assert_eq(colour_difference(picture.pixels[i], wanted), 0, "pixel %d", i);
}

Test(meshes, surfaces_five_centimetres_apart_are_distinct_at_a_kilometre) {
    easel *easel = easel_open(320, 180);
    const float span[] = {-900, 900};
    scene_instance *first = easel_add_board(easel, 0, span, span, red, SCENE_UNLIT);
    scene_instance *second = easel_add_board(easel, 0, (float[]){-950, 850}, span, green, SCENE_UNLIT);
    easel->frame.camera.rotation = dquat_about((dvec3){0, 0, 1}, radians(4));
    first->position[0] = 1000, second->position[0] = 1000.05f;
    assert_all(easel_paint(easel, 1), red);
    second->position[0] = 999.95f;
    assert_all(easel_paint(easel, 1), green);
}

Test(meshes, a_floor_from_underfoot_to_far_away_has_no_crack) {
    easel *easel = easel_open(320, 180);
    easel->frame.camera.rotation = dquat_about((dvec3){0, 1, 0}, radians(25));
    easel_add_triangles(easel, (const float[][3]){{-50, -900, -9}, {-50, 900, -9}, {900, 0, -9}}, 3, green,
                        SCENE_UNLIT);
    assert_all(easel_paint(easel, 1), green);
}

Test(meshes, winding_does_not_change_the_light) {
    easel *easel = easel_open(160, 90);
    const float corners[][3] = {{9, 1, -2}, {11, 4, -2}, {11, 1, 2}, {9, -4, -2}, {11, -4, 2}, {11, -1, -2}};
    easel_add_triangles(easel, corners, 6, white, 0);
    const colour one_way = easel_colour_at(easel, (dvec3){10.3, 2, -0.7});
    cr_assert_leq(colour_difference(one_way, easel_colour_at(easel, (dvec3){10.3, -3, -0.7})), 6);

    easel->state.sun->x *= -1, easel->state.sun->y *= -1, easel->state.sun->z *= -1;
    cr_assert_gt(one_way.g, easel_colour_at(easel, (dvec3){10.3, 2, -0.7}).g + 40,
                 "the sunny side is brighter");
}

static void add_poster(easel *easel, model_image *image, float repeats, model_alpha alpha) {
    model_mesh mesh = {.vertex_count = 4,
                       .index_count = 6,
                       .positions = (float[][3]){{10, 2, 1}, {10, -2, 1}, {10, -2, -3}, {10, 2, -3}},
                       .uvs = (float[][2]){{0, 0}, {repeats, 0}, {repeats, repeats}, {0, repeats}},
                       .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                       .colour = white,
                       .alpha = alpha,
                       .unlit = true};
    easel_add_model(easel, &(model){1, 1, &mesh, image});
}

Test(meshes, a_texture_is_the_right_way_up_and_cut_out_by_its_alpha) {
    easel *easel = easel_open(160, 90);
    add_poster(easel, &(model_image){2, 2, (colour[]){red, green, white, {255, 255, 255, 0}}, true}, 1,
               MODEL_CUTOUT);
    cr_assert_eq(colour_difference(easel_colour_at(easel, (dvec3){10, 1.6, 0.6}), red), 0);
    cr_assert_eq(colour_difference(easel_colour_at(easel, (dvec3){10, -1.6, 0.6}), green), 0);
    cr_assert_eq(colour_difference(easel_colour_at(easel, (dvec3){10, 1.6, -2.6}), white), 0);
    cr_assert_eq(easel_colour_at(easel, (dvec3){10, -1.6, -2.6}).r, 0);
}

Test(meshes, a_distant_chequer_fades_to_half_its_light) {
    easel *easel = easel_open(160, 90);
    const colour black = {0, 0, 0, 255};
    add_poster(easel, &(model_image){2, 2, (colour[]){white, black, black, white}, false}, 173, MODEL_OPAQUE);
    const painting picture = easel_paint(easel, 1);
    for (int column = 60; column < 100; column++)
        cr_assert_leq(abs(painting_at(picture, column, 35).g - 188), 2);
}

Test(meshes, a_ghost_has_one_tint_however_many_surfaces_it_has) {
    easel *easel = easel_open(160, 90);
    const float corners[][3] = {{20, -9, -9}, {20, 9, -9}, {20, 0, 9}, {10, -4, -4}, {10, 0, -4}, {10, 0, 4}};
    easel_add_triangles(easel, corners, 6, red, SCENE_UNLIT)->colour.a = 128;
    easel_add_board(easel, 30, everywhere, everywhere, green, SCENE_UNLIT);
    const colour half = {188, 188, 0, 255};
    cr_assert_leq(colour_difference(easel_colour_at(easel, (dvec3){10, -1, -2}), half), 2);
    cr_assert_leq(colour_difference(easel_colour_at(easel, (dvec3){10, 1, -2}), half), 2);
}

Test(meshes, a_body_hides_a_ghost_that_coincides_with_it) {
    easel *easel = easel_open(160, 90);
    const float span[] = {-200, 200};
    easel_add_board(easel, 80, span, span, red, SCENE_UNLIT)->colour.a = 128;
    easel_add_board(easel, 80, (float[]){-150, 210}, span, green, SCENE_UNLIT);
    easel->frame.camera.rotation = dquat_about((dvec3){0, 0, 1}, radians(20));
    assert_all(easel_paint(easel, 1), green);
}

/* The near half of a ball at 1 km, fine enough to be given coarser levels. */
static void add_dome(easel *easel, double radius_m, uint32_t side, colour paint) {
    g_autofree float(*positions)[3] = allocate((size_t)side * side, sizeof *positions);
    g_autofree uint32_t *indices = allocate((size_t)side * side, 6 * sizeof *indices);
    model_mesh mesh = {.vertex_count = (size_t)side * side,
                       .positions = positions,
                       .indices = indices,
                       .colour = paint,
                       .image = -1,
                       .unlit = true};
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t column = i % side, row = i / side;
        dvec3_to_floats(
            dvec3_scale(direction_at(120 + 120.0 * column / (side - 1), 120.0 * row / (side - 1) - 60),
                        radius_m),
            positions[i]);
        const uint32_t corners[] = {i, i - 1, i - side, i - 1, i - side - 1, i - side};
        for (int k = 0; column && row && k < 6; k++)
            indices[mesh.index_count++] = corners[k];
    }
    easel_add_model(easel, &(model){.mesh_count = 1, .meshes = &mesh})->position[0] = 1000;
}

Test(meshes, coarser_levels_keep_curved_shells_five_centimetres_apart_at_a_kilometre) {
    easel *easel = easel_open(960, 540);
    add_dome(easel, 30, 190, red);
    add_dome(easel, 30.05, 170, green);
    const painting picture = easel_paint(easel, 1);
    int outer = 0, inner = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        outer += picture.pixels[i].g > 128,
            inner += picture.pixels[i].r > 0 && picture.pixels[i].g > 250 - picture.pixels[i].r;
    cr_assert_gt(outer, 1000);
    cr_assert_lt(inner, 4, "the inner shell shows in %d of %d pixels", inner, outer);
}

Test(meshes, instances_of_one_model_each_keep_their_place_and_colour) {
    easel *easel = easel_open(240, 135);
    const float span[] = {-0.4f, 0.4f};
    scene_instance *instances = easel_add_board(easel, 0, span, span, white, SCENE_UNLIT);
    const scene_instance model = *instances;
    easel->state.instances.len = 9 * sizeof model;
    for (int i = 0; i < 9; i++) {
        instances[i] = model;
        instances[i].position[0] = i % 2 ? 20 : 40,
        instances[i].position[1] = (float)(i - 4) * (i % 2 ? 1.5f : 3);
        instances[i].colour = (colour){(uint8_t)(25 * i), 200, 0, 255};
        instances[i].flags |= i == 4 ? 0 : SCENE_PAINTED;
    }
    for (int i = 0; i < 18; i++) {
        easel->sift = i >= 9;
        const scene_instance *instance = &instances[i % 9];
        const colour seen = easel_colour_at(easel, dvec3_from_floats(instance->position));
        cr_assert_leq(colour_difference(seen, i % 9 == 4 ? white : instance->colour), 1, "instance %d", i);
    }
}

Test(meshes, a_shadow_falls_where_the_suns_rays_put_it) {
    easel *easel = easel_open(480, 270);
    easel_add_triangles(easel, (const float[][3]){{-9000, -9000, -6}, {-9000, 9000, -6}, {9000, 0, -6}}, 3,
                        white, 0);
    /* The sun is towards (-0.64, 0.48, 0.6), so from 3 m up a shadow lies (3.2, -2.4) further on. */
    scene_instance *roof =
        easel_add_triangles(easel, (const float[][3]){{10, 3, -3}, {10, 6, -3}, {13, 3, -3}}, 3, red, 0);
    const colour sunny = easel_colour_at(easel, (dvec3){14, 1.4, -6});

    Scene__Vector centre = SCENE__VECTOR__INIT;
    centre.x = 12, centre.z = -5;
    Scene__Shadows shadows = SCENE__SHADOWS__INIT;
    shadows.centre = &centre, shadows.radius_m = 40;
    easel->state.shadows = &shadows;
    static const struct {
        double x, y;
        bool shaded;
    } probes[] = {{14, 1.4, true},   {13.45, 1.4, true}, {12.95, 1.4, false}, {14, 0.75, true},
                  {14, 0.45, false}, {30, -9, false},    {120, 0, false}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const int darker = sunny.g - easel_colour_at(easel, (dvec3){probes[i].x, probes[i].y, -6}).g;
        cr_assert(probes[i].shaded ? darker > 50 : darker < 10, "probe %zu is darker by %d", i, darker);
    }
    roof->flags = SCENE_SHADOWLESS;
    cr_assert_leq(colour_difference(easel_colour_at(easel, (dvec3){14, 1.4, -6}), sunny), 1);
}

#include <png.h>

#include "master/import/model/terrain.h"
#include "tests/support/machines.h"

#define HEIGHTS "heights: map.png, size: [20, 10], range: [-1, 3]"

static void write_png(const char *name, uint32_t format, uint32_t width, uint32_t height,
                      const void *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    cr_assert(png_image_write_to_file(&image, scratch_path(name), false, pixels, 0, NULL));
}

Test(ground, a_height_map_lies_as_a_map_does_keeps_16_bits_and_is_not_covered_by_its_plane) {
    write_png("map.png", PNG_FORMAT_LINEAR_Y, 3, 3,
              (uint16_t[]){65535, 16384, 16384, 16384, 0, 16384, 16384, 16384, 16385});
    const show *show = show_loaded("ground: {" HEIGHTS "}")->show;
    intake intake = intake_make();
    terrain terrain;
    cr_assert(terrain_read(&terrain, show->ground, (model_image){0}, &intake, &(error){0}));
    const model_mesh *plane = terrain.model.meshes, *relief = plane + 1;
    assert_point(dvec3_from_floats(relief->positions[0]), -10, 5, 3, 1e-6);
    assert_point(dvec3_from_floats(relief->positions[4]), 0, 0, -1, 1e-6);
    assert_point(dvec3_from_floats(relief->positions[8]), 10, -5, -1 + 4 * 16385 / 65535.0, 1e-6);
    cr_assert_float_eq(terrain.level, -1 + 4 * 16384 / 65535.0, 1e-12);

    double area = 0; /* seen from above */
    for (const uint32_t *corner = plane->indices; corner < plane->indices + plane->index_count; corner += 3) {
        const dvec3 first = dvec3_from_floats(plane->positions[corner[0]]);
        area += fabs(dvec3_cross(dvec3_sub(dvec3_from_floats(plane->positions[corner[1]]), first),
                                 dvec3_sub(dvec3_from_floats(plane->positions[corner[2]]), first))
                         .z) /
                2;
    }
    cr_assert_float_eq(area, (2.0 * TERRAIN_REACH_M + 20) * (2.0 * TERRAIN_REACH_M + 10) - 20 * 10, 1e-3);
    model_clear(&terrain.model);
    intake_clear(&intake);
}

Test(ground, a_map_that_gives_no_heights_is_refused) {
    write_png("map.png", PNG_FORMAT_RGB, 2, 2, (uint8_t[12]){200, 10, 10});
    assert_contains(production_refusal("ground: {" HEIGHTS "}"), "map.png: it is in colour");
    assert_contains(production_refusal("ground: {heights: map.png}"), "an image has no scale");
    scratch_write("map.png", "1,2\n3,4\n");
    assert_contains(production_refusal("ground: {" HEIGHTS "}"), "it is not a readable image");
    assert_contains(production_refusal("ground: {texture: map.png}"), "it is not a PNG");
}

Test(ground, a_plane_keeps_under_a_far_camera_by_whole_tiles_and_a_model_stays_where_it_is_put) {
#define FAR_CAMERA "\ncameras: [{name: c, position: [100001, -3, 7]}]"
    size_t count;
    const scene_instance *drawn =
        viewing_instances(viewing_at(production_of("ground: {tile: 4}" FAR_CAMERA), 0), &count);
    assert_point(dvec3_from_floats(drawn->position), -1, -1, -7, 1e-6);
    drawn = viewing_instances(
        viewing_at(production_of("ground: {model: hull.obj, up: z, position: [100000, 0, 2]}" FAR_CAMERA), 0),
        &count);
    assert_point(dvec3_from_floats(drawn->position), -1, 3, -5, 1e-6);
}

Test(ground, shadows_come_with_it_and_follow_the_mover_by_whole_texels) {
#define MOVER "position: [x, y, ~]"
    const char *table = "t,x,y\n0,0,0\n1,50,20\n";
    cr_assert_null(viewing_at(production_of(ship_show(table, MOVER)), 0).state->shadows);
    cr_assert_null(viewing_at(production_of(ship_show_with(table, MOVER, "ground: {shadows: false}")), 0)
                       .state->shadows);
    production *production = production_of(ship_show_with(
        table, MOVER, "ground: {shadow_radius: 102.4}\nsky: {sun_azimuth: 0, sun_elevation: 30}"));
    for (int i = 0; i < 8; i++) {
        const double time = 0.1234 * i;
        const viewing viewing = viewing_at(production, time);
        const dvec3 centre =
            dvec3_add(dvec3_from_vector(viewing.state->shadows->centre), viewing.frame.camera.position);
        assert_point(centre, 50 * time, 20 * time, 0, 0.08);
        /* Texels are 0.1 m, along Y and along the direction 30° back from straight up. */
        cr_assert_float_eq(remainder(centre.y, 0.1), 0, 1e-4);
        cr_assert_float_eq(remainder(centre.z * cos(M_PI / 6) - centre.x / 2, 0.1), 0, 1e-4);
    }
}

static const char *checked_ground(const char *keys) {
    scratch_write("show.yaml", "ground: {heights: map.png, size: [20, 10], %s}", keys);
    return cyclorama("check", "show.yaml").out;
}

Test(ground, a_cached_height_map_gives_way_to_a_changed_image_or_key) {
    write_png("map.png", PNG_FORMAT_GRAY, 2, 2, (uint8_t[]){0, 0, 0, 255});
    assert_contains(checked_ground("range: [-1, 3]"), "from z -1 to 3 m");
    cr_assert(g_file_test(scratch_path("cache/cyclorama/models"), G_FILE_TEST_IS_DIR));
    assert_contains(checked_ground("range: [-1, 3]"), "from z -1 to 3 m");
    assert_contains(checked_ground("range: [-1, 5]"), "from z -1 to 5 m");
    write_png("map.png", PNG_FORMAT_GRAY, 2, 2, (uint8_t[]){0, 0, 0, 0});
    assert_contains(checked_ground("range: [-1, 3]"), "from z -1 to -1 m");
}

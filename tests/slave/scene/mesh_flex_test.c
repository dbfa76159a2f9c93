/* A model that deforms must look as a still model of the same shape does. */
#include <stdio.h>

#include "master/config/words.h"
#include "slave/room/texture_limit.h"
#include "tests/master/import/animation/shapes.h"
#include "tests/support/easel.h"
#include "tests/support/ripples.h"
#include "tests/support/viewing.h"

static easel *stand;

static void open_stand(void) {
    stand = easel_open(192, 108);
}

TestSuite(mesh_flex, .init = open_stand);

static painting paint_show(const char *format, const char *model, double time) {
    g_auto(GStrv) halves = g_strsplit(format, "MODEL", 2);
    production *show = production_of(phrase_of("%s%s%s", halves[0], model, halves[1]).text);
    const viewing viewing = viewing_at(show, time);
    supply supplies[2] = {0};
    for (uint32_t i = 0; i < viewing.frame.wants.need_count; i++)
        supplies[i].data = viewing.frame.supplier.make(
            viewing.frame.supplier.user, viewing.frame.wants.keys[i], &supplies[i].size, &(error){0});
    if (stand->builder)
        stand->pack = pack_finish(g_steal_pointer(&stand->builder)), bundle_clear(&stand->pack);
    stand->pack = *viewing.pack, stand->state = *viewing.state, stand->frame = viewing.frame;
    stand->frame.supplies = supplies;
    const painting painted = easel_paint(stand, 1);
    free((void *)supplies[0].data), free((void *)supplies[1].data);
    return painted;
}

static int count_unlike(painting a, painting b) {
    int count = 0;
    for (int i = 0; i < a.width * a.height; i++)
        count += colour_difference(a.pixels[i], b.pixels[i]) > 8;
    return count;
}

static void assert_like_still(const char *format, double time, double other_time, int allowed) {
    const painting still = paint_show(format, "still.obj", time);
    const int unlike = count_unlike(paint_show(format, "moving.mkv", time), still);
    cr_assert_leq(unlike, allowed, "%d pixels differ in %s", unlike, format);
    cr_assert_gt(count_unlike(paint_show(format, "moving.mkv", other_time), still), 300, "%s", format);
}

/* It comes into view from far to one side, and its top falls away, so no first frame could stand for it. */
static void write_block(const char *name, double share) {
    const double y = 300 * (1 - share), z = 3 - share;
    scratch_write(name,
                  "v 0 %g 0\nv 2 %g 0\nv 2 %g 0\nv 0 %g 0\nv 0 %g 3\nv 2 %g 3\nv 2 %g %g\nv 0 %g %g\n"
                  "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 5 8 4 1\nf 5 6 7 8\nf 4 3 2 1\n",
                  y, y, y + 2, y + 2, y, y, y + 2, z, y + 2, z);
}

#define BLOCK                                                                                                \
    "cameras: [{name: c, position: [-7, -2, 4]}]\nbodies: [{name: b, model: MODEL, up: z, attitude: [0, 0, " \
    "30]"

Test(mesh_flex, between_frames_a_block_has_hard_edges_a_shadow_a_ghost_and_a_waterline) {
    write_block("f0.obj", 0), write_block("f1.obj", 0.99), write_block("f2.obj", 1.01),
        write_block("still.obj", 1);
    assert_baked("f%d.obj", "--out", "moving.mkv", "--fps", "1");
    assert_like_still(BLOCK "}]\nground: {level: 0}", 1.5, 1, 30);
    assert_like_still(BLOCK ", opacity: 0.5}]", 1.5, 1, 10);
    assert_like_still(BLOCK "}]\nsea: {level: 1.5}\nsky: {}", 1.5, 1, 10);
}

/* Frame 32 starts a supply, so the time before it needs two. */
Test(mesh_flex, waves_hide_and_light_each_other_alike_with_and_without_the_sieve) {
    ripples_bake("moving.mkv", 64, 34), ripples_write("still.obj", 64, 1.05);
    for (int sift = 0; sift < 2; sift++) {
        stand->sift = sift;
        assert_like_still(
            "bodies: [{name: b, model: MODEL, up: z}]\ncameras: [{name: c, position: [-30, 0, 2.2]}]", 1.05,
            0, 60); /* a texel here spans a dozen pixels, and the bake may move a sample in a few */
    }
}

/* The larger mesh fills textures of 64 exactly, and the smaller ends in mid-row. */
Test(mesh_flex, waves_keep_their_shape_under_a_low_texture_limit) {
    texture_limit_lower(64);
    for (size_t side = 63; side <= 64; side++) {
        remove(scratch_path("moving.mkv"));
        ripples_bake("moving.mkv", side, 34), ripples_write("still.obj", side, 1.05);
        assert_like_still(
            "bodies: [{name: b, model: MODEL, up: z}]\ncameras: [{name: c, position: [-30, 0, 2.2]}]", 1.05,
            0, 60); /* a texel here spans a dozen pixels, and the bake may move a sample in a few */
    }
}

#include "slave/scene/mockup.h"

#include <criterion/criterion.h>

#include "slave/scene/scene.h"
#include "tests/support/easel.h"

static colour drawn_at(const easel *easel, void *loaded, mockup_scene scene, int column, int row) {
    mockup_frame mockup;
    mockup_compose(&mockup, 16, scene);
    error error;
    cr_assert(scene_painter.draw(loaded, &mockup.frame, &easel->canvas, &error), "%s", error.message);
    mockup_clear(&mockup);
    colour found;
    glReadPixels(column, row, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &found);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    return found;
}

Test(mockup, the_probe_and_the_rehearsal_have_something_to_draw) {
    const easel *easel = easel_open(160, 90);
    bundle view = mockup_view(160, 90, 1), pack = mockup_pack(16);
    error error;
    void *loaded = scene_painter.load(&view, &pack, &error);
    cr_assert(loaded, "%s", error.message);
    /* The top of the ring is 3 m up at 18 m, and a tangent of 1 is 80 / tan 30° pixels. */
    const colour ring = drawn_at(easel, loaded, (mockup_scene){0}, 80, 45 + 23);
    cr_assert_gt(ring.r, ring.b + 50);
    cr_assert_lt(drawn_at(easel, loaded, (mockup_scene){0}, 2, 41).r, 3);
    cr_assert_gt(drawn_at(easel, loaded, (mockup_scene){.is_varied = true}, 2, 41).r, 250);
    /* The symbol and the stars are level with the eye, 8 m to each side. */
    cr_assert_gt(drawn_at(easel, loaded, (mockup_scene){.is_varied = true}, 80 - 62, 46).g, 200);
    cr_assert_gt(drawn_at(easel, loaded, (mockup_scene){.is_varied = true}, 80 + 62, 46).b, 200);
    cr_assert_lt(drawn_at(easel, loaded, (mockup_scene){0}, 80 - 62, 46).g, 3);
    scene_painter.unload(loaded);
    bundle_clear(&view), bundle_clear(&pack);
}

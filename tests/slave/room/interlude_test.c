#include "slave/room/interlude.h"

#include <criterion/criterion.h>

#include "slave/scene/mockup.h"
#include "slave/scene/scene.h"
#include "slave/scene/texture.h"
#include "tests/support/easel.h"

enum { WIDTH = 64, HEIGHT = 36, FEW_SEGMENTS = 4, MANY_SEGMENTS = 104 /* two steps of vertices */ };

typedef struct old_show {
    const easel *easel;
    bundle view, pack;
    void *loaded;
    int frames;
} old_show;

static void draw_mockup(const easel *easel, void *loaded, uint32_t segments, bool is_varied) {
    mockup_frame mockup;
    mockup_compose(&mockup, segments, (mockup_scene){.is_varied = is_varied});
    error error;
    cr_assert(loaded && scene_painter.draw(loaded, &mockup.frame, &easel->canvas, &error));
    mockup_clear(&mockup);
}

static void play_old_show(void *user) {
    old_show *old = user;
    draw_mockup(old->easel, old->loaded, FEW_SEGMENTS, true);
    old->frames++;
}

static void open_old_show(old_show *old) {
    *old = (old_show){easel_open(WIDTH, HEIGHT), mockup_view(WIDTH, HEIGHT, 1),
                      .pack = mockup_pack(FEW_SEGMENTS)};
    old->loaded = scene_painter.load(&old->view, &old->pack, &(error){0});
}

static void close_old_show(old_show *old) {
    interlude_set_taker(NULL, NULL);
    scene_painter.unload(old->loaded);
    bundle_clear(&old->view), bundle_clear(&old->pack);
}

static void load_and_read(old_show *old, const bundle *pack, colour picture[WIDTH * HEIGHT]) {
    void *loaded = scene_painter.load(&old->view, pack, &(error){0});
    interlude_set_taker(NULL, NULL);
    draw_mockup(old->easel, loaded, MANY_SEGMENTS, false);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    scene_painter.unload(loaded);
}

Test(interlude, frames_between_the_steps_of_an_upload_do_not_change_its_picture) {
    old_show old;
    open_old_show(&old);
    bundle pack = mockup_pack(MANY_SEGMENTS);
    colour alone[WIDTH * HEIGHT], interrupted[WIDTH * HEIGHT];
    load_and_read(&old, &pack, alone);
    interlude_set_taker(play_old_show, &old);
    load_and_read(&old, &pack, interrupted);
    cr_assert_gt(old.frames, 20);
    cr_assert_gt(alone[(HEIGHT / 2 + 9) * WIDTH + WIDTH / 2].r, 50, "the top of the ring is missing");
    cr_assert_arr_eq(alone, interrupted, sizeof alone);

    /* A texture of two steps, whose every row has its own number. */
    static colour texels[512][256], found[512];
    for (int row = 0; row < 512; row++)
        texels[row][0] = (colour){(uint8_t)row, (uint8_t)(row >> 8), 0, 255};
    interlude_set_taker(play_old_show, &old);
    const GLuint texture =
        texture_make(&(Scene__Texture){.width = 256, .height = 512}, texels, GL_RGBA8, GL_RGBA);
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glReadPixels(0, 0, 1, 512, GL_RGBA, GL_UNSIGNED_BYTE, found);
    for (int row = 0; row < 512; row++)
        cr_assert_eq(found[row].r + 256 * found[row].g, row);
    bundle_clear(&pack);
    close_old_show(&old);
}

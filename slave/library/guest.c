#include "slave/library/guest.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/library/border.h"
#include "common/memory.h"
#include "slave/library/gl_state.h"
#include "slave/room/output.h"

static atomic_flag is_taken = ATOMIC_FLAG_INIT;
static struct {
    const cyclorama_slave_options *options;
    unsigned loaded; /* views. The program is started while there are any, since they go with the context */
    void *state;     /* a copy, for its alignment */
} guest;

/* One frame, and the tile that is being drawn. */
typedef struct sitting {
    cyclorama_frame frame;
    const lens *lens;
} sitting;

static bool hook_failed(const char *hook, cyclorama_error *said, error *error) {
    said->message[sizeof said->message - 1] = '\0';
    return fail(error, "%s failed to %s: %s", guest.options->program, hook,
                *said->message ? said->message : "it gave no reason");
}

static bool start(error *error) {
    cyclorama_error said;
    *said.message = '\0';
    gl_state_reset();
    const bool has_started = !guest.options->start || guest.options->start(guest.options->user, &said);
    gl_state_reset();
    return has_started || hook_failed("start", &said, error);
}

static void *load(const bundle *view, const bundle *pack, error *error) {
    if (!border_check_pack(pack, guest.options->program, error))
        return NULL;
    output *output = output_create_bare(view, !(guest.options->flags & CYCLORAMA_LINEAR_LIGHT), error);
    if (output && !guest.loaded && !start(error)) {
        output_destroy(output);
        return NULL;
    }
    guest.loaded += output != NULL;
    return output;
}

static void unload(void *output) {
    output_destroy(output);
    if (--guest.loaded || !guest.options->stop)
        return;
    gl_state_reset();
    guest.options->stop(guest.options->user);
    gl_state_reset();
}

static void store(dvec3 from, double to[3]) {
    to[0] = from.x, to[1] = from.y, to[2] = from.z;
}

static void set_projection(cyclorama_view *view, double near_m, double far_m) {
    const float width = view->right - view->left, height = view->top - view->bottom;
    const double stretch = 1 / (1 - near_m / far_m); /* which is 1 with no far plane */
    view->projection[0] = 2 / width;
    view->projection[5] = 2 / height;
    view->projection[8] = (view->right + view->left) / width;
    view->projection[9] = (view->top + view->bottom) / height;
    view->projection[10] = (float)(1 - 2 * stretch);
    view->projection[11] = -1;
    view->projection[14] = (float)(-2 * near_m * stretch);
}

static cyclorama_view view_of(const lens *lens, const double camera[3]) {
    cyclorama_view view = {.size = sizeof view,
                           .left = lens->low[0],
                           .right = lens->high[0],
                           .bottom = lens->low[1],
                           .top = lens->high[1],
                           .eye_side = lens->eye_side};
    set_projection(&view, guest.options->near_m, guest.options->far_m);
    mat4 turn;
    lens_view_from_ray(lens, turn);
    memcpy(view.relative_view, turn, sizeof turn);
    memcpy(view.view, turn, sizeof turn);
    for (int k = 0; k < 3; k++)
        view.eye[k] = camera[k] + lens->eye[k];
    for (int row = 0; row < 3; row++)
        view.view[12 + row] =
            (float)-(turn[0][row] * view.eye[0] + turn[1][row] * view.eye[1] + turn[2][row] * view.eye[2]);
    return view;
}

static void look(void *user, const lens *lens, output_marks *marks) {
    ((sitting *)user)->lens = lens;
    coverage_add(&marks->covered[OUTPUT_WORLD], (cells){.to = {COVERAGE_CELLS, COVERAGE_CELLS}});
}

static unsigned no_flags(void *user, vec3 ray) {
    (void)user, (void)ray;
    return 0;
}

static bool draw_tile(void *user, output_stage stage, error *error) {
    (void)stage, (void)error;
    const sitting *sitting = user;
    cyclorama_view view = view_of(sitting->lens, sitting->frame.position);
    GLint framebuffer, viewport[4];
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VIEWPORT, viewport);
    view.framebuffer = (uint32_t)framebuffer, view.width = viewport[2], view.height = viewport[3];

    gl_state_reset();
    glEnable(GL_DEPTH_TEST);
    guest.options->draw(guest.options->user, &sitting->frame, &view);
    gl_state_reset();
    glBindFramebuffer(GL_FRAMEBUFFER, view.framebuffer);
    return true;
}

static bool prepare(const cyclorama_frame *frame, error *error) {
    if (!guest.options->prepare)
        return true;
    cyclorama_error said;
    *said.message = '\0';
    gl_state_reset();
    const bool is_prepared = guest.options->prepare(guest.options->user, frame, &said);
    gl_state_reset();
    return is_prepared || hook_failed("prepare a frame", &said, error);
}

static bool draw(void *output, const frame *frame, const canvas *canvas, error *error) {
    sitting sitting = {.frame = {.size = sizeof sitting.frame,
                                 .time = frame->show_time,
                                 .state = guest.state,
                                 .state_size = frame->state_size}};
    if (frame->state_size)
        memcpy(guest.state, frame->state, frame->state_size);
    store(frame->camera.position, sitting.frame.position);
    store(dquat_rotate(frame->camera.rotation, (dvec3){1, 0, 0}), sitting.frame.forward);
    store(dquat_rotate(frame->camera.rotation, (dvec3){0, 0, 1}), sitting.frame.up);
    return prepare(&sitting.frame, error) &&
           output_draw(output, frame, canvas, &(output_client){&sitting, look, no_flags, draw_tile}, error);
}

const painter *guest_admit(const cyclorama_slave_options *options) {
    static const painter painter = {.load = load, .unload = unload, .draw = draw};
    if (atomic_flag_test_and_set(&is_taken))
        return NULL;
    guest.options = options;
    guest.state = allocate(FRAME_STATE_LIMIT, 1);
    return &painter;
}

void guest_leave(void) {
    free(guest.state);
    atomic_flag_clear(&is_taken);
}

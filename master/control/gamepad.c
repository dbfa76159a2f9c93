#include "master/control/gamepad.h"

#include "common/log.h"
#include "common/memory.h"
#include "master/config/words.h"
#include "master/control/pads.h"
#include "master/room/handle.h"

#define AXIS(name) SDL_CONTROLLER_AXIS_##name
#define BUTTON(name) SDL_CONTROLLER_BUTTON_##name

/* In both tables a row counts while `applies` is NULL or true, and the first that counts wins. So a kind of
 * show with controls of its own puts its rows at the top. */
typedef bool applies(const control *control);

static bool has_planetarium(const control *control) {
    return control_planetarium(control) != NULL;
}

/* A visitor may hold the pad, so nothing here ends the show, blacks it out or writes a file. */
static const struct button_row {
    SDL_GameControllerButton button;
    const char *command;
    applies *applies;
} button_rows[] = {
    {BUTTON(A), "focus", has_planetarium},
    {BUTTON(X), "sweep", has_planetarium},
    {BUTTON(Y), "outside", has_planetarium},
    {BUTTON(LEFTSHOULDER), "page previous", has_planetarium},
    {BUTTON(RIGHTSHOULDER), "page next", has_planetarium},
    {BUTTON(DPAD_LEFT), "hop left", has_planetarium},
    {BUTTON(DPAD_RIGHT), "hop right", has_planetarium},
    {BUTTON(DPAD_UP), "hop up", has_planetarium},
    {BUTTON(DPAD_DOWN), "hop down", has_planetarium},
    {BUTTON(BACK), "colour next", has_planetarium},
    {BUTTON(START), "tour on", has_planetarium},
    {BUTTON(A), "toggle", NULL},
    {BUTTON(B), "reset-view", NULL},
    {BUTTON(X), "readouts", NULL},
    {BUTTON(Y), "ghosts", NULL},
    {BUTTON(LEFTSHOULDER), "previous-camera", NULL},
    {BUTTON(RIGHTSHOULDER), "next-camera", NULL},
    {BUTTON(DPAD_LEFT), "skip -5", NULL},
    {BUTTON(DPAD_RIGHT), "skip 5", NULL},
    {BUTTON(DPAD_UP), "pace faster", NULL},
    {BUTTON(DPAD_DOWN), "pace slower", NULL},
    {BUTTON(BACK), "seek start", NULL},
};

/* The command takes `count` numbers, each a sum of the axes times these weights. Sticks run right and down.
 */
static const struct stick_row {
    const char *command;
    size_t count;
    double weights[SDL_CONTROLLER_AXIS_MAX][SDL_CONTROLLER_AXIS_MAX];
    applies *applies;
} stick_rows[] = {
    {"steer",
     STEER_AXES,
     {[STEER_FORWARD] = {[AXIS(LEFTY)] = -1},
      [STEER_LEFT] = {[AXIS(LEFTX)] = -1},
      [STEER_UP] = {[AXIS(TRIGGERRIGHT)] = 1, [AXIS(TRIGGERLEFT)] = -1},
      [STEER_TURN] = {[AXIS(RIGHTX)] = 1},
      [STEER_TILT] = {[AXIS(RIGHTY)] = -1}},
     NULL},
};

struct gamepad {
    uv_async_t news; /* first, so that freeing it frees the whole */
    control *control;
    pads *pads;
    bool was_held;
};

static void press(control *control, uint32_t presses) {
    for (const struct button_row *row = button_rows; row < button_rows + COUNT_OF(button_rows); row++) {
        if (!(presses >> row->button & 1) || (row->applies && !row->applies(control)))
            continue;
        presses &= ~(1U << row->button);
        error error;
        if (!control_run(control, row->command, &error))
            log_line("gamepad: %s", error.message);
    }
}

/* Squaring leaves most of a stick's travel for fine work. */
static void push(control *control, const double *axes) {
    const struct stick_row *row = stick_rows;
    while (row->applies && !row->applies(control))
        row++;
    char argument[16 * SDL_CONTROLLER_AXIS_MAX] = "";
    for (size_t i = 0; i < row->count; i++) {
        double sum = 0;
        for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
            sum += row->weights[i][axis] * axes[axis] * fabs(axes[axis]);
        g_strlcat(argument, phrase_of("%s%.5f", i ? " " : "", CLAMP(sum, -1, 1)).text, sizeof argument);
    }
    control_call(control, row->command, argument, &(error){0});
}

static void on_news(uv_async_t *news) {
    gamepad *gamepad = (struct gamepad *)news;
    const pad_state state = pads_take(gamepad->pads);
    press(gamepad->control, state.presses);
    bool is_held = false;
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        is_held |= state.axes[axis] != 0;
    if (is_held || gamepad->was_held)
        push(gamepad->control, state.axes);
    gamepad->was_held = is_held;
}

static void wake(void *news) {
    uv_async_send(news);
}

gamepad *gamepad_start(uv_loop_t *loop, control *control, error *error) {
    gamepad *gamepad = allocate(1, sizeof *gamepad);
    gamepad->control = control;
    uv_async_init(loop, &gamepad->news, on_news);
    gamepad->pads = pads_start(wake, &gamepad->news, error);
    if (gamepad->pads)
        return gamepad;
    handle_close_and_free(&gamepad->news);
    return NULL;
}

void gamepad_stop(gamepad *gamepad) {
    pads_stop(gamepad->pads);
    handle_close_and_free(&gamepad->news);
}

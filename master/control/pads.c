#include "master/control/pads.h"

#include <SDL.h>
#include <glib.h>
#include <stdatomic.h>

#include "common/log.h"
#include "common/memory.h"
#include "common/on_demand.h"

#define LIBRARY "libSDL2-2.0.so.0"
#define POLL_US 5000
#define DEAD_ZONE 0.15

#define SDL_FUNCTIONS(X)                                                                                     \
    X(SDL_GameControllerClose)                                                                               \
    X(SDL_GameControllerFromInstanceID)                                                                      \
    X(SDL_GameControllerGetAxis)                                                                             \
    X(SDL_GameControllerName)                                                                                \
    X(SDL_GameControllerOpen)                                                                                \
    X(SDL_GetError)                                                                                          \
    X(SDL_InitSubSystem)                                                                                     \
    X(SDL_PollEvent)                                                                                         \
    X(SDL_Quit)                                                                                              \
    X(SDL_SetHint)

struct pads {
    ON_DEMAND_CALLS(SDL_FUNCTIONS) sdl;
    void (*changed)(void *user);
    void *user;
    GThread *thread;
    GPtrArray *open; /* the thread's own */
    atomic_bool is_stopping;

    GMutex mutex; /* guards the state */
    pad_state state;
};

static void plug_in(pads *pads, int device) {
    SDL_GameController *pad = pads->sdl.SDL_GameControllerOpen(device);
    if (!pad) {
        log_line("a gamepad cannot be opened (%s); give this user the group input", pads->sdl.SDL_GetError());
    } else if (g_ptr_array_find(pads->open, pad, NULL)) {
        pads->sdl.SDL_GameControllerClose(pad);
    } else {
        const char *name = pads->sdl.SDL_GameControllerName(pad);
        g_ptr_array_add(pads->open, pad);
        log_line("a gamepad is plugged in: %s", name ? name : "it has no name");
    }
}

/* Returns the buttons that went down. */
static uint32_t take_events(pads *pads) {
    uint32_t presses = 0;
    for (SDL_Event event; pads->sdl.SDL_PollEvent(&event);)
        if (event.type == SDL_CONTROLLERDEVICEADDED)
            plug_in(pads, event.cdevice.which);
        else if (event.type == SDL_CONTROLLERDEVICEREMOVED &&
                 g_ptr_array_remove(pads->open,
                                    pads->sdl.SDL_GameControllerFromInstanceID(event.cdevice.which)))
            log_line("a gamepad is unplugged");
        else if (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button < 32)
            presses |= 1U << event.cbutton.button;
    return presses;
}

/* Of the pad that pushes it farthest. */
static double read_axis(const pads *pads, SDL_GameControllerAxis axis) {
    double farthest = 0;
    for (guint i = 0; i < pads->open->len; i++) {
        const double value = pads->sdl.SDL_GameControllerGetAxis(pads->open->pdata[i], axis) / 32767.0;
        farthest = fabs(value) > fabs(farthest) ? value : farthest;
    }
    return copysign(CLAMP((fabs(farthest) - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1), farthest);
}

static void poll_pads(pads *pads) {
    pad_state now = {.presses = take_events(pads)};
    bool has_news = now.presses;
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        now.axes[axis] = read_axis(pads, axis);
    g_mutex_lock(&pads->mutex);
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        has_news |= now.axes[axis] != 0 || pads->state.axes[axis] != 0;
    now.presses |= pads->state.presses;
    pads->state = now;
    g_mutex_unlock(&pads->mutex);
    if (has_news)
        pads->changed(pads->user);
}

static void *keep_polling(void *user) {
    pads *pads = user;
    pads->sdl.SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    pads->sdl.SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (pads->sdl.SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        log_line("gamepads will not work: %s", pads->sdl.SDL_GetError());
        return NULL;
    }
    log_line("watching for gamepads");
    pads->open = g_ptr_array_new_with_free_func((GDestroyNotify)pads->sdl.SDL_GameControllerClose);
    for (; !pads->is_stopping; g_usleep(POLL_US))
        poll_pads(pads);
    g_ptr_array_unref(pads->open);
    pads->sdl.SDL_Quit();
    return NULL;
}

pads *pads_start(void (*changed)(void *user), void *user, error *error) {
    pads *pads = allocate(1, sizeof *pads);
    const char *cause = ON_DEMAND_LOAD(&pads->sdl, SDL_FUNCTIONS, LIBRARY);
    if (cause) {
        fail(error, "gamepads need SDL (%s); install the package libsdl2-2.0-0", cause);
        free(pads);
        return NULL;
    }
    pads->changed = changed, pads->user = user;
    g_mutex_init(&pads->mutex);
    pads->thread = g_thread_new("pads", keep_polling, pads);
    return pads;
}

void pads_stop(pads *pads) {
    pads->is_stopping = true;
    g_thread_join(pads->thread);
    g_mutex_clear(&pads->mutex);
    free(pads);
}

pad_state pads_take(pads *pads) {
    g_mutex_lock(&pads->mutex);
    const pad_state state = pads->state;
    pads->state.presses = 0;
    g_mutex_unlock(&pads->mutex);
    return state;
}

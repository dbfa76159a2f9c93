#include "slave/room/window.h"

#include <GLES3/gl3.h>
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/memory.h"

#define FIRST_SIDE 16        /* pixels, until a channel's size is known */
#define BLOCKED_NS NS_PER_MS /* a swap that takes longer has waited for a vertical blank */
#define QUEUE_DEPTH 3        /* swaps that a driver may take without waiting */
#define PROBE_SWAPS 3

typedef struct window {
    display display;
    window_options options;
    SDL_Window *handle;
    SDL_GLContext context;
    display_layout layout;
    display_timing timing;
    GLuint framebuffer, texture; /* that stand in for it, if it is read back */
} window;

/* Whether the window's place is known from the start, whatever its channel turns out to be. */
static bool is_fixed(const window *window) {
    return window->options.mode == WINDOW_FULL_SCREEN || window->options.mode == WINDOW_AREA;
}

static SDL_Window *create_handle(const window *window, SDL_Rect place, Uint32 flags) {
    if (window->options.mode != WINDOW_HEADLESS)
        flags |= SDL_WINDOW_ALLOW_HIGHDPI;
    return SDL_CreateWindow(window->options.title, place.x, place.y, place.w, place.h,
                            flags | SDL_WINDOW_OPENGL);
}

static void blank(display *display) {
    (void)display;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

/* SDL has no word of vertical blanks, but a swap that had to wait returns just after one. */
static display_timing swap(display *display) {
    window *window = (struct window *)display;
    const int64_t called_ns = clock_now_ns();
    SDL_GL_SwapWindow(window->handle);
    const int64_t returned_ns = clock_now_ns();
    if (returned_ns - called_ns > BLOCKED_NS)
        window->timing.vblank_ns = returned_ns;
    return window->timing;
}

/* Drivers accept a swap interval that they then ignore, so vsync is believed only once it has been seen. */
static void probe_vsync(window *window) {
    SDL_DisplayMode mode;
    window->timing.refresh_ns = 0;
    if (SDL_GL_SetSwapInterval(!window->options.without_vsync) || window->options.without_vsync ||
        SDL_GetCurrentDisplayMode(window->options.monitor, &mode) || mode.refresh_rate < 10 ||
        mode.refresh_rate > 1000)
        return;
    const int64_t refresh_ns = NS_PER_S / mode.refresh_rate;
    for (int i = 0; i < QUEUE_DEPTH + PROBE_SWAPS; i++) {
        const int64_t before_ns = window->timing.vblank_ns;
        blank(&window->display);
        swap(&window->display);
        if (i >= QUEUE_DEPTH && llabs(window->timing.vblank_ns - before_ns - refresh_ns) > refresh_ns / 10)
            return;
    }
    window->timing.refresh_ns = refresh_ns;
}

static SDL_Rect place_of(const window *window, const display_layout *layout) {
    if (window->options.mode == WINDOW_HEADLESS)
        return (SDL_Rect){0, 0, layout->width, layout->height};
    SDL_Rect desk = {0, 0, layout->room_width, layout->room_height};
    SDL_GetDisplayUsableBounds(window->options.monitor, &desk);
    const double scale =
        fmin(1, fmin((double)desk.w / layout->room_width, 0.9 * desk.h / layout->room_height));
    const double margin = desk.x + (desk.w - scale * layout->room_width) / 2;
    const int left = (int)lround(margin + scale * layout->left);
    const int width = (int)lround(margin + scale * (layout->left + layout->width)) - left;
    const int height = (int)lround(scale * layout->height);
    return (SDL_Rect){left, desk.y + (desk.h - height) / 2, SDL_max(width, 1), SDL_max(height, 1)};
}

/* An off-screen surface cannot be resized, and SDL can lose track of an X11 window that is, so the context
 * moves to a new one. */
static bool replace_handle(window *window, const display_layout *layout, error *error) {
    const SDL_Rect place = place_of(window, layout);
    SDL_Window *handle = create_handle(window, place, 0);
    if (!handle || SDL_GL_MakeCurrent(handle, window->context)) {
        fail(error, "cannot make a window of %dx%d (%s); lower the channel's resolution", place.w, place.h,
             SDL_GetError());
        if (handle)
            SDL_DestroyWindow(handle);
        SDL_GL_MakeCurrent(window->handle, window->context);
        return false;
    }
    SDL_DestroyWindow(window->handle);
    window->handle = handle;
    if (window->options.mode != WINDOW_HEADLESS)
        probe_vsync(window);
    return true;
}

/* A window's own pixels are seldom RGBA, and would each be converted as they were read. */
static bool replace_stand_in(window *window, const display_layout *layout, error *error) {
    glDeleteTextures(1, &window->texture);
    glGenTextures(1, &window->texture);
    glBindTexture(GL_TEXTURE_2D, window->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, layout->width, layout->height);
    glBindTexture(GL_TEXTURE_2D, 0);
    if (!window->framebuffer)
        glGenFramebuffers(1, &window->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, window->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, window->texture, 0);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           fail(error, "the GPU cannot draw a picture of %dx%d; lower the channel's resolution",
                layout->width, layout->height);
}

static bool begin(display *display, const display_layout *layout, canvas *canvas, error *error) {
    window *window = (struct window *)display;
    if (!is_fixed(window) && memcmp(layout, &window->layout, sizeof *layout) != 0 &&
        !(window->options.is_read_back ? replace_stand_in : replace_handle)(window, layout, error))
        return false;
    window->layout = *layout;
    *canvas = (struct canvas){window->framebuffer, layout->width, layout->height, .brightness = 1};
    if (!window->framebuffer)
        SDL_GL_GetDrawableSize(window->handle, &canvas->width, &canvas->height);
    return true;
}

static void finish(display *display, uint8_t *pixels, int row_length) {
    const window *window = (struct window *)display;
    if (pixels) {
        glBindFramebuffer(GL_FRAMEBUFFER, window->framebuffer);
        glPixelStorei(GL_PACK_ROW_LENGTH, row_length);
        glReadPixels(0, 0, window->layout.width, window->layout.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        return;
    }
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED) == GL_TIMEOUT_EXPIRED)
        continue;
    glDeleteSync(fence);
}

static void read_mode(window *window) {
    display_mode *mode = &window->display.mode;
    SDL_GL_GetDrawableSize(window->handle, &mode->width, &mode->height);
    SDL_DisplayMode current;
    const bool is_known = !SDL_GetCurrentDisplayMode(window->options.monitor, &current);
    mode->refresh_hz = window->options.kms ? kms_refresh_hz(window->options.kms) : 0;
    mode->is_rounded = mode->refresh_hz == 0;
    if (mode->is_rounded && is_known)
        mode->refresh_hz = current.refresh_rate;
}

static bool closed(display *display) {
    window *window = (struct window *)display;
    bool wanted = false;
    for (SDL_Event event; window->options.mode != WINDOW_HEADLESS && SDL_PollEvent(&event);) {
        if (is_fixed(window) && (event.type == SDL_WINDOWEVENT || event.type == SDL_DISPLAYEVENT))
            read_mode(window);
        wanted |=
            event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    }
    return wanted;
}

static void free_window(display *display) {
    window *window = (struct window *)display;
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(window);
}

static bool start_video(const window_options *options, error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    if (options->mode == WINDOW_HEADLESS)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (options->kms) {
        char card[16];
        snprintf(card, sizeof card, "%d", options->kms->card);
        SDL_SetHintWithPriority(SDL_HINT_KMSDRM_DEVICE_INDEX, card, SDL_HINT_OVERRIDE);
    }
    /* Through Xwayland, which SDL prefers, a window may fill the monitor that has the focus instead. */
    const char *wayland = getenv("WAYLAND_DISPLAY");
    if (options->mode == WINDOW_FULL_SCREEN && wayland && *wayland)
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "wayland,x11");
    /* Wayland lets no program place a window. X11 does, and Xwayland honours it for windows that bypass the
     * window manager, which also keeps them clear of panels and tiling. */
    if (options->mode == WINDOW_AREA) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_X11_FORCE_OVERRIDE_REDIRECT, "1");
    }
    const bool has_started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (options->kms && (!has_started || strcasecmp(SDL_GetCurrentVideoDriver(), "kmsdrm") != 0))
        return fail(error, "cannot show on /dev/dri/card%d (%s); switch the projector on, or add --headless",
                    options->kms->card, SDL_GetError());
    if (!has_started && options->mode == WINDOW_AREA)
        return fail(error,
                    "part of a monitor needs X11, or Xwayland under Wayland, and there is neither (%s); set "
                    "DISPLAY, or give the monitor one wide channel",
                    SDL_GetError());
    if (!has_started)
        return fail(error, "cannot open a display (%s); set DISPLAY, or add --headless", SDL_GetError());
    /* SDL falls back to this driver by itself, and the show would then play unseen. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 && !SDL_GetHint(SDL_HINT_VIDEODRIVER))
        return fail(error, "cannot open a display; set DISPLAY to one that is running, or add --headless");
    if (options->monitor >= SDL_GetNumVideoDisplays())
        return fail(error,
                    "there is no monitor %d; give a number from 0 to %d, as `cyclorama-slave "
                    "--list-monitors` shows them",
                    options->monitor, SDL_GetNumVideoDisplays() - 1);
    return true;
}

static bool find_fixed_place(const window_options *options, SDL_Rect *place, error *error) {
    SDL_GetDisplayBounds(options->monitor, place);
    if (options->mode != WINDOW_AREA)
        return true;
    const int *area = options->area;
    if (area[2] > place->w - area[0] || area[3] > place->h - area[1])
        return fail(
            error,
            "the area of %dx%d at %d,%d does not fit on monitor %d, which is %dx%d; mend the area, or "
            "the monitor's mode and scaling",
            area[2], area[3], area[0], area[1], options->monitor, place->w, place->h);
    *place = (SDL_Rect){place->x + area[0], place->y + area[1], area[2], area[3]};
    return true;
}

static bool create_context(window *window, error *error) {
    static const struct {
        SDL_GLattr name;
        int value;
    } attributes[] = {
        {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES},
        {SDL_GL_CONTEXT_MAJOR_VERSION, 3},
        {SDL_GL_CONTEXT_MINOR_VERSION, 0},
        {SDL_GL_RED_SIZE, 8},
        {SDL_GL_GREEN_SIZE, 8},
        {SDL_GL_BLUE_SIZE, 8},
        {SDL_GL_DEPTH_SIZE, 0},
    };
    static const Uint32 first_flags[] = {[WINDOW_FULL_SCREEN] = SDL_WINDOW_FULLSCREEN_DESKTOP,
                                         [WINDOW_AREA] = SDL_WINDOW_BORDERLESS,
                                         [WINDOW_SIDE_BY_SIDE] = SDL_WINDOW_HIDDEN,
                                         [WINDOW_HEADLESS] = SDL_WINDOW_HIDDEN};
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        SDL_GL_SetAttribute(attributes[i].name, attributes[i].value);
    SDL_Rect place = {0, 0, FIRST_SIDE, FIRST_SIDE};
    if (is_fixed(window) && !find_fixed_place(&window->options, &place, error))
        return false;
    window->handle = create_handle(window, place, first_flags[window->options.mode]);
    if (window->handle && (window->context = SDL_GL_CreateContext(window->handle)))
        return true;
    return fail(
        error,
        "cannot start OpenGL ES 3.0 (%s); install the graphics driver (on Debian: libegl1, libegl-mesa0, "
        "libgles2 and libgl1-mesa-dri)",
        SDL_GetError());
}

display *window_open(const window_options *options, error *error) {
    window *window = allocate(1, sizeof *window);
    window->display = (display){begin, finish, blank, swap, closed, free_window, .gpu = NULL};
    window->options = *options;
    if (!start_video(options, error) || !create_context(window, error)) {
        free_window(&window->display);
        return NULL;
    }
    window->display.gpu = (const char *)glGetString(GL_RENDERER);
    if (is_fixed(window)) {
        SDL_ShowCursor(SDL_DISABLE);
        blank(&window->display);
        swap(&window->display);
        probe_vsync(window);
        read_mode(window);
    }
    return &window->display;
}

static void list_modes(int monitor) {
    SDL_DisplayMode mode, last = {0};
    for (int i = 0; !SDL_GetDisplayMode(monitor, i, &mode); i++, last = mode) {
        if (mode.w != last.w || mode.h != last.h)
            printf("%s  %dx%d at %d", i ? " Hz\n" : "", mode.w, mode.h, mode.refresh_rate);
        else if (mode.refresh_rate != last.refresh_rate)
            printf(", %d", mode.refresh_rate);
    }
    if (last.w)
        puts(" Hz");
}

bool window_list_monitors(bool with_modes, error *error) {
    const bool has_started = start_video(&(window_options){0}, error);
    for (int i = 0; has_started && i < SDL_GetNumVideoDisplays(); i++) {
        SDL_Rect place;
        SDL_GetDisplayBounds(i, &place);
        const char *name = SDL_GetDisplayName(i);
        printf("monitor %d: %dx%d at %d,%d on %s, %s\n", i, place.w, place.h, place.x, place.y,
               SDL_GetCurrentVideoDriver(), name ? name : "with no name");
        if (with_modes)
            list_modes(i);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return has_started;
}

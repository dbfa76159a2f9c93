/* The real slave without OpenGL: it draws nothing, on a simulated display. It takes the arguments
 * --master ADDRESS --channel NAME --trace FILE, in that order, and these environment variables:
 *
 *   BARE_LOAD_MS, BARE_DRAW_MS                  an upload, or a frame, takes this long
 *   BARE_LOAD_STEPS                             an upload is so many such steps, with interludes between
 *   BARE_FULL                                   uploads fail while a file of this name exists
 *   BARE_EYES                                   prints each frame's number and eye offset
 *   BARE_QUALITY                                prints each frame's number and quality
 *   BARE_VSYNC_HZ, BARE_PHASE_MS, BARE_BLOCKS   the display; see scanner.h
 *   BARE_WIDTH, BARE_HEIGHT                     its mode
 *   BARE_PROJECTOR                              a file that is there while the projector is on */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/log.h"
#include "common/memory.h"
#include "slave/room/interlude.h"
#include "slave/room/projector.h"
#include "tests/cluster/scanner.h"

typedef struct simulated_display {
    display display;
    scanner scanner;
} simulated_display;

static double setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtod(text, NULL) : 0;
}

static void *load(const bundle *view, const bundle *pack, error *error) {
    (void)view, (void)pack;
    const char *full = getenv("BARE_FULL");
    if (full && access(full, F_OK) == 0) {
        fail(error, "its memory is full");
        return NULL;
    }
    for (long steps = lround(setting("BARE_LOAD_STEPS"));; interlude_offer()) {
        clock_sleep_until(clock_now_ns() + llround(setting("BARE_LOAD_MS") * 1e6));
        if (--steps <= 0)
            break;
    }
    return allocate(1, 1);
}

static bool draw(void *loaded, const frame *frame, const canvas *canvas, error *error) {
    (void)loaded, (void)canvas, (void)error;
    if (getenv("BARE_DRAW_MS"))
        clock_sleep_until(clock_now_ns() + llround(setting("BARE_DRAW_MS") * 1e6));
    if (getenv("BARE_QUALITY"))
        dprintf(1, "frame %llu quality %u %u %d\n", (unsigned long long)frame->number,
                frame->quality.sample_limit, frame->quality.shrink_percent, frame->quality.is_coarse);
    if (getenv("BARE_EYES"))
        dprintf(1, "frame %llu eye %.4f %.4f %.4f\n", (unsigned long long)frame->number,
                frame->eye_offset.x + 0.0, frame->eye_offset.y + 0.0, frame->eye_offset.z + 0.0);
    return true;
}

static bool begin(display *display, const display_layout *layout, canvas *canvas, error *error) {
    (void)display, (void)error;
    *canvas = (struct canvas){.width = layout->width, .height = layout->height};
    return true;
}

static void finish(display *display, uint8_t *pixels, int row_length) {
    (void)row_length;
    (void)display, (void)pixels;
}

static void blank(display *display) {
    (void)display;
}

static display_timing swap(display *display) {
    scanner *scanner = &((simulated_display *)display)->scanner;
    if (!scanner->refresh_ns)
        return (display_timing){0};
    clock_sleep_until(scanner_swap(scanner, clock_now_ns()));
    return (display_timing){scanner_vblank(scanner, clock_now_ns()), scanner->refresh_ns};
}

static bool closed(display *display) {
    (void)display;
    return false;
}

static void free_display(display *display) {
    free(display);
}

static unsigned look(void *user) {
    (void)user;
    const char *path = getenv("BARE_PROJECTOR");
    return !path || access(path, F_OK) == 0;
}

static display *open_display(void *user, error *error) {
    if (!look(user)) {
        fail(error, "the display was opened with no projector");
        return NULL;
    }
    const double hz = setting("BARE_VSYNC_HZ");
    const simulated_display simulated = {
        {begin,
         finish,
         blank,
         swap,
         closed,
         free_display,
         "simulated",
         {(int)setting("BARE_WIDTH"), (int)setting("BARE_HEIGHT"), hz, false}},
        {.phase_ns = llround(setting("BARE_PHASE_MS") * 1e6),
         .refresh_ns = hz > 0 ? llround(1e9 / hz) : 0,
         .blocks = getenv("BARE_BLOCKS") != NULL},
    };
    return duplicate(&simulated, sizeof simulated);
}

static volatile sig_atomic_t stop;

static void on_signal(int signal) {
    stop = signal;
}

int main(int count, char **arguments) {
    signal(SIGTERM, on_signal);
    if (count != 7)
        return 2;
    const projector_options options = {
        .uplink = {.address = arguments[2], .channel = arguments[4], .cache_bytes = UINT64_C(4000000000)},
        .painter = &(painter){load, free, .draw = draw},
        .open_display = open_display,
        .look = look,
        .trace_path = arguments[6],
        .stop = &stop,
    };
    error error;
    if (projector_run(&options, &error))
        return 0;
    log_line("%s", error.message);
    return 1;
}

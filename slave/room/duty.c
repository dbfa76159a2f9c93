#include "slave/room/duty.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/version.h"
#include "slave/room/projector.h"
#include "slave/room/texture_limit.h"
#include "slave/room/window.h"

#define GENTLE_NICENESS 12

typedef struct post {
    const duty *duty;
    const orders *orders;
    kms *kms; /* NULL with a desktop, or off screen */
} post;

static display *open_window(void *user, error *error) {
    const post *post = user;
    const orders *orders = post->orders;
    const int *area = orders->area;
    return window_open(
        &(window_options){.title = orders->texts[ORDER_CHANNEL] ? orders->texts[ORDER_CHANNEL] : "Cyclorama",
                          .kms = post->kms,
                          .mode = orders->texts[ORDER_HEADLESS] ? WINDOW_HEADLESS
                                  : orders->texts[ORDER_WINDOW] ? WINDOW_SIDE_BY_SIDE
                                  : orders->texts[ORDER_AREA]   ? WINDOW_AREA
                                                                : WINDOW_FULL_SCREEN,
                          .area = {area[0], area[1], area[2], area[3]},
                          .monitor = orders->numbers[ORDER_MONITOR],
                          .is_read_back = orders->texts[ORDER_HEADLESS] && orders->texts[ORDER_PIXELS],
                          .without_vsync = orders->texts[ORDER_NO_VSYNC]},
        error);
}

static unsigned look_for_projector(void *user) {
    return kms_look(((const post *)user)->kms);
}

static bool map_pixels(int descriptor, projector_options *projector, error *error) {
    struct stat status;
    if (!fstat(descriptor, &status)) {
        projector->pixel_bytes = (size_t)status.st_size;
        projector->pixels =
            mmap(NULL, projector->pixel_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
        if (projector->pixels != MAP_FAILED)
            return true;
    }
    return fail(error, "cannot share pixels with the master: %s", strerror(errno));
}

static bool show(post *post, error *error) {
    const orders *orders = post->orders;
    if (orders->texts[ORDER_GENTLE]) /* before there are threads, which inherit it */
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + GENTLE_NICENESS);
    projector_options projector = {
        .uplink = {.address = orders->texts[ORDER_MASTER],
                   .channel = orders->texts[ORDER_CHANNEL],
                   .rig = orders->texts[ORDER_RIG],
                   .memory_bytes = (uint64_t)orders->numbers[ORDER_MEMORY] * 1000000,
                   .observer = orders->texts[ORDER_OBSERVER],
                   .quiet = orders->texts[ORDER_PARENT],
                   .cache_bytes = (uint64_t)orders->numbers[ORDER_CACHE] * 1000000},
        .painter = post->duty->painter,
        .look = post->kms ? look_for_projector : NULL,
        .open_display = open_window,
        .user = post,
        .trace_path = orders->texts[ORDER_TRACE],
        .row_length = orders->numbers[ORDER_ROW_LENGTH],
        .first_pixel = orders->numbers[ORDER_FIRST_PIXEL],
        .stop = post->duty->stop,
    };
    return (!orders->texts[ORDER_PIXELS] || map_pixels(orders->numbers[ORDER_PIXELS], &projector, error)) &&
           projector_run(&projector, error);
}

static bool probe(post *post, error *error) {
    display *display = open_window(post, error);
    const bool has_run = display && post->duty->probe(display, error);
    if (display)
        display->free(display);
    return has_run;
}

static bool work(post *post, error *error) {
    const orders *orders = post->orders;
    const char *const *given = orders->texts;
    if (given[ORDER_PARENT] &&
        (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != orders->numbers[ORDER_PARENT]))
        return fail(error, "the master that started this slave has gone");
    texture_limit_lower(orders->numbers[ORDER_TEXTURES]);
    if (given[ORDER_REHEARSE])
        return post->duty->rehearse(open_window, post, error);
    if (given[ORDER_PROBE])
        kms_list_connectors("");
    kms kms = {.descriptor = -1};
    post->kms = !given[ORDER_HEADLESS] && !given[ORDER_WINDOW] && !given[ORDER_AREA] && kms_is_wanted("")
                    ? &kms
                    : NULL;
    const bool has_worked =
        (!post->kms || kms_claim(&kms, "", orders->numbers[ORDER_MONITOR], error)) &&
        (given[ORDER_PROBE]
             ? (given[ORDER_HEADLESS] || window_list_monitors(true, error)) && probe(post, error)
             : show(post, error));
    kms_release(&kms);
    post->kms = NULL;
    return has_worked;
}

bool duty_do(const duty *duty, const orders *orders, error *error) {
    if (orders->texts[ORDER_HELP])
        orders_print_help(orders);
    else if (orders->texts[ORDER_VERSION])
        printf("%s " CYCLORAMA_RELEASE "\n", orders->has_scene ? "cyclorama-slave" : "libcyclorama-slave");
    else
        return orders->texts[ORDER_LIST] ? window_list_monitors(false, error)
                                         : work(&(post){duty, orders, NULL}, error);
    return true;
}

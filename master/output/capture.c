#include "master/output/capture.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/memory.h"
#include "master/room/crew.h"
#include "master/room/ending.h"
#include "master/room/server.h"

struct capture {
    rig rig;
    int descriptors[RIG_CHANNEL_LIMIT];
    uint8_t *pixels[RIG_CHANNEL_LIMIT];
    size_t shared_count;

    uv_loop_t loop;
    ending ending;
    room_server *server;
    crew *crew;
    const frame *wanted; /* until it has been issued */
    bool drawn;
};

static size_t pixel_bytes(const rig_channel *channel) {
    return (size_t)channel->width * (size_t)channel->height * 4;
}

static bool share_memory(capture *capture, error *error) {
    for (size_t i = 0; i < capture->rig.channel_count; i++) {
        const size_t size = pixel_bytes(&capture->rig.channels[i]);
        const int descriptor = memfd_create("pixels", MFD_CLOEXEC);
        void *pixels = descriptor < 0 || ftruncate(descriptor, (off_t)size)
                           ? MAP_FAILED
                           : mmap(NULL, size, PROT_READ, MAP_SHARED, descriptor, 0);
        if (pixels == MAP_FAILED) {
            fail(error, "cannot share %zu MB with the slave of channel %s: %s", size / 1000000,
                 capture->rig.channels[i].name, strerror(errno));
            if (descriptor >= 0)
                close(descriptor);
            return false;
        }
        capture->descriptors[i] = descriptor;
        capture->pixels[i] = pixels;
        capture->shared_count++;
    }
    return true;
}

static bool compose(void *user, const edition *edition, int64_t swap_ns, frame *frame) {
    (void)edition, (void)swap_ns;
    capture *capture = user;
    if (!capture->wanted)
        return false;
    *frame = *capture->wanted;
    capture->wanted = NULL;
    return true;
}

static void on_drawn(void *user) {
    ((capture *)user)->drawn = true;
}

static void retire(void *user, edition *edition) {
    (void)user;
    edition_free(edition);
}

static void on_failure(void *user, const char *message) {
    ending_fail(&((capture *)user)->ending, message);
}

static void on_notice(void *user, notice_kind kind, const char *sentence) {
    if (kind == NOTICE_FAILED || kind == NOTICE_DROPPED || kind == NOTICE_LEFT)
        on_failure(user, sentence);
}

static bool start(capture *capture, const bundle *pack, error *error) {
    const lock_settings patient = {.without_lead = true,
                                   .gather_ns = WIRE_FOREVER_NS,
                                   .silence_ns = WIRE_FOREVER_NS,
                                   .stall_ns = WIRE_FOREVER_NS,
                                   .hold_ns = WIRE_FOREVER_NS};
    const room_client client = {
        .compose = compose, .drawn = on_drawn, .retire = retire, .notice = on_notice, .user = capture};
    capture->server = room_server_start(&capture->loop, NULL, &patient,
                                        edition_make(&capture->rig, pack, NULL), client, error);
    if (!capture->server)
        return false;
    const crew_options options = {.address = room_server_address(capture->server),
                                  .headless = true,
                                  .pixels = capture->descriptors,
                                  .failed = on_failure,
                                  .user = capture};
    capture->crew = crew_start(&capture->loop, &capture->rig, &options, error);
    return capture->crew != NULL;
}

capture *capture_start(const rig *rig, const bundle *pack, error *error) {
    capture *capture = allocate(1, sizeof *capture);
    capture->rig = *rig;
    uv_loop_init(&capture->loop);
    ending_start(&capture->ending, &capture->loop);
    if (share_memory(capture, error) && start(capture, pack, error))
        return capture;
    capture_stop(capture);
    return NULL;
}

void capture_stop(capture *capture) {
    if (capture->crew)
        crew_stop(capture->crew);
    if (capture->server)
        room_server_stop(capture->server);
    ending_stop(&capture->ending);
    uv_run(&capture->loop, UV_RUN_DEFAULT);
    uv_loop_close(&capture->loop);
    for (size_t i = 0; i < capture->shared_count; i++) {
        munmap(capture->pixels[i], pixel_bytes(&capture->rig.channels[i]));
        close(capture->descriptors[i]);
    }
    free(capture);
}

bool capture_frame(capture *capture, const frame *frame, picture_set *pictures, error *error) {
    capture->wanted = frame;
    capture->drawn = false;
    room_server_wake(capture->server);
    while (!capture->drawn && !capture->ending.ended)
        uv_run(&capture->loop, UV_RUN_ONCE);
    if (capture->ending.ended)
        return fail(error, "%s", capture->ending.failed ? capture->ending.failure.message : "interrupted");
    pictures->rig = &capture->rig;
    for (size_t i = 0; i < capture->rig.channel_count; i++)
        pictures->pixels[i] = capture->pixels[i];
    return true;
}

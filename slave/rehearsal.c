#include "slave/rehearsal.h"

#include <GLES3/gl3.h>
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/folders.h"
#include "common/memory.h"
#include "common/wire.h"
#include "slave/scene/mockup.h"
#include "slave/scene/scene.h"

#define HEAD_START_NS NS_PER_S    /* for the slave's first picture */
#define PAUSE_NS (20 * NS_PER_MS) /* after each frame, since the GPU knows no priorities */
#define RECEIPT_S (7 * 24 * 3600) /* since the driver may drop what it has cached */
#define SEGMENTS 4
#define WIDTH 160
#define HEIGHT 90
#define TURNS 6 /* about the vertical, so that any channel sees the rings */

/* The likeliest first. */
static const mockup_scene scenes[] = {
    {.has_sky = true, .has_sea = true},
    {.has_sky = true, .has_sea = true, .is_submerged = true},
    {.has_sky = true, .has_sea = true, .has_dry_volume = true},
    {.has_sky = true, .has_sea = true, .has_dry_volume = true, .is_submerged = true},
    {.has_sky = true},
    {0},
};
static const quality qualities[] = {{0}, {0, 0, true}, {1, 0, true}, {1, 30, true}};
static const double pitches_deg[] = {0, -70, 70};

void rehearsal_start(const bundle *view) {
    FILE *file = fdopen(memfd_create("view", MFD_CLOEXEC), "w");
    if (!file)
        return;
    for (const blob *blob = view->blobs; blob < view->blobs + view->count; blob++)
        fwrite(&blob->size, sizeof blob->size, 1, file), fwrite(blob->data, 1, blob->size, file);
    rewind(file);
    char parent[32];
    snprintf(parent, sizeof parent, "--parent=%d", getpid());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(file), STDIN_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    signal(SIGCHLD, SIG_IGN); /* nobody waits for it */
    posix_spawn(&(pid_t){0}, "/proc/self/exe", &actions, NULL,
                (char *[]){"cyclorama-slave", "--rehearse", "--headless", parent, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    fclose(file);
}

static bundle read_view(void) {
    bundle view = {0};
    for (size_t size; fread(&size, sizeof size, 1, stdin) == 1;) {
        uint8_t *data = allocate(size, 1);
        bundle_add_blob(&view, (blob){.data = data, .size = fread(data, 1, size, stdin)});
    }
    return view;
}

/* Every part of the view, with its own blend, meets sky, sea and horizon in one pose or another. */
static bool look_around(display *display, void *loaded, frame *frame, size_t pitch_count,
                        const canvas *canvas, error *error) {
    for (size_t pose = 0; pose < TURNS * pitch_count; pose++) {
        const double yaw = M_PI * (double)(pose % TURNS) / TURNS,
                     pitch = radians(pitches_deg[pose / TURNS]) / 2;
        frame->camera.rotation = (dquat){.w = cos(yaw) * cos(pitch),
                                         .x = sin(yaw) * sin(pitch),
                                         .y = cos(yaw) * sin(pitch),
                                         .z = sin(yaw) * cos(pitch)};
        if (!scene_painter.draw(loaded, frame, canvas, error))
            return false;
        display->finish(display, NULL, 0);
        clock_sleep_until(clock_now_ns() + PAUSE_NS);
    }
    return true;
}

/* Loads afresh each time, since compiled shaders take much memory and are wanted only on disk. */
static bool rehearse(display *display, const canvas *canvas, const bundle *view, const bundle *pack,
                     mockup_scene scene, quality quality, error *error) {
    void *loaded = scene_painter.load(view, pack, error);
    if (!loaded)
        return false;
    bool drawn = true;
    for (int has_shadows = 0; drawn && has_shadows < 2; has_shadows++) {
        scene.is_varied = true, scene.has_shadows = has_shadows;
        mockup_frame mockup;
        mockup_compose(&mockup, SEGMENTS, scene);
        mockup.frame.quality = quality;
        drawn = look_around(display, loaded, &mockup.frame, has_shadows ? 1 : COUNT_OF(pitches_deg), canvas,
                            error);
        mockup_clear(&mockup);
    }
    scene_painter.unload(loaded);
    return drawn;
}

/* It is the last to get the processor, and the first to be ended when memory runs out. */
static void stand_back(void) {
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score)
        fputs("1000", score), fclose(score);
    clock_sleep_until(clock_now_ns() + HEAD_START_NS);
}

/* An empty file says that this program has rehearsed this view with this driver. */
static void name_receipt(const bundle *view, char path[PATH_MAX]) {
    struct stat program = {0};
    stat("/proc/self/exe", &program);
    char text[512];
    snprintf(text, sizeof text, "%lld %lld %s %s", (long long)program.st_mtime, (long long)program.st_size,
             glGetString(GL_RENDERER), glGetString(GL_VERSION));
    blob_id chain[2] = {blob_hash(text, strlen(text))};
    for (const blob *blob = view->blobs; blob < view->blobs + view->count; blob++) {
        chain[1] = blob_hash(blob->data, blob->size);
        chain[0] = blob_hash(chain, sizeof chain);
    }
    snprintf(text, sizeof text, "rehearsed/%016" PRIx64, wire_tag(chain[0]));
    folder_path(FOLDER_CACHE, text, path);
}

static bool is_fresh(const char *receipt) {
    struct stat status;
    return !stat(receipt, &status) && fabs(difftime(time(NULL), status.st_mtime)) < RECEIPT_S;
}

static void write_receipt(const char *receipt) {
    FILE *file = folder_make_parents(receipt) ? fopen(receipt, "we") : NULL;
    if (file)
        fclose(file);
}

static bool rehearse_all(display *display, const bundle *view, error *error) {
    bundle pack = mockup_pack(SEGMENTS);
    canvas canvas;
    bool drawn = display->begin(display, &(display_layout){WIDTH, HEIGHT, 0, WIDTH, HEIGHT}, &canvas, error);
    for (size_t i = 0; drawn && i < COUNT_OF(qualities) * COUNT_OF(scenes); i++)
        drawn = rehearse(display, &canvas, view, &pack, scenes[i % COUNT_OF(scenes)],
                         qualities[i / COUNT_OF(scenes)], error);
    bundle_clear(&pack);
    return drawn;
}

bool rehearsal_run(display *(*open_display)(void *user, error *error), void *user, error *error) {
    stand_back();
    display *display = open_display(user, error);
    if (!display)
        return fail_within(error, "shaders cannot be compiled ahead of time: ");
    bundle view = read_view();
    char receipt[PATH_MAX];
    name_receipt(&view, receipt);
    const bool is_needed = !is_fresh(receipt), drawn = !is_needed || rehearse_all(display, &view, error);
    if (is_needed && drawn)
        write_receipt(receipt);
    bundle_clear(&view);
    display->free(display);
    return drawn;
}

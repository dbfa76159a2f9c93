#include "master/config/watcher.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/memory.h"

#define POLL_MS 100
/* To the next poll after a change, so that a file which is being written is not read. */
#define STILL_MS 150

/* All zeroes for a file that is not there. */
typedef struct likeness {
    uint64_t device, inode, size, mode;
    struct timespec modified, changed;
} likeness;

typedef struct watched {
    struct watched *next;
    likeness likeness;
    char path[];
} watched;

/* libuv's own poller allocates for each file at each poll. */
struct watcher {
    uv_timer_t rest;
    uv_work_t poll; /* on a worker, since a network file system may be slow to answer */
    watched *files; /* the newest first, so that adding one disturbs no poll */
    watched *polled;
    GHashTable *paths;
    bool has_changed, is_settling;
    int holds; /* by the timer, and by a poll that is under way */
    void (*saved)(void *user);
    void *user;
};

static likeness likeness_of(const char *path) {
    struct stat status;
    if (stat(path, &status))
        return (likeness){0};
    return (likeness){status.st_dev,  status.st_ino,  (uint64_t)status.st_size,
                      status.st_mode, status.st_mtim, status.st_ctim};
}

static void poll_files(uv_work_t *poll) {
    watcher *watcher = poll->data;
    watcher->has_changed = false;
    for (watched *file = watcher->polled; file; file = file->next) {
        const likeness now = likeness_of(file->path);
        watcher->has_changed |= memcmp(&now, &file->likeness, sizeof now) != 0;
        file->likeness = now;
    }
}

static void release(watcher *watcher) {
    if (--watcher->holds)
        return;
    for (watched *file = watcher->files, *next; file; file = next)
        next = file->next, free(file);
    g_hash_table_unref(watcher->paths);
    free(watcher);
}

static void on_rested(uv_timer_t *timer);

static void on_polled(uv_work_t *poll, int status) {
    (void)status;
    watcher *watcher = poll->data;
    if (!uv_is_closing((uv_handle_t *)&watcher->rest)) {
        uv_timer_start(&watcher->rest, on_rested, watcher->has_changed ? STILL_MS : POLL_MS, 0);
        if (watcher->is_settling && !watcher->has_changed)
            watcher->saved(watcher->user);
        watcher->is_settling = watcher->has_changed;
    }
    release(watcher);
}

static void on_rested(uv_timer_t *timer) {
    watcher *watcher = timer->data;
    watcher->polled = watcher->files;
    watcher->holds++;
    uv_queue_work(timer->loop, &watcher->poll, poll_files, on_polled);
}

watcher *watcher_start(uv_loop_t *loop, void (*saved)(void *user), void *user) {
    watcher *watcher = allocate(1, sizeof *watcher);
    *watcher = (struct watcher){
        .paths = g_hash_table_new(g_str_hash, g_str_equal), .holds = 1, .saved = saved, .user = user};
    uv_timer_init(loop, &watcher->rest);
    watcher->rest.data = watcher->poll.data = watcher;
    uv_timer_start(&watcher->rest, on_rested, POLL_MS, 0);
    return watcher;
}

static void on_closed(uv_handle_t *handle) {
    release(handle->data);
}

void watcher_stop(watcher *watcher) {
    uv_close((uv_handle_t *)&watcher->rest, on_closed);
}

void watcher_add(watcher *watcher, const char *path) {
    if (g_hash_table_contains(watcher->paths, path))
        return;
    const size_t size = strlen(path) + 1;
    watched *file = allocate(1, sizeof *file + size);
    file->next = watcher->files, file->likeness = likeness_of(path);
    g_hash_table_add(watcher->paths, memcpy(file->path, path, size));
    watcher->files = file;
}

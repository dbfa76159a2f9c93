#include "master/config/watcher.h"

#include <glib.h>
#include <stdlib.h>

#include "common/memory.h"
#include "master/room/handle.h"

#define POLL_MS 100
#define STILL_MS 150 /* longer than a poll, so that a file which is still being written is not read */

struct watcher {
    uv_timer_t stillness; /* first, so that freeing it frees the whole */
    GHashTable *polls;    /* by path */
    void (*saved)(void *user);
    void *user;
};

static void on_stillness(uv_timer_t *timer) {
    const watcher *watcher = (struct watcher *)timer;
    watcher->saved(watcher->user);
}

static void on_change(uv_fs_poll_t *poll, int status, const uv_stat_t *before, const uv_stat_t *now) {
    (void)status, (void)before, (void)now;
    uv_timer_start(poll->data, on_stillness, STILL_MS, 0);
}

watcher *watcher_start(uv_loop_t *loop, void (*saved)(void *user), void *user) {
    watcher *watcher = allocate(1, sizeof *watcher);
    uv_timer_init(loop, &watcher->stillness);
    watcher->polls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, handle_close_and_free);
    watcher->saved = saved;
    watcher->user = user;
    return watcher;
}

void watcher_stop(watcher *watcher) {
    g_hash_table_unref(watcher->polls);
    handle_close_and_free(&watcher->stillness);
}

void watcher_add(watcher *watcher, const char *path) {
    if (g_hash_table_contains(watcher->polls, path))
        return;
    uv_fs_poll_t *poll = allocate(1, sizeof *poll);
    uv_fs_poll_init(watcher->stillness.loop, poll);
    poll->data = &watcher->stillness;
    uv_fs_poll_start(poll, on_change, path, POLL_MS);
    g_hash_table_insert(watcher->polls, g_strdup(path), poll);
}

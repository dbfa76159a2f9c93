/* Tells when any of a set of files has been saved. It compares their status, so it sees through editors that
 * replace a file, symbolic links and network file systems. */
#pragma once

#include <uv.h>

typedef struct watcher watcher;

/* `saved` is called once the files have been still for a moment. */
watcher *watcher_start(uv_loop_t *loop, void (*saved)(void *user), void *user);

/* The memory goes when the loop next runs. */
void watcher_stop(watcher *watcher);

/* Adding a path again changes nothing. */
void watcher_add(watcher *watcher, const char *path);

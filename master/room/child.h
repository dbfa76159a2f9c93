/* A child process on a libuv loop. uv_spawn() would take SIGCHLD from the whole program, so this learns of
 * the end from the pipe that carries the child's output. Use it on the loop's thread. */
#pragma once

#include <uv.h>

typedef struct child child;

typedef struct child_options {
    char *const *arguments, *const *environment; /* each ends with NULL, and need not last */
    int descriptor;                              /* becomes its descriptor 3, unless this is -1 */
    void (*said)(void *user, const char *words, size_t size); /* on its stdout or stderr */

    /* After all that it said. `status` is -1 unless it exited, and `cause` is such as "died: Killed". The
     * child is gone once this is called. */
    void (*ended)(void *user, int status, const char *cause);
    void *user;
} child_options;

/* A path that starts from the running program's own, so that "." is the program and "../x" lies beside it.
 * The caller frees. */
char *program_path(const char *relative);

/* One that cannot start ends when the loop next runs. */
child *child_start(uv_loop_t *loop, const child_options *options);

/* No hook is called from now on. The process is gone, and the memory too, by the time that the loop runs out.
 */
void child_kill(child *child);

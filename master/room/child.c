#include "master/room/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"

#define LONGEST_WAIT_MS 64 /* between looks at a child that has closed its output, and lives on */

struct child {
    child_options options; /* with no hooks once it is killed */
    pid_t pid;             /* 0 if it is not there to be reaped */
    int start_error;
    uv_pipe_t output;
    uv_timer_t reaper;
    uint64_t wait_ms;
    char buffer[1024];
};

char *program_path(const char *relative) {
    char self[PATH_MAX] = "";
    uv_exepath(self, &(size_t){sizeof self});
    return g_canonicalize_filename(relative, self);
}

static char *cause_of(const child *child, bool is_known, int status) {
    if (child->start_error)
        return g_strdup_printf("cannot start: %s", g_strerror(child->start_error));
    if (!is_known) /* the program ignores SIGCHLD, or reaps every child itself */
        return g_strdup("ended");
    return WIFSIGNALED(status) ? g_strdup_printf("died: %s", g_strsignal(WTERMSIG(status)))
                               : g_strdup_printf("ended with status %d", WEXITSTATUS(status));
}

static void free_child(uv_handle_t *reaper) {
    free(reaper->data);
}

static void reap(uv_timer_t *reaper) {
    child *child = reaper->data;
    int status = 0;
    const pid_t reaped = child->pid ? waitpid(child->pid, &status, WNOHANG) : -1;
    if (!reaped) {
        child->wait_ms = MIN(child->wait_ms + 1, LONGEST_WAIT_MS);
        uv_timer_start(reaper, reap, child->wait_ms, 0);
        return;
    }
    uv_close((uv_handle_t *)reaper, free_child);
    g_autofree char *cause = cause_of(child, reaped > 0, status);
    if (child->options.ended)
        child->options.ended(child->options.user, reaped > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                             cause);
}

static void on_silent(uv_handle_t *output) {
    reap(&((child *)output->data)->reaper);
}

static void stop_listening(child *child) {
    if (!uv_is_closing((uv_handle_t *)&child->output))
        uv_close((uv_handle_t *)&child->output, on_silent);
}

static void give_buffer(uv_handle_t *output, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    child *child = output->data;
    *buffer = uv_buf_init(child->buffer, sizeof child->buffer);
}

static void on_words(uv_stream_t *output, ssize_t size, const uv_buf_t *buffer) {
    child *child = output->data;
    if (size < 0)
        stop_listening(child);
    else
        child->options.said(child->options.user, buffer->base, (size_t)size);
}

/* It inherits no other descriptor, and nothing of how this thread treats signals. Returns 0 or an errno. */
static int spawn(const child_options *options, int output, pid_t *pid) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (options->descriptor >= 0)
        posix_spawn_file_actions_adddup2(&actions, options->descriptor, 3);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, options->descriptor >= 0 ? 4 : 3);

    sigset_t none, all;
    sigemptyset(&none), sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int cause = posix_spawnp(pid, *options->arguments, &actions, &attributes, options->arguments,
                                   options->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

child *child_start(uv_loop_t *loop, const child_options *options) {
    child *child = allocate(1, sizeof *child);
    child->options = *options;
    uv_pipe_init(loop, &child->output, false);
    uv_timer_init(loop, &child->reaper);
    child->output.data = child->reaper.data = child;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC)) {
        child->start_error = errno;
        stop_listening(child);
        return child;
    }
    pid_t pid;
    child->start_error = spawn(options, ends[1], &pid);
    child->pid = child->start_error ? 0 : pid;
    close(ends[1]);
    uv_pipe_open(&child->output, ends[0]);
    uv_read_start((uv_stream_t *)&child->output, give_buffer, on_words);
    return child;
}

void child_kill(child *child) {
    child->options.ended = NULL;
    /* If the program has reaped it, its number may be another's by now. */
    if (child->pid && waitpid(child->pid, NULL, WNOHANG) == 0)
        kill(child->pid, SIGKILL);
    else
        child->pid = 0;
    stop_listening(child);
}

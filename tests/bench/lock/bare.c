/* The lock's exchange with nothing else: one broadcast, and one answer from each of three processes. Messages
 * have the sizes of a sealed Beat and Report. Every wait is a plain blocking call, the quickest there is
 * short of spinning. For the floor of a slave that uses OpenGL, each process also fills a small window with
 * one plain triangle, waits for it, and swaps. */
#include <nanomsg/bus.h>
#include <nanomsg/nn.h>
#include <nanomsg/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "master/config/words.h"
#include "slave/room/shader.h"
#include "slave/room/window.h"
#include "tests/bench/lock/parts.h"
#include "tests/cluster/cable.h"
#include "tests/support/built.h"

#define BEAT_BYTES 340
#define REPORT_BYTES 170

static int bus_socket(int port, bool binds) {
    g_autofree char *address = g_strdup_printf("tcp://127.0.0.1:%d", port);
    const int bus = nn_socket(AF_SP, NN_BUS);
    nn_setsockopt(bus, NN_TCP, NN_TCP_NODELAY, &(int){1}, sizeof(int));
    g_assert_true((binds ? nn_bind : nn_connect)(bus, address) >= 0);
    return bus;
}

static display *open_window(void) {
    static shader plain = {.source = {.vertex = {"void main() { gl_Position = vec4(gl_VertexID & 1, "
                                                 "gl_VertexID >> 1, 0, 0) * 4.0 - vec4(1, 1, 0, -1); }"},
                                      .fragment = {"out vec4 pixel; void main() { pixel = vec4(0.5); }"}}};
    error error;
    canvas canvas;
    display *display = window_open(&(window_options){.title = "bare", .mode = WINDOW_HEADLESS}, &error);
    g_assert_true(display && display->begin(display, &(display_layout){64, 36, 0, 64, 36}, &canvas, &error) &&
                  shader_use(&plain, 0, &error));
    glViewport(0, 0, canvas.width, canvas.height);
    return display;
}

void bare_answer(bare_kind kind, int port) {
    char message[BEAT_BYTES];
    display *display = kind == BARE_GL ? open_window() : NULL;
    const int link = kind == BARE_TCP ? loopback_connect(port) : bus_socket(port, false);
    while (kind == BARE_TCP && recv(link, message, BEAT_BYTES, MSG_WAITALL) > 0)
        loopback_send(link, message, REPORT_BYTES);
    while (kind != BARE_TCP && nn_recv(link, message, BEAT_BYTES, 0) > 0) {
        if (display) {
            display->swap(display);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            display->finish(display, NULL, 0);
        }
        nn_send(link, message, REPORT_BYTES, 0);
    }
    _exit(0);
}

static void exchange(bare_kind kind, int own, const int peers[BENCH_SLAVES]) {
    static char message[BEAT_BYTES];
    if (kind != BARE_TCP)
        nn_send(own, message, BEAT_BYTES, 0);
    for (int i = 0; i < BENCH_SLAVES && kind == BARE_TCP; i++)
        loopback_send(peers[i], message, BEAT_BYTES);
    for (int i = 0; i < BENCH_SLAVES; i++)
        g_assert_true(REPORT_BYTES == (kind == BARE_TCP ? recv(peers[i], message, REPORT_BYTES, MSG_WAITALL)
                                                        : nn_recv(own, message, REPORT_BYTES, 0)));
}

double bare_round_us(bare_kind kind, double seconds) {
    cluster_choose_another_address();
    const int own = kind == BARE_TCP ? loopback_listen(cluster_port()) : bus_socket(cluster_port(), true);
    g_autofree char *port = g_strdup_printf("%d", cluster_port());
    process *processes[BENCH_SLAVES];
    int peers[BENCH_SLAVES];
    for (int i = 0; i < BENCH_SLAVES; i++) {
        processes[i] = process_start(WORDS(built("bench/lock"), phrase_of("%d", kind).text, port));
        peers[i] = kind == BARE_TCP ? accept4(own, NULL, NULL, SOCK_CLOEXEC) : -1;
    }
    if (kind != BARE_TCP)
        AWAIT(nn_get_statistic(own, NN_STAT_CURRENT_CONNECTIONS) == BENCH_SLAVES);

    g_autoptr(GArray) rounds_us = g_array_new(false, false, sizeof(double));
    for (int64_t now_ns = clock_now_ns(), end_ns = now_ns + (int64_t)(seconds * 1e9); now_ns < end_ns;) {
        const int64_t began_ns = now_ns;
        exchange(kind, own, peers);
        now_ns = clock_now_ns();
        g_array_append_val(rounds_us, (double){(double)(now_ns - began_ns) / 1e3});
    }
    bench_end(processes, BENCH_SLAVES);
    for (int i = 0; i < BENCH_SLAVES && kind == BARE_TCP; i++)
        close(peers[i]);
    (kind == BARE_TCP ? close : nn_close)(own);
    return percentile(rounds_us, 0.5);
}

/* The lock's exchange with nothing else: one broadcast, and one answer from each of three processes. Messages
 * have the sizes of a sealed Beat and Report. Every wait is a plain blocking call, the quickest there is
 * short of spinning. */
#include <nanomsg/bus.h>
#include <nanomsg/nn.h>
#include <nanomsg/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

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

void bare_answer(bare_kind kind, int port) {
    char message[BEAT_BYTES];
    const int link = kind == BARE_TCP ? loopback_connect(port) : bus_socket(port, false);
    if (kind == BARE_TCP)
        while (recv(link, message, BEAT_BYTES, MSG_WAITALL) > 0)
            loopback_send(link, message, REPORT_BYTES);
    else
        while (nn_recv(link, message, BEAT_BYTES, 0) > 0)
            nn_send(link, message, REPORT_BYTES, 0);
    _exit(0);
}

static void exchange(bare_kind kind, int own, const int peers[BENCH_SLAVES]) {
    static char message[BEAT_BYTES];
    if (kind == BARE_NANOMSG)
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
        processes[i] = process_start(WORDS(built("bench/lock"), kind == BARE_TCP ? "tcp" : "nanomsg", port));
        peers[i] = kind == BARE_TCP ? accept4(own, NULL, NULL, SOCK_CLOEXEC) : -1;
    }
    if (kind == BARE_NANOMSG)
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

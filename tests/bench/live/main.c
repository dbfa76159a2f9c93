/* Measures a live feed with three real slaves at 60 Hz: how long a row takes to be swapped onto every channel
 * with no delay, and the lock with no feed, at three rates, and under floods. */
#include <math.h>
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

#include "master/config/words.h"
#include "tests/cluster/caller.h"
#include "tests/cluster/cluster.h"

#define SLAVES 3
#define RUN_S 5
#define ECHOES 500
#define FRAME_MS (1000.0 / 60)

typedef struct load {
    const char *name;
    int64_t period_ns; /* 0 is as fast as it can, and negative is silence */
    bool is_garbage;
} load;

static const load loads[] = {{"no feed", -1, false},      {"100 Hz", 10 * NS_PER_MS, false},
                             {"1 kHz", NS_PER_MS, false}, {"10 kHz", NS_PER_MS / 10, false},
                             {"flood of rows", 0, false}, {"flood of garbage", 0, true}};

/* A row's time is the moment that it is sent, so a slave's trace tells how old the row on screen is. */
static size_t send_for(const load *load, GArray *sent_s) {
    const int caller = caller_open("127.0.0.1");
    const int64_t start_ns = clock_now_ns(), end_ns = start_ns + RUN_S * NS_PER_S;
    size_t count = 0;
    for (; load->period_ns >= 0 && clock_now_ns() < end_ns; count++) {
        if (load->period_ns)
            clock_sleep_until(start_ns + (int64_t)count * load->period_ns);
        const double time = floor(clock_now_s() * 1e6) / 1e6;
        caller_say(caller, "%.6f,%s,0,0,%.3f,0,0", time, load->is_garbage ? "ten" : "10", 20 * sin(time));
        g_array_append_vals(sent_s, &time, load->period_ns > 0);
    }
    clock_sleep_until(end_ns);
    close(caller);
    return count;
}

static int64_t swap_of(const swap_row *frame, bool is_last) {
    int64_t swap_ns = frame->swap_ns;
    for (size_t i = 1; i < SLAVES; i++)
        swap_ns = is_last ? MAX(swap_ns, frame[i].swap_ns) : MIN(swap_ns, frame[i].swap_ns);
    return swap_ns;
}

static void print_latency(swaps frames, const GArray *sent_s) {
    g_autoptr(GArray) ages_ms = g_array_new(false, false, sizeof(double));
    size_t frame = 0, within = 0;
    for (guint i = 0; i < sent_s->len; i++) {
        const double time = g_array_index(sent_s, double, i);
        while (frame < frames.count && frames.rows[frame * SLAVES].show_time < time - 1e-7)
            frame++;
        if (frame == frames.count)
            break;
        const double age_ms = (double)swap_of(&frames.rows[frame * SLAVES], true) / 1e6 - time * 1000;
        g_array_append_val(ages_ms, age_ms);
        within += age_ms <= 2 * FRAME_MS;
    }
    printf("  row to swap: median %.1f ms, 99%% %.1f ms, worst %.1f ms; %.1f%% of %u within two frames (%.1f "
           "ms)\n",
           percentile(ages_ms, 0.5), percentile(ages_ms, 0.99), percentile(ages_ms, 1),
           100.0 * (double)within / ages_ms->len, ages_ms->len, 2 * FRAME_MS);
}

static void measure(const load *load) {
    cluster_choose_another_address();
    process *master = cluster_master(WORDS("--rate", "60")), *slaves[SLAVES];
    for (size_t i = 0; i < SLAVES; i++)
        slaves[i] = cluster_slave(cluster_channel(i), NULL);
    for (size_t i = 0; i < SLAVES; i++)
        await_swaps(slaves[i], 30);

    g_autoptr(GArray) sent_s = g_array_new(false, false, sizeof(double));
    const double before_mb = process_megabytes(master, "VmRSS:");
    const int64_t from_ns = clock_now_ns();
    const size_t count = send_for(load, sent_s);
    const swaps frames = common_swaps(slaves, SLAVES, from_ns);
    g_autoptr(GArray) skews_us = g_array_new(false, false, sizeof(double));
    for (const swap_row *frame = frames.rows; frame < frames.rows + frames.count * SLAVES; frame += SLAVES)
        g_array_append_val(skews_us, (double){(double)(swap_of(frame, true) - swap_of(frame, false)) / 1e3});
    printf("%-17s %7zu sent a second: %.2f Hz, skew median %.0f us, 99%% %.0f us; the master grew %.1f MB\n",
           load->name, count / RUN_S,
           (double)(frames.count - 1) * 1e9 /
               (double)(frames.rows[(frames.count - 1) * SLAVES].swap_ns - frames.rows->swap_ns),
           percentile(skews_us, 0.5), percentile(skews_us, 0.99),
           process_megabytes(master, "VmRSS:") - before_mb);
    if (sent_s->len)
        print_latency(frames, sent_s);
    fflush(stdout);
    process_end(master, SIGKILL);
    for (size_t i = 0; i < SLAVES; i++)
        process_end(slaves[i], SIGKILL);
}

static void *echo(void *listener) {
    for (int i = 0; i < ECHOES; i++) {
        char row[256];
        struct sockaddr_in sender;
        socklen_t size = sizeof sender;
        const ssize_t length =
            recvfrom(*(int *)listener, row, sizeof row, 0, (struct sockaddr *)&sender, &size);
        sendto(*(int *)listener, row, (size_t)length, 0, (struct sockaddr *)&sender, size);
    }
    return NULL;
}

/* Of one row, at 1 kHz, to a thread that only sends it back. */
static double bare_round_trip_ms(void) {
    int listener = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    const struct sockaddr_in address = {AF_INET, htons((uint16_t)caller_port()),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    g_assert_true(bind(listener, (const struct sockaddr *)&address, sizeof address) == 0);
    GThread *thread = g_thread_new("echo", echo, &listener);
    const int caller = caller_open("127.0.0.1");
    g_autoptr(GArray) trips_ms = g_array_new(false, false, sizeof(double));
    for (int i = 0; i < ECHOES; i++) {
        g_usleep(1000);
        const double began_s = clock_now_s();
        caller_say(caller, "%.6f,10,0,0,12.345,0,0", began_s);
        g_assert_true(recv(caller, (char[256]){0}, 256, 0) > 0);
        g_array_append_val(trips_ms, (double){(clock_now_s() - began_s) * 1000});
    }
    g_thread_join(thread);
    close(caller), close(listener);
    return percentile(trips_ms, 0.5);
}

int main(void) {
    caller_write_show(phrase_of("listen: %d, delay: 0, time: 1, position: [2, 3, 4], attitude: [5, 6, 7], "
                                "angles: degrees, order: zyx",
                                caller_port())
                          .text);
    printf("live feeds, with %d slaves on %u cores\n", SLAVES, g_get_num_processors());
    printf("baselines: a bare UDP round trip, %.3f ms; half a frame's wait and a frame to draw, %.1f ms\n",
           bare_round_trip_ms(), 1.5 * FRAME_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++)
        measure(&loads[i]);
    return 0;
}

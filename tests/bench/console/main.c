/* Measures the console with three real slaves at 60 Hz, on a run of a million rows: how many frames a command
 * takes to reach every channel, how long plots take, and the lock under stuck and flooding clients and the
 * preview. With the argument `latency`, it gives only the table that comes before those. */
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "master/config/words.h"
#include "tests/bench/console/latency.h"
#include "tests/cluster/cable.h"
#include "tests/master/console/visit.h"
#include "tests/support/scratch.h"

#define SLAVES 3
#define ROWS 1000000
#define RUN_S 5
#define FRAME_MS (1000.0 / 60)
#define COMMAND_PERIOD_NS (97 * NS_PER_MS) /* so that commands fall at every phase of a frame */
#define STUCK_CLIENTS 300
#define CLIENT_LIMIT 8

typedef struct load {
    const char *name, *path;
    int clients;
    bool is_stuck, lacks_token;
} load;

static const load loads[] = {
    {.name = "no other client"},
    {"300 stuck clients", .is_stuck = true},
    {"flood of status", "/api/status", .clients = CLIENT_LIMIT},
    {"flood of plots", "/api/plot?quantity=heel&buckets=4000", .clients = CLIENT_LIMIT},
    {"flood, no token", "/api/status", CLIENT_LIMIT, .lacks_token = true},
    {"preview, from cold", "/api/preview", .clients = 1},
};

static visit guest;
static process *slaves[SLAVES];
static atomic_bool is_loading;
static atomic_int answers;

static void write_run(void) {
    cluster_write_show("#ffffff");
    FILE *file = fopen(scratch_path("long.csv"), "w");
    fputs("time,x,roll,load\n", file);
    for (int row = 0; row < ROWS; row++)
        fprintf(file, "%.3f,10,%.4f,%.2f\n", row / 1e3, 30 * sin(row / 2e3), 100 * sin(row / 7.0));
    fclose(file);
    scratch_write("show.yaml",
                  "bodies:\n  - {name: box, model: box.obj, up: z, unlit: true, motion: {file: long.csv,\n"
                  "     position: [x, ~, ~], attitude: [roll, ~, ~], angles: degrees}}\n");
}

static double fetch_ms(const char *path) {
    const double began_s = clock_now_s();
    g_autoptr(GString) answer = visit_fetch(&guest, path);
    if (!g_str_has_prefix(answer->str, "HTTP/1.1 200"))
        cluster_give_up(answer->str);
    return (clock_now_s() - began_s) * 1000;
}

static void measure_plot(const char *source) {
    const double first_ms = fetch_ms(phrase_of("/api/plot?%s", source).text);
    g_autoptr(GArray) times_ms = g_array_new(false, false, sizeof(double));
    for (int i = 0; i < 60; i++) {
        g_usleep((gulong)(FRAME_MS * 1000));
        g_array_append_val(
            times_ms,
            (double){fetch_ms(phrase_of("/api/plot?%s&to=%g", source, ldexp(ROWS / 1e3, -(i % 12))).text)});
    }
    printf("plot of %-14s first %.0f ms; then 1000 buckets at any zoom: median %.1f ms, worst %.1f ms\n",
           source, first_ms, percentile(times_ms, 0.5), percentile(times_ms, 1));
}

static void *pester(void *user) {
    const load *load = user;
    visit visit = guest;
    if (load->lacks_token)
        *visit.token.text = '\0';
    for (; is_loading; answers++)
        g_string_free(visit_fetch(&visit, load->path), true);
    return NULL;
}

static int64_t last_swap_ns(const swap_row *frame) {
    int64_t swap_ns = 0;
    for (size_t i = 0; i < SLAVES; i++)
        swap_ns = MAX(swap_ns, frame[i].swap_ns);
    return swap_ns;
}

/* Command i seeks to 10 × (i + 1) s, and the show plays on from there. */
static void print_figures(const load *load, swaps frames, const GArray *sent_ns) {
    g_autoptr(GArray) delays = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) gaps_ms = g_array_new(false, false, sizeof(double));
    size_t late = 0;
    for (size_t i = 1; i < frames.count; i++) {
        const swap_row *frame = &frames.rows[i * SLAVES], *before = frame - SLAVES;
        const double gap_ms = (double)(last_swap_ns(frame) - last_swap_ns(before)) / 1e6;
        g_array_append_val(gaps_ms, gap_ms);
        late += gap_ms > 1.5 * FRAME_MS;
        const int command = (int)(frame->show_time / 10) - 1;
        if (frame->show_time > before->show_time + 5 && command >= 0 && command < (int)sent_ns->len)
            g_array_append_val(
                delays, (double){(double)(last_swap_ns(frame) - g_array_index(sent_ns, int64_t, command)) /
                                 1e6 / FRAME_MS});
    }
    printf("%-19s %5d answers/s: frames 99%% %.1f ms, worst %.1f ms, %zu of %u late; command to wall: median "
           "%.2f "
           "frames, worst %.2f\n",
           load->name, answers / RUN_S, percentile(gaps_ms, 0.99), percentile(gaps_ms, 1), late, gaps_ms->len,
           percentile(delays, 0.5), percentile(delays, 1));
    fflush(stdout);
}

static void measure_lock(const load *load) {
    visit_command(&guest, "seek", "0");
    await_swaps(slaves[0], 5);
    const int64_t from_ns = clock_now_ns();
    answers = 0;
    is_loading = true;
    GThread *threads[CLIENT_LIMIT] = {0};
    for (int i = 0; i < load->clients; i++)
        threads[i] = g_thread_new("client", pester, (void *)load);
    int stuck[STUCK_CLIENTS];
    const int stuck_count = load->is_stuck ? STUCK_CLIENTS : 0;
    for (int i = 0; i < stuck_count; i++)
        loopback_send(stuck[i] = loopback_connect(guest.port), "GET / HT", 8);

    g_autoptr(GArray) sent_ns = g_array_new(false, false, sizeof(int64_t));
    while (clock_now_ns() < from_ns + RUN_S * NS_PER_S) {
        clock_sleep_until(clock_now_ns() + COMMAND_PERIOD_NS);
        g_array_append_val(sent_ns, (int64_t){clock_now_ns()});
        visit_command(&guest, "seek", phrase_of("%u", 10 * sent_ns->len).text);
    }
    is_loading = false;
    for (int i = 0; i < load->clients; i++)
        g_thread_join(threads[i]);
    for (int i = 0; i < stuck_count; i++)
        close(stuck[i]);
    print_figures(load, common_swaps(slaves, SLAVES, from_ns), sent_ns);
}

int main(int count, char **arguments) {
    measure_latencies();
    if (count > 1 && g_str_equal(arguments[1], "latency"))
        return 0;
    cluster_choose_another_address();
    cluster_write_rig(SLAVES);
    write_run();
    process *master = cluster_master(WORDS("--rate", "60", "--console", "127.0.0.1:0"));
    guest = visit_open(master);
    for (size_t i = 0; i < SLAVES; i++)
        slaves[i] = cluster_slave(cluster_channel(i), NULL);
    for (size_t i = 0; i < SLAVES; i++)
        await_swaps(slaves[i], 30);
    printf("the console, with %d slaves on %u cores, and %d rows\n", SLAVES, g_get_num_processors(), ROWS);
    measure_plot("quantity=heel");
    measure_plot("column=load");
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++)
        measure_lock(&loads[i]);
    return process_end(master, SIGTERM);
}

#include "tests/bench/console/latency.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "master/config/words.h"
#include "tests/cluster/cable.h"
#include "tests/master/console/visit.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

#define ROUNDS 60
#define REST_US 5000 /* so that the console's share of the master's time is not what is measured */

typedef struct size {
    const char *name;
    int channels, bodies;
    bool has_fine_grids;
} size;

static const size sizes[] = {{"3 channels, 10 bodies", 3, 10, false},
                             {"30 channels, 100 bodies", 30, 100, false},
                             {"3 channels with grids of 33 by 33", 3, 10, true}};

typedef struct errand {
    const visit *visit;
    const char *request;
    const char *const *words; /* of a process, in place of that */
} errand;

static void run(const errand *errand) {
    if (errand->request) {
        g_string_free(visit_send(errand->visit, errand->request), true);
        return;
    }
    int status;
    g_assert_true(
        g_spawn_sync(NULL, (char **)errand->words, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                     NULL, NULL, NULL, &status, NULL) &&
        status == 0);
}

static void print_row(const char *name, errand own, errand baseline) {
    g_autoptr(GArray) own_ms = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) baseline_ms = g_array_new(false, false, sizeof(double));
    for (int round = 0; round < 2 * ROUNDS; round++) {
        g_usleep(REST_US);
        const double began_s = clock_now_s();
        run(round % 2 ? &baseline : &own);
        g_array_append_val(round % 2 ? baseline_ms : own_ms, (double){(clock_now_s() - began_s) * 1000});
    }
    printf("  %-34s %7.2f %7.2f %9.2f\n", name, percentile(own_ms, 0.5), percentile(own_ms, 1),
           percentile(baseline_ms, 0.5));
    fflush(stdout);
}

typedef struct parrot {
    int listener;
    const GString *answer;
} parrot;

static void *repeat_answer(void *user) {
    const parrot *parrot = user;
    for (int round = 0; round < ROUNDS; round++) {
        char request[1024];
        const int client = accept4(parrot->listener, NULL, NULL, SOCK_CLOEXEC);
        g_assert_true(read(client, request, sizeof request) > 0);
        loopback_send(client, parrot->answer->str, parrot->answer->len);
        close(client);
    }
    return NULL;
}

static void measure_request(const visit *visit, const char *name, const char *path, const char *body) {
    g_autofree char *request =
        g_strdup_printf("%s %s HTTP/1.1\r\nAuthorization: Bearer %s\r\nContent-Length: %zu\r\n\r\n%s",
                        *body ? "POST" : "GET", path, visit->token.text, strlen(body), body);
    g_autoptr(GString) answer = visit_send(visit, request);
    if (!g_str_has_prefix(answer->str, "HTTP/1.1 200"))
        cluster_give_up(answer->str);
    const struct visit bare = {.port = loopback_free_ports(cluster_port())};
    parrot parrot = {loopback_listen(bare.port), answer};
    GThread *thread = g_thread_new("parrot", repeat_answer, &parrot);
    print_row(phrase_of("%s, %.1f kB", name, (double)answer->len / 1000).text,
              (errand){visit, .request = request}, (errand){&bare, .request = request});
    g_thread_join(thread);
    close(parrot.listener);
}

static void write_show(const size *size) {
    cluster_write_show("#ffffff");
    cluster_write_rig((size_t)size->channels);
    g_autoptr(GString) bodies = g_string_new(NULL);
    for (int i = 0; i < size->bodies; i++)
        g_string_append_printf(bodies,
                               "  - {name: box %d, model: box.obj, up: z, position: [0, %d, 0],\n"
                               "     motion: {file: drift.csv, time: time, position: [x, y, z]}}\n",
                               i, 3 * i);
    scratch_write("show.yaml", "bodies:\n%s", bodies->str);
}

static void measure_size(const size *size) {
    write_show(size);
    cluster_choose_another_address();
    process *master = cluster_master(WORDS("--rate", "60", "--console", "127.0.0.1:0"));
    const visit visit = visit_open(master);
    process *slave = cluster_bare_slave("centre", NULL);
    await_swaps(slave, 1);
    for (size_t i = 0; size->has_fine_grids && i < (size_t)size->channels; i++)
        visit_command(&visit, "grid", phrase_of("33 33 %s", cluster_channel(i)).text);

    printf("%-36s %7s %7s %9s\n", size->name, "median", "worst", "baseline");
    if (size == sizes) {
        measure_request(&visit, "the page", "/", "");
        measure_request(&visit, "a script of it", phrase_of("/%s/plots.js", visit.token.text).text, "");
    }
    measure_request(&visit, "the status", "/api/status", "");
    measure_request(&visit, "a command", "/api/command", "{\"command\": \"seek\", \"argument\": 12.5}");
    const errand nothing = {.words = WORDS("true")};
    print_row(
        "ctl seek",
        (errand){.words = WORDS(built("bin/cyclorama"), "ctl", "--console", visit.address, "seek", "5")},
        nothing);
    print_row("ctl status",
              (errand){.words = WORDS(built("bin/cyclorama"), "ctl", "--console", visit.address, "status")},
              nothing);
    process_end(master, SIGKILL), process_end(slave, SIGKILL);
}

void measure_latencies(void) {
    puts("milliseconds to an answer, beside bare TCP with the same bytes, or an empty process");
    for (const size *size = sizes; size < sizes + G_N_ELEMENTS(sizes); size++)
        measure_size(size);
}

#include "tests/cluster/cluster.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/order.h"
#include "tests/cluster/cable.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

static GPtrArray *processes, *keepsakes;
static int port;

static void *kept(void *memory) {
    keepsakes = keepsakes ? keepsakes : g_ptr_array_new();
    g_ptr_array_add(keepsakes, memory);
    return memory;
}

static const char *file_of_next_process(const char *kind) {
    return scratch_path(kept(g_strdup_printf("%u.%s", processes ? processes->len : 0, kind)));
}

static void kill_all(void) {
    for (guint i = 0; i < processes->len; i++)
        if (((process *)processes->pdata[i])->pid)
            process_end(processes->pdata[i], SIGKILL);
}

static void die_with_parent(void *user) {
    (void)user;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static bool is_variable(const char *word) {
    return word && g_ascii_isupper(*word) && strchr(word, '=');
}

process *process_start(const char *const *words) {
    process *process = g_new0(struct process, 1);
    *process = (struct process){0, file_of_next_process("out"), file_of_next_process("log"),
                                file_of_next_process("csv")};
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "DISPLAY");
    environment = g_environ_unsetenv(environment, "WAYLAND_DISPLAY");
    /* Mesa's compiled shaders are shared by all tests, which saves each of them a second or so. */
    environment = g_environ_setenv(environment, "MESA_SHADER_CACHE_DIR", built("shader-cache"), false);
    for (; is_variable(*words); words++) {
        g_auto(GStrv) parts = g_strsplit(*words, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], true);
        if (g_str_has_prefix(*words, "FAULT_")) {
            environment = g_environ_setenv(environment, "LD_PRELOAD", built("tests/faults.so"), true);
            environment = g_environ_setenv(environment, "ASAN_OPTIONS", "verify_asan_link_order=0", true);
        }
    }
    const int out = open(process->out_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const int log = open(process->log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    g_assert_true(g_spawn_async_with_fds(scratch_path("."), (char **)words, environment,
                                         G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, die_with_parent,
                                         NULL, &process->pid, -1, out, log, NULL));
    close(out);
    close(log);
    if (!processes) {
        processes = g_ptr_array_new();
        atexit(kill_all); /* before the scratch folder goes */
    }
    g_ptr_array_add(processes, process);
    return process;
}

void process_signal(const process *process, int signal) {
    g_assert_true(process->pid > 0 && kill(process->pid, signal) == 0);
}

int process_wait(process *process) {
    int status = 0;
    AWAIT(waitpid(process->pid, &status, WNOHANG) == process->pid);
    process->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int process_end(process *process, int signal) {
    process_signal(process, signal);
    return process_wait(process);
}

static char *contents_of(const char *path) {
    char *text;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

const GArray *children_of(const process *process) {
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", process->pid);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
    GArray *children = kept(g_array_new(false, false, sizeof(GPid)));
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename(folder, thread, "children", NULL);
        char *at = kept(contents_of(path));
        for (GPid child; (child = (GPid)g_ascii_strtoll(at, &at, 10));)
            g_array_append_val(children, child);
    }
    return children;
}

const char *process_out(const process *process) {
    return kept(contents_of(process->out_path));
}

const char *process_log(const process *process) {
    return kept(contents_of(process->log_path));
}

void cluster_choose_another_address(void) {
    port = loopback_free_ports(port);
}

int cluster_port(void) {
    if (!port)
        cluster_choose_another_address();
    return port;
}

const char *cluster_address(void) {
    return kept(g_strdup_printf("tcp://127.0.0.1:%d", cluster_port()));
}

const char *cluster_channel(size_t index) {
    return index < 3 ? WORDS("left", "centre", "right")[index] : kept(g_strdup_printf("c%zu", index));
}

void cluster_write_rig(size_t channel_count) {
    g_autoptr(GString) channels = g_string_new(NULL);
    const double width_deg = 180.0 / (double)MAX(channel_count, 3);
    for (size_t i = 0; i < channel_count; i++)
        g_string_append_printf(channels, "  - {name: %s, azimuth: [%g, %g], resolution: [64, 36]}\n",
                               cluster_channel(i), -90 + (double)i * width_deg,
                               -90 + (double)(i + 1) * width_deg);
    scratch_write("rig.yaml",
                  "screen: {shape: sphere, radius: 2.5, centre: [0, 0, 1.25], elevation: [-24, 24]}\n"
                  "eye: [0, 0, 1.7]\nchannels:\n%s",
                  channels->str);
}

void cluster_write_show(const char *background) {
    if (!g_file_test(scratch_path("box.obj"), G_FILE_TEST_EXISTS)) {
        scratch_write("box.obj",
                      "v 0 -1 -1\nv 0 1 -1\nv 0 0 1\nv 2 0 0\nf 1 2 3\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
        scratch_write("drift.csv", "time,x,y,z\n0,10,0,0\n1000,20,0,0\n");
    }
    scratch_write("show.yaml",
                  "background: \"%s\"\n"
                  "bodies:\n"
                  "  - {name: box, model: box.obj, up: z, colour: \"#ff0000\", unlit: true,\n"
                  "     motion: {file: drift.csv, time: time, position: [x, y, z]}}\n"
                  "cameras:\n"
                  "  - {name: near, position: [0, 0, 0], attitude: [0, 0, 0]}\n"
                  "  - {name: far, position: [-20, 0, 0], attitude: [0, 0, 0]}\n",
                  background);
}

static process *start_with_extras(const char *const *words, const char *const *extras) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; extras && is_variable(*extras); extras++)
        g_strv_builder_add(builder, *extras);
    g_strv_builder_addv(builder, (const char **)words);
    if (extras)
        g_strv_builder_addv(builder, (const char **)extras);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    return process_start((const char *const *)all);
}

process *cluster_master(const char *const *extras) {
    if (!g_file_test(scratch_path("rig.yaml"), G_FILE_TEST_EXISTS))
        cluster_write_rig(3);
    if (!g_file_test(scratch_path("show.yaml"), G_FILE_TEST_EXISTS))
        cluster_write_show("#ffffff");
    return start_with_extras(
        WORDS(built("bin/cyclorama"), "run", "show.yaml", "--rig", "rig.yaml", "--listen", cluster_address()),
        extras);
}

process *cluster_slave(const char *channel, const char *const *extras) {
    return start_with_extras(WORDS(built("bin/cyclorama-slave"), "--master", cluster_address(), "--channel",
                                   channel, "--trace", file_of_next_process("csv"), "--headless"),
                             extras);
}

process *cluster_bare_slave(const char *channel, const char *const *extras) {
    return start_with_extras(WORDS(built("tests/bare-slave"), "--master", cluster_address(), "--channel",
                                   channel, "--trace", file_of_next_process("csv")),
                             extras);
}

swaps swaps_of(const process *slave) {
    g_autofree char *text = contents_of(slave->trace_path);
    GArray *rows = g_array_new(false, false, sizeof(swap_row));
    for (char *end = strchr(text, '\n'); end && strchr(end + 1, '\n');) {
        swap_row row;
        row.frame = g_ascii_strtoull(end + 1, &end, 10);
        row.show_time = g_ascii_strtod(end + 1, &end);
        row.swap_ns = g_ascii_strtoll(end + 1, &end, 10);
        g_array_append_val(rows, row);
    }
    const size_t count = rows->len;
    return (swaps){kept(g_array_free(rows, false)), count};
}

swap_row last_swap(const process *slave) {
    const swaps all = swaps_of(slave);
    return all.count ? all.rows[all.count - 1] : (swap_row){0};
}

swaps common_swaps(process *const *slaves, size_t count, int64_t from_ns) {
    swaps *rest = kept(g_new(swaps, count));
    for (size_t i = 0; i < count; i++)
        rest[i] = swaps_of(slaves[i]);
    swap_row *rows = kept(g_new(swap_row, rest[0].count * count));
    size_t found = 0;
    for (const swap_row *first = rest[0].rows; first && first < rest[0].rows + rest[0].count; first++) {
        bool everywhere = first->swap_ns >= from_ns;
        rows[found * count] = *first;
        for (size_t i = 1; i < count && everywhere; i++) {
            while (rest[i].count && rest[i].rows->frame < first->frame)
                rest[i].rows++, rest[i].count--;
            everywhere = rest[i].count && rest[i].rows->frame == first->frame;
            if (everywhere)
                rows[found * count + i] = *rest[i].rows;
        }
        found += everywhere;
    }
    return (swaps){rows, found};
}

double percentile(GArray *doubles, double fraction) {
    g_assert_true(doubles->len > 0);
    g_array_sort(doubles, order_of_doubles);
    return g_array_index(doubles, double, (size_t)(fraction * (doubles->len - 1)));
}

void cluster_give_up(const char *awaited) {
    fprintf(stderr, "waited in vain for: %s\n", awaited);
    for (guint i = 0; i < processes->len; i++)
        fprintf(stderr, "--- process %u\n%s", i, process_log(processes->pdata[i]));
    abort();
}

size_t count_of_text(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

void await_log(const process *process, const char *part) {
    AWAIT(strstr(process_log(process), part));
}

void await_swaps(const process *slave, size_t count) {
    const size_t wanted = swaps_of(slave).count + count;
    AWAIT(swaps_of(slave).count >= wanted);
}

double number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    if (!found)
        g_error("\"%s\" is not in: %s", label, text);
    return g_ascii_strtod(found + strlen(label), NULL);
}

double process_cpu_seconds(const process *process) {
    clockid_t clock;
    struct timespec used;
    g_assert_true(!clock_getcpuclockid(process->pid, &clock) && !clock_gettime(clock, &used));
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

double process_megabytes(const process *process, const char *label) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process->pid), *status = NULL;
    g_assert_true(g_file_get_contents(path, &status, NULL, NULL));
    return number_after(status, label) / 1024;
}

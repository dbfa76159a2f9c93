/* What the library costs over the built-in programs, and over filling the screen. It runs itself as a master,
 * with the rig's path and an address, and as a slave that draws nothing. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "common/library/cyclorama.h"
#include "slave/room/layer.h"
#include "slave/room/shader.h"
#include "slave/room/window.h"
#include "tests/cluster/cluster.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

#define TURNS 3 /* the contenders take turns, so that a busy moment does not fall on one of them */
#define TURN_US 1500000
#define FILLS 40

static void draw_nothing(void *user, const cyclorama_frame *frame, const cyclorama_view *view) {
    (void)user, (void)frame, (void)view;
}

static bool lead(const char *address, cyclorama_error *error) {
    const cyclorama_master_options options = {sizeof options, "bench", "rig.yaml", address,
                                              .rate_hz = INFINITY};
    cyclorama_master *master = cyclorama_master_open(&options, error);
    while (master && cyclorama_master_publish(master, &(cyclorama_frame){.size = sizeof(cyclorama_frame)},
                                              error) == CYCLORAMA_OK)
        continue;
    return false;
}

/* For each frame. A slave's figure is the first one's. */
typedef struct cost {
    double period_us, master_cpu_us, slave_cpu_us;
} cost;

static process *start_slave(bool is_library, size_t index) {
    if (!is_library)
        return cluster_slave(cluster_channel(index), NULL);
    g_autofree char *name = g_strdup_printf("%d-%zu.csv", cluster_port(), index);
    process *slave = process_start(WORDS(built("bench/library"), "--master", cluster_address(), "--channel",
                                         cluster_channel(index), "--headless", "--trace", name));
    slave->trace_path = scratch_path(name);
    return slave;
}

static cost play(bool is_library, size_t count) {
    cluster_choose_another_address();
    process *master = is_library ? process_start(WORDS(built("bench/library"), cluster_address()))
                                 : cluster_master(WORDS("--rate", "0"));
    process *slaves[3];
    for (size_t i = 0; i < count; i++)
        slaves[i] = start_slave(is_library, i);
    for (size_t i = 0; i < count; i++)
        await_swaps(slaves[i], 5);
    const swap_row first = last_swap(*slaves);
    const double master_s = process_cpu_seconds(master), slave_s = process_cpu_seconds(*slaves);
    g_usleep(TURN_US);
    const double master_us = (process_cpu_seconds(master) - master_s) * 1e6;
    const double slave_us = (process_cpu_seconds(*slaves) - slave_s) * 1e6;
    const swap_row last = last_swap(*slaves);
    for (size_t i = 0; i < count; i++)
        process_end(slaves[i], SIGKILL);
    process_end(master, SIGKILL);
    const double frames = (double)(last.frame - first.frame);
    return (cost){(double)(last.swap_ns - first.swap_ns) / 1e3 / frames, master_us / frames,
                  slave_us / frames};
}

static void compare(const char *what, size_t count) {
    cost best[2] = {{.period_us = INFINITY}, {.period_us = INFINITY}};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        const cost cost = play(turn % 2, count);
        best[turn % 2] = cost.period_us < best[turn % 2].period_us ? cost : best[turn % 2];
    }
    for (int i = 0; i < 2; i++)
        printf("%-34s %-10s %9.0f %11.0f %10.0f\n", what, i ? "library" : "built in", best[i].period_us,
               best[i].master_cpu_us, best[i].slave_cpu_us);
    fflush(stdout);
}

static void compare_full_size(const char *what, int samples) {
    scratch_write("rig.yaml",
                  "screen: {shape: sphere, radius: 2.5, centre: [0, 0, 1.25], elevation: [-24.455, 24.455]}\n"
                  "eye: [0, 0, 1.7]\nsamples: %d\n"
                  "channels: [{name: left, azimuth: [-30, 30], resolution: [1920, 1080]}]\n",
                  samples);
    compare(what, 1);
}

/* One triangle of one colour over the window, with no warp or lock. With a layer, it is only cleared and
 * resolved, as any antialiased picture must be. */
static void time_floor(display *display, const canvas *canvas, layer *layer, const char *what) {
    const int size[] = {canvas->width, canvas->height};
    coverage all = {0};
    coverage_add(&all, (cells){.to = {COVERAGE_CELLS, COVERAGE_CELLS}});
    int64_t began_ns = 0;
    clock_t began_cpu = 0;
    for (int i = -2; i < FILLS; i++) {
        if (!i)
            began_ns = clock_now_ns(), began_cpu = clock();
        if (layer)
            layer_wipe(layer, size), layer_begin(layer, size, &all), layer_end(layer, size, &all);
        else
            glDrawArrays(GL_TRIANGLES, 0, 3);
        display->finish(display, NULL, 0);
        display->swap(display);
    }
    printf("%-34s %-10s %9.0f %11s %10.0f\n", what, "floor",
           (double)(clock_now_ns() - began_ns) / 1e3 / FILLS, "",
           (double)(clock() - began_cpu) * 1e6 / CLOCKS_PER_SEC / FILLS);
}

static bool time_floors(error *error) {
    static shader plain = {.source = {.vertex = {"void main() { gl_Position = vec4(gl_VertexID & 1, "
                                                 "gl_VertexID >> 1, 0, 0) * 4.0 - vec4(1, 1, 0, -1); }"},
                                      .fragment = {"out vec4 pixel; void main() { pixel = vec4(0.5); }"}}};
    display *display = window_open(&(window_options){.title = "fill", .mode = WINDOW_HEADLESS}, error);
    canvas canvas;
    if (!display || !display->begin(display, &(display_layout){1920, 1080, 0, 1920, 1080}, &canvas, error) ||
        !shader_use(&plain, 0, error))
        return false;
    glViewport(0, 0, canvas.width, canvas.height);
    time_floor(display, &canvas, NULL, "1920x1080, one triangle");
    layer layer;
    const bool is_made = layer_make(&layer, canvas.width, canvas.height, 4, GL_SRGB8_ALPHA8, error);
    if (is_made)
        time_floor(display, &canvas, &layer, "1920x1080, 4 samples resolved");
    layer_clear(&layer);
    display->free(display);
    return is_made;
}

int main(int count, char **arguments) {
    if (count > 1) {
        const cyclorama_slave_options slave = {sizeof slave, "bench", arguments, .draw = draw_nothing};
        cyclorama_error error;
        if (cyclorama_is_slave(arguments) ? cyclorama_slave_run(&slave, &error) : lead(arguments[1], &error))
            return 0;
        g_printerr("%s\n", error.message);
        return 1;
    }
    printf("%-45s %9s %11s %10s\n", "an empty frame, flat out, in microseconds", "period", "master CPU",
           "slave CPU");
    scratch_write(
        "show.yaml",
        "background: \"#000000\"\ncameras: [{name: c, position: [0, 0, 0], attitude: [0, 0, 0]}]\n");
    cluster_write_rig(3);
    compare("the barrier, three of 64x36", 3);
    compare_full_size("1920x1080, 1 sample", 1);
    compare_full_size("1920x1080, 4 samples", 4);
    error error;
    if (time_floors(&error))
        return 0;
    g_printerr("%s\n", error.message);
    return 1;
}

#include <glib/gstdio.h>

#include "configs/planetarium/institute.h"
#include "tests/bench/commands/inputs.h"
#include "tests/support/ripples.h"
#include "tests/support/traffic.h"

#define HOUR_ROWS 360000
#define SEA_FRAMES 15

/* A ship that circles in a seaway. The gauges repeat, so that their text need be made only once. */
static void write_run(const char *name, size_t rows, int gauges) {
    enum { PERIOD = 997 };
    GString *readings[PERIOD];
    for (int i = 0; i < PERIOD; i++) {
        readings[i] = g_string_new(NULL);
        for (int gauge = 1; gauge <= gauges; gauge++)
            g_string_append_printf(readings[i], ",%g", 40 * sin(2 * M_PI * i / PERIOD + gauge));
    }
    FILE *stream = inputs_create(name);
    fputs("time,x,y,z,roll (deg),pitch (deg),yaw (deg)", stream);
    for (int gauge = 1; gauge <= gauges; gauge++)
        fprintf(stream, ",gauge%d", gauge);
    for (size_t i = 0; i < rows; i++) {
        const double t = (double)i / 100;
        fprintf(stream, "\n%.2f,%.4f,%.4f,%g,%g,%g,%g%s", t, 900 * sin(t / 120), 900 - 900 * cos(t / 120),
                0.8 * sin(t * 0.7), 22 * sin(t / 2) * sin(t / 61), 2 * cos(t * 0.7),
                remainder(degrees(t / 120), 360), readings[i % PERIOD]->str);
    }
    fputc('\n', stream);
    inputs_close(stream);
    for (int i = 0; i < PERIOD; i++)
        g_string_free(readings[i], true);
}

static void write_sea(size_t frames) {
    const size_t side = strtoul(INPUTS_SEA_SIDE, NULL, 10), count = side * side;
    g_autoptr(GByteArray) faces = g_byte_array_new();
    for (uint32_t i = 0; i + side < count; i++)
        if ((i + 1) % side) {
            const uint32_t corners[] = {i, i + 1, i + 1 + (uint32_t)side, i + (uint32_t)side};
            g_byte_array_append(g_byte_array_append(faces, &(uint8_t){4}, 1), (const void *)corners, 16);
        }
    g_mkdir("sea", 0700);
    FILE *raw = inputs_create("sea.raw");
    for (size_t frame = 0; frame < frames; frame++) {
        g_autofree char *name = g_strdup_printf("sea/%04zu.ply", frame);
        FILE *stream = inputs_create(name);
        fprintf(stream,
                "ply\nformat binary_little_endian 1.0\nelement vertex %zu\nproperty float x\nproperty float "
                "y\nproperty float z\nelement face %u\nproperty list uchar int vertex_indices\nend_header\n",
                count, faces->len / 17);
        for (size_t i = 0; i < count; i++) {
            float point[3];
            uint16_t levels[3];
            dvec3_to_floats(ripples_point(side, i, (double)frame / RIPPLES_RATE_HZ), point);
            for (int k = 0; k < 3; k++)
                levels[k] = (uint16_t)(32768 + 640 * point[k]);
            fwrite_unlocked(point, sizeof point, 1, stream), fwrite_unlocked(levels, sizeof levels, 1, raw);
        }
        fwrite(faces->data, 1, faces->len, stream);
        inputs_close(stream);
    }
    inputs_close(raw);
}

void inputs_write_records(int times) {
    write_run("run.csv", HOUR_ROWS * (size_t)times, 5);
    write_run("wide.csv", HOUR_ROWS / 10 * (size_t)times, 293);
    write_sea(SEA_FRAMES * (size_t)times);
    g_autoptr(GString) papers = institute_table(20000 * (size_t)times, 5000);
    g_assert_true(g_file_set_contents("papers.csv", papers->str, (gssize)papers->len, NULL));
    g_assert_true(traffic_write("ais.csv", 1000 * times, false));
}

#define WORLD "sky: {}\nsea: {level: 0}\n"
#define MOTION "position: [x, y, z], attitude: [roll, pitch, yaw], order: zyx"
#define READOUTS                                                                                             \
    "hud:\n- readings: [time, {quantity: heel, chart: true}, trim, heading, speed]\n"                        \
    "- readings: [{column: gauge1, chart: true}, {column: gauge2, chart: true}, {column: gauge3},\n"         \
    "             {column: gauge4}]\n"                                                                       \
    "events:\n- {name: listing, when: heel, passes: 20}\n"                                                   \
    "- {name: alarm, when: {column: gauge1}, above: 30}\n"

static void write_show(const char *input, const char *text) {
    g_autofree char *name = g_strconcat(input, ".yaml", NULL);
    g_assert_true(g_file_set_contents(name, text, -1, NULL));
}

static void write_ship_show(const char *name, const char *model, const char *table) {
    g_autofree char *text = g_strdup_printf(
        WORLD "bodies:\n- {name: ship, model: %s, up: z, motion: {file: %s, " MOTION "}}\n" READOUTS
              "cameras: [{name: alongside, follow: ship, position: [10, -70, 17]}]\n",
        model, table);
    write_show(name, text);
}

void inputs_write_shows(int times) {
    write_run("short.csv", 1000, 5);
    const char *const models[] = {"hull.stl", "text.stl", "hull.obj", "hull.glb", "soup.stl", "parts.obj"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++)
        write_ship_show(models[i], models[i], "short.csv");
    write_ship_show("run.csv", "buoy.stl", "run.csv"), write_ship_show("wide.csv", "buoy.stl", "wide.csv");
    write_ship_show("both", "hull.stl", "run.csv");
    write_show("ais.csv", WORLD "exercises: {file: ais.csv, trail: 600, labels: 12}\n");
    write_show("papers.csv", "planetarium: papers.csv\n");

    write_run("fleet.csv", 3000, 100 * times);
    g_autoptr(GString) fleet = g_string_new(WORLD "bodies:\n");
    for (int i = 0; i < 100 * times; i++)
        g_string_append_printf(fleet,
                               "- {name: ship%d, model: buoy.stl, position: [%d, %d, 0], motion: {file: "
                               "fleet.csv, position: [gauge%d, ~, z]}}\n",
                               i, i / 30 * 150, i % 30 * 40, i + 1);
    write_show("fleet", fleet->str);
}

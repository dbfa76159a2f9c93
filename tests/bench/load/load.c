/* How long a show takes to load: long tables, and a large model with and without its cache. */
#include <glib.h>
#include <stdio.h>

#include "common/clock.h"
#include "common/log.h"
#include "master/play/production.h"
#include "tests/support/scratch.h"

#define RUNS 3
#define SEEKS 100000
#define GRID 708 /* squares a side: a million triangles */

static FILE *create(const char *name) {
    const char *path = scratch_path(name);
    FILE *stream = fopen(path, "we");
    if (!stream) {
        log_line("cannot write %s", path);
        exit(1);
    }
    return stream;
}

static void write_table(size_t rows, int digits) {
    FILE *stream = create("run.csv");
    fputs("time,x,y,z,phi,theta,psi\n", stream);
    for (size_t i = 0; i < rows; i++) {
        const double t = (double)i * 0.01;
        fprintf(stream, "%.2f,%.*g,%.*g,%.*g,%.*g,%.*g,%.*g\n", t, digits, 20 * sin(t / 90), digits,
                cos(t / 7), digits, 0.3 * sin(t), digits, 25 * sin(t / 2), digits, 2 * cos(t), digits,
                40 * sin(t / 50));
    }
    fclose(stream);
}

static void write_model(int squares) {
    FILE *stream = create("hull.obj");
    for (int i = 0; i <= squares; i++)
        for (int j = 0; j <= squares; j++) {
            const double along = M_PI * i / squares, round = 2 * M_PI * j / squares;
            fprintf(stream, "v %.5f %.5f %.5f\n", 50 * cos(along), 9 * sin(along) * cos(round),
                    7 * sin(along) * sin(round));
            const int corner = i * (squares + 1) + j + 1;
            if (i && j)
                fprintf(stream, "f %d %d %d %d\n", corner, corner - 1, corner - squares - 2,
                        corner - squares - 1);
        }
    fclose(stream);
}

static double seconds_since(int64_t start_ns) {
    return (double)(clock_now_ns() - start_ns) / NS_PER_S;
}

/* The best of several loads. */
static void measure(const char *label, int runs) {
    const char *path = scratch_path("show.yaml");
    const rig rig = rig_reference();
    double load_s = INFINITY, seek_s = INFINITY;
    for (int run = 0; run < runs; run++) {
        error error;
        int64_t start_ns = clock_now_ns();
        production *production = production_load(path, &rig, &error);
        load_s = fmin(load_s, seconds_since(start_ns));
        if (!production) {
            log_line("%s", error.message);
            exit(1);
        }
        start_ns = clock_now_ns();
        for (int i = 0; i < SEEKS; i++)
            production_frame(production, g_random_double() * production_end(production), 0);
        seek_s = fmin(seek_s, seconds_since(start_ns) / SEEKS);
        production_free(production);
    }
    printf("%-44s %8.3f %12.2f\n", label, load_s, seek_s * 1e6);
    fflush(stdout);
}

int main(void) {
    FILE *show = create("show.yaml");
    fputs("bodies:\n- {name: ship, model: hull.obj, up: z, motion: {file: run.csv, position: [x, y, z],\n"
          "   attitude: [phi, theta, psi], angles: degrees, order: zyx}}\n",
          show);
    fclose(show);

    printf("%-44s %8s %12s\n", "Loading a show", "load, s", "any frame, µs");
    write_model(8);
    write_table(1000000, 6);
    measure("1 million rows of 7 columns, 6 digits", RUNS);
    write_table(1000000, 17);
    measure("1 million rows of 7 columns, 17 digits", RUNS);
    write_table(10000000, 6);
    measure("10 million rows of 7 columns, 6 digits", 1);
    write_table(1000, 6);
    write_model(GRID);
    measure("1 million triangles as OBJ, first start", 1);
    measure("1 million triangles as OBJ, later starts", RUNS);
    return 0;
}

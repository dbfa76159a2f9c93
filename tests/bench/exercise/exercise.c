/* A million-row AIS export of 10,000 ships: how long it takes to load, what a frame costs the master, and how
 * a slave's search follows what it can see. With a folder as its argument, it leaves the files there. */
#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "common/clock.h"
#include "common/log.h"
#include "master/play/production.h"
#include "slave/scene/census.h"
#include "tests/support/traffic.h"

#define SHIPS 10000
#define FRAMES 300

static double ms_since(int64_t start_ns) {
    return (double)(clock_now_ns() - start_ns) / 1e6;
}

static double moment(int frame) {
    return 700 + 5000.0 * frame / FRAMES;
}

static void measure_master(production *production) {
    double total_ms = 0, worst_ms = 0;
    size_t bytes = 0;
    for (int i = 0; i < FRAMES; i++) {
        const int64_t start_ns = clock_now_ns();
        bytes = production_frame(production, moment(i), 0).state_size;
        total_ms += ms_since(start_ns), worst_ms = fmax(worst_ms, ms_since(start_ns));
    }
    printf("a frame on the master: mean %.2f ms, worst %.2f ms, %zu bytes\n", total_ms / FRAMES, worst_ms,
           bytes);
}

static void measure_slave(census *census, const char *label, dvec3 camera, float half_width) {
    const lens lens = {
        {0, -1, 0}, {0, 0, 1}, {1, 0, 0}, .low = {-half_width, -0.65f}, .high = {half_width, 0.26f}};
    const int64_t start_ns = clock_now_ns();
    for (int i = 0; i < FRAMES; i++)
        census_take(census, &(frame){.show_time = moment(i), .camera.position = camera}, &lens, NULL, 0);
    printf("a slave's search, %s: %.3f ms; it visits %zu objects, and finds %zu models, %zu symbols and %zu "
           "trail points\n",
           label, ms_since(start_ns) / FRAMES, census->visited, census->instance_count, census->symbol_count,
           census->point_count);
}

static bool measure(const char *show_path, bool plays, error *error) {
    const rig rig = rig_reference();
    const int64_t start_ns = clock_now_ns();
    production *production = production_load(show_path, &rig, error);
    if (!production)
        return false;
    printf("a million rows, %s: loaded in %.2f s\n", plays ? "in order" : "shuffled",
           ms_since(start_ns) / 1e3);
    catalogue catalogue;
    const bool done = catalogue_read(&catalogue, production_pack(production), error);
    if (done && plays) {
        measure_master(production);
        census census = census_make(&catalogue);
        measure_slave(&census, "all in view", (dvec3){-250000, 0, 40000}, 0.577f);
        measure_slave(&census, "60° from the middle", (dvec3){0, 0, 300}, 0.577f);
        measure_slave(&census, "6° from the middle", (dvec3){0, 0, 300}, 0.052f);
        measure_slave(&census, "facing away", (dvec3){150000, 0, 300}, 0.577f);
        census_clear(&census);
    }
    catalogue_clear(&catalogue);
    production_free(production);
    return done;
}

int main(int count, char **arguments) {
    g_autofree char *folder =
        count > 1 ? g_strdup(arguments[1]) : g_dir_make_tmp("cyclorama-bench-XXXXXX", NULL);
    g_autofree char *table = g_build_filename(folder ? folder : ".", "ais.csv", NULL);
    g_autofree char *show = g_build_filename(folder ? folder : ".", "show.yaml", NULL);
    error error = {"cannot write the files"};
    const bool done =
        g_file_set_contents(show, "{sky: {}, sea: {}, exercises: {file: ais.csv, trail: 600, labels: 12}}\n",
                            -1, NULL) &&
        traffic_write(table, SHIPS, false) && measure(show, true, &error) &&
        traffic_write(table, SHIPS, true) && measure(show, false, &error);
    if (count == 1)
        g_unlink(table), g_unlink(show), g_rmdir(folder);
    if (!done)
        log_line("%s", error.message);
    return !done;
}

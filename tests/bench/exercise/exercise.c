/* A million-row AIS export of 10,000 ships: how long it takes to load, what a frame costs the master, and how
 * a slave's search follows what it can see. With a folder as its argument, it leaves the files there. */
#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "common/clock.h"
#include "common/log.h"
#include "master/play/production.h"
#include "slave/scene/census.h"

#define SHIPS 10000
#define REPORTS 100 /* of each ship, a minute apart */
#define FRAMES 300

static bool write_table(const char *path, bool shuffled) {
    g_autoptr(GString) text = g_string_new("MMSI,BaseDateTime,LAT,LON,SOG,COG,Heading,VesselName,IMO,"
                                           "CallSign,VesselType,Status,Length,Width,Draft,Cargo\n");
    for (long row = 0; row < (long)SHIPS * REPORTS; row++) {
        const long index = shuffled ? row * 7919 % ((long)SHIPS * REPORTS) : row;
        const int ship = (int)(index % SHIPS), minute = (int)(index / SHIPS);
        const double turn = ship * 2.399963, reach = 0.9 * sqrt((ship + 0.5) / SHIPS),
                     angle = ship + 0.03 * minute;
        const double course = fmod(degrees(angle) + 90, 360);
        g_string_append_printf(
            text,
            "%d,2024-05-01T%02d:%02d:%02d,%.5f,%.5f,11.7,%.1f,%.0f,SYNTHETIC %d,,S%d,%d,0,%d,20,6.5,70\n",
            200000000 + ship, minute / 60, minute % 60, ship % 60, 50 + reach * cos(turn) + 0.1 * cos(angle),
            1.56 * (reach * sin(turn) + 0.1 * sin(angle)), course, ship % 3 ? floor(course) : 511, ship, ship,
            30 + ship % 7 * 10, 20 + ship % 280);
    }
    return g_file_set_contents(path, text->str, (gssize)text->len, NULL);
}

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
        write_table(table, false) && measure(show, true, &error) && write_table(table, true) &&
        measure(show, false, &error);
    if (count == 1)
        g_unlink(table), g_unlink(show), g_rmdir(folder);
    if (!done)
        log_line("%s", error.message);
    return !done;
}

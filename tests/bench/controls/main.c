/* The processor time that commands take from the lock's thread, and that an alignment takes from the worker,
 * for the demo in the reference room. */
#include <stdio.h>
#include <time.h>

#include "master/control/description.h"
#include "master/control/osc.h"
#include "master/room/edition.h"
#include "master/room/footprint.h"

static playhead head;
static control desk = {.playhead = &head};
static error failure;

static bool run_line(const char *line) {
    return control_run(&desk, line, &failure);
}

static bool send_packet(const char *unused) {
    (void)unused;
    static const char packet[] = "/cyclorama/seek\0,f\0\0\x41\x44\xcc\xcd";
    return osc_dispatch(&desk, packet, sizeof packet - 1, &failure);
}

static bool describe(const char *unused) {
    (void)unused;
    json_auto_t *description = control_describe(&desk);
    return description;
}

static bool compile(const char *line) {
    if (!run_line(line))
        return false;
    g_auto(rig) rig = rig_surveyed(&desk.alignment.now->rig);
    edition_free(edition_make(&rig, production_pack(desk.production), NULL));
    return true;
}

static double processor_s(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

int main(void) {
    static const struct {
        const char *title;
        bool (*job)(const char *line);
        const char *line;
        int rounds;
    } jobs[] = {
        {"seek", run_line, "seek 12.5", 20000},
        {"fly", run_line, "fly 0.01 0 0", 20000},
        {"hide a layer", run_line, "ghosts", 20000},
        {"an OSC packet", send_packet, NULL, 20000},
        {"the description", describe, NULL, 2000},
        {"move a point of 5 by 3", run_line, "point 2 2 9 4 centre", 2000},
        {"  and compile the views", compile, "point 2 2 9 4 centre", 5},
        {"make the grid 33 by 33", run_line, "grid 33 33 centre", 5},
        {"move a point of those", run_line, "point 2 2 3 1 centre", 50},
        {"  and compile the views", compile, "point 2 2 3 1 centre", 3},
        {"the description of those", describe, NULL, 2000},
    };
    const rig reference = rig_reference();
    g_auto(rig) rig = rig_surveyed(&reference);
    production *production = production_load("configs/ferry/ferry.yaml", &rig, &failure);
    bool is_sound = production;
    if (production)
        control_change_show(&desk, production, false);
    alignment_open(&desk.alignment, &rig, NULL);
    for (size_t i = 0; is_sound && i < G_N_ELEMENTS(jobs); i++) {
        const double from_s = processor_s();
        for (int round = 0; is_sound && round < jobs[i].rounds; round++)
            is_sound = jobs[i].job(jobs[i].line);
        printf("%-26s %10.1f us\n", jobs[i].title, (processor_s() - from_s) * 1e6 / jobs[i].rounds);
    }
    if (!is_sound)
        fprintf(stderr, "%s\n", failure.message);
    control_clear(&desk);
    production_free(production);
    return !is_sound;
}

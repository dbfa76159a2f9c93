#include "tests/cluster/spending.h"

#include "tests/cluster/company.h"

#ifndef __SANITIZE_ADDRESS__

enum { FRAMES = 40, SPANS = 3 };

/* The box moves, so the readout's figures change and its chart and trail grow. */
static void write_busy_show(void) {
    cluster_write_show("#ffffff");
    scratch_write("show.yaml",
                  "sky: {}\nsea: {level: -2}\n"
                  "bodies:\n"
                  "  - {name: box, model: box.obj, up: z, label: Box, trail: {},\n"
                  "     motion: {file: drift.csv, time: time, position: [x, y, z]}}\n"
                  "hud: {azimuth: 0, elevation: 0, readings: [time, {quantity: speed, chart: true}]}\n"
                  "cameras:\n  - {name: near, position: [0, 0, 0], attitude: [0, 0, 0]}\n");
}

/* Names what the first of the two to allocate called, or gives NULL. */
static const char *culprits_in_frames(process *const both[2]) {
    const ledger before[] = {spending_of(both[0]), spending_of(both[1])};
    await_swaps(both[1], FRAMES);
    for (size_t i = 0; i < 2; i++) {
        const ledger spent = spending_since(both[i], &before[i]);
        cr_assert(before[i].counts[SPENDER_LOOP] > 0 && spent.counts[SPENDER_NANOMSG] > 0,
                  "nothing is counted");
        for (spender own = SPENDER_LOOP; own <= SPENDER_WORKER; own++)
            if (spent.counts[own])
                return spending_culprits(both[i], own);
    }
    return NULL;
}

/* The master lists the show's folder again when the test's own files appear there, so one span may not do. */
Test(spending, frames_of_a_playing_show_allocate_nothing_in_master_or_slave) {
    write_busy_show();
    process *both[] = {cluster_master(WORDS(spending_variable(), PATIENT, "--watch")),
                       cluster_slave("centre", WORDS(spending_variable()))};
    await_swaps(both[1], 10);
    const char *culprits = culprits_in_frames(both);
    for (int span = 1; culprits && span < SPANS; span++)
        culprits = culprits_in_frames(both);
    cr_assert_null(culprits, "the last allocation was by:\n%s", culprits);
}

#endif

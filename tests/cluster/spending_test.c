#include "tests/cluster/spending.h"

#include "tests/cluster/company.h"

#ifndef __SANITIZE_ADDRESS__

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

Test(spending, frames_of_a_playing_show_allocate_nothing_in_master_or_slave) {
    write_busy_show();
    process *both[] = {cluster_master(WORDS(spending_variable(), PATIENT, "--watch")),
                       cluster_slave("centre", WORDS(spending_variable()))};
    await_swaps(both[1], 10);
    const ledger before[] = {spending_of(both[0]), spending_of(both[1])};
    await_swaps(both[1], 40);
    for (size_t i = 0; i < 2; i++) {
        const ledger spent = spending_since(both[i], &before[i]);
        cr_assert(before[i].counts[SPENDER_LOOP] > 0 && spent.counts[SPENDER_NANOMSG] >= 40,
                  "nothing is counted");
        for (spender own = SPENDER_LOOP; own <= SPENDER_WORKER; own++)
            cr_assert(spent.counts[own] == 0, "%d allocations, the last by:\n%s", (int)spent.counts[own],
                      spent.counts[own] ? spending_culprits(both[i], own) : "");
    }
}

#endif

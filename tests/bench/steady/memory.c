/* The memory of the reference room's centre slave after it has shown the demo from every camera, early and
 * late, beside a window that holds only the same render targets. */
#include <stdio.h>

#include "master/config/words.h"
#include "master/import/rig/rig_file.h"
#include "master/room/footprint.h"
#include "master/room/view.h"
#include "slave/room/tiles.h"
#include "tests/bench/steady/parts.h"
#include "tests/cluster/spending.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

/* The rest of what is resident is the libraries' code, which is shared, and which the kernel may drop. */
typedef struct weight {
    double private_mb, resident_mb, peak_mb;
    double our_heap_mb; /* as opposed to the driver's */
} weight;

static weight weigh(const process *process) {
    const ledger ledger = spending_of(process);
    return (weight){process_megabytes(process, "RssAnon:") + process_megabytes(process, "RssShmem:"),
                    process_megabytes(process, "VmRSS:"), process_megabytes(process, "VmHWM:"),
                    spending_own_mb(&ledger)};
}

static weight weigh_empty(tiles *view, bool draws) {
    int size[2];
    tiles_scale(view, view->width, view->height, size);
    process *window = process_start(
        WORDS(spending_variable(), built("tests/empty-window"), phrase_of("%d", view->width).text,
              phrase_of("%d", view->height).text, phrase_of("%d", size[0]).text,
              phrase_of("%d", size[1]).text, phrase_of("%d", view->samples).text, draws ? "1" : "0"));
    await_log(window, "ready");
    const weight weight = weigh(window);
    process_end(window, SIGKILL);
    return weight;
}

static void look_everywhere(const room *room) {
    json_auto_t *status = visit_get(&room->visit, "/api/status");
    for (size_t i = 0; i < 2 * json_array_size(json_object_get(status, "cameras")); i++) {
        visit_command(&room->visit, "seek", i % 2 ? "100" : "20");
        if (i % 2)
            visit_command(&room->visit, "next-camera", "");
        await_swaps(room->slave, 2);
    }
}

static void print_row(const char *name, weight weight, struct weight empty) {
    printf("%-38s %6.0f %+6.0f %9.0f %+6.0f %9.0f %+6.0f %11.0f\n", name, weight.private_mb,
           weight.private_mb - empty.private_mb, weight.resident_mb, weight.resident_mb - empty.resident_mb,
           weight.peak_mb, weight.peak_mb - empty.peak_mb, weight.our_heap_mb);
}

void bench_memory(const char *only) {
    (void)only;
    room_copy_example("reference-rig.yaml", "rig.yaml", NULL);
    rig rig;
    error error;
    g_assert_true(rig_read(scratch_path("rig.yaml"), &rig, &error) && rig_survey(&rig, &error));
    bundle compiled = view_compile(&rig, &rig.channels[1]);
    tiles view;
    g_assert_true(tiles_read(&view, &compiled, &error));

    printf("%-38s %13s %16s %16s %11s\n", "memory in MB, 1920x1080; goal +40", "private", "resident",
           "at its peak", "our heap");
    const weight empty = weigh_empty(&view, false);
    print_row("an empty window, with the targets", empty, empty);
    print_row("the same, after drawing a triangle", weigh_empty(&view, true), empty);
    for (int is_warm = 0; is_warm < 2; is_warm++) {
        room room =
            room_open((room_options){room_copy_example("ferry/ferry.yaml", "show.yaml", NULL),
                                     .slave_variable = spending_variable(), .shader_cache = "weighed"});
        look_everywhere(&room);
        print_row(is_warm ? "the same, with its shaders cached" : "a slave showing the demo",
                  weigh(room.slave), empty);
        room_close(&room);
    }
    tiles_clear(&view), bundle_clear(&compiled), rig_clear(&rig);
}

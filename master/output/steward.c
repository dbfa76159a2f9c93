#include "master/output/steward.h"

#include "common/clock.h"
#include "common/memory.h"
#include "master/config/watcher.h"
#include "master/room/handle.h"

#define TICK_MS 50

typedef struct steward {
    uv_timer_t tick; /* first, so that freeing it frees the whole */
    watcher *folder;
} steward;

static void on_tick(uv_timer_t *timer) {
    playlist_tick(timer->data, clock_now_s());
}

static void on_folder_changed(void *control) {
    programme_scan(control);
}

static bool start(const venue *venue, void **self, error *error) {
    (void)error;
    const programme *programme = &venue->control->programme;
    if (!programme->folder)
        return true;
    steward *steward = *self = allocate(1, sizeof *steward);
    steward->folder = watcher_start(venue->loop, on_folder_changed, venue->control);
    watcher_add(steward->folder, programme->folder);
    programme_scan(venue->control);
    uv_timer_init(venue->loop, &steward->tick);
    steward->tick.data = venue->control;
    if (programme->playlist.file)
        uv_timer_start(&steward->tick, on_tick, 0, TICK_MS);
    return true;
}

static void stop(void *self) {
    watcher_stop(((steward *)self)->folder);
    handle_close_and_free(self);
}

const attendant steward_attendant = {.start = start, .stop = stop};

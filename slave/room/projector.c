#include "slave/room/projector.h"

#include <sched.h>
#include <sys/prctl.h>

#include "common/log.h"
#include "common/signals.h"
#include "slave/room/interlude.h"
#include "slave/room/trace.h"
#include "slave/room/vigil.h"

#define LOOK_NS (100 * NS_PER_MS)
#define SPIN_NS (150 * NS_PER_US)       /* a sleeper wakes up to about this late */
#define SPARE_LIMIT_NS (10 * NS_PER_MS) /* of a frame's idle time that an upload takes */

typedef struct loaded_edition {
    uint64_t tag; /* 0 for a free place */
    void *painted;
    display_layout layout;
    uint64_t pack_tag;
} loaded_edition;

typedef struct projector {
    const projector_options *options;
    uplink *uplink;
    display *display;
    trace trace;
    vigil vigil;
    vigil_verdict verdict;
    int64_t look_ns; /* when the display is next looked at */
    loaded_edition editions[WIRE_LOADED_LIMIT];
    bool is_closed;

    int64_t busy_ns;      /* spent drawing and swapping, since the last interlude began */
    int64_t interlude_ns; /* when the upload that is under way must next make way for a frame */
} projector;

/* The follower asks only for editions that are there, and loads no more than there are places. */
static loaded_edition *find_edition(projector *projector, uint64_t tag) {
    loaded_edition *edition = projector->editions;
    while (edition->tag != tag && edition < projector->editions + WIRE_LOADED_LIMIT - 1)
        edition++;
    return edition;
}

static void unload(projector *projector, loaded_edition *edition) {
    if (edition->tag)
        projector->options->painter->unload(edition->painted);
    *edition = (loaded_edition){0};
}

/* What was loaded with the same pack, if the painter can use that. */
static void *find_kin(const projector *projector, uint64_t pack_tag) {
    for (size_t i = 0; i < WIRE_LOADED_LIMIT && projector->options->painter->load_view; i++)
        if (projector->editions[i].tag && projector->editions[i].pack_tag == pack_tag)
            return projector->editions[i].painted;
    return NULL;
}

static void play_interlude(void *user);

static void load(projector *projector, uint64_t tag, const parcel *parcel) {
    const painter *painter = projector->options->painter;
    void *kin = find_kin(projector, parcel->pack_tag);
    if (!kin && parcel->lacks_pack) {
        uplink_fetch_whole(projector->uplink);
        return;
    }
    error error;
    interlude_set_taker(kin ? NULL : play_interlude, projector);
    void *painted = kin ? painter->load_view(kin, &parcel->view, &error)
                        : painter->load(&parcel->view, &parcel->pack, &error);
    interlude_set_taker(NULL, NULL);
    if (!painted) {
        uplink_failed(projector->uplink, tag, error.message);
        return;
    }
    *find_edition(projector, 0) = (loaded_edition){tag, painted, parcel->layout, parcel->pack_tag};
    if (painter->load_view)
        uplink_hold_pack(projector->uplink, parcel->pack_tag);
    uplink_loaded(projector->uplink);
}

static int row_length(const projector_options *options, const display_layout *layout) {
    return options->row_length ? options->row_length : layout->width;
}

static size_t first_byte(const projector_options *options, const frame *frame) {
    const size_t turn = options->row_length ? frame->number % 2 : 0;
    return turn * (options->pixel_bytes / 2) + (size_t)options->first_pixel * 4;
}

static bool fits_memory(const projector_options *options, const display_layout *layout, const frame *frame) {
    const size_t span =
        (size_t)row_length(options, layout) * (size_t)(layout->height - 1) + (size_t)layout->width;
    return first_byte(options, frame) + span * 4 <= options->pixel_bytes;
}

static bool is_supplied(const frame *frame, error *error) {
    for (uint32_t i = 0; i < frame->wants.need_count; i++)
        if (frame->supplies[i].failure)
            return fail(error, "%s", frame->supplies[i].failure);
    return true;
}

static bool paint(projector *projector, const task *task) {
    loaded_edition *edition = find_edition(projector, task->edition_tag);
    const projector_options *options = projector->options;
    error error;
    canvas canvas;
    bool painted = projector->display->begin(projector->display, &edition->layout, &canvas, &error);
    canvas.brightness = task->brightness;
    if (options->pixels && !fits_memory(options, &edition->layout, task->frame))
        painted = fail(&error, "the picture is larger than the memory that was shared for it");
    if (painted && is_supplied(task->frame, &error) &&
        options->painter->draw(edition->painted, task->frame, &canvas, &error))
        return true;
    unload(projector, edition);
    uplink_failed(projector->uplink, task->edition_tag, error.message);
    return false;
}

static void draw(projector *projector, const task *task) {
    const int64_t began_ns = clock_now_ns();
    if (!paint(projector, task))
        return;
    const projector_options *options = projector->options;
    const bool is_wanted = options->pixels && !task->trial;
    projector->display->finish(projector->display,
                               is_wanted ? options->pixels + first_byte(options, task->frame) : NULL,
                               row_length(options, &find_edition(projector, task->edition_tag)->layout));
    const int64_t draw_ns = clock_now_ns() - began_ns;
    projector->busy_ns += draw_ns;
    uplink_drew(projector->uplink, draw_ns);
}

/* Yielding lets the slaves on one computer all be awake at the deadline, and all swap before any goes on. */
static void swap(projector *projector, const task *task) {
    const bool early = clock_now_ns() < task->time_ns;
    if (clock_now_ns() < task->time_ns - SPIN_NS)
        clock_sleep_until(task->time_ns - SPIN_NS);
    int64_t swap_ns;
    while ((swap_ns = clock_now_ns()) < task->time_ns)
        sched_yield();
    if (swap_ns > task->expires_ns)
        return;
    const display_timing timing = projector->display->swap(projector->display);
    if (early)
        sched_yield();
    projector->busy_ns += clock_now_ns() - swap_ns;
    trace_add(&projector->trace, task->frame, swap_ns);
    uplink_swapped(projector->uplink, swap_ns, timing);
}

static void fade(projector *projector, const task *task) {
    if (task->brightness == 0 || !paint(projector, task))
        projector->display->blank(projector->display);
    projector->display->swap(projector->display);
}

static void look(projector *projector) {
    const projector_options *options = projector->options;
    const bool was_dark = projector->verdict == VIGIL_DARK;
    if (options->look)
        projector->verdict = vigil_look(&projector->vigil, options->look(options->user), clock_now_ns());
    projector->look_ns = clock_now_ns() + LOOK_NS;
    const bool is_dark = projector->verdict == VIGIL_DARK;
    if (is_dark != was_dark)
        log_line(is_dark ? "there is no display; waiting for the projector to be switched on"
                         : "the projector is on");
    const display_mode *mode = projector->display ? &projector->display->mode : &(display_mode){0};
    uplink_describe_display(projector->uplink, is_dark ? NULL : mode);
}

/* Carries out a task that needs no parcel. */
static void perform(projector *projector, const task *task) {
    if (task->kind == TASK_UNLOAD)
        unload(projector, find_edition(projector, task->edition_tag));
    else if (task->kind == TASK_DRAW)
        draw(projector, task);
    else if (task->kind == TASK_SWAP)
        swap(projector, task);
    else if (task->kind == TASK_FADE)
        fade(projector, task);
    projector->is_closed |= projector->display->closed(projector->display);
}

/* Shows one frame, and then gives the upload half of the time that the frame left idle, or else a quarter of
 * what it took. The upload never runs between a draw and its swap, so it can slow the room but not tear it.
 * Nothing else is fetched meanwhile, so no task here has a parcel. */
static void play_interlude(void *user) {
    projector *projector = user;
    const int64_t began_ns = clock_now_ns();
    if (began_ns < projector->interlude_ns)
        return;
    projector->busy_ns = 0;
    for (bool has_drawn = false;
         !*projector->options->stop && !projector->is_closed && uplink_is_on_show(projector->uplink);) {
        const task task = uplink_next(projector->uplink, NULL);
        perform(projector, &task);
        has_drawn |= task.kind == TASK_DRAW;
        if (task.kind == TASK_SWAP || (!has_drawn && clock_now_ns() - began_ns > WIRE_HEARTBEAT_NS))
            break;
    }
    const int64_t now_ns = clock_now_ns(), idle_ns = now_ns - began_ns - projector->busy_ns;
    projector->interlude_ns =
        now_ns + later_ns(earlier_ns(idle_ns / 2, SPARE_LIMIT_NS), projector->busy_ns / 4);
}

static Wire__Farewell follow(projector *projector) {
    while (!*projector->options->stop) {
        parcel parcel = {0};
        const task task = uplink_next(projector->uplink, &parcel);
        if (task.kind == TASK_LOAD)
            load(projector, task.edition_tag, &parcel);
        perform(projector, &task);
        parcel_clear(&parcel);
        if (projector->is_closed)
            return WIRE__FAREWELL__WINDOW_CLOSED;
        /* Not between a draw and its swap. */
        if (task.kind == TASK_DRAW || clock_now_ns() < projector->look_ns)
            continue;
        look(projector);
        if (projector->verdict == VIGIL_OPEN)
            return WIRE__FAREWELL__DISPLAY_RETURNED;
    }
    return WIRE__FAREWELL__STOPPED;
}

/* NULL if it fails, or is stopped first. A projector that drops again while it is opened is waited for. */
static display *await_display(projector *projector, error *error) {
    const projector_options *options = projector->options;
    while (!*options->stop) {
        if (projector->verdict != VIGIL_DARK) {
            display *display = options->open_display(options->user, error);
            if (display || !options->look || options->look(options->user))
                return display;
            vigil_look(&projector->vigil, 0, clock_now_ns());
        }
        clock_sleep_until(projector->look_ns);
        look(projector);
    }
    return NULL;
}

/* One life of the display and the link, since all that was loaded goes with the display's context. */
static bool attend(projector *projector, Wire__Farewell *farewell, error *error) {
    const sigset_t blocked = signals_block();
    projector->uplink = uplink_start(&projector->options->uplink, error);
    signals_restore(&blocked);
    if (!projector->uplink)
        return false;
    look(projector);
    display *display = projector->display = await_display(projector, error);
    if (display && display->gpu)
        uplink_name_gpu(projector->uplink, display->gpu);
    *farewell = display ? follow(projector) : WIRE__FAREWELL__STOPPED;
    uplink_stop(projector->uplink, *farewell);
    if (!display)
        return *projector->options->stop;
    for (size_t i = 0; i < WIRE_LOADED_LIMIT; i++)
        unload(projector, &projector->editions[i]);
    display->free(display);
    projector->display = NULL;
    return true;
}

bool projector_run(const projector_options *options, error *error) {
    projector projector = {.options = options, .verdict = VIGIL_LIT};
    if (!trace_open(&projector.trace, options->trace_path, error))
        return false;
    Wire__Farewell farewell = WIRE__FAREWELL__DISPLAY_RETURNED;
    bool has_run = true;
    const int slack_ns = prctl(PR_GET_TIMERSLACK);
    prctl(PR_SET_TIMERSLACK, 1); /* or the kernel may wake this thread 50 us after its deadline */
    while (has_run && farewell == WIRE__FAREWELL__DISPLAY_RETURNED)
        has_run = attend(&projector, &farewell, error);
    prctl(PR_SET_TIMERSLACK, slack_ns);
    trace_close(&projector.trace);
    return has_run;
}

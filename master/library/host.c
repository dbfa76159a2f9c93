#include "master/library/host.h"

#include <locale.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/library/border.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/signals.h"
#include "master/import/rig/rig_file.h"
#include "master/live/head/tracker.h"
#include "master/room/child.h"
#include "master/room/crew.h"
#include "master/room/server.h"

#define PAUSE_NS (100 * NS_PER_MS) /* a program that publishes nothing for this long has paused */
#define TICK_MS 50

typedef struct cyclorama_master {
    uv_thread_t thread;
    uv_async_t bell;

    uv_mutex_t mutex; /* guards these */
    uv_cond_t news;
    const cyclorama_master_options *options; /* until the room is open */
    const frame *offered;                    /* until the lock has taken it */
    cyclorama_result result;                 /* OK until the room ends */
    error failure;
    bool is_stopping;
    host_figures figures;

    /* The rest are the thread's. */
    uv_loop_t loop;
    uv_timer_t tick;
    rig rig;
    bundle pack;
    room_server *server;
    crew *crew;
    tracker *tracker;
    frame frame; /* the last that was taken */
    uint8_t state[CYCLORAMA_STATE_LIMIT];
    int64_t taken_ns, first_swap_ns;
    bool has_begun;
} host;

/* The first reason stands. */
static void end(host *host, cyclorama_result result, const char *message) {
    uv_mutex_lock(&host->mutex);
    if (host->result == CYCLORAMA_OK) {
        host->result = result;
        fail(&host->failure, "%s", message);
    }
    uv_mutex_unlock(&host->mutex);
    uv_cond_signal(&host->news);
}

static void on_failure(void *host, const char *message) {
    end(host, CYCLORAMA_FAILED, message);
}

/* With the mutex held. */
static void count(host *host) {
    const tally *tally = room_server_tally(host->server);
    host->figures.status = (cyclorama_status){.channel_count = tally->channel_count,
                                              .locked_count = tally_locked(tally),
                                              .frame_count = tally->frames,
                                              .rate_hz = tally->recent_rate_hz};
}

/* Slaves rejoin and heads move only as frames come, so the last one stands in for a program that pauses. */
static bool compose(void *user, const edition *edition, int64_t swap_ns, frame *frame) {
    (void)edition;
    host *host = user;
    const int64_t now_ns = clock_now_ns();
    uv_mutex_lock(&host->mutex);
    const bool is_new = host->offered;
    if (is_new) {
        host->frame = *host->offered;
        host->frame.state = host->state;
        if (host->frame.state_size)
            memcpy(host->state, host->offered->state, host->frame.state_size);
        host->offered = NULL;
        host->first_swap_ns = host->taken_ns ? host->first_swap_ns : swap_ns;
        host->taken_ns = now_ns;
    }
    const bool has_frame = is_new || (host->taken_ns && now_ns - host->taken_ns >= PAUSE_NS);
    if (has_frame)
        host->figures.time_s = fmax(host->figures.time_s, (double)(swap_ns - host->first_swap_ns) / 1e9);
    count(host);
    uv_mutex_unlock(&host->mutex);
    if (is_new)
        uv_cond_signal(&host->news);
    if (!has_frame)
        return false;
    *frame = host->frame;
    tracker_place(host->tracker, frame);
    return true;
}

static void on_drawn(void *user) {
    host *host = user;
    if (!host->has_begun && host->crew) {
        crew_settle(host->crew);
        log_line("the first picture is drawn");
    }
    host->has_begun = true;
}

static void on_notice(void *user, notice_kind kind, const char *sentence) {
    host *host = user;
    if (!host->has_begun && kind == NOTICE_FAILED)
        on_failure(host, sentence);
    else if (host->has_begun || kind != NOTICE_LEFT)
        log_line("%s", sentence);
    if (kind == NOTICE_WINDOW_CLOSED && host->crew)
        end(host, CYCLORAMA_CLOSED, sentence);
}

static void on_bell(uv_async_t *bell) {
    host *host = bell->data;
    uv_mutex_lock(&host->mutex);
    const bool is_stopping = host->is_stopping;
    uv_mutex_unlock(&host->mutex);
    if (is_stopping)
        uv_stop(&host->loop);
    else
        room_server_wake(host->server);
}

static void on_tick(uv_timer_t *tick) {
    host *host = tick->data;
    tracker_status(host->tracker); /* which logs a head that is found or lost */
    room_server_wake(host->server);
    uv_mutex_lock(&host->mutex);
    count(host);
    const bool has_ended = host->result != CYCLORAMA_OK;
    uv_mutex_unlock(&host->mutex);
    if (has_ended) /* or it would start the slave again that the user has closed */
        g_clear_pointer(&host->crew, crew_stop);
}

static lock_settings settings_for(const cyclorama_master_options *options) {
    lock_settings settings = lock_defaults();
    settings.gather_ns = options->listen ? 0 : CREW_GATHER_NS;
    if (options->rate_hz > 0)
        lock_set_rate(&settings, options->rate_hz);
    return settings;
}

static bool start_crew(host *host, const cyclorama_master_options *options, error *error) {
    g_autofree char *self = program_path(".");
    const crew_options crew = {.address = room_server_address(host->server),
                               .command = options->slave_command ? options->slave_command
                                                                 : (const char *[]){self, NULL},
                               .headless = options->flags & CYCLORAMA_HEADLESS,
                               .failed = on_failure,
                               .user = host};
    host->crew = crew_start(&host->loop, &host->rig, &crew, error);
    return host->crew;
}

static bool open_room(host *host, const cyclorama_master_options *options, error *error) {
    rig read = rig_reference();
    if (options->rig && !rig_read(options->rig, &read, error))
        return false;
    host->rig = read;
    if (!tracker_tune(host->tracker, &host->rig, error))
        return false;
    host->pack = border_pack(options->program);
    host->has_begun = options->listen;
    const lock_settings settings = settings_for(options);
    const room_client client = {.compose = compose, .drawn = on_drawn, .notice = on_notice, .user = host};
    host->server = room_server_start(&host->loop, options->listen, &settings,
                                     edition_make(&host->rig, &host->pack, NULL), client, error);
    return host->server && (options->listen || start_crew(host, options, error));
}

static void close_room(host *host) {
    if (host->crew)
        crew_stop(host->crew);
    if (host->server)
        room_server_stop(host->server);
    uv_close((uv_handle_t *)&host->bell, NULL);
    uv_close((uv_handle_t *)&host->tick, NULL);
    uv_run(&host->loop, UV_RUN_DEFAULT);
    uv_loop_close(&host->loop);
    tracker_free(host->tracker);
    bundle_clear(&host->pack);
    rig_clear(&host->rig);
}

static void keep_room(void *user) {
    host *host = user;
    const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); /* the program's may have decimal commas */
    uselocale(plain);
    log_divert(host->options->notice, host->options->user);
    uv_loop_init(&host->loop);
    uv_async_init(&host->loop, &host->bell, on_bell);
    uv_timer_init(&host->loop, &host->tick);
    host->bell.data = host->tick.data = host;
    host->tracker = tracker_new();

    error error;
    if (open_room(host, host->options, &error)) {
        uv_mutex_lock(&host->mutex);
        count(host);
        host->options = NULL;
        uv_mutex_unlock(&host->mutex);
        uv_cond_signal(&host->news);
        uv_timer_start(&host->tick, on_tick, TICK_MS, TICK_MS);
        uv_run(&host->loop, UV_RUN_DEFAULT);
    } else {
        on_failure(host, error.message);
    }
    close_room(host);
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(plain);
}

static void release(host *host) {
    uv_cond_destroy(&host->news);
    uv_mutex_destroy(&host->mutex);
    free(host);
}

host *host_start(const cyclorama_master_options *options, error *error) {
    host *host = allocate(1, sizeof *host);
    host->options = options;
    uv_mutex_init(&host->mutex);
    uv_cond_init(&host->news);
    const sigset_t blocked = signals_block();
    const int status = uv_thread_create(&host->thread, keep_room, host);
    signals_restore(&blocked);
    if (status) {
        fail(error, "cannot start a thread for the lock: %s", uv_strerror(status));
        release(host);
        return NULL;
    }
    uv_mutex_lock(&host->mutex);
    while (host->options && host->result == CYCLORAMA_OK)
        uv_cond_wait(&host->news, &host->mutex);
    const bool is_open = !host->options;
    uv_mutex_unlock(&host->mutex);
    if (is_open)
        return host;
    uv_thread_join(&host->thread);
    *error = host->failure;
    release(host);
    return NULL;
}

void host_stop(host *host) {
    uv_mutex_lock(&host->mutex);
    host->is_stopping = true;
    uv_async_send(&host->bell); /* before the thread can see that, and close the bell */
    uv_mutex_unlock(&host->mutex);
    uv_thread_join(&host->thread);
    release(host);
}

cyclorama_result host_hand_over(host *host, const frame *frame, error *error) {
    uv_mutex_lock(&host->mutex);
    host->offered = frame;
    uv_async_send(&host->bell);
    while (host->offered && host->result == CYCLORAMA_OK) {
        /* Once it has begun, the lock goes on even with no slaves. */
        if (uv_cond_timedwait(&host->news, &host->mutex, CREW_FIRST_PICTURE_S * NS_PER_S) &&
            !host->taken_ns && host->result == CYCLORAMA_OK) {
            host->result = CYCLORAMA_FAILED;
            fail(&host->failure, "no slave has joined in a minute; each must call cyclorama_slave_run()");
        }
    }
    host->offered = NULL;
    const cyclorama_result result = host->result;
    if (result != CYCLORAMA_OK)
        *error = host->failure;
    uv_mutex_unlock(&host->mutex);
    return result;
}

host_figures host_read_figures(host *host) {
    uv_mutex_lock(&host->mutex);
    const host_figures figures = host->figures;
    uv_mutex_unlock(&host->mutex);
    return figures;
}

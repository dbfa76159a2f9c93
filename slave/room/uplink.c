#include "slave/room/uplink.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/folders.h"
#include "common/log.h"
#include "common/memory.h"
#include "slave/room/uplink_private.h"

/* A socket that hears nothing for this long is replaced. That cures a half-open connection, and nanomsg's
 * deafness after an oversize message. */
#define REOPEN_NS (500 * NS_PER_MS)
#define LOYALTY_NS (3 * NS_PER_S)  /* of its master's silence, before others are tried */
#define PATIENCE_NS (2 * NS_PER_S) /* of silence, before it says so */
#define RELIEF_NS (20 * NS_PER_MS) /* the link thread takes over once the main thread is away so long */
#define VITALS_NS (100 * NS_PER_MS)
#define FAREWELL_NS (5 * NS_PER_MS) /* nanomsg does not linger */

/* Says nothing twice running, since most troubles last. */
static void complain(uplink *uplink, const error *complaint) {
    if (strcmp(complaint->message, uplink->last_complaint.message) != 0)
        log_line("%s", complaint->message);
    uplink->last_complaint = *complaint;
}

static void tell_standing(uplink *uplink) {
    static const char *const sentences[] = {
        [WIRE__STANDING__LOCKED] = "is in lock",
        [WIRE__STANDING__OBSERVING] = "is observing",
        [WIRE__STANDING__UNKNOWN_CHANNEL] =
            "was refused as an unknown channel; give --channel a name from the "
            "master's rig, which the master has just listed",
        [WIRE__STANDING__CHANNEL_TAKEN] =
            "was refused, as the channel is already taken by another slave; stop "
            "that one, or start this one with another --channel or with --observer",
    };
    const Wire__Standing before = uplink->told_standing, now = follower_standing(uplink->follower);
    uplink->told_standing = now;
    if (now == before || uplink->options.quiet)
        return;
    if (sentences[now])
        log_line("channel %s %s", uplink->options.channel, sentences[now]);
    else if (before == WIRE__STANDING__LOCKED || before == WIRE__STANDING__OBSERVING)
        log_line("channel %s has lost the lock, and will join again when it can", uplink->options.channel);
    if (now == WIRE__STANDING__LOCKED)
        *uplink->last_complaint.message = '\0';
}

static void send_report(uplink *uplink, Wire__Farewell farewell) {
    Wire__Report report = *follower_report(uplink->follower, farewell, clock_now_ns());
    if (report.sent_ns >= uplink->vitals_due_ns) {
        uplink->vitals_due_ns = report.sent_ns + VITALS_NS;
        uplink->vitals.fetched_bytes = uplink->fetcher.fetched_bytes;
        uplink->vitals.lacking_bytes = uplink->fetcher.lacking_bytes;
        report.vitals = &uplink->vitals;
    }
    if (uplink->connected)
        link_send(&uplink->link, &report.base);
}

static void report_if_due(uplink *uplink) {
    if (clock_now_ns() >= follower_report_due(uplink->follower))
        send_report(uplink, WIRE__FAREWELL__STAYING);
}

/* A mistyped address would otherwise give a black screen and no word. Any other complaint says more. */
static void complain_of_silence(uplink *uplink) {
    if (!uplink->patient_until_ns)
        uplink->patient_until_ns = clock_now_ns() + PATIENCE_NS;
    if (uplink->options.quiet || *uplink->last_complaint.message || clock_now_ns() < uplink->patient_until_ns)
        return;
    error complaint;
    fail(&complaint, "no master answers%s%s; waiting for one. Check its --listen, and any firewall",
         uplink->finder ? "" : " at ", uplink->finder ? "" : uplink->address);
    complain(uplink, &complaint);
}

/* Reads the key again too, so that copying the right one is all that it takes. */
static void reopen(uplink *uplink) {
    uplink->connected = false;
    complain_of_silence(uplink);
    if (uplink->finder && clock_now_ns() >= uplink->loyal_until_ns)
        finder_next(uplink->finder, uplink->address);
    if (!*uplink->address)
        return;
    uv_mutex_unlock(&uplink->mutex);
    link_close(&uplink->link);
    room_key key;
    error error;
    const bool opened = key_read(&key, &error) && link_open(&uplink->link, uplink->address, &error);
    uv_mutex_lock(&uplink->mutex);
    uplink->connected = opened;
    if (opened)
        uplink->link.key = key, uplink->reopen_ns = clock_now_ns() + REOPEN_NS;
    else
        complain(uplink, &error);
}

static void complain_of_stranger(uplink *uplink, seal_verdict verdict) {
    error complaint;
    char path[PATH_MAX];
    folder_path(FOLDER_CONFIG, "key", path);
    if (verdict == SEAL_OTHER_KEY)
        fail_at(&complaint, path, 0, "wrong key for the master at %s; copy the master's key file here",
                uplink->address);
    else
        fail(&complaint,
             "%s: the master speaks another protocol version than %d; install the same release of Cyclorama "
             "on every computer",
             uplink->address, SEAL_VERSION);
    complain(uplink, &complaint);
}

/* Anyone can announce an address and play a recording there, but only a live master gives a ticket. */
static void stay_if_live(uplink *uplink, int64_t now_ns) {
    if (uplink->finder && !follower_ticket(uplink->follower))
        return;
    if (uplink->finder && now_ns >= uplink->loyal_until_ns)
        log_line("found its master at %s", uplink->address);
    uplink->reopen_ns = now_ns + REOPEN_NS;
    uplink->loyal_until_ns = now_ns + LOYALTY_NS;
    uplink->patient_until_ns = now_ns + PATIENCE_NS;
}

/* Waits for one message, or until a Report is due, with the mutex released meanwhile. */
static void listen_once(uplink *uplink) {
    const int64_t wait_ns = follower_report_due(uplink->follower) - clock_now_ns();
    link_arrival arrival = {0};
    uplink->listening = true;
    uv_mutex_unlock(&uplink->mutex);
    link_receive(&uplink->link, (int)(later_ns(wait_ns, 0) / NS_PER_MS + 1), &arrival);
    uv_mutex_lock(&uplink->mutex);
    uplink->listening = false;

    if (arrival.message && wire_beat_valid(arrival.message)) {
        follower_hear(uplink->follower, arrival.stamp, arrival.message, arrival.time_ns);
        stay_if_live(uplink, arrival.time_ns);
        if (follower_lacks(uplink->follower, &(blob_id){0}, arrival.time_ns))
            uv_cond_signal(&uplink->fetch_news);
        if (follower_lacks_supply(uplink->follower, &(blob_id){0}, &(uint32_t){0}))
            uv_cond_signal(&uplink->supply_news);
    } else if (arrival.verdict >= SEAL_OTHER_VERSION && !follower_ticket(uplink->follower)) {
        complain_of_stranger(uplink, arrival.verdict);
    }
    report_if_due(uplink);
    tell_standing(uplink);
}

static void keep_link(void *user) {
    uplink *uplink = user;
    uv_mutex_lock(&uplink->mutex);
    while (!uplink->stopping) {
        const int64_t now_ns = clock_now_ns();
        const bool relieved = uplink->listening || now_ns < uplink->relieved_until_ns;
        if (!relieved && now_ns >= uplink->reopen_ns)
            reopen(uplink);
        report_if_due(uplink);
        if (!relieved && uplink->connected) {
            listen_once(uplink);
            uv_cond_signal(&uplink->task_news);
            continue;
        }
        const int64_t until_ns = earlier_ns(now_ns + RELIEF_NS, follower_report_due(uplink->follower));
        uv_mutex_unlock(&uplink->mutex);
        clock_sleep_until(until_ns);
        uv_mutex_lock(&uplink->mutex);
    }
    uv_mutex_unlock(&uplink->mutex);
}

/* In a running lock the main thread listens for itself, which saves waking two threads for each message. A
 * supply that comes could not wake it there. */
static void await_news(uplink *uplink, int64_t now_ns, int64_t until_ns) {
    const bool relieves = uplink->connected && !follower_is_starved(uplink->follower) &&
                          follower_standing(uplink->follower) == WIRE__STANDING__LOCKED &&
                          now_ns < uplink->reopen_ns;
    if (relieves && !uplink->listening) {
        listen_once(uplink);
        uplink->relieved_until_ns = clock_now_ns() + RELIEF_NS;
        return;
    }
    uplink->relieved_until_ns = relieves ? now_ns + RELIEF_NS : 0;
    uv_cond_timedwait(&uplink->task_news, &uplink->mutex, (uint64_t)(until_ns - now_ns));
}

void uplink_note_failure(uplink *uplink, uint64_t edition_tag, const char *why) {
    error complaint;
    fail(&complaint, "channel %s: %s", uplink->options.channel, why);
    if (!uplink->options.quiet)
        complain(uplink, &complaint);
    follower_failed(uplink->follower, edition_tag, why, clock_now_ns());
    report_if_due(uplink);
}

uplink *uplink_start(const uplink_options *options, error *error) {
    if (options->address && !link_check_address(options->address, error))
        return NULL;
    if (!*options->channel || strlen(options->channel) >= WIRE_NAME_LIMIT) {
        fail(error, "\"%s\" is not a channel's name, which has 1 to %d bytes; give one from the master's rig",
             options->channel, WIRE_NAME_LIMIT - 1);
        return NULL;
    }
    uplink *uplink = allocate(1, sizeof *uplink);
    uplink->options = *options;
    if (options->address)
        snprintf(uplink->address, sizeof uplink->address, "%s", options->address);
    else
        uplink->finder = finder_start(options->rig ? options->rig : "");
    uplink->follower = follower_new(&(follower_options){options->channel, options->observer, key_random});
    wire__vitals__init(&uplink->vitals);
    uplink->vitals.host = uplink->host, uplink->vitals.gpu = uplink->gpu;
    gethostname(uplink->host, sizeof uplink->host - 1);
    link_init(&uplink->link, LINK_SLAVE);
    if (uv_mutex_init(&uplink->mutex) || uv_cond_init(&uplink->task_news) || !uplink_start_fetching(uplink) ||
        uv_thread_create(&uplink->link_thread, keep_link, uplink))
        abort(); /* as allocate() does when memory runs out */
    return uplink;
}

void uplink_stop(uplink *uplink, Wire__Farewell farewell) {
    uv_mutex_lock(&uplink->mutex);
    uplink->stopping = true;
    send_report(uplink, farewell);
    uv_cond_signal(&uplink->supply_news);
    uv_cond_signal(&uplink->fetch_news);
    uv_mutex_unlock(&uplink->mutex);
    clock_sleep_until(clock_now_ns() + FAREWELL_NS);
    uv_thread_join(&uplink->link_thread);
    uplink_finish_fetching(uplink);

    if (uplink->finder)
        finder_stop(uplink->finder);
    link_free(&uplink->link);
    parcel_clear(&uplink->parcel);
    follower_free(uplink->follower);
    uv_cond_destroy(&uplink->task_news);
    uv_mutex_destroy(&uplink->mutex);
    free(uplink);
}

void uplink_name_gpu(uplink *uplink, const char *name) {
    uv_mutex_lock(&uplink->mutex);
    snprintf(uplink->gpu, sizeof uplink->gpu, "%s", name);
    uv_mutex_unlock(&uplink->mutex);
}

void uplink_describe_display(uplink *uplink, const display_mode *mode) {
    const display_mode told = mode ? *mode : (display_mode){0};
    uv_mutex_lock(&uplink->mutex);
    Wire__Vitals *vitals = &uplink->vitals;
    vitals->display_is_off = !mode;
    vitals->display_width = (uint32_t)told.width, vitals->display_height = (uint32_t)told.height;
    vitals->display_hz = (float)told.refresh_hz, vitals->display_hz_is_rounded = told.is_rounded;
    uv_mutex_unlock(&uplink->mutex);
}

task uplink_next(uplink *uplink, parcel *parcel) {
    uv_mutex_lock(&uplink->mutex);
    const int64_t now_ns = clock_now_ns();
    task task = follower_next(uplink->follower, now_ns);
    if (task.kind == TASK_WAIT) {
        await_news(uplink, now_ns, task.time_ns);
        task = follower_next(uplink->follower, clock_now_ns());
    }
    if (task.kind == TASK_LOAD || task.kind == TASK_DISCARD) {
        *parcel = uplink->parcel;
        uplink->parcel = (struct parcel){0};
    }
    uv_mutex_unlock(&uplink->mutex);
    return task;
}

bool uplink_is_on_show(uplink *uplink) {
    uv_mutex_lock(&uplink->mutex);
    const bool is_on_show = follower_is_on_show(uplink->follower);
    uv_mutex_unlock(&uplink->mutex);
    return is_on_show;
}

void uplink_loaded(uplink *uplink) {
    uv_mutex_lock(&uplink->mutex);
    follower_loaded(uplink->follower);
    report_if_due(uplink);
    uv_mutex_unlock(&uplink->mutex);
}

void uplink_hold_pack(uplink *uplink, uint64_t pack_tag) {
    uplink->fetcher.held_pack = pack_tag;
}

void uplink_fetch_whole(uplink *uplink) {
    uv_mutex_lock(&uplink->mutex);
    uplink->fetcher.held_pack = 0;
    follower_fetch_again(uplink->follower);
    uv_cond_signal(&uplink->fetch_news);
    uv_mutex_unlock(&uplink->mutex);
}

void uplink_drew(uplink *uplink, int64_t draw_ns) {
    uv_mutex_lock(&uplink->mutex);
    follower_drew(uplink->follower, draw_ns, clock_now_ns());
    report_if_due(uplink);
    uv_mutex_unlock(&uplink->mutex);
}

void uplink_swapped(uplink *uplink, int64_t swap_ns, display_timing timing) {
    uv_mutex_lock(&uplink->mutex);
    follower_swapped(uplink->follower, swap_ns);
    follower_set_vblank(uplink->follower, timing.vblank_ns, timing.refresh_ns);
    uv_mutex_unlock(&uplink->mutex);
}

void uplink_failed(uplink *uplink, uint64_t edition_tag, const char *why) {
    uv_mutex_lock(&uplink->mutex);
    uplink_note_failure(uplink, edition_tag, why);
    uv_mutex_unlock(&uplink->mutex);
}

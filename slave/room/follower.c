#include "slave/room/follower.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "slave/room/follower_private.h"

#define DESERT_NS (3 * WIRE_HEARTBEAT_NS) /* of its own master's silence, while another is heard */
#define DEADLINE_LIMIT_NS NS_PER_S        /* no deadline is so far off, unless a clock has jumped */
#define ECHO_BYTES 1024 /* a larger state slows its Beat, which would bias the clock estimate */

static void set_standing(follower *follower, Wire__Standing standing, int64_t now_ns) {
    const bool followed = follows(follower);
    follower->standing = standing;
    if (followed && !follows(follower)) {
        follower->awaits_swap = false;
        if (follower->brightness == 1)
            follower->fade_from_ns = later_ns(now_ns, follower->heard_ns + follower->hold_ns);
    }
}

/* Only a Beat that repeats a challenge made after this moment will be believed. */
static void call_again(follower *follower, int64_t now_ns) {
    set_standing(follower, WIRE__STANDING__CALLING, now_ns);
    Wire__Report *report = &follower->report;
    report->challenge = follower->random();
    report->ticket = report->received = report->drawn = report->swapped = follower->shelf.failed = 0;
    report->echo_ns = 0;
    follower->has_arrived = follower->draw_counts = follower->heard_any = false;
    follower->report_due_ns = follower->trial_ns = 0;
}

follower *follower_new(const follower_options *options) {
    follower *follower = allocate(1, sizeof *follower);
    follower->random = options->random;
    snprintf(follower->channel, sizeof follower->channel, "%s", options->channel);
    wire__report__init(&follower->report);
    follower->report.channel = follower->channel;
    follower->report.observer = options->observer;
    follower->report.loaded = follower->shelf.loaded;
    follower->arrived.storage = allocate(FRAME_STATE_LIMIT, 1);
    follower->drawn.storage = allocate(FRAME_STATE_LIMIT, 1);
    follower->shown.storage = allocate(FRAME_STATE_LIMIT, 1);
    call_again(follower, 0);
    return follower;
}

void follower_free(follower *follower) {
    pantry_clear(&follower->pantry);
    free(follower->arrived.storage);
    free(follower->drawn.storage);
    free(follower->shown.storage);
    free(follower);
}

static int64_t gives_up_ns(const follower *follower) {
    return follower->heard_ns + later_ns(follower->silence_ns, follower->hold_ns);
}

void follower_check_silence(follower *follower, int64_t now_ns) {
    if (follower->report.ticket && now_ns >= gives_up_ns(follower))
        call_again(follower, now_ns);
}

/* Of the Beats since the last Report, the one that came quickest tells most about the clocks. */
static void take_echo(follower *follower, const Wire__Beat *beat, int64_t now_ns) {
    Wire__Report *report = &follower->report;
    if ((!beat->frame || beat->frame->state.len <= ECHO_BYTES) &&
        (!report->echo_ns || now_ns - beat->sent_ns < report->heard_ns - report->echo_ns))
        report->echo_ns = beat->sent_ns, report->heard_ns = now_ns;
}

bool follower_is_starved(const follower *follower) {
    return follower->has_arrived &&
           pantry_lacks(&follower->pantry, needs_of(&follower->arrived), &(uint32_t){0});
}

static bool may_draw(const follower *follower) {
    return follower->standing >= WIRE__STANDING__ON_TRIAL && follower->standing <= WIRE__STANDING__OBSERVING;
}

/* Nobody waits for a slave that is out of lock. If it always turned to the newest frame, each supply could
 * come too late. */
static bool holds_on_to_frame(const follower *follower) {
    return may_draw(follower) && follower->standing != WIRE__STANDING__LOCKED &&
           follower->arrived.edition_tag == wire_tag(follower->shelf.wanted[0]) &&
           follower_is_starved(follower);
}

static void take_frame(follower *follower, const Wire__Frame *source) {
    if (source->number <= follower->report.received) {
        follower->report_due_ns = 0; /* the master has missed a Report */
        return;
    }
    follower->newest = (held_frame){wire_frame(source), .edition_tag = wire_tag(follower->shelf.wanted[0])};
    if (holds_on_to_frame(follower))
        return;
    held_frame *held = &follower->arrived;
    held->frame = follower->newest.frame;
    held->frame.state =
        source->state.len ? memcpy(held->storage, source->state.data, source->state.len) : held->storage;
    held->edition_tag = follower->newest.edition_tag;
    follower->report.received = source->number;
    follower->has_arrived = true;
}

/* The seat that a Beat gives this slave, if the Beat is to be believed. */
static const Wire__Seat *find_seat(follower *follower, seal_stamp stamp, const Wire__Beat *beat,
                                   int64_t now_ns) {
    Wire__Report *report = &follower->report;
    if (report->ticket && stamp.run != follower->master.run) {
        if (now_ns >= follower->heard_ns + DESERT_NS)
            call_again(follower, now_ns);
        return NULL;
    }
    if (report->ticket && stamp.counter <= follower->master.counter)
        return NULL;
    for (size_t i = 0; i < beat->n_seats; i++) {
        const Wire__Seat *seat = beat->seats[i];
        if (seat->challenge == report->challenge && (!report->ticket || seat->ticket == report->ticket))
            return seat;
    }
    if (report->ticket)
        call_again(follower, now_ns);
    else if (!follower->heard_any) /* the link has just come up, so earlier calls were lost */
        follower->heard_any = true, follower->report_due_ns = 0;
    return NULL;
}

void follower_hear(follower *follower, seal_stamp stamp, const Wire__Beat *beat, int64_t now_ns) {
    follower_check_silence(follower, now_ns);
    const Wire__Seat *seat = find_seat(follower, stamp, beat, now_ns);
    if (!seat)
        return;

    if (!follower->report.ticket)
        follower->report.ticket = seat->ticket, follower->report_due_ns = 0;
    set_standing(follower, seat->standing, now_ns);
    follower->master = stamp;
    follower->heard_ns = now_ns;
    follower->silence_ns = beat->silence_ns;
    follower->hold_ns = beat->hold_ns;
    follower->fade_ns = beat->fade_ns;
    take_echo(follower, beat, now_ns);

    follower->swap_frame = beat->swap_frame;
    follower->deadline_ns = earlier_ns(beat->deadline_ns + seat->offset_ns, now_ns + DEADLINE_LIMIT_NS);
    shelf_hear(&follower->shelf, beat);
    if (beat->frame)
        take_frame(follower, beat->frame);
}

int64_t follower_report_due(const follower *follower) {
    return follower->report_due_ns;
}

const Wire__Report *follower_report(follower *follower, Wire__Farewell farewell, int64_t now_ns) {
    follower_check_silence(follower, now_ns);
    follower->report.farewell = farewell;
    follower->report.n_loaded = follower->shelf.loaded_count;
    follower->report.failed = follower->shelf.failed;
    follower->report.failure = follower->shelf.failed ? follower->shelf.failure : NULL;
    follower->report.sent_ns = now_ns;
    follower->report_due_ns = now_ns + WIRE_HEARTBEAT_NS;
    follower->sent = follower->report;
    follower->report.echo_ns = 0;
    return &follower->sent;
}

Wire__Standing follower_standing(const follower *follower) {
    return follower->standing;
}

bool follower_is_on_show(const follower *follower) {
    return follows(follower) || follower->brightness > 0;
}

uint64_t follower_ticket(const follower *follower) {
    return follower->report.ticket;
}

bool follower_wants(const follower *follower, uint64_t edition_tag) {
    return shelf_wants(&follower->shelf, edition_tag);
}

bool follower_lacks(const follower *follower, blob_id *edition, int64_t now_ns) {
    return follower->standing >= WIRE__STANDING__LOADING && follower->standing <= WIRE__STANDING__OBSERVING &&
           shelf_lacks(&follower->shelf, edition, now_ns);
}

void follower_fetched(follower *follower, uint64_t edition_tag) {
    follower->shelf.fetched = edition_tag;
}

/* What waits to be drawn comes before what will be needed soon. */
static void list_claims(const follower *follower, pantry_claim claims[PANTRY_CLAIMS]) {
    const held_frame *newest = &follower->newest;
    claims[0] = follower->has_arrived ? needs_of(&follower->arrived) : (pantry_claim){0};
    claims[1] = (pantry_claim){newest->edition_tag, &newest->frame.wants, newest->frame.wants.count};
    claims[2] = needs_of(&follower->drawn);
    claims[3] = needs_of(&follower->shown);
}

bool follower_lacks_supply(const follower *follower, blob_id *edition, uint32_t *key) {
    pantry_claim claims[PANTRY_CLAIMS];
    list_claims(follower, claims);
    *edition = follower->shelf.wanted[0];
    for (size_t i = 0; i < 2 && may_draw(follower); i++)
        if (claims[i].edition_tag == wire_tag(*edition) && pantry_lacks(&follower->pantry, claims[i], key))
            return true;
    return false;
}

bool follower_wants_supply(const follower *follower, uint64_t edition_tag, uint32_t key) {
    pantry_claim claims[PANTRY_CLAIMS];
    list_claims(follower, claims);
    return may_draw(follower) && edition_tag == wire_tag(follower->shelf.wanted[0]) &&
           pantry_is_claimed(claims, 2, edition_tag, key);
}

void follower_supplied(follower *follower, uint64_t edition_tag, supply supply) {
    pantry_claim claims[PANTRY_CLAIMS];
    list_claims(follower, claims);
    pantry_add(&follower->pantry, edition_tag, supply, claims);
}

void follower_failed(follower *follower, uint64_t edition_tag, const char *why, int64_t now_ns) {
    if (follower->drawn.edition_tag == edition_tag)
        follower->awaits_swap = false;
    shelf_fail(&follower->shelf, edition_tag, why, now_ns);
    follower->report_due_ns = 0;
}

void follower_fetch_again(follower *follower) {
    follower->shelf.loading = 0;
}

void follower_loaded(follower *follower) {
    shelf_add(&follower->shelf);
    follower->report_due_ns = 0;
}

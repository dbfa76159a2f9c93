#include "master/room/roster.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "master/room/displays.h"

#define CALL_NS NS_PER_S /* a ticket that is not sent back in this time is void */
#define REVIEW_NS (NS_PER_S / 2)
#define REJOIN_LIMIT_NS (30 * NS_PER_S)
#define FORGIVE_NS (60 * NS_PER_S) /* this long without a drop clears a channel's strikes */

bool peer_holds(const peer *peer, const edition *edition) {
    for (size_t i = 0; i < WIRE_LOADED_LIMIT; i++)
        if (peer->loaded[i] == wire_tag(edition->id))
            return true;
    return false;
}

bool rig_has_channel(const rig *rig, const char *name) {
    for (size_t i = 0; i < rig->channel_count; i++)
        if (strcmp(rig->channels[i].name, name) == 0)
            return true;
    return false;
}

channel_tally *roster_channel(const roster *roster, const peer *peer) {
    for (size_t i = 0; i < roster->tally->channel_count; i++)
        if (strcmp(roster->tally->channels[i].name, peer->channel) == 0)
            return &roster->tally->channels[i];
    return NULL;
}

static channel_record *record_of(roster *roster, const peer *peer) {
    return &roster->records[roster_channel(roster, peer) - roster->tally->channels];
}

static unsigned strikes_at(const channel_record *record, int64_t time_ns) {
    return time_ns - record->dropped_ns > FORGIVE_NS ? 0 : record->strikes;
}

static bool is_seated(const peer *peer) {
    return peer->standing >= WIRE__STANDING__LOADING && peer->standing <= WIRE__STANDING__OBSERVING;
}

static void set_standing(roster *roster, peer *peer, Wire__Standing standing, int64_t now_ns) {
    channel_tally *channel = roster_channel(roster, peer);
    const bool was_seated = is_seated(peer);
    peer->standing = standing;
    if (channel && !peer->observer && (was_seated || is_seated(peer))) {
        if (!was_seated)
            channel->vitals.display = (display_vitals){0};
        channel->standing = standing;
        channel->locked = standing == WIRE__STANDING__LOCKED;
        channel->recent = channel->gathering = (channel_window){0};
    }
    peer->since_ns = now_ns;
    roster->changed = true;
}

/* Another peer takes its place in the array. */
static void forget(roster *roster, peer *peer) {
    set_standing(roster, peer, WIRE__STANDING__CALLING, 0);
    *peer = roster->peers[--roster->peer_count];
}

void roster_drop(roster *roster, peer *peer, const char *cause, int64_t now_ns) {
    channel_record *record = record_of(roster, peer);
    record->strikes = strikes_at(record, now_ns) + 1;
    record->dropped_ns = now_ns, record->rest_is_told = false;
    roster_channel(roster, peer)->drops++;
    set_standing(roster, peer, WIRE__STANDING__LOADING, now_ns);
    lock_notify(&roster->listener, NOTICE_DROPPED, "channel %s dropped: %s", peer->channel, cause);
}

void roster_set_edition(roster *roster, const edition *edition, int64_t now_ns) {
    tally *tally = roster->tally;
    const size_t old_count = tally->channel_count;
    channel_tally *old_channels = duplicate(tally->channels, old_count * sizeof *old_channels);
    channel_record old_records[RIG_CHANNEL_LIMIT];
    memcpy(old_records, roster->records, sizeof old_records);

    tally->channel_count = edition->rig.channel_count;
    for (size_t i = 0; i < tally->channel_count; i++) {
        tally->channels[i] = (channel_tally){0};
        roster->records[i] = (channel_record){0};
        memcpy(tally->channels[i].name, edition->rig.channels[i].name, RIG_NAME_LIMIT);
        for (size_t old = 0; old < old_count; old++)
            if (strcmp(old_channels[old].name, tally->channels[i].name) == 0)
                tally->channels[i] = old_channels[old], roster->records[i] = old_records[old];
    }
    free(old_channels);

    roster->edition = edition;
    FOR_EACH_PEER (peer, roster) {
        if (!roster_channel(roster, peer) && is_seated(peer))
            set_standing(roster, peer, WIRE__STANDING__CALLING, now_ns);
        else if (peer->standing == WIRE__STANDING__LOCKED && !peer_holds(peer, edition))
            roster_drop(roster, peer, "it did not load the new show in time", now_ns);
        else if (is_seated(peer) && !peer_holds(peer, edition))
            set_standing(roster, peer, WIRE__STANDING__LOADING, now_ns);
    }
}

/* When the roster is full, the oldest unproven call makes way, so recordings cannot keep a slave out. */
static void take_call(roster *roster, seal_stamp stamp, const Wire__Report *report, int64_t now_ns) {
    peer *caller = NULL;
    if (roster->peer_count < WIRE_SEAT_LIMIT) {
        caller = &roster->peers[roster->peer_count++];
    } else {
        FOR_EACH_PEER (peer, roster)
            if (!peer->proven && (!caller || peer->since_ns < caller->since_ns))
                caller = peer;
    }
    if (!caller)
        return;
    *caller = (peer){.challenge = report->challenge,
                     .ticket = roster->random(),
                     .stamp = stamp,
                     .observer = report->observer,
                     .heard_ns = now_ns};
    g_strlcpy(caller->channel, report->channel, sizeof caller->channel);
    set_standing(roster, caller, WIRE__STANDING__CALLING, now_ns);
}

static void take_state(peer *peer, const Wire__Report *report, int64_t now_ns) {
    if (report->echo_ns && report->echo_ns <= now_ns && report->heard_ns <= report->sent_ns)
        peer_clock_add(&peer->clock,
                       (round_trip){report->echo_ns, report->heard_ns, report->sent_ns, now_ns});
    for (size_t i = 0; i < WIRE_LOADED_LIMIT; i++)
        peer->loaded[i] = i < report->n_loaded ? report->loaded[i] : 0;
    if (report->drawn != peer->drawn)
        peer->drawn_ns = now_ns;
    peer->received = report->received;
    peer->drawn = report->drawn;
    peer->swapped = report->swapped;
    peer->draw_ns = report->draw_ns;

    /* The past cannot be later than now, whatever the estimate says. */
    const int64_t offset_ns = peer_clock_offset(&peer->clock, now_ns);
    peer->display =
        (scanout){.vblank_ns = report->vblank_ns - offset_ns,
                  .refresh_ns = report->refresh_ns,
                  .swapped_ns = report->swapped ? earlier_ns(report->swap_ns - offset_ns, now_ns) : 0};
}

static void take_vitals(channel_vitals *vitals, const Wire__Vitals *said) {
    *vitals = (channel_vitals){.fetched_bytes = MIN(said->fetched_bytes, said->lacking_bytes),
                               .lacking_bytes = said->lacking_bytes,
                               .has_temperature = said->has_temperature_c && isfinite(said->temperature_c),
                               .has_throttling = said->has_throttling,
                               .temperature_c = said->temperature_c,
                               .throttling = said->throttling};
    vitals->display =
        (display_vitals){said->display_is_off, said->display_hz_is_rounded,
                         (int)MIN(said->display_width, INT_MAX), (int)MIN(said->display_height, INT_MAX),
                         said->display_hz > 0 && said->display_hz < 1e4f ? said->display_hz : 0};
    g_strlcpy(vitals->host, said->host, sizeof vitals->host);
    g_strlcpy(vitals->gpu, said->gpu, sizeof vitals->gpu);
}

static void take_farewell(roster *roster, peer *peer, Wire__Farewell farewell) {
    if (is_seated(peer) && !peer->observer && farewell == WIRE__FAREWELL__WINDOW_CLOSED)
        lock_notify(&roster->listener, NOTICE_WINDOW_CLOSED, "channel %s has gone: its window was closed",
                    peer->channel);
    else if (is_seated(peer) && !peer->observer && farewell == WIRE__FAREWELL__DISPLAY_RETURNED)
        lock_notify(&roster->listener, NOTICE_DISPLAY, "channel %s has its display back, and will join again",
                    peer->channel);
    else if (is_seated(peer) && !peer->observer)
        lock_notify(&roster->listener, NOTICE_LEFT, "channel %s has gone: its slave was stopped",
                    peer->channel);
    forget(roster, peer);
}

peer *roster_hear(roster *roster, seal_stamp stamp, const Wire__Report *report, int64_t now_ns) {
    peer *sender = NULL;
    FOR_EACH_PEER (peer, roster)
        if (peer->challenge == report->challenge)
            sender = peer;
    if (!sender && !report->ticket && report->farewell == WIRE__FAREWELL__STAYING)
        take_call(roster, stamp, report, now_ns);
    if (!sender || report->ticket != sender->ticket || stamp.run != sender->stamp.run ||
        stamp.counter <= sender->stamp.counter)
        return NULL;

    sender->stamp = stamp;
    sender->heard_ns = now_ns;
    if (report->farewell != WIRE__FAREWELL__STAYING) {
        take_farewell(roster, sender, report->farewell);
        return NULL;
    }
    if (!sender->proven)
        sender->proven = true, sender->since_ns = now_ns;
    take_state(sender, report, now_ns);
    if (report->vitals && is_seated(sender) && !sender->observer)
        take_vitals(&roster_channel(roster, sender)->vitals, report->vitals);
    return sender;
}

static void refuse_unknown(roster *roster, peer *peer, int64_t now_ns) {
    char names[RIG_CHANNEL_LIMIT * (RIG_NAME_LIMIT + 2)] = "";
    for (size_t i = 0; i < roster->tally->channel_count; i++) {
        g_strlcat(names, i ? ", " : "", sizeof names);
        g_strlcat(names, roster->tally->channels[i].name, sizeof names);
    }
    set_standing(roster, peer, WIRE__STANDING__UNKNOWN_CHANNEL, now_ns);
    lock_notify(&roster->listener, NOTICE_REFUSED,
                "refused a slave for the unknown channel \"%s\"; add it to the rig, or start that slave with "
                "--channel and one of: %s",
                peer->channel, names);
}

/* A claim waits while the holder may be dead, which a slave that restarts at once cannot know. */
static void consider_claim(roster *roster, peer *claimant, int64_t now_ns) {
    if (!roster_channel(roster, claimant)) {
        if (claimant->standing != WIRE__STANDING__UNKNOWN_CHANNEL)
            refuse_unknown(roster, claimant, now_ns);
        return;
    }
    peer *holder = NULL;
    FOR_EACH_PEER (peer, roster)
        if (is_seated(peer) && !peer->observer && strcmp(peer->channel, claimant->channel) == 0)
            holder = peer;

    if (!holder || claimant->observer) {
        set_standing(roster, claimant, WIRE__STANDING__LOADING, now_ns);
    } else if (claimant->standing != WIRE__STANDING__CHANNEL_TAKEN &&
               holder->stamp.run != claimant->stamp.run &&
               holder->heard_ns > claimant->since_ns + 2 * WIRE_HEARTBEAT_NS) {
        set_standing(roster, claimant, WIRE__STANDING__CHANNEL_TAKEN, now_ns);
        lock_notify(&roster->listener, NOTICE_REFUSED,
                    "refused a second slave for channel %s, which is already taken; stop one of the two, or "
                    "start the second with another --channel or with --observer",
                    claimant->channel);
    }
}

static int64_t rest_ns(roster *roster, const peer *peer) {
    const unsigned strikes = strikes_at(record_of(roster, peer), peer->since_ns);
    const int64_t first_ns = roster->settings->rejoin_ns, limit_ns = later_ns(first_ns, REJOIN_LIMIT_NS);
    return strikes < 2 ? 0
                       : (int64_t)fmin(ldexp((double)first_ns, (int)MIN(strikes - 2, 60)), (double)limit_ns);
}

static void begin_rest(roster *roster, peer *peer, int64_t now_ns) {
    set_standing(roster, peer, WIRE__STANDING__RESTING, now_ns);
    channel_record *record = record_of(roster, peer);
    if (!rest_ns(roster, peer) || record->rest_is_told)
        return;
    record->rest_is_told = true;
    lock_notify(&roster->listener, NOTICE_RESTING,
                "channel %s keeps dropping out, so it waits %g s before it is taken back; check its cable, "
                "power and load",
                peer->channel, (double)rest_ns(roster, peer) / 1e9);
}

static void advance_peer(roster *roster, peer *peer, uint64_t frame, int64_t now_ns) {
    if (peer->proven && !is_seated(peer))
        consider_claim(roster, peer, now_ns);
    if (!is_seated(peer))
        return;

    if (!peer_holds(peer, roster->edition)) {
        if (peer->standing == WIRE__STANDING__LOCKED)
            roster_drop(roster, peer, "it can no longer draw the show", now_ns);
        else if (peer->standing != WIRE__STANDING__LOADING)
            set_standing(roster, peer, WIRE__STANDING__LOADING, now_ns);
    } else if (peer->standing == WIRE__STANDING__LOADING && peer->observer) {
        set_standing(roster, peer, WIRE__STANDING__OBSERVING, now_ns);
        lock_notify(&roster->listener, NOTICE_OBSERVING, "an observer follows channel %s", peer->channel);
    } else if (peer->standing == WIRE__STANDING__LOADING) {
        begin_rest(roster, peer, now_ns);
    }
    if (peer->standing == WIRE__STANDING__RESTING && now_ns >= peer->since_ns + rest_ns(roster, peer)) {
        set_standing(roster, peer, WIRE__STANDING__ON_TRIAL, now_ns);
        peer->trial_frame = frame ? MAX(frame, peer->drawn + 1) : 0; /* before any frame, nobody waits */
    }
}

/* A slave that has called again has given up its old seat. */
static bool is_superseded(roster *roster, const peer *old) {
    FOR_EACH_PEER (peer, roster)
        if (peer->proven && peer->stamp.run == old->stamp.run && peer->stamp.counter > old->stamp.counter)
            return true;
    return false;
}

int64_t roster_advance(roster *roster, uint64_t frame, int64_t now_ns) {
    bool any_calling = false;
    FOR_EACH_PEER (peer, roster)
        any_calling |= peer->proven && peer->standing == WIRE__STANDING__CALLING;

    int64_t wake_ns = WIRE_FOREVER_NS;
    for (size_t i = roster->peer_count; i--;) {
        peer *peer = &roster->peers[i];
        const bool locked = peer->standing == WIRE__STANDING__LOCKED;
        const int64_t silence_ns = roster->settings->silence_ns;
        const int64_t expires_ns = peer->heard_ns + (peer->proven ? silence_ns : CALL_NS);
        if (now_ns < expires_ns && !(any_calling && is_superseded(roster, peer))) {
            wake_ns = earlier_ns(wake_ns, expires_ns);
            continue;
        }
        if (locked)
            roster_drop(roster, peer,
                        now_ns < expires_ns ? "it lost touch with the master"
                                            : "it fell silent; check its slave, computer and cable",
                        now_ns);
        forget(roster, peer);
    }
    FOR_EACH_PEER (peer, roster)
        advance_peer(roster, peer, frame, now_ns);
    if (now_ns >= roster->review_ns) {
        roster->review_ns = now_ns + REVIEW_NS;
        displays_review(roster->tally, &roster->edition->rig, &roster->listener);
    }
    return wake_ns;
}

static bool passed_trial(const peer *peer) {
    return peer->standing == WIRE__STANDING__ON_TRIAL && peer->drawn >= peer->trial_frame;
}

size_t roster_fit_count(roster *roster) {
    size_t count = 0;
    FOR_EACH_PEER (peer, roster)
        count += peer->standing == WIRE__STANDING__LOCKED || passed_trial(peer);
    return count;
}

void roster_admit(roster *roster, uint64_t frame, int64_t now_ns) {
    FOR_EACH_PEER (peer, roster) {
        if (!passed_trial(peer))
            continue;
        set_standing(roster, peer, WIRE__STANDING__LOCKED, now_ns);
        peer->locked_from = frame;
        lock_notify(&roster->listener, NOTICE_LOCKED, "channel %s is in lock", peer->channel);
    }
}

/* Who is in the room, and how far each has come towards the lock. Part of the barrier's state machine.
 *
 *   CALLING -> LOADING -> RESTING -> ON_TRIAL -> LOCKED     A stall leads back to LOADING, and silence
 *      |          `-> OBSERVING                             off the roster.
 *      `-> UNKNOWN_CHANNEL, CHANNEL_TAKEN                                                                  */
#pragma once

#include "common/seal.h"
#include "common/wire.h"
#include "master/room/edition.h"
#include "master/room/lock.h"
#include "master/room/peer_clock.h"
#include "master/room/tally.h"

typedef struct peer {
    uint64_t challenge, ticket;
    seal_stamp stamp;
    char channel[WIRE_NAME_LIMIT];
    bool observer;
    bool proven; /* it has sent its ticket back, so it is no recording */
    Wire__Standing standing;
    int64_t since_ns; /* when it got that standing */
    int64_t heard_ns;
    uint64_t trial_frame; /* the first that counts as its trial */
    uint64_t locked_from; /* the first frame that waited for it */
    peer_clock clock;

    /* From its last Report. Instants are on the master's clock. */
    uint64_t loaded[WIRE_LOADED_LIMIT], failed;
    uint64_t received, drawn, swapped;
    int64_t drawn_ns, draw_ns;
    scanout display;

    int64_t held_up_ns;       /* how long the others have lately waited for it alone */
    int64_t named_slow_until; /* it is not named again before this */
} peer;

typedef struct channel_record {
    unsigned strikes; /* drops in close succession */
    int64_t dropped_ns;
    bool rest_is_told; /* since the last drop, after which its slave may call many times */
} channel_record;

typedef struct roster {
    const lock_settings *settings;
    lock_listener listener;
    uint64_t (*random)(void);
    tally *tally;
    const edition *edition;
    channel_record records[RIG_CHANNEL_LIMIT]; /* in the order of the tally's channels */
    bool changed;                              /* slaves should be told; the barrier clears this */
    int64_t review_ns;                         /* when the displays are next compared */
    size_t peer_count;
    peer peers[WIRE_SEAT_LIMIT];
} roster;

#define FOR_EACH_PEER(name, roster)                                                                          \
    for (peer * (name) = (roster)->peers; (name) < (roster)->peers + (roster)->peer_count; (name)++)

#define FOR_EACH_LOCKED(name, roster)                                                                        \
    FOR_EACH_PEER (name, roster)                                                                             \
        if ((name)->standing == WIRE__STANDING__LOCKED)

/* Channels keep their slaves and their history by name. */
void roster_set_edition(roster *roster, const edition *edition, int64_t now_ns);

/* Returns the sender, or NULL if the Report is stale, unproven or a farewell. */
peer *roster_hear(roster *roster, seal_stamp stamp, const Wire__Report *report, int64_t now_ns);

/* Moves everyone on as far as they can go short of LOCKED, and forgets the silent. `frame` is the newest one
 * that was issued. Returns when it next has something to do. */
int64_t roster_advance(roster *roster, uint64_t frame, int64_t now_ns);

/* The channels whose slaves are locked, or have passed their trial. */
size_t roster_fit_count(roster *roster);

/* Locks those that have passed their trial, from the frame that is about to be issued. */
void roster_admit(roster *roster, uint64_t frame, int64_t now_ns);

/* Takes a slave out of the lock, and counts that against its channel. */
void roster_drop(roster *roster, peer *peer, const char *cause, int64_t now_ns);

/* NULL if the rig has no such channel. */
channel_tally *roster_channel(const roster *roster, const peer *peer);

bool peer_holds(const peer *peer, const edition *edition);
bool rig_has_channel(const rig *rig, const char *name);

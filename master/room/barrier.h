/* The master's half of the frame lock, as a state machine: Reports and the time go in, and Beats come out. It
 * has no socket and reads no clock. Hooks are called from within these functions, and must not call back. */
#pragma once

#include "common/seal.h"
#include "common/wire.h"
#include "master/room/edition.h"
#include "master/room/lock.h"
#include "master/room/tally.h"

/* What the lock asks of whatever supplies its frames. */
typedef struct room_client {
    /* Gives the frame that should be seen at `swap_ns`, or returns false if there is none yet. It comes with
     * its number set. Its state must last until the next frame is given. */
    bool (*compose)(void *user, const edition *edition, int64_t swap_ns, frame *frame);

    /* Optional: every locked slave has drawn the frame composed last. */
    void (*drawn)(void *user);

    /* Optional: the next frame is the first of a new edition. */
    void (*changed)(void *user, const edition *edition);

    /* The lock has done with an edition. */
    void (*retire)(void *user, edition *edition);

    void (*notice)(void *user, notice_kind kind, const char *sentence);
    void *user;
} room_client;

typedef struct barrier_transport {
    void (*send)(void *user, Wire__Beat *beat); /* sets the Beat's sent_ns, as late as it can */
    void *user;
    uint64_t (*random)(void); /* never 0 */
} barrier_transport;

typedef struct barrier barrier;

barrier *barrier_new(const lock_settings *settings, edition *first, room_client client,
                     barrier_transport transport, int64_t now_ns);

/* Retires its editions. */
void barrier_free(barrier *barrier);

/* Has slaves load an edition, and changes over on one frame once they have. Replaces any earlier offer. */
void barrier_offer(barrier *barrier, edition *next, int64_t now_ns);

/* The Report must be valid. Returns whether it came from a live slave. Call barrier_advance() afterwards. */
bool barrier_hear(barrier *barrier, seal_stamp stamp, const Wire__Report *report, int64_t now_ns);

/* Does what is due, and returns the time by which it must be called again. */
int64_t barrier_advance(barrier *barrier, int64_t now_ns);

tally *barrier_tally(barrier *barrier);

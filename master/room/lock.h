/* The frame lock's settings, and what it has to tell its owner. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct lock_settings {
    int64_t period_ns;     /* between frames; 0 is as fast as the lock allows */
    bool follows_displays; /* with vsync, take the displays' rate instead */
    bool without_lead;     /* slaves swap as soon as they are told: the most frames, and the worst skew */

    int64_t gather_ns;  /* the first frame waits this long for every channel, and then for any; or 0 */
    int64_t silence_ns; /* a slave that says nothing for this long is dropped */
    int64_t stall_ns;   /* as is one that takes this much longer over a frame than the fastest does */
    int64_t rejoin_ns;  /* the wait after a second drop, which then doubles */
    int64_t change_ns;  /* a change-over waits this long for slaves to load */
    int64_t hold_ns;    /* out of lock, a slave keeps its picture for this long, */
    int64_t fade_ns;    /* and then fades it for this long */
} lock_settings;

lock_settings lock_defaults(void);

#define LOCK_SLOWEST_HZ 0.01

/* Whatever the displays' own rate. INFINITY is as fast as the lock allows. */
void lock_set_rate(lock_settings *settings, double rate_hz);

typedef enum notice_kind {
    NOTICE_LOCKED,
    NOTICE_OBSERVING,
    NOTICE_DROPPED,
    NOTICE_LEFT,
    NOTICE_WINDOW_CLOSED,
    NOTICE_RESTING,
    NOTICE_SLOW,
    NOTICE_QUALITY,
    NOTICE_DISPLAY,
    NOTICE_REFUSED,
    NOTICE_FAILED,    /* a slave cannot load or draw the edition that plays */
    NOTICE_WITHDRAWN, /* a slave cannot load the next one, which is given up */
} notice_kind;

#define LOCK_SENTENCE_LIMIT 4096

typedef struct lock_listener {
    /* `sentence` is for the operator, and names the channel. */
    void (*notice)(void *user, notice_kind kind, const char *sentence);
    void *user;
} lock_listener;

void lock_notify(const lock_listener *listener, notice_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

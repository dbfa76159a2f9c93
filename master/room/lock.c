#include "master/room/lock.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/clock.h"

lock_settings lock_defaults(void) {
    return (lock_settings){
        .period_ns = NS_PER_S / 60,
        .follows_displays = true,
        .silence_ns = 180 * NS_PER_MS,
        .stall_ns = 2 * NS_PER_S,
        .rejoin_ns = 250 * NS_PER_MS,
        .change_ns = 60 * NS_PER_S,
        .hold_ns = 400 * NS_PER_MS,
        .fade_ns = 400 * NS_PER_MS,
    };
}

void lock_set_rate(lock_settings *settings, double rate_hz) {
    settings->period_ns = llround(1e9 / rate_hz);
    settings->follows_displays = false;
}

void lock_notify(const lock_listener *listener, notice_kind kind, const char *format, ...) {
    char sentence[LOCK_SENTENCE_LIMIT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    listener->notice(listener->user, kind, sentence);
}

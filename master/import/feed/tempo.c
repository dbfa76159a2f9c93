#include "master/import/feed/tempo.h"

#include <glib.h>
#include <math.h>

#define BEAT_S 0.004
#define PAUSE_INTERVALS 5
#define LEAST_PAUSE_S 0.2
#define FIT_S 1.5 /* of beats, through which a line gives the sender's rate */
#define LEAST_FIT_BEATS 4
#define SETTLING_S 0.2 /* to make up most of a difference from that line */
#define SLACK_S 0.05

static beat *beat_back(tempo *tempo, size_t steps) {
    return &tempo->beats[(tempo->beat_count - 1 - steps) % TEMPO_BEATS];
}

static void add_interval(tempo *tempo, double interval_s) {
    tempo->intervals[tempo->interval_count++ % TEMPO_INTERVALS] = interval_s;
    const size_t count = MIN(tempo->interval_count, TEMPO_INTERVALS);
    tempo->usual_s = 0;
    for (size_t i = 0; i < count; i++) {
        size_t shorter = 0;
        for (size_t j = 0; j < count; j++)
            shorter += tempo->intervals[j] < tempo->intervals[i];
        if (shorter <= (count - 1) / 2)
            tempo->usual_s = fmax(tempo->usual_s, tempo->intervals[i]);
    }
}

void tempo_hear(tempo *tempo, double wall_s, double time) {
    if (!tempo->beat_count || wall_s - tempo->beat_began_s >= BEAT_S) {
        const double interval_s = wall_s - tempo->beat_began_s;
        if (tempo->beat_count)
            add_interval(tempo, interval_s);
        if (interval_s > fmax(PAUSE_INTERVALS * tempo->usual_s, LEAST_PAUSE_S))
            tempo->beat_count = 0;
        tempo->beat_count++;
        tempo->beat_began_s = wall_s;
    }
    *beat_back(tempo, 0) = (beat){wall_s, time};
}

/* Sets the rate, and gives the line's time at that moment. Differences keep large times from rounding. */
static double fit(tempo *tempo, double wall_s) {
    const beat newest = *beat_back(tempo, 0);
    double count = 0, walls = 0, times = 0, squares = 0, products = 0;
    for (size_t i = 0; i < MIN(tempo->beat_count, TEMPO_BEATS); i++) {
        const double wall = beat_back(tempo, i)->wall_s - newest.wall_s;
        const double time = beat_back(tempo, i)->time - newest.time;
        if (i >= LEAST_FIT_BEATS && wall < -FIT_S)
            break;
        count++, walls += wall, times += time, squares += wall * wall, products += wall * time;
    }
    const double spread = squares - walls * walls / count;
    if (spread > 1e-7)
        tempo->rate = fmax((products - walls * times / count) / spread, 0);
    return newest.time + times / count + tempo->rate * (wall_s - newest.wall_s - walls / count);
}

/* The newest time that had been heard by then. */
static double heard_by(tempo *tempo, double wall_s) {
    for (size_t i = 0; i < MIN(tempo->beat_count, TEMPO_BEATS); i++)
        if (beat_back(tempo, i)->wall_s <= wall_s)
            return beat_back(tempo, i)->time;
    return -INFINITY;
}

double tempo_play(tempo *tempo, double wall_s, double delay_s) {
    const double newest = beat_back(tempo, 0)->time, target = fit(tempo, wall_s - delay_s);
    double time = delay_s > 0 ? target : newest;
    if (tempo->has_played && delay_s > 0) {
        const double elapsed_s = wall_s - tempo->played_wall_s;
        const double steady = tempo->played + tempo->rate * elapsed_s;
        time = fmax(steady + (target - steady) * fmin(elapsed_s / SETTLING_S, 1), tempo->played);
    }
    /* A burst fits no line, and its end must not be kept waiting. */
    time = fmax(time, heard_by(tempo, wall_s - 2 * delay_s - SLACK_S));
    tempo->has_played = true, tempo->played_wall_s = wall_s;
    return tempo->played = fmin(time, newest);
}

void tempo_restart(tempo *tempo) {
    tempo->beat_count = 0;
    tempo->has_played = false;
}

#include "master/play/playhead.h"

#include <math.h>

#include "common/clock.h"

playhead playhead_make(double start, double end) {
    return (playhead){
        .start = start, .end = end, .time = start, .speed = 1, .playing = true, .looping = true};
}

static bool bounded(const playhead *playhead) {
    return playhead->end > playhead->start;
}

static bool finished(const playhead *playhead) {
    return bounded(playhead) &&
           (playhead->speed < 0 ? playhead->time <= playhead->start : playhead->time >= playhead->end);
}

void playhead_seek(playhead *playhead, double time) {
    playhead->time = bounded(playhead) ? fmin(fmax(time, playhead->start), playhead->end) : time;
}

void playhead_advance(playhead *playhead, int64_t now_ns) {
    const int64_t elapsed_ns = playhead->advanced ? now_ns - playhead->advanced_ns : 0;
    if (elapsed_ns < 0)
        return;
    playhead->advanced = true;
    playhead->advanced_ns = now_ns;
    playhead->step = playhead->playing ? playhead->speed * (double)elapsed_ns / (double)NS_PER_S : 0;
    if (!playhead->playing)
        return;

    double time = playhead->time + playhead->step;
    if (playhead->looping && bounded(playhead) && (time < playhead->start || time > playhead->end)) {
        const double length = playhead->end - playhead->start;
        time -= length * floor((time - playhead->start) / length);
    }
    playhead_seek(playhead, time);
    if (!playhead->looping && finished(playhead))
        playhead->playing = false;
}

void playhead_play(playhead *playhead) {
    if (finished(playhead))
        playhead->time = playhead->speed < 0 ? playhead->end : playhead->start;
    playhead->playing = true;
}

void playhead_fit(playhead *playhead, double start, double end, size_t camera_count) {
    playhead->start = start;
    playhead->end = end;
    playhead_seek(playhead, playhead->time);
    if (playhead->camera >= camera_count)
        playhead->camera = 0;
}

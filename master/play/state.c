#include "master/play/state.h"

#include "common/memory.h"
#include "master/config/words.h"

/* One past the last if the value has no look. */
static size_t look_of(const state *state, size_t row) {
    size_t index = 0;
    while (index < state->keys->looks.count &&
           state->keys->looks.items[index].value != series_value(state->series, row))
        index++;
    return index;
}

static const body *nearest_with_motion(const body *body) {
    return !body || body->recording ? body : nearest_with_motion(body->parent);
}

static const body *find_source(const cast *cast, const body *own, error *error) {
    const show_state *keys = own->keys->state;
    const body *named = keys->body ? cast_find(cast, keys->body, key_line(keys, body), error) : own;
    if (!named)
        return NULL;
    const body *source = nearest_with_motion(named), *only = NULL;
    size_t count = 0;
    for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++)
        if (body->recording)
            only = body, count++;
    source = !source && !keys->body && count == 1 ? only : source;
    if (!source)
        fail_at_key(error, keys, body,
                    "%s has no motion to hold this column; give it one, or name the body that has with "
                    "`body: NAME` in the state",
                    quoted(named->keys->name).text);
    return source;
}

static void warn_of_strangers(const state *state, intake *intake) {
    const samples *samples = &state->series->samples;
    for (size_t row = 0; row < samples->count; row++)
        if (look_of(state, row) == state->keys->looks.count &&
            series_coverage(state->series, samples_time(samples, row)) == DATA_PRESENT) {
            warn_at_key(intake, state->keys, looks,
                        "%s is %.15g at %.6g s, which is drawn as unknown; add that value to `looks`",
                        quoted(state->series->name).text, series_value(state->series, row),
                        samples_time(samples, row));
            return;
        }
}

bool state_load(const cast *cast, body *body, intake *intake, error *error) {
    const show_state *keys = body->keys->state;
    if (!keys)
        return true;
    state *state = body->state = allocate(1, sizeof *state);
    *state = (struct state){keys, find_source(cast, body, error), NULL};
    state->series = state->source ? series_read(state->source->recording, &keys->column, error) : NULL;
    if (state->series)
        warn_of_strangers(state, intake);
    return state->series;
}

void state_free(state *state) {
    if (state)
        series_free(state->series);
    free(state);
}

const show_look *state_look(const state *state, double show_time, double step_s) {
    if (series_coverage(state->series, show_time) != DATA_PRESENT)
        return NULL;
    const double window_s = copysign(fmax(state->keys->hold_s, fabs(step_s)), step_s < 0 ? -1 : 1);
    const series_rows rows = series_between(state->series, show_time - window_s, show_time);
    /* What held as the window opened has had its turn, and yields to anything that came after it. */
    const size_t old = look_of(state, step_s < 0 ? rows.last : rows.first);
    size_t shown = old;
    for (size_t row = rows.first; row <= rows.last; row++) {
        const size_t look = look_of(state, row);
        shown = look != old && (shown == old || look > shown) ? look : shown;
    }
    return shown < state->keys->looks.count ? &state->keys->looks.items[shown] : NULL;
}

/* A body's look, as a column chooses it. It shows what a controller decided, so it never blends two values,
 * never skips a short one, and never passes off an old one as current. */
#pragma once

#include "master/import/motion/series.h"
#include "master/play/cast.h"

typedef struct state {
    const show_state *keys;
    const body *source; /* whose motion has the column */
    series *series;
} state;

/* Sets the body's `state`, if its keys have one. The cast's recordings must be open. */
bool state_load(const cast *cast, body *body, intake *intake, error *error);
void state_free(state *state);

/* NULL for the unknown look: there is no data at that time, or its value has no look.
 *
 * A value that came and went within the state's `hold`, or within `step_s` if that is longer, is still given.
 * Of several, the one that the show lists last wins. So frames that are `step_s` apart miss no pulse. The
 * step is negative when the show plays backwards. */
const show_look *state_look(const state *state, double show_time, double step_s);

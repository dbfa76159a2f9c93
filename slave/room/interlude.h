/* Lets the room play on while the next show is uploaded. A painter's load() works in small steps, and offers
 * an interlude after each, in which the projector may draw and swap a frame of the old show. So any GL
 * binding may have changed when one returns. All of this is for the thread that has the context. */
#pragma once

#include <stddef.h>

#define INTERLUDE_BYTES ((size_t)256 * 1024) /* that one step should handle */

void interlude_offer(void);

/* Offers one if item `index` of a long array begins a new step. */
static inline void interlude_offer_at(size_t index, size_t item_bytes) {
    if (index % (INTERLUDE_BYTES / item_bytes) == 0)
        interlude_offer();
}

/* For a loop over `total` units, `done` of which are done: offers one, and gives the size of the next step.
 */
size_t interlude_step(size_t done, size_t total, size_t unit_bytes);

/* As duplicate(), in steps. */
void *interlude_duplicate(const void *memory, size_t size);

/* Sets who takes up the offers, or with NULL nobody. */
void interlude_set_taker(void (*take)(void *user), void *user);

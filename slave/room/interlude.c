#include "slave/room/interlude.h"

#include <string.h>

#include "common/memory.h"

/* It goes with the GL context, which is the thread's too, and so needs no passing through every loader. */
static _Thread_local struct taker {
    void (*take)(void *user);
    void *user;
} taker;

void interlude_set_taker(void (*take)(void *user), void *user) {
    taker = (struct taker){take, user};
}

/* What is drawn during an interlude offers none of its own. */
void interlude_offer(void) {
    const struct taker now = taker;
    if (!now.take)
        return;
    taker.take = NULL;
    now.take(now.user);
    taker = now;
}

size_t interlude_step(size_t done, size_t total, size_t unit_bytes) {
    interlude_offer();
    const size_t most = (INTERLUDE_BYTES + unit_bytes - 1) / unit_bytes;
    return total - done < most ? total - done : most;
}

void *interlude_duplicate(const void *memory, size_t size) {
    char *copy = reallocate(NULL, size, 1);
    for (size_t done = 0, step; done < size; done += step) {
        step = interlude_step(done, size, 1);
        memcpy(copy + done, (const char *)memory + done, step);
    }
    return copy;
}

#include "master/room/parallel.h"

#include <glib.h>
#include <stdatomic.h>

#define MOST_THREADS 16

typedef struct errand {
    size_t count;
    void (*work)(void *user, size_t index);
    void *user;
    atomic_size_t next;
} errand;

static void *run_errand(void *data) {
    errand *errand = data;
    for (size_t index; (index = errand->next++) < errand->count;)
        errand->work(errand->user, index);
    return NULL;
}

void parallel_for(size_t count, void (*work)(void *user, size_t index), void *user) {
    errand errand = {count, work, user, 0};
    GThread *helpers[MOST_THREADS];
    size_t started = 0;
    while (started + 1 < MIN(count, MOST_THREADS) && started + 1 < g_get_num_processors())
        helpers[started++] = g_thread_new("helper", run_errand, &errand);
    run_errand(&errand);
    while (started)
        g_thread_join(helpers[--started]);
}

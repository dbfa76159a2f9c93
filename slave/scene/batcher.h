/* Turns runs of triangles into draw calls: one instanced call for all the instances that want the same run in
 * the same way. Calls are made in the order in which they were first asked for. */
#pragma once

#include "slave/scene/models.h"
#include "slave/scene/sieve.h"

typedef struct batcher batcher;

batcher *batcher_create(void);
void batcher_destroy(batcher *batcher);

typedef struct batch_item {
    const scene_instance *instance; /* must last until it is drawn */
    const gpu_part *part;
    piece_run run;
    int slab;
    const sieve *sieve; /* or NULL. What is sifted gets a call of its own */
} batch_item;

/* May draw what is waiting, to make room. Flush before the pass or the GL state changes. */
bool batcher_add(batcher *batcher, pass *pass, const batch_item *item, error *error);
bool batcher_flush(batcher *batcher, pass *pass, error *error);

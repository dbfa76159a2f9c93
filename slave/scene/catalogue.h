/* A pack's contents, decoded and checked, and the check that a frame's state asks only for what is there.
 * What passes both can be drawn with no further bounds checks. Needs no GL. */
#pragma once

#include "common/bundle.h"
#include "common/crowd.h"
#include "common/error.h"
#include "common/frame.h"
#include "common/scene.h"

typedef struct catalogue {
    Scene__Pack *index;
    Scene__Model **models; /* one for each of the index's; their blob numbers count from the pack's start */
    bundle artwork;        /* numbered as in the pack, with copies of the blobs of points, marks and crowds */
    crowd *crowds;         /* one for each of the index's */
} catalogue;

/* Keeps no pointer into the pack, and offers interludes. Call catalogue_clear() whether it succeeds or not.
 */
bool catalogue_read(catalogue *catalogue, const bundle *pack, error *error);
void catalogue_clear(catalogue *catalogue);

/* `state` is NULL if it could not be decoded. */
bool catalogue_accepts(const catalogue *catalogue, const Scene__State *state, error *error);

/* Finds points or marks, wherever they are. Returns false if they are out of bounds. */
bool catalogue_records(const catalogue *catalogue, const Scene__Records *records, size_t record_size,
                       const void **first, size_t *count);

/* The artwork in one of a frame's supplies, or NULL if that is missing or malformed. */
const scene_leaf *catalogue_leaf(const frame *frame, uint32_t key);

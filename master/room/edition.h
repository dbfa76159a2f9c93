/* Everything that the room draws from at one time: a rig's views and a show's pack. Immutable once made, so
 * any thread may make or read one. */
#pragma once

#include <glib.h>

#include "common/bundle.h"
#include "master/room/rig.h"

typedef struct edition {
    rig rig;
    void *owner; /* whatever the pack belongs to */
    blob_id id;  /* of its wire.Edition, which names every other blob */
    bundle own;  /* the views' blobs, then that message */
    GHashTable *blobs;
} edition;

/* Compiles the views. The pack must outlast the edition. */
edition *edition_make(const rig *rig, const bundle *pack, void *owner);
void edition_free(edition *edition);

/* NULL if it has none of that name. */
const blob *edition_blob(const edition *edition, blob_id id);

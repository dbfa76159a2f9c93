/* A rig as the installer has adjusted it by hand, with the steps that can be undone. */
#pragma once

#include <jansson.h>

#include "master/room/nudge.h"

#define ALIGNMENT_UNDO_LIMIT 200

typedef struct alignment_step {
    rig rig;
    uint64_t id;         /* no two that differ have the same */
    json_t *description; /* of its channels, or NULL. The present step keeps it, since fine grids are slow to
                            describe */
} alignment_step;

/* With no room to align, it is all zeroes. */
typedef struct alignment {
    const char *rig_path; /* NULL if it cannot be saved */
    rig *base;            /* that each step is a fresh copy of */
    alignment_step *now;
    GQueue done, undone;
    uint64_t last_id, saved_id;

    char subject[96]; /* of the last edit, which a run of edits shares one step for */
    double edited_s;
} alignment;

void alignment_open(alignment *alignment, const rig *rig, const char *rig_path);
void alignment_clear(alignment *alignment);

/* A copy of `base` with the control points and hand-set light of the channels that have the same names in
 * `adjusted`. It needs surveying. Any thread may call it. */
rig alignment_merge(const rig *base, const rig *adjusted);

/* Takes over a rig that was made by merging the base with `now`, and changing the result. Edits of one
 * subject that follow each other closely, as in a drag, are undone together. */
void alignment_commit(alignment *alignment, rig *edited, const char *subject, double now_s);

/* False if there is nothing to undo, or to redo. */
bool alignment_travel(alignment *alignment, bool forwards);

/* For a rig that has been read again. Edits that were not saved carry over to it. */
void alignment_rebase(alignment *alignment, const rig *base);

static inline bool alignment_is_unsaved(const alignment *alignment) {
    return alignment->now && alignment->now->id != alignment->saved_id;
}

/* A copy of a channel's control points, or the usual grid if it has none. The caller frees. */
nudge *alignment_grid(const rig_channel *channel);

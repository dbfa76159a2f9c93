/* How one object of an exercise looks: from its type and side, and then from each of the show's looks that
 * fits. */
#pragma once

#include "master/import/exercise/reports.h"

typedef enum labelling { LABEL_IF_NEAR, LABEL_FIRST, LABEL_NEVER } labelling;

/* It has no padding, so its bytes can be compared. */
typedef struct outfit {
    const exercise_look *modelled; /* the look that gives its model, or NULL for a shape */
    float length_m;
    colour colour;
    uint16_t shape; /* shape_kind */
    uint16_t flags; /* of a scene_instance */
    uint16_t labelling, is_hidden;
} outfit;

/* `sides` gathers the sides that have no usual colour, which take one in turn. Sets `fitted[i]` for each of
 * the show's looks that fits. */
outfit outfit_of(const object *object, const reports *reports, GPtrArray *sides, bool *fitted);

/* By its id, name or alias, in any letter case. */
bool object_answers_to(const object *object, const char *name);

/* The built-in models: plain, and quick to draw by the hundred. */
#pragma once

#include "master/config/exercise.h"
#include "master/import/model/model.h"

typedef struct shape_facts {
    double length_m; /* when nothing says */
    uint32_t symbol;
} shape_facts;

shape_facts shape_facts_of(shape_kind kind);

/* The origin is amidships at the waterline, or in an aircraft's middle. SHAPE_DOT has no triangles. The
 * caller releases it with model_clear(). */
model shape_make(shape_kind kind, double length_m, colour colour, dvec3 *low, dvec3 *high);

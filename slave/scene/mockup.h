/* A synthetic show that needs no master: a pack with a ring in each kind of surface, and frames of it. */
#pragma once

#include "common/bundle.h"
#include "common/frame.h"

/* One flat channel, 60° across, with no blend. */
bundle mockup_view(int width, int height, int samples);

/* Each ring has 2 × `segments`² triangles. */
bundle mockup_pack(uint32_t segments);

typedef struct mockup_scene {
    bool has_sky, has_sea, is_submerged, has_dry_volume, has_shadows;
    bool is_varied; /* every kind of surface, a line, a sheet, stars and a symbol; or else one plain ring */
} mockup_scene;

typedef struct mockup_frame {
    frame frame;
    supply shapes;
    uint8_t state[16 * 1024];
} mockup_frame;

/* For a pack of that many segments. The camera is level, and looks along X, at the rings. */
void mockup_compose(mockup_frame *into, uint32_t segments, mockup_scene scene);
void mockup_clear(mockup_frame *frame);

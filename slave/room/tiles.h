/* A view, decoded and checked. Needs no GL. */
#pragma once

#include "common/bundle.h"
#include "common/error.h"
#include "common/frame.h"
#include "common/view.h"
#include "slave/room/lens.h"

typedef struct tile {
    view_vertex *vertices;
    uint32_t (*triangles)[3];
    size_t vertex_count, triangle_count;
    mat3 axes; /* right, up and forward, in the room */
    vec3 eye_offset;
    int eye_side;
    View__Colours colours;
    View__Use use;
    int full_size[2];
    uint32_t border;
    int width, height; /* of its image, at the present scale */
} tile;

typedef struct tiles {
    int width, height, samples;
    float pixel_rad; /* at full size */
    float scale;
    bool is_globe;
    bool has_gaps;
    size_t count;
    tile *tiles;
} tiles;

/* Copies what it needs from the bundle. Call tiles_clear() whether it succeeds or not. */
bool tiles_read(tiles *tiles, const bundle *view, error *error);
void tiles_clear(tiles *tiles);

/* Suits the tiles' images to an output smaller than the view. Gives the size that holds any of them. */
void tiles_scale(tiles *tiles, int width, int height, int largest[2]);

bool tile_is_used(const tile *tile, const frame *frame);

/* The lens that just holds the tile for this frame's eye and camera. Writes the ray through each vertex. */
lens tiles_fit(const tiles *tiles, const tile *tile, const frame *frame, vec3 *rays);

/* Finds hidden triangles on the CPU, for a renderer that runs there too. When it antialiases, Mesa's shades
 * every pixel of every triangle before it looks at depth, and on a ship three quarters of them are hidden. A
 * GPU rejects those itself, faster than this could.
 *
 * Occluders are sampled at every texel, so only a gap narrower than a texel can pass for closed. */
#pragma once

#include "slave/scene/pieces.h"

typedef struct sieve sieve;

/* Triangles of one instance. */
typedef struct sieve_triangles {
    const placement *placement;
    vec3 *positions;
    const uint32_t *indices;
    size_t index_count;
} sieve_triangles;

sieve *sieve_create(void);
void sieve_destroy(sieve *sieve);

/* For each image: begin, add everything opaque, settle, and then sift. */
void sieve_begin(sieve *sieve, int width, int height);
void sieve_add(sieve *sieve, const sieve_triangles *triangles);
void sieve_settle(sieve *sieve);

/* Writes the indices of the triangles that may show, and returns how many. */
size_t sieve_sift(const sieve *sieve, const sieve_triangles *triangles, uint32_t *kept);

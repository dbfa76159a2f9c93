/* Finds hidden triangles on the CPU, for a renderer that runs there too. When it antialiases, Mesa's shades
 * every pixel of every triangle before it looks at depth, and on a ship three quarters of them are hidden. A
 * GPU rejects those itself, faster than this could.
 *
 * Occluders are probed once in every texel. With antialiasing the probes are staggered, like its samples, so
 * that a level or upright slit cannot run between them unless it is under a quarter of a texel wide. */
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

/* For each image: begin, add everything opaque, settle, and then sift. Adding marks what the triangles cover,
 * more closely than the boxes around them can. */
void sieve_begin(sieve *sieve, const medium *medium, const lens *lens);
void sieve_add(sieve *sieve, const sieve_triangles *triangles, coverage *covered);
void sieve_settle(sieve *sieve);

/* Once settled, marks the cells that occluders fill, in front of a plane. Its nearness, the reciprocal of
 * depth, is veil·(x, y, 1), where x and y run from 0 to 1 across the image. */
void sieve_find_opaque(const sieve *sieve, const vec3 veil, coverage *opaque);

#define SIEVE_BATCH 4096 /* triangles */

/* The triangles that may show. */
typedef struct sieve_result {
    uint32_t whole[SIEVE_BATCH][3];
    size_t whole_count;

    /* Large ones that show only within a box: x, y, width and height, in texels. */
    uint32_t cropped[SIEVE_BATCH][3];
    int boxes[SIEVE_BATCH][4];
    size_t cropped_count;
} sieve_result;

/* Takes up to SIEVE_BATCH triangles. */
void sieve_sift(const sieve *sieve, const sieve_triangles *triangles, sieve_result *result);

/* Draws a state's instances of a pack's models. */
#pragma once

#include "slave/room/coverage.h"
#include "slave/scene/pass.h"

typedef struct meshes meshes;

/* `sift` leaves hidden triangles out: see sieve.h. */
meshes *meshes_upload(const catalogue *catalogue, const bundle *pack, bool sift);
void meshes_destroy(meshes *meshes);

/* Once a frame, before anything else: shapes the models that deform. */
bool meshes_pose(meshes *meshes, const Scene__State *state, const frame *frame, error *error);

/* Once for each lens but the sun's, before drawing: marks where they may draw, and some of where they will
 * hide the background. */
void meshes_look(meshes *meshes, pass *pass, coverage *covered, coverage *opaque);

/* Both need the depth test on. The translucent come after everything solid, and need blending on. */
bool meshes_draw_solid(meshes *meshes, pass *pass, error *error);
bool meshes_draw_translucent(meshes *meshes, pass *pass, error *error);

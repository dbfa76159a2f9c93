/* The built-in scene: sky, sea, meshes, lines and sheets, as common/scene.proto describes them. */
#pragma once

#include "slave/room/output.h"
#include "slave/room/painter.h"

/* The scene, drawn through the output pass. */
extern const painter scene_painter;

/* The scene alone, for drawing it another way. Its background is medium_background. */
typedef struct scene scene;

/* Whether the current context draws faster with hidden triangles sifted out first: see sieve.h. */
bool scene_should_sift(void);

/* Keeps no pointer into the pack. */
scene *scene_create(const bundle *pack, bool sift, error *error);
void scene_destroy(scene *scene);

/* Draws what all of a frame's tiles share, and gives the calls that draw the rest. They last until the next
 * call. */
bool scene_begin(scene *scene, const frame *frame, output_client *client, error *error);

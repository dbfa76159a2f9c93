/* Draws the built-in scene in the test's own process, from a state that the test writes by hand. */
#pragma once

#include "common/frame.h"
#include "common/scene.h"
#include "master/compile/pack.h"
#include "master/import/model/model.h"
#include "master/room/rig.h"
#include "slave/room/painter.h"

/* Everything that it makes lasts as long as the test. */
typedef struct easel {
    rig rig;
    canvas canvas;
    bool sift;             /* off, as on a GPU */
    pack_builder *builder; /* until the first picture */
    bundle pack;
    Scene__State state;
    frame frame;
    scene_instance instances[32];
} easel;

/* Top row first. */
typedef struct painting {
    int width, height;
    colour *pixels;
} painting;

/* The reference room at a lower resolution, a black background, and a camera at the origin looking along X.
 */
easel *easel_open(int width, int height);

void easel_add_sky(easel *easel);
Scene__Sea *easel_add_sea(easel *easel, double level);

/* Adds a model, and one instance of it at the camera. */
scene_instance *easel_add_model(easel *easel, const model *model);
scene_instance *easel_add_triangles(easel *easel, const float (*corners)[3], size_t count, colour colour,
                                    uint16_t flags);

/* A rectangle that faces the camera, `x` ahead of it. */
scene_instance *easel_add_board(easel *easel, float x, const float y[2], const float z[2], colour colour,
                                uint16_t flags);

painting easel_paint(easel *easel, size_t channel);

colour painting_at(painting painting, int column, int row);

/* The pixel that shows a point, given from the eye in room axes. It fails the test if no channel does. */
colour easel_colour_at(easel *easel, dvec3 point);

/* The largest difference in any of red, green and blue. */
int colour_difference(colour a, colour b);

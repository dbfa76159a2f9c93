/* Draws a pack's crowds: it hands the near members to the meshes, and draws symbols and trails. */
#pragma once

#include "slave/scene/census.h"
#include "slave/scene/lines.h"

/* It must not move. */
typedef struct crowds {
    census census;
    shader shader;
    GLuint vertex_array, buffer;

    /* A state that holds only the trails. */
    Scene__State state;
    Scene__Line line, *line_list;
    Scene__Records points;
    Scene__Vector origin;
} crowds;

void crowds_init(crowds *crowds, const catalogue *catalogue);
void crowds_clear(crowds *crowds);

/* Finds what the pass's lens sees, and points the pass's instances at the state's and the crowds' together.
 */
void crowds_look(crowds *crowds, const frame *frame, pass *pass);

void crowds_cover(crowds *crowds, pass *pass, coverage *covered);

/* Needs the depth test and blending on. */
bool crowds_draw(crowds *crowds, lines *lines, pass *pass, error *error);

/* The sun's shadows: a depth map of a state's solid meshes, drawn once for all the tiles of a frame. */
#pragma once

#include "slave/scene/meshes.h"

/* All zeroes to begin with. It takes no memory until a state has shadows. */
typedef struct shadows {
    GLuint framebuffer, texture;
} shadows;

/* Draws the map if the state has shadows, and sets the pass's shadow fields either way. */
bool shadows_draw(shadows *shadows, meshes *meshes, pass *pass, error *error);

void shadows_clear(shadows *shadows);

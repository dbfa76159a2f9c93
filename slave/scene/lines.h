/* Draws a state's lines, each segment as a ribbon that faces the eye. */
#pragma once

#include "slave/room/coverage.h"
#include "slave/room/shader.h"
#include "slave/scene/pass.h"

typedef struct lines {
    shader shader;
    GLuint vertex_array, buffer;
} lines;

void lines_init(lines *lines);
void lines_clear(lines *lines);

void lines_cover(pass *pass, coverage *covered);

/* Needs the depth test and blending on. */
bool lines_draw(lines *lines, pass *pass, error *error);

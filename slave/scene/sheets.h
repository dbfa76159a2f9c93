/* Draws a state's sheets: boxes, strokes and glyphs, with edges from distance functions. */
#pragma once

#include "slave/room/coverage.h"
#include "slave/room/shader.h"
#include "slave/scene/pass.h"

typedef struct sheets {
    shader shader;
    GLuint vertex_array, buffer;
    GLuint *atlases;
    size_t atlas_count;
} sheets;

void sheets_init(sheets *sheets, const catalogue *catalogue, const bundle *pack);
void sheets_clear(sheets *sheets);

void sheets_cover(pass *pass, coverage *covered);

/* Needs blending on, and the depth test off. */
bool sheets_draw(sheets *sheets, pass *pass, error *error);

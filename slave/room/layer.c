#include "slave/room/layer.h"

#define WHOLE_CLEAR_GAIN 2 /* clearing everything is this much faster, texel for texel, than a part */

/* Each call has a fixed cost, so cells are cleared and resolved in strips, and across small gaps. */
#define STRIP_ROWS 4
#define BRIDGED_CELLS 6

static GLuint attach_renderbuffer(const layer *layer, GLenum attachment, GLenum format, int samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, layer->width, layer->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static GLuint bind_new_framebuffer(void) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

bool layer_make(layer *layer, int width, int height, int samples, GLenum format, error *error) {
    *layer = (struct layer){.width = width, .height = height};
    glGenTextures(1, &layer->texture);
    glBindTexture(GL_TEXTURE_2D, layer->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    layer->drawn = layer->settled = bind_new_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, layer->texture, 0);

    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    samples = samples < 2 ? 0 : samples < most ? samples : most;
    if (samples) {
        layer->drawn = bind_new_framebuffer();
        layer->samples = attach_renderbuffer(layer, GL_COLOR_ATTACHMENT0, format, samples);
    }
    layer->depth = attach_renderbuffer(layer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           fail(
               error,
               "the GPU cannot draw into %d×%d pixels with %d samples; lower the rig's resolution or samples",
               width, height, samples ? samples : 1);
}

void layer_clear(layer *layer) {
    glDeleteFramebuffers(2, (GLuint[]){layer->drawn, layer->settled});
    glDeleteRenderbuffers(2, (GLuint[]){layer->samples, layer->depth});
    glDeleteTextures(1, &layer->texture);
    *layer = (struct layer){0};
}

static coverage in_strips(const coverage *covered) {
    coverage strips = {0};
    for (int first = 0; first < COVERAGE_CELLS; first += STRIP_ROWS) {
        uint64_t to_left = 0, to_right = 0;
        for (int i = 0; i < STRIP_ROWS; i++)
            to_left = to_right |= covered->rows[first + i];
        for (int i = 0; i < BRIDGED_CELLS; i++)
            to_left |= to_left >> 1, to_right |= to_right << 1;
        for (int i = 0; i < STRIP_ROWS; i++)
            strips.rows[first + i] = to_left & to_right;
    }
    return strips;
}

typedef struct texels {
    int from[2], to[2];
} texels;

static texels texels_of(cells cells, const int size[2]) {
    texels texels;
    for (int axis = 0; axis < 2; axis++) {
        texels.from[axis] = cells.from[axis] * size[axis] / COVERAGE_CELLS;
        texels.to[axis] = (cells.to[axis] * size[axis] + COVERAGE_CELLS - 1) / COVERAGE_CELLS;
    }
    return texels;
}

/* The layer is as large as the largest tile, and a strip may take very little of it. */
static bool is_worth_clearing_whole(const layer *layer, const int size[2], double share_of_tile) {
    return WHOLE_CLEAR_GAIN * share_of_tile * size[0] * size[1] > (double)layer->width * layer->height;
}

void layer_wipe(layer *layer, const int size[2]) {
    glBindFramebuffer(GL_FRAMEBUFFER, layer->settled);
    glViewport(0, 0, size[0], size[1]);
    glClearColor(0, 0, 0, 0);
    glDepthMask(GL_TRUE);
    if (!is_worth_clearing_whole(layer, size, 1)) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, size[0] + 1, size[1] + 1); /* filtering reaches a texel beyond */
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void layer_begin(layer *layer, const int size[2], const coverage *covered) {
    if (layer->drawn == layer->settled)
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, layer->drawn);
    if (is_worth_clearing_whole(layer, size,
                                (double)coverage_count(covered) / (COVERAGE_CELLS * COVERAGE_CELLS))) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return;
    }
    glEnable(GL_SCISSOR_TEST);
    coverage left = in_strips(covered);
    for (cells next; !cells_empty(next = coverage_take(&left));) {
        const texels part = texels_of(next, size);
        glScissor(part.from[0], part.from[1], part.to[0] - part.from[0], part.to[1] - part.from[1]);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    glDisable(GL_SCISSOR_TEST);
}

void layer_end(layer *layer, const int size[2], const coverage *covered) {
    /* A tiling GPU need not write back what is invalidated. */
    glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (GLenum[]){GL_DEPTH_ATTACHMENT});
    if (layer->drawn == layer->settled)
        return;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, layer->settled);
    coverage left = in_strips(covered);
    for (cells next; !cells_empty(next = coverage_take(&left));) {
        const texels part = texels_of(next, size);
        glBlitFramebuffer(part.from[0], part.from[1], part.to[0], part.to[1], part.from[0], part.from[1],
                          part.to[0], part.to[1], GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, 1, (GLenum[]){GL_COLOR_ATTACHMENT0});
    glBindFramebuffer(GL_FRAMEBUFFER, layer->settled);
}

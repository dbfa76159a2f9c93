/* What the follower asks of whatever draws its frames. Every call is made on the main thread, with the
 * OpenGL ES context current. */
#pragma once

#include "common/bundle.h"
#include "common/error.h"
#include "common/frame.h"

/* Where a picture goes. */
typedef struct canvas {
    unsigned framebuffer; /* 0 is the window. It needs colour only: no depth, samples or sRGB encoding */
    int width, height;    /* a window may be smaller than its channel, and then shows it scaled */
    float brightness;     /* 1, or less during a fade */
} canvas;

typedef struct painter {
    /* Uploads a view and a pack, and keeps no pointer into either. Several may be loaded at once, so that the
     * next show is ready before the change-over. Returns NULL if they are malformed or too large. Where it
     * offers an interlude (interlude.h), others that are loaded may be drawn or unloaded. */
    void *(*load)(const bundle *view, const bundle *pack, error *error);
    void (*unload)(void *loaded);

    /* Fills the whole canvas. It neither waits for the GPU nor swaps. Fails on a malformed state. */
    bool (*draw)(void *loaded, const frame *frame, const canvas *canvas, error *error);

    /* Optional: as load(), for a new view of the pack that `kin` was loaded with, which is not uploaded
     * again. Either may then be unloaded first. */
    void *(*load_view)(void *kin, const bundle *view, error *error);
} painter;

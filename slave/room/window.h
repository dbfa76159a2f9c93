/* The real display: an SDL window with an OpenGL ES 3.0 context, which stays current until it is freed. */
#pragma once

#include "slave/room/display.h"
#include "slave/room/kms.h"

typedef enum window_mode {
    WINDOW_FULL_SCREEN,
    WINDOW_AREA,         /* exactly on part of a monitor, with no frame */
    WINDOW_SIDE_BY_SIDE, /* scaled and placed so that all the rig's channels fit on one monitor */
    WINDOW_HEADLESS,     /* off screen, at the channel's own size */
} window_mode;

typedef struct window_options {
    const char *title;
    window_mode mode;
    int monitor;
    int area[4]; /* left, top, width and height, in pixels from the monitor's top left corner */
    bool without_vsync;
    bool is_read_back; /* headless, and its pictures go only to finish() */
    const kms *kms;    /* NULL, or the claimed device to fill a monitor of */
} window_options;

display *window_open(const window_options *options, error *error);

/* Prints each monitor's number, size, place on the desktop and name, and perhaps the modes that it has. */
bool window_list_monitors(bool with_modes, error *error);

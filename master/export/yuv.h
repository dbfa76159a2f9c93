/* Turns RGBA into BT.709's limited range at 4:2:0, with each colour sample in the middle of four pixels. In
 * the same pass it stretches a globe's pinched rows (master/room/globe.h). One thread at a time may use it.
 */
#pragma once

#include "master/room/rig.h"

typedef struct yuv_converter yuv_converter;

/* Both sides are even. `piece` is NULL, or any one of the equal pieces that fill the frame, each from pole to
 * pole. If that is pinched, its width is a multiple of GLOBE_FULL_ROW, and the frame's ends meet. */
yuv_converter *yuv_open(int width, int height, const rig_channel *piece);
void yuv_free(yuv_converter *converter);

/* The pixels have their bottom row first, and the planes their top row. */
void yuv_convert(yuv_converter *converter, const uint8_t *pixels, uint8_t *const planes[3],
                 const int row_bytes[3]);

/* Reads pictures back, and measures how well they agree. */
#pragma once

#include "common/colour.h"
#include "slave/room/painter.h"

typedef struct picture {
    int width, height;
    colour *pixels;
} picture;

picture picture_make(const canvas *canvas);

/* From the bound framebuffer. */
void picture_read(picture *picture);

typedef struct difference {
    double squared, samples;
} difference;

/* Peak signal-to-noise ratio, of sRGB bytes. */
double difference_db(difference difference);

/* All zeroes to begin with. */
typedef struct agreement {
    difference whole, meshes;
    difference worst_whole, worst_meshes; /* of any one picture */
} agreement;

/* Compares two pictures. Meshes are taken to cover the pixels where `a` and `without` differ. */
void agreement_add(agreement *agreement, const picture *a, const picture *b, const picture *without);

#include "tests/bench/draw/picture.h"

#include <GLES3/gl3.h>

#include "common/memory.h"

picture picture_make(const canvas *canvas) {
    return (picture){canvas->width, canvas->height,
                     allocate((size_t)canvas->width * (size_t)canvas->height, sizeof(colour))};
}

void picture_read(picture *picture) {
    glReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
}

double difference_db(difference difference) {
    return difference.squared > 0 ? 10 * log10(255.0 * 255 * difference.samples / difference.squared)
                                  : INFINITY;
}

static int squared_distance(colour a, colour b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

static void merge(difference *total, difference *worst, difference next) {
    total->squared += next.squared, total->samples += next.samples;
    if (difference_db(next) < difference_db(*worst))
        *worst = next;
}

void agreement_add(agreement *agreement, const picture *a, const picture *b, const picture *without) {
    difference whole = {0}, meshes = {0};
    for (int i = 0; i < a->width * a->height; i++) {
        const int squared = squared_distance(a->pixels[i], b->pixels[i]);
        whole.squared += squared, whole.samples += 3;
        if (squared_distance(a->pixels[i], without->pixels[i]) > 3) /* more than rounding */
            meshes.squared += squared, meshes.samples += 3;
    }
    merge(&agreement->whole, &agreement->worst_whole, whole);
    merge(&agreement->meshes, &agreement->worst_meshes, meshes);
}

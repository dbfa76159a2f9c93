#include "master/import/animation/coding.h"

#include <glib.h>

#include "common/memory.h"

#define SIDE_STEP 16 /* pixels; any codec takes such a picture */

/* For each order, the factors on the last three frames. */
static const int extrapolations[CODING_ORDER_LIMIT + 1][CODING_ORDER_LIMIT] = {{0}, {1}, {2, -1}, {3, -3, 1}};

void lattice_round(const lattice *lattice, dvec3 origin, float (*points)[3], size_t count,
                   point_levels *levels) {
    const double from[] = {origin.x, origin.y, origin.z};
    for (int k = 0; k < 3; k++) {
        const double per_m = lattice->step[k] > 0 ? 1 / lattice->step[k] : 0, top = lattice->levels[k] - 1;
        const double offset = (from[k] - lattice->low[k]) * per_m + 0.5;
        for (size_t i = 0; i < count; i++) {
            const double level = points[i][k] * per_m + offset;
            levels[i][k] = (uint16_t)(level > 0 ? MIN(level, top) : 0);
        }
    }
}

void lattice_place(const lattice *lattice, dvec3 origin, point_levels *levels, size_t count,
                   float (*points)[3]) {
    const double low[] = {lattice->low[0] - origin.x, lattice->low[1] - origin.y, lattice->low[2] - origin.z};
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 3; k++)
            points[i][k] = (float)(low[k] + lattice->step[k] * levels[i][k]);
}

void predictor_clear(predictor *predictor) {
    free(predictor->neighbours), free(predictor->weights);
    *predictor = (struct predictor){0};
}

void coding_picture_size(size_t point_count, int *width, int *height) {
    const double pixels = 6 * (double)point_count;
    *width = SIDE_STEP * (int)ceil(sqrt(pixels) / SIDE_STEP);
    *height = 2 * (int)ceil(pixels / *width / 2);
}

coder coder_make(const predictor *predictor) {
    coder coder = {predictor, .changes = allocate(predictor->point_count + 1, sizeof *coder.changes)};
    for (size_t i = 0; i < CODING_ORDER_LIMIT; i++)
        coder.past[i] = allocate(predictor->point_count, sizeof(point_levels));
    return coder;
}

void coder_clear(coder *coder) {
    for (size_t i = 0; i < CODING_ORDER_LIMIT; i++)
        free(coder->past[i]);
    free(coder->changes);
}

/* Puts what the past predicts in the place of its oldest frame, which becomes the newest. */
static point_levels *extrapolate(coder *coder, size_t frame) {
    const predictor *predictor = coder->predictor;
    const size_t order = MIN(frame % predictor->key_interval, predictor->order);
    const int *factors = extrapolations[order], middle = order ? 0 : CODING_LEVELS / 2;
    point_levels *first = coder->past[0], *second = coder->past[1], *third = coder->past[2];
    for (size_t i = 0; i < predictor->point_count; i++)
        for (int k = 0; k < 4; k++)
            third[i][k] = (uint16_t)(middle + factors[0] * first[i][k] + factors[1] * second[i][k] +
                                     factors[2] * third[i][k]);
    coder->past[2] = second, coder->past[1] = first;
    return coder->past[0] = third;
}

typedef int32_t four_numbers __attribute__((vector_size(16)));

/* As 16-bit numbers with a sign. */
static inline four_numbers wrapped(four_numbers numbers) {
    return ((numbers + CODING_LEVELS / 2) & (CODING_LEVELS - 1)) - CODING_LEVELS / 2;
}

/* The change that a point's neighbours predict. */
static inline four_numbers predict(const coder *coder, size_t point) {
    const size_t count = coder->predictor->neighbour_count;
    const uint32_t *backs = coder->predictor->neighbours + point * count;
    const int32_t *weights = coder->predictor->weights + point * (count - 1);
    const four_numbers *changes = (const four_numbers *)coder->changes;
    const four_numbers base = changes[backs[0] ? point + 1 - backs[0] : 0];
    four_numbers sum = {0};
    for (size_t i = 1; i < count; i++)
        sum += weights[i - 1] * (changes[backs[i] ? point + 1 - backs[i] : 0] - base);
    return base + ((sum + CODING_WEIGHT_ONE / 2) >> 8);
}

void coder_encode(coder *coder, size_t frame, point_levels *levels, uint8_t *pixels) {
    const size_t count = coder->predictor->point_count;
    point_levels *now = extrapolate(coder, frame);
    four_numbers *changes = (four_numbers *)coder->changes + 1;
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 4; k++) {
            coder->changes[i + 1][k] = (int16_t)(levels[i][k] - now[i][k]);
            now[i][k] = levels[i][k];
        }
    for (size_t i = 0; i < count; i++) {
        const four_numbers rest = wrapped(changes[i] - predict(coder, i)), folded = (rest * 2) ^ (rest >> 31);
        for (size_t k = 0; k < 3; k++)
            pixels[k * count + i] = (uint8_t)folded[k],
                               pixels[(3 + k) * count + i] = (uint8_t)(folded[k] >> 8);
    }
}

point_levels *coder_decode(coder *coder, size_t frame, const uint8_t *pixels) {
    const size_t count = coder->predictor->point_count;
    point_levels *now = extrapolate(coder, frame);
    four_numbers *changes = (four_numbers *)coder->changes + 1;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *low = pixels + i, *high = low + 3 * count;
        const four_numbers folded = {low[0] | high[0] << 8, low[count] | high[count] << 8,
                                     low[2 * count] | high[2 * count] << 8};
        changes[i] = wrapped(predict(coder, i) + ((folded >> 1) ^ -(folded & 1)));
    }
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 4; k++)
            now[i][k] = (uint16_t)(now[i][k] + changes[i][k]);
    return now;
}

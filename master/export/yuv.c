#include "master/export/yuv.h"

#include "common/memory.h"
#include "master/room/globe.h"

/* Each clone gives the same result, as none fuses a multiplication with an addition. */
#ifdef __x86_64__
#define WIDE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE
#endif

enum {
    RUN = GLOBE_FULL_ROW, /* stretching repeats after this many pixels of the result */
    REACH = 2,            /* of the cubic, in samples to each side */
    LANES = RUN / 2,
};

#define RED_SHARE 0.2126f
#define BLUE_SHARE 0.0722f
#define GREEN_SHARE (1 - RED_SHARE - BLUE_SHARE)

typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

/* What one sample gives to a run's pixels, and to the colours of their pairs. */
typedef struct weights {
    float pixels[RUN], pairs[LANES];
} weights;

/* Of a pair of rows. The differences from luma are sums of both. */
enum { UPPER_LUMA, LOWER_LUMA, BLUE, RED, LINES };

struct yuv_converter {
    int width, height, piece_width;
    int *row_widths;                          /* in sixteenths */
    weights stretches[RUN][RUN + 2 * REACH];  /* by the row's width, then the sample */
    float *samples[LINES], *stretched[LINES]; /* samples start REACH before the row does */
};

/* Catmull and Rom's. */
static float cubic(float distance) {
    const float d = fabsf(distance);
    return d < 1 ? 1 + d * d * (1.5f * d - 2.5f) : d < 2 ? 2 + d * (d * (2.5f - 0.5f * d) - 4) : 0;
}

static void weigh(weights *stretch, int row_width) {
    for (int sample = 0; sample < row_width + 2 * REACH; sample++) {
        for (int x = 0; x < RUN; x++) {
            const float weight =
                cubic(((float)x + 0.5f) * (float)row_width / RUN - ((float)(sample - REACH) + 0.5f));
            stretch[sample].pixels[x] = weight;
            stretch[sample].pairs[x / 2] += weight;
        }
    }
}

yuv_converter *yuv_open(int width, int height, const rig_channel *piece) {
    const bool is_pinched = piece && piece->is_pinched;
    yuv_converter *converter = allocate(1, sizeof *converter);
    converter->width = width, converter->height = height;
    converter->piece_width = is_pinched ? piece->width : width;
    converter->row_widths = allocate((size_t)height, sizeof(int));
    for (int row = 0; row < height; row++)
        converter->row_widths[row] = is_pinched ? globe_row_width(piece, row % piece->height) : RUN;
    for (int row_width = 1; row_width < RUN; row_width++)
        weigh(converter->stretches[row_width], row_width);
    for (int line = 0; line < LINES; line++) {
        converter->samples[line] = allocate((size_t)width + (size_t)2 * REACH, sizeof(float));
        converter->stretched[line] = allocate((size_t)width, sizeof(float));
    }
    return converter;
}

void yuv_free(yuv_converter *converter) {
    if (!converter)
        return;
    for (int line = 0; line < LINES; line++)
        free(converter->samples[line]), free(converter->stretched[line]);
    free(converter->row_widths);
    free(converter);
}

static inline float part_of(uint32_t pixel, int index) {
    return (float)(int)(GUINT32_FROM_LE(pixel) >> 8 * index & 255);
}

static inline float luma_of(uint32_t pixel) {
    return RED_SHARE * part_of(pixel, 0) + GREEN_SHARE * part_of(pixel, 1) + BLUE_SHARE * part_of(pixel, 2);
}

WIDE static void separate(const uint32_t *upper, const uint32_t *lower, size_t count,
                          float *restrict upper_luma, float *restrict lower_luma, float *restrict blue,
                          float *restrict red) {
    for (size_t x = 0; x < count; x++) {
        const float above = luma_of(upper[x]), below = luma_of(lower[x]);
        upper_luma[x] = above, lower_luma[x] = below;
        blue[x] = part_of(upper[x], 2) + part_of(lower[x], 2) - (above + below);
        red[x] = part_of(upper[x], 0) + part_of(lower[x], 0) - (above + below);
    }
}

WIDE static void stretch(yuv_converter *converter, size_t row_width) {
    const weights *weights = converter->stretches[row_width];
    float *const *from = converter->samples, *const *to = converter->stretched;
    const size_t runs = (size_t)converter->width / RUN, count = runs * row_width;
    for (int line = 0; line < LINES; line++) {
        memcpy(from[line], from[line] + count, REACH * sizeof(float));
        memcpy(from[line] + REACH + count, from[line] + REACH, REACH * sizeof(float));
    }
    for (size_t run = 0; run < runs; run++) {
        lanes upper[2] = {0}, lower[2] = {0}, blue = {0}, red = {0};
        for (size_t i = 0, at = run * row_width; i < row_width + (size_t)2 * REACH; i++, at++) {
            const lanes *pixels = (const lanes *)weights[i].pixels, pairs = *(const lanes *)weights[i].pairs;
            upper[0] += pixels[0] * from[UPPER_LUMA][at], upper[1] += pixels[1] * from[UPPER_LUMA][at];
            lower[0] += pixels[0] * from[LOWER_LUMA][at], lower[1] += pixels[1] * from[LOWER_LUMA][at];
            blue += pairs * from[BLUE][at], red += pairs * from[RED][at];
        }
        ((lanes *)to[UPPER_LUMA])[2 * run] = upper[0], ((lanes *)to[UPPER_LUMA])[2 * run + 1] = upper[1];
        ((lanes *)to[LOWER_LUMA])[2 * run] = lower[0], ((lanes *)to[LOWER_LUMA])[2 * run + 1] = lower[1];
        ((lanes *)to[BLUE])[run] = blue, ((lanes *)to[RED])[run] = red;
    }
}

WIDE static void add_pairs(const float *samples, size_t count, float *restrict sums) {
    for (size_t x = 0; x < count; x++)
        sums[x] = samples[2 * x] + samples[2 * x + 1];
}

/* The cubic overshoots at an edge. */
WIDE static void quantise(const float *values, size_t count, float scale, float zero, int most,
                          uint8_t *restrict codes) {
    for (size_t x = 0; x < count; x++) {
        const int code = (int)(values[x] * scale + (zero + 0.5f));
        codes[x] = (uint8_t)MIN(MAX(code, 16), most);
    }
}

/* Leaves each line's values in `lines`. The colours are sums of four pixels. */
static void read_rows(yuv_converter *converter, const uint32_t *upper, size_t row_width,
                      const float *lines[LINES]) {
    const size_t width = (size_t)converter->width, piece_width = (size_t)converter->piece_width,
                 drawn = piece_width * row_width / RUN;
    float *const *samples = converter->samples;
    for (size_t x = 0, at = REACH; x < width; x += piece_width, at += drawn)
        separate(upper + x, upper - width + x, drawn, samples[UPPER_LUMA] + at, samples[LOWER_LUMA] + at,
                 samples[BLUE] + at, samples[RED] + at);
    for (int line = 0; line < LINES; line++)
        lines[line] = row_width == RUN && line < BLUE ? samples[line] + REACH : converter->stretched[line];
    if (row_width < RUN)
        stretch(converter, row_width);
    else
        for (int line = BLUE; line <= RED; line++)
            add_pairs(samples[line] + REACH, width / 2, converter->stretched[line]);
}

void yuv_convert(yuv_converter *converter, const uint8_t *pixels, uint8_t *const planes[3],
                 const int row_bytes[3]) {
    const float luma_scale = 219.0f / 255, colour_scale = 112.0f / 255 / 4;
    const size_t width = (size_t)converter->width, height = (size_t)converter->height;
    for (size_t row = 0; row < height; row += 2) {
        const float *lines[LINES];
        read_rows(converter, (const uint32_t *)pixels + (height - 1 - row) * width,
                  (size_t)converter->row_widths[row], lines);
        quantise(lines[UPPER_LUMA], width, luma_scale, 16, 235, planes[0] + row * (size_t)row_bytes[0]);
        quantise(lines[LOWER_LUMA], width, luma_scale, 16, 235, planes[0] + (row + 1) * (size_t)row_bytes[0]);
        quantise(lines[BLUE], width / 2, colour_scale / (1 - BLUE_SHARE), 128, 240,
                 planes[1] + row / 2 * (size_t)row_bytes[1]);
        quantise(lines[RED], width / 2, colour_scale / (1 - RED_SHARE), 128, 240,
                 planes[2] + row / 2 * (size_t)row_bytes[2]);
    }
}

/* Colours are stored as sRGB bytes, and mixed in linear light. */
#pragma once

#include <math.h>
#include <stdint.h>

/* Alpha is linear, and not multiplied in. */
typedef struct colour {
    uint8_t r, g, b, a;
} colour;

#define COLOUR_WHITE ((colour){0xff, 0xff, 0xff, 0xff})

static inline float linear_from_srgb(uint8_t byte) {
    const float value = (float)byte / 255;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline uint8_t byte_from_fraction(float fraction) {
    return (uint8_t)lrintf(255 * fminf(fmaxf(fraction, 0), 1));
}

static inline uint8_t srgb_from_linear(float light) {
    return byte_from_fraction(light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f);
}

/* As the schemas carry a colour: 0xRRGGBBAA. */
static inline uint32_t colour_pack(colour c) {
    return (uint32_t)c.r << 24 | (uint32_t)c.g << 16 | (uint32_t)c.b << 8 | c.a;
}

static inline colour colour_unpack(uint32_t packed) {
    return (colour){(uint8_t)(packed >> 24), (uint8_t)(packed >> 16), (uint8_t)(packed >> 8),
                    (uint8_t)packed};
}

static inline void colour_to_linear(colour c, float to[4]) {
    to[0] = linear_from_srgb(c.r), to[1] = linear_from_srgb(c.g), to[2] = linear_from_srgb(c.b);
    to[3] = (float)c.a / 255;
}

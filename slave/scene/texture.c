#include "slave/scene/texture.h"

#include <stdlib.h>

#include "common/memory.h"
#include "slave/room/interlude.h"
#include "slave/room/texture_limit.h"

/* The mean of the texels in a box. Colours are mixed as light, and by their alpha. */
static void average(const uint8_t *texels, size_t width, const size_t from[2], const size_t to[2],
                    const float light[256], size_t bytes, uint8_t *mean) {
    float sums[4] = {0};
    for (size_t row = from[1]; row < to[1]; row++) {
        for (size_t column = from[0]; column < to[0]; column++) {
            const uint8_t *texel = texels + (row * width + column) * bytes;
            const float weight = (float)texel[bytes - 1] + 1e-3f;
            for (size_t k = 0; k + 1 < bytes; k++)
                sums[k] += light[texel[k]] * weight;
            sums[3] += weight;
        }
    }
    for (size_t k = 0; k + 1 < bytes; k++)
        mean[k] = srgb_from_linear(sums[k] / sums[3]);
    mean[bytes - 1] = (uint8_t)lroundf(sums[3] / (float)((to[0] - from[0]) * (to[1] - from[1])));
}

static uint8_t *reduce(const uint8_t *texels, const size_t full[2], const size_t size[2], size_t bytes) {
    float light[256];
    for (int level = 0; level < 256; level++)
        light[level] = linear_from_srgb((uint8_t)level);
    uint8_t *reduced = allocate(size[0] * size[1], bytes);
    for (size_t row = 0; row < size[1]; row++) {
        interlude_offer();
        for (size_t column = 0; column < size[0]; column++) {
            const size_t from[] = {column * full[0] / size[0], row * full[1] / size[1]};
            const size_t to[] = {(column + 1) * full[0] / size[0], (row + 1) * full[1] / size[1]};
            average(texels, full[0], from, to, light, bytes, reduced + (row * size[0] + column) * bytes);
        }
    }
    return reduced;
}

GLuint texture_make(const Scene__Texture *texture, const void *texels, GLint stored_as, GLenum format) {
    const size_t full[] = {texture->width, texture->height}, limit = (size_t)texture_limit();
    size_t size[] = {full[0], full[1]};
    for (size_t axis = 0; axis < 2; axis++)
        while (size[axis] > limit)
            size[axis] = (size[axis] + 1) / 2;
    const size_t bytes = format == GL_RGBA ? 4 : 1, row_bytes = size[0] * bytes;
    uint8_t *reduced = size[0] < full[0] || size[1] < full[1] ? reduce(texels, full, size, bytes) : NULL;
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, stored_as, (GLsizei)size[0], (GLsizei)size[1], 0, format, GL_UNSIGNED_BYTE,
                 NULL);
    for (size_t row = 0, rows; row < size[1]; row += rows) {
        rows = interlude_step(row, size[1], row_bytes);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)row, (GLsizei)size[0], (GLsizei)rows, format,
                        GL_UNSIGNED_BYTE, (reduced ? reduced : (const uint8_t *)texels) + row * row_bytes);
    }
    free(reduced);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, texture->clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, texture->clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    return name;
}

GLuint texture_upload(const Scene__Texture *texture, const bundle *pack, GLint stored_as, GLenum format) {
    return texture_make(texture, pack->blobs[texture->texels].data, stored_as, format);
}

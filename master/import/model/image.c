#include "master/import/model/image.h"

#include <glib.h>
#include <stb_image.h>
#include <stb_image_resize.h>

#include "common/memory.h"
#include "common/scene.h"

bool image_decode(const void *data, size_t size, model_image *image) {
    int width, height, channels;
    if (size > G_MAXINT || !stbi_info_from_memory(data, (int)size, &width, &height, &channels) ||
        MAX(width, height) > MODEL_IMAGE_LIMIT)
        return false;
    uint8_t *pixels = stbi_load_from_memory(data, (int)size, &width, &height, &channels, 4);
    if (!pixels)
        return false;
    image->width = MIN(width, SCENE_TEXTURE_LIMIT);
    image->height = MIN(height, SCENE_TEXTURE_LIMIT);
    image->pixels = allocate((size_t)image->width * (size_t)image->height, sizeof(colour));
    if (image->width == width && image->height == height)
        memcpy(image->pixels, pixels, (size_t)width * (size_t)height * sizeof(colour));
    else
        stbir_resize_uint8_srgb(pixels, width, height, 0, (uint8_t *)image->pixels, image->width,
                                image->height, 0, 4, 3, 0);
    stbi_image_free(pixels);
    return true;
}

/* PNG, JPEG, BMP and TGA files, as a model's images. */
#pragma once

#include "master/import/model/model.h"

#define MODEL_IMAGE_LIMIT 16384 /* texels a side, before it is scaled down */

/* Sets the size and pixels, scaled down to fit a slave. False if it is no such image, or past the limit. */
bool image_decode(const void *data, size_t size, model_image *image);

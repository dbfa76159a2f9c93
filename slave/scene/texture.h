/* Puts a pack's images on the GPU. */
#pragma once

#include <GLES3/gl3.h>

#include "common/bundle.h"
#include "common/scene.h"

/* The texture must have passed the catalogue's checks. It is left bound, with no mipmaps. A side that is past
 * texture_limit() is halved until it fits. It offers interludes. */
GLuint texture_upload(const Scene__Texture *texture, const bundle *pack, GLint stored_as, GLenum format);

/* The same, for texels that are not in the pack. */
GLuint texture_make(const Scene__Texture *texture, const void *texels, GLint stored_as, GLenum format);

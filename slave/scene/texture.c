#include "slave/scene/texture.h"

GLuint texture_upload(const Scene__Texture *texture, const bundle *pack, GLint stored_as, GLenum format) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, stored_as, (GLsizei)texture->width, (GLsizei)texture->height, 0, format,
                 GL_UNSIGNED_BYTE, pack->blobs[texture->texels].data);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, texture->clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, texture->clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    return name;
}

/* A shader written once and compiled in variants, each with only the code that its pixels need. Shaders of
 * the same source share their variants, which are kept until every shader that has been used is cleared. So a
 * show that takes another's place compiles nothing again. */
#pragma once

#include <GLES3/gl3.h>
#include <stddef.h>
#include <stdint.h>

#include "common/error.h"

#define SHADER_TEXT_LIMIT 6
#define SHADER_FLAG_LIMIT 16
#define SHADER_UNIFORM_LIMIT 8

/* Unused entries are NULL. Every string is static, since a source is known by their addresses. */
typedef struct shader_source {
    const char *vertex[SHADER_TEXT_LIMIT], *fragment[SHADER_TEXT_LIMIT]; /* joined in order */
    const char *flags[SHADER_FLAG_LIMIT];       /* bit n of a variant defines flags[n] as 1, or else 0 */
    const char *uniforms[SHADER_UNIFORM_LIMIT]; /* a sampler starts on unit 0 */
    const char *blocks[2];                      /* uniform block n takes binding n */
} shader_source;

/* Set `source`, and leave the rest zero. */
typedef struct shader {
    shader_source source;
    uint64_t tag; /* of the source, once it is used */
} shader;

/* One source followed by another: texts and flags in that order. The uniforms are the second's, and the
 * blocks the first's. */
shader_source shader_source_join(shader_source first, shader_source second);

/* Makes a variant current, compiling it on first use. Returns the locations of the source's uniforms, which
 * last until the next call, or NULL with the compiler's message. */
const GLint *shader_use(shader *shader, unsigned variant, error *error);

void shader_clear(shader *shader);

/* Feeds a vertex shader's input from a member of the records in the bound array buffer. */
#define SHADER_INPUT(location, record, member, count, type, normalised)                                      \
    shader_input(location, count, type, normalised, sizeof(record), offsetof(record, member))
void shader_input(GLuint location, GLint count, GLenum type, GLboolean normalised, size_t stride,
                  size_t offset);

#include "slave/room/shader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/wire.h"

#define STOCK_LIMIT 1024 /* far more than shows use; past it, each new variant replaces an old one */

typedef struct shader_variant {
    uint64_t source_tag;
    unsigned flags;
    GLuint program;
    GLint uniforms[SHADER_UNIFORM_LIMIT];
} shader_variant;

/* What has been compiled in this thread's context. */
static _Thread_local struct stock {
    shader_variant *variants;
    size_t built_count, user_count;
} stock;

static bool attach(GLuint program, GLenum type, const char *prelude, const char *const own[SHADER_TEXT_LIMIT],
                   error *error) {
    const char *texts[1 + SHADER_TEXT_LIMIT] = {prelude};
    GLsizei count = 1;
    for (size_t i = 0; i < SHADER_TEXT_LIMIT && own[i]; i++)
        texts[count++] = own[i];
    const GLuint stage = glCreateShader(type);
    glShaderSource(stage, count, texts, NULL);
    glCompileShader(stage);
    GLint compiled = GL_FALSE;
    glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, stage);
    else
        glGetShaderInfoLog(stage, sizeof error->message, NULL, error->message);
    glDeleteShader(stage);
    return compiled;
}

static bool link_program(GLuint program, error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        glGetProgramInfoLog(program, sizeof error->message, NULL, error->message);
    return linked;
}

static bool build(const shader_source *source, unsigned variant, shader_variant *built, error *error) {
    char prelude[512];
    int used = snprintf(prelude, sizeof prelude, "#version 300 es\nprecision highp float;\n");
    for (unsigned i = 0; i < SHADER_FLAG_LIMIT && source->flags[i]; i++)
        used += snprintf(prelude + used, sizeof prelude - (size_t)used, "#define %.32s %u\n",
                         source->flags[i], variant >> i & 1);

    const GLuint program = glCreateProgram();
    error->message[0] = '\0';
    if (!attach(program, GL_VERTEX_SHADER, prelude, source->vertex, error) ||
        !attach(program, GL_FRAGMENT_SHADER, prelude, source->fragment, error) ||
        !link_program(program, error)) {
        glDeleteProgram(program);
        return fail_within(error, "the OpenGL ES driver refused a shader: ");
    }
    built->program = program;
    for (size_t i = 0; i < SHADER_UNIFORM_LIMIT && source->uniforms[i]; i++)
        built->uniforms[i] = glGetUniformLocation(program, source->uniforms[i]);
    for (GLuint i = 0; i < COUNT_OF(source->blocks) && source->blocks[i]; i++) {
        const GLuint block = glGetUniformBlockIndex(program, source->blocks[i]);
        if (block != GL_INVALID_INDEX)
            glUniformBlockBinding(program, block, i);
    }
    return true;
}

static void append(const char **to, const char *const *from, size_t capacity) {
    for (size_t i = 0; i < capacity; i++)
        if (!to[i])
            to[i] = *from++;
}

shader_source shader_source_join(shader_source first, shader_source second) {
    append(first.vertex, second.vertex, SHADER_TEXT_LIMIT);
    append(first.fragment, second.fragment, SHADER_TEXT_LIMIT);
    append(first.flags, second.flags, SHADER_FLAG_LIMIT);
    memcpy(first.uniforms, second.uniforms, sizeof first.uniforms);
    return first;
}

static size_t stock_count(void) {
    return stock.built_count < STOCK_LIMIT ? stock.built_count : STOCK_LIMIT;
}

static const shader_variant *find_or_build(const shader *shader, unsigned variant, error *error) {
    for (const shader_variant *each = stock.variants; each < stock.variants + stock_count(); each++)
        if (each->flags == variant && each->source_tag == shader->tag)
            return each;
    shader_variant built = {shader->tag, .flags = variant};
    if (!build(&shader->source, variant, &built, error))
        return NULL;
    shader_variant *place = &stock.variants[stock.built_count++ % STOCK_LIMIT];
    glDeleteProgram(place->program);
    *place = built;
    return place;
}

const GLint *shader_use(shader *shader, unsigned variant, error *error) {
    if (!shader->tag) {
        shader->tag = wire_tag(blob_hash(&shader->source, sizeof shader->source));
        if (!stock.user_count++)
            stock.variants = allocate(STOCK_LIMIT, sizeof *stock.variants);
    }
    const shader_variant *built = find_or_build(shader, variant, error);
    if (!built)
        return NULL;
    glUseProgram(built->program);
    return built->uniforms;
}

void shader_clear(shader *shader) {
    if (shader->tag && !--stock.user_count) {
        for (size_t i = 0; i < stock_count(); i++)
            glDeleteProgram(stock.variants[i].program);
        free(stock.variants);
        stock = (struct stock){0};
    }
    shader->tag = 0;
}

void shader_input(GLuint location, GLint count, GLenum type, GLboolean normalised, size_t stride,
                  size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, normalised, (GLsizei)stride, (const void *)offset);
}

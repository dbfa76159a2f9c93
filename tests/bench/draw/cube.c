#include <stdlib.h>

#include "common/memory.h"
#include "tests/bench/draw/method.h"
#include "tests/bench/draw/usual.h"

/* The cube is square to the room. Right, up and forward of each face, in OpenGL's order. */
static const dvec3 faces[6][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

typedef struct cube {
    usual usual;
    GLuint texture;
    bool seen[6];
} cube;

static void destroy(void *user) {
    cube *self = user;
    glDeleteTextures(1, &self->texture);
    usual_clear(&self->usual);
    free(self);
}

static void find_seen_faces(cube *self) {
    const tile *tile = self->usual.view.tiles;
    for (size_t i = 0; i < tile->vertex_count; i++) {
        const dvec3 ray = dvec3_from_floats(tile->vertices[i].point);
        for (int face = 0; face < 6; face++)
            self->seen[face] |= dvec3_dot(ray, faces[face][2]) >= fmax(fabs(dvec3_dot(ray, faces[face][0])),
                                                                       fabs(dvec3_dot(ray, faces[face][1])));
    }
}

static void *create(const rig *rig, const rig_channel *channel, int eye_side, error *error) {
    cube *self = allocate(1, sizeof *self);
    if (!usual_init(&self->usual, rig, channel, eye_side, true, error)) {
        destroy(self);
        return NULL;
    }
    find_seen_faces(self);
    glGenTextures(1, &self->texture);
    glBindTexture(GL_TEXTURE_CUBE_MAP, self->texture);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_SRGB8_ALPHA8, self->usual.image.width,
                   self->usual.image.height);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return self;
}

static bool draw(void *user, const frame *frame, const canvas *canvas, const output_client *client,
                 error *error) {
    cube *self = user;
    for (GLenum face = 0; face < 6; face++) {
        if (!self->seen[face])
            continue;
        lens lens = {.low = {-1, -1},
                     .high = {1, 1},
                     .texels = {self->usual.image.width, self->usual.image.height},
                     .pixel_rad = self->usual.view.pixel_rad};
        float *axes[] = {lens.right, lens.up, lens.forward};
        for (int k = 0; k < 3; k++)
            dvec3_to_floats(dquat_rotate(frame->camera.rotation, faces[face][k]), axes[k]);
        glBindFramebuffer(GL_FRAMEBUFFER, self->usual.image.settled);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
                               self->texture, 0);
        if (!usual_draw_image(&self->usual, &lens, client, error))
            return false;
    }
    glBindTexture(GL_TEXTURE_CUBE_MAP, self->texture);
    return usual_warp(&self->usual, GLM_MAT3_IDENTITY, GLM_VEC3_ZERO, true, canvas, error);
}

const method cube_method = {create, destroy, draw};

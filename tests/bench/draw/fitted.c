#include <stdlib.h>

#include "common/memory.h"
#include "tests/bench/draw/method.h"
#include "tests/bench/draw/usual.h"

static void destroy(void *self) {
    usual_clear(self);
    free(self);
}

static void *create(const rig *rig, const rig_channel *channel, int eye_side, error *error) {
    usual *self = allocate(1, sizeof *self);
    if (usual_init(self, rig, channel, eye_side, false, error))
        return self;
    destroy(self);
    return NULL;
}

static bool draw(void *user, const frame *frame, const canvas *canvas, const output_client *client,
                 error *error) {
    usual *self = user;
    lens in_world = tiles_fit(&self->view, self->view.tiles, frame, self->rays);
    if (!usual_draw_image(self, &in_world, client, error))
        return false;
    if (self->is_flat) {
        glBindFramebuffer(GL_FRAMEBUFFER, self->image.settled);
        return true;
    }

    lens in_room = in_world;
    vec3 eye;
    dvec3_to_floats(dquat_rotate(dquat_inverse(frame->camera.rotation), dvec3_from_floats(in_world.eye)),
                    eye);
    glm_vec3_copy(self->view.tiles->axes[0], in_room.right);
    glm_vec3_copy(self->view.tiles->axes[1], in_room.up);
    glm_vec3_copy(self->view.tiles->axes[2], in_room.forward);
    mat3 image_from_room;
    lens_image_from_ray(&in_room, image_from_room);
    glBindTexture(GL_TEXTURE_2D, self->image.texture);
    return usual_warp(self, image_from_room, eye, false, canvas, error);
}

const method fitted_method = {create, destroy, draw};

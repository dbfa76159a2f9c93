#include "master/import/model/model.h"

#include <stdlib.h>

void model_clear(model *model) {
    for (model_mesh *mesh = model->meshes; mesh && mesh < model->meshes + model->mesh_count; mesh++)
        free(mesh->positions), free(mesh->normals), free(mesh->uvs), free(mesh->colours), free(mesh->indices);
    for (size_t i = 0; i < model->image_count; i++)
        free(model->images[i].pixels);
    free(model->meshes), free(model->images);
    *model = (struct model){0};
}

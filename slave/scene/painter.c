#include <stdlib.h>

#include "common/memory.h"
#include "slave/scene/medium.h"
#include "slave/scene/scene.h"

typedef struct loaded {
    scene *scene;
    output *output;
} loaded;

static void unload(void *user) {
    loaded *loaded = user;
    output_destroy(loaded->output);
    scene_destroy(loaded->scene);
    free(loaded);
}

static void *load(const bundle *view, const bundle *pack, error *error) {
    loaded *loaded = allocate(1, sizeof *loaded);
    loaded->scene = scene_create(pack, scene_should_sift(), error);
    loaded->output = loaded->scene ? output_create(view, &medium_background, error) : NULL;
    if (loaded->output)
        return loaded;
    unload(loaded);
    return NULL;
}

static bool draw(void *user, const frame *frame, const canvas *canvas, error *error) {
    loaded *loaded = user;
    output_client client;
    return scene_begin(loaded->scene, frame, &client, error) &&
           output_draw(loaded->output, frame, canvas, &client, error);
}

const painter scene_painter = {load, unload, draw};

#include <stdlib.h>

#include "common/memory.h"
#include "slave/scene/medium.h"
#include "slave/scene/scene.h"

/* Views of one pack share its scene. */
typedef struct loaded {
    scene *scene;
    unsigned *users;
    output *output;
} loaded;

static void unload(void *user) {
    loaded *loaded = user;
    output_destroy(loaded->output);
    if (!--*loaded->users) {
        scene_destroy(loaded->scene);
        free(loaded->users);
    }
    free(loaded);
}

static void *load(const bundle *view, const bundle *pack, error *error) {
    loaded *loaded = allocate(1, sizeof *loaded);
    loaded->users = duplicate(&(unsigned){1}, sizeof *loaded->users);
    loaded->scene = scene_create(pack, scene_should_sift(), error);
    loaded->output = loaded->scene ? output_create(view, &medium_background, error) : NULL;
    if (loaded->output)
        return loaded;
    unload(loaded);
    return NULL;
}

static void *load_view(void *user, const bundle *view, error *error) {
    const loaded *kin = user,
                 added = {kin->scene, kin->users, output_create(view, &medium_background, error)};
    if (!added.output)
        return NULL;
    ++*added.users;
    return duplicate(&added, sizeof added);
}

static bool draw(void *user, const frame *frame, const canvas *canvas, error *error) {
    loaded *loaded = user;
    output_client client;
    return scene_begin(loaded->scene, frame, &client, error) &&
           output_draw(loaded->output, frame, canvas, &client, error);
}

const painter scene_painter = {load, unload, draw, load_view};

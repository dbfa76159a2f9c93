#include "master/play/seabed.h"

#include <glib.h>

#include "common/memory.h"
#include "master/compile/mesh.h"
#include "master/compile/noise.h"

#define TEXELS 512
#define PERIODS 100        /* from its middle to each edge */
#define DRY_PERIOD_M 100   /* where there is no sea to give a scale */
#define HIDDEN_CLARITIES 6 /* of depth, past which nothing of it shows from the air */

/* Patches at several scales, and ripples that wander across them. */
static colour sand(double u, double v) {
    const double patches = 0.07 * noise_at(u, v, 5) + 0.06 * noise_at(u, v, 13) + 0.05 * noise_at(u, v, 37) +
                           0.04 * noise_at(u, v, 128);
    const double ripples =
        sin(2 * M_PI * (38 * u + 17 * v + 1.6 * noise_at(u, v, 9) + 0.4 * noise_at(u, v, 31)));
    const uint8_t grey = (uint8_t)(255 * (0.74 + patches + 0.035 * ripples));
    return (colour){grey, grey, grey, 0xff};
}

seabed seabed_make(const show *show, pack_builder *pack) {
    if (!show->seabed)
        return (seabed){.show = show};
    const double period_m = show->sea ? 2 * (show->sea->level - show->seabed->level) : DRY_PERIOD_M;
    model_image image = {TEXELS, TEXELS, .pixels = allocate(TEXELS * TEXELS, sizeof(colour))};
    for (int row = 0; row < TEXELS; row++)
        for (int column = 0; column < TEXELS; column++)
            image.pixels[row * TEXELS + column] = sand((double)column / TEXELS, (double)row / TEXELS);

    const float reach = (float)(PERIODS * period_m);
    model_mesh mesh = {
        .vertex_count = 4,
        .index_count = 6,
        .positions =
            (float[][3]){{-reach, -reach, 0}, {reach, -reach, 0}, {reach, reach, 0}, {-reach, reach, 0}},
        .uvs =
            (float[][2]){{-PERIODS, -PERIODS}, {PERIODS, -PERIODS}, {PERIODS, PERIODS}, {-PERIODS, PERIODS}},
        .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
        .colour = show->seabed->colour};
    bundle compiled = mesh_compile(&(model){1, 1, &mesh, &image});
    free(image.pixels);
    return (seabed){show, pack_add_model(pack, &compiled), period_m};
}

/* It keeps under the camera by whole periods of its pattern, so that it seems not to move. */
bool seabed_instance(const seabed *seabed, dvec3 camera_position, scene_instance *instance) {
    const show_seabed *keys = seabed->show->seabed;
    const show_sea *sea = seabed->show->sea;
    if (!keys || (sea && camera_position.z > sea->level &&
                  sea->level - keys->level > HIDDEN_CLARITIES * sea->clarity_m))
        return false;
    *instance = pack_instance(seabed->model, (dvec3){-remainder(camera_position.x, seabed->period_m),
                                                     -remainder(camera_position.y, seabed->period_m),
                                                     keys->level - camera_position.z});
    return true;
}

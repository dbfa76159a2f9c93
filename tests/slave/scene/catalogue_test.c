#include "slave/scene/catalogue.h"

#include <criterion/criterion.h>
#include <string.h>

#include "master/compile/mesh.h"
#include "master/compile/pack.h"
#include "tests/support/command.h"

/* Blobs 0 to 2 are a triangle's vertices, indices and nodes; 4 holds two points. */
static bundle small_pack(void) {
    model_mesh mesh = {.vertex_count = 3,
                       .index_count = 3,
                       .positions = (float[][3]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                       .indices = (uint32_t[]){0, 1, 2},
                       .image = -1};
    bundle compiled = mesh_compile(&(model){.mesh_count = 1, .meshes = &mesh});
    pack_builder *builder = pack_begin();
    pack_add_model(builder, &compiled);
    pack_add_records(builder, (scene_point[2]){0}, 2 * sizeof(scene_point));
    return pack_finish(builder);
}

static void assert_refused(bundle pack, const char *why) {
    catalogue catalogue;
    error error;
    cr_assert_not(catalogue_read(&catalogue, &pack, &error));
    assert_contains(error.message, why);
    catalogue_clear(&catalogue);
    bundle_clear(&pack);
}

Test(catalogue, refuses_a_pack_that_points_outside_itself) {
    assert_refused((bundle){0}, "index is malformed");
    bundle pack = small_pack();
    ((uint32_t *)pack.blobs[1].data)[2] = 3;
    assert_refused(pack, "model 1");
    pack = small_pack();
    ((scene_node *)pack.blobs[2].data)->next = 0;
    assert_refused(pack, "model 1");
    pack = small_pack();
    ((scene_node *)pack.blobs[2].data)->first_index = UINT32_MAX;
    assert_refused(pack, "model 1");
}

Test(catalogue, refuses_a_state_that_asks_for_what_the_pack_lacks) {
    bundle pack = small_pack();
    catalogue catalogue;
    error error;
    cr_assert(catalogue_read(&catalogue, &pack, &error));

    scene_instance instance = {0};
    Scene__Records records = SCENE__RECORDS__INIT;
    records.has_blob = records.has_count = true, records.blob = 4, records.count = 2;
    Scene__Line line = {.points = &records};
    Scene__State state = {.instances = {sizeof instance, (uint8_t *)&instance},
                          .n_lines = 1,
                          .lines = (Scene__Line *[]){&line}};
    cr_assert(catalogue_accepts(&catalogue, &state, &error));
    records.first = 1;
    cr_assert_not(catalogue_accepts(&catalogue, &state, &error));
    records.first = 0, instance.model = 1;
    cr_assert_not(catalogue_accepts(&catalogue, &state, &error));
    catalogue_clear(&catalogue);
    bundle_clear(&pack);
}

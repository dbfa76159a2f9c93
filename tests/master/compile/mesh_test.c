#include "master/compile/mesh.h"

#include <criterion/criterion.h>
#include <glib.h>

#include "common/memory.h"
#include "common/scene.h"
#include "common/space.h"

#define RINGS 160
#define AROUND 100

/* A torus of radii 10 and 3, with no normals. */
static model_mesh torus(void) {
    static float positions[RINGS * AROUND][3];
    static uint32_t indices[RINGS * AROUND * 6];
    for (uint32_t i = 0; i < RINGS * AROUND; i++) {
        const uint32_t ring = i / AROUND, step = i % AROUND;
        const double major = 2 * M_PI * ring / RINGS, minor = 2 * M_PI * step / AROUND,
                     out = 10 + 3 * cos(minor);
        dvec3_to_floats((dvec3){out * cos(major), out * sin(major), 3 * sin(minor)}, positions[i]);
        static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
        for (uint32_t k = 0; k < 6; k++)
            indices[6 * i + k] = (ring + corners[k] % 2) % RINGS * AROUND + (step + corners[k] / 2) % AROUND;
    }
    return (model_mesh){.vertex_count = COUNT_OF(positions),
                        .index_count = COUNT_OF(indices),
                        .positions = positions,
                        .indices = indices,
                        .image = -1};
}

static dvec3 from_torus_core(dvec3 point) {
    return dvec3_sub(point, dvec3_scale(dvec3_unit((dvec3){point.x, point.y, 0}), 10));
}

typedef struct compiled {
    bundle blobs;
    const scene_vertex *vertices;
    const uint32_t *indices;
    const scene_node *nodes;
    size_t vertex_count, index_count, node_count;
} compiled;

static compiled compile(model_mesh mesh) {
    compiled result = {.blobs = mesh_compile(&(model){.mesh_count = 1, .meshes = &mesh})};
    result.vertices = bundle_records(&result.blobs, 0, sizeof(scene_vertex), &result.vertex_count);
    result.indices = bundle_records(&result.blobs, 1, sizeof(uint32_t), &result.index_count);
    result.nodes = bundle_records(&result.blobs, 2, sizeof(scene_node), &result.node_count);
    return result;
}

/* Takes the coarsest nodes within an error, which is four times as strict where x < 0. Checks that the result
 * is closed and near the torus, and returns its triangles' count. */
static size_t assert_sound_cut(const compiled *mesh, float error_m) {
    size_t triangles = 0;
    uint64_t edges = 0; /* an edge that two triangles share cancels */
    for (size_t at = 0; at < mesh->node_count;) {
        const scene_node *node = &mesh->nodes[at];
        if (!node->index_count || node->error_m > (node->low[0] < 0 ? error_m / 4 : error_m)) {
            at++;
            continue;
        }
        for (const uint32_t *corner = mesh->indices + node->first_index;
             corner < mesh->indices + node->first_index + node->index_count; corner += 3, triangles++) {
            dvec3 middle = {0};
            for (int k = 0; k < 3; k++) {
                const uint64_t from = corner[k] + 1, to = corner[(k + 1) % 3] + 1;
                edges ^= (from * to) * (from * to) * 0x9e3779b97f4a7c15 + from + to;
                middle = dvec3_add(
                    middle, dvec3_scale(dvec3_from_floats(mesh->vertices[corner[k]].position), 1.0 / 3));
            }
            cr_assert_leq(fabs(dvec3_length(from_torus_core(middle)) - 3), 0.004 + 4 * node->error_m);
        }
        at = node->next;
    }
    cr_assert_eq(edges, 0, "there is a crack at %g m", error_m);
    return triangles;
}

Test(mesh_compile, any_mix_of_levels_is_closed_and_near_the_model) {
    compiled mesh = compile(torus());
    cr_assert_eq(assert_sound_cut(&mesh, 0), 2 * RINGS * AROUND);
    for (int step = 1; step < 12; step++)
        assert_sound_cut(&mesh, 0.003f * (float)step);
    cr_assert_lt(assert_sound_cut(&mesh, 0.4f), RINGS * AROUND / 5);
    bundle_clear(&mesh.blobs);
}

Test(mesh_compile, colours_that_vary_by_vertex_are_never_simplified) {
    static colour colours[RINGS * AROUND] = {[777] = {255, 0, 0, 255}};
    model_mesh source = torus();
    source.colours = colours;
    compiled mesh = compile(source);
    cr_assert_eq(mesh.index_count, source.index_count);
    bundle_clear(&mesh.blobs);
}

Test(mesh_compile, normals_are_smooth_even_where_winding_is_mixed) {
    model_mesh source = torus();
    for (size_t i = 0; i < source.index_count; i += 3 * 7) {
        const uint32_t first = source.indices[i];
        source.indices[i] = source.indices[i + 1], source.indices[i + 1] = first;
    }
    compiled mesh = compile(source);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const int8_t *normal = mesh.vertices[i].normal;
        const dvec3 outwards = dvec3_unit(from_torus_core(dvec3_from_floats(mesh.vertices[i].position)));
        cr_assert_gt(fabs(dvec3_dot(dvec3_unit((dvec3){normal[0], normal[1], normal[2]}), outwards)),
                     cos(radians(1.2)));
    }
    bundle_clear(&mesh.blobs);
}

Test(mesh_compile, a_right_angle_stays_sharp) {
    compiled mesh =
        compile((model_mesh){.vertex_count = 4,
                             .index_count = 6,
                             .image = -1,
                             .positions = (float[][3]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                             .indices = (uint32_t[]){0, 1, 2, 1, 0, 3}});
    cr_assert_eq(mesh.vertex_count, 6);
    for (size_t i = 0; i < 6; i++)
        cr_assert_eq(MAX(mesh.vertices[i].normal[1], mesh.vertices[i].normal[2]), 127);
    bundle_clear(&mesh.blobs);
}

/* A deck of 20 m by 20 m at z = 0, whose far edge turns down through a radius of 5 mm. */
static model_mesh deck(void) {
    const model_mesh mesh = torus();
    for (uint32_t i = 0; i < RINGS * AROUND; i++) {
        const uint32_t ring = i / AROUND, step = i % AROUND;
        const double turned = fmin(fmax(step - 80.0, 0), 4) * M_PI / 8;
        dvec3_to_floats((dvec3){ring / 8.0, fmin(step, 80) / 4 + 0.005 * sin(turned),
                                0.005 * (cos(turned) - 1) - fmax(step - 84.0, 0) / 4},
                        mesh.positions[i]);
        if (ring == RINGS - 1 || step == AROUND - 1)
            memset(&mesh.indices[6 * (size_t)i], 0, 6 * sizeof *mesh.indices);
    }
    return mesh;
}

Test(mesh_compile, coarser_levels_put_no_dent_in_a_flat_deck) {
    compiled mesh = compile(deck());
    size_t large = 0;
    for (const scene_node *node = mesh.nodes; node < mesh.nodes + mesh.node_count; node++) {
        for (size_t i = 0; node->error_m < 0.02 && i < node->index_count; i += 3) {
            const uint32_t *corners = mesh.indices + node->first_index + i;
            dvec3 points[3];
            for (int k = 0; k < 3; k++)
                points[k] = dvec3_from_floats(mesh.vertices[corners[k]].position);
            if (fabs(dvec3_cross(dvec3_sub(points[1], points[0]), dvec3_sub(points[2], points[0])).z) < 4 ||
                fmin(points[0].y, fmin(points[1].y, points[2].y)) > 18)
                continue;
            large++;
            for (int k = 0; k < 3; k++)
                cr_assert_gt(abs(mesh.vertices[corners[k]].normal[2]), 127 * cos(0.15));
        }
    }
    cr_assert_gt(large, 10);
    bundle_clear(&mesh.blobs);
}

#include "tests/support/viewing.h"

static production *trailed(const char *trail) {
    scratch_write("run.csv", "t,x\n0,0\n1,10\n2,20\n3,30\n4,40\n5,50\n6,60\n26,260\n27,270\n28,280\n");
    return production_of(show_joined("bodies:\n  name: ship\n  model: hull.obj\n  up: z\n"
                                     "  motion: {file: run.csv, time: t, position: [x, ~, ~]}\n  trail: ",
                                     trail));
}

static double drawn_length(viewing viewing) {
    double length = 0;
    for (size_t line = 0, count; line < viewing.state->n_lines; line++) {
        viewing_records(viewing, viewing.state->lines[line]->points, sizeof(scene_point), &count);
        for (int i = 0; i + 1 < (int)count; i++) {
            colour colour;
            const dvec3 from = viewing_line_point(viewing, line, i, &colour);
            length +=
                colour.a ? dvec3_length(dvec3_sub(viewing_line_point(viewing, line, i + 1, NULL), from)) : 0;
        }
    }
    return length;
}

Test(annotations, a_trail_reaches_its_point_and_breaks_at_a_gap) {
    production *production = trailed("{at: [0, 0, 1]}");
    const viewing viewing = viewing_at(production, 2.5);
    assert_point(viewing_line_point(viewing, 0, 1, NULL), 25, 0, 1, 1e-3);
    cr_assert_float_eq(drawn_length(viewing), 25, 1e-3);
    cr_assert_float_eq(drawn_length(viewing_at(production, 27.5)), 75, 1e-3);
    cr_assert_eq(drawn_length(viewing_at(production, 0)), 0);
}

Test(annotations, a_trail_lasts_as_long_as_the_show_says) {
    cr_assert_float_eq(drawn_length(viewing_at(trailed("{duration: 2.2}"), 5.5)), 22, 1e-3);
    cr_assert_float_eq(drawn_length(viewing_at(trailed("{duration: 0.2}"), 5.5)), 2, 1e-3);
}

Test(annotations, labels_stand_over_their_points_and_clear_of_each_other) {
    const viewing viewing = viewing_at(production_of("bodies:\n"
                                                     "  - {name: a, model: hull.obj, up: z, position: [100, "
                                                     "0, 0], label: {text: Intact, at: [0, 0, 1], size: 1}}\n"
                                                     "  - {name: Damaged, model: hull.obj, up: z, position: "
                                                     "[100, 0, 0], label: {at: [0, 0, 1], size: 1}}\n"
                                                     "cameras: {name: c, position: [0, 0, 0]}"),
                                       0);
    const dvec3 first = dvec3_from_vector(viewing_find(viewing, "Intact")->origin),
                second = dvec3_from_vector(viewing_find(viewing, "Damaged")->origin);
    assert_point(dvec3_from_vector(viewing.state->sheets[0]->origin), 100, 0, 1, 1e-4);
    cr_assert(first.z > 1 && fabs(first.y) < 1e-4);
    cr_assert_gt(second.z - first.z, 100 * radians(1.8));
}

Test(annotations, what_a_ghost_carries_is_as_faint) {
    const viewing viewing = viewing_at(
        production_of(
            "bodies:\n  - {name: a, model: hull.obj, up: z, opacity: 0.4}\n"
            "  - {name: b, model: hull.obj, up: z, parent: a}\n  - {name: c, model: hull.obj, up: z}\n"),
        0);
    const scene_instance *instances = (const scene_instance *)viewing.state->instances.data;
    cr_assert(instances[0].colour.a == 102 && instances[1].colour.a == 102 && instances[2].colour.a == 255);
}

Test(annotations, a_dry_volume_moves_with_its_body_in_the_models_own_units) {
    const viewing viewing = viewing_at(
        production_of(
            "sea: {}\ncameras: {name: c, position: [0, 0, 3]}\n"
            "bodies: {name: a, model: hull.obj, up: z, scale: 2, position: [50, 0, 0], attitude: [0, 0, "
            "90],\n"
            "         dry: {from: [5, -1, -1], to: [0, 1, 1], faces: {at: [4, 0, 0], outwards: [1, 0, 1]}}}"),
        0);
    const ProtobufCBinaryData *bytes = &viewing.state->sea->dry[0]->planes;
    static const struct {
        dvec3 point;
        bool is_dry;
    } probes[] = {{{51.9, 0.1, -1.9}, true},
                  {{50, 9, -1.5}, true},
                  {{50, 9, 0}, false},
                  {{52.1, 1, 0}, false},
                  {{50, -0.1, 0}, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        bool is_dry = true;
        for (const scene_plane *plane = (const scene_plane *)bytes->data;
             (const uint8_t *)plane < bytes->data + bytes->len; plane++)
            is_dry &= dvec3_dot(dvec3_from_floats(plane->normal),
                                dvec3_sub(probes[i].point, (dvec3){0, 0, 3})) <= plane->offset;
        cr_assert_eq(is_dry, probes[i].is_dry, "probe %zu", i);
    }
}

Test(annotations, the_seabed_lies_at_its_level_under_the_camera) {
    const viewing viewing = viewing_at(
        production_of("sea: {}\nseabed: {level: -40}\ncameras: {name: c, position: [500003, 3800000, -10]}"),
        0);
    cr_assert_eq(viewing.state->instances.len, sizeof(scene_instance));
    const float *position = ((const scene_instance *)viewing.state->instances.data)->position;
    cr_assert(hypotf(position[0], position[1]) < 80 && position[2] == -30);
    assert_contains(production_refusal("sea: {}\nseabed: {level: 40}"),
                    "show.yaml:2: the seabed must lie below");
}

static const char *many_bodies(int count) {
    g_autoptr(GString) text = g_string_new("cameras: {name: c, position: [-50, 0, 0]}\nbodies:\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(
            text, "  - {name: b%d, model: hull.obj, up: z, position: [0, %d, 0], label: Buoy}\n", i, i * 9);
    return show_joined(text->str, "");
}

Test(annotations, a_show_is_refused_only_if_its_frames_could_outgrow_the_limit) {
    cr_assert_gt(viewing_at(production_of(many_bodies(225)), 0).frame.state_size, FRAME_STATE_LIMIT * 3 / 4);
    assert_contains(production_refusal(many_bodies(300)), "remove some labels");
}

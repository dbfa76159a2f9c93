#include "common/memory.h"
#include "tests/support/machines.h"

#define RAISES "<axis xyz=\"0 -3 0\"/><limit lower=\"-3\" upper=\"3\"/>"
#define DIGGER(joints, more)                                                                                 \
    "bodies:\n- {name: digger, model: arm.urdf, " more                                                       \
    "motion: {file: arm.csv, time: t, angles: degrees, joints: {" joints "}}}\n"

/* A boom of 4 m on a post of 1 m, a stick of 2 m that extends, and a blade that undoes the boom's angle. */
static void write_arm(const char *table) {
    scratch_write("arm.csv", "%s", table);
    scratch_write(
        "arm.urdf",
        ROBOT(JOINT("level", "revolute", "tip", "blade",
                    RAISES "<mimic joint=\"boom\" multiplier=\"-1\" offset=\"0.5\"/>") CUBE("base")
                  LINK("house", "") LINK("boom", "") LINK("stick", "") CUBE("tip") LINK("blade", "")
                      JOINT("swing", "continuous", "base", "house", "<axis xyz=\"0 0 1\"/>")
                          JOINT("boom", "revolute", "house", "boom", "<origin xyz=\"0 0 1\"/>" RAISES)
                              JOINT("stick", "revolute", "boom", "stick", "<origin xyz=\"4 0 0\"/>" RAISES)
                                  JOINT("reach", "prismatic", "stick", "tip",
                                        "<origin xyz=\"2 0 0\"/><limit lower=\"0\" upper=\"1\"/>")));
}

static const body *link_of(const script *script, const char *name) {
    error error;
    const body *link = cast_find(&script->cast, name, 0, &error);
    cr_assert_not_null(link, "%s", error.message);
    return link;
}

Test(machine, the_commands_give_links_where_plane_trigonometry_puts_them) {
    write_arm("t,a,b\n0,0,0\n2,60,-120\n");
    scratch_write("show.yaml", DIGGER("boom: a, stick: b", ""));
    /* At 1 s the boom is 30° up and the stick 30° down, so the tip's cube is tilted by 30° too. */
    const double half = (cos(M_PI / 6) + 0.5) / 2;
    assert_point(mesh_extent("digger", "1").high, 6 * cos(M_PI / 6) + half, 0.5, 2 + half, 1e-6);
    assert_contains(cyclorama("poses", "show.yaml", "--body", "digger/tip", "--time", "0").out,
                    "\n0,6,0,1,1,0,0,0\n");
    const outcome checked = cyclorama("check", "show.yaml");
    cr_assert_null(strstr(checked.err, "warning"), "%s", checked.err);
    assert_contains(checked.out, "'stick', revolute, carries 'stick' on 'boom'; axis (0, -1, 0); limits "
                                 "-171.89° to 171.89°; from 'b', -120° to 0°");
    assert_contains(checked.out, "limits 0 m to 1 m; no column, so it stays at 0");
}

Test(machine, a_slide_takes_its_columns_unit_and_a_mimic_follows_its_leader) {
    write_arm("t,a,out (mm)\n0,90,250\n");
    const script *script =
        show_loaded(DIGGER("boom: a, reach: out", "position: [10, 0, 0], pivot: [0, 0, 1], "));
    assert_point(moved(link_of(script, "digger/blade"), 0, 1, 0, 0), 10 + cos(0.5), 0, 6.25 + sin(0.5),
                 1e-12);
}

Test(machine, a_continuous_joint_takes_the_short_way_and_one_with_stops_does_not) {
    write_arm("t,a\n0,170\n1,-170\n");
    assert_point(moved(link_of(show_loaded(DIGGER("swing: a", "")), "digger/tip"), 0.5, 0, 0, 0), -6, 0, 1,
                 1e-12);
    assert_point(moved(link_of(show_loaded(DIGGER("boom: a", "")), "digger/tip"), 0.5, 0, 0, 0), 6, 0, 1,
                 1e-12);
}

Test(machine, a_joint_past_its_limit_is_drawn_as_sent_and_reported) {
    write_arm("t,a\n0,0\n1,1\n2,1.5\n");
    const script *script = show_loaded(DIGGER("reach: a", ""));
    assert_point(moved(link_of(script, "digger/tip"), 2, 0, 0, 0), 7.5, 0, 1, 1e-12);
    assert_contains(warnings_of(script),
                    "'reach' of 'digger' is at 1.5 m at 2 s, past its limits of 0 m to 1 m");
    assert_contains(warnings_of(show_loaded(DIGGER("boom: a", ""))), "these degrees look like radians");
}

Test(machine, a_camera_and_a_load_ride_on_a_link) {
    write_arm("t,a\n0,0\n1,90\n");
    production *production = production_of(DIGGER(
        "swing: a", "") "- {name: load, model: hull.obj, up: z, parent: digger/tip, position: [0, 0, -1]}\n"
                        "cameras: [{name: c, aboard: digger/stick, position: [0, 0, 0.5]}]\n");
    const viewing viewing = viewing_at(production, 1);
    assert_point(pose_apply(viewing.frame.camera, (dvec3){1, 0, 0}), 0, 5, 1.5, 1e-12);
    size_t count;
    const scene_instance *drawn = viewing_instances(viewing, &count);
    cr_assert_eq(count, 3);
    assert_point(dvec3_from_floats(drawn[1].position), 0, 2, -0.5, 1e-6);
    assert_point(dvec3_from_floats(drawn[2].position), 0, 2, -1.5, 1e-6);
}

Test(machine, a_joint_or_link_that_is_not_there_is_refused_with_the_nearest) {
    write_arm("t,a\n0,0\n");
    const char *const cases[][2] = {
        {DIGGER("bom: a", ""), "show.yaml:2: 'digger' has no joint 'bom' that moves; did you mean 'boom'?"},
        {DIGGER("boom: a, boom: a", ""), "`joints` names 'boom' twice"},
        {DIGGER("boom: a", "") "cameras: [{name: c, aboard: digger/tipp}]",
         "show.yaml:3: 'digger' has no link 'tipp'; did you mean 'tip'?"},
        {DIGGER("boom: a", "parent: digger/tip, "), "would carry itself"},
        {DIGGER("boom: a", "up: y, "), "a URDF gives its own links"},
        {"bodies: [{name: a, model: arm.urdf, motion: {file: arm.csv, joints: {boom: a}}}]",
         "add `angles: degrees`"},
        {"bodies: [{name: a, model: arm.urdf, motion: {file: arm.csv, joints: [a]}}]",
         "as in `joints: {boom: a"},
        {"bodies: [{name: a, model: hull.obj, up: z, motion: {file: arm.csv, joints: {boom: a}}}]",
         "in the body's `links`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *refusal = production_refusal(cases[i][0]);
        assert_contains(refusal, cases[i][1]);
    }
}

Test(machine, named_nodes_turn_and_slide_along_their_own_axes_and_carry_their_children) {
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    bytes_write("crane.bin", corners, sizeof corners);
    /* Y is up. The jib stands 5 m up and is turned so that its x runs along the file's -z, which is left. */
    scratch_write(
        "crane.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":["
        "{\"name\":\"mast\",\"mesh\":0,\"children\":[1,4]},"
        "{\"name\":\"jib\",\"translation\":[0,5,0],\"rotation\":[0,0.70710678,0,0.70710678],\"children\":[2]}"
        ","
        "{\"name\":\"trolley\",\"translation\":[3,0,0],\"children\":[3]},{\"name\":\"hook\",\"mesh\":0},{"
        "\"name\":\"bone\"}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\",\"min\":[0,0,"
        "0],\"max\":[1,1,0]}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"uri\":\"crane.bin\","
        "\"byteLength\":36}]}");
    scratch_write("run.csv", "t,luff,out\n0,0,0\n1,90,2\n");
    scratch_write("show.yaml",
                  "bodies:\n- {name: c, model: crane.gltf, links: {trolley: {slides: x}, jib: {turns: z}},\n"
                  "   motion: {file: run.csv, angles: degrees, joints: {jib: luff, trolley: out}}}\n");
    assert_point(mesh_extent("c/trolley", "0").high, 0, 4, 6, 1e-5);
    const extent raised = mesh_extent("c", "1");
    assert_point(raised.low, 0, -1, 0, 1e-5);
    assert_point(raised.high, 1, 0, 11, 1e-5);
    assert_contains(
        warnings_of(show_loaded("bodies: [{name: c, model: crane.gltf, links: {bone: {turns: x}}}]")),
        "no mesh lies at or below the node 'bone'");
    assert_contains(show_refusal("bodies: [{name: c, model: crane.gltf, links: {jibb: ~}}]"),
                    "has no node 'jibb'; did you mean 'jib'?");
}

Test(machine, a_joint_whose_column_alone_has_no_data_is_named_on_the_screen) {
    write_arm("t,a,b\n0,0,0\n1,10,0\n2,20,0\n3,,0\n4,40,0\n5,50,0\n");
    production *production = production_of(DIGGER("boom: a, stick: b", ""));
    assert_silent_on(viewing_at(production, 1.5), "digger");
    assert_says(viewing_at(production, 3), "digger/boom");
    assert_says(viewing_at(production, 6), "digger");
    assert_silent_on(viewing_at(production, 6), "more");
}

Test(machine, two_machines_share_the_model_of_a_mesh_file) {
    scratch_write("r.urdf", ROBOT(LINK("a", VISUAL("<mesh filename=\"hull.obj\"/>", "") VISUAL(
                                                "<mesh filename=\"hull.obj\" scale=\"1 2 1\"/>", ""))));
    size_t count;
    const scene_instance *drawn = viewing_instances(
        viewing_at(production_of("bodies: [{name: a, model: r.urdf}, {name: b, model: r.urdf}]"), 0), &count);
    cr_assert(count == 4 && drawn[0].model == drawn[2].model && drawn[1].model == drawn[3].model);
    cr_assert_neq(drawn[0].model, drawn[1].model);
}

Test(machine, a_mimic_past_its_own_limit_is_reported) {
    scratch_write("arm.urdf", ROBOT(CUBE("base") LINK("boom", "") LINK("ram", "")
                                        JOINT("boom", "continuous", "base", "boom", "")
                                            JOINT("ram", "prismatic", "base", "ram",
                                                  "<limit lower=\"0\" upper=\"1\"/><mimic joint=\"boom\" "
                                                  "multiplier=\"2\" offset=\"0.5\"/>")));
    scratch_write("arm.csv", "t,a,b\n0,0,0\n1,10,90\n");
    cr_assert_null(strstr(warnings_of(show_loaded(DIGGER("boom: a", ""))), "limits"));
    assert_contains(warnings_of(show_loaded(DIGGER("boom: b", ""))),
                    "'ram' of 'digger' is at 3.6416 m at 1 s");
}

#include <stdio.h>

#include "common/memory.h"
#include "tests/support/machines.h"

#define SHOW(model) "bodies: [{name: r, model: " model "}]\n"
#define MESH(path, more) "<mesh filename=\"" path "\" " more "/>"

Test(urdf, primitives_have_their_sizes_and_sit_at_their_visual_origins) {
    scratch_write(
        "r.urdf",
        ROBOT(LINK("box", VISUAL("<box size=\"1 2 4\"/>",
                                 "<origin xyz=\"10 0 0\" rpy=\"1.5707963268 0 1.5707963268\"/>"))
                  LINK("can", VISUAL("<cylinder radius=\"0.5\" length=\"3\"/>", "")) LINK(
                      "ball", VISUAL("<sphere radius=\" 2 \"/>",
                                     "") "<collision><geometry><box size=\"9 9 9\"/></geometry></collision>")
                      JOINT("a", "fixed", "box", "can", "")
                          JOINT("b", "fixed", "can", "ball", "<origin xyz=\"0 0 5\"/>")));
    scratch_write("show.yaml", SHOW("r.urdf"));
    /* Rz(90°)·Rx(90°) takes x to y, y to z and z to x. */
    assert_point(mesh_extent("r/box", "0").high, 12, 0.5, 1, 1e-6);
    assert_point(mesh_extent("r/can", "0").low, -0.5, -0.5, -1.5, 1e-6);
    assert_point(mesh_extent("r/ball", "0").high, 2, 2, 7, 1e-6);
}

Test(urdf, a_mesh_is_scaled_along_each_axis_and_keeps_its_coordinates_whatever_its_up_axis) {
    scratch_write(
        "part.dae",
        "<COLLADA version=\"1.4.1\"><asset><unit meter=\"0.01\"/><up_axis>Y_UP</up_axis></asset>"
        "<library_geometries><geometry id=\"g\"><mesh><source id=\"p\"><float_array id=\"a\" count=\"9\">"
        "100 0 0 0 200 0 0 0 300</float_array><technique_common><accessor source=\"#a\" count=\"3\" "
        "stride=\"3\"><param name=\"X\" type=\"float\"/><param name=\"Y\" type=\"float\"/><param name=\"Z\" "
        "type=\"float\"/></accessor></technique_common></source><vertices id=\"v\"><input "
        "semantic=\"POSITION\" source=\"#p\"/></vertices><triangles count=\"1\"><input semantic=\"VERTEX\" "
        "source=\"#v\" offset=\"0\"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>"
        "<library_visual_scenes><visual_scene id=\"s\"><node><instance_geometry url=\"#g\"/></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene "
        "url=\"#s\"/></scene></COLLADA>");
    scratch_write("r.urdf", ROBOT(LINK("a", VISUAL(MESH("part.dae", "scale=\"2 -1 0.5\""), ""))));
    scratch_write("show.yaml", SHOW("r.urdf, scale: 10"));
    const extent extent = mesh_extent("r", "0");
    assert_point(extent.low, 0, -20, 0, 1e-5);
    assert_point(extent.high, 20, 0, 15, 1e-5);
}

Test(urdf, a_package_is_found_around_the_file_beside_it_renamed_or_by_the_environment) {
    const char *const places[] = {"w/src/parts", "w/src/robot", "elsewhere/parts"};
    scratch_write("w/src/robot/urdf/r.urdf",
                  ROBOT(LINK("a", VISUAL(MESH("package://parts/meshes/a.obj", ""), ""))));
    g_setenv("ROS_PACKAGE_PATH", scratch_path("elsewhere"), true);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const double size = (double)i + 1;
        const char *path =
            box_write(phrase_of("%s/meshes/a.obj", places[i]).text, (dvec3){0}, (dvec3){size, 1, 1});
        assert_point(show_loaded(SHOW("w/src/robot/urdf/r.urdf"))->cast.bodies->high, size, 1, 1, 1e-6);
        remove(path);
    }
    assert_contains(show_refusal(SHOW("w/src/robot/urdf/r.urdf")),
                    "r.urdf:3: the mesh package://parts/meshes/a.obj of the link 'a' is missing");
}

Test(urdf, a_material_paints_only_a_mesh_that_has_none_of_its_own) {
    box_write("plain.obj", (dvec3){0}, (dvec3){1, 1, 1});
    scratch_write("own.mtl", "newmtl m\nKd 0 0 1\n");
    scratch_write("own.obj", "mtllib own.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch_write("r.urdf",
                  ROBOT(LINK("a", VISUAL(MESH("plain.obj", ""), "<material name=\"rust\"/>") VISUAL(
                                      MESH("own.obj", ""),
                                      "<material name=\"rust\"/>")) "<material name=\"rust\"><color rgba=\"1 "
                                                                    "0.2 0 1\"/></material>"));
    size_t count;
    const scene_instance *drawn = viewing_instances(viewing_at(production_of(SHOW("r.urdf")), 0), &count);
    cr_assert_eq(count, 2);
    cr_assert(drawn[0].flags & SCENE_PAINTED && !(drawn[1].flags & SCENE_PAINTED));
    cr_assert_eq(colour_pack(drawn[0].colour), 0xff3300ff);
}

Test(urdf, a_faulty_file_is_refused_by_line_and_name) {
    const char *const cases[][2] = {
        {ROBOT(CUBE("a") CUBE("b") JOINT("j", "fixed", "a", "b", "") JOINT("k", "fixed", "b", "a", "")),
         "r.urdf:6: the joint 'k' closes a loop: the link 'a' would carry itself"},
        {ROBOT(CUBE("a") CUBE("b") CUBE("c") JOINT("j", "fixed", "a", "c", "")
                   JOINT("k", "fixed", "b", "c", "")),
         "r.urdf:7: the joint 'k' closes a loop: the link 'c' is already the child of 'j'"},
        {ROBOT(CUBE("a") CUBE("b") JOINT("j", "continuous", "a", "b", "<mimic joint=\"j\"/>")),
         "'j' would mimic itself"},
        {ROBOT(CUBE("a") CUBE("b") JOINT("j", "continuous", "a", "b", "<mimic joint=\"k\"/>")),
         "mimics 'k', which is no joint"},
        {ROBOT(CUBE("a") CUBE("b")), "r.urdf:4: no joint connects the link 'b' with 'a'"},
        {ROBOT(CUBE("a") CUBE("a")), "r.urdf:4: there is already a link 'a'"},
        {ROBOT(CUBE("a") CUBE("boom") JOINT("j", "fixed", "a", "bom", "")), "did you mean 'boom'?"},
        {ROBOT(CUBE("a") CUBE("b") JOINT("j", "hinge", "a", "b", "")), "`type` of the joint 'j' is 'hinge'"},
        {ROBOT(CUBE("a") CUBE("b") JOINT("j", "revolute", "a", "b", "<axis xyz=\"0 0 0\"/>")),
         "has no direction"},
        {ROBOT(CUBE("a") CUBE("b") JOINT("j", "fixed", "a", "b", "<origin xyz=\"0,5 0 0\"/>")),
         "r.urdf:5: `xyz` of <origin> is '0,5 0 0'"},
        {ROBOT(LINK("a", VISUAL(MESH("gone.stl", ""), ""))),
         "r.urdf:3: the mesh gone.stl of the link 'a' is missing"},
        {ROBOT(LINK("a", VISUAL("<capsule/>", ""))), "has no shape"},
        {ROBOT(LINK("a", "")), "nothing to draw"},
        {ROBOT("<link name=\"a\">\n"), "r.urdf:4: the XML is broken"},
        {"<sdf/>", "starts with <robot>, not 'sdf'"},
        {"", "r.urdf:1: "},
        {ROBOT(CUBE("a") "<xacro:include filename=\"b\"/>"), "r.urdf:4: this is a xacro file"},
        {ROBOT(LINK("a", VISUAL("<sphere radius=\"${r}\"/>", ""))), "r-plain.urdf'`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("r.urdf", "%s", cases[i][0]);
        const char *refusal = show_refusal(SHOW("r.urdf"));
        assert_contains(refusal, cases[i][1]);
    }
}

Test(urdf, xacro_is_refused_with_its_command_and_what_it_has_expanded_is_read) {
#define WITH_NAMESPACE(contents) "<robot xmlns:xacro=\"http://www.ros.org/wiki/xacro\">" contents "</robot>"
    scratch_write("r.urdf.xacro", WITH_NAMESPACE("<xacro:property name=\"a\" value=\"1\"/>"));
    scratch_write("show.yaml", SHOW("r.urdf.xacro"));
    const outcome run = cyclorama("check", "show.yaml");
    cr_assert_eq(run.status, 1);
    assert_contains(run.err, "`xacro 'r.urdf.xacro' > 'r.urdf'`");
    scratch_write("r.urdf", "\xef\xbb\xbf" WITH_NAMESPACE("<!-- <xacro:include/> -->\r\n" CUBE("a")));
    cr_assert_eq(show_loaded(SHOW("r.urdf"))->cast.bodies->facts.triangle_count, 12);
}

Test(urdf, a_bad_encoding_gets_one_message) {
    scratch_write("r.urdf", "<?xml version=\"1.0\" encoding=\"EUC-KR\"?>\n<robot name=\"\xff\xff\"/>\n");
    scratch_write("show.yaml", SHOW("r.urdf"));
    const outcome refused = cyclorama("poses", "show.yaml", "--body", "r", "--time", "0");
    cr_assert_eq(refused.status, 1);
    assert_contains(refused.err, "r.urdf");
    cr_assert_null(strstr(refused.err, "encoding error :"), "%s", refused.err);
}

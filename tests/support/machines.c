#include "tests/support/machines.h"

const scene_instance *viewing_instances(viewing viewing, size_t *count) {
    *count = viewing.state->instances.len / sizeof(scene_instance);
    return (const scene_instance *)viewing.state->instances.data;
}

extent mesh_extent(const char *body, const char *time) {
    const outcome run = cyclorama("mesh", "show.yaml", "--body", body, "--time", time, "--out", "out.obj");
    cr_assert_eq(run.status, 0, "%s", run.err);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(scratch_path("out.obj"), &text, NULL, NULL));
    extent extent = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (char *at = text; (at = strstr(at, "\nv "));) {
        dvec3 point;
        point.x = g_ascii_strtod(at + 2, &at);
        point.y = g_ascii_strtod(at, &at);
        point.z = g_ascii_strtod(at, &at);
        extent.low = dvec3_min(extent.low, point), extent.high = dvec3_max(extent.high, point);
    }
    return extent;
}

#include "tests/support/shows.h"

#include <zlib.h>

static script current;

const char *box_write(const char *name, dvec3 low, dvec3 high) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int corner = 0; corner < 8; corner++)
        g_string_append_printf(text, "v %.9g %.9g %.9g\n", corner & 1 ? high.x : low.x,
                               corner & 2 ? high.y : low.y, corner & 4 ? high.z : low.z);
    return scratch_write(name, "%sf 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n",
                         text->str);
}

const char *bytes_write(const char *name, const void *bytes, size_t size) {
    gzFile stream = gzopen(scratch_write(name, "%s", ""), g_str_has_suffix(name, ".gz") ? "wb" : "wbT");
    cr_assert_eq(gzfwrite(bytes, 1, size, stream), size);
    cr_assert_eq(gzclose(stream), Z_OK);
    return scratch_path(name);
}

static bool load(const char *text, error *error) {
    script_clear(&current);
    if (!g_file_test(scratch_path("hull.obj"), G_FILE_TEST_EXISTS))
        box_write("hull.obj", (dvec3){-5, -1, -1}, (dvec3){5, 1, 1});
    return script_load(&current, config_read(scratch_write("show.yaml", "%s", text), &show_section, error),
                       NULL, error);
}

const script *show_loaded(const char *text) {
    error error;
    cr_assert(load(text, &error), "%s", error.message);
    return &current;
}

const char *show_refusal(const char *text) {
    error error;
    cr_assert_not(load(text, &error), "this was accepted: %s", text);
    return g_intern_string(error.message);
}

const char *warnings_of(const script *script) {
    g_autofree char *text = g_strjoinv("\n", (char **)script->intake.warnings->pdata);
    return g_intern_string(text);
}

const char *ship_show(const char *table, const char *motion_keys) {
    if (table)
        scratch_write("run.csv", "%s", table);
    g_autofree char *text =
        g_strdup_printf("bodies:\n- {name: ship, model: hull.obj, up: z,\n   motion: {%s%s}}\n",
                        table ? "file: run.csv, " : "", motion_keys);
    return g_intern_string(text);
}

void assert_point_at(dvec3 got, dvec3 want, double tolerance, const char *file, int line) {
    cr_assert(dvec3_length(dvec3_sub(got, want)) <= tolerance,
              "%s:%d: (%.12g, %.12g, %.12g) is not (%.12g, %.12g, %.12g)", file, line, got.x, got.y, got.z,
              want.x, want.y, want.z);
}

dvec3 moved(const body *body, double time, double x, double y, double z) {
    return pose_apply(body_pose_at(body, time), (dvec3){x, y, z});
}

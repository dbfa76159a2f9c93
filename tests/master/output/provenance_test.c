#include "tests/support/shows.h"

Test(provenance, a_still_carries_hashes_that_sha256sum_accepts) {
    box_write("models/hull.obj", (dvec3){-5, -1, -1}, (dvec3){5, 1, 1});
    scratch_write("rig.yaml", "channels: {name: c, resolution: [32, 18], corners: [[2, 1, 1], [2, -1, 1], "
                              "[2, 1, 2]]}\neye: [0, 0, 1.5]");
    scratch_write("shows/run.csv", "t,x\n0,0\n1,1\n");
    scratch_write("shows/a.yaml", "bodies: {name: a, model: ../models/hull.obj, up: z, motion: {file: "
                                  "run.csv, time: t, position: [x, ~, ~]}}");
    const outcome rendered =
        cyclorama("render", "shows/a.yaml", "--rig", "rig.yaml", "--time", "0.5", "--out", "out");
    cr_assert_eq(rendered.status, 0, "%s", rendered.err);

    g_autofree char *png = NULL;
    gsize size;
    cr_assert(g_file_get_contents(scratch_path("out/c.png"), &png, &size, NULL));
    cr_assert(memmem(png, size, "tEXtShowTime\0000.5", 16));
    const char *chunk = memmem(png, size, "tEXtInputs", 11);
    cr_assert_not_null(chunk);
    scratch_write("shows/sums", "%.*s", (unsigned char)chunk[-2] * 256 + (unsigned char)chunk[-1] - 7,
                  chunk + 11);
    const outcome checked = command_run(
        (const char *[]){"/usr/bin/env", "-C", "shows", "LC_ALL=C", "sha256sum", "--check", "sums", NULL});
    cr_assert_str_eq(checked.out, "a.yaml: OK\nrun.csv: OK\n../models/hull.obj: OK\n../rig.yaml: OK\n");
}

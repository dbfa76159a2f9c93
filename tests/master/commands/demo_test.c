#include <criterion/criterion.h>
#include <glib.h>
#include <stb_image.h>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

Test(demo, every_listed_example_plays_from_another_folder_and_leaves_a_picture) {
    scratch_write("rig.yaml", "eye: [0, 0, 0]\nsamples: 1\nchannels: {name: c, resolution: [96, 54], "
                              "corners: [[1, 1, -1], [1, -1, -1], [1, 1, 0.4]]}\n");
    g_auto(GStrv) lines = g_strsplit(cyclorama("demo", "--list").out, "\n  ", -1);
    cr_assert_geq(g_strv_length(lines), 6);
    for (char **name = lines + 1; *name; name++) {
        *strchr(*name, ' ') = 0;
        const outcome played =
            cyclorama("demo", *name, "--rig", "rig.yaml", "--duration", "0", "--out", *name);
        cr_assert_eq(played.status, 0, "%s", played.err);
        g_autofree char *picture = g_build_filename(*name, "panorama.png", NULL);
        assert_contains(played.out, picture);
        int width;
        cr_assert(stbi_info(scratch_path(picture), &width, NULL, NULL) && width == 96);
    }
}

Test(demo, it_passes_its_address_and_camera_on_to_the_run) {
    const outcome served = cyclorama("demo", "slosh", "--listen", "nowhere");
    cr_assert_neq(served.status, 0);
    assert_contains(served.err, "nowhere");
    assert_contains(cyclorama("demo", "slosh", "--camera", "frunt").err, "there is no camera 'frunt'");
}

Test(demo, a_misspelt_example_is_bad_usage) {
    const outcome refused = cyclorama("demo", "fery");
    cr_assert_eq(refused.status, 2);
    assert_contains(refused.err, "ferry");
}

#include "tests/bench/draw/settings.h"

#include <glib.h>

#include "common/memory.h"
#include "tests/bench/commands/inputs.h"
#include "tests/support/scratch.h"

#define DEMO "configs/ferry/ferry.yaml"
#define SPHERE                                                                                               \
    "screen: {shape: sphere, radius: 2.5, centre: [0, 0, 1.25], elevation: [-24.455, 24.455]}\n"             \
    "eye: [0, 0, 1.7]\n"

/* Bands of the reference sphere, side by side. The one ahead is `centre`. */
static const char *write_bands(const char *name, const char *top, int count, int degrees, const char *keys) {
    g_autoptr(GString) text = g_string_new(SPHERE);
    g_string_append_printf(text, "%schannels:\n", top);
    for (int i = -count / 2; i < count - count / 2; i++) {
        g_autofree char *channel = i ? g_strdup_printf("at%d", i * degrees) : g_strdup("centre");
        g_string_append_printf(text, "  - {name: %s, azimuth: [%d, %d], %s}\n", channel,
                               i * degrees - degrees / 2, i * degrees + degrees / 2, keys);
    }
    return scratch_write(name, "%s", text->str);
}

/* The demo's last key is its cameras. */
static const char *write_bridge(void) {
    g_autofree char *demo = NULL, *built = g_canonicalize_filename("build", NULL);
    g_assert_true(g_file_get_contents(DEMO, &demo, NULL, NULL));
    g_autoptr(GString) text = g_string_new(demo);
    g_string_replace(text, "../../build", built, 0);
    return scratch_write(
        "bridge.yaml", "%s  - {name: bridge, aboard: ferry, position: [41, -9, 14], attitude: [0, 0, 135]}\n",
        text->str);
}

static const char *write_hull(void) {
    inputs_write_hull(scratch_path("hull.stl"), 10);
    scratch_write("roll.csv", "time,roll,pitch,yaw\n0,0,0,0\n100,60,0,0\n");
    return scratch_write("hull.yaml",
                         "sky: {}\nsea: {level: 0}\nbodies:\n"
                         "  - {name: ship, model: hull.stl, up: z, motion: {file: roll.csv, attitude: [roll, "
                         "pitch, yaw], angles: degrees}}\n"
                         "cameras: [{name: alongside, follow: ship, position: [10, -70, 17]}]\n");
}

const setting *settings_usual(void) {
    const char *large = write_bands("4k.yaml", "", 3, 60, "resolution: [3840, 2160]");
    const char *ring = write_bands("ring.yaml", "", 12, 30, "resolution: [1200, 1920]");
    const char *tracked = write_bands(
        "tracked.yaml", "tracking: {format: dtrack, body: 0, origin: [0, 0, 0], forward: y, up: z}\n", 3, 60,
        "resolution: [3840, 1080], stereo: side-by-side");
    const setting settings[] = {
        {"demo", DEMO, NULL, NULL, {0.3, 0.8}, "centre", .is_studied = true},
        {"bare sea", "tests/bench/room/sea.yaml", NULL, NULL, {0}, "centre", false},
        {"1M triangles", "build/demo/ferry-fine.yaml", NULL, NULL, {0.3, 0.8}, "centre", .is_studied = true},
        {"5M triangles", write_hull(), NULL, NULL, {0.3, 0.8}, "centre", false},
        {"4K", DEMO, "orbit", large, {0.55}, "centre", false},
        {"ring of twelve", DEMO, "orbit", ring, {0.55}, "centre", false},
        {"dome", DEMO, "orbit", "configs/rigs/dome.yaml", {0.15, 0.55}, "dome", false},
        {"tracked stereo", DEMO, "orbit", tracked, {0.55}, "centre", false},
        {"untracked stereo", DEMO, "orbit", "configs/rigs/stereo.yaml", {0.55}, "centre", false},
        {"exercise", "configs/naval/naval.yaml", "group", NULL, {0.15, 0.55}, "centre", false},
        {"under water", "configs/lift/lift.yaml", "diver", NULL, {0.15, 0.55}, "centre", false},
        {"cab", "configs/excavator/replay.yaml", "cab", NULL, {0.15, 0.55}, "centre", false},
        {"bridge close up", write_bridge(), "bridge", NULL, {0.05, 0.3}, "centre", false},
        {"vertex animation", "configs/slosh/slosh.yaml", "front", NULL, {0.15, 0.55}, "centre", false},
        {"planetarium", "configs/planetarium/planetarium.yaml", NULL, NULL, {0.15, 0.8}, "centre", false},
        {"flat walls", DEMO, "orbit", "configs/rigs/cave.yaml", {0.15, 0.55}, "front", false},
        {"empty show",
         scratch_write("empty.yaml", "background: \"#000000\"\n"),
         NULL,
         NULL,
         {0},
         "centre",
         false},
        {0},
    };
    static setting kept[COUNT_OF(settings)];
    return memcpy(kept, settings, sizeof settings);
}

setting setting_for(const char *show) {
    return (setting){show, show, NULL, NULL, {0.3, 0.8}, "centre", .is_studied = true};
}

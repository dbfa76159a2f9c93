#include <stdio.h>

#include "common/log.h"
#include "master/commands/command.h"
#include "master/config/pending_file.h"
#include "master/config/words.h"
#include "master/import/table/units.h"
#include "master/output/bake/oven.h"

#define USUAL_RATE_HZ 30

static bool check_options(const invocation *invocation, error *error) {
    const double rate_hz = option_number(invocation, "fps", USUAL_RATE_HZ);
    if (!clip_is_baked(option_text(invocation, "out")))
        return fail_at(error, option_text(invocation, "out"), 0,
                       "a baked video is Matroska; give --out a name that ends with .mkv");
    if (rate_hz < ANIMATION_SLOWEST_HZ || rate_hz > ANIMATION_FASTEST_HZ)
        return fail(error, "--fps must be from %g to %d", ANIMATION_SLOWEST_HZ, ANIMATION_FASTEST_HZ);
    if (option_number(invocation, "tolerance", 1) == 0)
        return fail(error, "--tolerance must be more than 0; leave it out for all 16 bits");
    if (option_flag(invocation, "units") && clip_is_baked(invocation->operands[0]))
        return fail(error, "%s is baked already, in metres; leave out --units", invocation->operands[0]);
    return !option_flag(invocation, "tolerance") || !option_flag(invocation, "export-8bit") ||
           fail(error, "--export-8bit has a fixed precision; leave out --tolerance");
}

/* Of the three files of an export too, which all have the video's stem. */
static bool check_outputs(const oven_order *order, bool as_grid, const intake *intake, error *error) {
    g_autofree char *mesh = g_strdup_printf("%.*sobj", (int)strlen(order->path) - 3, order->path);
    return intake_check_not_input(intake, order->path, error) &&
           (!as_grid || intake_check_not_input(intake, mesh, error));
}

static void report(const clip *clip, const oven_order *order, const oven_result *result) {
    const size_t frames = clip->timing.frame_count, vertices = clip->fabric.vertex_count;
    printf("%s: %zu frame%s at %g a second, of %zu vertices at %zu moving points\n", order->path, frames,
           plural(frames), clip->timing.rate_hz, vertices, clip->fabric.point_count);
    if (result->grid)
        printf("grid: %d\nmin: [%.9g, %.9g, %.9g]\nmax: [%.9g, %.9g, %.9g]\n", result->grid,
               result->low.x + 0.0, result->low.y + 0.0, result->low.z + 0.0, result->high.x + 0.0,
               result->high.y + 0.0, result->high.z + 0.0);
    printf("largest error: %.6f mm\n", result->error_m * 1e3);
    printf("size: %" G_GUINT64_FORMAT " bytes, which is %.3f for each vertex in each frame\n", result->bytes,
           (double)result->bytes / (double)vertices / (double)frames);
}

static bool bake(const invocation *invocation, error *error) {
    const oven_order order = {option_text(invocation, "out"), option_flag(invocation, "force"),
                              option_number(invocation, "tolerance", 0) / 1e3};
    const bool as_grid = option_flag(invocation, "export-8bit");
    int up = MODEL_FROM_FILE, units = MODEL_FROM_FILE;
    if (!check_options(invocation, error) || !option_choice(invocation, "up", model_axis_names, &up, error) ||
        !option_choice(invocation, "units", length_unit_names, &units, error) ||
        !pending_file_check(order.path, order.replaces, error))
        return false;

    const show_animation keys = {.name = option_text(invocation, "animation"),
                                 .rate_hz = option_number(invocation, "fps", 0)};
    const clip_request request = {
        invocation->operands[0], &keys, USUAL_RATE_HZ,
        units == MODEL_FROM_FILE ? 0 : unit_apply(unit_find(length_unit_names[units]), 1)};
    intake intake = intake_make();
    clip clip;
    oven_result result;
    bool done = clip_open(&clip, &request, &intake, error) && check_outputs(&order, as_grid, &intake, error);
    if (done) {
        clip.up = up == MODEL_FROM_FILE ? clip.up : up;
        if (clip.up == MODEL_FROM_FILE)
            intake_warn(
                &intake, request.path, 0,
                "OBJ does not say which way is up, so z is taken; give --up z, or --up y as from Blender");
        intake_log_warnings(&intake);
        log_line("%s: baking %s", request.path, clip.account);
        done = (as_grid ? oven_export_grid : oven_bake)(&clip, &order, &result, error);
    }
    if (done)
        report(&clip, &order, &result);
    clip_clear(&clip);
    intake_clear(&intake);
    return done;
}

const command command_bake = {
    .name = "bake",
    .summary = "store a deforming model, or numbered files such as f%03d.obj, as one video",
    .operands = {"MODEL"},
    .options = {{"out", "F.mkv", "the video to write", OPTION_TEXT, true},
                {"animation", "NAME", "which of the model's, by name or number (default: the first)",
                 OPTION_TEXT, false},
                {"fps", "N", "frames a second (default: 30)", OPTION_AMOUNT, false},
                {"tolerance", "MM", "the error to allow, for a smaller file (default: all 16 bits)",
                 OPTION_AMOUNT, false},
                {"up", "AXIS", "the model's up axis (default: its format's)", OPTION_TEXT, false},
                {"units", "UNIT", "the model's unit (default: its own, or metres)", OPTION_TEXT, false},
                {"export-8bit", NULL, "write 8-bit positions for game engines, with F.obj and F.yaml",
                 OPTION_FLAG, false},
                {"force", NULL, "replace files that are there", OPTION_FLAG, false}},
    .run = bake,
};

/* Any bytes as an exercise, in each format. What is accepted must make a pack that a slave accepts, and can
 * search. */
#include <sys/mman.h>
#include <unistd.h>

#include "common/memory.h"
#include "master/play/fleet.h"
#include "master/play/script.h"
#include "slave/scene/census.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const key_sets[] = {
    "angles: degrees, trail: 60",
    "format: nmea, hold: 30",
    "format: acmi, gap: 1, trail: 2",
    "id: 2, time: 1, x: 3, y: 4, heading: 5, angles: radians, decimal: point",
};

static void play(const script *script, const bundle *pack) {
    const fleet *fleet = script->cast.fleets;
    g_free(fleet_account(fleet));
    const uint32_t first = g_array_index(fleet->exercise.stints, scene_stint, 0).member;
    const body *body =
        cast_find(&script->cast, reports_object_at(&fleet->exercise.reports, first)->id, 0, &(error){0});
    catalogue catalogue;
    g_assert(catalogue_read(&catalogue, pack, &(error){0}));
    census census = census_make(&catalogue);
    const lens lens = {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, .low = {-9, -9}, .high = {9, 9}};
    for (int step = 0; step <= 4; step++) {
        const double time = script->cast.start + (script->cast.end - script->cast.start) * step / 4;
        census_take(&census, &(frame){.show_time = time, .camera.position = {-100, 0, 0}}, &lens, NULL, 0);
        const pose at = body ? body_pose_at(body, time) : (pose){.rotation = DQUAT_IDENTITY};
        g_assert(isfinite(dvec3_length(at.position)) &&
                 fabs(dquat_mul(at.rotation, dquat_inverse(at.rotation)).w - 1) < 1e-9);
    }
    census_clear(&census);
    catalogue_clear(&catalogue);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static int file = -1;
    file = file < 0 ? memfd_create("exercise", 0) : file;
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size)
        abort();
    for (size_t i = 0; i < COUNT_OF(key_sets); i++) {
        g_autofree char *text =
            g_strdup_printf("{north: y, exercises: {file: /proc/self/fd/%d, %s}}", file, key_sets[i]);
        error error;
        script script;
        pack_builder *builder = pack_begin();
        const bool loads = script_load(
            &script, config_parse("fuzz.yaml", text, strlen(text), &show_section, &error), builder, &error);
        bundle pack = pack_finish(builder);
        if (loads)
            play(&script, &pack);
        bundle_clear(&pack);
        script_clear(&script);
    }
    return 0;
}

/* Any bytes as a motion file, under each format and several sets of keys. What is accepted must be a sound
 * track. */
#include <sys/mman.h>
#include <unistd.h>

#include "common/memory.h"
#include "master/import/motion/mooring.h"
#include "master/import/motion/series.h"
#include "master/import/motion/track.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const key_sets[] = {
    "time: 1, position: [2, 3, 4]",
    "time: 1, attitude: [2, ~, ~], angles: degrees, overlap: sort, missing: [NaN, -1]",
    "position: [x, y, -z], attitude: [5, 6, 7], angles: radians, order: zxz, axes: ned, decimal: comma",
    "time: 1, quaternion: [2, 3, 4, 5], overlap: later, froude: 68, time_unit: ms, decimal: point",
    "format: reef3d",
    "format: openfoam",
    "format: openfast",
    "format: moordyn",
    "format: tum",
};

static void check_track(const track *track) {
    const samples *samples = &track->samples;
    g_assert(samples->count > 0);
    for (size_t i = 0; i < samples->count; i++) {
        const double time = samples_time(samples, i);
        g_assert(isfinite(time) && (i == 0 || time > samples_time(samples, i - 1)));
        g_assert(samples_coverage(samples, time) == DATA_PRESENT);
        const pose at = track_pose_at(track, time + 0.001);
        const dquat norm = dquat_mul(at.rotation, dquat_inverse(at.rotation));
        g_assert(isfinite(dvec3_length(at.position)) && fabs(norm.w - 1) < 1e-9);
    }
}

static void read_every_way(const show_motion *keys) {
    intake intake = intake_make();
    error error;
    recording *recording = recording_open(keys, &intake, &error);
    if (recording) {
        track *track = track_read(recording, &error);
        if (track)
            check_track(track);
        track_free(track);
        series_free(series_read(recording, &(config_column){.number = 2, .file = ""}, &error));
        format_recognise(recording_table(recording, 0));
    }
    recording_free(recording);
    if (keys->format == FORMAT_MOORDYN)
        mooring_free(mooring_read(keys, &intake, &error));
    intake_clear(&intake);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static int file = -1;
    static config *configs[COUNT_OF(key_sets)];
    if (file < 0) {
        file = memfd_create("table", 0);
        for (size_t i = 0; i < COUNT_OF(key_sets); i++) {
            g_autofree char *text = g_strdup_printf("{file: /proc/self/fd/%d, %s}", file, key_sets[i]);
            configs[i] = config_parse("fuzz.yaml", text, strlen(text), &motion_section, &(error){0});
        }
    }
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size)
        abort();
    /* A seed is a plain file, so its size picks the keys; the sum of its bytes picks a second set. */
    size_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += data[i];
    read_every_way(config_root(configs[size % COUNT_OF(key_sets)]));
    read_every_way(config_root(configs[sum % COUNT_OF(key_sets)]));
    return 0;
}

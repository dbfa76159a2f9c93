/* Any bytes as a run of datagrams, one to a line, for motions that take text, JSON and packed fields.
 * Whatever is played must be a sound pose, and whatever is kept must open as a table. */
#include <math.h>

#include "common/memory.h"
#include "master/live/inbox.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const key_sets[] = {
    "time: 1, position: [2, 3, 4], attitude: [5, 6, 7], angles: degrees, order: zyx",
    "position: [x, -y, 'p[2]'], missing: [NaN, '-'], delay: 0",
    "columns: [id, t, x], where: {column: id, is: 7}, position: [x, ~, ~], decimal: comma",
    "quaternion: [1, 2, 3, 4], froude: 68",
    "format: openfast",
    "packed: [uint8 t, int16 x, pad, float y, double z], byte_order: big, position: [x, y, z]",
};

static void keep(void *user, feed *feed, cell line, bool starts_run) {
    GString *table = user;
    if (starts_run)
        g_string_assign(table, feed_head(feed));
    g_assert(memchr(line.text, '\n', line.length) == line.text + line.length - 1);
    g_string_append_len(table, line.text, (gssize)line.length);
}

static void check_track(const track *track, double show_time) {
    const samples *samples = &track->samples;
    for (size_t i = 1; i < samples->count; i++)
        g_assert(*samples_row(samples, i) > *samples_row(samples, i - 1));
    const pose at = track_pose_at(track, show_time);
    const dquat norm = dquat_mul(at.rotation, dquat_inverse(at.rotation));
    g_assert(isfinite(show_time) && isfinite(dvec3_length(at.position)) && fabs(norm.w - 1) < 1e-9);
}

static void play(const show_motion *keys, const char *text, size_t size) {
    intake intake = intake_make();
    error error;
    recording *recording = recording_open(keys, &intake, &error);
    track *track = track_read(recording, &error);
    series *series = series_read(recording, &(config_column){.number = 2, .file = ""}, &error);
    g_assert(track && series);
    g_autoptr(GString) kept = g_string_new(NULL);
    feed *lead = NULL, *feed = recording_feed(recording);
    feed_start(feed, (feed_listener){keep, kept});
    inbox inbox = inbox_make(keys);
    inbox.malformed = 1; /* so that none is logged */
    inbox.is_datagrams = size % 2;
    g_ptr_array_add(inbox.feeds, feed);

    double wall_s = 1, show_time = 0;
    for (const char *at = text, *end; at < text + size; at = end + 1) {
        end = memchr(at, '\n', (size_t)(text + size + 1 - at));
        inbox_deliver(&inbox, (cell){at, (size_t)(end - at)}, keys->packed.count, wall_s);
        wall_s += (double)((end - at) % 4) * 0.06;
        feed_advance(feed, wall_s);
        feeds_cue(intake.feeds, wall_s, &lead, &show_time);
        check_track(track, show_time);
        g_assert(isfinite(series_at(series, show_time)));
    }
    feed_flush(feed, false);
    if (kept->len) {
        table *table =
            recording_parse_table(keys, "kept", g_string_free_to_bytes(g_steal_pointer(&kept)), &error);
        g_assert(table);
        table_free(table);
    }
    inbox_clear(&inbox);
    series_free(series), track_free(track), recording_free(recording);
    intake_clear(&intake);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static config *configs[COUNT_OF(key_sets)];
    char *text = allocate(size + 2, 1);
    memcpy(text, data, size);
    text[size] = '\n';
    /* The first byte picks the keys. */
    const size_t set = (uint8_t)*text % COUNT_OF(key_sets);
    const phrase keys = phrase_of("{listen: 9000, %s}", key_sets[set]);
    if (!configs[set])
        configs[set] = config_parse("fuzz.yaml", keys.text, strlen(keys.text), &motion_section, &(error){0});
    if (size)
        play(config_root(configs[set]), text + 1, size - 1);
    free(text);
    return 0;
}

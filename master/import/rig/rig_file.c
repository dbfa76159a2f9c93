#include "master/import/rig/rig_file.h"

#include <glib.h>

#include "common/log.h"
#include "master/import/calibration/points_file.h"
#include "master/import/rig/rig_keys.h"
#include "master/import/rig/tracking_keys.h"
#include "master/room/footprint.h"

/* Windows that share pixels would hide one another. */
static bool share_a_monitor(const channel_keys *a, const channel_keys *b) {
    if (!channel_has_outlet(a) || !channel_has_outlet(b) || a->monitor != b->monitor)
        return false;
    for (size_t axis = 0; axis < 2 && key_given(a, area) && key_given(b, area); axis++)
        if (a->area[axis] + a->area[axis + 2] <= b->area[axis] ||
            b->area[axis] + b->area[axis + 2] <= a->area[axis])
            return false;
    return true;
}

static bool check_pair(const channel_keys *earlier, const channel_keys *channel, error *error) {
    if (g_str_equal(earlier->name, channel->name))
        return fail_at_key(error, channel, name, "line %d already has a channel '%s'; rename one",
                           earlier->place.line, channel->name);
    return !share_a_monitor(earlier, channel) ||
           fail_at_key(error, channel, monitor,
                       "channel '%s' would hide '%s' on monitor %d; give each its own `monitor`, or an "
                       "`area` that the other does not touch",
                       channel->name, earlier->name, channel->monitor);
}

static bool finish_rig(void *fields, error *error) {
    const rig_keys *keys = fields;
    if (keys->samples & (keys->samples - 1))
        return fail_at_key(error, keys, samples, "`samples` is %d; write 1, 2, 4, 8 or 16", keys->samples);
    if (strlen(keys->name) >= RIG_TITLE_LIMIT)
        return fail_at_key(error, keys, name, "`name` is longer than %d bytes; shorten it",
                           RIG_TITLE_LIMIT - 1);
    for (size_t i = 0; i < keys->channels.count; i++) {
        const channel_keys *channel = &keys->channels.items[i];
        for (const channel_keys *other = keys->channels.items; other < channel; other++)
            if (!check_pair(other, channel, error))
                return false;
    }
    return true;
}

const config_section rig_section = {
    "a rig", sizeof(rig_keys),
    .defaults = &(rig_keys){.gamma = 2.2,
                            .samples = 4,
                            .name = "",
                            .render_scale = 1,
                            .eye_separation_m = RIG_EYE_SEPARATION_M},
    .finish = finish_rig,
    CONFIG_KEYS(
        {"channels", FIELD(rig_keys, channels), KEY_SECTION, "a list with one item for each projector",
         .required = true, .list = true, .limit = {RIG_CHANNEL_LIMIT, "channels"},
         .section = &channel_section},
        {"screen", FIELD(rig_keys, screen), KEY_SECTION, "the screen", .section = &screen_section},
        {"eye", FIELD(rig_keys, eye), KEY_NUMBER, "the viewer's eye in room metres", "[0, 0, 1.7]", true,
         .count = 3, ROOM_RANGE},
        {"tracking", FIELD(rig_keys, tracking), KEY_SECTION, "the head tracker", "opentrack",
         .section = &tracking_section},
        {"eye_separation", FIELD(rig_keys, eye_separation_m), KEY_NUMBER,
         "the metres between the eyes, for stereo", "0.064", .low = 0, .high = 0.1},
        {"gamma", FIELD(rig_keys, gamma), KEY_NUMBER, "the projectors' gamma, for blending", "2.2",
         .low = 0.5, .high = 5},
        RIG_LIGHT_KEYS(rig_keys),
        {"name", FIELD(rig_keys, name), KEY_TEXT, "the name that slaves find the master by", "panorama"},
        {"refresh", FIELD(rig_keys, refresh_hz), KEY_NUMBER, "the displays' refresh rate in hertz", "60",
         .low = 10, .high = 1000},
        {"quality", FIELD(rig_keys, quality), KEY_CHOICE, "whether quality is lowered to hold the rate",
         "auto", CHOICES("fixed", "auto")},
        {"render_scale", FIELD(rig_keys, render_scale), KEY_NUMBER,
         "the share of the resolution that is drawn, each way", "0.75",
         .low = 1 - QUALITY_SHRINK_LIMIT / 100.0, .high = 1},
        {"sea_detail", FIELD(rig_keys, sea_detail), KEY_CHOICE, "how many waves the sea has", "low",
         CHOICES("high", "low")},
        {"samples", FIELD(rig_keys, samples), KEY_INTEGER, "antialiasing samples in a pixel", "4", .low = 1,
         .high = 16})};

static bool survey(const rig_keys *keys, rig *rig, error *error) {
    if (rig_survey(rig, error))
        return true;
    size_t dark = 0;
    while (dark + 1 < rig->channel_count && rig->channels[dark].footprint->triangle_count)
        dark++;
    return fail_within_line(error, keys->place.file, keys->channels.items[dark].place.line);
}

static bool build(const rig_keys *keys, rig *rig, error *error) {
    *rig = (struct rig){.eye = keys->eye,
                        .gamma = keys->gamma,
                        .samples = keys->samples,
                        .refresh_hz = keys->refresh_hz,
                        .quality = {.shrink_percent = (uint32_t)lround(100 * (1 - keys->render_scale)),
                                    .is_coarse = keys->sea_detail},
                        .adapts_quality = keys->quality,
                        .light = keys->light,
                        .eye_separation_m = keys->eye_separation_m,
                        .is_tracked = keys->tracking != NULL,
                        .channel_count = keys->channels.count};
    g_strlcpy(rig->name, keys->name, sizeof rig->name);
    if (!screen_build(keys, rig, error))
        return false;
    for (size_t i = 0; i < keys->channels.count; i++)
        if (!channel_build(&(channel_draft){keys, &keys->channels.items[i], rig, &rig->channels[i]}, error))
            return false;
    if (!points_file_read(keys->place.file, rig, error) || !survey(keys, rig, error))
        return false;
    if (keys->tracking)
        tracking_build(keys->tracking, rig);
    doubts_build(keys, rig);
    return true;
}

static void list_files(const config *config, const char *path, rig *rig) {
    GPtrArray *files = g_ptr_array_new_null_terminated(2, NULL, true);
    g_ptr_array_add(files, g_strdup(path));
    g_ptr_array_add(files, points_file_path(path));
    for (size_t i = 0; config_path_at(config, i); i++)
        if (!g_ptr_array_find_with_equal_func(files, config_path_at(config, i), g_str_equal, NULL))
            g_ptr_array_add(files, g_strdup(config_path_at(config, i)));
    rig->files = rig_keep(rig, g_ptr_array_free(files, false), (GDestroyNotify)g_strfreev);
}

bool rig_read(const char *path, rig *rig, error *error) {
    config *config = config_read(path, &rig_section, error);
    if (!config)
        return false;
    const bool is_built = build(config_root(config), rig, error);
    if (is_built)
        list_files(config, path, rig);
    else
        rig_clear(rig);
    config_free(config);
    return is_built;
}

void rig_log_warnings(const rig *rig) {
    for (const char *const *warning = rig->warnings; warning && *warning; warning++)
        log_line("%s", *warning);
}

#include "master/import/calibration/points_file.h"

#include <stdlib.h>

#include "master/config/config.h"
#include "master/config/sidecar.h"
#include "master/config/words.h"
#include "master/room/tuning.h"

#define MOVE_STEP_PX 1e-4 /* that moves are saved to */

typedef struct version_keys {
    config_place place;
    int number;
} version_keys;

typedef struct point_keys {
    config_place place;
    int at[2];
    double move_px[2];
} point_keys;

typedef struct grid_keys {
    config_place place;
    const char *name;
    int resolution[2], grid[2];
    CONFIG_LIST(point_keys) points;
    double light[TUNING_COUNT][3];
} grid_keys;

typedef struct points_keys {
    config_place place;
    const version_keys *version;
    blend_mode blend;
    double blend_curve;
    CONFIG_LIST(grid_keys) channels;
} points_keys;

static bool finish_version(void *fields, error *error) {
    const version_keys *version = fields;
    return version->number <= POINTS_FILE_VERSION ||
           fail_at_key(error, version, number,
                       "the file is of version %d, and this release reads up to %d; use a later release",
                       version->number, POINTS_FILE_VERSION);
}

/* A section, so that it is judged before the keys that a later version may add. */
static const config_section version_section = {
    "the version", sizeof(version_keys), .finish = finish_version, .shorthand = true,
    CONFIG_KEYS({"version", FIELD(version_keys, number), KEY_INTEGER, "its number", "1", true, .low = 1,
                 .high = 1e6})};

static const config_section point_section = {
    "a point", sizeof(point_keys),
    CONFIG_KEYS({"at", FIELD(point_keys, at), KEY_INTEGER, "its column and row, from 1 at the top left",
                 "[1, 1]", true, .count = 2, .low = 1, .high = NUDGE_SIDE_LIMIT},
                {"move", FIELD(point_keys, move_px), KEY_NUMBER, "pixels to the right and down", "[2.5, -1]",
                 true, .count = 2, .low = -RIG_RESOLUTION_LIMIT, .high = RIG_RESOLUTION_LIMIT})};

static const config_section grid_section = {
    "a channel's grid", sizeof(grid_keys),
    CONFIG_KEYS({"name", FIELD(grid_keys, name), KEY_TEXT, "the channel's name in the rig", "left", true},
                {"resolution", FIELD(grid_keys, resolution), KEY_INTEGER,
                 "the size of the picture whose pixels the moves count", "[1920, 1080]", .count = 2, .low = 1,
                 .high = RIG_RESOLUTION_LIMIT},
                {"grid", FIELD(grid_keys, grid), KEY_INTEGER, "its columns and rows of points", "[5, 3]",
                 .count = 2, .low = 2, .high = NUDGE_SIDE_LIMIT},
                {"points", FIELD(grid_keys, points), KEY_SECTION, "the points that are moved", .list = true,
                 .section = &point_section},
                {"gain", FIELD(grid_keys, light[TUNING_GAIN]), KEY_NUMBER, "its gain, over the rig's",
                 "[1, 0.95, 0.9]", .count = 3, TUNING_GAIN_RANGE},
                {"gamma", FIELD(grid_keys, light[TUNING_GAMMA]), KEY_NUMBER, "its gamma, over the rig's",
                 "[2.2, 2.2, 2.3]", .count = 3, TUNING_GAMMA_RANGE},
                {"black_level", FIELD(grid_keys, light[TUNING_BLACK]), KEY_NUMBER,
                 "its black level, over the rig's", "[0.001, 0.001, 0.002]", .count = 3,
                 TUNING_BLACK_RANGE})};

static const config_section points_section = {
    "a file of control points", sizeof(points_keys),
    CONFIG_KEYS({"version", FIELD(points_keys, version), KEY_SECTION, "the version of its format", "1", true,
                 .section = &version_section},
                {"blend", FIELD(points_keys, blend), KEY_CHOICE,
                 "whether overlaps are blended, over the rig's", "none", CHOICES("auto", "none")},
                {"blend_curve", FIELD(points_keys, blend_curve), KEY_NUMBER,
                 "the steepness of a blend, over the rig's", "1.5", .low = 1, .high = 4},
                {"channels", FIELD(points_keys, channels), KEY_SECTION, "a list of grids", .list = true,
                 .section = &grid_section})};

char *points_file_path(const char *rig_path) {
    return sidecar_path(rig_path, "points");
}

static bool place_points(const grid_keys *keys, nudge *grid, error *error) {
    int lines[NUDGE_SIDE_LIMIT * NUDGE_SIDE_LIMIT] = {0};
    for (size_t i = 0; i < keys->points.count; i++) {
        const point_keys *point = &keys->points.items[i];
        if (point->at[0] > grid->columns || point->at[1] > grid->rows)
            return fail_at_key(error, point, at, "there is no such point; `grid` has %d columns and %d rows",
                               grid->columns, grid->rows);
        const int index = (point->at[1] - 1) * grid->columns + point->at[0] - 1;
        if (lines[index])
            return fail_at_key(error, point, at, "line %d already moves this point; remove one",
                               lines[index]);
        lines[index] = point->place.line;
        memcpy(grid->moves_px[index], point->move_px, sizeof point->move_px);
    }
    return nudge_check(grid, error) || fail_within_key(error, keys, points);
}

static bool give_grid(const grid_keys *keys, rig *rig, error *error) {
    const char *names[RIG_CHANNEL_LIMIT + 1] = {0};
    rig_channel *channel = NULL;
    for (size_t i = 0; i < rig->channel_count; i++)
        if (g_str_equal(names[i] = rig->channels[i].name, keys->name))
            channel = &rig->channels[i];
    if (!channel)
        return fail_at_key(error, keys, name,
                           "the rig has no channel %s; remove its points, or rename it: %s",
                           quoted(keys->name).text, suggest(keys->name, names).text);
    if (channel->nudge || channel->light.tuned)
        return fail_at_key(error, keys, name, "%s already has a grid or light; remove one",
                           quoted(keys->name).text);
    for (tuning tuning = 0; tuning < TUNING_COUNT; tuning++)
        if (key_given(keys, light[tuning]))
            tuning_set(channel, tuning, keys->light[tuning]);
    if (!key_given(keys, grid))
        return !keys->points.count ||
               fail_at_key(error, keys, points,
                           "points need a `grid`: its columns and rows, as in `grid: [5, 3]`");
    int size[2];
    rig_picture_size(channel, size);
    nudge *grid =
        nudge_make(keys->grid[0], keys->grid[1], key_given(keys, resolution) ? keys->resolution : size);
    rig_set_nudge(rig, channel, grid);
    if (!place_points(keys, grid, error))
        return false;
    /* The same part of the picture, at the channel's present resolution. */
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < grid->columns * grid->rows; i++)
            grid->moves_px[i][axis] *= (double)size[axis] / grid->size[axis];
        grid->size[axis] = size[axis];
    }
    return true;
}

bool points_file_read(const char *rig_path, rig *rig, error *error) {
    g_autofree char *path = points_file_path(rig_path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return true;
    config *config = config_read(path, &points_section, error);
    if (!config)
        return false;
    const points_keys *keys = config_root(config);
    rig->light.is_blend_tuned = key_given(keys, blend) || key_given(keys, blend_curve);
    rig->light.blend = key_given(keys, blend) ? keys->blend : rig->light.blend;
    rig->light.blend_curve = key_given(keys, blend_curve) ? keys->blend_curve : rig->light.blend_curve;
    bool is_read = true;
    for (size_t i = 0; is_read && i < keys->channels.count; i++)
        is_read = give_grid(&keys->channels.items[i], rig, error);
    config_free(config);
    return is_read;
}

static double rounded(double move_px) {
    return round(move_px / MOVE_STEP_PX) / round(1 / MOVE_STEP_PX) + 0.0;
}

static void write_grid(GString *text, const nudge *grid) {
    g_string_append_printf(text, "    resolution: [%d, %d]\n    grid: [%d, %d]\n    points:\n", grid->size[0],
                           grid->size[1], grid->columns, grid->rows);
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        const double right = rounded(grid->moves_px[i][0]), down = rounded(grid->moves_px[i][1]);
        if (right != 0 || down != 0)
            g_string_append_printf(text, "      - {at: [%d, %d], move: [%s, %s]}\n", i % grid->columns + 1,
                                   i / grid->columns + 1, exact_number(right).text, exact_number(down).text);
    }
}

static void write_light(GString *text, const rig *rig, const rig_channel *channel) {
    for (tuning tuning = 0; tuning < TUNING_COUNT; tuning++) {
        double values[3];
        tuning_get(rig, channel, tuning, values);
        if (channel_is_tuned(channel, tuning))
            g_string_append_printf(text, "    %s: [%.6f, %.6f, %.6f]\n", tuning_kinds[tuning].key, values[0],
                                   values[1], values[2]);
    }
}

static void write_channel(GString *text, const rig *rig, const rig_channel *channel) {
    if (channel->nudge || channel->light.tuned)
        g_string_append_printf(text, "  - name: \"%s\"\n", channel->name);
    write_light(text, rig, channel);
    if (channel->nudge)
        write_grid(text, channel->nudge);
}

bool points_file_save(const char *rig_path, const rig *rig, error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(
        text,
        "# Control points. `at` is [column, row], from 1 at the top left. `move` is [right, down], "
        "in pixels.\nversion: %d\n",
        POINTS_FILE_VERSION);
    if (rig->light.is_blend_tuned)
        g_string_append_printf(text, "blend: %s\n", rig->light.blend == BLEND_NONE ? "none" : "auto");
    if (rig->light.is_blend_tuned && rig->light.blend_curve > 0)
        g_string_append_printf(text, "blend_curve: %s\n", exact_number(rig->light.blend_curve).text);
    g_string_append(text, "channels:\n");
    for (size_t i = 0; i < rig->channel_count; i++)
        write_channel(text, rig, &rig->channels[i]);
    g_autofree char *path = points_file_path(rig_path);
    return sidecar_save(path, text->str, error);
}

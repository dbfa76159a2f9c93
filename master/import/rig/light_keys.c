#include "master/import/rig/light_keys.h"

#include "common/memory.h"
#include "master/import/calibration/png_map.h"

typedef struct map_keys {
    config_place place;
    const char *file;
    double gamma;
} map_keys;

typedef double mask_corner[2];
typedef CONFIG_LIST(mask_corner) polygon;

typedef struct mask_keys {
    config_place place;
    const char *file;
    double gamma;
    polygon hide, keep;
} mask_keys;

#define MAP_GAMMA_KEY(type)                                                                                  \
    {                                                                                                        \
        "gamma", FIELD(type, gamma), KEY_NUMBER, "the power that turns its values into light", "1",          \
            .low = 0.5, .high = 5                                                                            \
    }
#define POLYGON .count = 2, .list = true, .low = -1, .high = 2

const config_section map_section = {
    "a map", sizeof(map_keys), .shorthand = true,
    CONFIG_KEYS({"file", FIELD(map_keys, file), KEY_PATH, "a PNG file", "alpha.png", true},
                MAP_GAMMA_KEY(map_keys))};

static bool has_area(const polygon *polygon) {
    for (size_t i = 2; i < polygon->count; i++)
        if (fabs(signed_area(polygon->items[0], polygon->items[i - 1], polygon->items[i])) > 1e-12)
            return true;
    return false;
}

static bool finish_mask(void *fields, error *error) {
    const mask_keys *mask = fields;
    if (key_given(mask, file) + key_given(mask, hide) + key_given(mask, keep) != 1)
        return fail_at_key(
            error, mask, keep,
            "a mask needs one of `file`, `hide` and `keep`; give each its own item of `masks`");
    if (mask->file)
        return true;
    if (key_given(mask, gamma))
        return fail_at_key(error, mask, gamma, "only a mask with a `file` has a `gamma`; remove it");
    const polygon *polygon = key_given(mask, hide) ? &mask->hide : &mask->keep;
    return (polygon->count <= MASK_CORNER_LIMIT && has_area(polygon)) ||
           fail_at(
               error, mask->place.file, config_key_line(&mask->place, polygon),
               "an outline needs 3 to %d corners that are not in line, as in [[0, 0], [0.2, 0], [0, 0.5]]; "
               "for more, draw a PNG",
               MASK_CORNER_LIMIT);
}

const config_section mask_section = {
    "a mask", sizeof(mask_keys), .finish = finish_mask, .shorthand = true,
    CONFIG_KEYS({"file", FIELD(mask_keys, file), KEY_PATH, "a PNG file", "door.png"},
                MAP_GAMMA_KEY(mask_keys),
                {"hide", FIELD(mask_keys, hide), KEY_NUMBER, "the corners of what is blacked out",
                 "[[0, 0], [0.2, 0], [0, 0.5]]", POLYGON},
                {"keep", FIELD(mask_keys, keep), KEY_NUMBER, "the corners of all that is not blacked out",
                 "[[0.1, 0], [0.9, 0], [1, 1], [0, 1]]", POLYGON})};

static bool read_colours(const config_place *place, const colour_numbers *numbers, const char *key,
                         double to[3], error *error) {
    const int line = config_key_line(place, numbers);
    if (line && numbers->count != 1 && numbers->count != 3)
        return fail_at(error, place->file, line, "`%s` has %zu numbers; write one, or [red, green, blue]",
                       key, numbers->count);
    for (size_t k = 0; line && k < 3; k++)
        to[k] = numbers->items[k % numbers->count];
    return true;
}

static bool read_map(const config_place *place, const char *path, double gamma, rig *rig,
                     const light_map **to, error *error) {
    light_map *map = light_map_read_png(path, gamma, error);
    if (!map)
        return fail_within_line(error, place->file, place->line);
    *to = rig_keep(rig, map, free);
    return true;
}

static bool read_mask(const mask_keys *keys, rig *rig, light_mask *mask, error *error) {
    if (keys->file)
        return read_map(&keys->place, keys->file, keys->gamma, rig, &mask->map, error);
    const polygon *polygon = keys->keep.count ? &keys->keep : &keys->hide;
    *mask = (light_mask){
        .corners = rig_keep(rig, duplicate(polygon->items, polygon->count * sizeof *polygon->items), free),
        .corner_count = polygon->count,
        .keeps_inside = keys->keep.count > 0};
    return true;
}

bool channel_light_build(const config_place *place, const channel_light_keys *keys, rig *rig,
                         rig_channel *channel, error *error) {
    channel_light *light = &channel->light;
    double gain[3] = {1, 1, 1};
    if (!read_colours(place, &keys->gain, "gain", gain, error) ||
        !read_colours(place, &keys->gamma, "gamma", light->gamma, error) ||
        !read_colours(place, &keys->black_level, "black_level", light->black_level, error))
        return false;
    for (int k = 0; k < 3; k++) {
        light->dimming[k] = 1 - gain[k];
        if (keys->black_level.count)
            light->black_level[k] = fmax(light->black_level[k], LIGHT_PERFECT_BLACK);
    }
    if (light->mask_count + keys->masks.count > LIGHT_MASK_LIMIT)
        return fail_at(error, place->file, config_key_line(place, &keys->masks),
                       "more masks than the limit of %d; draw them in one PNG", LIGHT_MASK_LIMIT);
    for (size_t i = 0; i < keys->masks.count; i++)
        if (!read_mask(&keys->masks.items[i], rig, &light->masks[light->mask_count++], error))
            return false;
    const map_keys *alpha = keys->alpha_map, *beta = keys->beta_map;
    return (!alpha || read_map(&alpha->place, alpha->file, alpha->gamma, rig, &light->alpha, error)) &&
           (!beta || read_map(&beta->place, beta->file, beta->gamma, rig, &light->beta, error));
}

/* Warns of a rig that can be drawn, but is more likely a slip than a room. */
#include "master/import/rig/rig_keys.h"
#include "master/room/footprint.h"
#include "master/room/overlaps.h"
#include "master/room/shape.h"

#define FARTHEST_M 100
#define MOST_SKEW_DEG 3
#define MASK_PROBES 64 /* each way */

typedef struct doubter {
    const rig_keys *keys;
    const rig *rig;
    GPtrArray *warnings;
} doubter;

__attribute__((format(printf, 3, 4))) static void doubt(const doubter *doubter, int line, const char *format,
                                                        ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(doubter->warnings,
                    g_strdup_printf("%s:%d: warning: %s", doubter->keys->place.file, line, text));
}

static void doubt_units(const doubter *doubter) {
    const rig *rig = doubter->rig;
    for (size_t i = 0; i < rig->channel_count; i++) {
        const rig_channel *channel = &rig->channels[i];
        const double distance_m = dvec3_length(dvec3_sub(footprint_middle(rig, channel).point, rig->eye));
        if (distance_m > FARTHEST_M && !shape_is_by_angles(channel)) {
            doubt(doubter, doubter->keys->channels.items[i].place.line,
                  "channel '%s' is %.0f m from the eye; give `eye` and the screen in metres", channel->name,
                  distance_m);
            return;
        }
    }
}

static void doubt_corners(const doubter *doubter, int line, const dvec3 corners[3]) {
    const dvec3 right = dvec3_unit(dvec3_sub(corners[1], corners[0])),
                up = dvec3_unit(dvec3_sub(corners[2], corners[0]));
    const double angle_deg = degrees(dvec3_angle(right, up));
    const bool stands = fabs(dvec3_unit(wall_normal(corners)).z) < 0.5;
    if (fabs(angle_deg - 90) > MOST_SKEW_DEG)
        doubt(doubter, line,
              "the wall's sides meet at %.0f°, so its picture is skewed; `corners` are bottom left, bottom "
              "right and top left",
              angle_deg);
    else if (stands && up.z < 0.5)
        doubt(doubter, line,
              "the wall's picture is %s; list `corners` as the viewer sees them (bottom left, bottom right, "
              "top left), and use `rotate` for a display that is turned",
              up.z < -0.5 ? "upside down" : "on its side");
}

static void doubt_screen(const doubter *doubter) {
    const screen_keys *keys = doubter->keys->screen;
    if (keys->shape == SCREEN_FLAT)
        doubt_corners(doubter, key_line(keys, corners), keys->corners.items);
    if (keys->shape == SCREEN_BOX && fabs(doubter->rig->eye.z - keys->centre.z) > keys->size.z / 2)
        doubt(doubter, key_line(keys, centre),
              "the box runs from a height of %g to %g m, and the eye is at %g; its `centre` is halfway up",
              keys->centre.z - keys->size.z / 2, keys->centre.z + keys->size.z / 2, doubter->rig->eye.z);
}

static bool is_all_masked(const rig_channel *channel) {
    const int *size = channel->footprint->size;
    for (int row = 0; row < MASK_PROBES; row++)
        for (int column = 0; column < MASK_PROBES; column++)
            if (outline_openness(channel, floor((column + 0.5) / MASK_PROBES * size[0]) + 0.5,
                                 floor((row + 0.5) / MASK_PROBES * size[1]) + 0.5) > 0)
                return false;
    return true;
}

static void doubt_alpha_maps(const doubter *doubter) {
    const rig *rig = doubter->rig;
    channel_set mapped = 0;
    for (const rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count; channel++)
        mapped |= (channel_set)(channel->light.alpha != NULL) << (channel - rig->channels);
    if (!mapped || (size_t)__builtin_popcountll(mapped) == rig->channel_count ||
        rig->light.blend == BLEND_NONE)
        return;
    overlaps *overlaps = overlaps_find(rig);
    for (size_t i = 0; i < rig->channel_count; i++) {
        const channel_set others = overlaps_neighbours(overlaps, i) & mapped;
        if (others && !rig->channels[i].light.alpha)
            doubt(doubter, doubter->keys->channels.items[i].place.line,
                  "channel '%s' is blended automatically, but '%s' by its own map, so their light will not "
                  "sum to one; give both an `alpha_map`, or neither",
                  rig->channels[i].name, rig->channels[__builtin_ctzll(others)].name);
    }
    overlaps_free(overlaps);
}

void doubts_build(const rig_keys *keys, rig *rig) {
    const doubter doubter = {keys, rig, g_ptr_array_new_null_terminated(1, NULL, true)};
    doubt_units(&doubter);
    if (keys->screen)
        doubt_screen(&doubter);
    for (size_t i = 0; i < rig->channel_count; i++) {
        const channel_keys *channel = &keys->channels.items[i];
        if (key_given(channel, corners))
            doubt_corners(&doubter, key_line(channel, corners), channel->corners.items);
        if (is_all_masked(&rig->channels[i]))
            doubt(&doubter, channel->place.line,
                  "the masks of channel '%s' leave it black; `hide` blacks out its polygon, and `keep` all "
                  "else",
                  channel->name);
    }
    doubt_alpha_maps(&doubter);
    rig->warnings = rig_keep(rig, g_ptr_array_free(doubter.warnings, false), (GDestroyNotify)g_strfreev);
}

/* The keys of a rig that concern light: blend, black level, gain, gamma, masks and maps. */
#pragma once

#include "master/config/config.h"
#include "master/room/rig.h"
#include "master/room/tuning.h"

#define MASK_CORNER_LIMIT 64

/* One number, or one each for red, green and blue. */
typedef CONFIG_LIST(double) colour_numbers;

typedef struct channel_light_keys {
    colour_numbers gain, gamma, black_level;
    CONFIG_LIST(struct mask_keys) masks;
    const struct map_keys *alpha_map, *beta_map;
} channel_light_keys;

extern const config_section mask_section, map_section;

/* Rows for a struct whose `light` is a rig_light. */
#define RIG_LIGHT_KEYS(type)                                                                                 \
    {"blend", FIELD(type, light.blend), KEY_CHOICE, "whether overlaps are blended",                          \
     "none",  CHOICES("auto", "none")},                                                                      \
        {"blend_curve", FIELD(type, light.blend_curve),                                                      \
         KEY_NUMBER,    "the steepness of a blend's middle",                                                 \
         "1.5",         .low = 1,                                                                            \
         .high = 4},                                                                                         \
    {                                                                                                        \
        "black_level", FIELD(type, light.black_level), KEY_NUMBER,                                           \
            "a projector's black, as a share of its white", "0.001", TUNING_BLACK_RANGE                      \
    }

/* Rows for a struct whose `light` is a channel_light_keys. */
#define CHANNEL_LIGHT_KEYS(type)                                                                             \
    {"gain",           FIELD(type, light.gain),                                                              \
     KEY_NUMBER,       "the share of its light that it gives",                                               \
     "[1, 0.95, 0.9]", .list = true,                                                                         \
     TUNING_GAIN_RANGE},                                                                                     \
        {"gamma",      FIELD(type, light.gamma), KEY_NUMBER, "its projector's gamma", "2.4",                 \
         .list = true, TUNING_GAMMA_RANGE},                                                                  \
        {"black_level",     FIELD(type, light.black_level),                                                  \
         KEY_NUMBER,        "its projector's black, as a share of its white",                                \
         "0.001",           .list = true,                                                                    \
         TUNING_BLACK_RANGE},                                                                                \
        {"masks",                                                                                            \
         FIELD(type, light.masks),                                                                           \
         KEY_SECTION,                                                                                        \
         "what darkens parts of its picture",                                                                \
         "[door.png]",                                                                                       \
         .list = true,                                                                                       \
         .section = &mask_section},                                                                          \
        {"alpha_map", FIELD(type, light.alpha_map), KEY_SECTION, "an installer's blend",                     \
         "alpha.png", .section = &map_section},                                                              \
    {                                                                                                        \
        "beta_map", FIELD(type, light.beta_map), KEY_SECTION, "an installer's black-level lift", "beta.png", \
            .section = &map_section                                                                          \
    }

/* `place` is that of the struct that holds the keys. Its maps replace any that the channel has. */
bool channel_light_build(const config_place *place, const channel_light_keys *keys, rig *rig,
                         rig_channel *channel, error *error);

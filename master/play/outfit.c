#include "master/play/outfit.h"

#include "common/memory.h"
#include "common/scene.h"
#include "master/import/exercise/shapes.h"

#define PLAIN 0xd2d8deff      /* also of all with no side, where a type's colour could pass for a side's */
#define SIZES_TO_A_DOUBLING 6 /* a length from the file is rounded, so that objects share models */

/* The first row that has one of an object's tags applies. */
static const struct {
    const char *tags;
    shape_kind shape;
    uint32_t colour;
} types[] = {
    {"aircraftcarrier+carrier", SHAPE_CARRIER, 0x9db4c8ff},
    {"submarine", SHAPE_SUBMARINE, 0x9db4c8ff},
    {"warship+military+frigate+destroyer+corvette+cruiser", SHAPE_WARSHIP, 0x9db4c8ff},
    {"rotorcraft+helicopter", SHAPE_HELICOPTER, 0xf0e6c8ff},
    {"missile+rocket+bomb+torpedo+weapon", SHAPE_MISSILE, 0xf0e6c8ff},
    {"fixedwing+aircraft+air+plane+fighter+jet", SHAPE_AIRCRAFT, 0xf0e6c8ff},
    {"navaid+bullseye+waypoint+buoy+mark", SHAPE_MARK, 0xffd23cff},
    {"static+building+misc+sensor+projectile", SHAPE_DOT, 0xc8ced4ff},
    {"ground+vehicle+tank+car+truck", SHAPE_VEHICLE, 0xb9b27aff},
    {"cargo+container", SHAPE_CARGO, 0x4cc274ff},
    {"tanker", SHAPE_TANKER, 0xe8604cff},
    {"passenger+ferry", SHAPE_FERRY, 0x4c9cf0ff},
    {"high-speed+hsc", SHAPE_FERRY, 0xffd23cff},
    {"fishing", SHAPE_BOAT, 0xff9e4aff},
    {"tug+towing+pilot+rescue+sar", SHAPE_BOAT, 0x46d6d6ff},
    {"sailing+pleasure+boat+yacht", SHAPE_BOAT, 0xd884e8ff},
    {NULL, SHAPE_SHIP, PLAIN},
};

static const struct {
    const char *names;
    uint32_t colour;
} usual_sides[] = {
    {"blue+friend+friendly", 0x4ca4ffff},
    {"red+hostile+enemy", 0xf2503eff},
    {"green+neutral", 0x54cc78ff},
    {"yellow+unknown", 0xffd23cff},
    {"orange", 0xff9a3cff},
    {"cyan", 0x46d6d6ff},
    {"violet+purple", 0xbc84f4ff},
    {"grey+gray+white", PLAIN},
};

static const char *next_tag(const char *tag) {
    tag += strcspn(tag, "+");
    return tag + (*tag == '+');
}

/* Whether two lists of words, joined by +, have one in common. */
static bool share_a_tag(const char *tags, const char *others) {
    for (const char *tag = tags; *tag; tag = next_tag(tag)) {
        const size_t length = strcspn(tag, "+");
        for (const char *other = others; *other; other = next_tag(other))
            if (strcspn(other, "+") == length && g_ascii_strncasecmp(tag, other, length) == 0)
                return true;
    }
    return false;
}

static bool is_named(const char *text, const char *name) {
    return text && g_ascii_strcasecmp(text, name) == 0;
}

bool object_answers_to(const object *object, const char *name) {
    const char *unpadded = object->is_ais ? name + strspn(name, "0") : name;
    return is_named(object->id, unpadded) || is_named(object->name, name) || is_named(object->alias, name);
}

static bool fits(const exercise_look *look, const object *object) {
    bool by_id = !look->ids.count, by_type = !look->types.count, by_side = !look->sides.count;
    for (size_t i = 0; i < look->ids.count; i++)
        by_id |= object_answers_to(object, look->ids.items[i]);
    for (size_t i = 0; object->type && i < look->types.count; i++) {
        const char *type = look->types.items[i];
        by_type |= strchr(type, '+') ? is_named(object->type, type) : share_a_tag(type, object->type);
    }
    for (size_t i = 0; i < look->sides.count; i++)
        by_side |=
            is_named(object->side, look->sides.items[i]) || is_named(object->coalition, look->sides.items[i]);
    return by_id && by_type && by_side;
}

/* Other sides take the colours that claim no allegiance. */
static uint32_t colour_of_side(const char *side, GPtrArray *sides) {
    static const uint32_t spare[] = {0xff9a3cff, 0x46d6d6ff, 0xbc84f4ff, 0xb4dc50ff, 0xff8cb4ff, 0xc8aa82ff};
    for (size_t i = 0; i < COUNT_OF(usual_sides); i++)
        if (share_a_tag(side, usual_sides[i].names))
            return usual_sides[i].colour;
    guint index = sides->len;
    if (!g_ptr_array_find(sides, side, &index) && sides->len < COUNT_OF(spare))
        g_ptr_array_add(sides, (char *)side);
    return index < COUNT_OF(spare) ? spare[index] : PLAIN;
}

static void apply(outfit *outfit, const exercise_look *look) {
    if (look_gives(look, shape) || look->body.model)
        outfit->modelled = look->body.model ? look : NULL;
    if (look_gives(look, shape))
        outfit->shape = (uint16_t)look->shape;
    if (look_gives(look, length_m))
        outfit->length_m = (float)look->length_m;
    if (look_gives(look, body.colour))
        outfit->colour = look->body.colour, outfit->flags |= SCENE_PAINTED;
    if (look_gives(look, body.unlit))
        outfit->flags = (uint16_t)((outfit->flags & ~SCENE_UNLIT) | (look->body.unlit ? SCENE_UNLIT : 0));
    if (look_gives(look, label))
        outfit->labelling = look->label ? LABEL_FIRST : LABEL_NEVER;
    if (look_gives(look, hide))
        outfit->is_hidden = look->hide;
}

outfit outfit_of(const object *object, const reports *reports, GPtrArray *sides, bool *fitted) {
    size_t row = 0;
    while (types[row].tags && !(object->type && share_a_tag(object->type, types[row].tags)))
        row++;
    const char *side = object->side ? object->side : object->coalition;
    outfit outfit = {.shape = (uint16_t)types[row].shape,
                     .colour = colour_unpack(side                 ? colour_of_side(side, sides)
                                             : reports->has_sides ? PLAIN
                                                                  : types[row].colour)};
    if (g_strcmp0(object->id, reports->own) == 0)
        outfit.shape = SHAPE_BOAT, outfit.colour = colour_unpack(0xffd23cff), outfit.labelling = LABEL_FIRST;
    if (object->length_m >= 1 && object->length_m <= 1000)
        outfit.length_m =
            (float)exp2(round(SIZES_TO_A_DOUBLING * log2(object->length_m)) / SIZES_TO_A_DOUBLING);

    for (size_t i = 0; i < reports->keys->looks.count; i++)
        if (fits(&reports->keys->looks.items[i], object))
            apply(&outfit, &reports->keys->looks.items[i]), fitted[i] = true;
    if (outfit.modelled)
        outfit.length_m = 0;
    else
        outfit.flags &= (uint16_t)~SCENE_PAINTED; /* a shape is made in its colour */
    if (!outfit.modelled && outfit.length_m == 0)
        outfit.length_m = (float)shape_facts_of(outfit.shape).length_m;
    return outfit;
}

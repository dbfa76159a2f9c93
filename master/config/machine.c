#include "master/config/machine.h"

#include "master/config/annotation.h"
#include "master/config/words.h"

#define SIZE_RANGE .low = 1e-3, .high = 1e6

const dvec3 model_axis_vectors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
const char *const model_axis_names[] = {"x", "y", "z", "-x", "-y", "-z", NULL};

static bool finish_link(void *fields, error *error) {
    const show_link *link = fields;
    const bool turns = key_given(link, turns), slides = key_given(link, slides);
    if (turns && slides)
        return fail_at_key(error, link, slides, "a link either `turns` or `slides`; remove one");
    return !key_given(link, limits) || ((turns || slides) && link->limits[0] <= link->limits[1]) ||
           fail_at_key(error, link, limits, "`limits` is [least, most], of a link that `turns` or `slides`");
}

static const config_key link_keys[] = {
    {"turns", FIELD(show_link, turns), KEY_CHOICE, "the node's axis that it turns about",
     .choices = model_axis_names},
    {"slides", FIELD(show_link, slides), KEY_CHOICE, "the node's axis that it slides along",
     .choices = model_axis_names},
    {"limits", FIELD(show_link, limits), KEY_NUMBER, "its travel, in degrees or metres", "[-60, 45]",
     .count = 2},
    {0},
};

const config_section link_section = {"a link", sizeof(show_link), link_keys, .finish = finish_link};

static bool finish_zone(void *fields, error *error) {
    const show_zone *zone = fields;
    return key_given(zone, radius) + key_given(zone, height) == (key_given(zone, box) ? 0 : 2) ||
           fail_at_key(error, zone, box,
                       "a zone is either `{box: [length, width, height]}` or `{radius: 6, height: 2}`");
}

static const config_key zone_keys[] = {
    {"box", FIELD(show_zone, box), KEY_NUMBER, "its length, width and height in metres", "[8, 3, 2]",
     .count = 3, SIZE_RANGE},
    {"radius", FIELD(show_zone, radius), KEY_NUMBER, "a cylinder's radius in metres", "6", SIZE_RANGE},
    {"height", FIELD(show_zone, height), KEY_NUMBER, "a cylinder's height in metres", "2", SIZE_RANGE},
    {0},
};

const config_section zone_section = {"a zone", sizeof(show_zone), zone_keys, .finish = finish_zone};

static bool finish_look(void *fields, error *error) {
    show_look *look = fields;
    return number_from_text(look->place.name, &look->value) ||
           fail_at(error, look->place.file, look->place.line,
                   "the state %s is not a number; list the column's values, as in `{0: ~, 1: \"#ff0000\"}`",
                   quoted(look->place.name).text);
}

static const config_key look_keys[] = {
    {"colour", FIELD(show_look, colour), KEY_COLOUR, "the body's colour in this state"},
    {"opacity", FIELD(show_look, opacity), KEY_NUMBER, "its opacity in this state", "0.6", .low = 0.01,
     .high = 1},
    {"hidden", FIELD(show_look, hidden), KEY_FLAG, "whether it is left out in this state"},
    {0},
};

static const config_section look_section = {"a look", sizeof(show_look), look_keys, .finish = finish_look,
                                            .shorthand = true};

static bool finish_state(void *fields, error *error) {
    const show_state *state = fields;
    if (!column_is_named(&state->column))
        return fail_at_key(error, state, column, "a state needs a `column`, as in `column: alarm`");
    for (const show_look *look = state->looks.items; look < state->looks.items + state->looks.count; look++)
        for (const show_look *other = state->looks.items; other < look; other++)
            if (other->value == look->value)
                return fail_at(error, look->place.file, look->place.line,
                               "line %d already gives a look for %g; remove one", other->place.line,
                               look->value);
    return true;
}

static const config_key state_keys[] = {
    {"column", FIELD(show_state, column), KEY_COLUMN, "the column of states", "alarm", true},
    {"looks", FIELD(show_state, looks), KEY_SECTION, "a look for each value",
     "{0: {hidden: true}, 1: \"#ff0000\"}", true, .list = true, .limit = {SHOW_LOOK_LIMIT, "looks"},
     .named = true, .section = &look_section},
    {"body", FIELD(show_state, body), KEY_TEXT, "the body whose motion has the column", "digger"},
    {"unknown", FIELD(show_state, unknown), KEY_COLOUR, "the colour while the state is not known"},
    {"hold", FIELD(show_state, hold_s), KEY_NUMBER, "seconds for which a shorter pulse shows", "0.1",
     .high = 10},
    {0},
};

const config_section state_section = {"a state", sizeof(show_state), state_keys,
                                      &(show_state){.unknown = {0xb0, 0x50, 0xff, 0xff}, .hold_s = 0.1},
                                      .finish = finish_state};

static bool finish_ground(void *fields, error *error) {
    const show_ground *ground = fields;
    if (ground->model && (ground->heights || ground->texture || key_given(ground, level) ||
                          key_given(ground, colour) || key_given(ground, tile_m)))
        return fail_at_key(error, ground, model,
                           "a `model` is the whole ground; remove `heights`, `texture`, `tile`, `colour` "
                           "and `level`");
    if (!ground->model && (key_given(ground, up) || key_given(ground, units)))
        return fail_at_key(error, ground, up, "`up` and `units` are for a ground with a `model`");
    if (!ground->heights)
        return !(key_given(ground, size_m) || key_given(ground, range_m) || ground->photo) ||
               fail_at_key(error, ground, size_m,
                           "`size`, `range` and `photo` are for a ground with `heights`");
    if (!key_given(ground, size_m) || !key_given(ground, range_m))
        return fail_at_key(error, ground, heights,
                           "an image has no scale; add `size: [along x, along y]` and `range: [height of "
                           "black, height of white]`, in metres");
    return true;
}

#define GROUND(field) FIELD(show_ground, field)

static const config_key ground_keys[] = {
    {"level", GROUND(level), KEY_NUMBER, "world Z of the plane", "0", SHOW_LENGTH_RANGE},
    {"colour", GROUND(colour), KEY_COLOUR, "the colour of the soil"},
    {"texture", GROUND(texture), KEY_PATH, "an image that repeats over it", "gravel.png"},
    {"tile", GROUND(tile_m), KEY_NUMBER, "metres that the texture spans", "4", .low = 0.05, .high = 1e5},
    {"heights", GROUND(heights), KEY_PATH, "a grey image of its heights", "site.png"},
    {"size", GROUND(size_m), KEY_NUMBER, "metres that the heights span along x and y", "[80, 60]", .count = 2,
     SIZE_RANGE},
    {"range", GROUND(range_m), KEY_NUMBER, "the heights of black and white, in metres", "[-2, 6]", .count = 2,
     .low = -1e6, .high = 1e6},
    {"photo", GROUND(photo), KEY_PATH, "an image that is laid once over the heights", "aerial.jpg"},
    {"model", GROUND(model), KEY_PATH, "a model of the terrain", "site.glb"},
    {"up", GROUND(up), KEY_CHOICE, "the model file's up axis", .choices = model_axis_names},
    {"units", GROUND(units), KEY_CHOICE, "the model file's unit", .choices = length_unit_names},
    {"position", GROUND(position), KEY_NUMBER, "where the middle of the heights, or the model's origin, is",
     "[40, 30, 0]", .count = 3, SHOW_LENGTH_RANGE},
    {"shadows", GROUND(shadows), KEY_FLAG, "whether the sun casts shadows"},
    {"shadow_radius", GROUND(shadow_radius_m), KEY_NUMBER, "metres round the machine that have shadows", "30",
     .low = 0.1, .high = 1e4},
    {0},
};

const config_section ground_section = {
    "the ground", sizeof(show_ground), ground_keys,
    &(show_ground){.tile_m = 16, .colour = {0xb8, 0xa0, 0x80, 0xff}, .shadows = true},
    .finish = finish_ground};

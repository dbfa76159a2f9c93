#include "master/play/pattern.h"

#include <stdio.h>

#include "common/memory.h"
#include "master/config/words.h"
#include "master/play/framing.h"
#include "master/play/pattern_art.h"
#include "master/room/footprint.h"
#include "master/room/overlaps.h"

#define SWEEP_DEG_PER_FRAME 0.5
#define SEAM_STEPS 10
#define MOST_SEAMS 150 /* sides of seams whose counters fit in a frame */
#define SEAM_SEARCH_STEPS 200
#define DIGITS 6
#define SEAM_DIGITS 3
#define UNITS_ACROSS 24 /* of artwork, along a channel's shorter side */
#define BACKGROUND 0x0e141cffu

/* One channel's side of a seam. `inwards` is along the sheet's x or y. */
typedef struct seam {
    sheet_place place;
    double inwards[2];
} seam;

typedef struct card {
    sheet_place place;
    stored artwork;
    uint32_t colour;
    seam seams[4];
    size_t seam_count;
} card;

struct pattern {
    rig rig;
    sketch *sketch;
    bundle pack;
    numerals numerals;
    card cards[RIG_CHANNEL_LIMIT];
    size_t seam_count;
    pattern_kind kind;
    stored grid, outlines;
    GArray *labels;
    scene_instance ramps;
    double distance_m, sweep_from_deg, sweep_span_deg;
    uint8_t state[FRAME_STATE_LIMIT];
};

/* False where the picture lights nothing, or ends. */
static bool ray_to(const rig *rig, const rig_channel *channel, double across, double down, dvec3 *ray) {
    const int *size = channel->footprint->size;
    dvec3 point;
    if (!outline_trace(rig, channel, across * size[0], down * size[1], &point))
        return false;
    *ray = dvec3_sub(point, rig->eye);
    return true;
}

/* The way that one of the picture's axes runs on the screen at a lit place, as long as the whole picture. */
static dvec3 axis_at(const rig *rig, const rig_channel *channel, const double at[2], int axis) {
    const double step = 1e-4, across = step * (axis == 0), down = step * (axis == 1);
    dvec3 before = {0};
    ray_to(rig, channel, at[0], at[1], &before);
    dvec3 after = before;
    const int steps = ray_to(rig, channel, at[0] - across, at[1] - down, &before) +
                      ray_to(rig, channel, at[0] + across, at[1] + down, &after);
    return dvec3_scale(dvec3_sub(after, before), 1 / (step * MAX(steps, 1)));
}

/* Lies on the screen itself, along the picture's axes, and reads upright to someone who faces forward,
 * however the picture is turned or mirrored. */
static sheet_place sheet_on(const rig *rig, const rig_channel *channel, const double at[2]) {
    dvec3 origin = {1, 0, 0};
    ray_to(rig, channel, at[0], at[1], &origin);
    const dvec3 axes[] = {axis_at(rig, channel, at, 0), axis_at(rig, channel, at, 1)};
    const double unit = fmin(dvec3_length(axes[0]), dvec3_length(axes[1])) / UNITS_ACROSS;
    if (!(unit > 0))
        return sheet_facing(origin, 1);
    const dvec3 upwards = fabs(dvec3_unit(origin).z) > 0.95 ? (dvec3){-origin.z, 0, 0} : (dvec3){0, 0, 1};
    const double rises[] = {dvec3_dot(dvec3_unit(axes[0]), upwards), dvec3_dot(dvec3_unit(axes[1]), upwards)};
    const int upright = fabs(rises[1]) >= fabs(rises[0]);
    const dvec3 up = dvec3_scale(dvec3_unit(axes[upright]), copysign(unit, rises[upright]));
    const double handedness = dvec3_dot(axes[!upright], dvec3_cross(origin, up));
    return (sheet_place){origin, dvec3_scale(dvec3_unit(axes[!upright]), copysign(unit, handedness)), up};
}

/* Walks from the middle of the picture to one side. A seam's artwork keeps clear of a blend, where two
 * channels would draw it. */
static bool find_seam(const rig *rig, const overlaps *overlaps, size_t index, int side, seam *seam) {
    const rig_channel *channel = &rig->channels[index];
    const int axis = side / 2, *size = channel->footprint->size;
    const double way = side % 2 ? 1 : -1;
    double at[] = {0.5, 0.5};
    channel_set lighting = 0;
    for (int step = 0; step <= SEAM_SEARCH_STEPS; step++) {
        double next[] = {0.5, 0.5};
        next[axis] += way * 0.5 * step / SEAM_SEARCH_STEPS * (1 - 1e-3);
        const channel_set here =
            overlaps_share(overlaps, index, next[0] * size[0], next[1] * size[1]).lighting;
        if (!here || (lighting && here & ~lighting))
            break;
        lighting = here, at[axis] = next[axis];
    }
    if (!lighting)
        return false;
    seam->place = sheet_on(rig, channel, at);
    const dvec3 outwards = dvec3_scale(axis_at(rig, channel, at, axis), way);
    const double x = -dvec3_dot(outwards, seam->place.right), y = -dvec3_dot(outwards, seam->place.up);
    seam->inwards[0] = fabs(x) > fabs(y) ? copysign(1, x) : 0;
    seam->inwards[1] = fabs(x) > fabs(y) ? 0 : copysign(1, y);
    return framing_sees(rig, dvec3_add(seam->place.origin, dvec3_scale(outwards, 0.01)));
}

static void make_card(pattern *pattern, const overlaps *overlaps, size_t index) {
    const rig_channel *channel = &pattern->rig.channels[index];
    card *card = &pattern->cards[index];
    const footprint_spot middle = footprint_middle(&pattern->rig, channel);
    card->place = sheet_on(&pattern->rig, channel, (double[]){middle.across, middle.down});
    card->colour = pattern_channel_colour(index);
    for (int side = 0; side < 4 && pattern->seam_count < MOST_SEAMS; side++)
        if (find_seam(&pattern->rig, overlaps, index, side, &card->seams[card->seam_count]))
            card->seam_count++, pattern->seam_count++;

    typeset *typeset = sketch_typeset(pattern->sketch);
    char size[32];
    snprintf(size, sizeof size, "%d × %d", channel->width, channel->height);
    const text *name = typeset_shape(typeset, channel->name, 0);
    GArray *marks = sketch_stored_marks(pattern->sketch);
    mark_box(marks, (area){-6.5, -4.2, 6.5, 4.2}, 0.6, card->colour);
    mark_box(marks, (area){-6.4, -4.1, 6.4, 4.1}, 0.5, BACKGROUND);
    mark_text(marks, name, (pen){0, 1.7, fmin(1.8, 11.5 / name->width), card->colour, ALIGN_CENTRE});
    mark_text(marks, typeset_shape(typeset, size, 0), (pen){0, -3.1, 0.8, INK_SOFT, ALIGN_CENTRE});
    card->artwork = sketch_store(pattern->sketch, marks);
    sketch_reserve(pattern->sketch, (sketch_room){.sheets = 2 + card->seam_count,
                                                  .marks = DIGITS + card->seam_count * (SEAM_DIGITS + 1)});
}

/* The bar skips azimuths that no channel shows, beyond the outermost ones. */
static void find_sweep(pattern *pattern) {
    int from = 180, to = -180;
    for (int azimuth = -180; azimuth <= 180; azimuth++)
        for (int elevation = -85; elevation < 90; elevation += 5)
            if (framing_sees(&pattern->rig, direction_at(azimuth, elevation)))
                from = MIN(from, azimuth), to = MAX(to, azimuth);
    pattern->sweep_from_deg = from;
    pattern->sweep_span_deg = MAX(to - from, 1);
}

pattern *pattern_make(const rig *rig, error *error) {
    pattern *pattern = allocate(1, sizeof *pattern);
    pattern->rig = rig_surveyed(rig);
    rig = &pattern->rig;
    pattern->distance_m = dvec3_length(dvec3_sub(footprint_middle(rig, rig->channels).point, rig->eye));
    pattern->sketch = sketch_make();
    pattern->numerals = numerals_make(sketch_typeset(pattern->sketch));
    overlaps *overlaps = overlaps_find(rig);
    for (size_t i = 0; i < rig->channel_count; i++)
        make_card(pattern, overlaps, i);
    overlaps_free(overlaps);
    pattern->grid = pattern_grid(pattern->sketch, pattern->distance_m);
    pattern->labels = pattern_grid_labels(pattern->sketch, rig, pattern->distance_m);
    pattern->outlines = pattern_outlines(pattern->sketch, rig);
    find_sweep(pattern);
    /* Labels are never drawn with the cards, and take their room first. */
    const size_t label_sheets = pattern->labels->len - MIN(pattern->labels->len, 2 * rig->channel_count);
    sketch_reserve(pattern->sketch, (sketch_room){.lines = 2, .sheets = 1 + label_sheets, .marks = 1});

    pack_builder *pack = pack_begin();
    bundle ramps = pattern_ramps(rig, pattern->distance_m);
    pattern->ramps = pack_instance(pack_add_model(pack, &ramps), (dvec3){0});
    const bool fits = sketch_close(pattern->sketch, pack, 1, error);
    pattern->pack = pack_finish(pack);
    if (fits)
        return pattern;
    pattern_free(pattern);
    return NULL;
}

void pattern_free(pattern *pattern) {
    if (!pattern)
        return;
    sketch_free(pattern->sketch);
    g_array_unref(pattern->labels);
    bundle_clear(&pattern->pack);
    rig_clear(&pattern->rig);
    free(pattern);
}

const bundle *pattern_pack(const pattern *pattern) {
    return &pattern->pack;
}

/* The bar takes one step along the seam with each frame, and meets its neighbour's. */
static void draw_seam(pattern *pattern, const card *card, const seam *seam, const char *digits,
                      uint64_t number) {
    GArray *marks = sketch_sheet(pattern->sketch, seam->place);
    const double x = seam->inwards[0], y = seam->inwards[1],
                 along = (double)(number % SEAM_STEPS) - SEAM_STEPS / 2.0;
    const double reach = 0.9 * (x + y), near = fmin(reach, 0), far = fmax(reach, 0);
    mark_box(marks, x != 0 ? (area){near, along, far, along + 1} : (area){along, near, along + 1, far}, 0,
             card->colour);
    mark_number(marks, &pattern->numerals, digits + DIGITS - SEAM_DIGITS,
                (pen){3.2 * x, 2.2 * y - 0.75, 2.1, INK_BRIGHT, ALIGN_CENTRE});
}

static void draw_sweep(pattern *pattern, uint64_t number) {
    sketch *sketch = pattern->sketch;
    const double sweep_deg =
        pattern->sweep_from_deg + fmod((double)number * SWEEP_DEG_PER_FRAME, pattern->sweep_span_deg);
    const sheet_place bar = sheet_facing(dvec3_scale(direction_at(sweep_deg, 0), pattern->distance_m), 1);
    mark_box(sketch_sheet(sketch, bar), (area){-0.5, -600, 0.5, 600}, 0, INK_BRIGHT);
}

static void draw_counters(pattern *pattern, uint64_t number) {
    char digits[DIGITS + 1];
    snprintf(digits, sizeof digits, "%0*u", DIGITS, (unsigned)(number % 1000000));
    for (const card *card = pattern->cards; card < pattern->cards + pattern->rig.channel_count; card++) {
        mark_number(sketch_sheet(pattern->sketch, card->place), &pattern->numerals, digits,
                    (pen){0, -1.5, 2.8, INK_BRIGHT, ALIGN_CENTRE});
        for (size_t i = 0; i < card->seam_count; i++)
            draw_seam(pattern, card, &card->seams[i], digits, number);
    }
}

enum { GRID = 1, LABELS = 2, OUTLINES = 4, CARDS = 8, COUNTERS = 16, RAMPS = 32 };

const char *const pattern_names[] = {"lock", "grid", "outlines", "ramps", "white", "grey", "black", NULL};

static const struct {
    uint32_t background;
    unsigned parts;
} kinds[] = {
    [PATTERN_LOCK] = {BACKGROUND, GRID | CARDS | COUNTERS},
    [PATTERN_GRID] = {BACKGROUND, GRID | LABELS},
    [PATTERN_OUTLINES] = {BACKGROUND, OUTLINES | CARDS},
    [PATTERN_RAMPS] = {0x000000ffu, RAMPS},
    [PATTERN_WHITE] = {0xffffffffu, 0},
    [PATTERN_GREY] = {0x808080ffu, 0},
    [PATTERN_BLACK] = {0x000000ffu, 0},
};

bool pattern_find(const char *name, pattern_kind *kind, error *error) {
    for (size_t i = 0; pattern_names[i]; i++)
        if (g_str_equal(name, pattern_names[i])) {
            *kind = (pattern_kind)i;
            return true;
        }
    return fail(error, "there is no pattern %s; %s", quoted(name).text, suggest(name, pattern_names).text);
}

void pattern_select(pattern *pattern, pattern_kind kind) {
    pattern->kind = kind;
}

frame pattern_frame(pattern *pattern, uint64_t number, double show_time) {
    sketch *sketch = pattern->sketch;
    const unsigned parts = kinds[pattern->kind].parts;
    const pose camera = {.rotation = DQUAT_IDENTITY};
    sketch_begin(sketch, camera);
    if (parts & GRID)
        sketch_stored_line(sketch, (line_style){.least_width_deg = 0.08}, camera.position, pattern->grid);
    if (parts & OUTLINES)
        sketch_stored_line(sketch, (line_style){.least_width_deg = 0.16}, camera.position, pattern->outlines);
    for (guint i = 0; parts & LABELS && i < pattern->labels->len; i++) {
        const pattern_label *label = &g_array_index(pattern->labels, pattern_label, i);
        sketch_stored_sheet(sketch, label->place, label->artwork);
    }
    if (parts & COUNTERS)
        draw_sweep(pattern, number);
    for (size_t i = 0; parts & CARDS && i < pattern->rig.channel_count; i++)
        sketch_stored_sheet(sketch, pattern->cards[i].place, pattern->cards[i].artwork);
    if (parts & COUNTERS)
        draw_counters(pattern, number);

    Scene__Vector sun = sketch_vector((dvec3){0, 0, 1});
    Scene__State state = SCENE__STATE__INIT;
    state.background = kinds[pattern->kind].background;
    state.has_instances = (parts & RAMPS) != 0;
    state.instances = (ProtobufCBinaryData){sizeof pattern->ramps, (uint8_t *)&pattern->ramps};
    state.sun = &sun;
    sketch_end(sketch, &state);
    return (frame){.show_time = show_time,
                   .camera = camera,
                   .state = pattern->state,
                   .state_size = scene__state__pack(&state, pattern->state)};
}

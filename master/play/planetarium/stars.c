/* The stars' sprites, the glow of their clusters, and the rings about those that are singled out. */
#include "master/play/planetarium/planetarium_private.h"

#include "common/memory.h"

#define DIMMED 0.4
#define DIMMED_IN_FOCUS 0.26
#define UNDER_LABEL 0.62 /* of a star's light goes, so that the words can be read */
#define LEGEND_FADE_EM 0.3
#define PULSE_S 1.6
#define GLOWS 44
#define GLOW_LIGHT 0.115
#define RECENT_YEARS 2.0

/* Pairs of neighbours stand in rows, on an ellipse of this many units about the keyword in focus. */
#define RING_WIDTH 17.0
#define RING_HEIGHT 19.0
#define RING_PITCH 6.0

void stars_load(planetarium *sky, pack_builder *pack) {
    const starmap *map = sky->heavens.map;
    const double em = radians(sky->heavens.vault.em_deg);
    for (star_colouring colouring = 0; colouring < STAR_COLOURINGS; colouring++) {
        scene_sprite *sprites = sky->sprites[colouring] = allocate(map->star_count, sizeof *sprites);
        for (size_t i = 0; i < map->star_count; i++) {
            const star *star = &map->stars[i];
            /* A sparse sky has larger faint stars, and one of few papers has no giants. */
            const double least = CLAMP(20 / sqrt((double)map->star_count), 0.32, 1.7);
            const double range = fmin(0.55 * sqrt((double)map->stars->keyword->papers.count), 2.5);
            dvec3_to_floats(star->direction, sprites[i].position);
            sprites[i].radius_rad = (float)(em * hypot(least, range * star->size));
            sprites[i].colour = starmap_colour(map, star, colouring);
            sprites[i].colour.a = (uint8_t)lrint(255 * fmin(0.42 + 0.3 * least + 1.3 * star->size, 1));
        }
        sky->sprite_blobs[colouring] = pack_add_records(pack, sprites, map->star_count * sizeof *sprites);
    }
    sky->papers_by = allocate(map->star_count * (map->year_count + 1), sizeof *sky->papers_by);
    for (size_t i = 0; i < map->star_count; i++) {
        uint32_t *sums = sky->papers_by + i * (map->year_count + 1);
        for (size_t year = 0; year < map->year_count; year++)
            sums[year + 1] = sums[year] + map->stars[i].by_year[year];
    }
    sky->luminaries = allocate(map->star_count, sizeof *sky->luminaries);
    sky->levels = allocate(map->star_count, sizeof *sky->levels);
}

static double papers_after(const planetarium *sky, size_t star, double years) {
    const size_t count = sky->heavens.map->year_count, whole = MIN((size_t)fmax(years, 0), count - 1);
    const uint32_t *sums = sky->papers_by + star * (count + 1) + whole;
    return sums[0] + (sums[1] - sums[0]) * unit_clamp(years - (double)whole);
}

/* A star is as large as its papers so far, and bright while many of those are new. Returns the size. */
static double age(const planetarium *sky, size_t star, double weight, luminary *luminary) {
    const double papers = papers_after(sky, star, sky->moment.years);
    const double share = papers / (double)sky->heavens.map->stars[star].keyword->papers.count;
    const double fresh = 1 - papers_after(sky, star, sky->moment.years - RECENT_YEARS) / fmax(papers, 1e-9);
    luminary->presence = 1 + weight * (fmin(unit_clamp(papers), 0.45 + 5 * share) - 1);
    luminary->light *= 1 + weight * (unit_clamp(papers) * (0.75 + 0.7 * fresh) - 1);
    return 1 + weight * (0.3 + 0.7 * sqrt(share) - 1);
}

static double pulse_phase(const planetarium *sky) {
    return sky->moment.clock_s / PULSE_S - floor(sky->moment.clock_s / PULSE_S);
}

typedef struct stress {
    double size, light;
} stress;

/* Of the stars that a tableau dims, and of those that it keeps bright. */
static void stress_of(const planetarium *sky, const tableau *tableau, stress stresses[2]) {
    const double beat = tableau->subject == SUBJECT_SEARCH ? cos(2 * M_PI * pulse_phase(sky)) : 0;
    const double dim = tableau->subject == SUBJECT_FOCUS ? DIMMED_IN_FOCUS : DIMMED;
    stresses[0] = (stress){1, tableau->subject == SUBJECT_NONE ? 1 : dim};
    stresses[1] = (stress){1.25 + 0.25 * beat, 1.45 + 0.35 * beat};
}

static uint8_t level_of(double value) {
    return (uint8_t)(CLAMP(value, 0, 255) + 0.5);
}

static void place_stars(planetarium *sky) {
    const starmap *map = sky->heavens.map;
    const tableau *from = sky->moment.from, *to = sky->moment.to;
    const double years = faded(sky, tableau_has_years(from), tableau_has_years(to));
    const double recolouring = 0.25 + 0.75 * steadiness(sky, from->colouring == to->colouring);
    const double scale = sqrt(sky->lens.zoom);
    stress before[2], after[2];
    stress_of(sky, from, before), stress_of(sky, to, after);
    for (size_t i = 0; i < map->star_count; i++) {
        const stress was = before[tableau_is_bright(from, i)], will = after[tableau_is_bright(to, i)];
        const double twinkle = sin(sky->moment.clock_s * (0.9 + (double)(i % 17) / 12) + (double)(i % 101));
        luminary *star = &sky->luminaries[i];
        star->point = sky_lens_point(&sky->lens, map->stars[i].direction);
        star->power = sky_lens_power(&sky->lens, star->point);
        star->light = faded(sky, was.light, will.light) * recolouring * (1 + 0.09 * twinkle);
        star->presence = 1;
        const double size = fmin(sqrt(star->power * fmin(0.2 + star->power, 1)) / scale, 1.5) *
                            (years > 0 ? age(sky, i, years, star) : 1);
        star->radius_rad = sky->sprites[0][i].radius_rad * size * scale;
        sky->levels[i] = (scene_level){level_of(SCENE_LEVEL_SIZE * size * faded(sky, was.size, will.size)),
                                       level_of(SCENE_LEVEL_LIGHT * star->light)};
    }
}

static void add_loose(planetarium *sky, Scene__Swarm__Shape shape, size_t star, double radius_rad,
                      double light) {
    loose_sprites *loose = &sky->loose[shape];
    scene_sprite *sprite = &loose->sprites[loose->count];
    *sprite = (scene_sprite){.radius_rad = (float)radius_rad, .colour = star_colour(sky, star)};
    sprite->colour.a = level_of(255 * light);
    dvec3_to_floats(sky->luminaries[star].point, sprite->position);
    loose->count += sprite->colour.a > 0;
}

static void add_glows(planetarium *sky) {
    const starmap *map = sky->heavens.map;
    const size_t count = MIN(GLOWS, map->star_count);
    const double radius = fmin(0.9 * sqrt(map->area_sr / GLOWS), 0.4);
    /* They thin away on zooming in, where each would fill the screen. */
    for (size_t i = 0; i < count; i++) {
        const luminary *star = &sky->luminaries[i];
        const double light =
            faded(sky, sky->moment.from->subject ? 0.5 : 1, sky->moment.to->subject ? 0.5 : 1);
        add_loose(sky, SCENE__SWARM__SHAPE__GLOW, i, fmin(radius * star->power, 0.7),
                  GLOW_LIGHT * light * star->presence * unit_clamp((5 - star->power) / 3.5) *
                      (0.8 + 0.4 * map->stars[i].size));
    }
}

/* Takes a star out of the stored ones, and some way towards a point. */
static void bring_forward(planetarium *sky, uint32_t index, dvec3 point, double radius) {
    luminary *star = &sky->luminaries[index];
    star->point = dvec3_lerp(star->point, point, sky->emphasis);
    star->radius_rad += (radians(radius * sky->heavens.vault.unit_deg) - star->radius_rad) * sky->emphasis;
    star->presence = 1;
    sky->levels[index].light = 0;
    add_loose(sky, SCENE__SWARM__SHAPE__STAR, index, star->radius_rad, 1);
}

/* The strongest stand nearest to the keyword's own row. */
static void gather_neighbours(planetarium *sky) {
    const vault *vault = &sky->heavens.vault;
    const tableau *focus = sky->leading;
    const sheet_place hub =
        vault_sheet(vault, vault_point(vault, -FOCUS_ASIDE * vault->unit_deg, 0), vault->unit_deg);
    bring_forward(sky, focus->star, hub.origin, 6.5);
    for (size_t i = 0; i < focus->marked_count; i++) {
        const size_t row = i / 4;
        const double y = (i % 4 == 0 || i % 4 == 3 ? 1 : -1) * RING_PITCH * ((double)row + 0.5);
        const double x = (i % 2 ? 1 : -1) * RING_WIDTH * sqrt(1 - y * y / (RING_HEIGHT * RING_HEIGHT));
        bring_forward(sky, focus->marked[i], sheet_moved(hub, x, y + 1).origin,
                      1.3 + 1.6 * sky->heavens.map->stars[focus->marked[i]].size);
    }
}

static void add_rings(planetarium *sky) {
    const tableau *tableau = sky->leading;
    const double em = radians(sky->heavens.vault.em_deg), phase = pulse_phase(sky);
    if (tableau->subject == SUBJECT_SELECTION || tableau->subject == SUBJECT_FOCUS)
        add_loose(sky, SCENE__SWARM__SHAPE__RING, tableau->star,
                  STAR_CORE * sky->luminaries[tableau->star].radius_rad + 0.75 * em, 0.9 * sky->emphasis);
    for (size_t i = 0; tableau->subject == SUBJECT_SEARCH && i < tableau->marked_count; i++)
        add_loose(sky, SCENE__SWARM__SHAPE__RING, tableau->marked[i],
                  STAR_CORE * sky->luminaries[tableau->marked[i]].radius_rad + (0.2 + 2.2 * phase) * em,
                  sky->emphasis * fmin(8 * phase, 1) * (1 - phase));
}

void stars_draw(planetarium *sky) {
    for (size_t i = 0; i < COUNT_OF(sky->loose); i++)
        sky->loose[i].count = 0;
    place_stars(sky);
    add_glows(sky);
    if (sky->leading->subject == SUBJECT_FOCUS)
        gather_neighbours(sky);
    add_rings(sky);
}

void stars_yield_to_labels(planetarium *sky) {
    const double soft_rad = radians(0.25 * sky->heavens.vault.em_deg);
    double nearness[LABEL_LIMIT];
    for (size_t k = 0; k < sky->shown_count; k++)
        nearness[k] = cos(sky->shown[k].berth.radius);
    for (uint32_t i = 0; i < sky->heavens.map->star_count; i++) {
        const dvec3 direction = dvec3_unit(sky->luminaries[i].point);
        const double yielding = UNDER_LABEL * (1 - sky->emphasis * tableau_is_bright(sky->leading, i));
        for (size_t k = 0; k < sky->shown_count; k++) {
            const struct shown_label *label = &sky->shown[k];
            if (dvec3_dot(direction, label->berth.middle) > nearness[k] && label->star != i)
                sky->levels[i].light =
                    level_of(sky->levels[i].light *
                             (1 - yielding * label->seen *
                                      unit_clamp(berth_depth(&label->berth, direction) / soft_rad)));
        }
    }
}

/* A star that the sky carries behind it would pass for one of its dots. */
void stars_yield_to_legend(planetarium *sky) {
    const double soft_rad = radians(LEGEND_FADE_EM * sky->heavens.vault.em_deg);
    const berth *first = sky->elbow_room.berths + sky->legend_berths[0];
    const berth *end = sky->elbow_room.berths + sky->legend_berths[1];
    for (uint32_t i = 0; first < end && i < sky->heavens.map->star_count; i++) {
        const dvec3 direction = dvec3_unit(sky->luminaries[i].point);
        const double reach_rad = STAR_CORE * sky->luminaries[i].radius_rad + soft_rad;
        double hidden = 0;
        for (const berth *item = first; item < end; item++) {
            const dvec3 between = dvec3_sub(direction, item->middle);
            if (dvec3_dot(between, between) < (item->radius + 2 * reach_rad) * (item->radius + 2 * reach_rad))
                hidden = fmax(hidden, item->claim *
                                          unit_clamp((berth_depth(item, direction) + reach_rad) / soft_rad));
        }
        sky->levels[i].light = level_of(sky->levels[i].light * (1 - hidden));
    }
}

static Scene__Swarm *add_swarm(planetarium *sky, Scene__State *state, const sky_lens *lens,
                               dquat world_from_room) {
    struct swarm_entry *entry = &sky->swarms[state->n_swarms];
    Scene__Swarm *swarm = sky->swarm_list[state->n_swarms++] = &entry->swarm;
    scene__swarm__init(swarm);
    scene__records__init(swarm->sprites = &entry->records);
    Scene__Vector **vectors[] = {&swarm->x, &swarm->y, &swarm->z, &swarm->origin};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        entry->vectors[i] =
            sketch_vector(dquat_rotate(world_from_room, i < 3 ? lens->axes[i] : lens->origin));
        *vectors[i] = &entry->vectors[i];
    }
    swarm->scale = (float)sqrt(lens->zoom);
    return swarm;
}

void stars_finish(planetarium *sky, dquat world_from_room, Scene__State *state) {
    static const sky_lens room = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .zoom = 1};
    state->swarms = sky->swarm_list;
    Scene__Swarm *stars = add_swarm(sky, state, &sky->lens, world_from_room);
    stars->sprites->has_blob = stars->has_levels = true;
    stars->sprites->blob = sky->sprite_blobs[sky->leading->colouring];
    stars->levels =
        (ProtobufCBinaryData){sky->heavens.map->star_count * sizeof(scene_level), (uint8_t *)sky->levels};
    for (size_t shape = 0; shape < COUNT_OF(sky->loose); shape++) {
        loose_sprites *loose = &sky->loose[shape];
        if (!loose->count)
            continue;
        Scene__Swarm *swarm = add_swarm(sky, state, &room, world_from_room);
        swarm->shape = (Scene__Swarm__Shape)shape;
        swarm->sprites->has_here = true;
        swarm->sprites->here =
            (ProtobufCBinaryData){loose->count * sizeof(scene_sprite), (uint8_t *)loose->sprites};
    }
}

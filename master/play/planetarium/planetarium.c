#include "master/play/planetarium/planetarium_private.h"

#include "common/memory.h"

#define FINGER_EM 3.0
#define LABELS_AND_LEVELS_BYTES 32000
#define LABEL_BYTES 80

planetarium *planetarium_make(const starmap *map, cast *cast, const rig *rig, pack_builder *pack,
                              error *error) {
    planetarium *sky = allocate(1, sizeof *sky);
    const show_planetarium *keys = cast->show->planetarium;
    sky->heavens.map = map, sky->heavens.keys = keys, sky->heavens.finder = finder_make(map);
    vault_survey(&sky->heavens.vault, rig);
    sky->usher = usher_make(&sky->heavens, error);
    if (!sky->usher) {
        planetarium_free(sky);
        return NULL;
    }
    sky->placards = placards_make(map, pack);
    stars_load(sky, pack);
    if (keys->cues.count)
        cast_include(cast, 0, keys->duration_s);
    return sky;
}

void planetarium_free(planetarium *planetarium) {
    if (!planetarium)
        return;
    for (size_t i = 0; i < STAR_COLOURINGS; i++)
        free(planetarium->sprites[i]);
    free(planetarium->papers_by), free(planetarium->labels);
    free(planetarium->luminaries), free(planetarium->levels);
    placards_free(planetarium->placards);
    usher_free(planetarium->usher);
    finder_free(planetarium->heavens.finder);
    free(planetarium);
}

const heavens *planetarium_heavens(const planetarium *planetarium) {
    return &planetarium->heavens;
}

usher *planetarium_usher(planetarium *planetarium) {
    return planetarium->usher;
}

static bool load(studio *studio, void **loaded, error *error) {
    (void)error;
    planetarium *sky = *loaded = studio->planetarium;
    if (!sky)
        return true;
    const size_t level_bytes = sky->heavens.map->star_count * sizeof(scene_level);
    sky->label_limit = MIN(LABEL_LIMIT, (LABELS_AND_LEVELS_BYTES - level_bytes) / LABEL_BYTES);
    sky->elbow_room.margin_rad = radians(0.12 * sky->heavens.vault.em_deg);
    star_labels_load(sky, studio);
    sketch_reserve(studio->sketch, arcs_room());
    sketch_reserve(studio->sketch, (sketch_room){.sheets = sky->label_limit,
                                                 .bytes = level_bytes + sizeof sky->loose +
                                                          COUNT_OF(sky->swarms) * 2 * LABEL_BYTES});
    return true;
}

static void draw(void *loaded, sketch *sketch, double show_time) {
    planetarium *sky = loaded;
    const sky_moment *moment = &sky->moment;
    sky->moment = usher_moment(sky->usher, show_time);
    sky->lens = vault_lens(&sky->heavens.vault, moment->pose);
    sky->leading = moment->fade < 0.5 ? moment->from : moment->to;
    sky->emphasis = steadiness(sky, tableau_same_subject(moment->from, moment->to));
    sky->elbow_room.count = 0;
    stars_draw(sky);
    arcs_draw(sky, sketch);
    signs_draw(sky, sketch);
    star_labels_draw(sky, sketch);
    stars_yield_to_labels(sky);
    stars_yield_to_legend(sky);
}

const annotation_kind planetarium_annotation = {load, draw};

void planetarium_finish(planetarium *planetarium, Scene__State *state, frame *frame) {
    const sky_moment *moment = &planetarium->moment;
    placards *placards = planetarium->placards;
    stars_finish(planetarium, frame->camera.rotation, state);
    placards_want(placards, frame, planetarium->placard, true);
    if (moment->next)
        placards_want(placards, frame, placards_key(placards, moment->next), false);
    placards_want(placards, frame, placards_key(placards, moment->to), false);
}

uint32_t planetarium_star_at(const planetarium *planetarium, dvec3 direction) {
    for (size_t i = 0; i < planetarium->shown_count; i++)
        if (berth_depth(&planetarium->shown[i].berth, direction) > 0)
            return planetarium->shown[i].star;
    uint32_t nearest = NO_STAR;
    double least = radians(FINGER_EM * planetarium->heavens.vault.em_deg);
    for (uint32_t i = 0; planetarium->leading && i < planetarium->heavens.map->star_count; i++) {
        const luminary *star = &planetarium->luminaries[i];
        const double miss = dvec3_length(dvec3_sub(dvec3_unit(star->point), direction)) - star->radius_rad;
        if (miss < least && star->presence > 0)
            least = miss, nearest = i;
    }
    return nearest;
}

uint32_t planetarium_star_beside(const planetarium *planetarium, uint32_t star, double right, double up) {
    const bool has_start = star != NO_STAR && planetarium->leading;
    const dvec3 start =
        has_start ? dvec3_unit(planetarium->luminaries[star].point) : planetarium->heavens.vault.front;
    const dvec3 way = dvec3_unit(dvec3_sub(sheet_moved(sheet_facing(start, 1), right, up).origin, start));
    uint32_t nearest = NO_STAR;
    double least = INFINITY;
    for (size_t i = 0; i < planetarium->shown_count; i++) {
        const uint32_t other = planetarium->shown[i].star;
        const dvec3 step = dvec3_sub(dvec3_unit(planetarium->luminaries[other].point), start);
        const double ahead = dvec3_dot(step, way), cost = pow(dvec3_length(step), 3) / (ahead * ahead);
        if (other != star && ahead > 0 && cost < least)
            least = cost, nearest = other;
    }
    return nearest;
}

bool planetarium_has_page_at(const planetarium *planetarium, dvec3 direction) {
    return planetarium->leading && planetarium->leading->subject == SUBJECT_FOCUS &&
           berth_depth(&planetarium->card, direction) > 0;
}

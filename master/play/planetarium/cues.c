#include "master/play/planetarium/cues.h"

#define OVERVIEW_S 12
#define SELECTION_S 9
#define FOCUS_S 13
#define SWEEP_S 18
#define OUTSIDE_S 14
#define TOUR_ROUNDS 3 /* each visits the next star of every cluster */
#define VISITS_BETWEEN_VIEWS 3

static bool follow(tableau *tableau, const heavens *heavens, const show_sky_cue *cue, double length_s,
                   error *error) {
    tableau_go_outside(tableau, heavens, cue->outside);
    const char *name = cue->select ? cue->select : cue->focus ? cue->focus : cue->towards;
    if (name) {
        const uint32_t star = finder_named(heavens->finder, name, error);
        if (star == NO_STAR)
            return false;
        (cue->focus ? tableau_focus : tableau_select)(tableau, heavens, star);
    }
    if (cue->search && !tableau_search(tableau, heavens, cue->search, error))
        return false;
    if (cue->zoom > 0)
        tableau_zoom(tableau, heavens, cue->zoom);
    if (cue->towards)
        tableau_clear(tableau);
    return (!cue->page || tableau_turn_page(tableau, heavens, cue->page, error)) &&
           (!cue->year || tableau_set_year(tableau, heavens, cue->year, error)) &&
           (!cue->sweep || tableau_sweep(tableau, heavens, length_s, error)) &&
           (!key_given(cue, colouring) || tableau_colour(tableau, heavens, cue->colouring, error));
}

/* The result lasts until the next is added. */
static tableau *add(cue_sheet *sheet, const heavens *heavens, double at_s) {
    g_array_append_vals(sheet->list, &(sky_cue){at_s, tableau_plain(heavens)}, 1);
    return &g_array_index(sheet->list, sky_cue, sheet->list->len - 1).tableau;
}

static tableau *add_stop(cue_sheet *sheet, const heavens *heavens, double length_s) {
    const double at_s = sheet->period_s;
    sheet->period_s += length_s;
    return add(sheet, heavens, at_s);
}

static uint32_t star_of_cluster(const starmap *map, size_t cluster, size_t rank) {
    for (uint32_t i = 0; i < map->star_count; i++)
        if (map->stars[i].cluster == cluster && rank-- == 0)
            return i;
    return NO_STAR;
}

static void add_view(cue_sheet *sheet, const heavens *heavens, bool prefers_years) {
    if (prefers_years && heavens->map->year_count > 1)
        add_stop(sheet, heavens, SWEEP_S)->sweep_s = SWEEP_S;
    else
        tableau_go_outside(add_stop(sheet, heavens, OUTSIDE_S), heavens, true);
    add_stop(sheet, heavens, OVERVIEW_S / 2.0);
}

static void plan_tour(cue_sheet *sheet, const heavens *heavens) {
    add_stop(sheet, heavens, OVERVIEW_S);
    size_t visits = 0;
    for (size_t round = 0; round < TOUR_ROUNDS; round++)
        for (size_t cluster = 0; cluster < heavens->map->cluster_count; cluster++) {
            const uint32_t star = star_of_cluster(heavens->map, cluster, round);
            if (star == NO_STAR)
                continue;
            tableau_select(add_stop(sheet, heavens, SELECTION_S), heavens, star);
            if (visits % 2 == 0)
                tableau_focus(add_stop(sheet, heavens, FOCUS_S), heavens, star);
            if (++visits % VISITS_BETWEEN_VIEWS == 0)
                add_view(sheet, heavens, visits / VISITS_BETWEEN_VIEWS % 2);
        }
    add_stop(sheet, heavens, OVERVIEW_S / 2.0);
}

bool cue_sheet_make(cue_sheet *sheet, const heavens *heavens, error *error) {
    const show_planetarium *keys = heavens->keys;
    const show_sky_cue *cues = keys->cues.items;
    *sheet = (cue_sheet){.list = g_array_new(false, false, sizeof(sky_cue))};
    if (!keys->cues.count && keys->tour)
        plan_tour(sheet, heavens);
    else if (!keys->cues.count || cues->at_s > 0)
        add(sheet, heavens, 0);
    for (size_t i = 0; i < keys->cues.count; i++) {
        const double end_s = i + 1 < keys->cues.count ? cues[i + 1].at_s : keys->duration_s;
        if (!follow(add(sheet, heavens, cues[i].at_s), heavens, &cues[i], end_s - cues[i].at_s, error))
            return fail_within_line(error, cues[i].place.file, cues[i].place.line);
    }
    return true;
}

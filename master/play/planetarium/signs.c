/* What stands still in front of the sky: the legend, the year, and the page or banner. */
#include "master/play/planetarium/planetarium_private.h"

#define LEGEND_SIZE 0.92 /* of a label's em */
#define LEGEND_NAME_EM 14
#define LEGEND_HEIGHT 1.9
#define LEGEND_INDENT 1.75
#define LEGEND_MARGIN 0.7
#define LEGEND_GAP 0.3
#define YEAR_MARKS 8
#define TYPESETTING_S 0.45 /* before a new placard starts to show, so that no frame waits for it */
#define PLACARD_FADE_S 0.5

static const char *const legend_titles[STAR_COLOURINGS] = {"Clusters", "Research fields", "Mean year"};

/* About its middle. A colour of 0 makes the title. */
static legend_item store_item(sketch *sketch, const char *name, uint32_t colour) {
    const text *text = typeset_paragraph(sketch_typeset(sketch), name, LEGEND_NAME_EM, 1);
    const double indent = colour ? LEGEND_INDENT : LEGEND_MARGIN,
                 half = (indent + text->width + LEGEND_MARGIN) / 2;
    const area box = {-half, -LEGEND_HEIGHT / 2, half, LEGEND_HEIGHT / 2};
    GArray *marks = sketch_stored_marks(sketch);
    mark_box(marks, box, LEGEND_HEIGHT / 2, colour ? INK_PLATE : 0x000000f8u);
    if (colour)
        mark_dot(marks, 0.95 - half, 0, 0.8, colour);
    mark_text(marks, text, (pen){indent - half, -0.35, 1, colour ? INK_BRIGHT : INK_SOFT, ALIGN_LEFT});
    return (legend_item){.marks = sketch_store(sketch, marks), .box = box};
}

static double width_of(const legend_item *item) {
    return 2 * item->box.right + LEGEND_GAP;
}

/* In even rows along the bottom of the screen, raised where that is too narrow, as a tilted dome's is. */
static area place_legend(const vault *vault, legend_item *items, size_t count) {
    const double em_deg = LEGEND_SIZE * vault->em_deg, foot_deg = vault->elevation_deg + vault->bottom_deg;
    const double reach_deg = 0.9 * vault_reach_deg(vault, foot_deg + 4 * em_deg);
    double up_deg = 0, total = 0;
    while (vault_reach_deg(vault, foot_deg + up_deg) < reach_deg)
        up_deg += em_deg / 4;
    for (size_t i = 0; i < count; i++)
        total += width_of(&items[i]);
    const double widest = fmax(2 * reach_deg / em_deg, 1);
    const double limit = fmin(widest, total / ceil(total / (0.9 * widest)) + LEGEND_NAME_EM / 2.0);
    for (size_t end = count, first = count; end > 0; end = first) {
        double width = width_of(&items[--first]);
        while (first > 0 && width + width_of(&items[first - 1]) <= limit)
            width += width_of(&items[--first]);
        double x = -width / 2;
        const double row_deg = vault->bottom_deg + up_deg + 0.6 * LEGEND_HEIGHT * em_deg;
        for (legend_item *item = items + first; item < items + end; item++) {
            item->place =
                vault_sheet(vault, vault_point(vault, (x + width_of(item) / 2) * em_deg, row_deg), em_deg);
            x += width_of(item);
        }
        up_deg += (LEGEND_HEIGHT + LEGEND_GAP) * em_deg;
    }
    return (area){vault->azimuth_deg - reach_deg, foot_deg, vault->azimuth_deg + reach_deg,
                  foot_deg + up_deg};
}

area planetarium_legend_area(const vault *vault, const show_planetarium *keys) {
    legend_item items[STARMAP_LEGEND_LIMIT + 1];
    const size_t count = MAX((size_t)keys->clusters, STARMAP_FIELDS_COLOURED) + 2;
    for (size_t i = 0; i < count; i++)
        items[i].box.right = (LEGEND_INDENT + LEGEND_NAME_EM + LEGEND_MARGIN) / 2;
    return place_legend(vault, items, count);
}

/* The legend takes its place before other artwork does, but is drawn with the stars. */
static bool load(studio *studio, void **loaded, error *error) {
    (void)loaded, (void)error;
    planetarium *sky = studio->planetarium;
    if (!sky)
        return true;
    for (star_colouring colouring = 0; colouring < STAR_COLOURINGS; colouring++) {
        star_legend_row rows[STARMAP_LEGEND_LIMIT];
        const size_t count = starmap_legend(sky->heavens.map, colouring, rows);
        legend_item *items = sky->legends[colouring];
        items[0] = store_item(studio->sketch, legend_titles[colouring], 0);
        for (size_t i = 0; i < count; i++)
            items[i + 1] = store_item(studio->sketch, rows[i].name, colour_pack(rows[i].colour));
        const area taken = place_legend(&sky->heavens.vault, items, count + 1);
        g_array_append_val(studio->taken, taken);
        sky->legend_counts[colouring] = count ? count + 1 : 0;
    }
    sky->numerals = studio_numerals(studio);
    sky->taken = studio->taken, sky->first_taken = studio->taken->len;
    sketch_reserve(studio->sketch,
                   (sketch_room){.sheets = STARMAP_LEGEND_LIMIT + 4, .marks = YEAR_MARKS + 2});
    return true;
}

const annotation_kind sky_signs_annotation = {load, NULL};

/* The tint that looks like that share of a sign, on a dark sky. */
static uint32_t veil_of(double seen) {
    return 0xffffff00u | (uint32_t)lrint(255 * seen * seen);
}

/* Labels make way for a sign in the first half of its coming, and it is seen in the second. */
static double make_way(planetarium *sky, sheet_place place, area box, double presence) {
    elbow_room_take(&sky->elbow_room, berth_of(place, box), presence);
    return unit_clamp(2 * presence - 1);
}

static void draw_legend(planetarium *sky, sketch *sketch) {
    const tableau *from = sky->moment.from, *to = sky->moment.to;
    const star_colouring colouring = sky->leading->colouring;
    const double presence = steadiness(sky, from->colouring == to->colouring) *
                            faded(sky, from->has_legend && from->subject != SUBJECT_FOCUS,
                                  to->has_legend && to->subject != SUBJECT_FOCUS);
    for (size_t i = 0; i < sky->legend_counts[colouring]; i++) {
        const legend_item *item = &sky->legends[colouring][i];
        const double seen = make_way(sky, item->place, item->box, presence);
        if (seen > 0) {
            sketch_stored_sheet(sketch, item->place, item->marks);
            sketch_tint(sketch, veil_of(seen));
        }
    }
}

/* So many units below the top of the comfortable view. */
static sheet_place overhead(const vault *vault, double below) {
    return vault_sheet(vault, vault_point(vault, 0, vault->half_height_deg - below * vault->unit_deg),
                       vault->unit_deg);
}

static bool shows_year(const tableau *tableau) {
    return tableau_has_years(tableau) && tableau->subject != SUBJECT_FOCUS;
}

static void draw_year(planetarium *sky, sketch *sketch) {
    const starmap *map = sky->heavens.map;
    const tableau *from = sky->moment.from, *to = sky->moment.to;
    const sheet_place place = overhead(&sky->heavens.vault, 3.8);
    const area box = {-7, -3.1, 7, 3.1};
    const double seen = make_way(sky, place, box, faded(sky, shows_year(from), shows_year(to)));
    if (seen <= 0)
        return;
    const double years = sky->moment.years, done = -5.4 + 10.8 * years / (double)map->year_count;
    GArray *marks = sketch_sheet(sketch, place);
    mark_box(marks, box, 1.2, INK_PLATE);
    mark_stroke(marks, -5.4, -2, 5.4, -2, 0.16, INK_FAINT);
    mark_stroke(marks, -5.4, -2, done, -2, 0.16, INK_ACCENT);
    mark_dot(marks, done, -2, 0.6, INK_ACCENT);
    mark_number(marks, sky->numerals,
                figure_of(map->bibliography->first_year + fmax(ceil(years) - 1, 0), 0).text,
                (pen){0, -0.8, 3.8, INK_BRIGHT, ALIGN_CENTRE});
    sketch_tint(sketch, veil_of(seen));
}

/* Returns where the page goes. */
static sheet_place draw_card(planetarium *sky, sketch *sketch) {
    const vault *vault = &sky->heavens.vault;
    const sheet_place place = vault_sheet(vault, vault_point(vault, FOCUS_ASIDE * vault->unit_deg, 0),
                                          vault->unit_deg * (0.9 + 0.1 * sky->emphasis));
    const double half = page_height(&sky->heavens.map->stars[sky->leading->star]) / 2;
    GArray *marks = sketch_sheet(sketch, place);
    const area box = {-PAGE_WIDTH / 2, -half, PAGE_WIDTH / 2, half};
    sky->card = berth_of(place, box);
    mark_box(marks, box, 1, INK_PLATE | 0xff);
    mark_stroke(marks, -PAGE_WIDTH / 2, half - 1.7, -PAGE_WIDTH / 2, half - 5.3, 0.35,
                colour_pack(star_colour(sky, sky->leading->star)) | 0xff);
    sketch_tint(sketch, veil_of(sky->emphasis));
    return place;
}

static void draw_placard(planetarium *sky, sketch *sketch) {
    const sky_moment *moment = &sky->moment;
    const tableau *tableau = sky->leading;
    const uint32_t key = placards_key(sky->placards, tableau);
    const bool stays = placards_key(sky->placards, moment->from) == placards_key(sky->placards, moment->to) &&
                       shows_year(moment->from) == shows_year(moment->to);
    double seen = steadiness(sky, stays);
    sky->placard = 0;
    if (!key)
        return;
    sheet_place place = overhead(&sky->heavens.vault, shows_year(tableau) ? 8.8 : 2.2);
    if (tableau->subject == SUBJECT_FOCUS)
        place = draw_card(sky, sketch);
    else
        seen = make_way(sky, place,
                        (area){-BANNER_WIDTH / 2, -BANNER_HEIGHT / 2, BANNER_WIDTH / 2, BANNER_HEIGHT / 2},
                        seen);
    if (!stays && tableau == moment->to)
        seen = fmin(seen, (moment->age_s - TYPESETTING_S) / PLACARD_FADE_S);
    if (seen <= 0)
        return;
    sketch_supplied_sheet(sketch, place, sky->placard = key);
    sketch_tint(sketch, veil_of(seen));
}

void signs_draw(planetarium *sky, sketch *sketch) {
    for (guint i = sky->first_taken; i < sky->taken->len; i++) {
        const area taken = g_array_index(sky->taken, area, i);
        const double elevation_deg = (taken.bottom + taken.top) / 2, half_height = taken.top - elevation_deg;
        const double half_width = (taken.right - taken.left) / 2 * cos(radians(elevation_deg));
        make_way(
            sky,
            vault_sheet(&sky->heavens.vault, direction_at((taken.left + taken.right) / 2, elevation_deg), 1),
            (area){-half_width, -half_height, half_width, half_height}, 1);
    }
    sky->legend_berths[0] = sky->elbow_room.count;
    draw_legend(sky, sketch);
    sky->legend_berths[1] = sky->elbow_room.count;
    draw_year(sky, sketch);
    draw_placard(sky, sketch);
}

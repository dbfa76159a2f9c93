#include "common/clock.h"
#include "common/memory.h"
#include "configs/planetarium/institute.h"
#include "master/control/description.h"
#include "master/play/framing.h"
#include "master/room/footprint.h"
#include "slave/scene/catalogue.h"
#include "tests/support/operating.h"

TestSuite(night_sky);

/* Of seven papers on roll, five share it with damping and one with ferry. */
static const char *small_sky(const char *more) {
    scratch_write("papers.csv", "title,authors,keywords,field,year\n"
                                "Newest,Ann Author,roll; damping,Hydrodynamics,2020\n"
                                "Second,B,roll; damping,Hydrodynamics,2019\n"
                                "Third,C,roll; damping,Hydrodynamics,2018\n"
                                "Fourth,D,roll; damping,Hydrodynamics,2017\n"
                                "Fifth,E,roll; damping,Hydrodynamics,2016\n"
                                "Sixth,F,roll; ferry,Safety,2015\n"
                                "Oldest,G,roll,Safety,2010\n"
                                "Ocean,H,El Niño; 해상 풍력; controller; bilge roller,Climate,2020\n");
    return show_joined("planetarium:\n  files: [papers.csv]\n", more);
}

static uint32_t index_of(const production *production, const char *name) {
    const starmap *map = production_starmap(production);
    uint32_t i = 0;
    while (!g_str_equal(map->stars[i].keyword->name, name))
        cr_assert_lt(++i, map->star_count, "no star %s", name);
    return i;
}

static scene_level level_in(viewing viewing, uint32_t star) {
    return ((const scene_level *)viewing.state->swarms[0]->levels.data)[star];
}

static dvec3 star_seen(viewing viewing, uint32_t star) {
    const Scene__Swarm *swarm = viewing.state->swarms[0];
    const scene_sprite *sprites =
        bundle_records(viewing.pack, swarm->sprites->blob, sizeof *sprites, &(size_t){0});
    const Scene__Vector *axes[] = {swarm->x, swarm->y, swarm->z};
    dvec3 point = dvec3_from_vector(swarm->origin);
    for (int i = 0; i < 3; i++)
        point = dvec3_add(point, dvec3_scale(dvec3_from_vector(axes[i]), sprites[star].position[i]));
    return dvec3_unit(point);
}

static viewing after_seconds(control *control, double seconds) {
    control_advance(control, control->playhead->advanced_ns + (int64_t)(seconds * NS_PER_S));
    return operated_frame();
}

/* A value of the description, as JSON. */
static const char *described(const control *control, const char *key) {
    static char *last;
    json_t *all = control_describe(control);
    free(last);
    last = json_dumps(json_object_get(json_object_get(all, "planetarium"), key), JSON_ENCODE_ANY);
    json_decref(all);
    return last;
}

typedef struct inked {
    dvec3 corners[4];
} inked;

/* The letters of each label, as directions. Labels alone start with the black glyphs of a halo. */
static size_t labels_in(viewing viewing, inked *labels) {
    size_t found = 0;
    for (size_t i = 0, count; i < viewing.state->n_sheets; i++) {
        const Scene__Sheet *sheet = viewing.state->sheets[i];
        const scene_mark *marks = viewing_records(viewing, sheet->marks, sizeof *marks, &count);
        if (!count || marks->colour.r || marks->kind != SCENE_MARK_GLYPH)
            continue;
        cr_assert(fabsf(sheet->right->z) < 1e-6f && sheet->up->z > 0, "a label leans");
        area box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
        const double padding = SCENE_ATLAS_SPREAD / 48.0;
        for (const scene_mark *mark = marks; mark < marks + count; mark++)
            box = (area){fmin(box.left, mark->from[0] + padding), fmin(box.bottom, mark->from[1] + padding),
                         fmax(box.right, mark->to[0] - padding), fmax(box.top, mark->to[1] - padding)};
        const sheet_place place = {dvec3_from_vector(sheet->origin), dvec3_from_vector(sheet->right),
                                   dvec3_from_vector(sheet->up)};
        for (int k = 0; k < 4; k++)
            labels[found].corners[k] = dvec3_unit(
                sheet_moved(place, k == 0 || k == 3 ? box.left : box.right, k < 2 ? box.bottom : box.top)
                    .origin);
        found++;
    }
    return found;
}

/* Whether the great circle through some edge of one has all of the other beyond it. */
static bool has_parting_edge(const inked *a, const inked *b) {
    for (int edge = 0; edge < 4; edge++) {
        const dvec3 outwards = dvec3_cross(a->corners[edge], a->corners[(edge + 1) % 4]);
        int beyond = 0;
        for (int k = 0; k < 4; k++)
            beyond += dvec3_dot(outwards, b->corners[k]) > 0;
        if (beyond == 4)
            return true;
    }
    return false;
}

static void assert_labels_apart_and_whole(const rig *rig) {
    g_autoptr(GString) table = institute_table(2500, 900);
    scratch_write("papers.csv", "%s", table->str);
    const char *show = scratch_write(
        "show.yaml",
        "planetarium:\n  files: [papers.csv]\n  cues: [{at: 1, select: CFD}, {at: 4, focus: CFD}, "
        "{at: 7, search: sea}, {at: 10, zoom: 4}, {at: 13, outside: true}, {at: 16, sweep: true}]\n");
    error error;
    production *production = production_load(show, rig, &error);
    cr_assert(production, "%s", error.message);
    size_t total = 0;
    for (int step = 0; step < 100; step++) {
        static inked labels[FRAME_STATE_LIMIT / 60];
        const size_t count = labels_in(viewing_at(production, 0.21 * step), labels);
        size_t overlaps = 0, cut = 0;
        for (size_t i = 0; i < count; i++) {
            for (size_t k = 0; k < 4; k++)
                cut += !framing_sees(rig, labels[i].corners[k]);
            for (size_t k = 0; k < i; k++)
                overlaps += dvec3_dot(labels[i].corners[0], labels[k].corners[0]) > 0 &&
                            !has_parting_edge(&labels[i], &labels[k]) &&
                            !has_parting_edge(&labels[k], &labels[i]);
        }
        cr_assert(!overlaps && !cut, "at step %d, %zu overlap and %zu corners are cut", step, overlaps, cut);
        total += count;
    }
    cr_assert_gt(total, 3000);
    production_free(production);
}

Test(night_sky, labels_are_upright_apart_and_on_the_screen_through_every_change) {
    const rig reference = rig_reference();
    g_auto(rig) room = rig_surveyed(&reference);
    assert_labels_apart_and_whole(&room);
}

Test(night_sky, labels_are_upright_apart_and_on_the_screen_of_a_tilted_dome) {
    const rig plan = {.screen = {.shape = SCREEN_DOME, .radius = 4, .aperture_deg = 180, .tilt_deg = 25},
                      .channel_count = 1,
                      .channels = {{"dome", 256, 256, CHANNEL_FISHEYE, .part = RIG_WHOLE}}};
    g_auto(rig) dome = rig_surveyed(&plan);
    assert_labels_apart_and_whole(&dome);
}

Test(night_sky, a_lesser_label_appears_on_zooming_in) {
    g_autoptr(GString) table = institute_table(2500, 900);
    scratch_write("papers.csv", "%s", table->str);
    control *control = operated_show("planetarium: {files: [papers.csv], tour: false}\n");
    const char *name = production_starmap(control->production)->stars[700].keyword->name;
    assert_silent_on(operated_frame(), name);
    operate(phrase_of("select %s", name).text), operate("zoom 10"), operate("select");
    assert_says(after_seconds(control, 0), "Clusters");
    assert_says(after_seconds(control, 5), name);
}

Test(night_sky, a_selection_has_an_arc_to_each_relation_by_its_strength_and_dims_the_rest) {
    production *production = production_of(small_sky("  cues: [{at: 1, select: Roll}]\n"));
    const uint32_t related[] = {index_of(production, "damping"), index_of(production, "ferry")};
    const uint32_t other = index_of(production, "El Niño");
    const int before = level_in(viewing_at(production, 0), other).light;
    const viewing seen = viewing_at(production, 6);
    cr_assert_eq(seen.state->n_lines, 2);
    for (size_t i = 0; i < 2; i++) {
        const dvec3 ends[] = {star_seen(seen, index_of(production, "roll")), star_seen(seen, related[i])};
        for (int end = 0; end < 2; end++)
            assert_point(
                dvec3_unit(dvec3_sub(viewing_line_point(seen, i, -end, NULL), seen.frame.camera.position)),
                ends[end].x, ends[end].y, ends[end].z, 1e-4);
        cr_assert_gt(level_in(seen, related[i]).light, before);
    }
    cr_assert_gt(seen.state->lines[0]->least_width_rad, 1.5f * seen.state->lines[1]->least_width_rad);
    cr_assert_lt(level_in(seen, other).light, before / 2);
}

Test(night_sky, a_search_ranks_whole_names_then_words_and_ignores_accents) {
    const control *control = operated_show(small_sky(""));
    operate("search ROLL");
    cr_assert_str_eq(described(control, "keywords"), "[\"roll\", \"bilge roller\", \"controller\"]");
    operate("search el-nino");
    cr_assert_str_eq(described(control, "keywords"), "[\"El Niño\"]");
    operate("search 풍력");
    cr_assert_str_eq(described(control, "keywords"), "[\"해상 풍력\"]");
    cr_assert_str_eq(operate("search kelp")->reply, "0 keywords found");
}

Test(night_sky, a_search_turns_to_its_match_which_pulses) {
    production *production = production_of(small_sky("  cues: [{at: 1, search: ferry}]\n"));
    const uint32_t ferry = index_of(production, "ferry");
    const double before_deg = fabs(azimuth_deg_of(star_seen(viewing_at(production, 0), ferry)));
    cr_assert_lt(fabs(azimuth_deg_of(star_seen(viewing_at(production, 5), ferry))), before_deg / 2);
    int least = 255, most = 0;
    for (int i = 0; i < 10; i++) {
        const int size = level_in(viewing_at(production, 5 + 0.2 * i), ferry).size;
        least = MIN(least, size), most = MAX(most, size);
    }
    cr_assert_gt(most, 1.3 * least);
}

/* The glyphs on the page that a frame needs, whose texts have no ligatures. */
static size_t glyphs_on_page(frame frame) {
    cr_assert_eq(frame.wants.need_count, 1);
    supply made = {.key = frame.wants.keys[0]};
    g_autofree uint8_t *data = frame.supplier.make(frame.supplier.user, made.key, &made.size, &(error){0});
    made.data = data, frame.supplies = &made;
    const scene_leaf *leaf = catalogue_leaf(&frame, made.key);
    cr_assert_not_null(leaf);
    size_t count = 0;
    for (size_t i = 0; i < leaf->mark_count; i++)
        count += ((const scene_mark *)(leaf + 1))[i].kind == SCENE_MARK_GLYPH;
    made.size--;
    cr_assert_null(catalogue_leaf(&frame, made.key), "a slave takes artwork that is cut short");
    cr_assert_null(frame.supplier.make(frame.supplier.user, made.key + 1, &made.size, &(error){0}));
    return count;
}

Test(night_sky, the_last_page_of_a_focus_holds_the_oldest_papers_and_is_asked_for_ahead) {
    production *production = production_of(small_sky("  cues: [{at: 2, focus: roll, page: 2}]\n"));
    const supply_list ahead = viewing_at(production, 1).frame.wants;
    const viewing seen = viewing_at(production, 6);
    cr_assert(ahead.need_count == 0 && ahead.count == 1 && *ahead.keys == *seen.frame.wants.keys);
    cr_assert_eq(glyphs_on_page(seen.frame), (size_t)g_utf8_strlen("roll7papers·page2of2"
                                                                   "20102020"
                                                                   "2015SixthFSafety"
                                                                   "2010OldestGSafety",
                                                                   -1));
    assert_says(seen, "damping");
    assert_says(seen, "ferry");
    assert_silent_on(seen, "controller");
}

Test(night_sky, a_star_is_dark_before_the_year_of_its_first_paper) {
    production *production = production_of(
        small_sky("  cues: [{at: 0, year: 2014}, {at: 5, year: 2015}, {at: 10, sweep: true}]\n"));
    const uint32_t ferry = index_of(production, "ferry");
    cr_assert_eq(level_in(viewing_at(production, 4), ferry).light, 0);
    assert_says(viewing_at(production, 4), "2014");
    assert_silent_on(viewing_at(production, 4), "ferry");
    assert_says(viewing_at(production, 9), "ferry");
    cr_assert_eq(level_in(viewing_at(production, 12), ferry).light, 0);
    assert_says(viewing_at(production, 19.9), "2020");
    cr_assert_eq(production_end(production), 20);
}

Test(night_sky, from_outside_the_whole_sky_lies_ahead) {
    production *production = production_of(small_sky("  cues: [{at: 1, outside: true}]\n"));
    double widest_deg[2] = {0};
    for (int later = 0; later < 2; later++)
        for (uint32_t i = 0; i < production_starmap(production)->star_count; i++)
            widest_deg[later] = fmax(widest_deg[later],
                                     fabs(azimuth_deg_of(star_seen(viewing_at(production, 8 * later), i))));
    cr_assert(widest_deg[0] > 50 && widest_deg[1] < 45, "%g and %g", widest_deg[0], widest_deg[1]);
}

Test(night_sky, a_frame_of_the_tour_does_not_depend_on_those_before_it) {
    production *production = production_of(small_sky(""));
    const frame first = production_frame(production, 22.3, 0);
    g_autofree uint8_t *state = duplicate(first.state, first.state_size);
    for (int second = 0; second < 200; second += 3)
        production_frame(production, second, 0);
    const frame again = production_frame(production, 22.3, 0);
    cr_assert(again.state_size == first.state_size && !memcmp(state, again.state, first.state_size));
}

Test(night_sky, the_tour_yields_to_a_command_and_returns_after_the_idle_time) {
    control *control = operated_show(small_sky("  idle: 30\n"));
    after_seconds(control, 0), after_seconds(control, 14);
    cr_assert_str_neq(described(control, "selected"), "null");
    operate("select ferry");
    after_seconds(control, 29);
    cr_assert_str_eq(described(control, "selected"), "\"ferry\"");
    const uint64_t revision = control->revision;
    after_seconds(control, 2);
    cr_assert_str_eq(described(control, "touring"), "true");
    cr_assert_gt(control->revision, revision);
    operate("tour off");
    after_seconds(control, 1000);
    cr_assert_str_eq(described(control, "touring"), "false");
}

Test(night_sky, a_tap_selects_the_star_under_it_and_a_second_brings_its_papers) {
    control *control = operated_show(small_sky("  tour: false\n"));
    operate("pause");
    for (int tap = 0; tap < 2; tap++) {
        const dvec3 seen = star_seen(after_seconds(control, 5), index_of(control->production, "damping"));
        operate(phrase_of("pick %f %f", azimuth_deg_of(seen) + 0.3, elevation_deg_of(seen)).text);
        cr_assert_str_eq(described(control, "selected"), "\"damping\"");
        cr_assert_str_eq(described(control, "focus"), tap ? "true" : "false");
    }
    after_seconds(control, 5);
    operate("hop left");
    cr_assert_str_eq(described(control, "selected"), "\"roll\"");
    operate("page previous");
    cr_assert_str_eq(described(control, "page"), "2");
    after_seconds(control, 5);
    operate("pick 28 -9");
    cr_assert_str_eq(described(control, "page"), "1");
    cr_assert_str_eq(described(control, "selected"), "\"roll\"");
}

Test(night_sky, looking_right_moves_the_stars_left) {
    control *control = operated_show(small_sky("  tour: false\n"));
    const double before_deg = azimuth_deg_of(star_seen(after_seconds(control, 1), 0));
    operate("look 10 0");
    cr_assert_float_eq(azimuth_deg_of(star_seen(operated_frame(), 0)), before_deg - 10, 1e-3);
    operate("reset-view");
    cr_assert_float_eq(azimuth_deg_of(star_seen(after_seconds(control, 5), 0)), before_deg, 1e-3);
}

Test(night_sky, a_cue_or_command_that_cannot_be_followed_says_what_to_write) {
    const char *const cues[][2] = {
        {"{at: 1, select: dampng}", "show.yaml:3: no star is named 'dampng'; did you mean 'damping'?"},
        {"{at: 1, focus: roll, page: 3}", "from 1 to 2"},
        {"{at: 1, page: 1}", "goes with `focus`"},
        {"{at: 1, year: 1999}", "from 2010 to 2020"},
        {"{at: 2}, {at: 1}", "after 2 s"},
        {"{at: 1, select: roll, search: r}", "split it"}};
    for (size_t i = 0; i < COUNT_OF(cues); i++) {
        const char *message = production_refusal(small_sky(phrase_of("  cues: [%s]\n", cues[i][0]).text));
        cr_assert(strstr(message, cues[i][1]), "%s", message);
    }
    const control *control = operated_show(small_sky(""));
    cr_assert(strstr(operation_refused("page next"), "write focus KEYWORD"));
    cr_assert(strstr(operation_refused("zoom 99"), "from 1 to 12"));
    cr_assert_str_eq(described(control, "touring"), "true");
    operated_show("sea: {}\n");
    cr_assert(strstr(operation_refused("search roll"), "no `planetarium`"));
}

Test(night_sky, the_most_stars_fit_a_frame_beside_a_caption) {
    g_autoptr(GString) table = g_string_new("title,keywords\n");
    for (int i = 0; i < PLANETARIUM_STAR_LIMIT; i++)
        g_string_append_printf(table, "Paper %d,k%d; k%d\n", i, i, (i + 1) % PLANETARIUM_STAR_LIMIT);
    scratch_write("papers.csv", "%s", table->str);
    production *production = production_of("planetarium: {files: [papers.csv], stars: 10000}\nevents: "
                                           "[{name: door, time: 13, caption: Welcome, duration: 5}]\n");
    const viewing seen = viewing_at(production, 13.5);
    cr_assert_eq(seen.state->swarms[0]->levels.len, PLANETARIUM_STAR_LIMIT * sizeof(scene_level));
    const Scene__Sheet *caption = viewing_find(seen, "Welcome"), *legend = viewing_find(seen, "Clusters");
    cr_assert(caption && legend);
    cr_assert_gt(elevation_deg_of(dvec3_from_vector(caption->origin)),
                 elevation_deg_of(dvec3_from_vector(legend->origin)) + 1);
}

Test(night_sky, seeking_or_playing_hands_the_sky_back_to_its_cues) {
    const control *control = operated_show(small_sky("  cues: [{at: 0, select: roll}, {at: 30}]\n"));
    static const char *const steps[][2] = {
        {"pause", "\"ferry\""}, {"speed 2", "\"ferry\""}, {"seek 5", "\"roll\""}, {"play", "\"roll\""}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        operate("select ferry"), operate(steps[i][0]);
        cr_assert_str_eq(described(control, "selected"), steps[i][1], "after %s", steps[i][0]);
    }
    control = operated_show(small_sky("  tour: false\n"));
    operate("select ferry"), operate("seek 5");
    cr_assert_str_eq(described(control, "selected"), "\"ferry\"");
}

Test(night_sky, no_star_of_the_whole_sky_is_behind_the_legend) {
    g_autoptr(GString) table = institute_table(2500, 900);
    scratch_write("papers.csv", "%s", table->str);
    production *production = production_of("planetarium: {files: [papers.csv], tour: false}\n");
    const viewing seen = viewing_at(production, 0);
    const dvec3 top_row = dvec3_from_vector(viewing_find(seen, "Clusters")->origin);
    for (uint32_t i = 0; i < production_starmap(production)->star_count; i++) {
        const dvec3 star = star_seen(seen, i);
        if (fabs(azimuth_deg_of(star)) < fabs(azimuth_deg_of(top_row)))
            cr_assert_gt(elevation_deg_of(star), elevation_deg_of(top_row) + 0.8);
    }
}

Test(night_sky, a_star_that_is_carried_behind_the_legend_goes_dark) {
    g_autoptr(GString) table = institute_table(2500, 900);
    scratch_write("papers.csv", "%s", table->str);
    control *control = operated_show("planetarium: {files: [papers.csv], tour: false}\n");
    operate("look 0 15");
    const viewing seen = after_seconds(control, 5);
    const dvec3 title = dvec3_from_vector(viewing_find(seen, "Clusters")->origin);
    size_t behind = 0;
    for (uint32_t i = 0; i < production_starmap(control->production)->star_count; i++) {
        const dvec3 star = star_seen(seen, i);
        const double above_deg = fabs(elevation_deg_of(star) - elevation_deg_of(title));
        if (fabs(azimuth_deg_of(star)) < fabs(azimuth_deg_of(title)) && above_deg < 0.5) {
            cr_assert_eq(level_in(seen, i).light, 0);
            behind++;
        }
        cr_assert(above_deg < 5 || level_in(seen, i).light > 0);
    }
    cr_assert_gt(behind, 3);
}

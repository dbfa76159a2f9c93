#include "master/play/playhead.h"
#include "tests/support/machines.h"

#define GREEN 0x00ff00
#define AMBER 0xffb000
#define RED 0xff0000
#define UNKNOWN 0xb050ff
#define HIDDEN 0x1000000

/* The state is 0, in rows 5 ms apart from 0 to 4 s, but for a value over each stretch of rows. */
typedef struct stretch {
    int first, last;
    const char *value;
} stretch;

static production *zone_of(const stretch *stretches, size_t count) {
    g_autoptr(GString) table = g_string_new("t,alarm\n");
    for (int row = 0; row <= 800; row++) {
        const char *value = "0";
        for (size_t i = 0; i < count; i++)
            value = row >= stretches[i].first && row <= stretches[i].last ? stretches[i].value : value;
        g_string_append_printf(table, "%.3f,%s\n", row / 200.0, value);
    }
    scratch_write("run.csv", "%s", table->str);
    return production_of(
        "bodies:\n- {name: z, zone: {radius: 2, height: 1}, motion: {file: run.csv}, state: {column: alarm,\n"
        "   looks: {0: \"#00ff00\", 1: \"#ffb000\", 2: \"#ff0000\", 3: {hidden: true}}}}\n");
}

#define ZONE(...) zone_of((stretch[]){__VA_ARGS__}, sizeof((stretch[]){__VA_ARGS__}) / sizeof(stretch))

static uint32_t shown(production *production, double time) {
    size_t count;
    const scene_instance *drawn = viewing_instances(viewing_at(production, time), &count);
    return count && drawn->flags & SCENE_PAINTED ? colour_pack(drawn->colour) >> 8 : HIDDEN;
}

Test(state, a_change_shows_at_its_own_row_and_never_passes_through_the_values_between) {
    production *zone = ZONE({200, 399, "2"}, {600, 800, "3"});
    cr_assert_eq(shown(zone, 0.9975), GREEN);
    cr_assert_eq(shown(zone, 1), RED);
    cr_assert_eq(shown(zone, 1.9975), RED);
    cr_assert_eq(shown(zone, 2), GREEN);
    cr_assert_eq(shown(zone, 3), HIDDEN);
    cr_assert_str_empty(warnings_of(production_script(zone)));
}

Test(state, a_pulse_of_one_row_is_held_and_the_last_listed_of_several_wins) {
    production *zone = ZONE({201, 201, "2"}, {203, 203, "1"}, {400, 600, "2"}, {500, 500, "0"});
    cr_assert_eq(shown(zone, 1), GREEN);
    cr_assert_eq(shown(zone, 1.0167), RED);
    cr_assert_eq(shown(zone, 1.1), RED);
    cr_assert_eq(shown(zone, 1.13), GREEN);
    cr_assert_eq(shown(zone, 2.5167), GREEN, "an alarm that drops out is a pulse too");
}

Test(state, no_speed_and_neither_direction_skips_a_pulse) {
    production *zone = ZONE({333, 333, "1"});
    const double speeds[] = {1, 40, -1, -40};
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        playhead playhead = playhead_make(0, 4);
        playhead.speed = speeds[i], playhead.looping = false, playhead.time = speeds[i] > 0 ? 0 : 4;
        int seen = 0;
        for (int64_t frame = 0; playhead.playing; frame++) {
            playhead_advance(&playhead, frame * 16666667);
            production_set_step(zone, playhead.step);
            seen += shown(zone, playhead.time) == AMBER;
        }
        cr_assert(seen >= 1 && seen <= 7, "seen on %d frames at speed %g", seen, speeds[i]);
    }
}

Test(state, without_data_or_without_a_look_it_is_unknown_even_if_it_was_hidden) {
    production *zone = ZONE({100, 200, ""}, {300, 400, "7"}, {600, 800, "3"});
    cr_assert_eq(shown(zone, -1), UNKNOWN);
    cr_assert_eq(shown(zone, 0.75), UNKNOWN);
    cr_assert_eq(shown(zone, 1.25), GREEN);
    cr_assert_eq(shown(zone, 1.75), UNKNOWN);
    cr_assert_eq(shown(zone, 4), HIDDEN);
    cr_assert_eq(shown(zone, 4.01), UNKNOWN);
    assert_contains(warnings_of(production_script(zone)), "'alarm' is 7 at 1.5 s, which is drawn as unknown");
}

Test(state, a_zone_stands_on_its_origin_at_its_exact_size_with_clear_walls_and_solid_edges) {
    size_t count;
    const scene_instance *drawn = viewing_instances(
        viewing_at(production_of("bodies: [{name: z, zone: {box: [6, 4, 2]}, position: [10, 0, 1]}]"), 0),
        &count);
    cr_assert(count == 2 && drawn[0].colour.a == 64 && drawn[1].colour.a == 255);
    const extent extent = mesh_extent("z", "0");
    assert_point(extent.low, 7, -2, 1, 1e-6);
    assert_point(extent.high, 13, 2, 3, 1e-6);
    assert_contains(show_refusal("bodies: [{name: z, zone: {radius: 2}}]"), "a zone is either");
    assert_contains(
        show_refusal("bodies: [{name: z, zone: {box: [1, 1, 1]}, state: {column: a, looks: {0: ~}}}]"),
        "'z' has no motion to hold this column");
}

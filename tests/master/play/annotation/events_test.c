#include "tests/support/viewing.h"

/* Rolls 20° to starboard, then 60° to port. */
#define ROLLING "t,roll\n0,0\n10,20\n20,-20\n30,-60\n"
#define KEYS "time: t, attitude: [roll, ~, ~], angles: degrees"

static double time_of(const production *production, const char *name) {
    double time;
    error error;
    cr_assert(annotations_find_event(production_annotations(production), name, &time, &error), "%s",
              error.message);
    return time;
}

Test(events, a_threshold_is_met_between_samples_and_to_either_side) {
    const production *production = production_of(
        ship_show_with(ROLLING, KEYS,
                       "events: [{name: list, when: heel, passes: 30}, {name: up, when: heel, above: 5},\n"
                       "         {name: back, when: {column: roll}, below: 10}]"));
    cr_assert_float_eq(time_of(production, "list"), 22.5, 1e-9);
    cr_assert_float_eq(time_of(production, "up"), 2.5, 1e-9);
    cr_assert_float_eq(time_of(production, "back"), 12.5, 1e-9);
}

Test(events, one_that_never_happens_is_warned_of_and_left_out) {
    const production *production =
        production_of(ship_show_with(ROLLING, KEYS, "events: {name: over, when: heel, above: 30}"));
    assert_contains(warnings_of(production_script(production)),
                    "show.yaml:4: warning: event 'over' never happens");
    size_t count;
    annotations_events(production_annotations(production), &count);
    cr_assert_eq(count, 0);
}

Test(events, no_time_is_made_up_inside_a_gap) {
    const production *production =
        production_of(ship_show_with("t,roll\n0,0\n1,1\n2,2\n30,50\n31,51\n32,52\n", KEYS,
                                     "events: {name: list, when: heel, passes: 30}"));
    cr_assert_eq(time_of(production, "list"), 30);
    assert_contains(warnings_of(production_script(production)), "falls in a gap, from 2 s to 30 s");
}

Test(events, a_caption_stays_for_its_duration_or_until_the_next) {
    production *production =
        production_of(ship_show_with(ROLLING, KEYS,
                                     "events: [{name: b, time: 12, caption: <b>Second</b>, duration: 2}, "
                                     "{name: a, time: 5, caption: First, duration: 20}]"));
    cr_assert_eq(viewing_at(production, 4.99).state->n_sheets, 0);
    assert_says(viewing_at(production, 5), "First");
    const viewing viewing = viewing_at(production, 13);
    assert_says(viewing, "<b>Second</b>");
    assert_silent_on(viewing, "First");
    cr_assert_eq(viewing_at(production, 14).state->n_sheets, 0);
}

Test(events, an_event_needs_one_way_of_telling_when) {
    assert_contains(production_refusal("events: {name: a, when: heel}"), "`when: heel, passes: 30`");
    assert_contains(production_refusal("events: [{name: a, time: 1}, {name: a, time: 2}]"),
                    "already has an event 'a'");
}

Test(events, a_character_that_no_font_has_is_warned_of) {
    const production *production = production_of("\nevents: {name: a, time: 0, caption: \"a \\U0010FFF0\"}");
    assert_contains(warnings_of(production_script(production)),
                    "show.yaml:2: warning: no installed font has U+10FFF0");
}

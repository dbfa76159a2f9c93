#include <math.h>

#include "common/space.h"
#include "master/import/track_plan.h"

static const char *const role_names[ROLE_COUNT] = {
    "x", "y", "z", "roll", "pitch", "yaw", "heading", "latitude", "longitude", "qw", "qx", "qy", "qz"};

typedef struct swing {
    double low, high, largest_step; /* in the file's own numbers */
} swing;

static swing swing_of(const track_plan *plan, role role) {
    const samples *samples = &plan->extract.samples;
    const size_t slot = plan->slots[role];
    swing swing = {0};
    for (size_t row = 0; slot && row < samples->count; row++) {
        const double value = samples_row(samples, row)[slot];
        swing.low = MIN(swing.low, value), swing.high = MAX(swing.high, value);
        const double step =
            row && !samples->gap_after[row - 1] ? fabs(value - samples_row(samples, row - 1)[slot]) : 0;
        swing.largest_step = MAX(swing.largest_step, step > M_PI ? fabs(remainder(step, 2 * M_PI)) : step);
    }
    return swing;
}

static double peak_of(swing swing) {
    return fmax(-swing.low, swing.high);
}

/* Only a unit that the show alone asserts is doubted. */
static void doubt_angles(const track_plan *plan) {
    const show_motion *keys = plan->keys;
    if (!key_given(keys, angles) || !plan->order)
        return;
    for (role role = ROLE_ROLL; role <= ROLE_HEADING; role++)
        if (plan->slots[role] && unit_find(plan->extract.headings[plan->slots[role]]->unit))
            return;

    const swing roll = swing_of(plan, ROLE_ROLL), pitch = swing_of(plan, ROLE_PITCH);
    const swing yaw = swing_of(plan, plan->slots[ROLE_HEADING] ? ROLE_HEADING : ROLE_YAW);
    const double tilt = fmax(peak_of(roll), peak_of(pitch)), peak = fmax(tilt, peak_of(yaw));
    const double step = fmax(roll.largest_step, fmax(pitch.largest_step, yaw.largest_step));
    const double whole_turn = 2 * M_PI + 0.1, half_turn = M_PI + 0.01;
    intake *intake = recording_intake(plan->recording);
    if (g_str_equal(angle_unit_names[keys->angles], "degrees")) {
        if (peak > 0 && tilt <= half_turn && peak <= whole_turn)
            warn_at_key(intake, keys, angles,
                        "these degrees look like radians: no angle passes %.3g; write `angles: radians`, or "
                        "confirm degrees in the file's header, as in `roll (deg)`",
                        peak);
    } else if (tilt > whole_turn || peak > 8 * M_PI || (roll.low < -half_turn && roll.high > half_turn) ||
               (pitch.low < -M_PI_2 && pitch.high > M_PI_2) ||
               (step > 1 && plan->extract.samples.count > 20)) {
        warn_at_key(intake, keys, angles,
                    "these radians look like degrees: an angle reaches %.3g, which is %.0f°; write `angles: "
                    "degrees`, or confirm radians in the file's header, as in `roll (rad)`",
                    peak, degrees(peak));
    }
}

static size_t count_gaps(const samples *samples, size_t *first) {
    size_t count = 0;
    for (size_t i = samples->count; i-- > 0;)
        if (samples->gap_after[i])
            count++, *first = i;
    return count;
}

void track_plan_warn(const track_plan *plan) {
    intake *intake = recording_intake(plan->recording);
    const extract *extract = &plan->extract;
    doubt_angles(plan);

    size_t first = 0;
    const size_t gaps = count_gaps(&extract->samples, &first);
    if (gaps && plan->keys->when_missing == MISSING_NOTICE)
        intake_warn(
            intake, table_path(recording_table(plan->recording, extract->origins[first].file)),
            extract->origins[first].line,
            "%zu gap%s in the data, from this row on (%.15g s to %.15g s); the picture will say so. If such "
            "steps are normal, add `gap: SECONDS` to the motion",
            gaps, plural(gaps), samples_time(&extract->samples, first),
            samples_time(&extract->samples, first + 1));
    if (plan->slots[ROLE_LATITUDE] && !plan->slots[ROLE_HEADING] && !plan->slots[ROLE_YAW] &&
        !plan->slots[ROLE_QW])
        warn_at_key(intake, plan->keys, latitude,
                    "with no `heading` column the bow does not turn with the track");
    if (plan->keys->overlap == OVERLAP_SORT && extract->replaced_rows)
        warn_at_key(intake, plan->keys, overlap,
                    "%zu row%s a time with a later row, which wins; check that the file holds one body",
                    extract->replaced_rows, extract->replaced_rows == 1 ? " shares" : "s share");
    if (extract->samples.width == 1)
        warn_at_key(
            intake, plan->keys, files,
            "this motion moves nothing; add `format`, or name the columns of `position` and `attitude`");
}

static void add_column(GString *text, const char *topic, const extract *extract, size_t slot,
                       const char *unit) {
    const char *title = extract->headings[slot]->title;
    g_string_append_printf(text, "%s: column %zu%s%s%s%s\n", topic, extract->columns[slot] + 1,
                           *title ? " " : "", *title ? quoted(title).text : "", unit ? ", " : "",
                           unit ? unit : "");
}

static void add_order(GString *text, const track_plan *plan) {
    const char *order = plan->order;
    if (plan->order_is_moot)
        g_string_append(text, "order: any, since no two angles turn at once\n");
    else if (g_str_equal(order, "small"))
        g_string_append(text, "order: small, one rotation about the vector of the three angles\n");
    else
        g_string_append_printf(text, "order: %s, R = R%c·R%c·R%c\n", order, order[0], order[1], order[2]);
}

static void add_rows(GString *text, const extract *extract) {
    const samples *samples = &extract->samples;
    g_string_append_printf(text, "rows: %zu used, %zu skipped", samples->count,
                           extract->prose_lines + extract->incomplete_rows + extract->replaced_rows);
    const struct {
        size_t count;
        const char *cause;
    } causes[] = {{extract->replaced_rows, "replaced by later rows"},
                  {extract->incomplete_rows, "with cells that have no data"},
                  {extract->prose_lines, "prose or cut short"}};
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++)
        if (causes[i].count)
            g_string_append_printf(text, "; %zu %s", causes[i].count, causes[i].cause);
    g_string_append_c(text, '\n');
}

char *track_plan_account(const track_plan *plan) {
    const show_motion *keys = plan->keys;
    const extract *extract = &plan->extract;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < recording_table_count(plan->recording); i++) {
        const table *table = recording_table(plan->recording, i);
        g_string_append_printf(text, "motion: %s\n", table_path(table));
        g_string_append_printf(text, "format: %s; %s%s\n", motion_format_names[keys->format],
                               table_describe(table).text,
                               extract->has_decimal_commas ? ", decimal commas" : "");
    }
    add_column(text, "time", extract, 0,
               extract->time_unit ? extract->time_unit->name : (extract->has_dates ? "dates" : "h:mm:ss"));
    for (role role = 0; role < ROLE_COUNT; role++)
        if (plan->slots[role])
            add_column(text, role_names[role], extract, plan->slots[role],
                       plan->units[role] ? plan->units[role]->name : NULL);
    if (plan->order)
        add_order(text, plan);

    g_string_append_printf(text, "axes: %s, %s\n", motion_axes_names[keys->axes],
                           keys->positions == POSITIONS_ABSOLUTE ? "absolute positions" : "displacements");
    if (plan->slots[ROLE_LATITUDE])
        g_string_append_printf(text, "origin: latitude %.7f, longitude %.7f; +X is east and +Y north\n",
                               recording_intake(plan->recording)->origin_deg[0],
                               recording_intake(plan->recording)->origin_deg[1]);
    if (key_given(keys, froude))
        g_string_append_printf(text, "froude: lengths × %g, time × %g\n", keys->froude, sqrt(keys->froude));
    if (key_given(keys, time_offset_s))
        g_string_append_printf(text, "offset: %+.10g s\n", keys->time_offset_s);
    add_rows(text, extract);
    return g_string_free(text, false);
}

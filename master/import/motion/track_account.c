#include <math.h>

#include "common/space.h"
#include "master/import/motion/account.h"
#include "master/import/motion/track_plan.h"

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

/* A compass turns the other way from a yaw about Z up. */
static void doubt_yaw(const track_plan *plan) {
    const show_motion *keys = plan->keys;
    if (!plan->slots[ROLE_YAW] || key_given(keys, axes) ||
        (keys->attitude[2].name && *keys->attitude[2].name == '-'))
        return;
    const heading *heading = plan->extract.headings[plan->slots[ROLE_YAW]];
    if (g_regex_match_simple("heading|hdg|course|^cog$", heading->name, G_REGEX_CASELESS, 0))
        warn_at_key(recording_intake(plan->recording), keys, attitude,
                    "%s is read as a yaw, which grows to port; if it is a compass's, name it under `heading` "
                    "instead, or else confirm `axes: z-up`",
                    quoted(heading->title).text);
}

void track_plan_warn(const track_plan *plan) {
    intake *intake = recording_intake(plan->recording);
    const extract *extract = &plan->extract;
    doubt_angles(plan);
    doubt_yaw(plan);
    account_warn_of_gaps(plan->recording, extract);
    if (plan->slots[ROLE_LATITUDE] && !plan->slots[ROLE_HEADING] && !plan->slots[ROLE_YAW] &&
        !plan->slots[ROLE_QW])
        warn_at_key(intake, plan->keys, latitude,
                    "with no `heading` column the bow does not turn with the track");
    if (plan->keys->overlap == OVERLAP_SORT && extract->replaced_rows)
        warn_at_key(intake, plan->keys, overlap,
                    "%zu row%s a time with a later row, which wins; check that the file holds one body",
                    extract->replaced_rows, extract->replaced_rows == 1 ? " shares" : "s share");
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

char *track_plan_account(const track_plan *plan) {
    const show_motion *keys = plan->keys;
    const extract *extract = &plan->extract;
    GString *text = g_string_new(NULL);
    account_add_files(text, "motion", plan->recording, extract);
    for (role role = 0; role < ROLE_COUNT; role++)
        if (plan->slots[role])
            account_add_column(text, role_names[role], extract, plan->slots[role],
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
    account_add_rows(text, extract);
    return g_string_free(text, false);
}

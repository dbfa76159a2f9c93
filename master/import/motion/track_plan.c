#include "master/import/motion/track_plan.h"

#include <math.h>

/* Past the first, FAST itself warns that its small rotations no longer hold. Below the second, they are
 * within about a degree of any sequence. */
#define SMALL_ROTATION_LIMIT_RAD 0.4
#define ANY_SEQUENCE_LIMIT_RAD 0.15

static const config_column *column_of(const show_motion *keys, role role) {
    if (role >= ROLE_QW)
        return &keys->quaternion[role - ROLE_QW];
    if (role >= ROLE_HEADING)
        return (const config_column *[]){&keys->heading, &keys->latitude,
                                         &keys->longitude}[role - ROLE_HEADING];
    return role >= ROLE_ROLL ? &keys->attitude[role - ROLE_ROLL] : &keys->position[role];
}

static bool read_columns(track_plan *plan, error *error) {
    config_column columns[ROLE_COUNT];
    size_t count = 0;
    for (role role = 0; role < ROLE_COUNT; role++)
        if (column_is_named(column_of(plan->keys, role))) {
            columns[count++] = *column_of(plan->keys, role);
            plan->slots[role] = count;
        }
    if (!recording_read(plan->recording, columns, count, &plan->extract, error))
        return false;

    for (role role = 0; role <= ROLE_HEADING; role++) {
        if (!plan->slots[role])
            continue;
        plan->units[role] = recording_unit(plan->recording, plan->extract.headings[plan->slots[role]],
                                           role <= ROLE_Z ? QUANTITY_LENGTH : QUANTITY_ANGLE, error);
        if (!plan->units[role])
            return false;
    }
    return true;
}

/* Whether a name ends or starts with the letter of a quaternion's part, as qw, q.w and w_rot do. */
static bool names_part(const track_plan *plan, role role, char letter) {
    const char *name = plan->extract.headings[plan->slots[role]]->name;
    return *name && (g_ascii_tolower(name[strlen(name) - 1]) == letter ||
                     (g_ascii_tolower(*name) == letter && !g_ascii_isalpha(name[1])));
}

static bool check_quaternion(const track_plan *plan, error *error) {
    if (names_part(plan, ROLE_QW, 'x') && names_part(plan, ROLE_QZ, 'w'))
        return fail_at_key(
            error, plan->keys, quaternion,
            "`quaternion` lists its columns as [w, x, y, z], whatever their order in the file; put "
            "%s first",
            quoted(plan->extract.headings[plan->slots[ROLE_QZ]]->title).text);
    for (size_t row = 0; row < plan->extract.samples.count; row++) {
        double square = 0;
        for (role role = ROLE_QW; role <= ROLE_QZ; role++)
            square += track_plan_value(plan, row, role) * track_plan_value(plan, row, role);
        if (fabs(sqrt(square) - 1) > 0.1)
            return fail_at_row(
                error, plan->recording, plan->extract.origins[row],
                "the quaternion's length is %g, not 1; check the columns of `quaternion`, or empty "
                "the cells if they mean no data",
                sqrt(square));
    }
    return true;
}

static bool turns(const track_plan *plan, size_t row, role role) {
    return fabs(remainder(track_plan_value(plan, row, role), 2 * M_PI)) > 1e-9;
}

static bool choose_order(track_plan *plan, error *error) {
    const show_motion *keys = plan->keys;
    const extract *extract = &plan->extract;
    plan->order =
        key_given(keys, order) ? motion_order_names[keys->order] : recording_format(plan->recording)->order;
    if (plan->slots[ROLE_HEADING] && plan->order && !g_str_equal(plan->order, "zyx"))
        return fail_at_key(error, keys, heading, "`heading` goes with `order: zyx`");
    if (plan->slots[ROLE_HEADING])
        plan->order = "zyx";

    for (size_t row = 0; !plan->order && row < extract->samples.count; row++)
        if (turns(plan, row, ROLE_ROLL) + turns(plan, row, ROLE_PITCH) + turns(plan, row, ROLE_YAW) > 1)
            return fail_at_key(
                error, keys, attitude,
                "the rotation order matters, since %s turns about more than one axis (line %u); add "
                "`order: zyx` for R = Rz·Ry·Rx, as is usual for ships, or `order: xyz` for Rx·Ry·Rz",
                table_path(recording_table(plan->recording, extract->origins[row].file)),
                extract->origins[row].line);
    plan->order_is_moot = !plan->order;
    plan->order = plan->order ? plan->order : "zyx";

    const double limit_rad =
        recording_format(plan->recording)->order_varies ? ANY_SEQUENCE_LIMIT_RAD : SMALL_ROTATION_LIMIT_RAD;
    const bool is_assumed_small = !key_given(keys, order) && g_str_equal(plan->order, "small");
    for (size_t row = 0; is_assumed_small && row < extract->samples.count; row++)
        for (role role = ROLE_ROLL; role <= ROLE_YAW; role++)
            if (fabs(track_plan_value(plan, row, role)) > limit_rad)
                return fail_at_row(
                    error, plan->recording, extract->origins[row],
                    "this angle is too large for FAST's small rotations; add `order: zyx` to the "
                    "motion for OpenFAST 4 or later, or `order: small` for an earlier version");
    return true;
}

bool track_plan_make(track_plan *plan, const recording *recording, error *error) {
    *plan = (track_plan){.recording = recording, .keys = recording_keys(recording)};
    return read_columns(plan, error) && track_plan_check(plan, error);
}

bool track_plan_check(track_plan *plan, error *error) {
    if (samples_are_blank(&plan->extract.samples))
        return true;
    if (plan->slots[ROLE_QW])
        return check_quaternion(plan, error);
    const size_t *slots = plan->slots;
    return !(slots[ROLE_ROLL] || slots[ROLE_PITCH] || slots[ROLE_YAW] || slots[ROLE_HEADING]) ||
           choose_order(plan, error);
}

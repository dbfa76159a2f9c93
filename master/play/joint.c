#include "master/play/joint.h"

#include "common/log.h"

#define SLACK 5e-4 /* radians or metres, since limits and columns are both rounded */
#define QUIET_US (5 * G_TIME_SPAN_SECOND)

phrase joint_amount(const joint *joint, double value) {
    return joint->link->kind == JOINT_PRISMATIC ? phrase_of("%.5g m", value + 0.0)
                                                : phrase_of("%.5g°", degrees(value) + 0.0);
}

/* The joint whose column moves this one, or else the last that it mimics. */
static const joint *driver_of(const joint *joint) {
    return !joint->series && joint->leader ? driver_of(joint->leader) : joint;
}

static double value_in_row(const joint *joint, size_t row) {
    return joint->series ? series_value(joint->series, row)
                         : joint->link->multiplier * value_in_row(joint->leader, row) + joint->link->offset;
}

static bool is_past_limit(const joint *joint, double value, double show_time) {
    return (value < joint->link->low - SLACK || value > joint->link->high + SLACK) &&
           series_coverage(driver_of(joint)->series, show_time) == DATA_PRESENT;
}

static double time_of_row(const joint *joint, size_t row) {
    return samples_time(&driver_of(joint)->series->samples, row);
}

/* Of rows that hold data, the first that is past a limit; or one after the last. */
static size_t first_stray(const joint *joint, series_rows rows) {
    while (rows.first <= rows.last &&
           !is_past_limit(joint, value_in_row(joint, rows.first), time_of_row(joint, rows.first)))
        rows.first++;
    return rows.first;
}

bool joint_is_astray(const joint *joint, double show_time) {
    return driver_of(joint)->series && is_past_limit(joint, joint_value(joint, show_time), show_time);
}

phrase joint_stray_text(const joint *joint, double show_time) {
    const linkage_link *link = joint->link;
    return phrase_of(
        "the joint %s of %s is at %s at %.6g s, past its limits of %s to %s; it is drawn as sent",
        quoted(link->joint).text, quoted(joint->body_name).text,
        joint_amount(joint, joint_value(joint, show_time)).text, show_time,
        joint_amount(joint, link->low).text, joint_amount(joint, link->high).text);
}

bool joint_feed(joint *joint, const show_joint *keys, const recording *recording, error *error) {
    const quantity quantity = joint->link->kind == JOINT_PRISMATIC ? QUANTITY_LENGTH : QUANTITY_ANGLE;
    joint->keys = keys;
    joint->series = series_read_as(recording, &keys->column, quantity, error);
    return joint->series;
}

void joint_check(joint *joint, intake *intake) {
    const struct joint *driver = driver_of(joint);
    if (!driver->series)
        return;
    const size_t count = driver->series->samples.count,
                 stray = first_stray(joint, (series_rows){0, count - 1});
    joint->was_reported = stray < count;
    if (joint->was_reported)
        warn_at_key(intake, driver->keys, column, "%s",
                    joint_stray_text(joint, time_of_row(joint, stray)).text);
}

double joint_value(const joint *joint, double show_time) {
    const linkage_link *link = joint->link;
    if (!joint->series)
        return joint->leader ? link->multiplier * joint_value(joint->leader, show_time) + link->offset : 0;
    const bracket at = samples_bracket(&joint->series->samples, show_time);
    const double from = series_value(joint->series, at.index),
                 step = series_value(joint->series, at.next) - from;
    return from + at.fraction * (link->kind == JOINT_CONTINUOUS ? remainder(step, 2 * M_PI) : step);
}

pose joint_pose(const joint *joint, double show_time) {
    const linkage_link *link = joint->link;
    const double value = link->kind == JOINT_FIXED ? 0 : joint_value(joint, show_time);
    return link->kind == JOINT_PRISMATIC ? (pose){dvec3_scale(link->axis, value), DQUAT_IDENTITY}
                                         : (pose){.rotation = dquat_about(link->axis, value)};
}

void joint_watch(joint *joint, double from, double to) {
    const struct joint *driver = driver_of(joint);
    if (!driver->series || joint->was_reported)
        return;
    const series_rows rows = series_between(driver->series, from, to);
    const size_t stray = first_stray(joint, rows);
    if (stray > rows.last)
        return;
    const int64_t now_us = g_get_monotonic_time();
    if (!joint->strayed_us || now_us - joint->strayed_us > QUIET_US)
        log_line("%s:%d: warning: %s", driver->keys->place.file, driver->keys->place.line,
                 joint_stray_text(joint, time_of_row(joint, stray)).text);
    joint->strayed_us = now_us;
}

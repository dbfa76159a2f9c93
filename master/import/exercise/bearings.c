#include "master/import/exercise/bearings.h"

#include "master/import/motion/rotation.h"
#include "master/import/table/units.h"

#define UNDER_WAY_KN 0.5f /* any slower, and a course is the receiver's noise */
#define REACH 8           /* reports that are looked through for a clear movement */
#define CLEAR_M 10

/* Over the least stretch around a report that is clear of the noise in its positions. */
static float track_bearing(const report *list, size_t count, size_t index) {
    const report *from = &list[index], *to = from;
    for (size_t reach = 0; reach < REACH && hypot(to->x - from->x, to->y - from->y) < CLEAR_M; reach++)
        from -= from > list, to += to + 1 < list + count;
    const double east = to->x - from->x, north = to->y - from->y;
    return hypot(east, north) > UNDER_WAY_KN * KNOT_M_S * (to->time - from->time)
               ? (float)degrees(atan2(east, north))
               : NAN;
}

static float travel_bearing(const report *list, size_t count, size_t index) {
    const report *report = &list[index];
    if (!isnan(report->speed_kn) && report->speed_kn < UNDER_WAY_KN)
        return NAN;
    if (!isnan(report->speed_kn) && !isnan(report->course_deg))
        return report->course_deg;
    const float bearing = track_bearing(list, count, index);
    return isnan(bearing) || isnan(report->course_deg) ? bearing : report->course_deg;
}

bool bearings_complete(report *list, size_t count, bearing_tally *tally) {
    size_t first_known = count;
    for (size_t i = 0; i < count; i++) {
        float *heading = &list[i].heading_deg;
        if (!isnan(*heading))
            tally->given++;
        else if (!isnan(*heading = travel_bearing(list, count, i)))
            tally->travelled++;
        else if (first_known < i)
            *heading = list[i - 1].heading_deg, tally->kept++;
        first_known = isnan(*heading) ? first_known : MIN(first_known, i);
    }
    for (size_t i = 0; first_known < count && i < first_known; i++)
        list[i].heading_deg = list[first_known].heading_deg;
    *(first_known < count ? &tally->kept : &tally->unknown) += first_known;
    return first_known < count;
}

dquat bearings_rotation(const report *report) {
    const dvec3 attitude_deg = {isnan(report->roll_deg) ? 0 : report->roll_deg,
                                isnan(report->pitch_deg) ? 0 : -report->pitch_deg,
                                isnan(report->heading_deg) ? 0 : 90.0 - report->heading_deg};
    return attitude_deg.x == 0 && attitude_deg.y == 0 ? dquat_about((dvec3){0, 0, 1}, radians(attitude_deg.z))
                                                      : rotation_from_attitude(attitude_deg);
}

#include "master/import/exercise/exercise.h"

#include "common/memory.h"
#include "common/order.h"
#include "master/import/exercise/bearings.h"
#include "master/import/motion/geodesy.h"

#define SAMPLE_LIMIT 1001 /* for a median */
#define AIS_GAP_S 600     /* a ship at anchor reports every 3 minutes */
#define STEPS_TO_A_GAP 10
#define LONE_HOLD_S 5 /* a stint of one report would never be seen */
#define LEAP_M 500    /* a ship's step that is longer than this, */
#define LEAP_M_S 100  /* and faster than this, is a bad position or two ships with one number */

typedef struct placing {
    exercise *exercise;
    report *sorted;
    size_t *ends; /* of each object's reports */
    size_t count, silences, leaps;
    bearing_tally tally;
} placing;

/* Of a sample of what `value` gives for the reports, leaving out NAN; 0 if that is all. */
static double quantile(const report *list, size_t count, double (*value)(const report *, const void *),
                       const void *user, double share) {
    double sample[SAMPLE_LIMIT];
    size_t taken = 0;
    for (size_t i = 0; i < count; i += count / SAMPLE_LIMIT + 1)
        if (!isnan(sample[taken] = value(&list[i], user)))
            taken++;
    qsort(sample, taken, sizeof *sample, order_of_doubles);
    return taken ? sample[(size_t)((double)(taken - 1) * share)] : 0;
}

static double coordinate_of(const report *report, const void *offset) {
    return *(const double *)((const char *)report + *(const size_t *)offset);
}

#define MEDIAN(list, count, member)                                                                          \
    quantile(list, count, coordinate_of, &(size_t){offsetof(report, member)}, 0.5)

static double step_after(const report *report, const void *user) {
    (void)user;
    return report[1].object == report->object ? report[1].time - report->time : NAN;
}

static double distance_from(const report *report, const void *point) {
    return hypot(report->x - ((const dvec3 *)point)->x, report->y - ((const dvec3 *)point)->y);
}

/* The own ship's first fix, or else the middle of the reports, where the map is truest. */
static void choose_origin(const reports *reports) {
    intake *intake = reports->intake;
    const report *list = (const report *)reports->list->data;
    const size_t count = reports->list->len;
    size_t own = reports->own ? 0 : count;
    while (own < count && !g_str_equal(reports_object_at(reports, list[own].object)->id, reports->own))
        own++;
    intake->has_origin = true;
    intake->origin_deg[0] = own < count ? list[own].y : round(100 * MEDIAN(list, count, y)) / 100;
    intake->origin_deg[1] = own < count ? list[own].x : round(100 * MEDIAN(list, count, x)) / 100;
}

static void turn(report *report, double north_deg) {
    report->heading_deg = (float)(report->heading_deg - north_deg);
    report->course_deg = (float)(report->course_deg - north_deg);
}

/* Afterwards positions are in the world, and bearings count clockwise from +Y. */
static bool project(reports *reports, error *error) {
    const show_exercise *keys = reports->keys;
    if (!reports->intake->has_origin)
        choose_origin(reports);
    const double *origin_deg = reports->intake->origin_deg;
    geodesy *geodesy = geodesy_open(origin_deg, error);
    if (!geodesy)
        return fail_within_line(error, keys->place.file, keys->place.line);
    report *list = (report *)reports->list->data;
    guint kept = 0;
    for (guint i = 0; i < reports->list->len; i++) {
        dvec3 point;
        double north_rad;
        if (geodesy_place(geodesy, list[i].y, list[i].x, &point, &north_rad)) {
            list[i].x = point.x, list[i].y = point.y;
            turn(&list[i], degrees(north_rad));
            list[kept++] = list[i];
        } else {
            reports_omit(reports, OMIT_TOO_FAR, 0);
        }
    }
    geodesy_close(geodesy);
    g_array_set_size(reports->list, kept);
    g_string_append_printf(reports->account,
                           "origin: latitude %.9g, longitude %.9g; +X is east and +Y north\n", origin_deg[0],
                           origin_deg[1]);
    return kept || fail_at_key(error, keys, file,
                               "every position is too far from the origin at [%.9g, %.9g]; check `origin`",
                               origin_deg[0], origin_deg[1]);
}

static bool face_north(reports *reports, const dvec3 *north, error *error) {
    for (guint i = 0; i < reports->list->len; i++) {
        report *next = &g_array_index(reports->list, report, i);
        if (north)
            turn(next, degrees(atan2(-north->x, north->y)));
        else if (!reports->x_is_east && !(isnan(next->heading_deg) && isnan(next->course_deg)))
            return fail_at_key(
                error, reports->keys, file,
                "headings count from north, and the show does not say where that is; add `north: y` "
                "at its top if x is east, or `north: x` if x is north");
    }
    return true;
}

static gint by_time(gconstpointer a, gconstpointer b, gpointer user) {
    (void)user;
    return order_of_doubles(&((const report *)a)->time, &((const report *)b)->time);
}

/* By object and then by time. Of two at one time, the later in the file is kept. */
static void sort(placing *placing) {
    reports *reports = &placing->exercise->reports;
    const report *list = (const report *)reports->list->data;
    size_t *ends = placing->ends = allocate(reports->objects->len + 1, sizeof *ends);
    report *sorted = placing->sorted = reallocate(NULL, reports->list->len, sizeof *sorted);
    for (guint i = 0; i < reports->list->len; i++)
        ends[list[i].object + 1]++;
    for (guint i = 0; i < reports->objects->len; i++)
        ends[i + 1] += ends[i];
    for (guint i = 0; i < reports->list->len; i++)
        sorted[ends[list[i].object]++] = list[i];
    g_clear_pointer(&reports->list, g_array_unref);

    for (size_t object = 0, first = 0; object < reports->objects->len; object++) {
        const size_t end = ends[object];
        size_t rising = first + 1;
        while (rising < end && sorted[rising - 1].time <= sorted[rising].time)
            rising++;
        if (rising < end)
            g_qsort_with_data(sorted + first, (gint)(end - first), sizeof *sorted, by_time, NULL);
        for (; first < end; first++)
            if (first + 1 < end && sorted[first].time == sorted[first + 1].time)
                reports_omit(reports, OMIT_SAME_TIME, 0);
            else
                sorted[placing->count++] = sorted[first];
        ends[object] = placing->count;
    }
}

static bool survey(placing *placing, error *error) {
    exercise *exercise = placing->exercise;
    const report *list = placing->sorted;
    const size_t count = placing->count;
    exercise->start = INFINITY, exercise->end = -INFINITY;
    for (const report *report = list; report < list + count; report++) {
        const object *object = reports_object_at(&exercise->reports, report->object);
        exercise->start = MIN(exercise->start, report->time);
        exercise->end = fmax(MAX(exercise->end, report->time), object->removed_s);
        if (MAX(fabs(report->x), MAX(fabs(report->y), fabs(report->z))) > TRACK_DISTANCE_LIMIT)
            return fail_at(
                error, exercise->reports.keys->file, 0,
                "%s is past the limit of %g m from the origin at %.15g s; check the columns and their units",
                quoted(object->id).text, TRACK_DISTANCE_LIMIT, report->time);
    }
    exercise->usual_step_s = quantile(list, count - 1, step_after, NULL, 0.5);
    exercise->middle = (dvec3){MEDIAN(list, count, x), MEDIAN(list, count, y), MEDIAN(list, count, z)};
    exercise->radius_m = quantile(list, count, distance_from, &exercise->middle, 0.6);
    return true;
}

static double gap_of(const exercise *exercise, const object *object, const report *list, size_t count) {
    const show_exercise *keys = exercise->reports.keys;
    if (key_given(keys, gap_s))
        return keys->gap_s * (1 + 1e-6);
    if (object->is_ais || !isnan(object->removed_s))
        return object->is_ais ? AIS_GAP_S : INFINITY;
    return STEPS_TO_A_GAP *
           (count > 3 ? quantile(list, count - 1, step_after, NULL, 0.5) : exercise->usual_step_s);
}

/* It stays where it was last seen until `until_s`, if that is later. */
static void add_stint(placing *placing, report *list, size_t count, double until_s) {
    exercise *exercise = placing->exercise;
    const bool is_oriented = bearings_complete(list, count, &placing->tally);
    const bool stays = until_s > list[count - 1].time;
    const scene_stint stint = {exercise->keys->len, (uint32_t)count + stays,
                               is_oriented ? STINT_ORIENTED : STINT_HEADING_UNKNOWN, list->object};
    g_array_append_val(exercise->stints, stint);
    g_array_set_size(exercise->keys, stint.first_key + stint.key_count);
    scene_key *keys = &g_array_index(exercise->keys, scene_key, stint.first_key);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (scene_key){list[i].time, .position = {list[i].x, list[i].y, list[i].z}};
        dquat_to_floats(bearings_rotation(&list[i]), keys[i].rotation);
    }
    if (stays)
        keys[count] = keys[count - 1], keys[count].time = until_s;
}

static bool leaps(const object *object, const report *from) {
    const double distance_m = distance_from(from, &(dvec3){from[1].x, from[1].y, 0});
    return object->is_ais && from->z == 0 && distance_m > LEAP_M &&
           distance_m > LEAP_M_S * (from[1].time - from->time);
}

static void add_object(placing *placing, const object *object, report *list, size_t count) {
    const exercise *exercise = placing->exercise;
    const double gap_s = gap_of(exercise, object, list, count), hold_s = exercise->reports.keys->hold_s;
    for (size_t first = 0, last = 0; last < count; last++) {
        const bool ends = last + 1 == count,
                   is_silent = !ends && list[last + 1].time - list[last].time > gap_s;
        if (!ends && !is_silent && !leaps(object, &list[last]))
            continue;
        placing->silences += is_silent, placing->leaps += !ends && !is_silent;
        const double held_s = list[last].time + (first == last ? fmax(hold_s, LONE_HOLD_S) : hold_s);
        const bool lasts = ends && !isnan(object->removed_s) && object->removed_s - list[last].time <= gap_s;
        const double next_s = ends ? exercise->end : (list[last].time + 999 * list[last + 1].time) / 1000;
        add_stint(placing, list + first, last + 1 - first,
                  lasts ? object->removed_s
                        : fmin(held_s, ends || next_s < list[last + 1].time ? next_s : -INFINITY));
        first = last + 1;
    }
}

static void give_account(const placing *placing) {
    static const struct {
        const char *why;
        bool warns;
    } omissions[] = {
        [OMIT_NO_POSITION] = {"whose position is not available", false},
        [OMIT_NO_ID_OR_TIME] = {"with no id or no time", true},
        [OMIT_DAMAGED] = {"with a wrong checksum, or cut short", true},
        [OMIT_TOO_FAR] = {"too far from the `origin` for a flat world", true},
        [OMIT_SAME_TIME] = {"followed by another of the same object and time", false},
    };
    const exercise *exercise = placing->exercise;
    const reports *reports = &exercise->reports;
    const show_exercise *keys = reports->keys;
    const bearing_tally *tally = &placing->tally;
    GString *account = reports->account;
    g_string_append_printf(account, "positions: %zu, usually %.4g s apart\n", placing->count,
                           exercise->usual_step_s);
    for (omission i = 0; i < OMISSION_COUNT; i++) {
        const size_t count = reports->omitted[i].count;
        const long line = reports->omitted[i].line;
        if (count)
            g_string_append_printf(account, "left out: %zu %s%s\n", count, omissions[i].why,
                                   line ? phrase_of(", from line %ld", line).text : "");
        if (count && (omissions[i].warns || (i == OMIT_NO_POSITION && count > placing->count)))
            intake_warn(reports->intake, keys->file, line, "left out: %zu report%s %s", count, plural(count),
                        omissions[i].why);
    }
    g_string_append_printf(account,
                           "headings: %zu given, %zu from the course or the track, %zu kept from the nearest "
                           "known, %zu unknown\n",
                           tally->given, tally->travelled, tally->kept, tally->unknown);
    g_string_append_printf(
        account, "gaps: %zu silence%s longer than %s, and %zu leap%s too fast for a ship; none is bridged\n",
        placing->silences, plural(placing->silences),
        key_given(keys, gap_s) ? phrase_of("%g s", keys->gap_s).text : "the usual `gap`", placing->leaps,
        plural(placing->leaps));
}

bool exercise_read(exercise *exercise, const show_exercise *keys, const dvec3 *north, intake *intake,
                   error *error) {
    *exercise = (struct exercise){0};
    reports *reports = &exercise->reports;
    if (!reports_read(reports, keys, intake, error) ||
        !(reports->is_geographic ? project(reports, error) : face_north(reports, north, error)))
        return false;
    placing placing = {.exercise = exercise};
    sort(&placing);
    const bool done = survey(&placing, error);
    exercise->keys =
        g_array_sized_new(false, false, sizeof(scene_key), (guint)placing.count + reports->objects->len);
    exercise->stints = g_array_new(false, false, sizeof(scene_stint));
    for (size_t i = 0, first = 0; done && i < reports->objects->len; first = placing.ends[i++])
        add_object(&placing, reports_object_at(reports, (uint32_t)i), placing.sorted + first,
                   placing.ends[i] - first);
    if (done) {
        give_account(&placing);
        exercise_shift(exercise, keys->time_offset_s);
    }
    free(placing.sorted), free(placing.ends);
    return done;
}

void exercise_clear(exercise *exercise) {
    reports_clear(&exercise->reports);
    g_clear_pointer(&exercise->keys, g_array_unref);
    g_clear_pointer(&exercise->stints, g_array_unref);
}

void exercise_shift(exercise *exercise, double seconds) {
    for (guint i = 0; seconds != 0 && i < exercise->keys->len; i++)
        g_array_index(exercise->keys, scene_key, i).time += seconds;
    exercise->start += seconds, exercise->end += seconds;
}

static void add_sample(samples *samples, double time, const scene_key *key, bool gap_after) {
    const pose pose = key_pose(key);
    samples->gap_after[samples->count] = gap_after;
    double *row = samples_row(samples, samples->count++);
    row[0] = time;
    memcpy(row + 1, &pose, sizeof pose);
}

track *exercise_track(const exercise *exercise, uint32_t object) {
    const scene_stint *first = (const scene_stint *)exercise->stints->data,
                      *all_end = first + exercise->stints->len;
    while (first->member != object)
        first++;
    const scene_stint *end = first;
    size_t most = 0;
    for (; end < all_end && end->member == object; end++)
        most += end->key_count + 2;
    const size_t width = 1 + sizeof(pose) / sizeof(double);
    track *track = allocate(1, sizeof *track);
    *track = (struct track){
        .samples = {0, width, allocate(most, width * sizeof(double)), allocate(most, sizeof(bool))},
        .has_position = true,
        .has_rotation = true,
        .is_geographic = exercise->reports.is_geographic};
    /* Samples count as present from one step before the first, so that step is made as short as can be. */
    const scene_key *birth = &g_array_index(exercise->keys, scene_key, first->first_key);
    add_sample(&track->samples, nextafter(birth->time, -INFINITY), birth, false);
    for (const scene_stint *stint = first; stint < end; stint++) {
        const scene_key *keys = &g_array_index(exercise->keys, scene_key, stint->first_key),
                        *next = keys + stint->key_count;
        for (const scene_key *key = keys; key < next; key++)
            add_sample(&track->samples, key->time, key, key + 1 == next && stint + 1 < end);
        if (stint + 1 < end && nextafter(next->time, -INFINITY) > next[-1].time)
            add_sample(&track->samples, nextafter(next->time, -INFINITY), next - 1, true);
    }
    return track;
}

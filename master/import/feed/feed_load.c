#include "master/import/feed/feed_private.h"

#include "common/memory.h"
#include "master/import/feed/window.h"

static void feed_free(void *freed) {
    feed *feed = freed;
    sequence_free(feed->sequence);
    taps_free(feed->taps);
    clerk_free(feed->clerk);
    g_array_unref(feed->wanted);
    g_string_free(feed->line, true), g_string_free(feed->last_row, true);
    g_free(feed->source_name);
    free(feed);
}

static bool allow_alike(const show_motion *one, const show_motion *other) {
    for (size_t i = 0; i < one->allow.count && one->allow.count == other->allow.count; i++)
        if (!g_str_equal(one->allow.items[i], other->allow.items[i]))
            return false;
    return one->allow.count == other->allow.count;
}

static bool check_neighbours(const feed *feed, error *error) {
    const show_motion *keys = feed->keys;
    for (struct feed **other = (struct feed **)feed->intake->feeds->pdata; *other != feed; other++) {
        const show_motion *theirs = (*other)->keys;
        if (!g_str_equal((*other)->source_name, feed->source_name))
            continue;
        return (allow_alike(keys, theirs) && key_given(keys, packed) == key_given(theirs, packed)) ||
               fail_at_key(
                   error, keys, listen,
                   "the motion on line %d listens here too; give both the same `allow`, and `packed` to "
                   "both or neither",
                   theirs->place.line);
    }
    return true;
}

feed *feed_make(const show_motion *keys, intake *intake, error *error) {
    feed *feed = allocate(1, sizeof *feed);
    *feed = (struct feed){keys,
                          intake,
                          live_source_name(keys),
                          motion_columns(keys),
                          .name = "motion",
                          .line = g_string_new(NULL),
                          .last_row = g_string_new(NULL)};
    if (keys->where)
        g_array_append_val(feed->wanted, keys->where->column);
    feed->clerk = clerk_make(keys, feed->source_name, feed->wanted);
    feed->taps = taps_make(keys, feed->source_name, intake);
    g_ptr_array_set_free_func(intake->feeds, feed_free);
    g_ptr_array_add(intake->feeds, feed);
    return check_neighbours(feed, error) ? feed : NULL;
}

void feed_set_name(feed *feed, const char *name) {
    feed->name = name;
}

const char *feed_name(const feed *feed) {
    return feed->name;
}

size_t feed_least_columns(const feed *feed) {
    size_t least = MAX(feed->is_bound ? clerk_column_count(feed->clerk) : feed->keys->columns.count, 2);
    for (guint i = 0; i < feed->wanted->len; i++)
        least = MAX(least, (size_t)g_array_index(feed->wanted, config_column, i).number);
    return least;
}

bool feed_may_be_header(const feed *feed, const message *message) {
    g_autofree char *text = heading_text(message->bytes), *line = heading_key(text);
    bool has_names = feed->keys->format != FORMAT_TABLE;
    for (guint i = 0; i < feed->wanted->len && !feed->keys->columns.count; i++) {
        const char *name = g_array_index(feed->wanted, config_column, i).name;
        g_autofree char *key = name ? heading_key(name + (*name == '-')) : NULL;
        if (key && !strstr(line, key))
            return strpbrk(text, "([") && message->preamble->len; /* it may give their units */
        has_names |= key != NULL;
    }
    const size_t least = feed_least_columns(feed);
    return has_names || message->words == least || (message->words > least && strpbrk(text, ",;|\t(["));
}

const show_motion *feed_keys(const feed *feed) {
    return feed->keys;
}

const char *feed_source_name(const feed *feed) {
    return feed->source_name;
}

/* A header or an object's keys may yet give units that the show leaves out. */
static bool awaits_header(const feed *feed) {
    const show_motion *keys = feed->keys;
    bool has_names = keys->format != FORMAT_TABLE;
    for (guint i = 0; i < feed->wanted->len; i++)
        has_names |= g_array_index(feed->wanted, config_column, i).name != NULL;
    return !keys->packed.count && !keys->columns.count && (has_names || live_source_kind(keys) != SOURCE_UDP);
}

/* Binds to a row such as the show expects, so that a fault in its keys is found now and not at the first row.
 */
static bool rehearse(feed *feed, error *error) {
    if (feed->keys->format != FORMAT_TABLE)
        return true;
    clerk_imagine(feed->clerk, feed->line);
    if (taps_bind(feed->taps, feed->clerk, (cell){feed->line->str, feed->line->len}, error))
        return true;
    if (awaits_header(feed))
        intake_warn(
            feed->intake, feed->keys->place.file, feed->keys->place.line,
            "the sender's names must give their units, as in `roll (deg)`, or its rows will be refused; "
            "if they do not, add `angles` to the motion");
    return false;
}

static char *account_of(const feed *feed) {
    const show_motion *keys = feed->keys;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "live: %s%s\n", keys->follow ? "follows " : "listens to ",
                           feed->source_name);
    for (size_t i = 0; i < keys->allow.count; i++)
        g_string_append_printf(text, "allows: %s\n", keys->allow.items[i]);
    size_t size;
    g_autoptr(GArray) fields = live_packed_fields(keys, &size, &(error){0});
    if (fields->len)
        g_string_append_printf(text, "packed: %u fields in %zu bytes, %s-endian\n", fields->len, size,
                               keys->byte_order ? "big" : "little");
    if (keys->where)
        g_string_append_printf(text, "rows: only those of %s\n", quoted(keys->where->is).text);
    if (!column_is_named(&keys->time) && keys->format == FORMAT_TABLE)
        g_string_append(text, "clock: a column named time, t or timestamp, or else each row's arrival\n");
    g_string_append_printf(text, "delay: %s\n",
                           key_given(keys, delay_s) ? phrase_of("%g s", keys->delay_s).text
                                                    : "fitted to how often rows come");
    g_string_append_printf(text, "stale: after %g s of silence%s\n", least_stale_s(keys),
                           key_given(keys, stale_s) ? "" : ", or three of the sender's usual waits");
    return g_string_free(text, false);
}

/* The rows cannot show in advance that the order makes no difference. */
static bool check_order(const show_motion *keys, error *error) {
    int angles = 0;
    for (size_t i = 0; i < COUNT_OF(keys->attitude); i++)
        angles += column_is_named(&keys->attitude[i]);
    return angles < 2 || key_given(keys, order) || key_given(keys, heading) || keys->format != FORMAT_TABLE ||
           fail_at_key(
               error, keys, attitude,
               "live angles need their rotation order; add `order: zyx` for R = Rz·Ry·Rx, as is usual "
               "for ships, or `order: xyz` for Rx·Ry·Rz");
}

static track *track_at_rest(const show_motion *keys) {
    const bool is_whole = keys->format != FORMAT_TABLE;
    track *track = allocate(1, sizeof *track);
    *track =
        (struct track){.has_position = is_whole || key_given(keys, position) || key_given(keys, latitude),
                       .has_rotation = is_whole || key_given(keys, attitude) || key_given(keys, quaternion) ||
                                       key_given(keys, heading),
                       .is_geographic = motion_is_geographic(keys),
                       .has_heading = key_given(keys, heading)};
    window_make(&track->samples, TRACK_WIDTH, (double[TRACK_WIDTH]){[4] = 1}, 1);
    return track;
}

track *feed_track(feed *feed, track *recorded, error *error) {
    track *track = recorded ? recorded : track_at_rest(feed->keys);
    g_autofree char *live = account_of(feed), *own = track->account;
    track->account = g_strconcat(live, own, NULL);
    if (taps_add_track(feed->taps, track, error) &&
        (recorded || (check_order(feed->keys, error) && (rehearse(feed, error) || awaits_header(feed)))))
        return track;
    track_free(track);
    return NULL;
}

series *feed_series(feed *feed, series *recorded, const config_column *column, const quantity *as,
                    error *error) {
    series *series = recorded ? recorded : g_rc_box_new0(struct series);
    g_array_append_vals(feed->wanted, column, 1);
    taps_add_series(feed->taps, series, column, as);
    if (recorded)
        return series;

    window_make(&series->samples, 2, (double[2]){0}, 1);
    series->name = column->name ? g_strdup(column->name) : g_strdup_printf("column %d", column->number);
    series->unit = g_strdup("");
    const bool is_bound = rehearse(feed, error);
    if (is_bound && feed->keys->format == FORMAT_TABLE)
        taps_describe_newest(feed->taps);
    if (!is_bound && !awaits_header(feed))
        g_clear_pointer(&series, series_free);
    return series;
}

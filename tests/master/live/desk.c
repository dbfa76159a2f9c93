#include "tests/master/live/desk.h"

static desk only_desk;
static script replay;

static void keep(void *user, feed *feed, cell line, bool starts_run) {
    recorder_keep(user, feed, line, starts_run);
    recorder_flush(user);
}

desk *desk_open(const char *show) {
    desk *desk = &only_desk;
    cr_assert_null(desk->production, "a test has one desk");
    desk->production = production_of(show);
    desk->script = production_script(desk->production);
    desk->ship = desk->script->cast.bodies;
    desk->wall_s = 1000;
    error error;
    desk->recorder = recorder_open(scratch_path("kept"), &error);
    cr_assert(desk->recorder, "%s", error.message);

    GPtrArray *feeds = desk->script->intake.feeds;
    recorder_follow(desk->recorder, desk->script->config, feeds);
    desk->inbox = inbox_make(feed_keys(feeds->pdata[0]));
    g_ptr_array_extend(desk->inbox.feeds, feeds, NULL, NULL);
    for (guint i = 0; i < feeds->len; i++)
        feed_start(feeds->pdata[i], (feed_listener){keep, desk->recorder});
    return desk;
}

desk *desk_open_ship(const char *motion_keys, const char *more) {
    g_autofree char *show =
        g_strdup_printf("bodies:\n  - {name: ship, model: hull.obj, up: z, motion: {listen: 9000, %s}}\n%s",
                        motion_keys, more);
    return desk_open(show);
}

void desk_say(desk *desk, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    inbox_deliver(&desk->inbox, (cell){line, strlen(line)}, false, desk->wall_s);
}

void desk_wait(desk *desk, double seconds) {
    desk->wall_s += seconds;
    for (guint i = 0; i < desk->inbox.feeds->len; i++)
        feed_advance(desk->inbox.feeds->pdata[i], desk->wall_s);
    feeds_cue(desk->inbox.feeds, desk->wall_s, &desk->lead, &desk->show_time);
}

feed_state desk_state(const desk *desk) {
    return feed_state_at(desk->inbox.feeds->pdata[0], desk->wall_s);
}

const script *desk_replay(desk *desk, const char *name) {
    error error;
    if (desk->recorder) {
        for (guint i = 0; i < desk->inbox.feeds->len; i++)
            feed_flush(desk->inbox.feeds->pdata[i], false);
        cr_assert(recorder_close(g_steal_pointer(&desk->recorder), &error), "%s", error.message);
    }
    script_clear(&replay);
    const char *path = scratch_path(phrase_of("kept/%s", name).text);
    cr_assert(script_load(&replay, config_read(path, &show_section, &error), NULL, &error), "%s",
              error.message);
    return &replay;
}

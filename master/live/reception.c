#include "master/live/reception.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "master/live/inbox.h"
#include "master/live/recorder.h"
#include "master/live/source.h"
#include "master/room/handle.h"

/* Reading stops when its time is up, and a costly message is paid for with a rest. So a flood takes a bounded
 * share of the loop, and the kernel drops what is left. */
#define READING_SHARE 0.25
#define CREDIT_LIMIT_S 0.02
#define TICK_MS 2
#define READING_S 0.0005
#define NEWS_S 0.1
#define STARVED_S 1
#define STATUS_TURN_S 2

typedef struct port {
    source *source;
    inbox inbox;
    size_t strangers;
    bool has_ended;
} port;

/* What the operator has been told of a feed. */
typedef struct news {
    size_t runs;
    bool is_stale, is_starved;
    double began_s;
} news;

struct reception {
    uv_timer_t tick; /* first, so that freeing it frees the whole */
    GPtrArray *ports;
    size_t turn; /* the port that is read first */
    double credit_s, credited_s;
    const GPtrArray *feeds;
    news *news;
    double told_s;
    feed *lead;
    recorder *recorder;
};

static void port_free(void *freed) {
    port *port = freed;
    source_close(port->source);
    inbox_clear(&port->inbox);
    free(port);
}

static port *find_port(const reception *reception, const feed *feed) {
    for (guint i = 0; i < reception->ports->len; i++)
        if (g_str_equal(((port *)reception->ports->pdata[i])->inbox.name, feed_source_name(feed)))
            return reception->ports->pdata[i];
    return NULL;
}

/* Returns false when there is nothing to read. */
static bool read_once(port *port) {
    inbox *inbox = &port->inbox;
    delivery delivery;
    const source_event event = source_next(port->source, &delivery);
    if (event == SOURCE_MESSAGE)
        inbox_deliver(inbox, delivery.bytes, delivery.is_packed, delivery.arrived_s);
    else if (event == SOURCE_TOO_LONG)
        inbox_refuse(inbox, phrase_of("It is past the limit of %zu bytes", TABLE_LINE_LIMIT).text);
    else if (event == SOURCE_UNFINISHED)
        inbox_refuse(inbox, "The last row has no line break, so it may be cut short; end each row with one");
    else if (event == SOURCE_REPLACED)
        inbox_rewind(inbox);
    else if (event == SOURCE_STRANGER && !port->strangers++)
        log_line("%s: ignoring %s, which `allow` does not name; any more are only counted", inbox->name,
                 delivery.bytes.text);
    else if (event == SOURCE_ENDED)
        port->has_ended = true, log_line("%s: the input has ended", inbox->name);
    return event != SOURCE_IDLE;
}

static void read_ports(reception *reception, double for_s) {
    const double until_s = clock_now_s() + for_s;
    for (guint idle = 0; idle < reception->ports->len && clock_now_s() < until_s;)
        idle = read_once(reception->ports->pdata[reception->turn++ % reception->ports->len]) ? 0 : idle + 1;
}

static void read_share(reception *reception) {
    const double now_s = clock_now_s();
    reception->credit_s =
        fmin(reception->credit_s + READING_SHARE * (now_s - reception->credited_s), CREDIT_LIMIT_S);
    reception->credited_s = now_s;
    if (reception->credit_s <= 0)
        return;
    read_ports(reception, READING_S);
    reception->credit_s -= clock_now_s() - now_s;
}

static phrase row_text(const feed_state *state) {
    return legible(state->last_row, strcspn(state->last_row, "\n"));
}

static void tell_news(const feed *feed, news *told, double now_s) {
    const feed_state state = feed_state_at(feed, now_s);
    const char *source = feed_source_name(feed);
    const char *name = feed_name(feed);
    if (state.runs > told->runs) {
        log_line(told->runs ? "%s: %s has restarted, so a new run begins: %s"
                            : "%s: %s has its first rows: %s",
                 source, quoted(name).text, row_text(&state).text);
        told->runs = state.runs, told->began_s = now_s, told->is_stale = false;
    }
    if (state.is_stale != told->is_stale)
        log_line(state.is_stale ? "%s: %s is stale, and holds its last row: %s" : "%s: %s is back: %s",
                 source, quoted(name).text, row_text(&state).text);
    told->is_stale = state.is_stale;
    if (state.starved_of && !told->is_starved && now_s > told->began_s + STARVED_S) {
        log_line("%s: no row for %s has had a value for %s; check its name", source, quoted(name).text,
                 quoted(state.starved_of).text);
        told->is_starved = true;
    }
}

static void on_tick(uv_timer_t *timer) {
    reception *reception = timer->data;
    read_share(reception);
    const double now_s = clock_now_s();
    const bool tells = now_s > reception->told_s + NEWS_S;
    reception->told_s = tells ? now_s : reception->told_s;
    for (guint i = 0; i < reception->feeds->len; i++) {
        feed_advance(reception->feeds->pdata[i], now_s);
        if (tells)
            tell_news(reception->feeds->pdata[i], &reception->news[i], now_s);
    }
    if (reception->recorder)
        recorder_flush(reception->recorder);
}

static void on_kept(void *user, feed *feed, cell line, bool starts_run) {
    recorder_keep(user, feed, line, starts_run);
}

static void flush_feeds(const reception *reception) {
    for (guint i = 0; reception->feeds && i < reception->feeds->len; i++)
        feed_flush(reception->feeds->pdata[i], false);
}

static bool connect_feed(reception *reception, feed *feed, error *error) {
    const show_motion *keys = feed_keys(feed);
    port *port = find_port(reception, feed);
    if (port || live_source_kind(keys) == SOURCE_NOTHING)
        return true;
    source *source = source_open(keys, error);
    if (!source)
        return false;
    port = allocate(1, sizeof *port);
    *port = (struct port){source, .inbox = inbox_make(keys)};
    g_ptr_array_add(port->inbox.feeds, feed);
    g_ptr_array_add(reception->ports, port);
    log_line("%s %s", keys->follow ? "following" : "listening for rows at", port->inbox.name);
    return true;
}

static void join_port(port *port, feed *feed) {
    if (!port->inbox.feeds->len) {
        source_adopt(port->source, feed_keys(feed));
        if (feed_keys(feed)->follow)
            inbox_rewind(&port->inbox);
    }
    if (!g_ptr_array_find(port->inbox.feeds, feed, NULL))
        g_ptr_array_add(port->inbox.feeds, feed);
}

static void join_ports(reception *reception) {
    for (guint i = 0; i < reception->feeds->len; i++) {
        port *port = find_port(reception, reception->feeds->pdata[i]);
        if (port)
            join_port(port, reception->feeds->pdata[i]);
    }
}

static bool take_show(reception *reception, const script *show, error *error) {
    flush_feeds(reception);
    const GPtrArray *feeds = reception->feeds = show->intake.feeds;
    free(reception->news);
    reception->news = allocate(feeds->len, sizeof(news)), reception->lead = NULL;
    if (reception->recorder)
        recorder_follow(reception->recorder, show->config, feeds);
    for (guint i = 0; i < feeds->len; i++)
        feed_start(feeds->pdata[i],
                   (feed_listener){reception->recorder ? on_kept : NULL, reception->recorder});

    /* Ports that are not wanted close first, since a new one may need their number. */
    for (guint i = 0; i < reception->ports->len; i++)
        g_ptr_array_set_size(((port *)reception->ports->pdata[i])->inbox.feeds, 0);
    join_ports(reception);
    for (guint i = reception->ports->len; i-- > 0;)
        if (!((port *)reception->ports->pdata[i])->inbox.feeds->len)
            g_ptr_array_remove_index(reception->ports, i);
    bool is_connected = true;
    for (guint i = 0; i < feeds->len; i++)
        is_connected &= connect_feed(reception, feeds->pdata[i], error);
    join_ports(reception);

    uv_timer_stop(&reception->tick);
    if (reception->ports->len)
        uv_timer_start(&reception->tick, on_tick, 0, TICK_MS);
    return is_connected;
}

reception *reception_start(uv_loop_t *loop, const script *show, const char *record_folder, error *error) {
    if (record_folder && !show->intake.feeds->len) {
        fail_at(error, show->show->place.file, 0,
                "nothing here is live, so there is nothing to record; leave out --record");
        return NULL;
    }
    recorder *recorder = record_folder ? recorder_open(record_folder, error) : NULL;
    if (record_folder && !recorder)
        return NULL;
    reception *reception = allocate(1, sizeof *reception);
    reception->ports = g_ptr_array_new_with_free_func(port_free), reception->recorder = recorder;
    uv_timer_init(loop, &reception->tick);
    reception->tick.data = reception;
    if (take_show(reception, show, error))
        return reception;
    reception_stop(reception, NULL, &(struct error){0});
    return NULL;
}

void reception_change_show(reception *reception, const script *show) {
    error error;
    if (!take_show(reception, show, &error))
        log_line("%s", error.message);
}

bool reception_is_live(const reception *reception) {
    return reception->ports->len;
}

void reception_cue(reception *reception, double *show_time) {
    if (!reception->ports->len)
        return;
    read_share(reception);
    feeds_cue(reception->feeds, clock_now_s(), &reception->lead, show_time);
}

static phrase refusals_of(const port *port) {
    const inbox *inbox = &port->inbox;
    return phrase_of("%s%s%s", inbox->malformed ? phrase_of(", %zu malformed", inbox->malformed).text : "",
                     inbox->unclaimed ? phrase_of(", %zu for no motion", inbox->unclaimed).text : "",
                     port->strangers ? phrase_of(", %zu from senders not allowed", port->strangers).text
                                     : "");
}

static phrase feed_status(const reception *reception, const feed *feed) {
    const double now_s = clock_now_s();
    const feed_state state = feed_state_at(feed, now_s);
    const port *port = find_port(reception, feed);
    const phrase refusals = port ? refusals_of(port) : phrase_of(", which is not open");
    if (!state.rows)
        return phrase_of("%s: nothing has arrived at %s%s", feed_name(feed), feed_source_name(feed),
                         refusals.text);
    return phrase_of("%s%s%s: %s", feed_name(feed),
                     state.is_stale ? phrase_of(" stale for %.0f s", now_s - state.heard_s).text : "",
                     refusals.text, row_text(&state).text);
}

phrase reception_status(const reception *reception) {
    if (!reception->ports->len)
        return (phrase){{0}};
    const size_t turn = (size_t)(clock_now_s() / STATUS_TURN_S) % reception->feeds->len;
    return feed_status(reception, reception->feeds->pdata[turn]);
}

bool reception_report(const reception *reception, size_t index, feed_report *report) {
    if (!reception->ports->len || index >= reception->feeds->len)
        return false;
    const feed *feed = reception->feeds->pdata[index];
    const feed_state state = feed_state_at(feed, clock_now_s());
    *report = (feed_report){feed_name(feed), feed_source_name(feed),
                            !state.rows      ? "waiting"
                            : state.is_stale ? "stale"
                                             : "live",
                            state.rows, feed_status(reception, feed)};
    return true;
}

static void print_report(const reception *reception, FILE *report) {
    for (guint i = 0; i < reception->ports->len; i++) {
        const port *port = reception->ports->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "source %s: %zu malformed, %zu for no motion, %zu from senders not allowed\n",
                        port->inbox.name, port->inbox.malformed, port->inbox.unclaimed, port->strangers);
        for (guint j = 0; j < port->inbox.feeds->len; j++) {
            const feed *feed = port->inbox.feeds->pdata[j];
            const feed_state state = feed_state_at(feed, clock_now_s());
            g_string_append_printf(text, "feed %s: ", feed_name(feed));
            if (state.rows)
                g_string_append_printf(
                    text,
                    "%zu row%s in %zu run%s, %zu late, %zu repeated, %zu with a wild time; the last is %s\n",
                    state.rows, plural(state.rows), state.runs, plural(state.runs), state.counts.late,
                    state.counts.repeated, state.counts.wild, row_text(&state).text);
            else
                g_string_append(text, "nothing has arrived\n");
        }
        for (char *at = text->str; *at; at++)
            *at = g_ascii_iscntrl(*at) && *at != '\n' ? '?' : *at;
        fputs(text->str, report);
    }
}

bool reception_stop(reception *reception, FILE *report, error *error) {
    read_ports(reception, NEWS_S);
    flush_feeds(reception);
    if (report)
        print_report(reception, report);
    const bool is_recorded = !reception->recorder || recorder_close(reception->recorder, error);
    g_ptr_array_unref(reception->ports);
    free(reception->news);
    handle_close_and_free(&reception->tick);
    return is_recorded;
}

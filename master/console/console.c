#include "master/console/console.h"

#include "common/memory.h"
#include "master/config/words.h"
#include "master/console/gate.h"
#include "master/console/health.h"
#include "master/console/invitation.h"
#include "master/console/plotter.h"
#include "master/console/preview.h"
#include "master/console/ration.h"
#include "master/control/description.h"
#include "master/live/reception.h"
#include "master/output/attendants.h"

#define NOTICE_LIMIT 20

typedef struct notice {
    int64_t at_s;
    char text[LOCK_SENTENCE_LIMIT];
} notice;

typedef struct console {
    const venue *venue;
    doorway doorway;
    json_t *invitation;
    bool has_invited;
    http_server *http;
    plotter *plotter;
    preview *preview;

    GAsyncQueue *orders, *questions; /* POSTs go first, so that no flood of GETs delays a command */
    uv_async_t news;
    uv_timer_t rest;
    int open_handles;
    ration ration;

    notice notices[NOTICE_LIMIT]; /* a ring of the latest */
    size_t notice_count;
    const edition *edition;
    act *show;         /* the latest; only compared, as the plotter holds it */
    int64_t loaded_ms; /* when that came on, which names its data even across restarts */
} console;

static json_t *health_of(const venue *venue) {
    json_t *health = health_describe(room_server_tally(venue->server));
    attendants_describe(venue->attendants, health);
    return health;
}

static json_t *feeds_of(const reception *reception) {
    json_t *feeds = json_array();
    feed_report feed;
    for (size_t i = 0; reception && reception_report(reception, i, &feed); i++)
        json_array_append_new(feeds, json_pack("{so so ss sI so}", "name", json_of_text(feed.name), "source",
                                               json_of_text(feed.source), "state", feed.state, "rows",
                                               (json_int_t)feed.rows, "text", json_of_text(feed.words.text)));
    return feeds;
}

/* The newest first. */
static json_t *notices_of(const console *console) {
    json_t *list = json_array();
    for (size_t age = 1; age <= MIN(console->notice_count, NOTICE_LIMIT); age++) {
        const notice *notice = &console->notices[(console->notice_count - age) % NOTICE_LIMIT];
        json_array_append_new(
            list, json_pack("{sI so}", "at", (json_int_t)notice->at_s, "text", json_of_text(notice->text)));
    }
    return list;
}

static void get_status(console *console, exchange *exchange) {
    json_t *status = control_describe(console->venue->control);
    json_object_update_new(status, health_of(console->venue));
    json_object_set_new(status, "feeds", feeds_of(console->venue->reception));
    json_object_set_new(status, "data_version", json_integer(console->loaded_ms));
    json_object_set_new(status, "notices", notices_of(console));
    exchange_answer_json(exchange, status);
}

static void get_metrics(console *console, exchange *exchange) {
    json_auto_t *health = health_of(console->venue);
    exchange_answer(exchange, HEALTH_METRICS_TYPE, health_metrics(health));
}

static void get_commands(console *console, exchange *exchange) {
    (void)console;
    json_t *commands = json_array();
    const control_command *command;
    for (size_t i = 0; (command = control_command_at(i)); i++)
        json_array_append_new(commands, json_pack("{ss ss? ss}", "name", command->name, "argument",
                                                  command->argument, "summary", command->summary));
    exchange_answer_json(exchange, json_pack("{so}", "commands", commands));
}

static void post_command(console *console, exchange *exchange) {
    control *control = console->venue->control;
    json_auto_t *order = json_loadb(exchange->body->str, exchange->body->len, JSON_REJECT_DUPLICATES, NULL);
    const char *name;
    json_t *argument = NULL;
    if (json_unpack(order, "{ss s?o !}", "command", &name, "argument", &argument) ||
        (argument && !json_is_string(argument) && !json_is_number(argument))) {
        exchange_refuse(
            exchange, HTTP_MALFORMED,
            "that is not a command; send JSON such as {\"command\": \"seek\", \"argument\": 12.5}");
        return;
    }
    const phrase number = exact_number(json_number_value(argument));
    error error;
    if (control_call(control, name,
                     json_is_string(argument) ? json_string_value(argument)
                     : argument               ? number.text
                                              : "",
                     &error))
        exchange_answer_json(exchange, json_pack("{so}", "reply", json_of_text(control->reply)));
    else
        exchange_refuse(exchange, HTTP_REFUSED, "%s", error.message);
}

static void get_preview(console *console, exchange *exchange) {
    preview_ask(console->preview, exchange);
}

static void get_links(console *console, exchange *exchange) {
    exchange_answer_json(exchange, json_incref(console->invitation));
}

static const struct route {
    const char *path;
    void (*serve)(console *console, exchange *exchange); /* or NULL, for the plotter */
    plotter_question question;
    bool is_post;
} routes[] = {
    {"/api/status", .serve = get_status},      {"/api/command", .serve = post_command, .is_post = true},
    {"/api/commands", .serve = get_commands},  {"/api/timeline", .question = ASK_TIMELINE},
    {"/api/columns", .question = ASK_COLUMNS}, {"/api/plot", .question = ASK_PLOT},
    {"/api/reading", .question = ASK_READING}, {"/api/preview", .serve = get_preview},
    {"/api/links", .serve = get_links},        {"/metrics", .serve = get_metrics},
};

static const struct route *route_of(const exchange *exchange) {
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (g_str_equal(exchange->path, routes[i].path))
            return &routes[i];
    return NULL;
}

/* On the server's thread. */
static void on_request(void *user, exchange *exchange) {
    console *console = user;
    if (!gate_admit(&console->doorway.token, exchange))
        return;
    const struct route *route = route_of(exchange);
    if (!route) {
        exchange_refuse(exchange, HTTP_NOT_FOUND, "the console has no such path; try /api/status");
    } else if (route->is_post != exchange->is_post) {
        exchange_refuse(exchange, HTTP_WRONG_METHOD, "%s takes a %s", route->path,
                        route->is_post ? "POST" : "GET");
    } else {
        g_async_queue_push(route->is_post ? console->orders : console->questions, exchange);
        uv_async_send(&console->news);
    }
}

static void on_rested(uv_timer_t *timer) {
    uv_async_send(&((console *)timer->data)->news);
}

/* One request for each turn of the loop, so that the lock never waits for more than one. */
static void on_news(uv_async_t *news) {
    console *console = news->data;
    if (uv_is_active((uv_handle_t *)&console->rest))
        return;
    exchange *exchange = g_async_queue_try_pop(console->orders);
    if (!exchange && !(exchange = g_async_queue_try_pop(console->questions)))
        return;
    const int64_t began_ns = clock_now_ns();
    const struct route *route = route_of(exchange);
    if (route->serve)
        route->serve(console, exchange);
    else
        plotter_ask(console->plotter, route->question, exchange);
    const int64_t now_ns = clock_now_ns(),
                  rest_ns = ration_spend(&console->ration, now_ns - began_ns, now_ns);
    if (rest_ns)
        uv_timer_start(&console->rest, on_rested, (uint64_t)(rest_ns / NS_PER_MS + 1), 0);
    else
        uv_async_send(news);
}

static void on_changed(void *self, const edition *edition) {
    console *console = self;
    act *act = *console->venue->show;
    console->edition = edition;
    if (!act || act == console->show)
        return;
    console->show = act;
    console->loaded_ms = MAX(g_get_real_time() / 1000, console->loaded_ms + 1);
    plotter_set_show(console->plotter, act);
}

static void on_notice(void *self, const char *sentence) {
    console *console = self;
    notice *notice = &console->notices[console->notice_count++ % NOTICE_LIMIT];
    notice->at_s = g_get_real_time() / G_USEC_PER_SEC;
    g_strlcpy(notice->text, sentence, sizeof notice->text);
}

/* The address is told with the first frame, so a run that cannot start says only why. */
static void on_composed(void *self, const frame *frame) {
    console *console = self;
    if (!console->has_invited)
        invitation_log(&console->doorway);
    console->has_invited = true;
    preview_offer(console->preview, console->edition, frame);
}

static void on_closed(uv_handle_t *handle) {
    console *console = handle->data;
    if (!--console->open_handles)
        free(console);
}

static void stop(void *self) {
    console *console = self;
    plotter_stop(console->plotter);
    preview_stop(console->preview);
    if (console->http)
        http_stop(console->http);
    g_async_queue_unref(console->orders), g_async_queue_unref(console->questions);
    json_decref(console->invitation);
    doorway_clear(&console->doorway);
    uv_close((uv_handle_t *)&console->news, on_closed);
    uv_close((uv_handle_t *)&console->rest, on_closed);
}

static bool start(const venue *venue, void **self, error *error) {
    console *console = allocate(1, sizeof *console);
    *console = (struct console){.venue = venue,
                                .plotter = plotter_start(),
                                .preview = preview_start(),
                                .orders = g_async_queue_new(),
                                .questions = g_async_queue_new(),
                                .open_handles = 2};
    uv_async_init(venue->loop, &console->news, on_news);
    uv_timer_init(venue->loop, &console->rest);
    console->news.data = console->rest.data = console;
    const int listener = doorway_open(&console->doorway, venue->options->console, error);
    console->http = listener < 0 ? NULL : http_start(listener, on_request, console, error);
    if (!console->http) {
        stop(console);
        return false;
    }
    console->invitation = invitation_describe(&console->doorway);
    *self = console;
    return true;
}

const attendant console_attendant = {
    .start = start, .stop = stop, .changed = on_changed, .noticed = on_notice, .composed = on_composed};

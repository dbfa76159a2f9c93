#include "master/room/crew.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "common/memory.h"
#include "master/room/child.h"

#define RESTART_MS 100       /* doubles each time that a slave soon ends again, */
#define RESTART_DOUBLINGS 7u /* this often */
#define SOON_MS 10000
#define WORDS_LIMIT 65536 /* bytes held back */

typedef struct hand {
    crew *crew;
    char channel[RIG_NAME_LIMIT];
    channel_outlet outlet;
    int pixels, first_pixel;
    uv_timer_t restart;
    child *child; /* NULL between its runs */
    uint64_t started_ms;
    unsigned early_ends;
    GString *words;
} hand;

struct crew {
    uv_loop_t *loop;
    crew_options options;
    GStrv command;
    bool settled;
    GPtrArray *hands;
};

static void log_words(hand *hand) {
    for (char *end; (end = strchr(hand->words->str, '\n'));) {
        log_line("channel %s: %.*s", hand->channel, (int)(end - hand->words->str), hand->words->str);
        g_string_erase(hand->words, 0, end + 1 - hand->words->str);
    }
}

static void free_hand(uv_handle_t *timer) {
    hand *hand = timer->data;
    g_string_free(hand->words, true);
    free(hand);
}

static void spawn(hand *hand);

static void on_restart(uv_timer_t *timer) {
    spawn(timer->data);
}

static void on_ended(void *user, int status, const char *cause) {
    hand *hand = user;
    const crew *crew = hand->crew;
    hand->child = NULL;
    if (!crew->settled) {
        g_autofree char *message =
            status == 1 && hand->words->len
                ? g_strdup_printf("channel %s: %s", hand->channel, hand->words->str)
                : g_strdup_printf("channel %s: its slave %s\n%s", hand->channel, cause, hand->words->str);
        crew->options.failed(crew->options.user, g_strchomp(message));
        return;
    }
    hand->early_ends = uv_now(crew->loop) - hand->started_ms < SOON_MS ? hand->early_ends + 1 : 0;
    log_line("channel %s: its slave %s, and is started again", hand->channel, cause);
    uv_timer_start(&hand->restart, on_restart,
                   (uint64_t)RESTART_MS << MIN(hand->early_ends, RESTART_DOUBLINGS), 0);
}

static void on_words(void *user, const char *words, size_t size) {
    hand *hand = user;
    if (hand->words->len < WORDS_LIMIT)
        g_string_append_len(hand->words, words, (gssize)size);
    if (hand->crew->settled)
        log_words(hand);
}

/* Adds the options that say where a slave shows its channel. */
static void add_outlet(GStrvBuilder *arguments, const hand *hand) {
    if (hand->crew->options.headless || !hand->outlet.is_chosen) {
        g_strv_builder_add(arguments, hand->crew->options.headless ? "--headless" : "--window");
        return;
    }
    const int *sides = hand->outlet.area;
    g_autofree char *monitor = g_strdup_printf("--monitor=%d", hand->outlet.monitor);
    g_autofree char *area = g_strdup_printf("--area=%d,%d,%d,%d", sides[0], sides[1], sides[2], sides[3]);
    g_strv_builder_add_many(arguments, monitor, sides[2] ? area : NULL, NULL);
}

static void spawn(hand *hand) {
    const crew *crew = hand->crew;
    g_autofree char *parent = g_strdup_printf("--parent=%d", getpid());
    g_autofree char *channel = g_strdup_printf("--channel=%s", hand->channel);
    g_autofree char *row_length = g_strdup_printf("--row-length=%d", crew->options.row_length);
    g_autofree char *first_pixel = g_strdup_printf("--first-pixel=%d", hand->first_pixel);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)crew->command);
    g_strv_builder_add_many(builder, "--master", crew->options.address, channel, parent, NULL);
    add_outlet(builder, hand);
    if (crew->options.gentle)
        g_strv_builder_add(builder, "--gentle");
    if (hand->pixels >= 0)
        g_strv_builder_add_many(builder, "--pixels=3", row_length, first_pixel, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), CREW_MARK, "1", true);
    hand->started_ms = uv_now(crew->loop);
    hand->child = child_start(
        crew->loop, &(child_options){arguments, environment, hand->pixels, on_words, on_ended, hand});
}

/* A slave has nothing to save, and one that has hung would not heed anything milder. */
static void dismiss(void *user) {
    hand *hand = user;
    if (hand->child)
        child_kill(hand->child);
    uv_close((uv_handle_t *)&hand->restart, free_hand);
}

static gboolean works_on(gconstpointer each, gconstpointer channel) {
    return strcmp(((const hand *)each)->channel, channel) == 0;
}

static bool is_wanted(const hand *hand, const rig *rig) {
    const channel_outlet *has = &hand->outlet;
    for (const rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count; channel++)
        if (works_on(hand, channel->name))
            return has->is_chosen == channel->outlet.is_chosen && has->monitor == channel->outlet.monitor &&
                   memcmp(has->area, channel->outlet.area, sizeof has->area) == 0;
    return false;
}

void crew_fit(crew *crew, const rig *rig) {
    for (guint i = crew->hands->len; i--;)
        if (!is_wanted(crew->hands->pdata[i], rig))
            g_ptr_array_remove_index(crew->hands, i);
    for (size_t i = 0; i < rig->channel_count; i++) {
        if (g_ptr_array_find_with_equal_func(crew->hands, rig->channels[i].name, works_on, NULL))
            continue;
        hand *hand = allocate(1, sizeof *hand);
        hand->crew = crew;
        memcpy(hand->channel, rig->channels[i].name, sizeof hand->channel);
        hand->outlet = rig->channels[i].outlet;
        hand->pixels = crew->options.pixels ? crew->options.pixels[i] : -1;
        hand->first_pixel = crew->options.row_length ? crew->options.first_pixels[i] : 0;
        hand->words = g_string_new(NULL);
        uv_timer_init(crew->loop, &hand->restart);
        hand->restart.data = hand;
        g_ptr_array_add(crew->hands, hand);
        spawn(hand);
    }
}

bool crew_has_display(void) {
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland) || getenv("SDL_VIDEODRIVER");
}

crew *crew_start(uv_loop_t *loop, const rig *rig, const crew_options *options, error *error) {
    g_autofree char *program = program_path("../cyclorama-slave");
    if (!options->command && access(program, X_OK)) {
        fail_at(error, program, 0, "there is no such program; install the slave beside the master");
        return NULL;
    }
    const char *const *command = options->command ? options->command : (const char *[]){program, NULL};
    crew *crew = allocate(1, sizeof *crew);
    *crew = (struct crew){.loop = loop,
                          .options = *options,
                          .command = g_strdupv((char **)command),
                          .hands = g_ptr_array_new_with_free_func(dismiss)};
    if (!options->headless && !crew_has_display()) {
        log_line("there is no display, so the slaves run headless");
        crew->options.headless = true;
    }
    crew_fit(crew, rig);
    return crew;
}

void crew_settle(crew *crew) {
    crew->settled = true;
    for (guint i = 0; i < crew->hands->len; i++)
        log_words(crew->hands->pdata[i]);
}

void crew_stop(crew *crew) {
    g_ptr_array_unref(crew->hands);
    g_strfreev(crew->command);
    free(crew);
}

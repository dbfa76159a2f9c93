#include "master/control/osc.h"

#include <lo/lo.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "master/config/live.h"
#include "master/live/source.h"
#include "master/room/handle.h"

#define PREFIX "/cyclorama/"
#define BUNDLE_HEAD 16 /* "#bundle", and a time tag */
#define TICK_MS 2
#define READING_S 0.0003 /* of a tick */
#define READING_SHARE 0.15
#define COMPLAINT_S 1.0

/* A float has seven or eight digits, and any more would turn 0.1 into 0.100000001. */
static bool append_value(GString *text, char type, const lo_arg *value) {
    g_string_append(text, text->len ? " " : "");
    if (type == LO_STRING || type == LO_SYMBOL) {
        g_string_append(text, (const char *)value);
    } else if (type == LO_TRUE || type == LO_FALSE) {
        g_string_append(text, type == LO_TRUE ? "1" : "0");
    } else if (lo_is_numerical_type((lo_type)type)) {
        lo_arg aligned = {0};
        memcpy(&aligned, (const char *)value, type == LO_INT64 || type == LO_DOUBLE ? 8 : 4);
        g_string_append_printf(text, "%.*g", type == LO_FLOAT ? 8 : 17,
                               (double)lo_hires_val((lo_type)type, &aligned));
    } else {
        return type == LO_INFINITUM || type == LO_NIL;
    }
    return true;
}

static bool run_message(control *control, const char *path, lo_message message, error *error) {
    if (!g_str_has_prefix(path, PREFIX))
        return fail(error, "%s is not Cyclorama's address; write one such as " PREFIX "play",
                    quoted(path).text);
    const char *name = path + strlen(PREFIX), *types = lo_message_get_types(message);
    lo_arg **values = lo_message_get_argv(message);
    g_autoptr(GString) argument = g_string_new(NULL);
    for (int i = 0; i < lo_message_get_argc(message); i++)
        if (!append_value(argument, types[i], values[i]))
            return fail(error, "%s has a value of the type '%c'; send numbers and strings", quoted(path).text,
                        types[i]);
    /* A desk's button sends 1 when it is pressed, and 0 when it is let go. */
    const control_command *command = control_command_named(name);
    const bool is_button = command && !command->argument;
    if (is_button && g_str_equal(argument->str, "0"))
        return true;
    return control_call(control, name, is_button && g_str_equal(argument->str, "1") ? "" : argument->str,
                        error);
}

static bool dispatch(control *control, const char *packet, size_t size, int *allowance, error *error) {
    if (--*allowance < 0)
        return fail(error, "a bundle holds more than the limit of %d messages; send several",
                    OSC_BUNDLE_LIMIT);
    if (size < BUNDLE_HEAD || memcmp(packet, "#bundle", sizeof "#bundle") != 0) {
        lo_message message = size ? lo_message_deserialise((void *)packet, size, NULL) : NULL;
        if (!message)
            return fail(error, "what came is no OSC message; send OSC 1.0 over UDP");
        const bool is_done = run_message(control, packet, message, error);
        lo_message_free(message);
        return is_done;
    }
    /* liblo unpacks bundles only for a server of its own, which listens on every address. */
    for (size_t at = BUNDLE_HEAD; at < size;) {
        guint32 length = G_MAXUINT32;
        memcpy(&length, packet + at, MIN(sizeof length, size - at));
        length = GUINT32_FROM_BE(length), at += sizeof length;
        if (at > size || length > size - at || length % 4)
            return fail(error, "an OSC bundle is cut short; send each whole, in one datagram");
        if (!dispatch(control, packet + at, length, allowance, error))
            return false;
        at += length;
    }
    return true;
}

bool osc_dispatch(control *control, const void *packet, size_t size, error *error) {
    if (size > OSC_PACKET_LIMIT)
        return fail(error, "a packet is past the limit of %d bytes; send smaller ones", OSC_PACKET_LIMIT);
    /* liblo reads a word ahead of what it has checked. */
    _Alignas(double) char padded[OSC_PACKET_LIMIT + 8] = {0};
    memcpy(padded, packet, size);
    return dispatch(control, padded, size, &(int){OSC_BUNDLE_LIMIT + 1}, error);
}

struct osc {
    uv_timer_t tick; /* first, so that freeing it frees the whole */
    control *control;
    source *source;
    double rests_until_s, complained_s;
    size_t untold;
};

static void complain(osc *osc, const char *message) {
    osc->untold++;
    if (clock_now_s() - osc->complained_s < COMPLAINT_S)
        return;
    log_line("OSC: %s%s", message,
             osc->untold > 1 ? phrase_of(" (and %zu more were refused)", osc->untold - 1).text : "");
    osc->complained_s = clock_now_s(), osc->untold = 0;
}

/* A costly packet is paid for with a rest. */
static void on_tick(uv_timer_t *timer) {
    osc *osc = (struct osc *)timer;
    const double began_s = clock_now_s();
    if (began_s < osc->rests_until_s)
        return;
    delivery delivery;
    error error;
    source_event event;
    while (clock_now_s() < began_s + READING_S &&
           (event = source_next(osc->source, &delivery)) != SOURCE_IDLE)
        if (event == SOURCE_STRANGER)
            complain(osc,
                     phrase_of("ignoring %s, which --osc-allow does not name", delivery.bytes.text).text);
        else if (!osc_dispatch(osc->control, delivery.bytes.text, delivery.bytes.length, &error))
            complain(osc, error.message);
    osc->rests_until_s = began_s + fmin((clock_now_s() - began_s) / READING_SHARE, 0.05);
}

static source *open_port(const char *listen, const char *senders, error *error) {
    g_auto(GStrv) allowed = g_strsplit(senders, ",", -1);
    for (char **sender = allowed; *sender; sender++)
        g_strstrip(*sender);
    const show_motion port = {.place = {"--osc", .section = &motion_section},
                              .listen = listen,
                              .allow = {allowed, g_strv_length(allowed)},
                              .packed.count = 1};
    g_autoptr(GInetSocketAddress) address = live_address(&port);
    g_autoptr(GPtrArray) masks = live_senders(&port);
    if (!address)
        fail(error,
             "--osc is %s; write a UDP port such as 9100, or one of this machine's addresses and a port, "
             "as in 10.0.0.2:9100",
             quoted(listen).text);
    else if (!masks || !masks->len)
        fail(error, "--osc needs --osc-allow, with the IP addresses or networks that may send, as in "
                    "--osc-allow 10.0.0.7,10.0.1.0/24");
    source *source = address && masks && masks->len ? source_open(&port, error) : NULL;
    if (source) {
        g_autofree char *name = live_source_name(&port);
        log_line("listening for OSC at %s, from %s", name, senders);
    }
    return source;
}

osc *osc_start(uv_loop_t *loop, control *control, const char *listen, const char *senders, error *error) {
    source *source = open_port(listen, senders, error);
    if (!source)
        return NULL;
    osc *osc = allocate(1, sizeof *osc);
    osc->control = control, osc->source = source;
    uv_timer_init(loop, &osc->tick);
    uv_timer_start(&osc->tick, on_tick, 0, TICK_MS);
    return osc;
}

void osc_stop(osc *osc) {
    source_close(osc->source);
    handle_close_and_free(&osc->tick);
}

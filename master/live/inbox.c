#include "master/live/inbox.h"

#include "common/log.h"

#define DATAGRAM_PREAMBLE_LIMIT 4096 /* bytes; each datagram is read against it until a row has come */

inbox inbox_make(const show_motion *keys) {
    return (inbox){live_source_name(keys), live_source_kind(keys) == SOURCE_UDP, g_ptr_array_new(),
                   .message = message_make()};
}

void inbox_clear(inbox *inbox) {
    g_free(inbox->name);
    g_ptr_array_unref(inbox->feeds);
    message_clear(&inbox->message);
}

void inbox_refuse(inbox *inbox, const char *cause) {
    if (!inbox->malformed++)
        log_line("%s: skipped a malformed %s; any more are only counted. %s", inbox->name,
                 inbox->is_datagrams ? "datagram" : "row", cause);
}

static void refuse_message(inbox *inbox, const char *cause) {
    const message *message = &inbox->message;
    /* The table that a feed reads has the source's name, and no lines. */
    if (g_str_has_prefix(cause, inbox->name) && g_str_has_prefix(cause + strlen(inbox->name), ": "))
        cause += strlen(inbox->name) + 2;
    if (inbox->malformed)
        inbox->malformed++;
    else if (message->kind == MESSAGE_PACKED)
        inbox_refuse(inbox, phrase_of("The fault: %s", cause).text);
    else
        inbox_refuse(inbox, phrase_of("It reads %s: %s", cell_quoted(message->bytes).text, cause).text);
}

/* Before the rows, a stream may say anything, and a datagram may name the columns. */
static bool is_preamble(const inbox *inbox, bool is_comment) {
    const message *message = &inbox->message;
    if (inbox->has_rows || !inbox->is_datagrams)
        return !inbox->has_rows;
    if (message->bytes.length > DATAGRAM_PREAMBLE_LIMIT)
        return false;
    for (guint i = 0; i < inbox->feeds->len; i++)
        if (feed_may_be_header(inbox->feeds->pdata[i], message))
            return true;
    return is_comment;
}

/* Among the rows, a stream may make a short remark, and either may repeat its header. */
static void take_prose(inbox *inbox) {
    const message *message = &inbox->message;
    const cell line = message->bytes;
    GString *preamble = message->preamble;
    if ((inbox->is_datagrams || inbox->has_rows) &&
        (!line.length || memmem(preamble->str, preamble->len, line.text, line.length)))
        return;
    const bool is_comment = !message->words && g_utf8_validate_len(line.text, line.length, NULL);
    if (is_preamble(inbox, is_comment)) {
        if (preamble->len > (inbox->is_datagrams ? DATAGRAM_PREAMBLE_LIMIT : MESSAGE_PREAMBLE_LIMIT))
            g_string_truncate(preamble, 0);
        g_string_append_c(g_string_append_len(preamble, line.text, (gssize)line.length), '\n');
    } else if (!is_comment &&
               (inbox->is_datagrams || message->words >= feed_least_columns(inbox->feeds->pdata[0]))) {
        refuse_message(inbox, "it is not a row of numbers");
    }
}

/* A solver's title may hold a date or a version, and OpenFOAM's tables start with a count. */
static bool is_title(const inbox *inbox) {
    if (inbox->is_datagrams || inbox->has_rows || inbox->message.kind != MESSAGE_TEXT)
        return false;
    return 2 * inbox->message.numbers < inbox->message.words || inbox->message.words == 1;
}

void inbox_deliver(inbox *inbox, cell bytes, bool is_packed, double arrived_s) {
    error first, later;
    if (!message_set(&inbox->message, bytes, is_packed, arrived_s, &first)) {
        refuse_message(inbox, first.message);
        return;
    }
    size_t counts[ROW_MALFORMED + 1] = {0};
    for (guint i = 0; i < inbox->feeds->len; i++)
        counts[feed_hear(inbox->feeds->pdata[i], &inbox->message, counts[ROW_MALFORMED] ? &later : &first)]++;

    /* Motions that share a text row each need it. Objects and packed datagrams may be for one of them. */
    const bool is_shared = inbox->message.kind == MESSAGE_TEXT;
    if (counts[ROW_PROSE] || (!counts[ROW_TAKEN] && is_title(inbox)))
        take_prose(inbox);
    else if (counts[ROW_MALFORMED] && (!counts[ROW_TAKEN] || (is_shared && !counts[ROW_NOT_MINE])))
        refuse_message(inbox, first.message);
    else if (!counts[ROW_TAKEN])
        inbox->unclaimed++;
    inbox->has_rows |= counts[ROW_TAKEN] > 0;
}

void inbox_rewind(inbox *inbox) {
    for (guint i = 0; i < inbox->feeds->len; i++)
        feed_flush(inbox->feeds->pdata[i], true);
    g_string_truncate(inbox->message.preamble, 0);
    inbox->has_rows = false;
}

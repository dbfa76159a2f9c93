/* Hands one source's messages to the feeds that share it, and keeps count of those that none can use. */
#pragma once

#include "master/import/feed/feed.h"

typedef struct inbox {
    char *name;
    bool is_datagrams;
    GPtrArray *feeds; /* started, and not owned */
    message message;
    bool has_rows; /* so the preamble is complete */
    size_t malformed, unclaimed;
} inbox;

inbox inbox_make(const show_motion *keys);
void inbox_clear(inbox *inbox);

/* The arguments are as for message_set(). The first message that is malformed is logged. */
void inbox_deliver(inbox *inbox, cell bytes, bool is_packed, double arrived_s);
void inbox_refuse(inbox *inbox, const char *cause);

/* What comes next starts a table afresh. */
void inbox_rewind(inbox *inbox);

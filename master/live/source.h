/* Where messages come from: a UDP port, standard input, or a file that grows. Nothing here waits. */
#pragma once

#include "master/import/feed/message.h"

typedef struct source source;

/* A file need not exist yet. Fails at the motion's line. */
source *source_open(const show_motion *keys, error *error);
void source_close(source *source);

/* For another show's motion with the same source: takes its senders and packing, and reads a file anew. */
void source_adopt(source *source, const show_motion *keys);

typedef enum source_event {
    SOURCE_IDLE,       /* nothing has come */
    SOURCE_BUSY,       /* no whole message yet; ask again */
    SOURCE_MESSAGE,    /* in `bytes` */
    SOURCE_STRANGER,   /* a datagram from a sender that is not allowed, whose address is in `bytes` */
    SOURCE_TOO_LONG,   /* a line past TABLE_LINE_LIMIT */
    SOURCE_UNFINISHED, /* a last line with no line break, which may have been cut inside a number */
    SOURCE_REPLACED,   /* the file was emptied or replaced, and is read from its start */
    SOURCE_ENDED,      /* standard input has closed. Told once */
} source_event;

/* The bytes last until the next call, and a zero byte follows them somewhere. */
typedef struct delivery {
    cell bytes;
    bool is_packed;
    double arrived_s; /* monotonic */
} delivery;

source_event source_next(source *source, delivery *delivery);

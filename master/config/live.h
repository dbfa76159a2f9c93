/* The keys of a motion that is live (docs/live.md): where its rows come from, and how they are packed. */
#pragma once

#include <gio/gio.h>

#include "master/config/motion.h"

#define LIVE_DELAY_LIMIT_S 2
#define LIVE_DATAGRAM_LIMIT 65507 /* bytes */
#define LIVE_FIELD_LIMIT 4096     /* values in one row */

/* SOURCE_NOTHING stands in a recorded show for a feed that sent no row. */
typedef enum source_kind { SOURCE_UDP, SOURCE_STDIN, SOURCE_FILE, SOURCE_NOTHING } source_kind;

source_kind live_source_kind(const show_motion *keys);

/* The same text for every motion that shares a source: "udp://127.0.0.1:9000", "stdin" or a path. The caller
 * frees. */
char *live_source_name(const show_motion *keys);

/* For SOURCE_UDP. The caller unrefs. */
GInetSocketAddress *live_address(const show_motion *keys);

/* The GInetAddressMask of each item of `allow`. The caller unrefs. */
GPtrArray *live_senders(const show_motion *keys);

typedef enum packed_kind { PACKED_FLOAT, PACKED_SIGNED, PACKED_UNSIGNED, PACKED_PAD } packed_kind;

typedef struct packed_field {
    char name[64]; /* "" for none */
    packed_kind kind;
    size_t offset, size;
} packed_field;

/* The packed_field of each column that `packed` declares, and the size of a datagram. */
GArray *live_packed_fields(const show_motion *keys, size_t *size, error *error);

/* For a motion's `finish`: exactly one source is named, and the other live keys suit it. */
bool live_check_keys(const show_motion *keys, error *error);

/* Encrypts and authenticates one packet, in place. */
#pragma once

#include <stddef.h>

#include "common/key.h"

#define SEAL_VERSION 6
#define SEAL_HEADER_BYTES 48
#define SEAL_OVERHEAD (SEAL_HEADER_BYTES + 16)

/* A packet opens only as what it was sealed as, so it cannot be reflected or sent to the other port. */
typedef enum seal_direction { SEAL_BEAT, SEAL_REPORT, SEAL_CHUNK_REQUEST, SEAL_CHUNK } seal_direction;

typedef struct seal_stamp {
    uint64_t run;     /* random, and lasts as long as the sender */
    uint64_t counter; /* only rises. The receiver checks that, since it knows whom it trusts */
} seal_stamp;

typedef enum seal_verdict { SEAL_OPENED, SEAL_GARBAGE, SEAL_OTHER_VERSION, SEAL_OTHER_KEY } seal_verdict;

/* The `size` plain bytes start at packet + SEAL_HEADER_BYTES. Returns size + SEAL_OVERHEAD. */
size_t seal_close(const room_key *key, seal_direction direction, seal_stamp stamp, uint8_t *packet,
                  size_t size);

/* Leaves size - SEAL_OVERHEAD plain bytes at packet + SEAL_HEADER_BYTES. Anyone can provoke any verdict but
 * SEAL_OPENED, so the others are good for a hint and nothing else. */
seal_verdict seal_open(const room_key *key, seal_direction direction, uint8_t *packet, size_t size,
                       seal_stamp *stamp);

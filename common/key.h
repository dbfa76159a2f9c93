/* The room's one secret, kept in $XDG_CONFIG_HOME/cyclorama/key. The key is the hash of that file without its
 * trailing white space, so a copy that gained or lost a line end still fits. */
#pragma once

#include <stdint.h>

#include "common/error.h"

typedef struct room_key {
    uint8_t bytes[32];
} room_key;

bool key_read(room_key *key, error *error);

/* Makes the file first if there is none. Masters that start together get the same key. */
bool key_read_or_make(room_key *key, error *error);

/* An unguessable number that is never 0. */
uint64_t key_random(void);

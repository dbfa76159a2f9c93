#include "common/key.h"

#include <ctype.h>
#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/bundle.h"
#include "common/folders.h"

#define LEAST_BYTES 16

bool key_read(room_key *key, error *error) {
    char path[PATH_MAX];
    folder_path(FOLDER_CONFIG, "key", path);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_at(error, path, 0, "cannot read the key (%s); copy it here from the master's computer",
                       strerror(errno));
    unsigned char text[1024];
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    while (size && isspace(text[size - 1]))
        size--;
    if (size < LEAST_BYTES)
        return fail_at(error, path, 0,
                       "the key is too short to be safe; copy the master's key here, or on the master delete "
                       "this file to have a new one made");
    memcpy(key->bytes, blob_hash(text, size).bytes, sizeof key->bytes);
    return true;
}

/* The file appears whole or not at all, and never replaces another. */
static bool make_key_file(const char *path) {
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    const int file = folder_make_parents(path) ? mkstemp(draft) : -1;
    if (file < 0)
        return false;
    const uint64_t secret[] = {key_random(), key_random(), key_random(), key_random()};
    char text[2 * sizeof secret + 1];
    sodium_bin2hex(text, sizeof text, (const uint8_t *)secret, sizeof secret);
    const bool made =
        dprintf(file, "%s\n", text) > 0 && !fsync(file) && (!link(draft, path) || errno == EEXIST);
    const int cause = errno;
    close(file);
    unlink(draft);
    errno = cause;
    return made;
}

bool key_read_or_make(room_key *key, error *error) {
    char path[PATH_MAX];
    folder_path(FOLDER_CONFIG, "key", path);
    if (access(path, F_OK) && !make_key_file(path))
        return fail_at(error, path, 0, "cannot make the key (%s); set XDG_CONFIG_HOME to a writable folder",
                       strerror(errno));
    return key_read(key, error);
}

uint64_t key_random(void) {
    if (sodium_init() < 0)
        abort();
    uint64_t number = 0;
    while (!number)
        randombytes_buf(&number, sizeof number);
    return number;
}

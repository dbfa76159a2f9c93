/*  0      4         6           8     16        24      48            size-16   size
 *  | CYCL | version | direction | run | counter | nonce | cipher text | tag     |
 *  |<------------- clear, and authenticated ----------->|
 *
 * Numbers are little-endian. The first six bytes keep their meaning in every version. */
#include "common/seal.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

typedef struct header {
    char magic[4];
    uint16_t version, direction;
    seal_stamp stamp;
    uint8_t nonce[crypto_aead_xchacha20poly1305_ietf_NPUBBYTES];
} header;

static_assert(sizeof(header) == SEAL_HEADER_BYTES && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "the header is sent as it lies in memory");

static const char magic[4] = {'C', 'Y', 'C', 'L'};

size_t seal_close(const room_key *key, seal_direction direction, seal_stamp stamp, uint8_t *packet,
                  size_t size) {
    header clear = {.version = SEAL_VERSION, .direction = (uint16_t)direction, .stamp = stamp};
    memcpy(clear.magic, magic, sizeof magic);
    randombytes_buf(clear.nonce, sizeof clear.nonce);
    memcpy(packet, &clear, sizeof clear);
    uint8_t *body = packet + sizeof clear;
    crypto_aead_xchacha20poly1305_ietf_encrypt(body, NULL, body, size, packet, sizeof clear, NULL,
                                               clear.nonce, key->bytes);
    return size + SEAL_OVERHEAD;
}

seal_verdict seal_open(const room_key *key, seal_direction direction, uint8_t *packet, size_t size,
                       seal_stamp *stamp) {
    header clear = {0};
    memcpy(&clear, packet, size < sizeof clear ? size : sizeof clear);
    if (size < offsetof(header, direction) || memcmp(clear.magic, magic, sizeof magic) != 0)
        return SEAL_GARBAGE;
    if (clear.version != SEAL_VERSION)
        return SEAL_OTHER_VERSION;
    if (size < SEAL_OVERHEAD || clear.direction != direction)
        return SEAL_GARBAGE;
    uint8_t *body = packet + sizeof clear;
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(body, NULL, NULL, body, size - sizeof clear, packet,
                                                   sizeof clear, clear.nonce, key->bytes))
        return SEAL_OTHER_KEY;
    *stamp = clear.stamp;
    return SEAL_OPENED;
}

/* What a master gives a slave to draw from. A blob is bytes named by their hash; a bundle is a list of blobs.
 * A pack and a view are each a bundle whose last blob is a message that refers to the others by index.
 * Reading a finished bundle is safe from any thread. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* BLAKE2b-256. */
typedef struct blob_id {
    uint8_t bytes[32];
} blob_id;

typedef struct blob {
    blob_id id;
    uint8_t *data; /* from malloc, so aligned for any record */
    size_t size;
} blob;

/* All zeroes is an empty bundle. */
typedef struct bundle {
    blob *blobs;
    uint32_t count;
} bundle;

blob_id blob_hash(const void *data, size_t size);
bool blob_id_equal(blob_id a, blob_id b);

/* Each of these appends one blob and returns its index. The bundle takes over the data, which must come from
 * malloc. bundle_add_blob() trusts the id that it is given. */
uint32_t bundle_add(bundle *bundle, void *data, size_t size);
uint32_t bundle_add_blob(bundle *bundle, blob blob);
uint32_t bundle_add_message(bundle *bundle, const ProtobufCMessage *message);

/* A blob as an array of records. NULL when there is no such blob, or it is not a whole number of them. */
const void *bundle_records(const bundle *bundle, uint32_t index, size_t record_size, size_t *count);

/* Decodes one blob, or returns NULL. Free with protobuf_c_message_free_unpacked(). */
void *bundle_message(const bundle *bundle, uint32_t index, const ProtobufCMessageDescriptor *type);

/* Frees the blobs and leaves the bundle empty. */
void bundle_clear(bundle *bundle);

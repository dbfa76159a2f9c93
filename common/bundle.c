#include "common/bundle.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

blob_id blob_hash(const void *data, size_t size) {
    if (sodium_init() < 0) /* picks the fastest BLAKE2b; cheap after the first call */
        abort();
    blob_id id;
    crypto_generichash(id.bytes, sizeof id.bytes, data, size, NULL, 0);
    return id;
}

bool blob_id_equal(blob_id a, blob_id b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

uint32_t bundle_add_blob(bundle *bundle, blob blob) {
    bundle->blobs = reallocate(bundle->blobs, bundle->count + 1, sizeof *bundle->blobs);
    bundle->blobs[bundle->count] = blob;
    return bundle->count++;
}

uint32_t bundle_add(bundle *bundle, void *data, size_t size) {
    return bundle_add_blob(bundle, (blob){blob_hash(data, size), data, size});
}

uint32_t bundle_add_message(bundle *bundle, const ProtobufCMessage *message) {
    uint8_t *data = allocate(protobuf_c_message_get_packed_size(message), 1);
    return bundle_add(bundle, data, protobuf_c_message_pack(message, data));
}

const void *bundle_records(const bundle *bundle, uint32_t index, size_t record_size, size_t *count) {
    if (index >= bundle->count || bundle->blobs[index].size % record_size)
        return NULL;
    *count = bundle->blobs[index].size / record_size;
    return bundle->blobs[index].data;
}

void *bundle_message(const bundle *bundle, uint32_t index, const ProtobufCMessageDescriptor *type) {
    if (index >= bundle->count)
        return NULL;
    return protobuf_c_message_unpack(type, NULL, bundle->blobs[index].size, bundle->blobs[index].data);
}

void bundle_clear(bundle *bundle) {
    for (uint32_t i = 0; i < bundle->count; i++)
        free(bundle->blobs[i].data);
    free(bundle->blobs);
    *bundle = (struct bundle){0};
}

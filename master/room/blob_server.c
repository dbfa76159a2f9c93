#include "master/room/blob_server.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/link.h"
#include "common/memory.h"
#include "common/wire.h"

typedef struct pass {
    uint64_t ticket;
    uint64_t counters[2]; /* a slave asks for blobs on one link, and for supplies on another */
    int64_t vouched_ns;
} pass;

struct blob_server {
    sealed_link link;
    depot *depot;
    GThread *thread;
    int stop_event;
    atomic_uint_fast64_t bytes_sent;

    GMutex editions_mutex; /* held while a chunk is sealed */
    GPtrArray *editions;
    GMutex passes_mutex; /* held only briefly, since every Report takes it */
    pass passes[2 * WIRE_SEAT_LIMIT];
};

void blob_server_vouch(blob_server *server, uint64_t ticket, int64_t now_ns) {
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&server->passes_mutex);
    pass *chosen = server->passes;
    for (pass *each = chosen; each < server->passes + COUNT_OF(server->passes) && chosen->ticket != ticket;
         each++)
        if (each->ticket == ticket || each->vouched_ns < chosen->vouched_ns)
            chosen = each;
    if (chosen->ticket != ticket)
        *chosen = (pass){.ticket = ticket};
    chosen->vouched_ns = now_ns;
}

static bool admits(blob_server *server, const Wire__ChunkRequest *request, uint64_t counter) {
    const size_t link = request->has_supply != 0;
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&server->passes_mutex);
    for (pass *each = server->passes; each < server->passes + COUNT_OF(server->passes); each++)
        if (request->ticket && each->ticket == request->ticket && counter > each->counters[link]) {
            each->counters[link] = counter;
            return true;
        }
    return false;
}

static void cut_chunk(blob_server *server, const uint8_t *data, size_t size, uint64_t offset,
                      Wire__Chunk *chunk) {
    if (offset > size)
        return;
    chunk->blob_size = size;
    chunk->has_data = true;
    chunk->data = (ProtobufCBinaryData){MIN(size - offset, WIRE_CHUNK_BYTES), (uint8_t *)data + offset};
    server->bytes_sent += chunk->data.len;
}

static void answer_with_supply(blob_server *server, const Wire__ChunkRequest *request) {
    g_autoptr(GBytes) bytes = NULL;
    const depot_answer answer =
        depot_take(server->depot, wire_tag(wire_blob_id(request->id)), request->supply, &bytes);
    Wire__Chunk chunk = WIRE__CHUNK__INIT;
    if (answer == DEPOT_READY)
        cut_chunk(server, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), request->offset, &chunk);
    else if (answer == DEPOT_FAILED)
        chunk.failure = (char *)g_bytes_get_data(bytes, NULL);
    link_send(&server->link, &chunk.base);
}

static void answer_with_blob(blob_server *server, const Wire__ChunkRequest *request) {
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&server->editions_mutex);
    const blob *blob = NULL;
    for (guint i = 0; i < server->editions->len && !blob; i++)
        blob = edition_blob(server->editions->pdata[i], wire_blob_id(request->id));

    Wire__Chunk chunk = WIRE__CHUNK__INIT;
    if (blob)
        cut_chunk(server, blob->data, blob->size, request->offset, &chunk);
    link_send(&server->link, &chunk.base);
}

static void *serve(void *user) {
    blob_server *server = user;
    struct pollfd events[] = {{.fd = server->stop_event, .events = POLLIN},
                              {.fd = link_descriptor(&server->link), .events = POLLIN}};
    while (!events[0].revents) {
        link_arrival arrival;
        if (poll(events, COUNT_OF(events), -1) <= 0 || !link_receive(&server->link, 0, &arrival))
            continue;
        const Wire__ChunkRequest *request = arrival.message;
        if (request && request->id.len == sizeof(blob_id) && admits(server, request, arrival.stamp.counter))
            (request->has_supply ? answer_with_supply : answer_with_blob)(server, request);
    }
    return NULL;
}

blob_server *blob_server_start(const char *address, const room_key *key, depot *depot, error *error) {
    blob_server *server = allocate(1, sizeof *server);
    link_init(&server->link, LINK_BLOB_SERVER);
    server->link.key = *key;
    server->depot = depot;
    if (!link_open(&server->link, address, error)) {
        link_free(&server->link);
        free(server);
        return NULL;
    }
    server->stop_event = eventfd(0, EFD_CLOEXEC);
    server->editions = g_ptr_array_new();
    g_mutex_init(&server->editions_mutex);
    g_mutex_init(&server->passes_mutex);
    server->thread = g_thread_new("blobs", serve, server);
    return server;
}

void blob_server_stop(blob_server *server) {
    eventfd_write(server->stop_event, 1);
    g_thread_join(server->thread);
    close(server->stop_event);
    link_free(&server->link);
    g_ptr_array_unref(server->editions);
    g_mutex_clear(&server->editions_mutex);
    g_mutex_clear(&server->passes_mutex);
    free(server);
}

void blob_server_add(blob_server *server, const edition *edition) {
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&server->editions_mutex);
    g_ptr_array_add(server->editions, (void *)edition);
}

void blob_server_remove(blob_server *server, const edition *edition) {
    g_autoptr(GMutexLocker) held = g_mutex_locker_new(&server->editions_mutex);
    g_ptr_array_remove(server->editions, (void *)edition);
}

uint64_t blob_server_bytes_sent(blob_server *server) {
    return server->bytes_sent;
}

#include "common/link.h"

#include <nanomsg/bus.h>
#include <nanomsg/nn.h>
#include <nanomsg/reqrep.h>
#include <nanomsg/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/wire.h"

#define ADDRESS_LIMIT                                                                                        \
    100 /* a socket's path takes 107 bytes, and the blob server's is longer than the lock's */

/* The kernel takes several of the largest Beats at once, so BUS has no cause to drop the one behind. */
#define BUFFER_BYTES (1024 * 1024)
#define RECONNECT_MS 25

static const struct {
    const ProtobufCMessageDescriptor *type;
    int limit;
} directions[] = {
    [SEAL_BEAT] = {&wire__beat__descriptor, WIRE_BEAT_LIMIT},
    [SEAL_REPORT] = {&wire__report__descriptor, WIRE_REPORT_LIMIT},
    [SEAL_CHUNK_REQUEST] = {&wire__chunk_request__descriptor, WIRE_REPORT_LIMIT},
    [SEAL_CHUNK] = {&wire__chunk__descriptor, WIRE_CHUNK_LIMIT},
};

static const struct {
    int protocol;
    bool binds, for_blobs;
    seal_direction sends, receives;
} ends[] = {
    [LINK_MASTER] = {NN_BUS, true, false, SEAL_BEAT, SEAL_REPORT},
    [LINK_SLAVE] = {NN_BUS, false, false, SEAL_REPORT, SEAL_BEAT},
    [LINK_BLOB_SERVER] = {NN_REP, true, true, SEAL_CHUNK, SEAL_CHUNK_REQUEST},
    [LINK_BLOB_CLIENT] = {NN_REQ, false, true, SEAL_CHUNK_REQUEST, SEAL_CHUNK},
};

/* 0 unless the address is tcp://HOST:PORT, with room for the next port. */
static long port_of(const char *address) {
    const char *colon = strrchr(address, ':');
    if (strncmp(address, "tcp://", 6) != 0 || colon <= address + 6 ||
        strspn(colon + 1, "0123456789") != strlen(colon + 1))
        return 0;
    const long port = strtol(colon + 1, NULL, 10);
    return port < UINT16_MAX ? port : 0;
}

bool link_check_address(const char *address, error *error) {
    if (strlen(address) > ADDRESS_LIMIT)
        return fail(error, "%s: the address is too long; use at most %d characters", address, ADDRESS_LIMIT);
    if (port_of(address) || (strncmp(address, "ipc://", 6) == 0 && address[6]))
        return true;
    return fail(error, "%s: not an address; write tcp://HOST:PORT, with a port from 1 to 65534", address);
}

void link_init(sealed_link *link, link_end end) {
    const size_t incoming_bytes = (size_t)directions[ends[end].receives].limit;
    *link = (sealed_link){
        .end = end,
        .socket = -1,
        .stamp = {.run = key_random()},
        .outgoing = allocate((size_t)directions[ends[end].sends].limit, 1),
        .incoming = allocate(incoming_bytes, 1),
        .decoded = arena_make(incoming_bytes + 32 * 1024),
    };
}

void link_free(sealed_link *link) {
    link_close(link);
    free(link->outgoing);
    free(link->incoming);
    arena_free(&link->decoded);
}

static void set_option(const sealed_link *link, int level, int option, int value) {
    nn_setsockopt(link->socket, level, option, &value, sizeof value);
}

static const char *remedy_for(int cause, bool binds) {
    if (!binds)
        return "check the master's host name or address";
    if (cause == EADDRINUSE)
        return "stop the program that has it, or choose a port that is free, with the one after it";
    return "give an IP address of this computer, or * for all of them, and a port from 1024 up";
}

bool link_open(sealed_link *link, const char *address, error *error) {
    if (!link_check_address(address, error))
        return false;
    const bool binds = ends[link->end].binds, for_blobs = ends[link->end].for_blobs;
    const long port = port_of(address);
    char own[NN_SOCKADDR_MAX];
    if (port)
        snprintf(own, sizeof own, "%.*s:%ld", (int)(strrchr(address, ':') - address), address,
                 port + for_blobs);
    else
        snprintf(own, sizeof own, "%s%s", address, for_blobs ? "+" : "");

    link->socket = nn_socket(AF_SP, ends[link->end].protocol);
    if (link->socket < 0)
        return fail(error, "%s: cannot make a socket: %s", own, nn_strerror(nn_errno()));
    set_option(link, NN_TCP, NN_TCP_NODELAY, 1);
    set_option(link, NN_SOL_SOCKET, NN_IPV4ONLY, !strchr(address, '['));
    set_option(link, NN_SOL_SOCKET, NN_SNDBUF, BUFFER_BYTES);
    set_option(link, NN_SOL_SOCKET, NN_RCVBUF, BUFFER_BYTES);
    set_option(link, NN_SOL_SOCKET, NN_RECONNECT_IVL, RECONNECT_MS);
    /* REQ and REP put a request id of four bytes in front. */
    set_option(link, NN_SOL_SOCKET, NN_RCVMAXSIZE, directions[ends[link->end].receives].limit + 4);
    if ((binds ? nn_bind : nn_connect)(link->socket, own) >= 0)
        return true;
    const int cause = nn_errno();
    link_close(link);
    return fail(error, "%s: cannot %s (%s); %s", own, binds ? "listen" : "connect", nn_strerror(cause),
                remedy_for(cause, binds));
}

void link_close(sealed_link *link) {
    if (link->socket >= 0)
        nn_close(link->socket);
    link->socket = -1;
}

void link_send(sealed_link *link, const ProtobufCMessage *message) {
    const seal_direction direction = ends[link->end].sends;
    if (protobuf_c_message_get_packed_size(message) + SEAL_OVERHEAD > (size_t)directions[direction].limit)
        abort(); /* wire.h's limits rule this out */
    const size_t size = protobuf_c_message_pack(message, link->outgoing + SEAL_HEADER_BYTES);
    link->stamp.counter++;
    nn_send(link->socket, link->outgoing,
            seal_close(&link->key, direction, link->stamp, link->outgoing, size), NN_DONTWAIT);
}

bool link_receive(sealed_link *link, int wait_ms, link_arrival *arrival) {
    const seal_direction direction = ends[link->end].receives;
    const int limit = directions[direction].limit;
    if (wait_ms)
        set_option(link, NN_SOL_SOCKET, NN_RCVTIMEO, wait_ms);
    const int size = nn_recv(link->socket, link->incoming, (size_t)limit, wait_ms ? 0 : NN_DONTWAIT);
    if (size < 0)
        return false;
    *arrival = (link_arrival){.time_ns = clock_now_ns(), .verdict = SEAL_GARBAGE};
    if (size <= limit)
        arrival->verdict = seal_open(&link->key, direction, link->incoming, (size_t)size, &arrival->stamp);
    if (arrival->verdict == SEAL_OPENED)
        arrival->message = arena_decode(&link->decoded, directions[direction].type,
                                        link->incoming + SEAL_HEADER_BYTES, (size_t)size - SEAL_OVERHEAD);
    return true;
}

int link_descriptor(const sealed_link *link) {
    int descriptor = -1;
    nn_getsockopt(link->socket, NN_SOL_SOCKET, NN_RCVFD, &descriptor, &(size_t){sizeof descriptor});
    return descriptor;
}

/* A real barrier and a real follower talk to each other, and the input tampers with what they say, as a peer
 * that has the key could. Bytes appended to a protobuf message replace its fields, so a few bytes reach
 * states that lie behind the handshake. Each step is: a kind, a time, a length, and that many bytes. */
#include "common/arena.h"
#include "common/memory.h"
#include "master/room/barrier.h"
#include "slave/room/follower.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { TAMPER_BEAT, TAMPER_REPORT, REPEAT_REPORT, OFFER, STRAY, KINDS };

typedef struct room {
    barrier *barrier;
    follower *follower;
    seal_stamp master, slave;
    int64_t now_ns;
    const uint8_t *extra;
    size_t extra_sizes[2]; /* for the next Beat, and the next Report */
} room;

static arena decoded;
static uint64_t ids;

static uint64_t next_id(void) {
    return ++ids;
}

static void *tampered(room *room, const ProtobufCMessage *message, int kind) {
    static uint8_t bytes[WIRE_BEAT_LIMIT];
    const size_t size = protobuf_c_message_pack(message, bytes), extra_size = room->extra_sizes[kind];
    g_assert(size + SEAL_OVERHEAD <=
             (kind == TAMPER_BEAT ? WIRE_BEAT_LIMIT - FRAME_STATE_LIMIT : WIRE_REPORT_LIMIT));
    if (extra_size)
        memcpy(bytes + size, room->extra, extra_size);
    room->extra_sizes[kind] = 0;
    return arena_decode(&decoded, message->descriptor, bytes, size + extra_size);
}

static void send_beat(void *user, Wire__Beat *sent) {
    room *room = user;
    sent->sent_ns = room->now_ns;
    const Wire__Beat *beat = tampered(room, &sent->base, TAMPER_BEAT);
    room->master.counter++;
    if (beat && wire_beat_valid(beat))
        follower_hear(room->follower, room->master, beat, room->now_ns);
}

static bool compose(void *user, const edition *edition, int64_t swap_ns, frame *frame) {
    (void)user, (void)edition, (void)swap_ns, (void)frame;
    return true;
}

static void retire(void *user, edition *edition) {
    (void)user;
    free(edition);
}

static void notice(void *user, notice_kind kind, const char *sentence) {
    (void)user, (void)kind, (void)sentence;
}

static edition *edition_of(uint8_t show) {
    edition edition = {.rig = rig_reference(), .id.bytes = {1, show}};
    edition.rig.channel_count = 1 + show % 3;
    return duplicate(&edition, sizeof edition);
}

static void run_slave(room *room) {
    blob_id lacking;
    if (follower_lacks(room->follower, &lacking, room->now_ns))
        follower_fetched(room->follower, wire_tag(lacking));
    for (task task; (task = follower_next(room->follower, room->now_ns)).kind != TASK_WAIT;) {
        if (task.kind == TASK_LOAD)
            follower_loaded(room->follower);
        else if (task.kind == TASK_DRAW)
            follower_drew(room->follower, 1000, room->now_ns);
        else if (task.kind == TASK_SWAP)
            follower_swapped(room->follower, room->now_ns);
    }
    const Wire__Report *sent = follower_report(room->follower, WIRE__FAREWELL__STAYING, room->now_ns);
    const Wire__Report *report = tampered(room, &sent->base, TAMPER_REPORT);
    room->slave.counter++;
    if (report && wire_report_valid(report))
        barrier_hear(room->barrier, room->slave, report, room->now_ns);
}

static void step(room *room, int64_t span_ns) {
    room->now_ns += span_ns;
    run_slave(room);
    g_assert(barrier_advance(room->barrier, room->now_ns) > room->now_ns);
}

static void decode_stray(const uint8_t *data, size_t size) {
    g_autofree uint8_t *packet = duplicate(data, size);
    g_assert(seal_open(&(room_key){{1}}, SEAL_BEAT, packet, size, &(seal_stamp){0}) != SEAL_OPENED);
    const Wire__Edition *edition = arena_decode(&decoded, &wire__edition__descriptor, data, size);
    if (edition && wire_edition_valid(edition))
        for (size_t i = 0; i < edition->n_pack; i++)
            wire_blob_id(edition->pack[i]->id);
    arena_decode(&decoded, &wire__chunk_request__descriptor, data, size);
    arena_decode(&decoded, &wire__chunk__descriptor, data, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!decoded.memory)
        decoded = arena_make(WIRE_BEAT_LIMIT);
    ids = 0;
    room room = {.master.run = 1, .slave.run = 2, .now_ns = NS_PER_S};
    const lock_settings settings = lock_defaults();
    room.follower = follower_new(&(follower_options){"centre", false, next_id});
    room.barrier = barrier_new(&settings, edition_of(2), (room_client){compose, .retire = retire, notice},
                               (barrier_transport){send_beat, &room, next_id}, room.now_ns);
    for (int i = 0; i < 8; i++)
        step(&room, 10 * NS_PER_MS);
    g_assert(follower_standing(room.follower) == WIRE__STANDING__LOCKED);

    for (size_t length; size >= 3; data += 3 + length, size -= 3 + length) {
        const int kind = data[0] % KINDS;
        length = MIN(data[2], size - 3);
        room.extra = data + 3;
        room.extra_sizes[TAMPER_BEAT] = kind == TAMPER_BEAT ? length : 0;
        if (kind == OFFER)
            barrier_offer(room.barrier, edition_of(data[1]), room.now_ns);
        if (kind == STRAY)
            decode_stray(room.extra, length);
        for (int i = kind == REPEAT_REPORT ? 4 : 1; i--;) {
            room.extra_sizes[TAMPER_REPORT] = kind == TAMPER_REPORT || kind == REPEAT_REPORT ? length : 0;
            step(&room, (1 + data[1] * data[1]) * 40 * NS_PER_US);
        }
    }
    barrier_free(room.barrier);
    follower_free(room.follower);
    return 0;
}

/* The lock by itself: the real server in this process, with frames and packs of any size. */
#include <sodium.h>

#include "common/memory.h"
#include "master/config/words.h"
#include "master/import/rig/rig_file.h"
#include "master/play/production.h"
#include "master/room/server.h"
#include "tests/bench/lock/parts.h"
#include "tests/support/scratch.h"

#define TURNS 5 /* the contenders take turns, so that a busy moment does not fall on one of them */
#define TURN_S 0.6
#define BLOB_BYTES 25000000
#define BLOB_COUNT 20

typedef struct room {
    uv_loop_t loop;
    room_server *server;
    process *slaves[BENCH_SLAVES];
    frame frame;
    GArray *periods_us;
    int64_t composed_ns;
} room;

static bool compose(void *user, const edition *edition, int64_t swap_ns, frame *frame) {
    (void)edition, (void)swap_ns;
    room *room = user;
    const int64_t now_ns = clock_now_ns();
    g_array_append_val(room->periods_us, (double){(double)(now_ns - room->composed_ns) / 1e3});
    room->composed_ns = now_ns;
    *frame = room->frame;
    return true;
}

static void retire(void *user, edition *edition) {
    (void)user;
    edition_free(edition);
}

static void notice(void *user, notice_kind kind, const char *sentence) {
    (void)user;
    if (kind == NOTICE_DROPPED || kind == NOTICE_FAILED)
        g_printerr("%s\n", sentence);
}

static rig small_rig(void) {
    rig rig;
    cluster_write_rig(BENCH_SLAVES);
    g_assert_true(rig_read(scratch_path("rig.yaml"), &rig, &(error){0}));
    return rig;
}

/* Each slave has a cache of its own, as on a computer of its own. Returns the seconds until all are in lock.
 */
static double open_room(room *room, lock_settings settings, const bundle *pack, bool with_gl) {
    const rig rig = small_rig();
    cluster_choose_another_address();
    uv_loop_init(&room->loop);
    room->periods_us = g_array_new(false, false, sizeof(double));
    const room_client client = {.compose = compose, .retire = retire, .notice = notice, .user = room};
    room->server = room_server_start(&room->loop, cluster_address(), &settings,
                                     edition_make(&rig, pack, NULL), client, &(error){0});
    g_assert_nonnull(room->server);
    const int64_t began_ns = clock_now_ns();
    for (size_t i = 0; i < BENCH_SLAVES; i++) {
        g_autofree char *cache = g_strdup_printf("XDG_CACHE_HOME=cache-%zu", i);
        room->slaves[i] = (with_gl ? cluster_slave : cluster_bare_slave)(cluster_channel(i), WORDS(cache));
    }
    while (tally_locked(room_server_tally(room->server)) < BENCH_SLAVES) {
        uv_run(&room->loop, UV_RUN_ONCE);
        if (clock_now_ns() - began_ns > 120 * NS_PER_S)
            cluster_give_up("the slaves to lock");
    }
    return (double)(clock_now_ns() - began_ns) / 1e9;
}

static void play(room *room, double seconds) {
    g_array_set_size(room->periods_us, 0);
    for (const int64_t end_ns = clock_now_ns() + (int64_t)(seconds * 1e9); clock_now_ns() < end_ns;)
        uv_run(&room->loop, UV_RUN_ONCE);
}

static void close_room(room *room) {
    bench_end(room->slaves, BENCH_SLAVES);
    room_server_stop(room->server);
    uv_run(&room->loop, UV_RUN_DEFAULT);
    uv_loop_close(&room->loop);
    g_array_unref(room->periods_us);
}

static frame frame_of(size_t state_size) {
    static const uint8_t state[FRAME_STATE_LIMIT];
    return (frame){.camera.rotation = DQUAT_IDENTITY, .state = state, .state_size = state_size};
}

/* The whole period, flat out and with no lead: sealing, swapping and tracing are all inside it. */
static double round_us(frame frame, const bundle *pack, bool with_gl) {
    lock_settings settings = lock_defaults();
    settings.period_ns = 0;
    settings.without_lead = true;
    room room = {.frame = frame};
    open_room(&room, settings, pack, with_gl);
    play(&room, TURN_S);
    const double median_us = percentile(room.periods_us, 0.5);
    close_room(&room);
    return median_us;
}

static void print_skew_with_state(size_t state_size, const char *what) {
    room room = {.frame = frame_of(state_size)};
    open_room(&room, lock_defaults(), &(bundle){0}, false);
    play(&room, 3);
    const skew skew = bench_skew(room.slaves, BENCH_SLAVES, 0, 0, 0);
    close_room(&room);
    bench_row(what, "", "%.0f us (99%%: %.0f us), %.1f Hz", skew.median_us, skew.p99_us, skew.rate_hz);
}

void bench_barrier(void) {
    const rig rig = small_rig();
    production *empty =
        production_load(scratch_write("empty.yaml", "background: \"#000000\"\n"), &rig, &(error){0});
    g_assert_nonnull(empty);
    enum { TCP, NANOMSG, LOCK, LOCK_LARGE, NANOMSG_GL, LOCK_GL, CONTENDERS };
    GArray *turns[CONTENDERS];
    for (int i = 0; i < CONTENDERS; i++)
        turns[i] = g_array_new(false, false, sizeof(double));
    for (int turn = 0; turn < TURNS; turn++) {
        g_array_append_val(turns[TCP], (double){bare_round_us(BARE_TCP, TURN_S)});
        g_array_append_val(turns[NANOMSG], (double){bare_round_us(BARE_NANOMSG, TURN_S)});
        g_array_append_val(turns[LOCK], (double){round_us(frame_of(32), &(bundle){0}, false)});
        g_array_append_val(turns[LOCK_LARGE],
                           (double){round_us(frame_of(FRAME_STATE_LIMIT), &(bundle){0}, false)});
        g_array_append_val(turns[NANOMSG_GL], (double){bare_round_us(BARE_GL, TURN_S)});
        g_array_append_val(turns[LOCK_GL],
                           (double){round_us(production_frame(empty, 0, 0), production_pack(empty), true)});
    }
    production_free(empty);

    static const char *const rows[CONTENDERS][2] = {
        [TCP] = {"barrier: bare TCP", ""},
        [NANOMSG] = {"barrier: bare nanomsg", ""},
        [LOCK] = {"barrier: the lock, drawing nothing", "1.5x"},
        [LOCK_LARGE] = {"barrier: the same with a 60 KiB state", ""},
        [NANOMSG_GL] = {"barrier: bare nanomsg, one fill and a fence", ""},
        [LOCK_GL] = {"barrier: the lock, drawing an empty show", "1.5x of that"},
    };
    const double nanomsg_us = percentile(turns[NANOMSG], 0.5), floor_us = percentile(turns[NANOMSG_GL], 0.5);
    for (int i = 0; i < CONTENDERS; i++) {
        const double median_us = percentile(turns[i], 0.5);
        bench_row(rows[i][0], rows[i][1], "%.0f us, %.2fx bare nanomsg%s", median_us, median_us / nanomsg_us,
                  i == LOCK_GL ? phrase_of(", %.2fx that with a fill", median_us / floor_us).text : "");
        g_array_unref(turns[i]);
    }
    print_skew_with_state(32, "skew, drawing nothing: a 32-byte state");
    print_skew_with_state(FRAME_STATE_LIMIT, "skew, drawing nothing: a 60 KiB state");
}

void bench_transfer(void) {
    bundle pack = {0};
    for (uint8_t i = 0; i < BLOB_COUNT; i++) {
        uint8_t *data = allocate(BLOB_BYTES, 1);
        randombytes_buf_deterministic(data, BLOB_BYTES, (uint8_t[randombytes_SEEDBYTES]){i});
        bundle_add(&pack, data, BLOB_BYTES);
    }
    room room = {.frame = frame_of(32)};
    const double seconds = open_room(&room, lock_defaults(), &pack, false);
    const double megabytes = (double)room_server_tally(room.server)->blob_bytes / 1e6;
    close_room(&room);
    bundle_clear(&pack);
    bench_row("a 500 MB pack to three cold caches", "100 MB/s", "%.0f MB/s in all (%.0f MB in %.1f s)",
              megabytes / seconds, megabytes, seconds);
}

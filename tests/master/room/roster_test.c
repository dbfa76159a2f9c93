#include "master/room/roster.h"

#include <criterion/criterion.h>

static roster room;
static uint64_t tickets;
static int rests;

static uint64_t next_ticket(void) {
    return ++tickets;
}

static void count_rests(void *user, notice_kind kind, const char *sentence) {
    (void)user, (void)sentence;
    rests += kind == NOTICE_RESTING;
}

static void open_room(void) {
    static lock_settings settings;
    static tally figures;
    static edition show;
    settings = lock_defaults();
    show.rig = rig_reference();
    room.settings = &settings, room.listener.notice = count_rests, room.random = next_ticket,
    room.tally = &figures;
    roster_set_edition(&room, &show, 0);
}

TestSuite(roster, .init = open_room);

static bool is_believed(uint64_t challenge, uint64_t ticket, uint64_t counter, int64_t now_ns) {
    Wire__Report report = WIRE__REPORT__INIT;
    report.channel = "left", report.challenge = challenge, report.ticket = ticket;
    report.n_loaded = 1, report.loaded = (uint64_t[]){wire_tag(room.edition->id)};
    return roster_hear(&room, (seal_stamp){challenge, counter}, &report, now_ns) != NULL;
}

Test(roster, a_whole_join_played_back_in_order_is_not_believed) {
    cr_assert_not(is_believed(7, 0, 1, 0));
    cr_assert(is_believed(7, 1, 2, 0));
    cr_assert_not(is_believed(7, 1, 2, 0));
    roster_advance(&room, 0, NS_PER_S);
    cr_assert_eq(room.peer_count, 0);

    cr_assert_not(is_believed(7, 0, 1, NS_PER_S));
    cr_assert_not(is_believed(7, 1, 2, NS_PER_S));
}

Test(roster, a_flood_of_recorded_calls_neither_unseats_a_slave_nor_keeps_one_out) {
    is_believed(7, 0, 1, 0);
    cr_assert(is_believed(7, 1, 2, 0));
    for (int call = 0; call < 10 * WIRE_SEAT_LIMIT; call++)
        is_believed(100 + (uint64_t)call, 0, 1, call);
    is_believed(8, 0, 1, NS_PER_MS);
    cr_assert(is_believed(8, tickets, 2, NS_PER_MS));
    cr_assert(is_believed(7, 1, 3, NS_PER_MS));
}

static void join(uint64_t challenge, int64_t now_ns) {
    is_believed(challenge, 0, 1, now_ns);
    cr_assert(is_believed(challenge, tickets, 2, now_ns));
    roster_advance(&room, 0, now_ns);
}

Test(roster, a_rest_is_told_once_for_each_drop_however_often_the_slave_calls_again) {
    join(7, 0);
    roster_drop(&room, room.peers, "once", 0), roster_drop(&room, room.peers, "twice", 0);
    for (int call = 1; call <= 3; call++) {
        join(7 + (uint64_t)call, call * NS_PER_S);
        cr_assert_eq(room.peers->standing, WIRE__STANDING__RESTING);
    }
    cr_assert_eq(rests, 1);
    roster_drop(&room, room.peers, "a third time", 3 * NS_PER_S);
    roster_advance(&room, 0, 3 * NS_PER_S);
    cr_assert_eq(rests, 2);
}

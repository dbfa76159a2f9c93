/* Live shows with a real master, real sockets, pipes and files. */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <unistd.h>

#include "master/config/words.h"
#include "tests/cluster/caller.h"
#include "tests/cluster/cluster.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define PLACED "time: 1, position: [2, 3, 4]"

static void write_listening_show(const char *more_keys) {
    caller_write_show(
        phrase_of("listen: \"udp://127.0.0.1:%d\", " PLACED "%s", caller_port(), more_keys).text);
}

static process *start_listening(const char *more_keys, const char *const *extras) {
    write_listening_show(more_keys);
    process *master = cluster_master(extras);
    await_log(master, "listening for rows");
    return master;
}

static bool file_holds(const char *name, const char *part) {
    g_autofree char *text = NULL;
    return g_file_get_contents(scratch_path(name), &text, NULL, NULL) && strstr(text, part);
}

static void assert_pose(const char *show, const char *time, const char *row) {
    const outcome poses = cyclorama("poses", show, "--body", "box", "--time", time);
    cr_assert_eq(poses.status, 0, "%s", poses.err);
    assert_contains(poses.out, row);
}

Test(live, a_slave_shows_the_senders_time_and_the_recording_survives_a_kill) {
    process *master =
        start_listening(", attitude: [5, 6, 7], angles: degrees, order: zyx", WORDS("--record", "kept"));
    const process *slave = cluster_bare_slave("centre", NULL);
    const int caller = caller_open("127.0.0.1");
    for (int i = 0; i <= 500; i++)
        caller_say(caller, "%g,%d,2,3,180,0,0", 100 + i * 0.25, i);
    await_swaps(slave, 1);
    AWAIT(last_swap(slave).show_time == 225);
    AWAIT(file_holds("kept/box.csv", "225,500") && file_holds("kept/show.yaml", "box.csv"));
    cr_assert_eq(process_end(master, SIGKILL), 128 + SIGKILL);
    assert_pose("kept/show.yaml", "100.125", "\n100.125,0.5,2,3,6.1");
    assert_pose("kept/show.yaml", "225", "\n225,500,2,3,");

    const outcome again = cyclorama("run", "show.yaml", "--record", "kept");
    cr_assert_eq(again.status, 1);
    assert_contains(again.err, "a recording replaces nothing");
    assert_contains(cyclorama("poses", "show.yaml", "--body", "box", "--time", "1").err, "--record");
}

Test(live, only_allowed_senders_are_heard_and_a_port_in_use_is_refused) {
    process *master = start_listening(", allow: 127.0.0.2", NULL);
    const outcome second = cyclorama("run", "show.yaml");
    cr_assert_eq(second.status, 1);
    assert_contains(second.err, "show.yaml:2: cannot listen at udp://127.0.0.1:");

    caller_say(caller_open("127.0.0.1"), "9,9,9,9");
    caller_say(caller_open("127.0.0.2"), "1,2,3,4\r\n2,3,4,5\r\n");
    await_log(master, "first rows");
    cr_assert_eq(process_end(master, SIGINT), 0);
    assert_contains(process_log(master), "ignoring 127.0.0.1");
    assert_contains(process_out(master), "1 from senders not allowed");
    assert_contains(process_out(master), "2 rows in 1 run");
    assert_contains(process_out(master), "the last is 2,3,4,5");
}

Test(live, frames_go_on_through_a_flood_which_is_reported_once) {
    process *master = start_listening("", NULL);
    const process *slave = cluster_bare_slave("centre", NULL);
    await_swaps(slave, 1);
    const int caller = caller_open("127.0.0.1");
    for (const uint64_t until = last_swap(slave).frame + 20; last_swap(slave).frame < until;)
        for (int i = 0; i < 5000; i++)
            caller_say(caller, i % 2 ? "%d,2,three,4" : "{\"cut\": %d", i);
    int time = 0;
    AWAIT((caller_say(caller, "%d,0,0,0", 1000 + time++), last_swap(slave).show_time >= 1000));
    cr_assert_eq(process_end(master, SIGINT), 0);
    cr_assert_eq(count_of_text(process_log(master), "malformed"), 1);
    cr_assert_gt(number_after(strstr(process_out(master), "source "), phrase_of("%d: ", caller_port()).text),
                 100);
}

Test(live, the_port_stays_open_when_the_show_is_saved) {
    process *master = start_listening("", WORDS("--watch", "--record", "kept"));
    await_log(master, "and on the next port");
    const int caller = caller_open("127.0.0.1");
    caller_say(caller, "1,1000,0,0");
    await_log(master, "first rows");
    write_listening_show(", lengths: mm");
    await_log(master, "changed over");
    caller_say(caller, "2,3000,0,0");
    await_log(master, "show-2.yaml");
    cr_assert_eq(process_end(master, SIGINT), 0);
    assert_pose("kept/show.yaml", "1", "\n1,1000,0,0,");
    assert_pose("kept/show-2.yaml", "2", "\n2,3,0,0,");
}

Test(live, rows_come_from_standard_input) {
    caller_write_show("listen: stdin, position: [x, ~, ~]");
    scratch_write("rows.txt", "\ufeffTime;x (cm)\r\n# warming up\r\n0;0\r\n1;200\r\n2;30");
    process *master = process_start(
        WORDS("sh", "-c", "cat rows.txt | \"$0\" run show.yaml --record kept --listen $1 --duration 0.2",
              built("bin/cyclorama"), cluster_address()));
    cr_assert_eq(process_wait(master), 0, "%s", process_log(master));
    assert_contains(process_out(master), "1 malformed");
    assert_pose("kept/show.yaml", "0.5,2", "\n0.5,1,0,0,1,0,0,0\n2,2,0,0,");
}

static void write_to(const char *name, int flags, const char *text) {
    const int file = open(scratch_path(name), O_WRONLY | O_CREAT | flags, 0600);
    cr_assert(file >= 0 && write(file, text, strlen(text)) > 0);
    close(file);
}

Test(live, a_file_is_followed_as_it_appears_grows_and_starts_again) {
    caller_write_show("follow: run.csv, position: [x, ~, ~]");
    process *master = cluster_master(WORDS("--record", "kept"));
    await_log(master, "following");
    write_to("run.csv", 0, "t,x\n0,0\n1,1");
    await_log(master, "first rows: 0,0");
    write_to("run.csv", O_APPEND, "0\n");
    AWAIT(file_holds("kept/box.csv", "1,10"));
    write_to("run.csv", O_TRUNC, "x,t\n-5,0\n-6,1\n-7,2\n");
    await_log(master, "restarted");
    cr_assert_eq(process_end(master, SIGINT), 0);
    assert_pose("kept/show.yaml", "0.5", "\n0.5,5,0,0,");
    assert_pose("kept/show-2.yaml", "0.5", "\n0.5,-5.5,0,0,");
}

#include <glib/gstdio.h>

#include "tests/cluster/company.h"

/* Plays until a slave is in lock, and gives the bytes that it was sent, to the nearest thousand. */
static double bytes_to_play(const char *const *slave_extras, process **slave) {
    process *master = cluster_master(WORDS(PATIENT));
    *slave = cluster_slave("centre", slave_extras);
    await_swaps(*slave, 2);
    process_end(*slave, SIGKILL);
    process_end(master, SIGINT);
    return number_after(process_out(master), "blobs sent") * 1e6;
}

static size_t visit_cache(bool damage) {
    g_autoptr(GDir) folder = g_dir_open(scratch_path("cache/cyclorama/blobs"), 0, NULL);
    size_t total = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(scratch_path("cache/cyclorama/blobs"), name, NULL);
        g_autofree char *bytes = NULL;
        size_t size;
        cr_assert(g_file_get_contents(path, &bytes, &size, NULL));
        bytes[size / 2] ^= 1;
        cr_assert(!damage || g_file_set_contents(path, bytes, (gssize)size, NULL));
        total += size;
    }
    return total;
}

Test(cache, a_warm_cache_needs_nothing_and_damaged_blobs_are_fetched_again) {
    process *slave;
    const double cold = bytes_to_play(NULL, &slave);
    cr_assert_gt(cold, 0);
    cr_assert_eq(bytes_to_play(NULL, &slave), 0);
    visit_cache(true);
    cr_assert_eq(bytes_to_play(NULL, &slave), cold);
    assert_contains(process_log(slave), "damaged, and is fetched again");
}

/* Root writes anywhere, so a file stands where the folder should be. */
Test(cache, the_show_plays_when_the_cache_cannot_be_written) {
    process *slave;
    scratch_write("cache", "%s", "");
    bytes_to_play(NULL, &slave);
    cr_assert_eq(count_of_text(process_log(slave), "cannot write to the cache"), 1);
}

Test(cache, the_show_plays_when_the_disk_fills_and_no_part_of_a_blob_is_left) {
    process *master = cluster_master(WORDS(PATIENT));
    const process *slave =
        process_start(WORDS("prlimit", "--fsize=1000", built("bin/cyclorama-slave"), "--master",
                            cluster_address(), "--channel", "left", "--headless"));
    await_log(master, "channel left is in lock");
    assert_contains(process_log(slave), "cannot write to the cache");
    process *successor;
    process_end(master, SIGINT);
    bytes_to_play(NULL, &successor);
    cr_assert_null(strstr(process_log(successor), "damaged"));
}

Test(cache, it_is_cut_down_to_its_limit) {
    process *slave;
    scratch_write("cache/cyclorama/blobs/old", "%*s", 999000, "");
    bytes_to_play(WORDS("--cache-limit", "1"), &slave);
    cr_assert_not(g_file_test(scratch_path("cache/cyclorama/blobs/old"), G_FILE_TEST_EXISTS));
    cr_assert_gt(visit_cache(false), 0);
    bytes_to_play(WORDS("--cache-limit", "0"), &slave);
    cr_assert_eq(visit_cache(false), 0);
}

#include "tests/cluster/company.h"

static const char *const diaries[] = {"left", "centre", "right"};

static company start_watched(void) {
    company room = {.master = cluster_master(WORDS(PATIENT, "--watch"))};
    for (size_t i = 0; i < 3; i++) {
        g_autofree char *diary = g_strconcat("FAULT_DIARY=", diaries[i], NULL);
        g_autofree char *cache = g_strconcat("XDG_CACHE_HOME=cache-", diaries[i], NULL);
        room.slaves[i] = cluster_slave(diaries[i], WORDS(diary, cache));
    }
    company_await(&room);
    return room;
}

/* A diary has a line for each row of the trace, while its slave stays in lock. */
static uint64_t first_blue_frame(const company *room, size_t slave) {
    AWAIT(diary_last(diaries[slave]).red == 0);
    await_swaps(room->slaves[slave], 1);
    g_autoptr(GArray) entries = diary_read(diaries[slave]);
    guint index = 0;
    while (g_array_index(entries, diary_entry, index).red)
        index++;
    return swaps_of(room->slaves[slave]).rows[index].frame;
}

static void write_large_model(void) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 3000; i++)
        g_string_append_printf(text, "v %g 0 0\nv %g 0.5 0\nv %g 0 0.5\nf -1 -2 -3\n", i * 1e-3, i * 1e-3,
                               i * 1e-3);
    cluster_write_show("#ffffff");
    scratch_write("box.obj", "%s", text->str);
}

Test(watch, every_channel_changes_over_on_one_frame_and_only_new_blobs_are_sent) {
    write_large_model();
    company room = start_watched();
    g_autofree char *show = NULL;
    cr_assert(g_file_get_contents(scratch_path("show.yaml"), &show, NULL, NULL));
    g_autoptr(GString) edited = g_string_new(show);
    g_string_replace(edited, "#ffffff", "#0000ff", 1);
    g_string_replace(edited, "bodies:\n",
                     "bodies:\n  - {name: flag, model: flag.obj, up: z, position: [9, 0, 1]}\n", 1);
    scratch_write("flag.obj", "v 0 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n");
    scratch_write("show.yaml", "%s", edited->str);

    const uint64_t frame = first_blue_frame(&room, LEFT);
    cr_assert(first_blue_frame(&room, CENTRE) == frame && first_blue_frame(&room, RIGHT) == frame);
    company_assert_in_step(&room, 0);
    process_end(room.master, SIGINT);

    /* What the three caches hold is what had to be sent. The large model is most of it. */
    process *measure = process_start(WORDS("sh", "-c", "cat cache-*/cyclorama/blobs/* | wc -c"));
    process_wait(measure);
    const double held = number_after(process_out(measure), "");
    cr_assert_gt(held, 3 * 3000 * 3 * 28);
    cr_assert_float_eq(number_after(process_out(room.master), "blobs sent") * 1e6, held, held / 10);
}

Test(watch, a_broken_edit_is_reported_and_the_old_show_plays_on_until_it_is_mended) {
    const company room = start_watched();
    cluster_write_show("dark");
    await_log(room.master, "the old show plays on");
    assert_contains(process_log(room.master), "show.yaml:1: ");
    company_await(&room);
    cr_assert_eq(diary_last("left").red, 255);
    cluster_write_show("#0000ff");
    first_blue_frame(&room, LEFT);
    company_assert_in_step(&room, 0);
}

Test(watch, a_saved_rig_gains_and_loses_local_slaves) {
    cluster_write_rig(2);
    cluster_write_show("#ffffff");
    process *master = process_start(
        WORDS(built("bin/cyclorama"), "run", "show.yaml", "--rig", "rig.yaml", "--watch", PATIENT));
    await_log(master, "channel centre is in lock");
    cluster_write_rig(3);
    await_log(master, "channel right is in lock");
    cluster_write_rig(1);
    AWAIT(children_of(master)->len == 1);
    cr_assert_eq(process_end(master, SIGINT), 0);
    cr_assert_null(strstr(process_log(master), "dropped"));
    cr_assert_null(strstr(process_out(master), "centre"));
}

Test(watch, the_old_show_plays_on_through_a_long_upload) {
    process *master = cluster_master(WORDS(PATIENT, "--watch"));
    process *slave = cluster_bare_slave("centre", WORDS("BARE_LOAD_MS=20", "BARE_LOAD_STEPS=12"));
    await_swaps(slave, 1);
    scratch_write("box.obj", "v 0 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n");
    await_log(master, "changed over");
    await_swaps(slave, 1);

    /* An upload in one piece would make one long frame, and not a dozen. */
    const swaps all = swaps_of(slave);
    size_t long_count = 0;
    for (size_t i = 1; i < all.count; i++)
        long_count += all.rows[i].swap_ns - all.rows[i - 1].swap_ns >= 20 * NS_PER_MS;
    cr_assert_geq(long_count, 12);
    cr_assert_eq(all.rows[all.count - 1].frame - all.rows->frame, all.count - 1);
}

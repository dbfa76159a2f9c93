#include "master/compile/model_cache.h"

#include <glib/gstdio.h>
#include <stb_image_write.h>
#include <unistd.h>

#include "tests/support/shows.h"

/* A checksum of the compiled model, with the numbers of its files and warnings. */
static uint64_t compile(double scale) {
    const model_settings settings = {scale, AXIS_Z, AXIS_X, MODEL_FROM_FILE, false, {0}, false};
    model_facts facts;
    bundle compiled = {0};
    intake intake = intake_make();
    error error;
    cr_assert(model_cache_load(scratch_path("a.obj"), &settings, &facts, &compiled, &intake, &error), "%s",
              error.message);
    cr_assert_eq(facts.high.x, 4 * scale);
    uint64_t sum = intake.warnings->len * 1000 + intake.files->len;
    for (uint32_t i = 0; i < compiled.count; i++)
        for (size_t j = 0; j < compiled.blobs[i].size; j++)
            sum = sum * 31 + compiled.blobs[i].data[j];
    bundle_clear(&compiled);
    intake_clear(&intake);
    return sum;
}

static const char *only_entry(void) {
    g_autoptr(GDir) folder = g_dir_open(scratch_path("cache/cyclorama/models"), 0, NULL);
    cr_assert_not_null(folder);
    return scratch_path(phrase_of("cache/cyclorama/models/%s", g_dir_read_name(folder)).text);
}

/* An entry is replaced by renaming, so one that was written again has another inode. */
static bool is_rewritten_by_a_start(uint64_t want) {
    g_autoptr(GMappedFile) keeps_inode_in_use = g_mapped_file_new(only_entry(), false, NULL);
    GStatBuf before, after;
    cr_assert_eq(g_stat(only_entry(), &before), 0);
    cr_assert_eq(compile(1), want);
    cr_assert_eq(g_stat(only_entry(), &after), 0);
    return before.st_ino != after.st_ino;
}

static void write_model(void) {
    scratch_write("a.obj", "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 4 0 0\nv 0 2 1\nvt 0 0\nf 1/1 2/1 3/1\n");
    scratch_write("a.mtl", "newmtl paint\nKd 1 0 0\nmap_Kd a.png\n");
}

Test(model_cache, a_second_start_takes_the_same_model_and_warnings_from_the_cache) {
    write_model();
    cr_assert_not(is_rewritten_by_a_start(compile(1)));
}

Test(model_cache, a_change_to_any_source_or_setting_is_seen) {
    write_model();
    const uint64_t red = compile(1);
    cr_assert_neq(compile(2), red);
    scratch_write("a.mtl", "newmtl paint\nKd 0 1 0\nmap_Kd a.png\n");
    const uint64_t green = compile(1);
    cr_assert(stbi_write_png(scratch_path("a.png"), 1, 1, 1, "a", 0));
    const uint64_t textured = compile(1);
    cr_assert(stbi_write_png(scratch_path("a.png"), 1, 1, 1, "b", 0));
    cr_assert(red != green && green != textured && textured != compile(1));
    cr_assert_eq(g_unlink(scratch_path("a.png")), 0);
    cr_assert_eq(compile(1), green);
}

Test(model_cache, facts_alone_are_kept_but_never_stand_for_the_model) {
    write_model();
    const uint64_t want = compile(1);
    cr_assert_eq(g_unlink(only_entry()), 0);
    const model_settings settings = {1, AXIS_Z, AXIS_X, MODEL_FROM_FILE, false, {0}, false};
    intake intake = intake_make();
    cr_assert(
        model_cache_load(scratch_path("a.obj"), &settings, &(model_facts){0}, NULL, &intake, &(error){0}));
    intake_clear(&intake);
    cr_assert(is_rewritten_by_a_start(want));
}

Test(model_cache, a_damaged_entry_is_made_again) {
    write_model();
    const uint64_t want = compile(1);
    g_autofree char *bytes = NULL;
    gsize size;
    cr_assert(g_file_get_contents(only_entry(), &bytes, &size, NULL));
    for (gsize at = 0; at < size; at += 37) {
        bytes[at] ^= 0x40;
        cr_assert(g_file_set_contents_full(only_entry(), bytes, (gssize)size, 0, 0600, NULL));
        cr_assert_eq(compile(1), want);
        bytes[at] ^= 0x40;
    }
    cr_assert_eq(truncate(only_entry(), (off_t)size / 2), 0);
    cr_assert(is_rewritten_by_a_start(want));
}

Test(model_cache, a_cache_that_cannot_be_written_does_no_harm) {
    write_model();
    scratch_write("cache", "a file, where the folder should be");
    const uint64_t first = compile(1);
    cr_assert_eq(compile(1), first);
}

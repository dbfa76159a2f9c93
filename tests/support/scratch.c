#include "tests/support/scratch.h"

#include <ftw.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static char *folder;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *inside(const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

const char *scratch_path(const char *name) {
    if (!folder) {
        folder = g_dir_make_tmp("cyclorama-test-XXXXXX", NULL);
        g_assert_nonnull(folder);
        atexit(remove_folder);
        g_setenv("XDG_CONFIG_HOME", inside("config"), true);
        g_setenv("XDG_CACHE_HOME", inside("cache"), true);
        g_setenv("XDG_STATE_HOME", inside("state"), true);
    }
    return inside(name);
}

const char *scratch_write(const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const char *path = scratch_path(name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_assert_true(g_mkdir_with_parents(parent, 0700) == 0);
    /* It appears whole, for a watcher's sake. GLib's way of doing that waits for the disk. */
    g_autofree char *draft = g_strconcat(path, ".part", NULL);
    g_assert_true(g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_assert_true(rename(draft, path) == 0);
    return path;
}

#include "master/import/motion/run_files.h"

#include <glob.h>

#include "common/memory.h"
#include "common/order.h"
#include "master/config/words.h"

/* The time that names the folder of a file. */
static bool start_time(const char *path, double *time) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(folder);
    return number_from_text(name, time);
}

static int by_start_time(const void *a, const void *b) {
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    double left_time, right_time;
    start_time(left, &left_time), start_time(right, &right_time);
    return left_time == right_time ? strcmp(left, right) : ORDER_OF(left_time, right_time);
}

static GPtrArray *find_restarts(const char *folder, const char *pattern) {
    g_autoptr(GString) whole = g_string_new(NULL);
    for (const char *at = folder; *at; at++)
        g_string_append_printf(whole, "%s%c", strchr("*?[]\\", *at) ? "\\" : "", *at);
    g_string_append_printf(whole, "%s%s", g_str_has_suffix(folder, "/") ? "" : "/", pattern);

    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    glob_t found = {0};
    double time;
    if (glob(whole->str, GLOB_BRACE, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            if (start_time(found.gl_pathv[i], &time))
                g_ptr_array_add(paths, g_strdup(found.gl_pathv[i]));
    globfree(&found);
    g_ptr_array_sort(paths, by_start_time);
    return paths;
}

static bool add_folder(const show_motion *keys, const char *folder, GPtrArray *paths, error *error) {
    static const char *const patterns[] = {"*/sixDoFRigidBodyState*.dat{,.gz}",
                                           "{,postProcessing/}sixDoFRigidBodyState/*/*.dat{,.gz}"};
    const guint before = paths->len;
    for (size_t i = 0; i < COUNT_OF(patterns) && paths->len == before && keys->format == FORMAT_OPENFOAM; i++)
        g_ptr_array_extend_and_steal(paths, find_restarts(folder, patterns[i]));
    return paths->len > before ||
           fail_at_key(error, keys, files,
                       "%s is a folder; name a file, or with `format: openfoam` the folder that holds "
                       "0/sixDoFRigidBodyState.dat",
                       folder);
}

static void warn_of_restarts(const show_motion *keys, const char *path, intake *intake) {
    g_autofree char *own = g_path_get_dirname(path), *folder = g_path_get_dirname(own);
    double time;
    if (!start_time(path, &time))
        return;
    g_autoptr(GPtrArray) all = find_restarts(folder, "*/sixDoFRigidBodyState*.dat{,.gz}");
    if (all->len > 1)
        warn_at_key(
            intake, keys, files,
            "the run was restarted, and this is one of its %u parts; name the folder %s to play them all",
            all->len, folder);
}

GPtrArray *run_files(const show_motion *keys, intake *intake, error *error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < keys->files.count; i++) {
        const char *path = keys->files.items[i];
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!add_folder(keys, path, paths, error))
                return NULL;
            continue;
        }
        g_ptr_array_add(paths, g_strdup(path));
        if (keys->format == FORMAT_OPENFOAM && keys->files.count == 1)
            warn_of_restarts(keys, path, intake);
    }
    return g_steal_pointer(&paths);
}

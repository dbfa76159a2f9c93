#include "master/import/intake.h"

#include "common/log.h"

intake intake_make(void) {
    return (intake){.files = g_ptr_array_new_null_terminated(1, g_free, true),
                    .warnings = g_ptr_array_new_null_terminated(1, g_free, true),
                    .feeds = g_ptr_array_new(),
                    .tables = g_hash_table_new(g_str_hash, g_str_equal),
                    .began_us = g_get_real_time()};
}

void intake_clear(intake *intake) {
    g_clear_pointer(&intake->feeds, g_ptr_array_unref);
    g_clear_pointer(&intake->tables, g_hash_table_unref);
    g_clear_pointer(&intake->files, g_ptr_array_unref);
    g_clear_pointer(&intake->warnings, g_ptr_array_unref);
}

static void add_once(GPtrArray *texts, const char *text) {
    if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_ptr_array_add(texts, g_strdup(text));
}

void intake_add_file(intake *intake, const char *path) {
    add_once(intake->files, path);
}

void intake_warn(intake *intake, const char *file, long line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = line > 0 ? g_strdup_printf("%s:%ld: warning: %s", file, line, what)
                                     : g_strdup_printf("%s: warning: %s", file, what);
    add_once(intake->warnings,
             intake->warnings->len < INTAKE_WARNING_LIMIT ? text : "warning: more warnings are left out");
}

void intake_log_warnings(const intake *intake) {
    for (guint i = 0; i < intake->warnings->len; i++)
        log_line("%s", (const char *)intake->warnings->pdata[i]);
}

bool intake_check_not_input(const intake *intake, const char *path, error *error) {
    g_autofree char *target = realpath(path, NULL);
    for (guint i = 0; target && i < intake->files->len; i++) {
        g_autofree char *input = realpath(intake->files->pdata[i], NULL);
        if (g_strcmp0(input, target) == 0)
            return fail_at(error, path, 0,
                           "this file is an input, so it is not overwritten; choose another `--out`");
    }
    return true;
}

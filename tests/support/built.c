#include "tests/support/built.h"

#include <glib.h>

const char *built(const char *name) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *relative = g_build_filename("../..", name, NULL);
    g_autofree char *path = g_canonicalize_filename(relative, self);
    return g_intern_string(path);
}

#include "tests/support/built.h"

#include <glib.h>

#include "master/room/child.h"

const char *built(const char *name) {
    g_autofree char *relative = g_build_filename("../..", name, NULL);
    g_autofree char *path = program_path(relative);
    return g_intern_string(path);
}

#include "tests/support/command.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <sys/wait.h>

#include "tests/support/scratch.h"

outcome command_run(const char **arguments) {
    const char *folder = scratch_path(".");
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "DISPLAY");
    environment = g_environ_unsetenv(environment, "WAYLAND_DISPLAY");

    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    cr_assert(g_spawn_sync(folder, (char **)arguments, environment, 0, NULL, NULL, &out, &err, &status, NULL),
              "cannot start %s", arguments[0]);
    cr_assert(WIFEXITED(status), "%s died: %s", arguments[0], err);
    return (outcome){WEXITSTATUS(status), g_intern_string(out), g_intern_string(err)};
}

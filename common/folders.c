#include "common/folders.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

static const struct {
    const char *variable, *under_home;
} folders[] = {
    [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
    [FOLDER_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    [FOLDER_STATE] = {"XDG_STATE_HOME", ".local/state"},
};

void folder_path(folder_kind kind, const char *name, char path[PATH_MAX]) {
    const char *base = getenv(folders[kind].variable);
    if (base && *base) {
        snprintf(path, PATH_MAX, "%s/cyclorama/%s", base, name);
        return;
    }
    char home[PATH_MAX / 2] = "";
    uv_os_homedir(home, &(size_t){sizeof home});
    snprintf(path, PATH_MAX, "%s/%s/cyclorama/%s", home, folders[kind].under_home, name);
}

bool folder_make_parents(const char *path) {
    char parent[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        if (mkdir(parent, 0700) && errno != EEXIST)
            return false;
    }
    return true;
}

/* Shared by config.c, which reads a file, and rewrite.c, which saves it changed. */
#pragma once

#include <glib.h>

typedef struct config_path {
    int node;
    const char *resolved;
} config_path;

struct config {
    GPtrArray *memory;
    void *root;
    const char *text;
    size_t size;
    GArray *paths; /* a config_path for each KEY_PATH that was read */
};

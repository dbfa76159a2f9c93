/* Files that the product keeps beside a user's own, so that it never has to rewrite theirs. */
#pragma once

#include <glib.h>

#include "common/error.h"

/* For "ferry.yaml" and "views", "ferry.views.yaml". The caller frees. */
char *sidecar_path(const char *path, const char *kind);

/* Replaces the file in one step, and keeps what it held as PATH.previous. It waits for the disk. */
bool sidecar_save(const char *path, const char *text, error *error);

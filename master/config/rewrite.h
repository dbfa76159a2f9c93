/* Saves a config's file elsewhere, with some keys changed. Its paths become absolute, so that it opens from
 * anywhere. Comments are lost. */
#pragma once

#include "master/config/config.h"

typedef struct rewrite rewrite;

rewrite *rewrite_begin(const config *config);

/* Gives a section its own copy of the keys that it merges in with `<<`. Detach every section that will change
 * before changing any. */
void rewrite_detach(rewrite *rewrite, const config_place *section);

/* A value of NULL removes the key. */
void rewrite_set(rewrite *rewrite, const config_place *section, const char *key, const char *value);

/* Replaces the file in one step, and frees the rewrite. On failure `errno` has the cause. */
bool rewrite_finish(rewrite *rewrite, const char *path);

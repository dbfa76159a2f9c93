/* Writes a first show for a model and its motion, for draft.c. */
#pragma once

#include "master/play/draft.h"

typedef struct body_files {
    const char *model, *motion;
    char *const *lines; /* MoorDyn's line files; ends with NULL */
} body_files;

/* Fills in the draft's text, and its notes and `plays`. `show_path` is as for draft_write(). */
bool body_draft_write(draft *draft, const body_files *files, const char *show_path, error *error);

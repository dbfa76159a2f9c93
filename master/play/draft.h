/* Writes a first show for a model and a motion file. It states what the files say, and guesses nothing else.
 */
#pragma once

#include "master/play/script.h"

#define DRAFT_BLANK "FILL-IN"

typedef struct draft {
    char *text;       /* commented YAML */
    GPtrArray *notes; /* "file:line: ..." for each blank and doubt */
    bool plays;       /* it has no blanks */
} draft;

/* `show_path` is where the show will lie, or NULL if that is unknown, and then its paths are absolute. Either
 * way, the caller clears the draft.
 * The paths end with NULL, and may come in any order: a model, a motion or a file of many objects, or both;
 * and with a model and a motion, any of MoorDyn's line files. */
bool draft_write(draft *draft, char *const *paths, const char *show_path, error *error);
void draft_clear(draft *draft);

/* The rest is for the writers of each kind of show. */

/* A path as YAML. The caller frees. */
char *draft_path(const char *path, const char *show_path);

/* What messages call the show. */
const char *draft_name(const char *show_path);

/* As script_load(), for a show that is not yet saved. */
bool draft_try(script *script, const char *text, const char *show_path, error *error);

void draft_note_warnings(draft *draft, const intake *intake);

/* Where the programs keep their own files, as the XDG base directory specification has it. */
#pragma once

#include <limits.h>
#include <stdbool.h>

typedef enum folder_kind { FOLDER_CONFIG, FOLDER_CACHE, FOLDER_STATE } folder_kind;

/* Gives, for example, $XDG_CONFIG_HOME/cyclorama/`name`. */
void folder_path(folder_kind kind, const char *name, char path[PATH_MAX]);

/* Makes the missing folders above a file, private to the user. Sets errno on failure. */
bool folder_make_parents(const char *path);

/* The shows that lie in one folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SHOW_FOLDER_LIMIT 1000 /* shows that are listed */

typedef enum file_kind { FILE_SHOW, FILE_PLAYLIST, FILE_RIG, FILE_OTHER } file_kind;

/* By its top keys. What cannot be told is a show, since reading it as one says what is wrong with it. */
file_kind show_folder_kind(const char *path);

/* Whether `name` is a plain file's own name, ending in .yaml or .yml, and any link leads to this same folder.
 */
bool show_folder_holds(const char *folder, const char *name);

/* Those that it holds and that are shows, in the order of a file manager. The caller frees. */
GStrv show_folder_list(const char *folder);

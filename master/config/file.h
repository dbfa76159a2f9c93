/* Whole files in memory. */
#pragma once

#include <glib.h>

#include "common/error.h"

#define MEGABYTE ((size_t)1 << 20)

/* Unpacks gzip. A zero byte follows the data. `limit` also holds for what is unpacked, and a gzip bomb is
 * refused sooner. The error starts with the path. */
GBytes *file_read(const char *path, size_t limit, error *error);

/* Takes over what file_read() gave, and returns it without a byte order mark, as UTF-8 if the mark was
 * UTF-16's, and with line feeds if it had only carriage returns. */
GBytes *file_as_text(GBytes *bytes);

/* Fails, with the cause and no place, unless the path can be opened for reading. */
bool file_check(const char *path, error *error);

/* A path as written inside the file `within`, which may use Windows' separators. The caller frees. */
char *file_beside(const char *within, const char *path);

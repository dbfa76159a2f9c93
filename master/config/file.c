#include "master/config/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "common/memory.h"
#include "master/config/words.h"

static bool refuse_size(const char *path, size_t limit, error *error) {
    return fail_at(error, path, 0, "larger than the limit of %zu MB for such a file; cut it down",
                   limit / MEGABYTE);
}

/* Tables and meshes pack to about a fifth. A file that swells far more is refused long before it reaches its
 * limit. */
#define SWELLING_LIMIT 100
#define SWELLING_ALLOWANCE (128 * MEGABYTE)

static bool swells(gzFile stream, size_t unpacked) {
    const z_off_t packed = gzoffset(stream);
    return unpacked > SWELLING_ALLOWANCE && packed > 0 && unpacked / SWELLING_LIMIT > (size_t)packed;
}

static bool check_stream(gzFile stream, const char *path, size_t size, size_t limit, error *error) {
    int status;
    gzerror(stream, &status);
    if (size > limit)
        return refuse_size(path, limit, error);
    if (swells(stream, size))
        return fail_at(error, path, 0,
                       "it unpacks to over %d times its size, which is the limit; if it is sound, "
                       "unpack it with gunzip",
                       SWELLING_LIMIT);
    if (status == Z_ERRNO)
        return fail_at(error, path, 0, "cannot read it: %s", g_strerror(errno));
    return status == Z_OK ||
           fail_at(error, path, 0, "its gzip data is damaged or cut short; copy the file again");
}

/* zlib passes other data through unchanged. */
static GBytes *read_stream(gzFile stream, const char *path, size_t expected, size_t limit, error *error) {
    size_t capacity = MAX(expected + 1, 65536), size = 0;
    g_autofree char *data = reallocate(NULL, capacity + 1, 1);
    for (size_t count = 1; count > 0;) {
        count = gzfread(data + size, 1, MIN(capacity - size, 16 * MEGABYTE), stream);
        size += count;
        if (!check_stream(stream, path, size, limit, error))
            return NULL;
        if (size == capacity) {
            capacity = MIN(capacity * 2, limit + 1);
            data = reallocate(data, capacity + 1, 1);
        }
    }
    data[size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

GBytes *file_read(const char *path, size_t limit, error *error) {
    struct stat status;
    gzFile stream = stat(path, &status) == 0 ? gzopen(path, "rbe") : NULL;
    if (!stream) {
        fail_at(error, path, 0, "cannot open it: %s; check the path", g_strerror(errno));
        return NULL;
    }
    GBytes *bytes = NULL;
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode))
        fail_at(error, path, 0, "this is a %s; name a file", S_ISDIR(status.st_mode) ? "folder" : "device");
    else if ((size_t)status.st_size > limit)
        refuse_size(path, limit, error);
    else
        bytes = read_stream(stream, path, (size_t)status.st_size, limit, error);
    gzclose(stream);
    return bytes;
}

GBytes *file_as_text(GBytes *bytes) {
    gsize size;
    char *data = g_bytes_unref_to_data(bytes, &size);
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0)) {
        gsize taken, written;
        char *converted = g_convert(data, (gssize)size, "UTF-8", "UTF-16", &taken, &written, NULL);
        if (converted)
            g_free(data), data = converted, size = written;
    } else if (size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0) {
        size -= 3;
        memmove(data, data + 3, size);
    }
    data = g_realloc(data, size + 1);
    data[size] = '\0';
    if (!memchr(data, '\n', size) && !memchr(data, '\0', size))
        g_strdelimit(data, "\r", '\n');
    return g_bytes_new_take(data, size);
}

bool file_check(const char *path, error *error) {
    if (access(path, R_OK) == 0)
        return true;
    const char *cause = g_strerror(errno);

    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    for (const char *other; listing && (other = g_dir_read_name(listing));)
        g_ptr_array_add(others, g_strdup(other));
    g_ptr_array_add(others, NULL);
    const char *nearest = nearest_word(name, (const char *const *)others->pdata);
    if (nearest && !g_str_equal(nearest, name))
        return fail(error, "cannot open %s: %s; did you mean %s?", path, cause, quoted(nearest).text);
    return fail(error, "cannot open %s: %s; check the path, which is relative to the file that holds it",
                path, cause);
}

char *file_beside(const char *within, const char *path) {
    g_autofree char *folder = g_path_get_dirname(within);
    char *joined = g_path_is_absolute(path) || g_str_equal(folder, ".")
                       ? g_strdup(path)
                       : g_build_filename(folder, path, NULL);
    return g_file_test(joined, G_FILE_TEST_EXISTS) ? joined : g_strdelimit(joined, "\\", '/');
}

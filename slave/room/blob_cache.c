#include "slave/room/blob_cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/folders.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/order.h"
#include "common/wire.h"

typedef struct file_path {
    char text[PATH_MAX + NAME_MAX + 1];
} file_path;

typedef struct cached_file {
    int64_t used_ns;
    uint64_t size;
    char name[NAME_MAX + 1];
} cached_file;

void blob_cache_init(blob_cache *cache, uint64_t limit_bytes) {
    *cache = (blob_cache){.limit_bytes = limit_bytes};
    folder_path(FOLDER_CACHE, "blobs/", cache->folder);
}

static file_path path_of(const blob_cache *cache, blob_id id, const char *suffix) {
    char name[2 * sizeof id.bytes + 1];
    file_path path;
    snprintf(path.text, sizeof path.text, "%s%s%s", cache->folder,
             sodium_bin2hex(name, sizeof name, id.bytes, sizeof id.bytes), suffix);
    return path;
}

bool blob_cache_touch(blob_cache *cache, blob_id id) {
    const file_path path = path_of(cache, id, "");
    return !utimensat(AT_FDCWD, path.text, NULL, 0) || !access(path.text, R_OK);
}

bool blob_cache_read(blob_cache *cache, blob_id id, blob *blob) {
    const file_path path = path_of(cache, id, "");
    FILE *file = fopen(path.text, "rbe");
    if (!file)
        return false;
    struct stat status;
    const size_t size = !fstat(fileno(file), &status) && (uint64_t)status.st_size <= WIRE_BLOB_LIMIT
                            ? (size_t)status.st_size
                            : 0;
    uint8_t *data = reallocate(NULL, size, 1);
    const bool sound = fread(data, 1, size, file) == size && blob_id_equal(blob_hash(data, size), id);
    fclose(file);
    if (!sound) {
        log_line("%s: this cached blob is damaged, and is fetched again", path.text);
        remove(path.text);
        free(data);
        return false;
    }
    *blob = (struct blob){id, data, size};
    return true;
}

static int by_last_use(const void *a, const void *b) {
    return ORDER_OF(((const cached_file *)a)->used_ns, ((const cached_file *)b)->used_ns);
}

void blob_cache_reserve(blob_cache *cache, uint64_t bytes) {
    cache->allowance_bytes = bytes < cache->limit_bytes ? bytes : cache->limit_bytes;
    DIR *folder = opendir(cache->folder);
    if (!folder)
        return;
    size_t count = 0, capacity = 256;
    cached_file *files = allocate(capacity, sizeof *files);
    uint64_t total = 0;
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) || !S_ISREG(status.st_mode))
            continue;
        if (count == capacity)
            files = reallocate(files, capacity *= 2, sizeof *files);
        files[count].used_ns = status.st_mtim.tv_sec * NS_PER_S + status.st_mtim.tv_nsec;
        total += files[count].size = (uint64_t)status.st_size;
        snprintf(files[count++].name, sizeof files->name, "%s", entry->d_name);
    }
    qsort(files, count, sizeof *files, by_last_use);
    for (size_t i = 0; i < count && total + cache->allowance_bytes > cache->limit_bytes; i++) {
        unlinkat(dirfd(folder), files[i].name, 0);
        total -= files[i].size;
    }
    free(files);
    closedir(folder);
}

/* Written under another name first, so that a slave beside this one never takes it for damaged. */
static bool store(const blob_cache *cache, const blob *blob) {
    file_path draft = path_of(cache, blob->id, ".XXXXXX");
    const int descriptor = folder_make_parents(draft.text) ? mkostemp(draft.text, O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    ssize_t count = 0;
    for (size_t done = 0; done < blob->size && count >= 0; done += (size_t)count)
        count = write(descriptor, blob->data + done, blob->size - done);
    const bool stored =
        !close(descriptor) && count >= 0 && !rename(draft.text, path_of(cache, blob->id, "").text);
    const int cause = errno;
    if (!stored)
        unlink(draft.text);
    errno = cause;
    return stored;
}

void blob_cache_write(blob_cache *cache, const blob *blob) {
    if (blob->size > cache->allowance_bytes)
        return;
    cache->allowance_bytes -= blob->size;
    if (store(cache, blob) || cache->complained)
        return;
    cache->complained = true;
    log_line(
        "%s: cannot write to the cache (%s), so shows are fetched at every start; make room there, or set "
        "XDG_CACHE_HOME to a writable folder",
        cache->folder, strerror(errno));
}

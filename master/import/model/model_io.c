#include "master/import/model/model_io.h"

#include <xxhash.h>
#include <zlib.h>

#include "common/memory.h"
#include "master/config/file.h"

typedef struct open_file {
    struct aiFile assimp;
    const char *data;
    size_t size, offset;
} open_file;

model_source model_source_read(const char *path, GBytes **bytes, error *error) {
    /* A model may name any path as its texture, and opening a pipe would wait for ever. */
    const bool is_special =
        g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GBytes) read = is_special ? NULL : file_read(path, MODEL_SIZE_LIMIT, error);
    if (is_special)
        fail_at(error, path, 0, "this is not a file; name the model file itself");
    model_source source = {.path = g_strdup(path), .exists = read != NULL};
    if (read) {
        const XXH128_hash_t hash = XXH3_128bits(g_bytes_get_data(read, NULL), g_bytes_get_size(read));
        source.hash[0] = hash.low64, source.hash[1] = hash.high64;
    }
    if (bytes)
        *bytes = g_steal_pointer(&read);
    return source;
}

bool model_source_is_current(const model_source *source) {
    gzFile stream = g_file_test(source->path, G_FILE_TEST_IS_REGULAR) ? gzopen(source->path, "rbe") : NULL;
    if (!stream)
        return !source->exists;
    XXH3_state_t *state = XXH3_createState();
    XXH3_128bits_reset(state);
    char block[65536];
    size_t size = 0;
    for (size_t count; size <= MODEL_SIZE_LIMIT && (count = gzfread(block, 1, sizeof block, stream));
         size += count)
        XXH3_128bits_update(state, block, count);
    const XXH128_hash_t hash = XXH3_128bits_digest(state);
    XXH3_freeState(state);
    int status;
    gzerror(stream, &status);
    gzclose(stream);
    return status == Z_OK && size <= MODEL_SIZE_LIMIT
               ? source->exists && hash.low64 == source->hash[0] && hash.high64 == source->hash[1]
               : !source->exists;
}

static GBytes *read_once(model_io *io, const char *path) {
    GBytes *bytes = NULL;
    if (!g_hash_table_lookup_extended(io->contents, path, NULL, (void **)&bytes)) {
        const model_source source = model_source_read(path, &bytes, &(error){0});
        g_array_append_val(io->sources, source);
        model_io_replace(io, path, bytes);
    }
    return bytes;
}

GBytes *model_io_read(model_io *io, const char *path) {
    GBytes *bytes = read_once(io, path);
    g_autofree char *zipped = g_strconcat(path, ".gz", NULL);
    return bytes ? bytes : read_once(io, zipped);
}

void model_io_replace(model_io *io, const char *path, GBytes *bytes) {
    g_hash_table_insert(io->contents, g_strdup(path), bytes);
}

static size_t read_items(struct aiFile *handle, char *to, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    count = size ? MIN(count, (file->size - file->offset) / size) : 0;
    if (count)
        memcpy(to, file->data + file->offset, size * count);
    file->offset += size * count;
    return count;
}

static size_t tell(struct aiFile *handle) {
    return ((open_file *)handle)->offset;
}

static size_t size_of(struct aiFile *handle) {
    return ((open_file *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    offset += origin == aiOrigin_SET ? 0 : (origin == aiOrigin_CUR ? file->offset : file->size);
    if (offset > file->size)
        return aiReturn_FAILURE;
    file->offset = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_path(struct aiFileIO *assimp, const char *path, const char *mode) {
    GBytes *bytes = *mode == 'r' ? model_io_read((model_io *)assimp, path) : NULL;
    if (!bytes)
        return NULL;
    open_file *file = allocate(1, sizeof *file);
    file->assimp =
        (struct aiFile){.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    file->data = g_bytes_get_data(bytes, &file->size);
    return &file->assimp;
}

static void close_file(struct aiFileIO *assimp, struct aiFile *handle) {
    (void)assimp;
    free(handle);
}

void model_io_init(model_io *io, GArray *sources) {
    *io = (model_io){
        .assimp = {open_path, close_file, NULL},
        .contents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .sources = sources};
}

void model_io_clear(model_io *io) {
    g_hash_table_unref(io->contents);
}

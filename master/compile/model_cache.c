#include "master/compile/model_cache.h"

#include <glib/gstdio.h>
#include <sodium.h>
#include <stdatomic.h>
#include <utime.h>

#include "common/folders.h"
#include "common/memory.h"
#include "common/order.h"
#include "master/compile/mesh.h"

/* A hash of the rest; then facts, warnings, sources (path, whether it exists, hash) and blob ids; then blobs,
 * unless only the facts were wanted. */
#define ENTRY_TYPE "(ay(ayaaya(aybtt)aay)aay)"

static GVariant *bytes_value(const void *data, size_t size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, size, 1);
}

static bool value_equals(GVariant *value, const void *data, size_t size) {
    return g_variant_get_size(value) == size && memcmp(g_variant_get_data(value), data, size) == 0;
}

static blob_id value_hash(GVariant *value) {
    return blob_hash(g_variant_get_data(value), g_variant_get_size(value));
}

/* The program's own size and date are part of the name, so that no other build's importer is trusted. Paths
 * among the sources may be relative, so the working folder is too. */
static char *entry_path(const model_recipe *recipe) {
    const char *path = recipe->path;
    GStatBuf program = {0};
    g_stat("/proc/self/exe", &program);
    g_autofree char *folder = g_path_is_absolute(path) ? g_strdup("") : g_get_current_dir();
    g_autoptr(GString) key = g_string_new_len(recipe->settings, (gssize)recipe->settings_size);
    g_string_append_printf(key, "%d %jd %jd\n%s\n%s", MESH_COMPILER_VERSION, (intmax_t)program.st_size,
                           (intmax_t)program.st_mtime, folder, path);
    const blob_id id = blob_hash(key->str, key->len);
    char name[2 * sizeof id.bytes + 1];
    char cache[PATH_MAX];
    folder_path(FOLDER_CACHE, "models", cache);
    return g_build_filename(cache, sodium_bin2hex(name, sizeof name, id.bytes, sizeof id.bytes), NULL);
}

static GVariant *describe(const model_recipe *recipe, const model_file *file, const bundle *compiled) {
    GVariantBuilder warnings, sources, ids;
    g_variant_builder_init(&warnings, G_VARIANT_TYPE("aay"));
    for (guint i = 0; i < file->warnings->len; i++)
        g_variant_builder_add(&warnings, "^ay", file->warnings->pdata[i]);
    g_variant_builder_init(&sources, G_VARIANT_TYPE("a(aybtt)"));
    for (guint i = 0; i < file->sources->len; i++) {
        const model_source *source = &g_array_index(file->sources, model_source, i);
        g_variant_builder_add(&sources, "(^aybtt)", source->path, source->exists, source->hash[0],
                              source->hash[1]);
    }
    g_variant_builder_init(&ids, G_VARIANT_TYPE("aay"));
    for (uint32_t i = 0; i < compiled->count; i++)
        g_variant_builder_add_value(&ids, bytes_value(&compiled->blobs[i].id, sizeof(blob_id)));
    return g_variant_ref_sink(g_variant_new(
        "(@ayaaya(aybtt)aay)", bytes_value(recipe->facts, recipe->facts_size), &warnings, &sources, &ids));
}

static void report(GVariant *description, const model_recipe *recipe, intake *intake) {
    g_autoptr(GVariant) stored = NULL;
    g_autoptr(GVariantIter) warnings = NULL;
    g_autoptr(GVariantIter) sources = NULL;
    g_variant_get(description, "(@ayaaya(aybtt)aay)", &stored, &warnings, &sources, NULL);
    memcpy(recipe->facts, g_variant_get_data(stored), MIN(recipe->facts_size, g_variant_get_size(stored)));
    const char *text;
    while (g_variant_iter_next(warnings, "^&ay", &text))
        intake_warn(intake, recipe->path, 0, "%s", text);
    for (gboolean exists; g_variant_iter_next(sources, "(^&aybtt)", &text, &exists, NULL, NULL);)
        if (exists)
            intake_add_file(intake, text);
}

static bool sources_unchanged(GVariant *description) {
    g_autoptr(GVariant) sources = g_variant_get_child_value(description, 2);
    for (gsize i = 0; i < g_variant_n_children(sources); i++) {
        model_source source;
        gboolean existed;
        g_variant_get_child(sources, i, "(^&aybtt)", &source.path, &existed, &source.hash[0],
                            &source.hash[1]);
        source.exists = existed;
        if (!model_source_is_current(&source))
            return false;
    }
    return true;
}

static bool take_blobs(GVariant *description, GVariant *blobs, bundle *compiled) {
    g_autoptr(GVariant) ids = g_variant_get_child_value(description, 3);
    bool is_whole = g_variant_n_children(ids) && g_variant_n_children(ids) == g_variant_n_children(blobs);
    for (gsize i = 0; is_whole && i < g_variant_n_children(blobs); i++) {
        g_autoptr(GVariant) id = g_variant_get_child_value(ids, i);
        g_autoptr(GVariant) data = g_variant_get_child_value(blobs, i);
        const size_t size = g_variant_get_size(data);
        bundle_add(compiled, duplicate(g_variant_get_data(data), size), size);
        is_whole = value_equals(id, &compiled->blobs[i].id, sizeof(blob_id));
    }
    if (!is_whole)
        bundle_clear(compiled);
    return is_whole;
}

/* Returns the description of an entry that is whole and up to date. */
static GVariant *read_entry(const char *path, bundle *compiled) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), bytes, false));
    g_autoptr(GVariant) seal = g_variant_get_child_value(entry, 0);
    g_autoptr(GVariant) description = g_variant_get_child_value(entry, 1);
    g_autoptr(GVariant) blobs = g_variant_get_child_value(entry, 2);
    const blob_id hash = value_hash(description);
    if (!value_equals(seal, &hash, sizeof hash) || !sources_unchanged(description) ||
        (compiled && !take_blobs(description, blobs, compiled)))
        return NULL;
    g_utime(path, NULL);
    return g_steal_pointer(&description);
}

typedef struct cached_file {
    char *path;
    GStatBuf status;
} cached_file;

static int newest_first(const void *a, const void *b) {
    const time_t left = ((const cached_file *)a)->status.st_mtime,
                 right = ((const cached_file *)b)->status.st_mtime;
    return ORDER_OF(right, left);
}

/* So that there are at most 4096 entries. */
static uint64_t charge_for(uint64_t size) {
    return MAX(size, MODEL_CACHE_LIMIT / 4096);
}

/* Listing the folder after each of a thousand small models would take longer than compiling them. */
static bool is_time_to_prune(uint64_t size) {
    static atomic_uint_fast64_t written;
    const uint64_t step = MODEL_CACHE_LIMIT / 64, before = atomic_fetch_add(&written, charge_for(size));
    return before == 0 || before / step != (before + charge_for(size)) / step;
}

static void prune(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(cached_file));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        cached_file file = {.path = g_build_filename(folder, name, NULL)};
        g_lstat(file.path, &file.status);
        g_array_append_val(files, file);
    }
    g_array_sort(files, newest_first);
    uint64_t total = 0;
    for (guint i = 0; i < files->len; i++) {
        const cached_file *file = &g_array_index(files, cached_file, i);
        total += charge_for((uint64_t)file->status.st_size);
        if (total > MODEL_CACHE_LIMIT)
            g_unlink(file->path);
        g_free(file->path);
    }
}

static void write_entry(const char *path, GVariant *description, const bundle *compiled) {
    GVariantBuilder blobs;
    g_variant_builder_init(&blobs, G_VARIANT_TYPE("aay"));
    for (uint32_t i = 0; i < compiled->count; i++)
        g_variant_builder_add_value(
            &blobs, g_variant_new_from_data(G_VARIANT_TYPE_BYTESTRING, compiled->blobs[i].data,
                                            compiled->blobs[i].size, true, NULL, NULL));
    const blob_id seal = value_hash(description);
    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new("(@ay@*aay)", bytes_value(&seal, sizeof seal), description, &blobs));
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) == 0 &&
        g_file_set_contents_full(path, g_variant_get_data(entry), (gssize)g_variant_get_size(entry),
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
                                 NULL) &&
        is_time_to_prune(g_variant_get_size(entry)))
        prune(folder);
}

bool model_cache_make(const model_recipe *recipe, bundle *compiled, intake *intake, error *error) {
    g_autofree char *entry = entry_path(recipe);
    g_autoptr(GVariant) description = read_entry(entry, compiled);
    if (!description) {
        model_file file;
        bundle none = {0}, *kept = compiled ? compiled : &none;
        if (recipe->read(recipe, &file, error)) {
            if (compiled)
                *compiled = mesh_compile(&file.model);
            description = describe(recipe, &file, kept);
        }
        model_file_clear(&file);
        if (description)
            write_entry(entry, description, kept);
    }
    if (description)
        report(description, recipe, intake);
    return description != NULL;
}

static bool read_model_file(const model_recipe *recipe, model_file *file, error *error) {
    const bool is_read = model_file_read(file, recipe->path, recipe->settings, error);
    memcpy(recipe->facts, &file->facts, sizeof file->facts);
    return is_read;
}

bool model_cache_load(const char *path, const model_settings *settings, model_facts *facts, bundle *compiled,
                      intake *intake, error *error) {
    const model_recipe recipe = {path,  settings,      sizeof *settings,
                                 facts, sizeof *facts, .read = read_model_file};
    return model_cache_make(&recipe, compiled, intake, error);
}

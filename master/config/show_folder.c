#include "master/config/show_folder.h"

#include <stdlib.h>

#include "master/config/document.h"
#include "master/config/file.h"
#include "master/config/show.h"

#define GLIMPSE_LIMIT MEGABYTE

static bool has_key(yaml_document_t *document, const yaml_node_t *map, const char *name) {
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start; pair < map->data.mapping.pairs.top;
         pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        if (key->type == YAML_SCALAR_NODE && g_str_equal(key->data.scalar.value, name))
            return true;
    }
    return false;
}

static file_kind kind_of(yaml_document_t *document) {
    const yaml_node_t *root = yaml_document_get_root_node(document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return FILE_OTHER;
    if (has_key(document, root, "playlist"))
        return FILE_PLAYLIST;
    for (const config_key *key = show_section.keys; key->name; key++)
        if (has_key(document, root, key->name))
            return has_key(document, root, "channels") ? FILE_OTHER : FILE_SHOW;
    return has_key(document, root, "channels") ? FILE_RIG : FILE_OTHER;
}

file_kind show_folder_kind(const char *path) {
    error error;
    /* A pipe can be read only once. */
    GBytes *bytes = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, GLIMPSE_LIMIT, &error) : NULL;
    g_autoptr(GBytes) text = bytes ? file_as_text(bytes) : NULL;
    yaml_document_t document;
    if (!text ||
        !document_parse(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), &document, &error))
        return FILE_SHOW;
    const file_kind kind = kind_of(&document);
    yaml_document_delete(&document);
    return kind;
}

bool show_folder_holds(const char *folder, const char *name) {
    const char *ending = strrchr(name, '.');
    if (*name == '.' || strchr(name, '/') || !ending || !g_utf8_validate(name, -1, NULL) ||
        (g_ascii_strcasecmp(ending, ".yaml") != 0 && g_ascii_strcasecmp(ending, ".yml") != 0))
        return false;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *real_folder = realpath(folder, NULL), *real_path = realpath(path, NULL);
    g_autofree char *holder = real_path ? g_path_get_dirname(real_path) : NULL;
    return holder && g_strcmp0(holder, real_folder) == 0 && g_file_test(real_path, G_FILE_TEST_IS_REGULAR);
}

static int by_name(const void *a, const void *b) {
    g_autofree char *first = g_utf8_collate_key_for_filename(*(char *const *)a, -1);
    g_autofree char *second = g_utf8_collate_key_for_filename(*(char *const *)b, -1);
    return strcmp(first, second);
}

GStrv show_folder_list(const char *folder) {
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && names->len < SHOW_FOLDER_LIMIT && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (show_folder_holds(folder, name) && show_folder_kind(path) == FILE_SHOW)
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, by_name);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, false);
}

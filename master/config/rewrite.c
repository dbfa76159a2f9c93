#include "master/config/rewrite.h"

#include <stdio.h>

#include "common/memory.h"
#include "master/config/config_private.h"
#include "master/config/document.h"

/* Nodes go by number, since adding one may move them all. */
struct rewrite {
    yaml_document_t document;
};

static yaml_node_t *node_at(rewrite *rewrite, int node) {
    return yaml_document_get_node(&rewrite->document, node);
}

static int add_text(rewrite *rewrite, const char *text) {
    return yaml_document_add_scalar(&rewrite->document, NULL, (const yaml_char_t *)text, -1,
                                    YAML_ANY_SCALAR_STYLE);
}

static const char *text_at(rewrite *rewrite, int node) {
    return (const char *)node_at(rewrite, node)->data.scalar.value;
}

/* The text was read once already, and gives the same nodes again. */
rewrite *rewrite_begin(const config *config) {
    rewrite *rewrite = allocate(1, sizeof *rewrite);
    document_parse("", config->text, config->size, &rewrite->document, &(error){0});
    for (guint i = 0; i < config->paths->len; i++) {
        const config_path *path = &g_array_index(config->paths, config_path, i);
        g_autofree char *here = g_get_current_dir();
        g_autofree char *whole =
            g_build_filename(g_path_is_absolute(path->resolved) ? "" : here, path->resolved, NULL);
        yaml_node_t *added = node_at(rewrite, add_text(rewrite, whole));
        yaml_node_t *old = node_at(rewrite, path->node);
        const yaml_node_t kept = *old;
        *old = *added, *added = kept;
    }
    return rewrite;
}

static yaml_node_pair_t *find_pair(rewrite *rewrite, int map, const char *key) {
    const yaml_node_t *node = node_at(rewrite, map);
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top; pair++)
        if (g_str_equal(text_at(rewrite, pair->key), key))
            return pair;
    return NULL;
}

/* Returns the value that it had, or 0. */
static int remove_key(rewrite *rewrite, int map, const char *key) {
    yaml_node_pair_t *pair = find_pair(rewrite, map, key);
    if (!pair)
        return 0;
    const int value = pair->value;
    const yaml_node_pair_t *top = --node_at(rewrite, map)->data.mapping.pairs.top;
    memmove(pair, pair + 1, (size_t)(top - pair) * sizeof *pair);
    return value;
}

/* `from` is a map, or a list of them. Keys that are there already win. */
static void merge(rewrite *rewrite, int map, int from) {
    const yaml_node_t *node = node_at(rewrite, from);
    if (node->type == YAML_SEQUENCE_NODE) {
        for (const int *item = node->data.sequence.items.start, *end = node->data.sequence.items.top;
             item < end; item++)
            merge(rewrite, map, *item);
        return;
    }
    const yaml_node_pair_t *inherited = find_pair(rewrite, from, "<<");
    const yaml_node_pair_t *end = node->data.mapping.pairs.top;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < end; pair++)
        if (pair != inherited && !find_pair(rewrite, map, text_at(rewrite, pair->key)))
            yaml_document_append_mapping_pair(&rewrite->document, map,
                                              add_text(rewrite, text_at(rewrite, pair->key)), pair->value);
    if (inherited)
        merge(rewrite, map, inherited->value);
}

void rewrite_detach(rewrite *rewrite, const config_place *section) {
    const int merged = remove_key(rewrite, section->node, "<<");
    if (merged)
        merge(rewrite, section->node, merged);
}

void rewrite_set(rewrite *rewrite, const config_place *section, const char *key, const char *value) {
    remove_key(rewrite, section->node, key);
    if (value)
        yaml_document_append_mapping_pair(&rewrite->document, section->node, add_text(rewrite, key),
                                          add_text(rewrite, value));
}

bool rewrite_finish(rewrite *rewrite, const char *path) {
    g_autofree char *draft = g_strconcat(path, ".part", NULL);
    FILE *file = fopen(draft, "we");
    bool is_written = false;
    if (file) {
        yaml_emitter_t emitter;
        yaml_emitter_initialize(&emitter);
        yaml_emitter_set_output_file(&emitter, file);
        yaml_emitter_set_unicode(&emitter, true);
        is_written = yaml_emitter_dump(&emitter, &rewrite->document) && yaml_emitter_flush(&emitter);
        yaml_emitter_delete(&emitter);
        is_written &= fclose(file) == 0;
    } else {
        yaml_document_delete(&rewrite->document);
    }
    free(rewrite);
    return is_written && rename(draft, path) == 0;
}

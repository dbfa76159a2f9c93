/* A file while it is read. Shared by config.c, which walks its sections and lists, and scalars.c, which reads
 * the single values in them. */
#pragma once

#include "master/config/config.h"
#include "master/config/config_private.h"
#include "master/config/document.h"
#include "master/config/words.h"

typedef struct reader {
    config *config;
    const char *path;
    yaml_document_t document;
    size_t values;
    const char *name; /* for the section that is read next */
    error *error;
} reader;

static inline void *keep(reader *reader, void *memory) {
    g_ptr_array_add(reader->config->memory, memory);
    return memory;
}

static inline int line_of(const yaml_node_t *node) {
    return (int)node->start_mark.line + 1;
}

static inline int number_of(const reader *reader, const yaml_node_t *node) {
    return (int)(node - reader->document.nodes.start) + 1;
}

static inline const char *text_of(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static inline bool is_plain(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

static inline bool is_null(const yaml_node_t *node) {
    return is_plain(node) &&
           g_strv_contains((const char *[]){"", "~", "null", "Null", "NULL", NULL}, text_of(node));
}

static inline size_t length_of(const yaml_node_t *list) {
    return (size_t)(list->data.sequence.items.top - list->data.sequence.items.start);
}

/* For messages: what was written, and ", as in `key: value`" if the key has an example. */
phrase config_describe(const yaml_node_t *node);
phrase config_example(const config_key *key);

/* Says that the key's value should have been what is `wanted`. Returns false. */
bool config_refuse(reader *reader, const config_key *key, const yaml_node_t *node, const char *wanted);

typedef struct config_scalar {
    size_t size;
    const char *plural;
    bool (*read)(reader *reader, const config_key *key, const yaml_node_t *node, void *to);
} config_scalar;

/* For each key_type but the last. */
extern const config_scalar config_scalars[KEY_SECTION];

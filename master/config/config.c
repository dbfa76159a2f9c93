#include "master/config/config.h"

#include <glib.h>

#include "common/memory.h"
#include "master/config/file.h"
#include "master/config/reader.h"

typedef CONFIG_LIST(void) any_list;

static const yaml_node_t *item_of(reader *reader, const yaml_node_t *list, size_t index) {
    return yaml_document_get_node(&reader->document, list->data.sequence.items.start[index]);
}

static bool read_section(reader *reader, const config_key *key, const yaml_node_t *node, void *to);

static size_t value_size(const config_key *key) {
    return key->type == KEY_SECTION ? key->section->size : config_scalars[key->type].size;
}

static bool read_value(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    return (key->type == KEY_SECTION ? read_section : config_scalars[key->type].read)(reader, key, node, to);
}

static bool count_value(reader *reader, const yaml_node_t *node) {
    return ++reader->values <= CONFIG_VALUE_LIMIT ||
           fail_at(reader->error, reader->path, line_of(node), "more values than the limit of %d",
                   CONFIG_VALUE_LIMIT);
}

/* One value, or `count` of them. */
static bool read_tuple(reader *reader, const config_key *key, const yaml_node_t *node, char *to) {
    if (!count_value(reader, node))
        return false;
    if (!key->count)
        return read_value(reader, key, node, to);
    if (node->type != YAML_SEQUENCE_NODE || length_of(node) != key->count)
        return config_refuse(reader, key, node,
                             phrase_of("a list of %zu %s", key->count,
                                       key->type == KEY_SECTION ? "items" : config_scalars[key->type].plural)
                                 .text);
    for (size_t i = 0; i < key->count; i++)
        if (!read_value(reader, key, item_of(reader, node, i), to + i * value_size(key)))
            return false;
    return true;
}

static bool read_named(reader *reader, const config_key *key, const yaml_node_t *node, void *field) {
    const bool is_map = node->type == YAML_MAPPING_NODE;
    const yaml_node_pair_t *pairs = is_map ? node->data.mapping.pairs.start : NULL;
    const size_t count = is_map ? (size_t)(node->data.mapping.pairs.top - pairs) : 0, size = value_size(key);
    if (count > CONFIG_NAME_LIMIT)
        return config_refuse(reader, key, node, phrase_of("at most %d names", CONFIG_NAME_LIMIT).text);
    if (!count && (key->required || !(is_map || is_null(node))))
        return config_refuse(reader, key, node, key->help);
    char *items = keep(reader, allocate(count, size));
    memcpy(field, &(any_list){items, count}, sizeof(any_list));
    for (size_t i = 0; i < count; i++) {
        const yaml_node_t *name = yaml_document_get_node(&reader->document, pairs[i].key);
        if (!config_scalars[KEY_TEXT].read(reader, key, name, &reader->name))
            return false;
        for (size_t j = 0; j < i; j++)
            if (g_str_equal(((const config_place *)(items + j * size))->name, reader->name))
                return fail_at(reader->error, reader->path, line_of(name), "`%s` names %s twice; remove one",
                               key->name, quoted(reader->name).text);
        if (!read_tuple(reader, key, yaml_document_get_node(&reader->document, pairs[i].value),
                        items + i * size))
            return false;
    }
    return true;
}

static bool read_field(reader *reader, const config_key *key, const yaml_node_t *node, void *field) {
    const size_t size = value_size(key) * MAX(key->count, 1);
    if (key->named)
        return read_named(reader, key, node, field);
    if (key->list) {
        g_assert(key->size == sizeof(any_list));
        const bool is_list = node->type == YAML_SEQUENCE_NODE;
        const size_t count = is_list ? length_of(node) : !is_null(node);
        if (count == 0 && key->required)
            return config_refuse(reader, key, node, key->help);
        char *items = keep(reader, allocate(MIN(count, CONFIG_VALUE_LIMIT), size));
        memcpy(field, &(any_list){items, count}, sizeof(any_list));
        for (size_t i = 0; i < count; i++)
            if (!read_tuple(reader, key, is_list ? item_of(reader, node, i) : node, items + i * size))
                return false;
        return true;
    }
    g_assert(key->size == (key->type == KEY_SECTION ? sizeof(void *) : size));
    if (key->type == KEY_SECTION)
        field = *(void **)field = keep(reader, allocate(1, size));
    return read_tuple(reader, key, node, field);
}

static bool refuse_key(reader *reader, const config_section *section, const yaml_node_t *name) {
    const char *names[CONFIG_KEY_LIMIT + 1] = {0};
    for (size_t i = 0; section->keys[i].name; i++)
        names[i] = section->keys[i].name;
    double number;
    const phrase remedy = number_from_text(text_of(name), &number)
                              ? phrase_of("write decimals with a point, and lists in [brackets]")
                          : strchr(text_of(name), ':') ? phrase_of("put a space after the colon")
                                                       : suggest(text_of(name), names);
    return fail_at(reader->error, reader->path, line_of(name), "unknown key %s in %s; %s",
                   config_describe(name).text, section->noun, remedy.text);
}

static bool read_pairs(reader *reader, const yaml_node_t *map, config_place *place, int merge_depth);

static bool read_merged(reader *reader, const yaml_node_t *node, config_place *place, int merge_depth) {
    const bool is_list = node->type == YAML_SEQUENCE_NODE;
    for (size_t i = 0; i < (is_list ? length_of(node) : 1); i++) {
        const yaml_node_t *map = is_list ? item_of(reader, node, i) : node;
        if (map->type != YAML_MAPPING_NODE || merge_depth == CONFIG_NESTING_LIMIT)
            return fail_at(reader->error, reader->path, line_of(node),
                           "`<<` must name another set of keys, as in `<<: *ship`");
        if (!count_value(reader, map) || !read_pairs(reader, map, place, merge_depth + 1))
            return false;
    }
    return true;
}

/* A map's own keys come first, since they win over those that it merges in with `<<`. */
static bool read_pairs(reader *reader, const yaml_node_t *map, config_place *place, int merge_depth) {
    const config_key *keys = place->section->keys;
    const yaml_node_t *merged = NULL;
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start; pair < map->data.mapping.pairs.top;
         pair++) {
        const yaml_node_t *name = yaml_document_get_node(&reader->document, pair->key);
        const yaml_node_t *value = yaml_document_get_node(&reader->document, pair->value);
        if (!merged && g_str_equal(text_of(name), "<<")) {
            merged = value;
            continue;
        }
        size_t index = 0;
        while (keys[index].name && !g_str_equal(keys[index].name, text_of(name)))
            index++;
        if (!keys[index].name)
            return refuse_key(reader, place->section, name);
        if (place->key_lines[index] && merge_depth > 0)
            continue;
        if (place->key_lines[index])
            return fail_at(reader->error, reader->path, line_of(name),
                           "`%s` is already given on line %d; remove one", keys[index].name,
                           place->key_lines[index]);
        place->key_lines[index] = line_of(name);
        if (!read_field(reader, &keys[index], value, (char *)place + keys[index].offset))
            return false;
    }
    return !merged || read_merged(reader, merged, place, merge_depth);
}

static bool read_section(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    const config_section *section = key->section;
    if (section->defaults)
        memcpy(to, section->defaults, section->size);
    config_place *place = to;
    *place = (config_place){.file = reader->path,
                            .line = line_of(node),
                            .node = number_of(reader, node),
                            .name = g_steal_pointer(&reader->name),
                            .section = section};
    const bool is_value = node->type == YAML_SEQUENCE_NODE ? section->keys->list
                                                           : node->type == YAML_SCALAR_NODE && !is_null(node);
    if (section->shorthand && is_value) {
        place->key_lines[0] = place->line;
        if (!read_field(reader, section->keys, node, (char *)to + section->keys->offset))
            return false;
    } else if (node->type != YAML_MAPPING_NODE && !is_null(node))
        return fail_at(reader->error, reader->path, line_of(node),
                       "%s is a set of keys, such as `%s: ...`, not %s%s", section->noun,
                       section->keys[0].name, config_describe(node).text, config_example(key).text);
    if (node->type == YAML_MAPPING_NODE && !read_pairs(reader, node, place, 0))
        return false;

    for (size_t i = 0; section->keys[i].name; i++) {
        g_assert(i < CONFIG_KEY_LIMIT);
        const config_key *inner = &section->keys[i];
        if (inner->limit.most && ((const any_list *)((char *)to + inner->offset))->count > inner->limit.most)
            return fail_at(reader->error, reader->path, place->key_lines[i],
                           "more %s than the limit of %zu; remove some", inner->limit.items,
                           inner->limit.most);
        if (inner->required && !place->key_lines[i])
            return fail_at(reader->error, reader->path, place->line, "%s needs `%s`: %s%s", section->noun,
                           inner->name, inner->help, config_example(inner).text);
    }
    return !section->finish || section->finish(to, reader->error);
}

config *config_parse(const char *path, const char *text, size_t size, const config_section *root,
                     error *error) {
    reader reader = {.error = error};
    if (!document_parse(path, text, size, &reader.document, error))
        return NULL;
    reader.config = allocate(1, sizeof *reader.config);
    reader.config->memory = g_ptr_array_new_with_free_func(g_free);
    reader.config->paths = g_array_new(false, false, sizeof(config_path));
    reader.config->text = keep(&reader, duplicate(text, size)), reader.config->size = size;
    reader.path = keep(&reader, g_strdup(path));
    reader.config->root = keep(&reader, allocate(1, root->size));

    const yaml_node_t *node = yaml_document_get_root_node(&reader.document);
    const bool done = node ? read_section(&reader, &(config_key){.section = root}, node, reader.config->root)
                           : fail_at(error, path, 1, "the file is empty; %s starts with `%s:`", root->noun,
                                     root->keys[0].name);
    yaml_document_delete(&reader.document);
    if (!done)
        g_clear_pointer(&reader.config, config_free);
    return reader.config;
}

config *config_read(const char *path, const config_section *root, error *error) {
    g_autoptr(GBytes) bytes = file_read(path, CONFIG_SIZE_LIMIT, error);
    return bytes ? config_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), root, error)
                 : NULL;
}

const void *config_root(const config *config) {
    return config->root;
}

const char *config_path_at(const config *config, size_t index) {
    return index < config->paths->len ? g_array_index(config->paths, config_path, index).resolved : NULL;
}

void config_free(config *config) {
    if (config)
        g_ptr_array_unref(config->memory), g_array_unref(config->paths);
    g_free(config);
}

int config_key_line(const config_place *place, const void *field) {
    for (size_t i = 0; place->section && place->section->keys[i].name; i++)
        if ((const char *)place + place->section->keys[i].offset == field)
            return place->key_lines[i];
    return 0;
}

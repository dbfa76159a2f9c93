#include <math.h>

#include "common/colour.h"
#include "master/config/file.h"
#include "master/config/reader.h"

phrase config_describe(const yaml_node_t *node) {
    if (node->type == YAML_SEQUENCE_NODE)
        return phrase_of("a list of %zu", length_of(node));
    if (node->type == YAML_MAPPING_NODE)
        return phrase_of("a set of keys");
    return *text_of(node) ? quoted(text_of(node)) : phrase_of("empty");
}

phrase config_example(const config_key *key) {
    return key->example ? phrase_of(", as in `%s: %s`", key->name, key->example) : (phrase){{0}};
}

bool config_refuse(reader *reader, const config_key *key, const yaml_node_t *node, const char *wanted) {
    return fail_at(reader->error, reader->path, line_of(node), "`%s` is %s; write %s%s", key->name,
                   config_describe(node).text, wanted, config_example(key).text);
}

static bool read_number(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    double number;
    if (!number_from_text(text_of(node), &number))
        return config_refuse(reader, key, node, "a plain number, with a decimal point and no unit");
    const bool has_range = key->low != 0 || key->high != 0;
    const double most = key->type == KEY_INTEGER ? G_MAXINT : CONFIG_NUMBER_LIMIT;
    const double low = has_range ? key->low : -most, high = has_range ? key->high : most;
    if (number < low || number > high)
        return config_refuse(reader, key, node, phrase_of("a number from %g to %g", low, high).text);
    if (key->type == KEY_NUMBER)
        *(double *)to = number;
    else if (number == rint(number))
        *(int *)to = (int)number;
    else
        return config_refuse(reader, key, node, "a whole number");
    return true;
}

static bool read_flag(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    const int index =
        find_word(text_of(node), (const char *[]){"false", "true", "no", "yes", "off", "on", NULL});
    *(bool *)to = index % 2;
    return index >= 0 || config_refuse(reader, key, node, "true or false");
}

static bool read_choice(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    const int index = find_word(text_of(node), key->choices);
    *(int *)to = index;
    return index >= 0 || config_refuse(reader, key, node, alternatives(key->choices).text);
}

static bool read_text(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    if (!*text_of(node) || strlen(text_of(node)) != node->data.scalar.length)
        return config_refuse(reader, key, node, key->help);
    *(const char **)to = keep(reader, g_strdup(text_of(node)));
    return true;
}

static bool read_path(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    const char **path = to;
    if (!read_text(reader, key, node, path))
        return false;
    *path = keep(reader, file_beside(reader->path, *path));
    g_array_append_vals(reader->config->paths, &(config_path){number_of(reader, node), *path}, 1);
    return file_check(*path, reader->error) || fail_within_line(reader->error, reader->path, line_of(node));
}

static bool read_colour(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    const char *text = text_of(node);
    const size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1])
        return config_refuse(reader, key, node,
                             "a colour in quotes, such as \"#ff8000\" (a bare # starts a comment)");
    uint32_t packed = 0;
    for (size_t i = 0; i < 6; i++)
        packed = packed << 4 | (uint32_t)g_ascii_xdigit_value(text[1 + i * digits / 6]);
    *(colour *)to = colour_unpack(packed << 8 | 0xff);
    return true;
}

static bool read_column(reader *reader, const config_key *key, const yaml_node_t *node, void *to) {
    config_column *column = to;
    *column = (config_column){.file = reader->path, .line = line_of(node)};
    double number = 0;
    if (!is_null(node) && !(is_plain(node) && number_from_text(text_of(node), &number)))
        return read_text(reader, key, node, &column->name);
    if (number < 0 || number > G_MAXINT || number != rint(number) || (number == 0 && !key->count))
        return config_refuse(reader, key, node, "a column's name, or its number counted from 1");
    column->number = (int)number;
    return true;
}

const config_scalar config_scalars[KEY_SECTION] = {
    [KEY_NUMBER] = {sizeof(double), "numbers", read_number},
    [KEY_INTEGER] = {sizeof(int), "whole numbers", read_number},
    [KEY_FLAG] = {sizeof(bool), "flags", read_flag},
    [KEY_TEXT] = {sizeof(char *), "texts", read_text},
    [KEY_PATH] = {sizeof(char *), "paths", read_path},
    [KEY_CHOICE] = {sizeof(int), "words", read_choice},
    [KEY_COLOUR] = {sizeof(colour), "colours", read_colour},
    [KEY_COLUMN] = {sizeof(config_column), "columns (~ for one that the file lacks)", read_column},
};

#include "master/import/model/ply.h"

#include <glib.h>
#include <math.h>

#include "common/memory.h"

#define HEADER_LIMIT 65536
#define LAST_LINE "\nend_header"

typedef struct scalar_type {
    const char *name, *alias;
    size_t size;
    bool is_whole;
} scalar_type;

static const scalar_type types[] = {{"char", "int8", 1, true},      {"uchar", "uint8", 1, true},
                                    {"short", "int16", 2, true},    {"ushort", "uint16", 2, true},
                                    {"int", "int32", 4, true},      {"uint", "uint32", 4, true},
                                    {"float", "float32", 4, false}, {"double", "float64", 8, false}};

typedef struct property {
    const scalar_type *type, *count_type; /* the second is NULL unless it is a list */
    bool names_vertices;
    int axis; /* of a vertex's coordinate, or -1 */
} property;

typedef struct walk {
    const char *at, *end;
    bool is_text, is_big_endian;
    uint64_t vertex_count, element_count;
    bool has_faces, is_at_vertices;
    bool has_doubles;        /* for any coordinate */
    coordinate_visit *visit; /* optional */
    void *user;
    GArray *properties; /* of the element being declared */
} walk;

static const scalar_type *find_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (g_str_equal(name, types[i].name) || g_str_equal(name, types[i].alias))
            return &types[i];
    return NULL;
}

/* The value matters only for whole numbers, where a negative one comes out too large for any use. */
static bool take_value(walk *walk, const scalar_type *type, double *value) {
    if (walk->is_text) {
        walk->at += strspn(walk->at, " \t");
        const cell word = {walk->at, strcspn(walk->at, " \t\r\n")};
        walk->at += word.length;
        decimal_mark mark;
        const bool is_number = cell_number(word, MARK_NONE, value, &mark);
        *value = is_number && *value >= 0 ? *value : INFINITY;
        return type->is_whole ? is_number && mark == MARK_NONE : cell_looks_numeric(word);
    }
    if ((size_t)(walk->end - walk->at) < type->size)
        return false;
    uint32_t whole = 0;
    for (size_t i = 0; type->is_whole && i < type->size; i++)
        whole = whole << 8 | (uint8_t)walk->at[walk->is_big_endian ? i : type->size - 1 - i];
    *value = whole;
    walk->at += type->size;
    return true;
}

/* Of the value that has just been taken. */
static bool visit_coordinate(const walk *walk, const property *property, const char *start) {
    if (!walk->visit || property->axis < 0 || property->type->is_whole)
        return true;
    if (!walk->is_text && property->type->size != sizeof(double))
        return walk->has_doubles; /* a float has lost its precision already, but its fellows may not have */
    start += walk->is_text ? strspn(start, " \t") : 0;
    return walk->visit(walk->user, (coordinate){{start, (size_t)(walk->at - start)},
                                                property->axis,
                                                walk->is_text         ? COORDINATE_TEXT
                                                : walk->is_big_endian ? COORDINATE_BIG_DOUBLE
                                                                      : COORDINATE_LITTLE_DOUBLE});
}

static bool take_element(walk *walk) {
    for (guint i = 0; i < walk->properties->len; i++) {
        const property *property = &g_array_index(walk->properties, struct property, i);
        const char *start = walk->at;
        double count = 1, value;
        if (property->count_type && (!take_value(walk, property->count_type, &count) || count > G_MAXINT ||
                                     (property->names_vertices && count < 1)))
            return false;
        for (int item = 0; item < (int)count; item++)
            if (!take_value(walk, property->type, &value) ||
                (property->names_vertices && value >= (double)walk->vertex_count))
                return false;
        if (!visit_coordinate(walk, property, start))
            return false;
    }
    if (!walk->is_text)
        return true;
    walk->at += strspn(walk->at, " \t\r");
    return walk->at == walk->end || *walk->at++ == '\n';
}

/* Walks the data of the element whose declaration has just ended. */
static bool take_elements(walk *walk, error *error) {
    for (uint64_t i = 0; i < walk->element_count; i++)
        if (walk->properties->len == 0 || !take_element(walk))
            return fail(error,
                        "it is cut short or garbled at item %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT,
                        i + 1, walk->element_count);
    g_array_set_size(walk->properties, 0);
    return true;
}

static bool declare(walk *walk, char **words, error *error) {
    const guint count = g_strv_length(words);
    if (count == 3 && g_str_equal(words[0], "format")) {
        walk->is_text = g_str_equal(words[1], "ascii");
        walk->is_big_endian = g_str_equal(words[1], "binary_big_endian");
        if (walk->is_text || walk->is_big_endian || g_str_equal(words[1], "binary_little_endian"))
            return true;
    } else if (count == 3 && g_str_equal(words[0], "element")) {
        if (!take_elements(walk, error))
            return false;
        const bool is_count =
            g_ascii_string_to_unsigned(words[2], 10, 0, G_MAXINT, &walk->element_count, NULL);
        walk->is_at_vertices = g_str_equal(words[1], "vertex");
        walk->vertex_count = walk->is_at_vertices ? walk->element_count : walk->vertex_count;
        if (is_count && !g_str_equal(words[1], "tristrips"))
            return true;
    } else if ((count == 3 || count == 5) && g_str_equal(words[0], "property")) {
        const bool is_coordinate =
            walk->is_at_vertices && count == 3 && strlen(words[2]) == 1 && strchr("xyz", *words[2]);
        const property property = {find_type(words[count - 2]), count == 5 ? find_type(words[2]) : NULL,
                                   g_str_has_prefix(words[count - 1], "vertex_ind"),
                                   is_coordinate ? *words[2] - 'x' : -1};
        g_array_append_val(walk->properties, property);
        walk->has_doubles |= is_coordinate && property.type && property.type->size == sizeof(double);
        walk->has_faces |= property.names_vertices && walk->element_count;
        if (property.type && (count == 3 || (property.count_type && property.count_type->is_whole)) &&
            (!property.names_vertices || (count == 5 && property.type->is_whole)))
            return true;
    } else if (count == 0 || g_str_equal(words[0], "comment") || g_str_equal(words[0], "obj_info")) {
        return true;
    }
    g_autofree char *line = g_strjoinv(" ", words);
    return fail(error, "its header has the line %s", quoted(line).text);
}

/* The line break before the header's last line, or NULL. */
static const char *find_last_line(cell bytes) {
    return bytes.length ? memmem(bytes.text, MIN(bytes.length, HEADER_LIMIT), LAST_LINE, strlen(LAST_LINE))
                        : NULL;
}

static bool walk_file(cell bytes, coordinate_visit *visit, void *user, error *error) {
    const char *last = find_last_line(bytes);
    const char *data = last ? last + strlen(LAST_LINE) : "";
    data += *data == '\r';
    if (*data != '\n' || g_ascii_strncasecmp(bytes.text, "ply", 3) != 0)
        return fail(error, "it has no whole PLY header");

    g_autoptr(GArray) properties = g_array_new(false, false, sizeof(property));
    walk walk = {.at = data + 1,
                 .end = bytes.text + bytes.length,
                 .visit = visit,
                 .user = user,
                 .properties = properties};
    g_autofree char *header = g_strndup(bytes.text + 3, (size_t)(last - bytes.text) - 3);
    g_auto(GStrv) lines = g_strsplit(header, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(*line), G_REGEX_RAW, 0);
        if (!declare(&walk, words, error))
            return false;
    }
    return take_elements(&walk, error) && (walk.has_faces || fail(error, "it has points but no faces"));
}

GBytes *ply_mended(GBytes *file) {
    size_t size;
    const char *text = g_bytes_get_data(file, &size);
    const char *last = find_last_line((cell){text, size});
    if (!last)
        return file;
    const size_t header_size = (size_t)(last + 1 - text) + strcspn(last + 1, "\r\n");
    g_autoptr(GRegex) padding = g_regex_new("[ \t]+(?=\r|\n|$)", G_REGEX_RAW, 0, NULL);
    g_autofree char *header = g_strndup(text, header_size);
    /* After a bare line feed, assimp takes a first byte of 10 for more of the line's end. */
    const bool needs_return = strncmp(text + header_size, "\n\n", 2) == 0;
    if (!needs_return && !g_regex_match(padding, header, 0, NULL))
        return file;
    g_autofree char *trimmed = g_regex_replace_literal(padding, header, -1, 0, "", 0, NULL);
    GString *whole = g_string_append(g_string_new(trimmed), needs_return ? "\r" : "");
    g_string_append_len(whole, text + header_size, (gssize)(size - header_size));
    g_bytes_unref(file);
    return g_string_free_to_bytes(whole);
}

bool ply_check(cell bytes, error *error) {
    return walk_file(bytes, NULL, NULL, error);
}

bool ply_coordinates(cell file, coordinate_visit *visit, void *user) {
    return walk_file(file, visit, user, &(error){0});
}

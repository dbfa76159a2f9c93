#include "master/import/feed/message.h"

#include <jansson.h>
#include <math.h>

#include "common/memory.h"

#define NAME_LIMIT 200 /* bytes, with those of the objects around it */

typedef struct member {
    size_t name; /* where it starts in `names` */
    const json_t *value;
} member;

message message_make(void) {
    return (message){.preamble = g_string_new(NULL),
                     .members = g_array_new(false, false, sizeof(member)),
                     .names = g_string_new(NULL),
                     .row = allocate(1, sizeof(row)),
                     .spare_row = allocate(1, sizeof(row))};
}

void message_clear(message *message) {
    json_decref(message->object);
    g_string_free(message->preamble, true), g_string_free(message->names, true);
    g_array_unref(message->members);
    free(message->row), free(message->spare_row);
}

/* `path` holds the value's name, of that length. */
static bool flatten(message *message, json_t *value, char *path, int length) {
    if (length >= NAME_LIMIT || message->members->len == LIVE_FIELD_LIMIT)
        return false;
    const size_t room = (size_t)(NAME_LIMIT - length);
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach (value, key, inner) {
        const int added = snprintf(path + length, room, "%s%s", value == message->object ? "" : ".", key);
        if (!flatten(message, inner, path, length + added))
            return false;
    }
    json_array_foreach (value, index, inner) {
        if (!flatten(message, inner, path, length + snprintf(path + length, room, "[%zu]", index)))
            return false;
    }
    if (!json_is_object(value) && !json_is_array(value)) {
        g_array_append_vals(message->members, &(member){message->names->len, value}, 1);
        g_string_append_len(message->names, path, length + 1);
    }
    return true;
}

static void count_words(message *message) {
    const char *at = message->bytes.text, *end = at + message->bytes.length;
    message->words = message->numbers = 0;
    const char *mark = at;
    while (mark < end && *mark != ',' && *mark != ';' && *mark != '|')
        mark++;
    message->own_separator = (char)(mark < end ? *mark : ' ');
    const char first = at[strspn(at, " \t")];
    if (first && strchr("#%!/", first))
        return;
    for (size_t length; at < end; at += length + 1) {
        length = MIN(strcspn(at, " \t\r\n,;|()\""), (size_t)(end - at));
        message->words += length > 0;
        message->numbers += length && cell_looks_numeric((cell){at, length});
    }
}

bool message_set(message *message, cell bytes, bool is_packed, double arrived_s, error *error) {
    g_clear_pointer(&message->object, json_decref);
    message->bytes = bytes, message->arrived_s = arrived_s, message->separator = '\0';
    message->kind = is_packed ? MESSAGE_PACKED : MESSAGE_TEXT;
    if (is_packed)
        return true;
    if (bytes.text[strspn(bytes.text, " \t")] != '{') {
        count_words(message);
        return message->numbers <= LIVE_FIELD_LIMIT ||
               fail(error, "it is past the limit of %d values", LIVE_FIELD_LIMIT);
    }

    message->kind = MESSAGE_JSON;
    g_array_set_size(message->members, 0), g_string_truncate(message->names, 0);
    json_error_t fault;
    message->object =
        json_loadb(bytes.text, bytes.length, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &fault);
    if (!message->object)
        return fail(error, "it is not valid JSON: %s", quoted(fault.text).text);
    return flatten(message, message->object, (char[NAME_LIMIT]){0}, 0) ||
           fail(error, "it is past the limit of %d values, or of %d bytes in a name", LIVE_FIELD_LIMIT,
                NAME_LIMIT);
}

const row *message_row(message *message, char separator) {
    const cell line = message->bytes;
    if (message->separator != separator)
        message->separator =
            (char)(row_split(message->row, line.text, line.text + line.length, separator) ? separator : '\0');
    return message->separator ? message->row : NULL;
}

size_t message_member_count(const message *message) {
    return message->members->len;
}

const char *message_member_name(const message *message, size_t index) {
    return message->names->str + g_array_index(message->members, member, index).name;
}

static cell spell(double number, numeral *room) {
    g_strlcpy(room->text, isnan(number) ? "NaN" : exact_number(number).text, sizeof room->text);
    return (cell){room->text, strlen(room->text)};
}

static const json_t *find_member(const message *message, const char *name, size_t likely) {
    const size_t count = message->members->len;
    const json_t *alike = NULL;
    for (size_t step = 0; step < count; step++) {
        const size_t index = (likely + step) % count;
        const json_t *value = g_array_index(message->members, member, index).value;
        if (g_str_equal(message_member_name(message, index), name))
            return value;
        alike = g_ascii_strcasecmp(message_member_name(message, index), name) == 0 ? value : alike;
    }
    return alike;
}

cell message_member(const message *message, const char *name, size_t likely, numeral *room) {
    const json_t *value = find_member(message, name, likely);
    if (json_is_string(value))
        return (cell){json_string_value(value), json_string_length(value)};
    if (json_is_boolean(value))
        return spell(json_is_true(value), room);
    return json_is_number(value) ? spell(json_number_value(value), room) : (cell){"", 0};
}

cell message_field(const message *message, const packed_field *field, bool is_big_endian, numeral *room) {
    const uint8_t *bytes = (const uint8_t *)message->bytes.text + field->offset;
    const bool is_negative = field->kind == PACKED_SIGNED && bytes[is_big_endian ? 0 : field->size - 1] >> 7;
    union {
        uint64_t whole;
        int64_t with_sign;
        double wide;
    } bits = {is_negative ? UINT64_MAX : 0};
    for (size_t i = 0; i < field->size; i++)
        bits.whole = bits.whole << 8 | bytes[is_big_endian ? i : field->size - 1 - i];
    if (field->kind != PACKED_FLOAT)
        return spell(is_negative ? (double)bits.with_sign : (double)bits.whole, room);
    const union {
        uint32_t whole;
        float narrow;
    } half = {(uint32_t)bits.whole};
    return spell(field->size == sizeof(double) ? bits.wide : half.narrow, room);
}

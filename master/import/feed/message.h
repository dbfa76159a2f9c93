/* One thing that a source has received: a line of text, a JSON object, or a datagram of packed fields. Every
 * motion on the source reads the same message, so it is taken apart once. */
#pragma once

#include "master/config/live.h"
#include "master/import/table/row.h"

#define MESSAGE_PREAMBLE_LIMIT ((size_t)256 << 10) /* bytes */

typedef enum message_kind { MESSAGE_TEXT, MESSAGE_JSON, MESSAGE_PACKED } message_kind;

typedef struct message {
    message_kind kind;
    cell bytes;
    double arrived_s;  /* on the monotonic clock */
    GString *preamble; /* the lines of text above the source's first row, which its owner keeps up */
    /* Of text: its words, at any separator, and those of them that are numbers. A comment has none. */
    size_t words, numbers;
    char own_separator; /* its first comma, semicolon or bar, or else a space */

    struct json_t *object;
    GArray *members;
    GString *names;
    char separator; /* that `row` was split at, or 0 */
    row *row;
    row *spare_row; /* for those who read the message to split other text in */
} message;

message message_make(void);
void message_clear(message *message);

/* The bytes must last until the next call, and a zero byte must follow text somewhere. Text that starts with
 * a brace is JSON. Fails, with a cause and no place, if that is broken, or past LIVE_FIELD_LIMIT. */
bool message_set(message *message, cell bytes, bool is_packed, double arrived_s, error *error);

/* Of text. NULL past the limits of row.h. */
const row *message_row(message *message, char separator);

/* Of JSON. What is nested is named as in "ship.position[0]". */
size_t message_member_count(const message *message);
const char *message_member_name(const message *message, size_t index);

/* Room for the text of one number. */
typedef struct numeral {
    char text[32];
} numeral;

/* Of JSON, in any letter case, and trying `likely` first. Empty for null, or if there is none. */
cell message_member(const message *message, const char *name, size_t likely, numeral *room);

/* Of packed fields. The caller has checked the message's size. */
cell message_field(const message *message, const packed_field *field, bool is_big_endian, numeral *room);

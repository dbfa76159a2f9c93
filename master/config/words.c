#include "master/config/words.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

#define WORD_LIMIT 60

phrase phrase_of(const char *format, ...) {
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

int find_word(const char *text, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return i;
    return -1;
}

phrase legible(const char *text, size_t length) {
    length = MIN(length, sizeof(phrase) - 4); /* with room for a mark, where this cuts a character */
    if (g_utf8_validate_len(text, length, NULL))
        return phrase_of("%.*s", (int)length, text);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return phrase_of("%s", valid);
}

phrase quoted(const char *text) {
    phrase valid = legible(text, strnlen(text, 4 * WORD_LIMIT + 4));
    char *end = valid.text;
    for (int i = 0; *end && i < WORD_LIMIT; i++)
        end = g_utf8_next_char(end);
    const bool too_long = *end;
    *end = '\0';
    return phrase_of("'%s%s'", g_strdelimit(valid.text, "\r\n\t", ' '), too_long ? "..." : "");
}

phrase alternatives(const char *const *words) {
    phrase result = {{0}};
    for (size_t i = 0; words[i]; i++) {
        const size_t used = strlen(result.text);
        if (used + strlen(words[i]) > sizeof result.text - 40)
            return phrase_of("%s or another", result.text);
        snprintf(result.text + used, sizeof result.text - used, "%s%s",
                 i == 0 ? "" : (words[i + 1] ? ", " : " or "), words[i]);
    }
    return result;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, WORD_LIMIT), columns = strnlen(b, WORD_LIMIT);
    size_t cost[WORD_LIMIT + 1][WORD_LIMIT + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            const size_t change = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + change, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

const char *nearest_word(const char *typed, const char *const *words) {
    const char *nearest = NULL;
    size_t least = (strlen(typed) + 1) / 3 + 1;
    for (size_t i = 0; words[i]; i++) {
        const bool is_start = strlen(typed) >= 3 && g_ascii_strncasecmp(typed, words[i], strlen(typed)) == 0;
        const size_t distance = MIN(edit_distance(typed, words[i]), is_start ? 1 : G_MAXSIZE);
        if (distance < least)
            nearest = words[i], least = distance;
    }
    return nearest;
}

phrase suggest(const char *typed, const char *const *words) {
    const char *nearest = nearest_word(typed, words);
    if (nearest)
        return phrase_of("did you mean %s?", quoted(nearest).text);
    return words[0] ? phrase_of("write %s", alternatives(words).text) : phrase_of("there are none");
}

bool number_from_text(const char *text, double *number) {
    char *end;
    *number = g_ascii_strtod(text, &end);
    return *text && !*end && !text[strspn(text, "0123456789+-.eE")] && isfinite(*number);
}

phrase exact_number(double number) {
    phrase text = phrase_of("%.15g", number + 0.0);
    for (int digits = 16; digits <= 17 && g_ascii_strtod(text.text, NULL) != number; digits++)
        text = phrase_of("%.*g", digits, number);
    return text;
}

char *yaml_text(const char *text) {
    GString *yaml = g_string_new("\"");
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '"' || character == '\\')
            g_string_append_printf(yaml, "\\%c", *at);
        else if (character == ' ' || (g_unichar_isgraph(character) && !g_unichar_isspace(character)))
            g_string_append_unichar(yaml, character);
        else
            g_string_append_printf(yaml, "\\U%08X", character);
    }
    return g_string_free(g_string_append_c(yaml, '"'), false);
}

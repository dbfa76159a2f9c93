/* Reading what people type, and wording replies to it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A piece of a message, returned by value so that it can stand among printf's arguments. Cut short if long.
 */
typedef struct phrase {
    char text[600];
} phrase;

phrase phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Its index among `words`, which end with NULL, in any letter case; or -1. */
int find_word(const char *text, const char *const *words);

/* With marks in place of what is not UTF-8. Sound text needs no allocation, so a status line may use it. */
phrase legible(const char *text, size_t length);

/* Text from a file, in quotes, as valid UTF-8 of at most 60 characters. */
phrase quoted(const char *text);

/* "a, b or c", from a list that ends with NULL. */
phrase alternatives(const char *const *words);

/* The word that a slip of the hand would turn into `typed`, or NULL. The list ends with NULL. */
const char *nearest_word(const char *typed, const char *const *words);

/* "did you mean 'a'?", or "write a, b or c" when none is near. */
phrase suggest(const char *typed, const char *const *words);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* With the fewest digits that give the same double back. */
phrase exact_number(double number);

/* In double quotes, as YAML reads it back. The caller frees with g_free(). */
char *yaml_text(const char *text);

/* True if the whole text is a finite decimal number, whatever the locale. */
bool number_from_text(const char *text, double *number);

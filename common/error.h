/* How a failure travels: a function that can fail takes an `error *` last, and returns false or NULL. */
#pragma once

#include <stdbool.h>

typedef struct error {
    char message[2048]; /* "file:line: what is wrong, and what to write instead", with no newline */
} error;

/* Sets the message. Returns false, so that a caller can `return fail(...)`. */
bool fail(error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* As fail(), after "file:line: ". A line of 0 is left out. */
bool fail_at(error *error, const char *file, long line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Puts text in front of a message that is already set. Returns false. */
bool fail_within(error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Likewise, with the place as fail_at() gives it. */
bool fail_within_line(error *error, const char *file, long line);

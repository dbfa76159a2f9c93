#include "common/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static __attribute__((format(printf, 2, 0))) void set(error *error, const char *format, va_list arguments) {
    vsnprintf(error->message, sizeof error->message, format, arguments);
}

bool fail(error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(error, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at(error *error, const char *file, long line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(error, format, arguments);
    va_end(arguments);
    return fail_within_line(error, file, line);
}

bool fail_within_line(error *error, const char *file, long line) {
    return line > 0 ? fail_within(error, "%s:%ld: ", file, line) : fail_within(error, "%s: ", file);
}

bool fail_within(error *error, const char *format, ...) {
    const struct error inner = *error;
    va_list arguments;
    va_start(arguments, format);
    set(error, format, arguments);
    va_end(arguments);
    const size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s", inner.message);
    return false;
}

/* Runs the programs of the build that the tests belong to. */
#pragma once

#include "tests/support/built.h"

/* The texts last as long as the test. */
typedef struct outcome {
    int status; /* a death by signal fails the test */
    const char *out, *err;
} outcome;

/* Runs `cyclorama` to its end in the scratch folder, with no display. */
#define cyclorama(...) command_run((const char *[]){built("bin/cyclorama"), __VA_ARGS__, NULL})
outcome command_run(const char **arguments);

#define assert_contains(text, part) cr_assert(strstr(text, part), "\"%s\" is not in: %s", part, text)

/* Allocation that does not fail: sizes are checked against stated limits first, so running out ends the
 * process with a message. Release with free(). */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. Never NULL, even for a count of 0. */
void *allocate(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

/* New elements are not zeroed. */
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

void *duplicate(const void *memory, size_t size) __attribute__((malloc, returns_nonnull));

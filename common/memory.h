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

/* For a program that runs for days: every large block goes back to the system when it is freed. Otherwise
 * glibc learns to keep them, and each thread stays at the size of the largest show that it ever loaded. */
void memory_return_large_blocks(void);

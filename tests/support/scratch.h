/* A private folder for one test. Criterion gives each test a process of its own; the first call here makes
 * the folder and points the XDG folders into it, and the process's exit removes it. */
#pragma once

/* The path of `name` in the folder. It lasts as long as the test. */
const char *scratch_path(const char *name);

/* Writes a text file there, with any folders that it needs, and returns its path. */
const char *scratch_write(const char *name, const char *format, ...) __attribute__((format(printf, 2, 3)));

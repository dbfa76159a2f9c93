/* Finds the build that a test or a benchmark belongs to. */
#pragma once

/* The path of a file in the build folder, such as "bin/cyclorama". It lasts as long as the test. */
const char *built(const char *name);

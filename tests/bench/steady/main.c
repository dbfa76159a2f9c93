/* Measures the running room with real processes. With an argument (allocations, frames or memory), only that
 * part; with a second, only the rows whose names hold it. */
#include <stdio.h>

#include "tests/bench/steady/parts.h"

static const struct {
    const char *name;
    void (*run)(const char *only);
} parts[] = {{"allocations", bench_allocations}, {"frames", bench_frames}, {"memory", bench_memory}};

int main(int count, char **arguments) {
    setlinebuf(stdout);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (count < 2 || g_str_equal(arguments[1], parts[i].name))
            parts[i].run(count > 2 ? arguments[2] : "");
    return 0;
}

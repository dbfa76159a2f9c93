/* Measures the frame lock on loopback. With an argument (barrier, shows, faults or transfer), only that part.
 */
#include <math.h>
#include <stdio.h>

#include "tests/bench/lock/parts.h"

static const struct {
    const char *name;
    void (*run)(void);
} parts[] = {{"barrier", bench_barrier},
             {"shows", bench_shows},
             {"faults", bench_faults},
             {"transfer", bench_transfer}};

void bench_row(const char *what, const char *goal, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *figures = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("%-44s %-15s %s\n", what, goal, figures);
    fflush(stdout);
}

skew bench_skew(process *const *slaves, size_t count, int64_t from_ns, double offset_s, double drift) {
    const swaps common = common_swaps(slaves, count, from_ns);
    g_autoptr(GArray) skews_us = g_array_new(false, false, sizeof(double));
    for (const swap_row *row = common.rows; row < common.rows + common.count * count; row += count) {
        double first_ns = INFINITY, last_ns = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const double swap_ns = (double)row[i].swap_ns;
            const double true_ns = i == 1 ? (swap_ns - offset_s * 1e9) / (1 + drift) : swap_ns;
            first_ns = fmin(first_ns, true_ns), last_ns = fmax(last_ns, true_ns);
        }
        g_array_append_val(skews_us, (double){(last_ns - first_ns) / 1e3});
    }
    skew skew = {percentile(skews_us, 0.5), percentile(skews_us, 0.99), 0};
    skew.rate_hz = (double)(common.count - 1) * 1e9 /
                   (double)(common.rows[(common.count - 1) * count].swap_ns - common.rows->swap_ns);
    return skew;
}

void bench_end(process **processes, size_t count) {
    for (size_t i = 0; i < count; i++)
        process_signal(processes[i], SIGKILL);
    for (size_t i = 0; i < count; i++)
        process_wait(processes[i]);
}

int main(int count, char **arguments) {
    if (count == 3)
        bare_answer((bare_kind)number_after(arguments[1], ""), (int)number_after(arguments[2], ""));
    bench_row("frame lock", "goal", "measured, as medians, on %u cores", g_get_num_processors());
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (count < 2 || g_str_equal(arguments[1], parts[i].name))
            parts[i].run();
    return 0;
}

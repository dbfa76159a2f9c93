#include <criterion/criterion.h>

#include "master/config/words.h"
#include "master/import/feed/sequence.h"

typedef struct posted {
    int run;
    double time, arrived_s;
} posted;

typedef struct outcome_of_runs {
    int run;
    size_t kept, misplaced;
    double now_s, restarted_s;
} outcome_of_runs;

static void note_row(void *user, const timed_row *row, row_order order) {
    (void)order;
    outcome_of_runs *outcome = user;
    outcome->kept++, outcome->misplaced += *row->line.text != '0' + outcome->run;
}

static void note_restart(void *user) {
    outcome_of_runs *outcome = user;
    outcome->run++, outcome->restarted_s = outcome->now_s;
}

static int by_arrival(const void *a, const void *b) {
    const posted *left = a, *right = b;
    return (left->arrived_s > right->arrived_s) - (left->arrived_s < right->arrived_s);
}

/* Two runs from 0, through a network that delays, loses and repeats. Gives how many different rows arrive. */
static size_t post_runs(GRand *random, double wait_s, GArray *posts, double *restart_s) {
    const double rate = (double[]){0.1, 1, 20}[g_rand_int_range(random, 0, 3)];
    const double jitter_s = g_rand_double_range(random, 0, 0.05);
    size_t different = 0;
    double start_s = 0;
    for (int run = 0; run < 2; run++) {
        const int count = 8 + (int)(g_rand_double_range(random, 0.6, 2) / wait_s);
        for (int i = 0; i < count; i++) {
            const int copies = i && g_rand_double(random) < 0.1 ? 2 * g_rand_int_range(random, 0, 2) : 1;
            for (int copy = 0; copy < copies; copy++)
                g_array_append_vals(posts,
                                    &(posted){run, i * wait_s * rate,
                                              start_s + i * wait_s + g_rand_double(random) * jitter_s},
                                    1);
            different += copies > 0;
        }
        *restart_s = start_s;
        start_s += count * wait_s + jitter_s + g_rand_int_range(random, 0, 2);
    }
    g_array_sort(posts, by_arrival);
    return different;
}

Test(sequence, a_restart_is_told_from_disorder_at_any_rate) {
    for (guint32 seed = 0; seed < 300; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) posts = g_array_new(false, false, sizeof(posted));
        const double wait_s = (double[]){1, 0.2, 0.1, 0.05, 0.01, 0.001}[seed % 6];
        double restart_s;
        const size_t different = post_runs(random, wait_s, posts, &restart_s);

        outcome_of_runs outcome = {0};
        sequence *sequence = sequence_make((sequence_client){note_row, note_restart, &outcome});
        for (const posted *post = (posted *)posts->data, *end = post + posts->len; post < end; post++) {
            while ((outcome.now_s += 0.002) < post->arrived_s)
                sequence_advance(sequence, outcome.now_s, wait_s);
            outcome.now_s = post->arrived_s;
            sequence_advance(sequence, outcome.now_s, wait_s);
            const phrase line = phrase_of("%d,%g", post->run, post->time);
            sequence_offer(sequence,
                           &(timed_row){{line.text, strlen(line.text)}, post->time, post->arrived_s});
        }
        sequence_flush(sequence, false);
        sequence_free(sequence);
        cr_expect(outcome.run == 1 && outcome.restarted_s - restart_s < 0.5 && !outcome.misplaced &&
                      outcome.kept == different,
                  "seed %u: %d restarts, after %g s; %zu of %zu kept, %zu misplaced", seed, outcome.run,
                  outcome.restarted_s - restart_s, outcome.kept, different, outcome.misplaced);
    }
}

#include "master/compile/starmap/leiden.h"

#include <assert.h>
#include <igraph/igraph.h>

#include "common/memory.h"
#include "common/on_demand.h"

static_assert(IGRAPH_VERSION_MAJOR == 0 && IGRAPH_VERSION_MINOR == 10, "the name goes with the version");
#define IGRAPH_LIBRARY "libigraph.so.3"
#define RANDOMNESS 0.01 /* of the refinement, as igraph recommends */
#define ITERATIONS 2

#define FUNCTIONS(X)                                                                                         \
    X(igraph_set_error_handler)                                                                              \
    X(igraph_error_handler_ignore)                                                                           \
    X(igraph_rng_default)                                                                                    \
    X(igraph_rng_seed)                                                                                       \
    X(igraph_create)                                                                                         \
    X(igraph_destroy)                                                                                        \
    X(igraph_vector_view)                                                                                    \
    X(igraph_vector_int_view)                                                                                \
    X(igraph_vector_int_init)                                                                                \
    X(igraph_vector_int_destroy)                                                                             \
    X(igraph_community_leiden)                                                                               \
    X(igraph_strerror)

typedef ON_DEMAND_CALLS(FUNCTIONS) igraph_calls;

static igraph_error_t run(const igraph_calls *calls, const igraph_t *graph, const igraph_vector_t *weights,
                          double resolution, star *stars, size_t count) {
    igraph_vector_int_t membership;
    igraph_error_t status = calls->igraph_vector_int_init(&membership, 0);
    if (status != IGRAPH_SUCCESS)
        return status;
    g_autofree igraph_real_t *totals = allocate(count, sizeof *totals);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < stars[i].relation_count; j++)
            totals[i] += stars[i].relations[j].papers;
        total += totals[i];
    }
    calls->igraph_rng_seed(calls->igraph_rng_default(), 1);
    status = calls->igraph_community_leiden(
        graph, weights, calls->igraph_vector_view(&(igraph_vector_t){0}, totals, (igraph_integer_t)count),
        resolution / fmax(total, 1), RANDOMNESS, false, ITERATIONS, &membership, &(igraph_integer_t){0},
        NULL);
    for (size_t i = 0; i < count && status == IGRAPH_SUCCESS; i++)
        stars[i].cluster = (uint32_t)VECTOR(membership)[i];
    calls->igraph_vector_int_destroy(&membership);
    return status;
}

bool leiden_cluster(star *stars, size_t count, double resolution, error *error) {
    /* Debian's igraph has one generator and one stack of errors for all threads. */
    static GMutex mutex;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    (void)locker;
    igraph_calls calls;
    const char *cause = ON_DEMAND_LOAD(&calls, FUNCTIONS, IGRAPH_LIBRARY);
    if (cause)
        return fail(error, "a planetarium needs igraph (%s); install the package libigraph3", cause);

    size_t ends = 0;
    for (size_t i = 0; i < count; i++)
        ends += stars[i].relation_count;
    g_autofree igraph_integer_t *pairs = allocate(ends, sizeof *pairs);
    g_autofree igraph_real_t *weights = allocate(ends / 2, sizeof *weights);
    igraph_integer_t links = 0;
    for (size_t i = 0; i < count; i++)
        for (const relation *link = stars[i].relations; link < stars[i].relations + stars[i].relation_count;
             link++)
            if (link->star > i) {
                pairs[2 * links] = (igraph_integer_t)i, pairs[2 * links + 1] = link->star;
                weights[links++] = link->papers;
            }

    calls.igraph_set_error_handler(calls.igraph_error_handler_ignore);
    igraph_t graph;
    igraph_error_t status =
        calls.igraph_create(&graph, calls.igraph_vector_int_view(&(igraph_vector_int_t){0}, pairs, 2 * links),
                            (igraph_integer_t)count, IGRAPH_UNDIRECTED);
    if (status == IGRAPH_SUCCESS) {
        status = run(&calls, &graph, calls.igraph_vector_view(&(igraph_vector_t){0}, weights, links),
                     resolution, stars, count);
        calls.igraph_destroy(&graph);
    }
    return status == IGRAPH_SUCCESS || fail(error, "igraph cannot cluster the keywords: %s; lower `stars`",
                                            calls.igraph_strerror(status));
}

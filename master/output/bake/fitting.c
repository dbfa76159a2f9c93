#include "master/output/bake/fitting.h"

#include <float.h>

#include "common/memory.h"
#include "master/import/model/fans.h"
#include "master/room/parallel.h"

#define RUN_LENGTH 16 /* frames */
#define RUN_LIMIT 4
#define SAMPLE_LIMIT 4000000 /* points, through all the frames that are tried */
#define SEEK_POINTS 1600000  /* the most that a seek should decode, which sets the key interval */
#define NEIGHBOURS 6
#define NEAR_LIMIT 48         /* points that a neighbour is chosen among */
#define ROUNDING_VARIANCE 0.3 /* levels squared; it keeps weights from magnifying the noise of rounding */

/* Runs of consecutive frames, from all through the clip. */
typedef struct sample {
    size_t point_count, run_length, frame_count;
    point_levels *levels;
    uint32_t (*neighbours)[NEIGHBOURS]; /* as a predictor's, the nearest first */
    png_shape shape;
} sample;

/* An axis is no finer than its levels allow, and no coarser than it is long. */
static double step_along(double extent, double wanted) {
    return CLAMP(wanted, extent / (CODING_LEVELS - 1), extent);
}

static double worst_error(const double extents[3], double step) {
    return dvec3_length((dvec3){step_along(extents[0], step), step_along(extents[1], step),
                                step_along(extents[2], step)}) /
           2;
}

bool fitting_lattice(const clip *clip, double tolerance_m, lattice *lattice, error *error) {
    const dvec3 size = dvec3_sub(clip->high, clip->low);
    const double low[] = {clip->low.x, clip->low.y, clip->low.z}, extents[] = {size.x, size.y, size.z};
    const double rounding_m =
        2 * FLT_EPSILON * (dvec3_length(size) + dvec3_length(dvec3_sub(clip->low, clip->origin)));
    if (tolerance_m > 0 && worst_error(extents, 0) + rounding_m > tolerance_m)
        return fail(error,
                    "16 bits hold a model that spans %.4g m to within %.3g mm, and no better; raise "
                    "--tolerance, or check its --units",
                    dvec3_length(size), 1e3 * 1.005 * (worst_error(extents, 0) + rounding_m));
    double step = 0, too_coarse = 2 * tolerance_m;
    for (int i = 0; i < 50; i++) {
        const double middle = (step + too_coarse) / 2;
        *(worst_error(extents, middle) + rounding_m <= tolerance_m ? &step : &too_coarse) = middle;
    }
    for (int k = 0; k < 3; k++) {
        lattice->step[k] = step_along(extents[k], step);
        /* Both bounds are levels, unless one level is enough. */
        const bool is_flat = lattice->step[k] == extents[k];
        lattice->levels[k] =
            is_flat ? 1 : (uint32_t)fmin(ceil(extents[k] / lattice->step[k] - 1e-9) + 1, CODING_LEVELS);
        lattice->step[k] = is_flat ? 0 : extents[k] / (lattice->levels[k] - 1);
        lattice->low[k] = is_flat ? low[k] + extents[k] / 2 : low[k];
    }
    return true;
}

typedef struct near_point {
    uint32_t point;
    double distance;
} near_point;

typedef struct search {
    const uint32_t *corners;
    fans fans;
    float (*positions)[3];
    uint32_t point;
    near_point found[NEAR_LIMIT];
    size_t count;
} search;

/* Adds the earlier points that share a triangle with `hub`, keeping those from `sorted_from` on in order. */
static void look_around(search *search, uint32_t hub, size_t sorted_from) {
    for (size_t i = 0;
         i < 3 * (size_t)MIN(fan_size(&search->fans, hub), NEAR_LIMIT) && search->count < NEAR_LIMIT; i++) {
        const uint32_t other =
            search->corners[3 * (size_t)search->fans.triangles[search->fans.start[hub] + i / 3] + i % 3];
        bool is_new = other < search->point;
        for (size_t k = 0; is_new && k < search->count; k++)
            is_new = search->found[k].point != other;
        if (!is_new)
            continue;
        const near_point next = {
            other, dvec3_length(dvec3_sub(dvec3_from_floats(search->positions[other]),
                                          dvec3_from_floats(search->positions[search->point])))};
        size_t at = search->count++;
        for (; at > sorted_from && search->found[at - 1].distance > 1.01 * next.distance; at--)
            search->found[at] = search->found[at - 1];
        search->found[at] = next;
    }
}

/* A point's own neighbours come first, and then theirs. */
static void find_neighbours(sample *sample, const fabric *fabric, float (*positions)[3]) {
    size_t count;
    g_autofree uint32_t *corners = fabric_corners(fabric, fabric->points, &count);
    search search = {corners, fans_make(corners, count, NULL, fabric->point_count), .positions = positions};
    for (search.point = 1; search.point < fabric->point_count; search.point++) {
        search.count = 0;
        look_around(&search, search.point, 0);
        for (size_t i = 0, own = search.count; i < own && own < NEIGHBOURS; i++)
            look_around(&search, search.found[i].point, own);
        sample->neighbours[search.point][0] = 1;
        for (size_t i = 0; i < MIN(search.count, NEIGHBOURS); i++)
            sample->neighbours[search.point][i] = search.point - search.found[i].point;
    }
    fans_clear(&search.fans);
}

static bool take_sample(sample *sample, const clip *clip, const lattice *lattice, png_shape shape,
                        error *error) {
    const size_t count = clip->fabric.point_count, frames = clip->timing.frame_count;
    const size_t length = MIN(frames, CLAMP(SAMPLE_LIMIT / count, 4, RUN_LENGTH));
    const size_t runs = CLAMP(MIN(SAMPLE_LIMIT / count, frames + length / 2) / length, 1, RUN_LIMIT);
    *sample = (struct sample){count,
                              length,
                              runs * length,
                              allocate(runs * length * count, sizeof(point_levels)),
                              allocate(count, sizeof *sample->neighbours),
                              shape};
    g_autofree float(*points)[3] = allocate(count, sizeof *points);
    for (size_t i = 0; i < sample->frame_count; i++) {
        const size_t middle = (2 * (i / length) + 1) * frames / (2 * runs);
        if (!clip_read(clip, MIN(middle - MIN(middle, length / 2), frames - length) + i % length, points,
                       error))
            return false;
        lattice_round(lattice, clip->origin, points, count, sample->levels + i * count);
    }
    find_neighbours(sample, &clip->fabric, points);
    return true;
}

/* For each point in turn, how it differs from what its past predicts, in every frame that has a whole past.
 */
static int16_t *changes_of(const sample *sample, const predictor *predictor, size_t *each) {
    const size_t skipped = MIN(predictor->order, sample->run_length - 1);
    *each = 3 * (sample->run_length - skipped) * (sample->frame_count / sample->run_length);
    int16_t *changes = allocate(sample->point_count, *each * sizeof *changes);
    g_autofree uint8_t *pixels = allocate((size_t)sample->shape.width, (size_t)sample->shape.height);
    coder coder = coder_make(predictor);
    for (size_t frame = 0, at = 0; frame < sample->frame_count; frame++) {
        coder_encode(&coder, frame % sample->run_length, sample->levels + frame * sample->point_count,
                     pixels);
        if (frame % sample->run_length < skipped)
            continue;
        for (size_t i = 0; i < sample->point_count; i++)
            for (size_t k = 0; k < 3; k++)
                changes[i * *each + at + k] = (int16_t)coder.changes[i + 1][k];
        at += 3;
    }
    coder_clear(&coder);
    return changes;
}

/* Least squares, by elimination: the equations are few, and positive definite. */
static void fit_point(const int16_t *own, size_t each, const uint32_t *backs, size_t count,
                      int32_t *weights) {
    size_t unknowns = 0;
    while (unknowns + 1 < count && backs[unknowns + 1])
        unknowns++;
    double rows[NEIGHBOURS][NEIGHBOURS] = {{0}}; /* each ends with its right-hand side */
    for (size_t at = 0; unknowns && at < each; at++) {
        double terms[NEIGHBOURS];
        for (size_t i = 0; i <= unknowns; i++)
            terms[i] = (own - (i < unknowns ? backs[i + 1] * each : 0))[at] - (own - backs[0] * each)[at];
        for (size_t i = 0; i < unknowns; i++)
            for (size_t k = i; k <= unknowns; k++)
                rows[i][k] += terms[i] * terms[k];
    }
    for (size_t i = 0; i < unknowns; i++) {
        rows[i][i] += ROUNDING_VARIANCE * (double)each;
        for (size_t below = i + 1; below < unknowns; below++)
            for (size_t k = below; k <= unknowns; k++)
                rows[below][k] -= rows[i][below] / rows[i][i] * rows[i][k];
    }
    /* Each weight is rounded before the next is found, which makes up for it. */
    for (size_t i = unknowns; i--;) {
        double rest = rows[i][unknowns] * CODING_WEIGHT_ONE;
        for (size_t k = i + 1; k < unknowns; k++)
            rest -= rows[i][k] * weights[k];
        weights[i] = (int32_t)lrint(fmin(fmax(rest / rows[i][i], -CODING_WEIGHT_LIMIT), CODING_WEIGHT_LIMIT));
    }
}

static predictor fit(const sample *sample, uint32_t order, uint32_t count) {
    const size_t points = sample->point_count;
    predictor made = {points,
                      (uint32_t)CLAMP(SEEK_POINTS / points, 8, 64),
                      order,
                      count,
                      allocate(points * count, sizeof(uint32_t)),
                      allocate(points * (count - 1), sizeof(int32_t))};
    for (size_t i = 0; i < points; i++)
        memcpy(made.neighbours + i * count, sample->neighbours[i], count * sizeof(uint32_t));
    size_t each;
    g_autofree int16_t *changes = count > 1 ? changes_of(sample, &made, &each) : NULL;
    for (size_t i = 0; changes && i < points; i++)
        fit_point(changes + i * each, each, made.neighbours + i * count, count,
                  made.weights + i * (count - 1));
    return made;
}

/* About what a table of numbers adds to the manifest. */
static double table_bytes(const int32_t *numbers, size_t count) {
    double bits = 0;
    for (size_t i = 0; i < count; i++)
        bits += 2 + log2(1 + fabs((double)numbers[i]));
    return bits / 8;
}

static double file_bytes(const sample *sample, const predictor *predictor, png_shape shape,
                         size_t frame_count) {
    double bytes[2] = {0}; /* of key frames, and of the rest */
    g_autofree uint8_t *pixels = allocate((size_t)shape.width, (size_t)shape.height);
    g_autoptr(GByteArray) png = g_byte_array_new();
    coder coder = coder_make(predictor);
    for (size_t i = 0; i < sample->frame_count; i++) {
        coder_encode(&coder, i % sample->run_length, sample->levels + i * sample->point_count, pixels);
        png_film_pack(shape, pixels, png);
        bytes[i % sample->run_length > 0] += png->len;
    }
    coder_clear(&coder);
    const double runs = (double)sample->frame_count / (double)sample->run_length,
                 keys = ceil((double)frame_count / predictor->key_interval);
    const size_t entries = predictor->point_count * predictor->neighbour_count;
    return bytes[0] / runs * keys +
           bytes[1] / fmax((double)sample->frame_count - runs, 1) * ((double)frame_count - keys) +
           table_bytes((const int32_t *)predictor->neighbours, entries) +
           table_bytes(predictor->weights, entries - predictor->point_count);
}

static const uint32_t neighbour_counts[] = {1, 3, NEIGHBOURS};
#define WAYS (CODING_ORDER_LIMIT * COUNT_OF(neighbour_counts))

typedef struct contest {
    const sample *sample;
    size_t frame_count; /* of the clip */
    predictor tried[WAYS];
    double bytes[WAYS];
} contest;

static void try_way(void *user, size_t way) {
    contest *contest = user;
    const sample *sample = contest->sample;
    contest->tried[way] =
        fit(sample, (uint32_t)(way % CODING_ORDER_LIMIT + 1), neighbour_counts[way / CODING_ORDER_LIMIT]);
    contest->bytes[way] = file_bytes(sample, &contest->tried[way], sample->shape, contest->frame_count);
}

bool fitting_predictor(const clip *clip, const lattice *lattice, predictor *best, png_shape *shape,
                       error *error) {
    *shape = (png_shape){.channels = 1};
    coding_picture_size(clip->fabric.point_count, &shape->width, &shape->height);
    sample sample;
    const bool done = take_sample(&sample, clip, lattice, *shape, error);
    contest contest = {&sample, .frame_count = clip->timing.frame_count};
    parallel_for(done ? WAYS : 0, try_way, &contest);
    double least = INFINITY;
    for (size_t way = 0; done && way < WAYS; way++) {
        predictor_clear(contest.bytes[way] < least ? best : &contest.tried[way]);
        if (contest.bytes[way] < least)
            least = contest.bytes[way], *best = contest.tried[way];
    }
    png_shape thorough = *shape;
    thorough.finds_repeats = true;
    shape->finds_repeats =
        done && file_bytes(&sample, best, thorough, clip->timing.frame_count) < 0.97 * least;
    free(sample.levels), free(sample.neighbours);
    return done;
}

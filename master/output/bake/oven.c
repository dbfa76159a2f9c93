#include "master/output/bake/oven.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>

#include "common/memory.h"
#include "master/import/animation/baked.h"
#include "master/import/animation/manifest.h"
#include "master/output/bake/fitting.h"
#include "master/room/parallel.h"

#define BATCH_LIMIT 64
#define BATCH_PIXELS 10000000

/* The manifest comes first in the file, and holds the checksums, so the pictures wait in a spool. */
typedef struct oven {
    const clip *clip;
    manifest manifest;
    png_shape shape;
    pending_file spool, file;
    GArray *ends; /* off_t: 0, and then where each picture ends in the spool */
} oven;

/* Frames are coded in turn, since each follows from the last, and then packed all at once. */
typedef struct batch {
    png_shape shape;
    size_t capacity, count;
    uint8_t *pixels[BATCH_LIMIT];
    GByteArray *pngs[BATCH_LIMIT];
} batch;

static void pack_picture(void *user, size_t index) {
    const batch *batch = user;
    png_film_pack(batch->shape, batch->pixels[index], batch->pngs[index]);
}

static bool spool_batch(oven *oven, batch *batch, error *error) {
    parallel_for(batch->count, pack_picture, batch);
    for (size_t i = 0; i < batch->count; i++) {
        const GByteArray *png = batch->pngs[i];
        const size_t frame = oven->ends->len - 1;
        oven->manifest.checksums[frame] = (uint32_t)crc32_z(0, png->data, png->len);
        const off_t end = g_array_index(oven->ends, off_t, frame) + png->len;
        g_array_append_val(oven->ends, end);
        errno = ENOSPC; /* for a write that stops short */
        if (write(oven->spool.descriptor, png->data, png->len) != png->len)
            return fail_to_write(error, oven->spool.path, errno);
    }
    batch->count = 0;
    return true;
}

static bool spool_pictures(oven *oven, error *error) {
    const clip *clip = oven->clip;
    const size_t count = clip->fabric.point_count, frames = clip->timing.frame_count;
    const size_t size = (size_t)oven->shape.width * (size_t)oven->shape.height;
    g_autofree float(*points)[3] = allocate(count, sizeof *points);
    g_autofree point_levels *levels = allocate(count, sizeof *levels);
    batch batch = {oven->shape, .capacity = CLAMP(BATCH_PIXELS / size, 2, BATCH_LIMIT)};
    for (size_t i = 0; i < batch.capacity; i++)
        batch.pixels[i] = allocate(size, 1), batch.pngs[i] = g_byte_array_new();
    oven->manifest.checksums = allocate(frames, sizeof(uint32_t));
    coder coder = coder_make(&oven->manifest.predictor);
    bool done = true;
    for (size_t frame = 0; done && frame < frames && (done = clip_read(clip, frame, points, error));
         frame++) {
        lattice_round(&oven->manifest.lattice, clip->origin, points, count, levels);
        coder_encode(&coder, frame, levels, batch.pixels[batch.count++]);
        if (batch.count == batch.capacity || frame + 1 == frames)
            done = spool_batch(oven, &batch, error);
    }
    coder_clear(&coder);
    for (size_t i = 0; i < batch.capacity; i++)
        free(batch.pixels[i]), g_byte_array_unref(batch.pngs[i]);
    return done;
}

static bool next_picture(void *user, size_t frame, GByteArray *png, error *error) {
    const oven *oven = user;
    const off_t *span = &g_array_index(oven->ends, off_t, frame);
    g_byte_array_set_size(png, (guint)(span[1] - span[0]));
    return pread(oven->spool.descriptor, png->data, png->len, span[0]) == png->len ||
           fail_to_write(error, oven->spool.path, errno);
}

static bool write_video(oven *oven, const oven_order *order, error *error) {
    g_autoptr(GBytes) attachment = manifest_pack(&oven->manifest, oven->clip);
    if (g_bytes_get_size(attachment) > MANIFEST_PACKED_LIMIT)
        return fail_at(error, order->path, 0,
                       "its mesh and textures would take more than the limit of %d MB; use smaller ones",
                       MANIFEST_PACKED_LIMIT >> 20);
    const png_film film = {oven->shape,
                           oven->clip->timing,
                           oven->manifest.predictor.key_interval,
                           "Cyclorama vertex animation",
                           MANIFEST_FILE_NAME,
                           attachment,
                           next_picture,
                           oven};
    return pending_file_open(&oven->file, order->path, order->replaces, error) &&
           png_film_write(&film, &oven->file, error);
}

static bool measure_error(const clip *source, const char *path, double *worst_m, error *error) {
    const size_t count = source->fabric.point_count;
    g_autofree float(*wanted)[3] = allocate(count, sizeof *wanted);
    g_autofree float(*found)[3] = allocate(count, sizeof *found);
    clip baked;
    bool done = baked_open(&baked, path, error);
    const dvec3 shift = dvec3_sub(baked.origin, source->origin);
    double worst = 0;
    for (size_t frame = 0; done && frame < source->timing.frame_count; frame++) {
        done = clip_read(source, frame, wanted, error) && clip_read(&baked, frame, found, error);
        for (size_t i = 0; i < count; i++) {
            const dvec3 off =
                dvec3_sub(dvec3_add(dvec3_from_floats(found[i]), shift), dvec3_from_floats(wanted[i]));
            worst = MAX(worst, dvec3_dot(off, off));
        }
    }
    *worst_m = sqrt(worst);
    clip_clear(&baked);
    return done;
}

static bool check_error(const clip *clip, const oven_order *order, double error_m, error *error) {
    const double allowed_m =
        order->tolerance_m > 0 ? order->tolerance_m : dvec3_length(dvec3_sub(clip->high, clip->low)) / 50000;
    return error_m <= allowed_m ||
           fail_at(error, order->path, 0, "it came back %g mm out, where %g mm is allowed, so it is not kept",
                   error_m * 1e3, allowed_m * 1e3);
}

bool oven_bake(const clip *clip, const oven_order *order, oven_result *result, error *error) {
    oven oven = {clip, .ends = g_array_set_size(g_array_new(false, true, sizeof(off_t)), 1)};
    *result = (oven_result){0};
    bool done = fitting_lattice(clip, order->tolerance_m, &oven.manifest.lattice, error) &&
                pending_file_open(&oven.spool, order->path, order->replaces, error);
    if (done)
        unlink(oven.spool.draft); /* so that an interrupted bake leaves nothing */
    done = done &&
           fitting_predictor(clip, &oven.manifest.lattice, &oven.manifest.predictor, &oven.shape, error) &&
           spool_pictures(&oven, error) && write_video(&oven, order, error) &&
           measure_error(clip, oven.file.draft, &result->error_m, error) &&
           check_error(clip, order, result->error_m, error);
    result->bytes = done ? (uint64_t)lseek(oven.file.descriptor, 0, SEEK_END) : 0;
    done = done && pending_file_keep(&oven.file, error);
    pending_file_clear(&oven.spool), pending_file_clear(&oven.file);
    manifest_clear(&oven.manifest);
    g_array_unref(oven.ends);
    return done;
}

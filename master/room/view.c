#include "master/room/view.h"

#include <glib.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/view.h"

#define STRAY_PIXELS 0.12 /* how far a flat cell may put a ray from where the curved screen has it */
#define STRAY_WEIGHT 0.002
#define WIDEST_CELL 64 /* pixels; cells also bound the part of the picture that reads the layer */
#define WIDEST_TANGENT 1.0
/* An image plane crowds texels towards its edges, so a large region is cheaper to draw as narrow tiles. */
#define LARGE_PIXELS (512 * 512)
#define LARGE_WIDEST_TANGENT 0.33
#define TEXELS_PER_PIXEL 1.12 /* in the middle of a tile, whose other pixels may be a little smaller */
#define PROBES 16

typedef struct compiler {
    const rig *rig;
    const rig_channel *channel;
    bundle view;
    GPtrArray *tiles;
} compiler;

/* Pixels of the channel, from its bottom left. */
typedef struct region {
    int from[2], to[2];
} region;

typedef struct image_plane {
    dvec3 right, up, forward;
    double low[2], high[2]; /* tangents that the region spans */
    double texels[2];
} image_plane;

static dvec3 ray_at(const compiler *compiler, double x, double y) {
    const rig_channel *channel = compiler->channel;
    return dvec3_sub(rig_screen_point(compiler->rig, channel, x / channel->width, 1 - y / channel->height),
                     compiler->rig->eye);
}

static double angle_between(dvec3 a, dvec3 b) {
    return atan2(dvec3_length(dvec3_cross(a, b)), dvec3_dot(a, b));
}

static double pixel_rad_at(const compiler *compiler, double x, double y) {
    const dvec3 ray = ray_at(compiler, x, y);
    return fmax(angle_between(ray, ray_at(compiler, x + 1, y)),
                angle_between(ray, ray_at(compiler, x, y + 1)));
}

static double finest_pixel_rad(const rig *rig) {
    double finest = INFINITY;
    for (size_t i = 0; i < rig->channel_count; i++) {
        const compiler other = {.rig = rig, .channel = &rig->channels[i]};
        finest = fmin(finest, pixel_rad_at(&other, other.channel->width / 2.0, other.channel->height / 2.0));
    }
    return finest;
}

static double probe(const region *region, int axis, int step) {
    return region->from[axis] + (region->to[axis] - region->from[axis]) * (double)step / PROBES;
}

static void project(const image_plane *plane, dvec3 ray, double tangents[2]) {
    const double depth = fmax(dvec3_dot(ray, plane->forward), 1e-9);
    tangents[0] = dvec3_dot(ray, plane->right) / depth;
    tangents[1] = dvec3_dot(ray, plane->up) / depth;
}

/* Parallel to a wall, so that its texels are its pixels; otherwise facing the middle of the region. */
static image_plane plane_facing(const compiler *compiler, const region *region) {
    const double x = probe(region, 0, PROBES / 2), y = probe(region, 1, PROBES / 2);
    const dvec3 middle = ray_at(compiler, x, y);
    const dvec3 across = dvec3_sub(ray_at(compiler, x + 0.5, y), ray_at(compiler, x - 0.5, y));
    image_plane plane = {.forward = dvec3_unit(middle)};
    if (compiler->channel->shape == CHANNEL_WALL) {
        const dvec3 normal = dvec3_cross(dvec3_sub(ray_at(compiler, x, y + 1), middle), across);
        plane.forward = dvec3_unit(dvec3_scale(normal, dvec3_dot(normal, middle)));
    }
    plane.up = dvec3_unit(dvec3_cross(across, plane.forward));
    plane.right = dvec3_cross(plane.forward, plane.up);
    return plane;
}

static image_plane plane_fitted(const compiler *compiler, const region *region) {
    image_plane plane = plane_facing(compiler, region);
    for (int axis = 0; axis < 2; axis++)
        plane.low[axis] = INFINITY, plane.high[axis] = -INFINITY;
    for (int i = 0; i < (PROBES + 1) * (PROBES + 1); i++) {
        double here[2];
        project(&plane,
                ray_at(compiler, probe(region, 0, i % (PROBES + 1)), probe(region, 1, i / (PROBES + 1))),
                here);
        for (int axis = 0; axis < 2; axis++) {
            plane.low[axis] = fmin(plane.low[axis], here[axis]);
            plane.high[axis] = fmax(plane.high[axis], here[axis]);
        }
    }
    const double fineness = compiler->channel->shape == CHANNEL_WALL ? 1 : TEXELS_PER_PIXEL;
    const double x = probe(region, 0, PROBES / 2), y = probe(region, 1, PROBES / 2);
    double middle[2], beside[2], above[2];
    project(&plane, ray_at(compiler, x, y), middle);
    project(&plane, ray_at(compiler, x + 1, y), beside);
    project(&plane, ray_at(compiler, x, y + 1), above);
    for (int axis = 0; axis < 2; axis++) {
        const double pixel = hypot(beside[axis] - middle[axis], above[axis] - middle[axis]);
        plane.texels[axis] = ceil((plane.high[axis] - plane.low[axis]) * fineness / pixel - 1e-3);
    }
    return plane;
}

static double weight_at(const compiler *compiler, double x) {
    return rig_blend_weight(compiler->rig, compiler->channel, x / compiler->channel->width);
}

/* A multiple of four pixels where possible, since GPUs shade blocks of that size. */
static int cell_size(const compiler *compiler, const region *region) {
    double worst = 0; /* pixels astray, over the square of the cell's size */
    for (int i = 0; i < (PROBES + 1) * (PROBES + 1); i++) {
        const double x = probe(region, 0, i % (PROBES + 1)), y = probe(region, 1, i / (PROBES + 1));
        for (int side = 0; side < 3; side++) {
            const double dx = side == 1 ? 0 : 0.5, dy = side == 0 ? 0 : 0.5;
            const dvec3 flat =
                dvec3_lerp(ray_at(compiler, x - dx, y - dy), ray_at(compiler, x + dx, y + dy), 0.5);
            worst = fmax(worst, angle_between(flat, ray_at(compiler, x, y)) / pixel_rad_at(compiler, x, y));
        }
    }
    const int size = (int)fmin(fmax(sqrt(STRAY_PIXELS / worst), 1), WIDEST_CELL);
    return size < 4 ? size : size / 4 * 4;
}

static bool weight_is_straight(const compiler *compiler, int from, int to) {
    const double first = weight_at(compiler, from), last = weight_at(compiler, to);
    for (int x = from + 1; x < to; x++)
        if (fabs(first + (last - first) * (x - from) / (to - from) - weight_at(compiler, x)) > STRAY_WEIGHT)
            return false;
    return true;
}

/* Where cells meet along one axis. Columns also break where a blend ramp bends. */
static GArray *grid_lines(const compiler *compiler, const region *region, int axis, int cell) {
    GArray *lines = g_array_new(false, false, sizeof(int));
    int at = region->from[axis];
    g_array_append_val(lines, at);
    while (at < region->to[axis]) {
        int next = MIN((at / cell + 1) * cell, region->to[axis]);
        while (axis == 0 && !weight_is_straight(compiler, at, next))
            next--;
        at = next;
        g_array_append_val(lines, at);
    }
    return lines;
}

static void add_grid(compiler *compiler, const region *region, View__Tile *tile) {
    const int cell = cell_size(compiler, region);
    g_autoptr(GArray) columns = grid_lines(compiler, region, 0, cell);
    g_autoptr(GArray) rows = grid_lines(compiler, region, 1, cell);
    const uint32_t stride = columns->len, count = stride * rows->len;
    view_vertex *vertices = allocate(count, sizeof *vertices);
    uint32_t *indices = allocate(count, 6 * sizeof *indices);
    size_t index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i % stride, row = i / stride;
        const double x = g_array_index(columns, int, column), y = g_array_index(rows, int, row);
        vertices[i] = (view_vertex){.output = {(float)(2 * x / compiler->channel->width - 1),
                                               (float)(2 * y / compiler->channel->height - 1)},
                                    .point = {[3] = 1},
                                    .weight = (float)weight_at(compiler, x)};
        dvec3_to_floats(ray_at(compiler, x, y), vertices[i].point);
        if (column && row) {
            const uint32_t corners[] = {i - stride - 1, i - stride, i, i - stride - 1, i, i - 1};
            for (size_t k = 0; k < COUNT_OF(corners); k++)
                indices[index_count++] = corners[k];
        }
    }
    tile->vertices = bundle_add(&compiler->view, vertices, count * sizeof *vertices);
    tile->indices = bundle_add(&compiler->view, indices, index_count * sizeof *indices);
}

typedef struct tile_message {
    View__Tile tile;
    float axes[3][3], eye_offset[3];
} tile_message;

static void add_tile(compiler *compiler, const region *region, const image_plane *plane) {
    tile_message *message = allocate(1, sizeof *message);
    View__Tile *tile = &message->tile;
    view__tile__init(tile);
    dvec3_to_floats(plane->right, message->axes[0]);
    dvec3_to_floats(plane->up, message->axes[1]);
    dvec3_to_floats(plane->forward, message->axes[2]);
    tile->n_axes = 9, tile->axes = (float *)message->axes;
    tile->n_eye_offset = 3, tile->eye_offset = message->eye_offset;
    tile->width = (uint32_t)fmin(fmax(plane->texels[0], 1), VIEW_TILE_LIMIT);
    tile->height = (uint32_t)fmin(fmax(plane->texels[1], 1), VIEW_TILE_LIMIT);
    add_grid(compiler, region, tile);
    g_ptr_array_add(compiler->tiles, message);
}

/* Halves the region until each part fits one image. */
static void add_tiles(compiler *compiler, region region) {
    const image_plane plane = plane_fitted(compiler, &region);
    const bool flat = compiler->channel->shape == CHANNEL_WALL;
    const bool large = (region.to[0] - region.from[0]) * (region.to[1] - region.from[1]) > LARGE_PIXELS;
    double excess[2], span_rad[2];
    for (int axis = 0; axis < 2; axis++) {
        const double widest =
            flat ? 0
                 : fmax(-plane.low[axis], plane.high[axis]) / (large ? LARGE_WIDEST_TANGENT : WIDEST_TANGENT);
        excess[axis] = fmax(widest, plane.texels[axis] / VIEW_TILE_LIMIT);
        span_rad[axis] = 0;
        for (int step = 0; step < PROBES; step++) {
            dvec3 ends[2];
            for (int k = 0; k < 2; k++)
                ends[k] = ray_at(compiler, probe(&region, 0, axis == 0 ? step + k : PROBES / 2),
                                 probe(&region, 1, axis == 1 ? step + k : PROBES / 2));
            span_rad[axis] += angle_between(ends[0], ends[1]);
        }
    }
    int axis = flat ? excess[1] > excess[0] : span_rad[1] > span_rad[0];
    if (region.to[axis] - region.from[axis] < 2)
        axis = !axis;
    if (fmax(excess[0], excess[1]) <= 1 || region.to[axis] - region.from[axis] < 2) {
        add_tile(compiler, &region, &plane);
        return;
    }
    struct region first = region, second = region;
    first.to[axis] = second.from[axis] = (region.from[axis] + region.to[axis]) / 2;
    add_tiles(compiler, first);
    add_tiles(compiler, second);
}

bundle view_compile(const rig *rig, const rig_channel *channel) {
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func(free);
    compiler compiler = {.rig = rig, .channel = channel, .tiles = tiles};
    add_tiles(&compiler, (region){.to = {channel->width, channel->height}});

    View__View view = VIEW__VIEW__INIT;
    view.width = (uint32_t)channel->width;
    view.height = (uint32_t)channel->height;
    view.samples = (uint32_t)rig->samples;
    view.gamma = (float)rig->gamma;
    view.pixel_rad = (float)finest_pixel_rad(rig);
    view.n_tiles = tiles->len;
    view.tiles = (View__Tile **)tiles->pdata;
    bundle_add_message(&compiler.view, &view.base);
    return compiler.view;
}

#include "master/room/view.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/view.h"
#include "master/room/globe.h"
#include "master/room/parallel.h"
#include "master/room/shade.h"
#include "master/room/tiler.h"

#define STRIP_STEP_PIXELS 0.4 /* how far the picture may move where two strips meet */
#define NEAR_THING_M 2.0      /* what that holds for, where there is no screen */
#define FEWEST_STRIPS 72
#define MOST_STRIPS 720
#define STRIP_BORDER 1      /* texel, since a strip may end just past a pixel's middle */
#define PINCHED_ASPECT 0.85 /* of a texel: pinched pixels would step over thinner ones */
#define POLAR_ASPECT 0.1
#define GLOBE_SECTORS 16

/* One of a channel's pictures. Its place is in fractions of the output, from the top left. */
typedef struct eye_picture {
    int side;
    double left, top;
    View__Colours colours;
} eye_picture;

static const struct {
    size_t count;
    eye_picture pictures[2];
} layouts[] = {
    [STEREO_NONE] = {1, {{.side = 0}}},
    [STEREO_LEFT] = {1, {{.side = -1}}},
    [STEREO_RIGHT] = {1, {{.side = 1}}},
    [STEREO_SIDE_BY_SIDE] = {2, {{.side = -1}, {.side = 1, .left = 0.5}}},
    [STEREO_TOP_BOTTOM] = {2, {{.side = -1}, {.side = 1, .top = 0.5}}},
    [STEREO_ANAGLYPH] = {2,
                         {{.side = -1, .colours = VIEW__COLOURS__RED},
                          {.side = 1, .colours = VIEW__COLOURS__CYAN}}},
};

typedef struct compiler {
    const rig *rig;
    const rig_channel *channel;
    GPtrArray *tiles;
    GArray *vertices, *indices;
} compiler;

typedef struct tile_message {
    View__Tile tile;
    float axes[3][3], eye_offset[3];
} tile_message;

static double pixel_rad_of(const rig *rig, const rig_channel *channel) {
    const footprint_spot middle = footprint_middle(rig, channel);
    const dvec3 ray = dvec3_unit(dvec3_sub(middle.point, rig->eye));
    double largest = 0;
    for (int axis = 0; axis < 2; axis++) {
        dvec3 beside;
        if (rig_trace(rig, channel, middle.across + (axis == 0) * 0.01 / channel->footprint->size[0],
                      middle.down + (axis == 1) * 0.01 / channel->footprint->size[1], &beside))
            largest =
                fmax(largest, dvec3_length(dvec3_sub(dvec3_unit(dvec3_sub(beside, rig->eye)), ray)) / 0.01);
    }
    return largest > 0 ? largest : 1;
}

static double finest_pixel_rad(const rig *rig) {
    double finest = INFINITY;
    for (size_t i = 0; i < rig->channel_count; i++)
        finest = fmin(finest, pixel_rad_of(rig, &rig->channels[i]));
    return finest;
}

/* From one strip to the next, an eye moves along its line of sight, which shows only above and below it.
 * Every channel has the same strips, so there is no step at a seam. */
static double strips_needed(const rig *rig) {
    double rad_per_m = 0;
    for (const rig_channel *channel = rig->channels; channel < rig->channels + rig->channel_count;
         channel++) {
        for (size_t i = 0; i < channel->footprint->vertex_count; i++) {
            const dvec3 ray = dvec3_sub(channel->footprint->points[i], rig->eye);
            const double distance = dvec3_length(ray);
            rad_per_m =
                fmax(rad_per_m, fabs(ray.z) / distance / (rig->is_at_infinity ? NEAR_THING_M : distance));
        }
    }
    return M_PI * rig->eye_separation_m * rad_per_m / (STRIP_STEP_PIXELS * finest_pixel_rad(rig));
}

static int strip_count(double needed) {
    return 12 * (int)ceil(fmin(fmax(needed, FEWEST_STRIPS), MOST_STRIPS) / 12);
}

static view_vertex vertex_at(const compiler *compiler, const eye_picture *picture,
                             const facet_corner *corner) {
    const rig_channel *channel = compiler->channel;
    const double across = corner->pixel[0] / channel->footprint->size[0],
                 down = corner->pixel[1] / channel->footprint->size[1];
    view_vertex vertex = {.output = {(float)(2 * (picture->left + corner->pixel[0] / channel->width) - 1),
                                     (float)(1 - 2 * (picture->top + corner->pixel[1] / channel->height))},
                          .point = {[3] = compiler->rig->is_at_infinity ? 0 : 1},
                          .picture = {(float)across, (float)down}};
    dvec3_to_floats(corner->ray, vertex.point);
    return vertex;
}

/* A pole's ray has no longitude of its own. */
static void place_on_globe(const rig_channel *channel, const facet *facet, view_vertex *vertex) {
    const double *edges = channel->azimuth_deg;
    const dvec3 level = direction_at(edges[0] + (edges[1] - edges[0]) * vertex->picture[0], 0);
    const facet_corner *corners = facet->corners;
    const int top = (int)fmin(corners[0].pixel[1], fmin(corners[1].pixel[1], corners[2].pixel[1]));
    const float share = (float)globe_row_width(channel, top) / GLOBE_FULL_ROW;
    vertex->output[0] = (vertex->output[0] + 1) * share - 1;
    vertex->picture[0] = (float)level.x, vertex->picture[1] = (float)level.y;
}

static void add_mesh(compiler *compiler, patch patch, const eye_picture *picture, View__Tile *tile) {
    const size_t count = 3 * patch.count;
    g_autofree view_vertex *loose = g_new(view_vertex, count);
    for (size_t i = 0; i < count; i++)
        loose[i] = vertex_at(compiler, picture, &patch.facets[i / 3].corners[2 - i % 3]);
    for (size_t i = 0; i < count && compiler->channel->is_globe; i++)
        place_on_globe(compiler->channel, &patch.facets[i / 3], &loose[i]);
    const guint first_index = compiler->indices->len, first_vertex = compiler->vertices->len;
    g_array_set_size(compiler->indices, first_index + (guint)count);
    uint32_t *indices = &g_array_index(compiler->indices, uint32_t, first_index);
    tile->triangle_count = (uint32_t)patch.count;
    tile->vertex_count =
        (uint32_t)meshopt_generateVertexRemap(indices, NULL, count, loose, count, sizeof *loose);
    g_array_set_size(compiler->vertices, first_vertex + tile->vertex_count);
    meshopt_remapVertexBuffer(&g_array_index(compiler->vertices, view_vertex, first_vertex), loose, count,
                              sizeof *loose, indices);
}

/* Software draws a few long rows much faster than many short ones. */
static void lay_on_side(tiler_tile *cut) {
    *cut = (tiler_tile){
        cut->patch, cut->up, dvec3_scale(cut->right, -1), cut->forward, {cut->texels[1], cut->texels[0]}};
}

static void add_tiles(compiler *compiler, patch whole, const tiler_options *options, View__Use use) {
    g_autoptr(GArray) cuts = g_array_new(false, false, sizeof(tiler_tile));
    tiler_cut(whole, options, cuts);
    for (size_t i = 0; i < cuts->len && compiler->channel->is_globe && compiler->channel->stereo; i++)
        lay_on_side(&g_array_index(cuts, tiler_tile, i));
    for (size_t i = 0; i < layouts[compiler->channel->stereo].count * cuts->len; i++) {
        const eye_picture *picture = &layouts[compiler->channel->stereo].pictures[i / cuts->len];
        const tiler_tile *cut = &g_array_index(cuts, tiler_tile, i % cuts->len);
        tile_message *message = allocate(1, sizeof *message);
        View__Tile *tile = &message->tile;
        view__tile__init(tile);
        dvec3_to_floats(cut->right, message->axes[0]);
        dvec3_to_floats(cut->up, message->axes[1]);
        dvec3_to_floats(cut->forward, message->axes[2]);
        dvec3_to_floats(
            dvec3_scale(options->strip_right, picture->side * compiler->rig->eye_separation_m / 2),
            message->eye_offset);
        tile->n_axes = 9, tile->axes = (float *)message->axes;
        tile->n_eye_offset = 3, tile->eye_offset = message->eye_offset;
        tile->width = (uint32_t)cut->texels[0], tile->height = (uint32_t)cut->texels[1];
        tile->has_border = true, tile->border = (uint32_t)options->border;
        tile->eye_side = picture->side, tile->colours = picture->colours, tile->use = use;
        add_mesh(compiler, cut->patch, picture, tile);
        g_ptr_array_add(compiler->tiles, message);
    }
}

/* With no tracking, each strip is drawn for a head that has turned to face it. */
static void add_strips(compiler *compiler, patch whole, View__Use use) {
    const int count = strip_count(strips_needed(compiler->rig));
    g_autofree patch *strips = patch_strips(whole, count);
    for (int i = 0; i < count; i++) {
        const tiler_options options = {.eye_moves = compiler->rig->is_tracked,
                                       .strip_right = direction_at(360 * (i + 0.5) / count + 90, 0),
                                       .border = STRIP_BORDER};
        add_tiles(compiler, strips[i], &options, use);
        g_free(strips[i].facets);
    }
}

/* Narrow sectors waste few texels, and round a pole theirs can be thin the way that pixels are, which keeps
 * longitudes true. In stereo each sector is a strip, and fewer are needed near the equator. */
static void add_globe(compiler *compiler) {
    const rig_channel *channel = compiler->channel;
    const double *edges = channel->azimuth_deg, needed = strips_needed(compiler->rig);
    const bool is_stereo = channel->stereo != STEREO_NONE;
    globe_band band;
    for (int top = 0; top < channel->height; top = band.bottom) {
        band = globe_band_from(channel, top);
        tiler_options options = {.least_aspect = band.is_polar         ? POLAR_ASPECT
                                                 : channel->is_pinched ? PINCHED_ASPECT
                                                                       : 0,
                                 .border = is_stereo ? STRIP_BORDER : VIEW_GLOBE_BORDER};
        const int width = globe_sector_width(
            channel, is_stereo ? strip_count(needed * sin(radians(band.farthest_deg))) : GLOBE_SECTORS);
        for (int left = 0; left < channel->width; left += width) {
            const int right = MIN(left + width, channel->width);
            if (is_stereo)
                options.strip_right = direction_at(
                    edges[0] + (edges[1] - edges[0]) * (left + right) / 2 / channel->width + 90, 0);
            const patch sector =
                globe_patch(compiler->rig, channel, (int[]){left, top}, (int[]){right, band.bottom});
            add_tiles(compiler, sector, &options, VIEW__USE__ALWAYS);
            g_free(sector.facets);
        }
    }
}

static uint32_t add_array(bundle *bundle, GArray *array) {
    const size_t size = (size_t)array->len * g_array_get_element_size(array);
    return bundle_add(bundle, duplicate(array->data, size), size);
}

static bundle compile(const rig *rig, const overlaps *overlaps, const rig_channel *channel) {
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func(free);
    g_autoptr(GArray) vertices = g_array_sized_new(false, false, sizeof(view_vertex), 1);
    g_autoptr(GArray) indices = g_array_sized_new(false, false, sizeof(uint32_t), 1);
    compiler compiler = {rig, channel, tiles, vertices, indices};
    const patch whole = patch_of(channel->footprint, rig->eye);
    double lit_pixels = 0;
    for (size_t i = 0; i < whole.count; i++)
        lit_pixels += facet_area(&whole.facets[i]);
    const bool is_stereo = channel->stereo != STEREO_NONE;
    if (channel->is_globe)
        add_globe(&compiler);
    else if (is_stereo)
        add_strips(&compiler, whole, rig->is_tracked ? VIEW__USE__UNTRACKED : VIEW__USE__ALWAYS);
    if (is_stereo ? rig->is_tracked : !channel->is_globe)
        add_tiles(&compiler, whole, &(tiler_options){.eye_moves = rig->is_tracked},
                  is_stereo ? VIEW__USE__TRACKED : VIEW__USE__ALWAYS);
    g_free(whole.facets);

    bundle compiled = {0};
    View__View view = VIEW__VIEW__INIT;
    view.width = (uint32_t)channel->width;
    view.height = (uint32_t)channel->height;
    view.samples = (uint32_t)rig->samples;
    shade_message shade;
    shade_compile(rig, overlaps, (size_t)(channel - rig->channels), &compiled, &shade);
    view.shade = &shade.shade;
    view.pixel_rad = (float)finest_pixel_rad(rig);
    view.has_gaps = lit_pixels < (double)channel->footprint->size[0] * channel->footprint->size[1] - 0.01;
    view.has_is_globe = view.is_globe = channel->is_globe;
    view.vertices = add_array(&compiled, vertices);
    view.indices = add_array(&compiled, indices);
    view.n_tiles = tiles->len;
    view.tiles = (View__Tile **)tiles->pdata;
    bundle_add_message(&compiled, &view.base);
    return compiled;
}

bundle view_compile(const rig *rig, const rig_channel *channel) {
    overlaps *overlaps = overlaps_find(rig);
    const bundle view = compile(rig, overlaps, channel);
    overlaps_free(overlaps);
    return view;
}

typedef struct all_views {
    const rig *rig;
    overlaps *overlaps;
    bundle *views;
} all_views;

static void compile_one(void *user, size_t index) {
    const all_views *all = user;
    all->views[index] = compile(all->rig, all->overlaps, &all->rig->channels[index]);
}

void view_compile_all(const rig *rig, bundle views[RIG_CHANNEL_LIMIT]) {
    all_views all = {rig, overlaps_find(rig), views};
    parallel_for(rig->channel_count, compile_one, &all);
    overlaps_free(all.overlaps);
}

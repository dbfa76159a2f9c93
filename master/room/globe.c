#include "master/room/globe.h"

#include "common/view.h"

#define NARROWEST_ROW 4
#define WIDEST_PINCHED_ROW                                                                                   \
    14 /* a wider one would save little, and soften the latitudes where readouts stand */

#define BLOCK 4 /* pixels a side that GPUs shade together. Cells are whole blocks where possible */

/* The latitudes at which bands meet. Most subjects lie in the one about the equator, and so in few tiles. */
#define LOW_DEG 28.0
#define HIGH_DEG 56.0
#define POLAR_ZONE 3

static int cell_side(int pixels, const double edges_deg[2]) {
    const double side = pixels * VIEW_GLOBE_CELL_DEG / fabs(edges_deg[1] - edges_deg[0]);
    return side < BLOCK ? MAX((int)side, 1) : (int)fmin(side, VIEW_GLOBE_CELL_PIXELS) / BLOCK * BLOCK;
}

static double latitude_deg_at(const rig_channel *channel, int row) {
    const double *edges = channel->elevation_deg;
    return edges[1] - (edges[1] - edges[0]) * row / channel->height;
}

/* Where a row of cells that starts at `top` ends. A thin one lies along the equator, since the cells that
 * hold a level camera's horizon must shade both sea and sky. */
static int end_of_cells(const rig_channel *channel, int top) {
    const double *edges = channel->elevation_deg;
    const int side = cell_side(channel->height, edges), end = (top / side + 1) * side;
    const int equator = (int)lround(channel->height * edges[1] / (edges[1] - edges[0]));
    return top < equator - BLOCK   ? MIN(end, equator - BLOCK)
           : top < equator + BLOCK ? MIN(end, equator + BLOCK)
                                   : end;
}

static footprint grid_over(const rig *rig, const rig_channel *channel, const int from[2], const int to[2]) {
    const int across = cell_side(channel->width, channel->azimuth_deg);
    const size_t columns = (size_t)((to[0] - from[0] + across - 1) / across);
    size_t rows = 0;
    for (int y = from[1]; y < to[1]; y = end_of_cells(channel, y))
        rows++;
    footprint grid = {.vertex_count = (columns + 1) * (rows + 1),
                      .triangle_count = 2 * columns * rows,
                      .size = {channel->width, channel->height}};
    grid.pixels = g_malloc_n(grid.vertex_count, sizeof *grid.pixels);
    grid.points = g_new(dvec3, grid.vertex_count);
    grid.indices = g_new(uint32_t, 3 * grid.triangle_count);
    int y = from[1];
    for (size_t i = 0; i < grid.vertex_count; i++) {
        const int column = (int)(i % (columns + 1)), x = MIN(from[0] + column * across, to[0]);
        if (i && !column)
            y = MIN(end_of_cells(channel, y), to[1]);
        grid.pixels[i][0] = x, grid.pixels[i][1] = y;
        rig_trace(rig, channel, (double)x / channel->width, (double)y / channel->height, &grid.points[i]);
    }
    for (size_t i = 0; i < columns * rows; i++) {
        const uint32_t top = (uint32_t)(i + i / columns), bottom = top + (uint32_t)columns + 1;
        const uint32_t halves[] = {top, top + 1, bottom + 1, top, bottom + 1, bottom};
        memcpy(grid.indices + 6 * i, halves, sizeof halves);
    }
    return grid;
}

footprint globe_tessellate(const rig *rig, const rig_channel *channel) {
    return grid_over(rig, channel, (int[]){0, 0}, (int[]){channel->width, channel->height});
}

patch globe_patch(const rig *rig, const rig_channel *channel, const int from[2], const int to[2]) {
    const footprint grid = grid_over(rig, channel, from, to);
    const patch patch = patch_of(&grid, rig->eye);
    g_free(grid.pixels), g_free(grid.points), g_free(grid.indices);
    return patch;
}

/* Rows of cells that belong together have the same. A stereo strip is narrow enough to run on to the pole. */
static int zone_of(const rig_channel *channel, int top, int side) {
    const double top_deg = latitude_deg_at(channel, top),
                 bottom_deg = latitude_deg_at(channel, MIN(top + side, channel->height));
    const double middle_deg = (top_deg + bottom_deg) / 2;
    const bool is_polar = channel->stereo == STEREO_NONE && fmax(top_deg, -bottom_deg) > 90 - 1e-9;
    const int zone = is_polar ? POLAR_ZONE : (fabs(middle_deg) > LOW_DEG) + (fabs(middle_deg) > HIGH_DEG);
    return middle_deg < 0 ? -zone : zone;
}

globe_band globe_band_from(const rig_channel *channel, int top) {
    const int side = cell_side(channel->height, channel->elevation_deg), zone = zone_of(channel, top, side);
    int bottom = top;
    while (bottom < channel->height && zone_of(channel, bottom, side) == zone)
        bottom = MIN(bottom + side, channel->height);
    return (globe_band){bottom, fmax(latitude_deg_at(channel, top), -latitude_deg_at(channel, bottom)),
                        abs(zone) == POLAR_ZONE};
}

int globe_sector_width(const rig_channel *channel, int sectors) {
    const double width = channel->width * 360 / (channel->azimuth_deg[1] - channel->azimuth_deg[0]) / sectors;
    return width < 4 * BLOCK ? MAX((int)width, 1) : (int)(width + 1e-6) / BLOCK * BLOCK;
}

int globe_row_width(const rig_channel *channel, int row) {
    if (!channel->is_pinched)
        return GLOBE_FULL_ROW;
    const int side = cell_side(channel->height, channel->elevation_deg), first = row / side * side;
    const double top_deg = latitude_deg_at(channel, first),
                 bottom_deg = latitude_deg_at(channel, first + side);
    if (top_deg >= 90 || bottom_deg <= -90)
        return GLOBE_FULL_ROW;
    const int width = (int)ceil(GLOBE_FULL_ROW * cos(radians(CLAMP(0, bottom_deg, top_deg))));
    return width > WIDEST_PINCHED_ROW ? GLOBE_FULL_ROW : MAX(width, NARROWEST_ROW);
}

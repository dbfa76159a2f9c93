#include "slave/room/tiles.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static bool within(uint32_t value, uint32_t limit) {
    return value >= 1 && value <= limit;
}

/* What the tiles so far have left of the view's arrays. */
typedef struct stock {
    const view_vertex *vertices;
    const uint32_t *indices;
    size_t vertex_count, triangle_count;
} stock;

static bool read_tile(tile *tile, const View__Tile *message, stock *stock) {
    if (message->vertex_count > stock->vertex_count || message->triangle_count > stock->triangle_count ||
        message->n_axes != 9 || message->n_eye_offset != 3 || !within(message->width, VIEW_TILE_LIMIT) ||
        !within(message->height, VIEW_TILE_LIMIT))
        return false;
    tile->vertex_count = message->vertex_count, tile->triangle_count = message->triangle_count;
    for (size_t i = 0; i < 3 * tile->triangle_count; i++)
        if (stock->indices[i] >= tile->vertex_count)
            return false;

    tile->vertices = duplicate(stock->vertices, tile->vertex_count * sizeof *tile->vertices);
    tile->triangles = duplicate(stock->indices, tile->triangle_count * sizeof *tile->triangles);
    stock->vertices += tile->vertex_count, stock->vertex_count -= tile->vertex_count;
    stock->indices += 3 * tile->triangle_count, stock->triangle_count -= tile->triangle_count;
    tile->eye_side = message->eye_side, tile->colours = message->colours, tile->use = message->use;
    tile->border = message->border;
    memcpy(tile->axes, message->axes, sizeof tile->axes);
    memcpy(tile->eye_offset, message->eye_offset, sizeof tile->eye_offset);
    tile->width = tile->full_size[0] = (int)message->width;
    tile->height = tile->full_size[1] = (int)message->height;
    return true;
}

bool tiles_read(tiles *tiles, const bundle *view, error *error) {
    *tiles = (struct tiles){0};
    View__View *message = bundle_message(view, view->count - 1, &view__view__descriptor);
    bool sound = message && within(message->width, INT16_MAX) && within(message->height, INT16_MAX) &&
                 within(message->samples, 64) && message->pixel_rad > 0;
    if (sound) {
        *tiles = (struct tiles){.width = (int)message->width,
                                .height = (int)message->height,
                                .samples = (int)message->samples,
                                .pixel_rad = message->pixel_rad,
                                .scale = 1,
                                .has_gaps = message->has_gaps,
                                .is_globe = message->is_globe,
                                .count = message->n_tiles,
                                .tiles = allocate(message->n_tiles, sizeof(tile))};
        stock stock;
        stock.vertices = bundle_records(view, message->vertices, sizeof(view_vertex), &stock.vertex_count);
        stock.indices = bundle_records(view, message->indices, 3 * sizeof(uint32_t), &stock.triangle_count);
        sound = stock.vertices && stock.indices;
        for (size_t i = 0; sound && i < tiles->count; i++)
            sound = read_tile(&tiles->tiles[i], message->tiles[i], &stock);
    }
    view__view__free_unpacked(message, NULL);
    return sound || fail(error, "the channel's view is malformed; run the same release on master and slave");
}

void tiles_clear(tiles *tiles) {
    for (size_t i = 0; i < tiles->count; i++)
        free(tiles->tiles[i].vertices), free(tiles->tiles[i].triangles);
    free(tiles->tiles);
    *tiles = (struct tiles){0};
}

void tiles_scale(tiles *tiles, int width, int height, int largest[2]) {
    tiles->scale = glm_clamp(
        glm_max((float)width / (float)tiles->width, (float)height / (float)tiles->height), 1e-3f, 1);
    largest[0] = largest[1] = 1;
    for (tile *tile = tiles->tiles; tile < tiles->tiles + tiles->count; tile++) {
        tile->width = (int)ceilf((float)tile->full_size[0] * tiles->scale);
        tile->height = (int)ceilf((float)tile->full_size[1] * tiles->scale);
        largest[0] = tile->width > largest[0] ? tile->width : largest[0];
        largest[1] = tile->height > largest[1] ? tile->height : largest[1];
    }
}

static void turn(dquat rotation, const float from[3], float to[3]) {
    dvec3_to_floats(dquat_rotate(rotation, dvec3_from_floats(from)), to);
}

bool tile_is_used(const tile *tile, const frame *frame) {
    return tile->use != (frame->tracked >= 1 ? VIEW__USE__UNTRACKED : VIEW__USE__TRACKED);
}

lens tiles_fit(const tiles *tiles, const tile *tile, const frame *frame, vec3 *rays) {
    const dquat world_from_room = frame->camera.rotation;
    const dvec3 eye = dvec3_add(frame->eye_offset,
                                dvec3_lerp(dvec3_from_floats(tile->eye_offset),
                                           dvec3_scale(frame->eye_span, tile->eye_side), frame->tracked));
    lens lens = {.low = {INFINITY, INFINITY},
                 .high = {-INFINITY, -INFINITY},
                 .texels = {tile->width, tile->height},
                 .pixel_rad = tiles->pixel_rad / tiles->scale,
                 .eye_side = tile->eye_side};
    turn(world_from_room, tile->axes[0], lens.right);
    turn(world_from_room, tile->axes[1], lens.up);
    turn(world_from_room, tile->axes[2], lens.forward);
    dvec3_to_floats(dquat_rotate(world_from_room, eye), lens.eye);

    for (size_t i = 0; i < tile->vertex_count; i++) {
        const float *point = tile->vertices[i].point;
        turn(world_from_room, point, rays[i]);
        glm_vec3_muladds(lens.eye, -point[3], rays[i]);
        const float depth = glm_max(glm_vec3_dot(rays[i], lens.forward), 1e-4f);
        const float tangents[] = {glm_vec3_dot(rays[i], lens.right) / depth,
                                  glm_vec3_dot(rays[i], lens.up) / depth};
        for (int axis = 0; axis < 2; axis++) {
            lens.low[axis] = glm_min(lens.low[axis], tangents[axis]);
            lens.high[axis] = glm_max(lens.high[axis], tangents[axis]);
        }
    }
    /* Any tile of a scaled picture may end just past a pixel's middle, which must not be mixed with the texel
     * beyond. */
    const float border = glm_max((float)tile->border, tiles->scale < 1 ? 0.5f : 0);
    for (int axis = 0; axis < 2; axis++) {
        const float texel =
            (lens.high[axis] - lens.low[axis]) / glm_max((float)lens.texels[axis] - 2 * border, 1);
        lens.low[axis] -= border * texel, lens.high[axis] += border * texel;
        /* The tile of a single point still needs a frustum. */
        lens.high[axis] = glm_max(lens.high[axis], lens.low[axis] + 1e-5f * (1 + fabsf(lens.low[axis])));
    }
    return lens;
}

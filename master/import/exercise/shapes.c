#include "master/import/exercise/shapes.h"

#include <glib.h>

#include "common/memory.h"
#include "common/scene.h"

#define LOFT_LIMIT 12
#define STATION_LIMIT 6

typedef enum coat { OWN = 1, PALE, GREY, DARK, DECK } coat;

/* A cross-section: a trapezium about the loft's line. In thousandths of the shape's length. */
typedef struct station {
    int16_t x, low_half, high_half, low, high;
} station;

/* Stations from aft forwards. */
typedef struct loft {
    coat sides, top;
    station stations[STATION_LIMIT];
    int16_t y;
} loft;

#define BLOCK(sides, top, aft, fore, half, low, high)                                                        \
    {                                                                                                        \
        sides, top, {                                                                                        \
            {aft, half, half, low, high}, {                                                                  \
                fore, half, half, low, high                                                                  \
            }                                                                                                \
        }                                                                                                    \
    }
#define TOWER(sides, aft, fore, low_half, high_half, low, high)                                              \
    {                                                                                                        \
        sides, sides, {                                                                                      \
            {aft, low_half, high_half, low, high}, {                                                         \
                fore, low_half, high_half, low, high                                                         \
            }                                                                                                \
        }                                                                                                    \
    }
#define HULL(top, half, deck)                                                                                \
    {                                                                                                        \
        OWN, top, {                                                                                          \
            {-500, (half)*6 / 10, (half)*9 / 10, -10, deck}, {-380, half, half, -10, deck},                  \
                {260, half, half, -10, deck}, {400, (half)*4 / 10, (half)*7 / 10, -10, (deck) + 8}, {        \
                500, 0, 3, (deck) + 8, (deck) + 16                                                           \
            }                                                                                                \
        }                                                                                                    \
    }
#define AFT_HOUSE                                                                                            \
    BLOCK(PALE, PALE, -430, -330, 58, 45, 118), BLOCK(DARK, PALE, -400, -328, 72, 118, 130),                 \
        TOWER(OWN, -475, -438, 20, 14, 45, 145)

static const struct {
    shape_facts facts;
    loft lofts[LOFT_LIMIT];
} shapes[] = {
    [SHAPE_SHIP] = {{50, SCENE_SYMBOL_WEDGE},
                    {HULL(DECK, 95, 55), BLOCK(PALE, PALE, -120, 220, 72, 55, 115),
                     BLOCK(DARK, PALE, 40, 200, 62, 115, 140), TOWER(OWN, -80, -10, 28, 20, 115, 175),
                     TOWER(PALE, 90, 104, 8, 3, 140, 240)}},
    [SHAPE_CARGO] = {{160, SCENE_SYMBOL_WEDGE},
                     {HULL(DECK, 76, 45), AFT_HOUSE, BLOCK(GREY, GREY, -300, -170, 68, 45, 95),
                      BLOCK(OWN, OWN, -158, -28, 68, 45, 104), BLOCK(PALE, PALE, -16, 114, 68, 45, 88),
                      BLOCK(GREY, GREY, 126, 256, 68, 45, 96)}},
    [SHAPE_TANKER] = {{200, SCENE_SYMBOL_WEDGE},
                      {HULL(DECK, 84, 45), AFT_HOUSE, BLOCK(GREY, GREY, -330, 360, 9, 45, 55),
                       BLOCK(GREY, GREY, -20, 20, 74, 45, 58), TOWER(PALE, 420, 428, 5, 2, 55, 115)}},
    [SHAPE_FERRY] = {{110, SCENE_SYMBOL_WEDGE},
                     {HULL(DECK, 88, 55), BLOCK(PALE, PALE, -400, 270, 82, 55, 80),
                      BLOCK(DARK, DARK, -390, 262, 80, 80, 92), BLOCK(PALE, PALE, -380, 255, 82, 92, 116),
                      BLOCK(DARK, PALE, 130, 235, 78, 116, 132), TOWER(OWN, -260, -160, 34, 22, 116, 185)}},
    [SHAPE_BOAT] = {{18, SCENE_SYMBOL_WEDGE},
                    {HULL(DECK, 150, 75), BLOCK(PALE, PALE, -90, 200, 100, 75, 150),
                     BLOCK(DARK, PALE, -40, 170, 90, 150, 200), TOWER(PALE, 20, 40, 10, 4, 200, 340)}},
    [SHAPE_WARSHIP] =
        {{135, SCENE_SYMBOL_WEDGE},
         {HULL(DECK, 60, 40),
          TOWER(GREY, -330, -170, 52, 44, 40, 80),
          TOWER(GREY, -170, 200, 52, 46, 40, 68),
          TOWER(GREY, 60, 185, 46, 40, 68, 92),
          BLOCK(DARK, GREY, 120, 183, 41, 92, 100),
          {GREY,
           GREY,
           {{62, 22, 20, 92, 94}, {84, 22, 5, 92, 195}, {96, 22, 5, 92, 195}, {118, 22, 20, 92, 94}}},
          TOWER(DARK, 87, 92, 3, 1, 195, 245),
          BLOCK(DARK, DARK, 87, 92, 36, 168, 172),
          TOWER(GREY, -95, -20, 26, 17, 68, 116),
          TOWER(GREY, -205, -180, 14, 5, 80, 150),
          TOWER(GREY, 285, 325, 18, 11, 42, 66),
          BLOCK(DARK, DARK, 325, 375, 2, 56, 60)}},
    [SHAPE_CARRIER] =
        {{300, SCENE_SYMBOL_WEDGE},
         {{OWN,
           OWN,
           {{-480, 45, 60, -5, 50}, {-350, 62, 76, -5, 50}, {250, 58, 72, -5, 50}, {480, 0, 28, 25, 50}}},
          {GREY,
           DECK,
           {{-500, 62, 66, 50, 58},
            {-380, 100, 112, 50, 58},
            {170, 100, 112, 50, 58},
            {270, 58, 62, 50, 58},
            {500, 36, 38, 50, 58}}},
          BLOCK(PALE, PALE, -480, 480, 2, 58, 59),
          {GREY, GREY, {{-140, 17, 15, 58, 112}, {-30, 17, 15, 58, 112}}, -88},
          {DARK, GREY, {{-100, 19, 19, 112, 120}, {-26, 19, 19, 112, 120}}, -88},
          {GREY, GREY, {{-84, 6, 2, 120, 190}, {-74, 6, 2, 120, 190}}, -88}}},
    [SHAPE_SUBMARINE] =
        {{75, SCENE_SYMBOL_WEDGE},
         {{OWN,
           DARK,
           {{-500, 2, 2, -22, -18}, {-280, 48, 22, -55, 20}, {400, 50, 24, -58, 24}, {500, 12, 8, -28, -10}}},
          {DARK, DARK, {{90, 4, 3, 20, 96}, {140, 16, 12, 20, 100}, {230, 12, 8, 20, 100}}},
          BLOCK(DARK, DARK, -470, -425, 3, -60, 48)}},
    [SHAPE_AIRCRAFT] =
        {{20, SCENE_SYMBOL_DART},
         {{GREY,
           GREY,
           {{-500, 40, 34, -24, 24}, {-100, 62, 40, -42, 38}, {240, 40, 24, -38, 34}, {500, 2, 2, -16, -12}}},
          {OWN, OWN, {{-250, 360, 360, -4, 4}, {-170, 360, 360, -4, 4}, {170, 40, 40, -8, 8}}},
          {OWN, OWN, {{-500, 180, 180, -3, 3}, {-455, 180, 180, -3, 3}, {-320, 40, 40, -4, 4}}},
          {OWN, OWN, {{-490, 6, 2, 24, 200}, {-420, 6, 2, 24, 200}, {-240, 6, 6, 24, 34}}},
          {DARK, DARK, {{120, 22, 18, 30, 38}, {240, 24, 12, 28, 70}, {350, 14, 10, 10, 18}}}}},
    [SHAPE_HELICOPTER] =
        {{18, SCENE_SYMBOL_DART},
         {{OWN,
           OWN,
           {{-500, 8, 8, 26, 46}, {-120, 22, 20, -4, 52}, {-20, 70, 52, -75, 62}, {260, 70, 48, -75, 55}}},
          {DARK, DARK, {{260, 70, 48, -75, 55}, {390, 30, 20, -62, -28}}},
          TOWER(OWN, -500, -450, 6, 3, 46, 150),
          TOWER(GREY, 20, 190, 36, 18, 55, 108),
          BLOCK(DARK, DARK, -300, 500, 14, 108, 113),
          BLOCK(DARK, DARK, 86, 114, 400, 113, 118)}},
    [SHAPE_MISSILE] = {{5, SCENE_SYMBOL_DART},
                       {{PALE, PALE, {{-500, 30, 30, -30, 30}, {340, 30, 30, -30, 30}, {500, 2, 2, -2, 2}}},
                        {OWN, OWN, {{-490, 130, 130, -3, 3}, {-290, 30, 30, -3, 3}}},
                        {OWN, OWN, {{-490, 3, 3, -130, 130}, {-290, 3, 3, -30, 30}}}}},
    [SHAPE_VEHICLE] =
        {{7, SCENE_SYMBOL_WEDGE},
         {BLOCK(DARK, DARK, -450, 430, 200, 0, 110),
          {OWN, OWN, {{-500, 190, 170, 110, 290}, {260, 190, 170, 110, 290}, {500, 190, 180, 110, 160}}},
          TOWER(GREY, -180, 120, 110, 80, 290, 380)}},
    [SHAPE_MARK] = {{4, SCENE_SYMBOL_DIAMOND},
                    {{OWN,
                      OWN,
                      {{-500, 200, 200, -100, 250},
                       {-200, 500, 500, -100, 250},
                       {200, 500, 500, -100, 250},
                       {500, 200, 200, -100, 250}}},
                     TOWER(OWN, -130, 130, 220, 60, 250, 1300)}},
    [SHAPE_DOT] = {{1, SCENE_SYMBOL_DISC}, {{0}}},
};

shape_facts shape_facts_of(shape_kind kind) {
    return shapes[kind].facts;
}

/* Anticlockwise from the low right, seen from ahead. */
static dvec3 corner_of(const loft *loft, const station *station, int corner) {
    const bool is_high = corner == 2 || corner == 3, is_left = corner == 1 || corner == 2;
    const int half = is_high ? station->high_half : station->low_half;
    return (dvec3){station->x, loft->y + (is_left ? half : -half), is_high ? station->high : station->low};
}

static void add_face(model_mesh *mesh, const dvec3 corners[4], colour colour) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++, mesh->vertex_count++) {
        dvec3_to_floats(corners[order[i]], mesh->positions[mesh->vertex_count]);
        mesh->colours[mesh->vertex_count] = colour;
        mesh->indices[mesh->index_count++] = (uint32_t)mesh->vertex_count;
    }
}

static void add_loft(model_mesh *mesh, const loft *loft, const colour *coats) {
    const station *last = loft->stations;
    for (; last + 1 < loft->stations + STATION_LIMIT && (last[1].high_half || last[1].high); last++)
        for (int side = 0; side < 4; side++)
            add_face(mesh,
                     (dvec3[]){corner_of(loft, last, side), corner_of(loft, last, (side + 1) % 4),
                               corner_of(loft, last + 1, (side + 1) % 4), corner_of(loft, last + 1, side)},
                     coats[side == 2 ? loft->top : loft->sides]);
    for (int end = 0; end < 2; end++) {
        dvec3 corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = corner_of(loft, end ? last : loft->stations, end ? i : 3 - i);
        add_face(mesh, corners, coats[loft->sides]);
    }
}

model shape_make(shape_kind kind, double length_m, colour colour, dvec3 *low, dvec3 *high) {
    const struct colour coats[] = {[OWN] = {colour.r, colour.g, colour.b, 255},
                                   [PALE] = {236, 238, 236, 255},
                                   [GREY] = {164, 173, 181, 255},
                                   [DARK] = {36, 44, 54, 255},
                                   [DECK] = {104, 112, 118, 255}};
    const size_t most = (size_t)LOFT_LIMIT * 4 * STATION_LIMIT * 6;
    model_mesh mesh = {.positions = allocate(most, sizeof *mesh.positions),
                       .colours = allocate(most, sizeof *mesh.colours),
                       .indices = allocate(most, sizeof *mesh.indices),
                       .colour = {255, 255, 255, 255},
                       .gloss = 0.2f,
                       .image = -1};
    for (size_t i = 0; i < LOFT_LIMIT && shapes[kind].lofts[i].sides; i++)
        add_loft(&mesh, &shapes[kind].lofts[i], coats);
    *low = *high = (dvec3){0};
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const dvec3 point = dvec3_scale(dvec3_from_floats(mesh.positions[i]), length_m / 1000);
        dvec3_to_floats(point, mesh.positions[i]);
        *low = dvec3_min(*low, point), *high = dvec3_max(*high, point);
    }
    return (model){.mesh_count = 1, .meshes = duplicate(&mesh, sizeof mesh)};
}

/* The passenger decks, bridge and funnel. */
#include "common/memory.h"
#include "configs/ferry/ferry.h"

#define FRONT_SQUARENESS 2.9
#define FRONT_COLUMNS 16

/* One storey: straight sides from `aft` to `shoulder`, then a rounded front that leans back by `rake`. */
typedef struct tier {
    double aft, shoulder, front, half_width, floor, rake;
    double window_width, window_height, window_pitch;
    paint roof;
    bool railed;
} tier;

static const tier tiers[] = {
    {HOUSE_AFT, 31, 51, HALF_BEAM, UPPER_DECK, 1.9, 1.7, 1.3, 2.3, DECK_BLUE, false},
    {-10, 19, 19, 7.9, BOAT_DECK, 0, 1.0, 1.0, 2.4, DECK_BLUE, false},
    {19, 31, 49.1, HALF_BEAM, BOAT_DECK, 1.9, 2.1, 1.5, 2.3, DECK_BLUE, false},
    {-5, 19, 19, 7.9, BOAT_DECK + STOREY, 0, 1.0, 1.0, 2.4, DECK_BLUE, false},
    {19, 31, 47.2, HALF_BEAM, BOAT_DECK + STOREY, 1.9, 0.9, 0.9, 2.3, DECK_BLUE, true},
    {23, 36, 42.5, 7.0, SUN_DECK, -0.7, 1.5, 1.25, 1.7, WHITE, false},
};

/* `u` runs round the front from the side to the centreline, and `v` from floor to roof. */
static dvec3 front_point(const void *shape, double u, double v) {
    const tier *tier = shape;
    const dvec3 curve = squircle(u * M_PI_2, FRONT_SQUARENESS);
    return (dvec3){blend(tier->shoulder, tier->front - tier->rake * v, curve.y), tier->half_width * curve.x,
                   tier->floor + STOREY * v};
}

static dvec3 roof_point(const void *tier, double u, double v) {
    dvec3 point = front_point(tier, u, 1);
    point.y *= v;
    return point;
}

typedef struct front_window {
    const tier *tier;
    double from_u, to_u;
} front_window;

static dvec3 front_window_point(const void *shape, double u, double v) {
    const front_window *window = shape;
    tier outer = *window->tier;
    outer.front += 1.5 * PROUD, outer.half_width += 1.5 * PROUD;
    return front_point(&outer, blend(window->from_u, window->to_u, u),
                       0.56 + (v - 0.5) * outer.window_height / STOREY);
}

static void make_front(workshop *shop, const tier *tier) {
    shape_surface(shop, WHITE, front_point, tier, 2 * FRONT_COLUMNS, 1);
    shape_surface(shop, tier->roof, roof_point, tier, 2 * FRONT_COLUMNS, 1);
    const double girth = 0.88 * (tier->half_width + tier->front - tier->shoulder);
    const int count = (int)(girth / tier->window_pitch);
    const double half = tier->window_width / tier->window_pitch / 2;
    for (int i = 0; i < count; i++)
        shape_surface(shop, GLASS, front_window_point,
                      &(front_window){tier, (i + 0.5 - half) / count, (i + 0.5 + half) / count}, 3, 1);

    dvec3 edge[FRONT_COLUMNS + 1];
    for (int i = 0; i <= FRONT_COLUMNS; i++) {
        edge[i] = front_point(tier, (double)i / FRONT_COLUMNS, 1);
        if (i)
            shape_tube(shop, WHITE, edge[i - 1], edge[i], 0.075);
    }
    if (tier->railed)
        shape_railing(shop, WHITE, edge, COUNT_OF(edge));
}

static void make_windows(workshop *shop, const tier *tier, dvec3 from, dvec3 to) {
    const dvec3 run = dvec3_sub(to, from);
    const int count = (int)(dvec3_length(run) / tier->window_pitch);
    from.z = to.z = tier->floor + 0.56 * STOREY;
    for (int i = 0; i < count; i++)
        shape_pane(shop, GLASS, dvec3_lerp(from, to, (i + 0.5) / count),
                   dvec3_scale(dvec3_unit(run), tier->window_width / 2),
                   (dvec3){0, 0, tier->window_height / 2}, 0.2);
}

static void make_tier(workshop *shop, const tier *tier) {
    const double aft = tier->aft, shoulder = tier->shoulder, side = tier->half_width;
    const double floor = tier->floor, top = floor + STOREY;
    shape_polygon(
        shop, WHITE,
        (dvec3[]){{aft, side, floor}, {shoulder, side, floor}, {shoulder, side, top}, {aft, side, top}}, 4);
    shape_polygon(shop, WHITE,
                  (dvec3[]){{aft, 0, floor}, {aft, side, floor}, {aft, side, top}, {aft, 0, top}}, 4);
    shape_polygon(shop, tier->roof,
                  (dvec3[]){{aft, 0, top}, {shoulder, 0, top}, {shoulder, side, top}, {aft, side, top}}, 4);
    shape_tube(shop, WHITE, (dvec3){aft, side, top}, (dvec3){shoulder, side, top}, 0.075);
    make_windows(shop, tier, (dvec3){aft + 1, side + PROUD, 0}, (dvec3){shoulder, side + PROUD, 0});
    make_windows(shop, tier, (dvec3){aft - PROUD, 0, 0}, (dvec3){aft - PROUD, side - 0.6, 0});
    if (tier->front > shoulder)
        make_front(shop, tier);
}

static void make_bridge_wing(workshop *shop) {
    const double tip = 13, floor = SUN_DECK + 0.1, top = SUN_DECK + STOREY, sill = floor + 1.5;
    shape_box(shop, WHITE, (dvec3){32, 6.5, floor}, (dvec3){36.4, tip, top - 0.1});
    shape_box(shop, WHITE, (dvec3){31.6, 6.4, top - 0.15}, (dvec3){36.9, tip + 0.4, top + 0.12});
    shape_prism(shop, WHITE,
                (dvec3[]){{32.6, 11.4, floor}, {32.6, tip - 0.2, floor}, {32.6, 11.4, floor - 1.3}}, 3,
                (dvec3){3.2, 0, 0});
    for (int i = 0; i < 3; i++) {
        const dvec3 up = {0, 0, 0.62};
        shape_pane(shop, GLASS, (dvec3){32.8 + i * 1.4, tip + PROUD, sill}, (dvec3){0.62, 0, 0}, up, 0.1);
        shape_pane(shop, GLASS, (dvec3){36.4 + PROUD, 8.3 + i * 1.8, sill}, (dvec3){0, 0.82, 0}, up, 0.1);
        shape_pane(shop, GLASS, (dvec3){32 - PROUD, 8.3 + i * 1.8, sill}, (dvec3){0, 0.82, 0}, up, 0.1);
    }
}

typedef struct funnel_band {
    double from, to;
    paint paint;
} funnel_band;

static dvec3 funnel_point(const void *shape, double u, double v) {
    const funnel_band *band = shape;
    const dvec3 curve = squircle(2 * M_PI * u, 3.2);
    const double height = blend(band->from, band->to, v);
    return (dvec3){blend(5.5, 1.2, height) + blend(7.5, 4.4, height) * curve.x,
                   blend(3.7, 2.4, height) * curve.y, SUN_DECK + height * (8.6 - 0.7 * curve.x)};
}

static dvec3 funnel_top_point(const void *band, double u, double v) {
    return dvec3_lerp(dvec3_lerp(funnel_point(band, 0, 1), funnel_point(band, 0.5, 1), 0.5),
                      funnel_point(band, u, 1), v);
}

static void make_funnel(workshop *shop) {
    static const funnel_band bands[] = {{0, 0.45, NAVY},     {0.45, 0.49, WHITE}, {0.49, 0.67, ORANGE},
                                        {0.67, 0.71, WHITE}, {0.71, 0.9, NAVY},   {0.9, 1, BLACK}};
    for (size_t i = 0; i < COUNT_OF(bands); i++)
        shape_surface(shop, bands[i].paint, funnel_point, &bands[i], 48, 2);
    shape_surface(shop, BLACK, funnel_top_point, &bands[COUNT_OF(bands) - 1], 48, 1);
    shop->mirrored = true;
    for (int i = 0; i < 3; i++)
        shape_tube(shop, STEEL, (dvec3){3.4 - i * 1.9, 0.9, SUN_DECK + 7.5},
                   (dvec3){2.5 - i * 1.9, 0.9, SUN_DECK + 9.9 + i * 0.3}, 0.48);
    shop->mirrored = false;
}

void make_superstructure(workshop *shop) {
    const double side = HALF_BEAM - 0.05, between = BOAT_DECK + STOREY;
    shop->mirrored = true;
    for (size_t i = 0; i < COUNT_OF(tiers); i++)
        make_tier(shop, &tiers[i]);
    make_bridge_wing(shop);
    shape_railing(shop, WHITE,
                  (dvec3[]){{HOUSE_AFT, 0, BOAT_DECK}, {HOUSE_AFT, side, BOAT_DECK}, {19, side, BOAT_DECK}},
                  3);
    shape_railing(shop, WHITE, (dvec3[]){{-10, 0, between}, {-10, 7.9, between}, {-5, 7.9, between}}, 3);
    shape_railing(shop, WHITE,
                  (dvec3[]){{-5, 0, SUN_DECK},
                            {-5, 7.9, SUN_DECK},
                            {19, 7.9, SUN_DECK},
                            {19, side, SUN_DECK},
                            {31, side, SUN_DECK}},
                  5);
    shop->mirrored = false;
    make_funnel(shop);
}

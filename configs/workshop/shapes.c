#include "configs/workshop/workshop.h"

#define RAILING_HEIGHT 1.1
#define STANCHION_SPACING 1.6

double blend(double from, double to, double fraction) {
    return from + (to - from) * fraction;
}

double ease(double from, double to, double value) {
    return eased((value - from) / (to - from));
}

dvec3 squircle(double angle_rad, double squareness) {
    const double x = cos(angle_rad), y = sin(angle_rad);
    return dvec3_scale((dvec3){x, y, 0},
                       pow(pow(fabs(x), squareness) + pow(fabs(y), squareness), -1 / squareness));
}

workshop workshop_open(double fineness) {
    workshop shop = {.fineness = fineness, .placement.rotation = DQUAT_IDENTITY};
    for (int i = 0; i < PAINT_COUNT; i++) {
        shop.vertices[i] = g_array_new(false, false, sizeof(workshop_vertex));
        shop.indices[i] = g_array_new(false, false, sizeof(guint));
    }
    return shop;
}

void workshop_place(workshop *shop, dvec3 position, double yaw_deg) {
    shop->placement = (pose){position, dquat_about((dvec3){0, 0, 1}, radians(yaw_deg))};
}

/* A mirrored vertex is stored just after its twin. Returns the index of the first. */
static guint add_vertex(workshop *shop, paint paint, dvec3 position, dvec3 normal) {
    const guint index = shop->vertices[paint]->len;
    workshop_vertex vertex;
    dvec3_to_floats(pose_apply(shop->placement, position), vertex.position);
    dvec3_to_floats(dquat_rotate(shop->placement.rotation, dvec3_unit(normal)), vertex.normal);
    g_array_append_val(shop->vertices[paint], vertex);
    if (shop->mirrored) {
        vertex.position[1] *= -1, vertex.normal[1] *= -1;
        g_array_append_val(shop->vertices[paint], vertex);
    }
    return index;
}

/* The corners count the shape's own vertices, of which `first` is the index of the first. */
static void add_triangle(workshop *shop, paint paint, guint first, guint a, guint b, guint c) {
    const guint stride = shop->mirrored ? 2 : 1;
    a = first + a * stride, b = first + b * stride, c = first + c * stride;
    const guint corners[] = {a, b, c, a + 1, c + 1, b + 1};
    g_array_append_vals(shop->indices[paint], corners, 3 * stride);
}

static guint divisions(const workshop *shop, int count) {
    return count == 1 ? 1 : (guint)ceil(count * shop->fineness);
}

/* Taken just inside the edges, where a surface may close to a point. */
static dvec3 surface_normal(surface *point, const void *shape, double u, double v) {
    const double step = 1e-4;
    u = blend(2 * step, 1 - 2 * step, u), v = blend(2 * step, 1 - 2 * step, v);
    return dvec3_cross(dvec3_sub(point(shape, u + step, v), point(shape, u - step, v)),
                       dvec3_sub(point(shape, u, v + step), point(shape, u, v - step)));
}

void shape_surface(workshop *shop, paint paint, surface *point, const void *shape, int columns, int rows) {
    const guint across = divisions(shop, columns), up = divisions(shop, rows);
    const guint first = shop->vertices[paint]->len;
    for (guint row = 0; row <= up; row++)
        for (guint column = 0; column <= across; column++) {
            const double u = (double)column / across, v = (double)row / up;
            add_vertex(shop, paint, point(shape, u, v), surface_normal(point, shape, u, v));
            if (row == up || column == across)
                continue;
            const guint here = row * (across + 1) + column, above = here + across + 1;
            add_triangle(shop, paint, first, here, here + 1, above + 1);
            add_triangle(shop, paint, first, here, above + 1, above);
        }
}

void shape_polygon(workshop *shop, paint paint, const dvec3 *corners, size_t count) {
    dvec3 normal = {0};
    for (size_t i = 2; i < count; i++)
        normal = dvec3_add(normal,
                           dvec3_cross(dvec3_sub(corners[i - 1], *corners), dvec3_sub(corners[i], *corners)));
    const guint first = shop->vertices[paint]->len;
    for (guint i = 0; i < count; i++) {
        add_vertex(shop, paint, corners[i], normal);
        if (i >= 2)
            add_triangle(shop, paint, first, 0, i - 1, i);
    }
}

void shape_prism(workshop *shop, paint paint, const dvec3 *corners, size_t count, dvec3 sweep) {
    dvec3 *far = g_new(dvec3, count);
    for (size_t i = 0; i < count; i++) {
        const dvec3 next = corners[(i + 1) % count];
        far[i] = dvec3_add(corners[i], sweep);
        shape_polygon(shop, paint, (dvec3[]){corners[i], next, dvec3_add(next, sweep), far[i]}, 4);
    }
    shape_polygon(shop, paint, corners, count);
    shape_polygon(shop, paint, far, count);
    g_free(far);
}

void shape_box(workshop *shop, paint paint, dvec3 low, dvec3 high) {
    const dvec3 base[] = {low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}};
    shape_prism(shop, paint, base, 4, (dvec3){0, 0, high.z - low.z});
}

void shape_pane(workshop *shop, paint paint, dvec3 centre, dvec3 right, dvec3 up, double corner_m) {
    const guint steps = divisions(shop, 3), count = 4 * (steps + 1);
    const double across = corner_m / dvec3_length(right), high = corner_m / dvec3_length(up);
    dvec3 *corners = g_new(dvec3, count);
    for (guint i = 0; i < count; i++) {
        const guint quarter = i / (steps + 1);
        const double angle = M_PI_2 * (i - quarter) / steps;
        const double x = (quarter % 3 ? across - 1 : 1 - across) + across * cos(angle);
        const double y = (quarter / 2 ? high - 1 : 1 - high) + high * sin(angle);
        corners[i] = dvec3_add(centre, dvec3_add(dvec3_scale(right, x), dvec3_scale(up, y)));
    }
    shape_polygon(shop, paint, corners, count);
    g_free(corners);
}

typedef struct cone {
    dvec3 from, to, across, up;
    double from_radius, to_radius;
} cone;

static dvec3 cone_point(const void *shape, double u, double v) {
    const cone *cone = shape;
    const dvec3 outwards =
        dvec3_add(dvec3_scale(cone->across, cos(2 * M_PI * u)), dvec3_scale(cone->up, sin(2 * M_PI * u)));
    return dvec3_add(dvec3_lerp(cone->from, cone->to, v),
                     dvec3_scale(outwards, blend(cone->from_radius, cone->to_radius, v)));
}

void shape_cone(workshop *shop, paint paint, dvec3 from, dvec3 to, double from_radius, double to_radius) {
    const dvec3 along = dvec3_unit(dvec3_sub(to, from));
    const dvec3 across =
        dvec3_unit(dvec3_cross(along, fabs(along.z) < 0.9 ? (dvec3){0, 0, 1} : (dvec3){1, 0, 0}));
    const cone cone = {from, to, across, dvec3_cross(along, across), from_radius, to_radius};
    const double radius = fmax(from_radius, to_radius);
    const int sides = radius < 0.08 ? 5 : radius < 0.3 ? 8 : 14;
    shape_surface(shop, paint, cone_point, &cone, sides, 1);
    if (radius < 0.08)
        return; /* the ends are too small to see */

    const guint count = divisions(shop, sides);
    dvec3 *rim = g_new(dvec3, count);
    for (int end = 0; end < 2; end++) {
        for (guint i = 0; i < count; i++)
            rim[i] = cone_point(&cone, (double)i / count, end);
        shape_polygon(shop, paint, rim, count);
    }
    g_free(rim);
}

void shape_tube(workshop *shop, paint paint, dvec3 from, dvec3 to, double radius) {
    shape_cone(shop, paint, from, to, radius, radius);
}

typedef struct pod {
    dvec3 centre, radii;
    double squareness;
} pod;

static dvec3 pod_point(const void *shape, double u, double v) {
    const pod *pod = shape;
    const dvec3 ring = squircle(2 * M_PI * u, pod->squareness), profile = squircle(M_PI * v, pod->squareness);
    return dvec3_add(pod->centre, (dvec3){pod->radii.x * profile.x, pod->radii.y * profile.y * ring.x,
                                          pod->radii.z * profile.y * ring.y});
}

void shape_pod(workshop *shop, paint paint, dvec3 centre, dvec3 radii, double squareness) {
    const int count = dvec3_length(radii) < 1.5 ? 12 : 24;
    shape_surface(shop, paint, pod_point, &(pod){centre, radii, squareness}, count, count * 2 / 3);
}

void shape_railing(workshop *shop, paint paint, const dvec3 *path, size_t count) {
    for (size_t i = 0; i + 1 < count; i++) {
        for (int rail = 1; rail <= 3; rail++) {
            const dvec3 lift = {0, 0, RAILING_HEIGHT * rail / 3};
            shape_tube(shop, paint, dvec3_add(path[i], lift), dvec3_add(path[i + 1], lift),
                       rail == 3 ? 0.045 : 0.025);
        }
        const int bays = (int)ceil(dvec3_length(dvec3_sub(path[i + 1], path[i])) / STANCHION_SPACING);
        for (int bay = i ? 1 : 0; bay <= bays; bay++) {
            const dvec3 foot = dvec3_lerp(path[i], path[i + 1], (double)bay / bays);
            shape_tube(shop, paint, foot, dvec3_add(foot, (dvec3){0, 0, RAILING_HEIGHT}), 0.035);
        }
    }
}

#include "master/import/model/solids.h"

#include <glib.h>

#include "common/memory.h"

#define SIDES 32
#define FENCE_SIDES 96
#define ROUND_POSTS 12
#define GLOSS 0.35f

static GArray *corners_begin(void) {
    return g_array_new(false, false, sizeof(float[3]));
}

static void add_triangle(GArray *corners, dvec3 a, dvec3 b, dvec3 c) {
    if (dvec3_length(dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a))) == 0)
        return;
    float floats[3][3];
    dvec3_to_floats(a, floats[0]), dvec3_to_floats(b, floats[1]), dvec3_to_floats(c, floats[2]);
    g_array_append_vals(corners, floats, 3);
}

static void add_quad(GArray *corners, dvec3 a, dvec3 b, dvec3 c, dvec3 d) {
    add_triangle(corners, a, b, c);
    add_triangle(corners, a, c, d);
}

/* Takes over the corners. The compiler welds them, and finds the normals. */
static model corners_finish(GArray *corners, colour colour) {
    model_mesh mesh = {.vertex_count = corners->len,
                       .index_count = corners->len,
                       .positions = duplicate(corners->data, corners->len * sizeof(float[3])),
                       .indices = allocate(corners->len, sizeof(uint32_t)),
                       .colour = colour,
                       .gloss = GLOSS,
                       .image = -1,
                       .alpha = colour.a < 0xff ? MODEL_BLENDED : MODEL_OPAQUE};
    for (uint32_t i = 0; i < corners->len; i++)
        mesh.indices[i] = i;
    g_array_unref(corners);
    return (model){.mesh_count = 1, .meshes = duplicate(&mesh, sizeof mesh)};
}

/* A cross-section: a rectangle if it has four sides, and otherwise a circle. */
typedef struct ring {
    double half_x, half_y, z;
} ring;

static dvec3 ring_point(ring ring, int sides, int index) {
    index %= sides;
    if (sides == 4)
        return (dvec3){index % 3 ? -ring.half_x : ring.half_x, index / 2 ? -ring.half_y : ring.half_y,
                       ring.z};
    const double angle = 2 * M_PI * index / sides;
    return (dvec3){ring.half_x * cos(angle), ring.half_y * sin(angle), ring.z};
}

static void add_skin(GArray *corners, const ring *rings, size_t count, int sides) {
    for (const ring *ring = rings; ring + 1 < rings + count; ring++)
        for (int i = 0; i < sides; i++)
            add_quad(corners, ring_point(ring[0], sides, i), ring_point(ring[0], sides, i + 1),
                     ring_point(ring[1], sides, i + 1), ring_point(ring[1], sides, i));
}

model solid_box(dvec3 size, colour colour) {
    const ring rings[] = {{size.x / 2, size.y / 2, -size.z / 2}, {size.x / 2, size.y / 2, size.z / 2}};
    GArray *corners = corners_begin();
    add_skin(corners, rings, 2, 4);
    for (const ring *end = rings; end < rings + 2; end++)
        add_quad(corners, ring_point(*end, 4, 0), ring_point(*end, 4, end == rings ? 3 : 1),
                 ring_point(*end, 4, 2), ring_point(*end, 4, end == rings ? 1 : 3));
    return corners_finish(corners, colour);
}

model solid_cylinder(double radius, double length, colour colour) {
    const double top = length / 2;
    GArray *corners = corners_begin();
    add_skin(corners, (ring[]){{0, 0, -top}, {radius, radius, -top}, {radius, radius, top}, {0, 0, top}}, 4,
             SIDES);
    return corners_finish(corners, colour);
}

model solid_sphere(double radius, colour colour) {
    ring rings[SIDES / 2 + 1];
    for (int i = 0; i <= SIDES / 2; i++) {
        const double angle = 2 * M_PI * i / SIDES, across = i < SIDES / 2 ? radius * sin(angle) : 0;
        rings[i] = (ring){across, across, -radius * cos(angle)};
    }
    GArray *corners = corners_begin();
    add_skin(corners, rings, COUNT_OF(rings), SIDES);
    return corners_finish(corners, colour);
}

model solid_fence(dvec3 size, bool is_round, colour colour) {
    GArray *corners = corners_begin();
    add_skin(corners, (ring[]){{size.x / 2, size.y / 2, -size.z / 2}, {size.x / 2, size.y / 2, size.z / 2}},
             2, is_round ? FENCE_SIDES : 4);
    return corners_finish(corners, colour);
}

/* The bars lie inside the fence, so that the shape is never drawn larger than it is. */
model solid_frame(dvec3 size, bool is_round, double thickness, colour colour) {
    const double x = size.x / 2, y = size.y / 2, top = size.z / 2, inner_x = x - thickness,
                 inner_y = y - thickness;
    GArray *corners = corners_begin();
    for (int end = -1; end <= 1; end += 2) {
        const double outer_z = end * top, inner_z = end * (top - thickness);
        add_skin(corners,
                 (ring[]){{x, y, outer_z},
                          {inner_x, inner_y, outer_z},
                          {inner_x, inner_y, inner_z},
                          {x, y, inner_z},
                          {x, y, outer_z}},
                 5, is_round ? FENCE_SIDES : 4);
    }
    const int posts = is_round ? ROUND_POSTS : 4;
    const double half = thickness / 4;
    for (int post = 0; post < posts; post++) {
        const guint first = corners->len;
        add_skin(corners, (ring[]){{half, half, thickness - top}, {half, half, top - thickness}}, 2, 4);
        const dvec3 foot = ring_point((ring){x - 2 * half, y - 2 * half, 0}, posts, post);
        for (guint i = first; i < corners->len; i++) {
            float *corner = (float *)corners->data + 3 * (size_t)i;
            dvec3_to_floats(dvec3_add(dvec3_from_floats(corner), foot), corner);
        }
    }
    return corners_finish(corners, colour);
}

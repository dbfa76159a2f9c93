/* The excavator's URDF and the mesh of each link. An arm's X runs from its hinge to the next one, and a
 * positive angle raises it. */
#include "configs/excavator/excavator.h"

#define BOOM_M 4.6
#define STICK_M 2.5
#define BUCKET_M 1.25

/* A point of an arm's side view. */
static dvec3 side(double x, double z) {
    return (dvec3){x, 0, z};
}

static dvec3 at_y(dvec3 point, double y) {
    return (dvec3){point.x, y, point.z};
}

/* A convex outline in side view, filled from one Y to another. */
#define SLAB(shop, paint, from_y, to_y, ...)                                                                 \
    add_slab(shop, paint, from_y, to_y, (dvec3[]){__VA_ARGS__},                                              \
             sizeof((dvec3[]){__VA_ARGS__}) / sizeof(dvec3))

static void add_slab(workshop *shop, paint paint, double from_y, double to_y, dvec3 *outline, size_t count) {
    for (size_t i = 0; i < count; i++)
        outline[i].y = from_y;
    shape_prism(shop, paint, outline, count, (dvec3){0, to_y - from_y, 0});
}

static void add_pin(workshop *shop, paint paint, dvec3 at, double half_width, double radius) {
    shape_tube(shop, paint, at_y(at, -half_width), at_y(at, half_width), radius);
}

/* Round the outside of a track, for a fraction from 0 to 1. */
static dvec3 track_point(double fraction, double radius) {
    const double half = 1.45, arc = M_PI * 0.37, along = fmod(2 * fraction, 1) * (2 * half + arc);
    const double angle = fmax(along - 2 * half, 0) / 0.37, sign = fmod(fraction, 1) < 0.5 ? 1 : -1;
    return side(sign * (fmin(along, 2 * half) - half + radius * sin(angle)),
                0.42 + sign * radius * cos(angle));
}

static void make_tracks(workshop *shop) {
    enum { SHOES = 44 };
    shape_box(shop, BLACK, (dvec3){-0.85, -0.85, 0.4}, (dvec3){0.85, 0.85, 0.78});
    shape_tube(shop, STEEL, side(0, 0.78), side(0, 0.95), 0.65);
    shop->mirrored = true;
    for (int i = 0; i < SHOES; i++) {
        const double from = (double)i / SHOES, to = (i + 0.92) / SHOES, middle = (from + to) / 2;
        SLAB(shop, STEEL, 0.75, 1.27, track_point(from, 0.33), track_point(from, 0.37),
             track_point(middle, 0.42), track_point(to, 0.37), track_point(to, 0.33));
    }
    SLAB(shop, BLACK, 0.84, 1.17, side(-1.25, 0.24), side(1.25, 0.24), side(1.15, 0.6), side(-1.15, 0.6));
    for (int end = -1; end <= 1; end += 2) {
        shape_tube(shop, BLACK, (dvec3){end * 1.45, 0.88, 0.42}, (dvec3){end * 1.45, 1.14, 0.42}, 0.32);
        shape_tube(shop, YELLOW, (dvec3){end * 1.45, 1.14, 0.42}, (dvec3){end * 1.45, 1.22, 0.42}, 0.15);
    }
    for (int i = -2; i <= 2; i++)
        shape_tube(shop, STEEL, (dvec3){i * 0.45, 0.9, 0.19}, (dvec3){i * 0.45, 1.2, 0.19}, 0.1);
}

/* It has no panes: the room's screen is the glass. */
static void make_cab(workshop *shop) {
    const double aft = -0.35, front = 1.35, inner = 0.36, outer = 1.26, roof = 1.85;
    shape_box(shop, BLACK, (dvec3){aft, inner, 0.16}, (dvec3){front, outer, 0.26});
    shape_box(shop, YELLOW, (dvec3){aft, inner, 0.26}, (dvec3){aft + 0.06, outer, 1.05});
    SLAB(shop, YELLOW, inner - 0.02, outer + 0.02, side(aft - 0.03, roof), side(1.2, roof),
         side(1.08, roof + 0.09), side(aft + 0.04, roof + 0.09));
    for (int wall = 0; wall < 2; wall++) {
        const double y = wall ? outer - 0.035 : inner, far_y = y + 0.035;
        SLAB(shop, YELLOW, y, far_y, side(aft, 0.26), side(front - 0.04, 0.26), side(front - 0.04, 0.55),
             side(0.5, 0.95), side(aft, 0.95));
        SLAB(shop, BLACK, y, far_y, side(front - 0.04, 0.26), side(front, 0.26), side(front, 1),
             side(front - 0.04, 1));
        SLAB(shop, BLACK, y, far_y, side(front - 0.04, 1), side(front, 1), side(1.18, roof),
             side(1.14, roof));
        shape_box(shop, BLACK, (dvec3){aft, y, 0.95}, (dvec3){aft + 0.12, far_y, roof});
        shape_box(shop, BLACK, (dvec3){0.2, y, 0.95}, (dvec3){0.26, far_y, roof});

        const double hand = wall ? 1.11 : 0.51;
        shape_box(shop, STEEL, (dvec3){0.1, hand - 0.08, 0.26}, (dvec3){0.8, hand + 0.08, 0.78});
        shape_cone(shop, BLACK, (dvec3){0.72, hand, 0.78}, (dvec3){0.76, hand, 0.98}, 0.015, 0.03);
    }
    shape_box(shop, BLACK, (dvec3){0.15, 0.6, 0.26}, (dvec3){0.68, 1.02, 0.66});
    SLAB(shop, BLACK, 0.6, 1.02, side(0.08, 0.6), side(0.22, 0.6), side(0.1, 1.4), side(0, 1.4));
    shape_tube(shop, ORANGE, (dvec3){-0.15, 1.05, roof + 0.09}, (dvec3){-0.15, 1.05, roof + 0.26}, 0.08);
}

static void make_house(workshop *shop) {
    enum { ARC = 9 };
    dvec3 tail[ARC + 2] = {{-1.45, -1.26, 0.02}, {-1.45, 1.26, 0.02}};
    for (int i = 0; i < ARC; i++) {
        const double y = blend(1.26, -1.26, (double)i / (ARC - 1));
        tail[i + 2] = (dvec3){-sqrt(2.25 * 2.25 - y * y), y, 0.02};
    }
    shape_prism(shop, STEEL, tail, ARC + 2, (dvec3){0, 0, 0.95});
    shape_box(shop, BLACK, (dvec3){-1.45, -1.26, 0}, (dvec3){1.1, 1.26, 0.16});
    SLAB(shop, YELLOW, -1.25, 1.25, side(-1.45, 0.16), side(-0.36, 0.16), side(-0.36, 1.05),
         side(-1.45, 1.05));
    SLAB(shop, BLACK, -0.75, 0.75, side(-1.5, 1.05), side(-0.5, 1.05), side(-0.6, 1.22), side(-1.35, 1.22));
    SLAB(shop, YELLOW, -1.25, -0.45, side(-0.36, 0.16), side(1.05, 0.16), side(1.05, 0.5), side(0.5, 0.9),
         side(-0.36, 0.9));
    shape_tube(shop, STEEL, (dvec3){-1.2, -0.95, 1.05}, (dvec3){-1.28, -0.95, 1.6}, 0.06);
    make_cab(shop);
    shop->mirrored = true;
    SLAB(shop, YELLOW, 0.18, 0.22, side(-0.3, 0.16), side(0.95, 0.16), side(0.35, 0.9), side(0.1, 0.9));
    for (int slat = 0; slat < 5; slat++)
        shape_box(shop, BLACK, (dvec3){-1.3, 1.24, 0.42 + slat * 0.1},
                  (dvec3){-0.55, 1.265, 0.47 + slat * 0.1});
}

static void make_boom(workshop *shop) {
    const dvec3 upper[] = {side(-0.08, 0.12), side(1.5, 1), side(1.9, 1.1), side(2.4, 1.03),
                           side(BOOM_M, 0.13)};
    const dvec3 lower[] = {side(0.08, -0.12), side(1.6, 0.45), side(1.95, 0.52), side(2.35, 0.5),
                           side(BOOM_M, -0.12)};
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(upper); i++) {
        SLAB(shop, YELLOW, -0.17, 0.17, lower[i], lower[i + 1], upper[i + 1], upper[i]);
        for (int hose = -1; hose <= 1; hose += 2)
            shape_tube(shop, BLACK, dvec3_add(upper[i], (dvec3){0, hose * 0.135, 0.025}),
                       dvec3_add(upper[i + 1], (dvec3){0, hose * 0.135, 0.025}), 0.018);
    }
    add_pin(shop, STEEL, side(0, 0), 0.25, 0.12);
    add_pin(shop, STEEL, side(BOOM_M, 0), 0.21, 0.13);
    add_pin(shop, YELLOW, side(1.75, 0.7), 0.34, 0.15);
    SLAB(shop, YELLOW, -0.1, 0.1, side(1.85, 1.08), side(2.35, 1.03), side(2.15, 1.4), side(2, 1.4));
}

static void make_stick(workshop *shop) {
    SLAB(shop, YELLOW, -0.12, 0.12, side(-0.82, -0.02), side(0, -0.15), side(STICK_M, -0.09),
         side(STICK_M, 0.1), side(0.2, 0.36), side(-0.78, 0.27));
    SLAB(shop, YELLOW, -0.09, 0.09, side(0.15, 0.35), side(0.65, 0.3), side(0.42, 0.62), side(0.27, 0.62));
    add_pin(shop, STEEL, side(STICK_M, 0), 0.2, 0.1);
}

static void make_bucket(workshop *shop) {
    const dvec3 shell[] = {side(0.08, -0.08), side(0.02, 0.25), side(0.12, 0.48), side(0.32, 0.62),
                           side(0.56, 0.62),  side(0.78, 0.48), side(1.1, 0.1)};
    const size_t count = G_N_ELEMENTS(shell);
    for (size_t i = 0; i + 1 < count; i++)
        shape_polygon(shop, STEEL,
                      (dvec3[]){at_y(shell[i], -0.42), at_y(shell[i + 1], -0.42), at_y(shell[i + 1], 0.42),
                                at_y(shell[i], 0.42)},
                      4);
    for (int tooth = -2; tooth <= 2; tooth++)
        SLAB(shop, GREY, tooth * 0.185 - 0.04, tooth * 0.185 + 0.04, side(1, 0.15), side(BUCKET_M, -0.06),
             side(1.06, 0.22));
    SLAB(shop, BLACK, -0.07, 0.07, side(-0.5, 0), side(-0.12, 0.11), side(0.03, 0.12), side(0.06, 0.4),
         side(-0.47, 0.29));
    shop->mirrored = true;
    dvec3 cheek[G_N_ELEMENTS(shell)];
    memcpy(cheek, shell, sizeof cheek);
    add_slab(shop, STEEL, 0.42, 0.445, cheek, count);
    SLAB(shop, BLACK, 0.13, 0.17, side(-0.12, -0.1), side(0.09, -0.1), side(0.05, 0.35), side(-0.12, 0.12));
}

typedef struct arm {
    const char *link, *parent;
    dvec3 hinge; /* in the parent */
    double limits_deg[2];
    dvec3 base, eye; /* of its ram: in the parent, and in the arm */
    bool has_twin_rams;
} arm;

static const arm arms[] = {
    {"boom", "house", {0.25, 0, 0.75}, {-30, 55}, {0.75, 0.26, 0.2}, {1.75, 0.26, 0.7}, true},
    {"stick", "boom", {BOOM_M, 0, 0}, {-140, -35}, {2.08, 0, 1.32}, {-0.65, 0, 0.12}, false},
    {"bucket", "stick", {STICK_M, 0, 0}, {-130, 10}, {0.35, 0, 0.54}, {-0.36, 0, 0.14}, false},
};

static void open_joint(GString *urdf, const char *name, const char *type, const char *parent,
                       const char *child, dvec3 origin) {
    g_string_append_printf(urdf,
                           "  <joint name=\"%s\" type=\"%s\">\n    <parent link=\"%s\"/><child link=\"%s\"/>"
                           "<origin xyz=\"%g %g %g\"/>\n",
                           name, type, parent, child, origin.x, origin.y, origin.z);
}

/* A cylinder along the link's X, from one place on it to another. */
static void add_tube_link(GString *urdf, const char *name, const char *material, double from, double to,
                          double radius) {
    g_string_append_printf(urdf,
                           "  <link name=\"%s\"><visual>\n    <origin xyz=\"%.3f 0 0\" rpy=\"0 1.570796 0\"/>"
                           "<geometry><cylinder radius=\"%g\" length=\"%.3f\"/></geometry>"
                           "<material name=\"%s\"/>\n  </visual></link>\n",
                           name, (from + to) / 2, radius, to - from, material);
}

/* From the ram's base to its eye. */
static dvec3 ram_span(const arm *arm, double angle_rad) {
    const dvec3 eye = dquat_rotate(dquat_about((dvec3){0, -1, 0}, angle_rad), arm->eye);
    return dvec3_sub(dvec3_add(arm->hinge, eye), arm->base);
}

static double slope_of(dvec3 span) {
    return atan2(span.z, span.x);
}

/* A mimic is linear and a ram is not. This is the line through the Chebyshev points of the arm's travel,
 * which keeps the rod's end inside the lug that it pulls on. */
static void close_mimic(GString *urdf, const arm *arm, const char *axis, double (*measure)(dvec3)) {
    const double from = radians(blend(arm->limits_deg[0], arm->limits_deg[1], 0.146));
    const double to = radians(blend(arm->limits_deg[0], arm->limits_deg[1], 0.854));
    const double multiplier = (measure(ram_span(arm, to)) - measure(ram_span(arm, from))) / (to - from);
    g_string_append_printf(
        urdf,
        "    <axis xyz=\"%s\"/><limit lower=\"-4\" upper=\"4\" effort=\"0\" velocity=\"0\"/>"
        "<mimic joint=\"%s\" multiplier=\"%.4f\" offset=\"%.4f\"/>\n  </joint>\n",
        axis, arm->link, multiplier, measure(ram_span(arm, from)) - multiplier * from);
}

static void add_ram(GString *urdf, const arm *arm, const char *suffix, double y) {
    g_autofree char *barrel = g_strconcat(arm->link, "_barrel", suffix, NULL);
    g_autofree char *rod = g_strconcat(arm->link, "_rod", suffix, NULL);
    const double length = 0.92 * fmin(dvec3_length(ram_span(arm, radians(arm->limits_deg[0]))),
                                      dvec3_length(ram_span(arm, radians(arm->limits_deg[1]))));
    add_tube_link(urdf, barrel, "barrel", 0, arm->has_twin_rams ? length : 0.8 * length, 0.07);
    open_joint(urdf, barrel, "revolute", arm->parent, barrel, at_y(arm->base, y));
    close_mimic(urdf, arm, "0 -1 0", slope_of);
    add_tube_link(urdf, rod, "chrome", -length, 0, 0.038);
    open_joint(urdf, rod, "prismatic", barrel, rod, (dvec3){0});
    close_mimic(urdf, arm, "1 0 0", dvec3_length);
}

static void add_joints(GString *urdf) {
    open_joint(urdf, "swing", "continuous", "tracks", "house", (dvec3){0, 0, 0.95});
    g_string_append(urdf, "    <axis xyz=\"0 0 1\"/>\n  </joint>\n  <link name=\"seat\"/>\n");
    open_joint(urdf, "seat", "fixed", "house", "seat", (dvec3){0.55, 0.81, 0.66});
    g_string_append(urdf, "  </joint>\n  <link name=\"teeth\"/>\n");
    open_joint(urdf, "teeth", "fixed", "bucket", "teeth", (dvec3){BUCKET_M, 0, -0.06});
    g_string_append(urdf, "  </joint>\n");
    for (const arm *arm = arms; arm < arms + G_N_ELEMENTS(arms); arm++) {
        open_joint(urdf, arm->link, "revolute", arm->parent, arm->link, arm->hinge);
        g_string_append_printf(urdf,
                               "    <axis xyz=\"0 -1 0\"/><limit lower=\"%.8f\" upper=\"%.8f\" effort=\"0\" "
                               "velocity=\"0\"/>\n  </joint>\n",
                               radians(arm->limits_deg[0]), radians(arm->limits_deg[1]));
        add_ram(urdf, arm, "", arm->base.y);
        if (arm->has_twin_rams)
            add_ram(urdf, arm, "_right", -arm->base.y);
    }
}

bool write_machine(const char *folder) {
    const struct {
        const char *link;
        void (*make)(workshop *shop);
    } parts[] = {{"tracks", make_tracks},
                 {"house", make_house},
                 {"boom", make_boom},
                 {"stick", make_stick},
                 {"bucket", make_bucket}};
    g_autoptr(GString) urdf =
        g_string_new("<?xml version=\"1.0\"?>\n<!-- Synthetic: it depicts no real machine. -->\n<robot "
                     "name=\"excavator\">\n"
                     "  <material name=\"barrel\"><color rgba=\"0.13 0.14 0.15 1\"/></material>\n"
                     "  <material name=\"chrome\"><color rgba=\"0.88 0.9 0.92 1\"/></material>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        workshop shop = workshop_open(2);
        parts[i].make(&shop);
        g_autofree char *name = g_strdup_printf("excavator-%s.glb", parts[i].link);
        if (!workshop_save(&shop, folder, name))
            return false;
        g_string_append_printf(
            urdf,
            "  <link name=\"%s\"><visual><geometry><mesh filename=\"%s\"/></geometry></visual></link>\n",
            parts[i].link, name);
    }
    add_joints(urdf);
    return workshop_write(folder, "excavator.urdf", g_string_append(urdf, "</robot>\n"));
}

/* Compares `cyclorama render` with rays cast from the eye through the screen. The reference uses none of the
 * product's geometry. */
#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>
#include <stb_image.h>
#include <stdint.h>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define WIDTH 800
#define HEIGHT 450
#define TRIANGLES 30

typedef struct trial {
    double eye[3], at[3], attitude_deg[3];
    double corners[TRIANGLES][3][3]; /* from the eye, in room axes */
} trial;

static double triple(const double a[3], const double b[3], const double c[3]) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static void on_sphere(double azimuth_deg, double elevation_deg, double radius, double point[3]) {
    const double azimuth = azimuth_deg * G_PI / 180, elevation = elevation_deg * G_PI / 180;
    point[0] = radius * cos(elevation) * cos(azimuth);
    point[1] = -radius * cos(elevation) * sin(azimuth);
    point[2] = radius * sin(elevation);
}

/* Which of red, green and blue the nearest triangle has, or -1. */
static int cast(const trial *trial, int channel, double x, double y) {
    double ray[3], nearest = 0;
    on_sphere(-90 + 60 * (channel + x / WIDTH), 24.455 * (1 - 2 * y / HEIGHT), 2.5, ray);
    for (int k = 0; k < 3; k++)
        ray[k] += (k == 2 ? 1.25 : 0) - trial->eye[k];
    int hit = -1;
    for (int i = 0; i < TRIANGLES; i++) {
        const double *a = trial->corners[i][0], *b = trial->corners[i][1], *c = trial->corners[i][2];
        const double whole = triple(a, b, c), u = triple(ray, b, c) / whole;
        if (u < 0)
            continue;
        const double v = triple(a, ray, c) / whole, w = triple(a, b, ray) / whole;
        if (v >= 0 && w >= 0 && u + v + w > nearest)
            nearest = u + v + w, hit = i % 3;
    }
    return hit;
}

static void scatter(trial *trial) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < TRIANGLES; i++) {
        /* Every fifth is huge, and passes behind the eye. */
        const double azimuth = -87 + 6 * i, elevation = g_rand_double_range(random, -22, 8);
        for (int k = 0; k < 3; k++)
            on_sphere(azimuth + (k - 1) * (i % 5 ? 5 : 70), elevation + g_rand_double_range(random, -6, 6),
                      g_rand_double_range(random, 3, i % 5 ? 9 : 200), trial->corners[i][k]);
    }
}

static void write_files(const trial *trial) {
    g_autoptr(GString) show = g_string_new("bodies:\n");
    for (int paint = 0; paint < 3; paint++) {
        g_autoptr(GString) model = g_string_new("");
        for (int i = paint; i < TRIANGLES; i += 3) {
            for (int k = 0; k < 3; k++) {
                double point[] = {trial->corners[i][k][0], trial->corners[i][k][1], trial->corners[i][k][2]};
                for (int axis = 0; axis < 3; axis++) { /* roll, then pitch, then yaw */
                    const double angle = trial->attitude_deg[axis] * G_PI / 180, p = point[(axis + 1) % 3],
                                 q = point[(axis + 2) % 3];
                    point[(axis + 1) % 3] = p * cos(angle) - q * sin(angle);
                    point[(axis + 2) % 3] = p * sin(angle) + q * cos(angle);
                }
                g_string_append_printf(model, "v %.7f %.7f %.7f\n", point[0], point[1], point[2]);
            }
            g_string_append(model, "f -3 -2 -1\n");
        }
        scratch_write((char[]){(char)('a' + paint), '.', 'o', 'b', 'j', 0}, "%s", model->str);
        g_string_append_printf(
            show,
            "  - {name: b%d, model: %c.obj, up: z, position: [%f, %f, %f], colour: \"#%06x\", unlit: true}\n",
            paint, 'a' + paint, trial->at[0], trial->at[1], trial->at[2], 0xff0000 >> 8 * paint);
    }
    scratch_write("show.yaml", "%scameras:\n  - {name: c, position: [%f, %f, %f], attitude: [%f, %f, %f]}\n",
                  show->str, trial->at[0], trial->at[1], trial->at[2], trial->attitude_deg[0],
                  trial->attitude_deg[1], trial->attitude_deg[2]);
    scratch_write("rig.yaml",
                  "screen: {shape: sphere, radius: 2.5, centre: [0, 0, 1.25], elevation: [-24.455, 24.455]}\n"
                  "eye: [%f, %f, %f]\nchannels:\n"
                  "  - {name: c0, azimuth: [-90, -30], resolution: [%d, %d]}\n"
                  "  - {name: c1, azimuth: [-30, 30], resolution: [%d, %d]}\n"
                  "  - {name: c2, azimuth: [30, 90], resolution: [%d, %d]}\n",
                  trial->eye[0], trial->eye[1], trial->eye[2], WIDTH, HEIGHT, WIDTH, HEIGHT, WIDTH, HEIGHT);
}

/* Whether a ray within half a pixel of this one's centre sees that colour. */
static bool seen_near(const trial *trial, int channel, int x, int y, int paint) {
    for (int i = 0; i < 9; i++) {
        const int across = (i + 4) % 3, down = (i + 4) % 9 / 3; /* the centre first */
        if (cast(trial, channel, x + 0.5 * across, y + 0.5 * down) == paint)
            return true;
    }
    return false;
}

static void assert_agrees(trial trial) {
    scatter(&trial);
    write_files(&trial);
    const outcome rendered =
        cyclorama("render", "show.yaml", "--rig", "rig.yaml", "--time", "0", "--out", ".");
    cr_assert_eq(rendered.status, 0, "%s", rendered.err);

    int wrong = 0, edges = 0;
    for (int channel = 0; channel < 3; channel++) {
        int width, height, before = -1;
        uint8_t *pixels = stbi_load(scratch_path((char[]){'c', (char)('0' + channel), '.', 'p', 'n', 'g', 0}),
                                    &width, &height, NULL, 3);
        cr_assert(pixels && width == WIDTH && height == HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i += 3) {
            /* The colour that has most of the pixel's light; 200 is well over half, and 165 well under. */
            const uint8_t *pixel = pixels + 3 * i;
            const int paint = pixel[0] > 200 ? 0 : pixel[1] > 200 ? 1 : pixel[2] > 200 ? 2 : -1;
            if (paint < 0 && pixel[0] + pixel[1] + pixel[2] > 165)
                continue;
            wrong += !seen_near(&trial, channel, i % WIDTH, i / WIDTH, paint);
            edges += paint != before;
            before = paint;
        }
        stbi_image_free(pixels);
    }
    cr_assert_gt(edges, 2000);
    cr_assert_leq(wrong, 3, "%d pixels are more than half a pixel out", wrong);
}

Test(geometry, agrees_with_a_ray_cast_in_the_reference_room) {
    assert_agrees((trial){.eye = {0, 0, 1.7}, .attitude_deg = {25, -15, 110}});
}

Test(geometry, agrees_with_a_ray_cast_from_an_off_centre_eye_at_a_map_coordinate) {
    assert_agrees(
        (trial){.eye = {-0.7, 0.9, 1.1}, .at = {612345.5, 6654321.25, 40}, .attitude_deg = {-35, 30, -60}});
}

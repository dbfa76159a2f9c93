/* The site's height map, and the picture that is laid over it. The numbers at the top are also in the shows.
 */
#include <png.h>
#include <stb_image_write.h>
#include <stdint.h>
#include <stdio.h>

#include "configs/excavator/excavator.h"
#include "master/compile/noise.h"

#define SIZE_M 64.0
#define LOWEST_M (-2.0)
#define HIGHEST_M 3.1 /* so that z = 0 is a whole level of grey */

#define SAMPLES 257
#define TEXELS 2048

/* From -1 to 1, with blotches about that many metres across. */
static double blotches(double x, double y, double size_m) {
    return noise_at(x / SIZE_M + 1, y / SIZE_M + 1, (unsigned)(SIZE_M / size_m));
}

/* From 0 outside to 1 on its floor. */
static double trench(double x, double y) {
    return ease(1.0, 0.5, fabs(y + 0.06 * blotches(x, y, 1.1))) * ease(3.2, 4.3, x) * ease(24.5, 23.5, x);
}

static double heap(double distance_m, double radius_m, double height_m) {
    return height_m * ease(radius_m, -0.25 * radius_m, distance_m);
}

static double spoil(double x, double y) {
    const double along = hypot(x - fmin(fmax(x, 9), 21), y - 3.9);
    const double height =
        fmax(heap(hypot(x - 5.4, y - 4), 2.3, 1.3), heap(along, 2.1, 1 + 0.3 * blotches(x, 0, 2.5)));
    return height * (1 + 0.16 * blotches(x, y, 0.7));
}

static double gravel(double x, double y) {
    return heap(hypot(x - 7, y + 13), 4.2, 2.3) * (1 + 0.05 * blotches(x, y, 1.3));
}

static double height_at(double x, double y) {
    return spoil(x, y) + gravel(x, y) - trench(x, y) * (1.45 + 0.08 * blotches(x, y, 0.8));
}

/* The marks of a pair of tracks or wheels, at a distance from the line between them. */
static double ruts(double aside_m, double along_m) {
    return ease(0.33, 0.22, fabs(fabs(aside_m) - 1)) * (0.7 + 0.3 * sin(along_m * 28));
}

/* Red, green and blue, from 0 to 255. */
static dvec3 colour_at(double x, double y) {
    const double edge = fmax(fabs(x), fabs(y)), broad = blotches(x, y, 6) + 0.6 * blotches(x, y, 1.9);
    const double dug = fmax(ease(0, 0.25, trench(x, y)), ease(0, 0.2, spoil(x, y)));
    const double worn = fmax(ruts(y, x) * (x < 2), ruts(y + 5.5 + 1.5 * sin(x / 9), x) * (0.7 + 0.3 * broad));
    dvec3 colour = dvec3_lerp((dvec3){176, 153, 120}, (dvec3){152, 128, 98}, ease(-0.8, 0.9, broad));
    colour = dvec3_lerp(colour, (dvec3){118, 98, 76}, 0.6 * worn);
    colour = dvec3_lerp(colour, (dvec3){134, 96, 62}, dug);
    colour = dvec3_lerp(colour, (dvec3){100, 78, 58}, ease(0.6, 1, trench(x, y)));
    colour = dvec3_lerp(colour, (dvec3){158, 157, 152}, ease(0, 0.15, gravel(x, y)));
    colour = dvec3_lerp(colour, (dvec3){100, 122, 66}, ease(26, 28.5, edge + 1.5 * broad));
    const double grain = 0.035 * blotches(x, y, 0.45) + (0.05 + 0.07 * dug) * blotches(y, x, 0.14) +
                         0.06 * blotches(x, y, 0.0625);
    return dvec3_scale(colour, 1 + grain);
}

static bool write_heights(const char *path) {
    g_autofree uint16_t *levels = g_new(uint16_t, (size_t)SAMPLES * SAMPLES);
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++) {
            const double z =
                height_at(SIZE_M * (column / (SAMPLES - 1.0) - 0.5), SIZE_M * (0.5 - row / (SAMPLES - 1.0)));
            levels[row * SAMPLES + column] =
                (uint16_t)lrint(UINT16_MAX * (z - LOWEST_M) / (HIGHEST_M - LOWEST_M));
        }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = SAMPLES, .height = SAMPLES, .format = PNG_FORMAT_LINEAR_Y};
    return png_image_write_to_file(&image, path, false, levels, 0, NULL);
}

static bool write_photo(const char *path) {
    g_autofree uint8_t *pixels = g_new(uint8_t, (size_t)3 * TEXELS * TEXELS);
    uint8_t *next = pixels;
    for (int row = 0; row < TEXELS; row++)
        for (int column = 0; column < TEXELS; column++) {
            const dvec3 colour =
                colour_at(SIZE_M * ((column + 0.5) / TEXELS - 0.5), SIZE_M * (0.5 - (row + 0.5) / TEXELS));
            *next++ = (uint8_t)colour.x, *next++ = (uint8_t)colour.y, *next++ = (uint8_t)colour.z;
        }
    return stbi_write_jpg(path, TEXELS, TEXELS, 3, pixels, 90);
}

bool write_terrain(const char *folder) {
    g_autofree char *heights = g_build_filename(folder, "site-heights.png", NULL);
    g_autofree char *photo = g_build_filename(folder, "site-photo.jpg", NULL);
    if (write_heights(heights) && write_photo(photo))
        return true;
    fprintf(stderr, "cannot write %s and %s\n", heights, photo);
    return false;
}

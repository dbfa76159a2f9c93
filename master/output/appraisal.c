#include "master/output/appraisal.h"

#include "master/config/words.h"
#include "master/room/extent.h"
#include "master/room/footprint.h"
#include "master/room/outline.h"
#include "master/room/seams.h"

#define DIRECTIONS 100000 /* spread evenly over the sphere */
#define PROBES 48         /* each way across a picture */
#define GOLDEN_ANGLE_DEG 137.50776405003785

static double to_hundredths(double value) {
    return round(value * 100) / 100 + 0.0;
}

static phrase extent_text(extent extent) {
    return phrase_of("azimuth %g° to %g°, elevation %g° to %g°", to_hundredths(extent.azimuth_deg[0]),
                     to_hundredths(extent.azimuth_deg[1]), to_hundredths(extent.elevation_deg[0]),
                     to_hundredths(extent.elevation_deg[1]));
}

/* A curved screen with no ends of its own is taken to end where its channels do. */
static bool is_on_screen(const rig *rig, const extent *extent, double azimuth_deg, dvec3 direction) {
    const rig_screen *screen = &rig->screen;
    const bool is_endless = (screen->shape == SCREEN_SPHERE || screen->shape == SCREEN_CYLINDER) &&
                            screen->azimuth_deg[0] == screen->azimuth_deg[1];
    if (is_endless && (screen->radius == 0 || fmod(azimuth_deg + 360 - extent->azimuth_deg[0], 360) >
                                                  extent->azimuth_deg[1] - extent->azimuth_deg[0]))
        return false;
    return screen_cast(screen, rig->eye, direction, &(dvec3){0});
}

static void add_coverage(GString *account, const rig *rig) {
    const extent extent = extent_of(rig, 0, rig->channel_count);
    double lit = 0, screen = 0, lit_screen = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        const double azimuth_deg = GOLDEN_ANGLE_DEG * i;
        const dvec3 direction = direction_at(azimuth_deg, degrees(asin((2.0 * i + 1) / DIRECTIONS - 1)));
        const bool has_light = footprint_find_any(rig, direction, &(footprint_spot){0}),
                   has_screen = is_on_screen(rig, &extent, azimuth_deg, direction);
        lit += has_light, screen += has_screen, lit_screen += has_light && has_screen;
    }
    g_string_append_printf(account, "coverage: %s; %.2f sr", extent_text(extent).text,
                           4 * M_PI * lit / DIRECTIONS);
    if (screen > 0)
        g_string_append_printf(account, "; %.1f%% of the screen", 100 * lit_screen / screen);
    g_string_append_c(account, '\n');
}

static void add_seam(GString *account, const rig *rig, const rig_seam *seam) {
    const char *first = rig->channels[seam->channels[0]].name,
               *second = rig->channels[seam->channels[1]].name;
    if (seam->kind == SEAM_OVERLAP)
        g_string_append_printf(account, "overlap: %s and %s, %.2f° wide, %.0f pixels of %s\n", first, second,
                               seam->width_deg, seam->width_pixels, first);
    else if (seam->kind == SEAM_STACK)
        g_string_append_printf(account, "overlap: %s and %s, all over\n", first, second);
    else if (seam->kind == SEAM_TOUCH)
        g_string_append_printf(account, "seam: %s and %s touch\n", first, second);
    else
        g_string_append_printf(account, "gap: between %s and %s, %.2f° wide\n", first, second,
                               seam->width_deg);
}

char *appraisal_of_room(const rig *rig) {
    GString *account = g_string_new(NULL);
    add_coverage(account, rig);
    g_autoptr(GArray) seams = seams_measure(rig);
    bool has[SEAM_GAP + 1] = {false};
    for (guint i = 0; i < seams->len; i++) {
        add_seam(account, rig, &g_array_index(seams, rig_seam, i));
        has[g_array_index(seams, rig_seam, i).kind] = true;
    }
    if (!has[SEAM_GAP])
        g_string_append(account, "gaps: none\n");
    g_string_append(account, !has[SEAM_OVERLAP] && !has[SEAM_STACK] ? "overlaps: none\n"
                             : rig->light.blend == BLEND_NONE
                                 ? "blend: none; overlaps are at full brightness\n"
                                 : "blend: on\n");
    return g_string_free(account, false);
}

/* Across and down the picture. */
static bool pixels_per_degree(const rig *rig, const rig_channel *channel, double across, double down,
                              double density[2]) {
    const double step = 0.05, x = across * channel->footprint->size[0],
                 y = down * channel->footprint->size[1];
    dvec3 points[3];
    for (int k = 0; k < 3; k++) {
        if (!outline_trace(rig, channel, x + step * (k == 0), y + step * (k == 1), &points[k]))
            return false;
        points[k] = dvec3_unit(dvec3_sub(points[k], rig->eye));
    }
    for (int axis = 0; axis < 2; axis++)
        density[axis] = step / degrees(dvec3_length(dvec3_sub(points[axis], points[2])));
    return true;
}

static void add_sharpness(GString *account, const rig *rig, const rig_channel *channel) {
    double density[2], least = INFINITY, lit = 0;
    for (int row = 0; row < PROBES; row++)
        for (int column = 0; column < PROBES; column++)
            if (pixels_per_degree(rig, channel, (column + 0.5) / PROBES, (row + 0.5) / PROBES, density))
                least = fmin(least, fmin(density[0], density[1])), lit++;
    const footprint_spot middle = footprint_middle(rig, channel);
    if (lit > 0 && pixels_per_degree(rig, channel, middle.across, middle.down, density))
        g_string_append_printf(
            account, "sharpness: %.1f pixels per degree across and %.1f down in the middle; %.1f at worst\n",
            density[0], density[1], least);
    if (lit < PROBES * PROBES)
        g_string_append_printf(account, "unused: %.0f%% of its pixels miss the screen\n",
                               100 - 100 * lit / (PROBES * PROBES));
}

static phrase colours_text(double red, double green, double blue) {
    red = round(red * 1e9) / 1e9, green = round(green * 1e9) / 1e9, blue = round(blue * 1e9) / 1e9;
    return red == green && green == blue ? phrase_of("%g", red) : phrase_of("[%g, %g, %g]", red, green, blue);
}

static void add_light(GString *account, const rig *rig, const rig_channel *channel) {
    const channel_light *light = &channel->light;
    g_string_append_printf(
        account, "light: gamma %s, gain %s, black level %s",
        colours_text(rig_gamma(rig, channel, 0), rig_gamma(rig, channel, 1), rig_gamma(rig, channel, 2)).text,
        colours_text(1 - light->dimming[0], 1 - light->dimming[1], 1 - light->dimming[2]).text,
        colours_text(rig_black_level(rig, channel, 0), rig_black_level(rig, channel, 1),
                     rig_black_level(rig, channel, 2))
            .text);
    if (light->alpha && rig->light.blend != BLEND_NONE)
        g_string_append(account, "; blended by its own map");
    if (light->beta)
        g_string_append(account, "; lifted by its own map");
    if (light->mask_count)
        g_string_append_printf(account, "; %zu mask%s", light->mask_count, plural(light->mask_count));
    g_string_append_c(account, '\n');
}

char *appraisal_of_channel(const rig *rig, size_t channel) {
    const rig_channel *which = &rig->channels[channel];
    GString *account = g_string_new(which->warp_account);
    if (account->len && account->str[account->len - 1] != '\n')
        g_string_append_c(account, '\n');
    g_string_append_printf(account, "covers: %s\n", extent_text(extent_of(rig, channel, 1)).text);
    add_sharpness(account, rig, which);
    add_light(account, rig, which);
    return g_string_free(account, false);
}

/* Draws each setting with this renderer and with the usual methods, and then plays it on a real slave. An
 * argument is a setting's name, or the path of a show. With none, it takes every setting. */
#include <GLES3/gl3.h>
#include <stdio.h>

#include "common/log.h"
#include "slave/room/window.h"
#include "tests/bench/draw/contest.h"
#include "tests/bench/draw/played.h"

static void print_row(const contest *contest, const char *label, entrant own, size_t first, size_t count,
                      bool slowest) {
    const double own_ms = contest_ms(contest, own, first, count, slowest);
    printf("%-22s %6.1f", label, own_ms);
    for (entrant each = FITTED; each < ENTRANTS; each++) {
        const double ms = contest_ms(contest, each, first, count, slowest);
        if (ms > 0)
            printf(" %7.1f %5.2fx", ms, ms / own_ms);
        else
            printf("%15s", "");
    }
}

static void report(const contest *contest, const setting *setting) {
    const size_t moments = contest->moment_count, frames = contest->camera_count * moments;
    print_row(contest, setting->name, OWN, 0, frames, false);
    const agreement *with = &contest->agreements[contest->ms[0][0][FITTED] > 0 ? FITTED : CUBE];
    printf(" | %4.1f %4.1f %4.1f %4.1f", difference_db(with->whole), difference_db(with->worst_whole),
           difference_db(with->meshes), difference_db(with->worst_meshes));
    const played played = play(setting);
    printf(" | %5.2f %6zu %6.1f %6.1f %5.0f %6.0f\n", played.first_picture_s, played.frames, played.median_ms,
           played.slow_ms, played.slave_mb, played.master_mb);
    print_row(contest, "  slowest channel", OWN, 0, frames, true), putchar('\n');
    if (setting->is_studied) {
        print_row(contest, "  levels of detail off", OWN_FULL, 0, frames, false);
        printf(" | %4.1f %4.1f against levels on\n", difference_db(contest->agreements[OWN_FULL].whole),
               difference_db(contest->agreements[OWN_FULL].worst_whole));
    }
    for (size_t i = 0; setting->is_studied && i < contest->camera_count; i++) {
        g_autofree char *label = g_strconcat("  ", production_camera_name(contest->show, i), NULL);
        print_row(contest, label, OWN, i * moments, moments, false), putchar('\n');
    }
    fflush(stdout);
}

static bool measure(const setting *setting, display *window, error *error) {
    static contest contest;
    const bool held = contest_hold(&contest, setting, window, error);
    if (held)
        report(&contest, setting);
    contest_clear(&contest);
    return held;
}

static setting setting_named(const setting *usual, const char *name) {
    while (usual->name && !g_str_equal(usual->name, name))
        usual++;
    return usual->name ? *usual : setting_for(name);
}

int main(int argc, char **argv) {
    error error;
    display *window = window_open(&(window_options){.title = "", .mode = WINDOW_HEADLESS}, &error);
    bool measured = window != NULL;
    if (measured)
        printf("Drawing on %s\n%-22s %6s %14s %14s %14s | %-19s | %s\n%76s%-19s | %s\n",
               glGetString(GL_RENDERER), "ms a channel", "ours", "fitted", "with our aids", "cube",
               "PSNR: all, worst", "a real slave, flat out; ms, and peak MB", "| ", "whole     meshes",
               "1st s frames median   99th slave master");
    const setting *usual = settings_usual();
    for (int i = 0; measured && (argc > 1 ? i + 1 < argc : usual[i].name != NULL); i++) {
        const setting setting = argc > 1 ? setting_named(usual, argv[i + 1]) : usual[i];
        measured = measure(&setting, window, &error);
    }
    if (!measured)
        log_line("%s", error.message);
    if (window)
        window->free(window);
    return !measured;
}

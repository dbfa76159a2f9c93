#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <gio/gio.h>
#include <sys/socket.h>

#include "master/live/reception.h"
#include "master/play/figure.h"
#include "master/play/state.h"
#include "tests/support/viewing.h"

static int free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    cr_assert(bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0 &&
              getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
    close(descriptor);
    return ntohs(address.sin_port);
}

/* The shipped show, on a port of the test's own. */
static const script *excavator_on(int port) {
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents("configs/excavator/excavator.yaml", &text, NULL, NULL));
    g_autoptr(GString) show = g_string_new(text);
    g_autofree char *root = g_get_current_dir();
    g_string_replace(show, "../..", root, 0);
    g_string_replace(show, ":9000", phrase_of(":%d", port).text, 0);
    return show_loaded(show->str);
}

/* Plays until the zone's state is known, or is not, at a time past `after_s`. */
static double play_until(uv_loop_t *loop, reception *reception, const body *zone, bool is_known,
                         double after_s) {
    double time = 0;
    for (int frame = 0; frame < 3000; frame++) {
        g_usleep(10000);
        uv_run(loop, UV_RUN_NOWAIT);
        reception_cue(reception, &time);
        if (time > after_s && (state_look(zone->state, time, 0) != NULL) == is_known)
            return time;
    }
    cr_assert_fail("the state never became %s", is_known ? "known" : "unknown");
    return time;
}

static void follow_driver(const char *program) {
    const int port = free_port();
    const script *script = excavator_on(port);
    const body *zone = cast_find(&script->cast, "keep out", 0, &(error){0});
    const body *stick = cast_find(&script->cast, "digger/stick", 0, &(error){0});
    uv_loop_t *loop = uv_default_loop();
    error error;
    reception *reception = reception_start(loop, script, NULL, &error);
    cr_assert_not_null(reception, "%s", error.message);
    cr_assert_null(state_look(zone->state, 0, 0));

    g_setenv("SDL_VIDEODRIVER", "dummy", true);
    g_autoptr(GSubprocess) driver =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, program, phrase_of("%d", port).text, NULL);
    cr_assert_not_null(driver);
    const double time = play_until(loop, reception, zone, true, 0.6);
    const dvec3 hinge = body_pose_at(stick, time).position;
    g_subprocess_force_exit(driver);
    g_subprocess_wait(driver, NULL, NULL);

    /* The boom, of 4.6 m and hinged 1.7 m up, eases from 14° to 2° in 2.5 s, and then to 6° in as long. */
    const double boom_deg = 2 + (time < 2.5 ? 6 : 2) * (1 + cos(M_PI * time / 2.5));
    cr_assert(fabs(hinge.z - 1.7 - 4.6 * sin(radians(boom_deg))) < 0.05, "%g m at %g s", hinge.z, time);
    play_until(loop, reception, zone, false, 0);
    cr_assert(reception_stop(reception, NULL, &error));
    uv_run(loop, UV_RUN_NOWAIT);
}

Test(driver, the_one_in_c_moves_the_excavator_and_its_zone_turns_unknown_when_it_dies) {
    follow_driver(built("examples/excavator-driver"));
}

Test(driver, the_one_in_python_does_the_same) {
    follow_driver("configs/excavator/driver/driver.py");
}

Test(driver, one_live_row_past_a_limit_is_reported_once, .init = cr_redirect_stderr) {
    const int port = free_port(), sender = socket(AF_INET, SOCK_DGRAM, 0);
    const struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    const script *script = excavator_on(port);
    uv_loop_t *loop = uv_default_loop();
    reception *reception = reception_start(loop, script, NULL, &(error){0});
    cr_assert(reception && connect(sender, (const struct sockaddr *)&address, sizeof address) == 0);
    scene_instance instances[64];
    double time = 0;
    for (int row = 0; row < 3000 && time < 0.6; row++) {
        dprintf(sender, "%.2f,0,%d,-50,-20,0", row / 100.0, row == 32 ? 70 : 10);
        g_usleep(10000);
        uv_run(loop, UV_RUN_NOWAIT);
        if (row % 10 == 0) {
            reception_cue(reception, &time);
            figures_draw(&script->cast, time, 0, (dvec3){0}, instances);
        }
    }
    cr_assert(reception_stop(reception, NULL, &(error){0}));
    uv_run(loop, UV_RUN_NOWAIT);
    close(sender);

    char logged[4096] = {0};
    cr_assert_gt(read(fileno(cr_get_redirected_stderr()), logged, sizeof logged - 1), 0);
    const char *report =
        strstr(logged, "'boom' of 'digger' is at 70° at 0.32 s, past its limits of -30° to 55°");
    cr_assert(report && !strstr(report + 1, "the joint"), "%s", logged);
}

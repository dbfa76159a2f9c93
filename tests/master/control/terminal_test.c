#include "master/control/terminal.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include "master/control/description.h"
#include "tests/support/machines.h"
#include "tests/support/operating.h"

#define PATIENCE_MS 60000

typedef struct session {
    int keyboard;
    pid_t child;
    GString *screen;
} session;

static void stop_loop(void *loop) {
    uv_stop(loop);
}

static void on_timeout(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

/* With a show, if a test has one. */
static control *operated;

/* A paused show of 100 s, until it is told to quit or the time is up. */
static void attend(uint64_t limit_ms) {
    uv_loop_t loop;
    uv_loop_init(&loop);
    uv_timer_t timer;
    uv_timer_init(&loop, &timer);
    uv_timer_start(&timer, on_timeout, limit_ms, 0);
    playhead playhead = playhead_make(0, 100);
    playhead.playing = false;
    control *control = operated ? operated : &(struct control){.playhead = &playhead};
    control->quit = stop_loop, control->user = &loop;
    terminal *terminal = terminal_start(&loop, control);
    terminal_set_figures(terminal, "3 of 3 locked");
    uv_run(&loop, UV_RUN_DEFAULT);
    terminal_stop(terminal);
    _exit(0);
}

static session open_session(bool in_background) {
    session session = {.screen = g_string_new(NULL)};
    session.child = forkpty(&session.keyboard, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 100});
    cr_assert_geq(session.child, 0);
    if (session.child)
        return session;
    if (!in_background)
        attend(PATIENCE_MS);

    const pid_t job = fork();
    if (job == 0) {
        setpgid(0, 0);
        attend(350);
    }
    int status;
    waitpid(job, &status, WUNTRACED);
    if (WIFSTOPPED(status))
        kill(job, SIGKILL);
    _exit(status != 0);
}

static void expect(session *session, const char *keys, const char *text) {
    g_string_truncate(session->screen, 0);
    cr_assert_eq(write(session->keyboard, keys, strlen(keys)), (ssize_t)strlen(keys));
    while (!strstr(session->screen->str, text)) {
        char bytes[512];
        const ssize_t size = read(session->keyboard, bytes, sizeof bytes);
        cr_assert_gt(size, 0, "\"%s\" never came: %s", text, session->screen->str);
        g_string_append_len(session->screen, bytes, size);
    }
}

static bool reads_lines(const session *session) {
    struct termios mode;
    cr_assert_eq(tcgetattr(session->keyboard, &mode), 0);
    return (mode.c_lflag & (ICANON | ECHO)) == (ICANON | ECHO);
}

static void expect_clean_end(session *session) {
    int status;
    cr_assert(waitpid(session->child, &status, 0) == session->child && status == 0);
    cr_assert(reads_lines(session));
    g_string_free(session->screen, true);
}

Test(terminal, keys_and_typed_commands_drive_the_playhead_and_the_mode_is_restored) {
    session session = open_session(false);
    expect(&session, "", "paused  0.00/100.00 s  x1 loop    3 of 3 locked");
    cr_assert_not(reads_lines(&session));
    expect(&session, "g429\177.5\n", "42.50/");
    expect(&session, "\033[C\033[A\033[1;5Cl ", "playing 47.50/100.00 s  x2  ");
    expect(&session, ":speed fast\n", "is not a speed");
    expect(&session, "?", "lists them all");
    cr_assert(g_regex_match_simple(" w +fly forward", session.screen->str, 0, 0));
    cr_assert_not(g_regex_match_simple("(\n.*){24}", session.screen->str, G_REGEX_NEWLINE_LF, 0),
                  "it scrolls");
    expect(&session, ":help\n", "save-alignment");
    expect(&session, "q", "");
    expect_clean_end(&session);
}

Test(terminal, the_status_tells_of_a_joint_while_it_is_past_its_limit) {
    scratch_write("arm.urdf", ROBOT(CUBE("base") CUBE("tip") JOINT("reach", "prismatic", "base", "tip",
                                                                   "<limit lower=\"0\" upper=\"1\"/>")));
    scratch_write("arm.csv", "t,a\n0,0\n4,2\n");
    operated =
        operated_show("bodies: {name: arm, model: arm.urdf, motion: {file: arm.csv, joints: {reach: a}}}");
    operate("pause"), operate("seek 3");
    json_auto_t *past = control_describe(operated);
    assert_contains(json_string_value(json_object_get(past, "past_limit")), "'reach' of 'arm' is at 1.5 m");
    operate("seek 2");
    json_auto_t *within = control_describe(operated);
    cr_assert(json_is_null(json_object_get(within, "past_limit")));

    session session = open_session(false);
    expect(&session, "g3\n", "3.00/4.00 s  x1 loop  overview  'reach' PAST ITS LIMIT");
    expect(&session, "g1\n", "1.00/4.00 s  x1 loop  overview  3 of 3");
    expect(&session, "q", "");
    expect_clean_end(&session);
}

Test(terminal, a_background_job_is_not_stopped_and_leaves_the_terminal_alone) {
    session session = open_session(true);
    expect(&session, "q\n", "q");
    expect_clean_end(&session);
}

Test(terminal, the_operators_keys_act_and_the_status_line_owns_up_to_each) {
    operated = operated_show(ship_show_with("t,x\n0,0\n100,9\n", "time: t, position: [x, ~, ~]",
                                            "events: [{name: 침수, time: 30}]\n"
                                            "cameras: [{name: quay}, {name: \"main\\nmast\"}]\n"));
    operate("pause");
    static const char *const steps[][2] = {{"e침수\n", "30.00/"},
                                           {"c", "  main mast  3 of"},
                                           {"vquay\nD", "quay (moved)  3 of"},
                                           {"x", "quay  3 of"},
                                           {"L20 40\n", "quay  range 20 to 40  3 of"},
                                           {"Loff\nGR", "quay  no ghosts  no readouts  3 of"},
                                           {"GR:body off ship\nb", "quay  1 hidden  BLACKOUT  3 of"},
                                           {"pgird\n", "did you mean 'grid'"},
                                           {"onone.yaml\n", "folder has no show 'none.yaml'"},
                                           {"u", "to undo"},
                                           {":gain 0.5 left\n", "alignment unsaved"},
                                           {"u", "BLACKOUT  3 of"},
                                           {"U", "alignment unsaved"},
                                           {"Vquay\n", "camera 'quay' of its own"},
                                           {"q", ""}};
    session session = open_session(false);
    expect(&session, "", "quay  3 of");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        expect(&session, steps[i][0], steps[i][1]);
    expect_clean_end(&session);
}

Test(terminal, the_keys_of_a_planetarium_search_select_and_turn_pages) {
    scratch_write("papers.csv", "keywords\nroll; 横摇\nroll\n");
    operated = operated_show("planetarium: {files: [papers.csv]}\n");
    static const char *const steps[][2] = {{"/横\n", "1 keyword found"},
                                           {"krol\n", "did you mean 'roll'"},
                                           {"kroll\nn", "only a keyword in focus"},
                                           {"f:page 2\n", "from 1 to 1"},
                                           {"fN", "only a keyword in focus"},
                                           {"y", "year"},
                                           {"ft:page 2\n", "only a keyword in focus"},
                                           {"q", ""}};
    session session = open_session(false);
    expect(&session, "", "3 of");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        expect(&session, steps[i][0], steps[i][1]);
    expect_clean_end(&session);
}

#include "master/control/terminal.h"

#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "common/log.h"
#include "common/memory.h"
#include "master/config/words.h"
#include "master/play/machine.h"

#define REFRESH_MS 100
#define KEY_COLUMNS 3
#define ESCAPE '\033'

struct terminal {
    control *control;
    int device; /* opened afresh, so that making it non-blocking does not touch the shell's stdin; or -1 */
    uv_poll_t keys;
    uv_timer_t refresh;
    int open_handles;

    bool taken; /* the terminal is in single-key mode, and `original` is what to give back */
    struct termios original;

    bool typing;
    char typed[256];
    char figures[256], feed[256];
};

/* A command that ends in a space is finished by typing. */
static const struct binding {
    const char *bytes, *name, *command, *meaning;
} bindings[] = {
    {" ", "space", "toggle", "play or pause"},
    {".", ".", "step", "step on"},
    {",", ",", "step -1", "step back"},
    {"\033[C", "right", "skip 5", "5 s on"},
    {"\033[D", "left", "skip -5", "5 s back"},
    {"0", "0", "seek start", "to the start"},
    {"g", "g", "seek ", "go to..."},
    {"\033[A", "up", "speed faster", "faster"},
    {"\033[B", "down", "speed slower", "slower"},
    {"r", "r", "speed reverse", "reverse"},
    {"1", "1", "speed 1", "natural speed"},
    {"l", "l", "loop", "loop"},
    {"c", "c", "next-camera", "next camera"},
    {"C", "C", "previous-camera", "previous camera"},
    {"v", "v", "camera ", "camera..."},
    {"]", "]", "next-event", "next event"},
    {"[", "[", "previous-event", "previous event"},
    {"e", "e", "event ", "event..."},
    {"w", "w", "steer 1 0 0 0 0", "fly forward"},
    {"s", "s", "steer -1 0 0 0 0", "fly back"},
    {"a", "a", "steer 0 1 0 0 0", "fly left"},
    {"d", "d", "steer 0 -1 0 0 0", "fly right"},
    {"\033[5~", "page up", "steer 0 0 1 0 0", "fly up"},
    {"\033[6~", "page down", "steer 0 0 -1 0 0", "fly down"},
    {"W", "W", "look 0 5", "look up"},
    {"S", "S", "look 0 -5", "look down"},
    {"A", "A", "look -5 0", "look left"},
    {"D", "D", "look 5 0", "look right"},
    {"+", "+", "pace faster", "fly faster"},
    {"-", "-", "pace slower", "fly slower"},
    {"x", "x", "reset-view", "reset view"},
    {"V", "V", "save-view ", "save view..."},
    {"L", "L", "range ", "loop a range..."},
    {"G", "G", "ghosts", "ghosts"},
    {"R", "R", "readouts", "readouts"},
    {"b", "b", "blackout", "blackout"},
    {"p", "p", "pattern ", "pattern..."},
    {"P", "P", "pattern off", "pattern off"},
    {"o", "o", "show ", "show..."},
    {"O", "O", "shows", "list the shows"},
    {"u", "u", "undo", "undo aligning"},
    {"U", "U", "redo", "redo aligning"},
    {"/", "/", "search ", "search stars..."},
    {"k", "k", "select ", "select star..."},
    {"f", "f", "focus", "focus on a star"},
    {"n", "n", "page next", "next page"},
    {"N", "N", "page previous", "previous page"},
    {"y", "y", "sweep", "sweep the years"},
    {"t", "t", "tour", "tour the sky"},
    {"q", "q", "quit", "quit"},
};

/* Down the columns, on a terminal of 80 by 24. */
static void show_keys(void) {
    const size_t rows = (COUNT_OF(bindings) + KEY_COLUMNS - 1) / KEY_COLUMNS;
    for (size_t row = 0; row < rows; row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (size_t i = row; i < COUNT_OF(bindings); i += rows)
            g_string_append_printf(line, "%9s  %-15s", bindings[i].name, bindings[i].meaning);
        log_line("%s", g_strchomp(line->str));
    }
    log_line("Press : to type a command. `:help` lists them all.");
}

static void show_commands(void) {
    const control_command *command;
    for (size_t i = 0; (command = control_command_at(i)); i++) {
        g_autofree char *usage = g_strjoin(" ", command->name, command->argument, NULL);
        log_line("%-35s %s", usage, command->summary);
    }
}

static void run(terminal *terminal, const char *line) {
    error error;
    if (strcmp(line, "help") == 0)
        show_commands();
    else if (!control_run(terminal->control, line, &error))
        log_line("%s", error.message);
    else if (*terminal->control->reply)
        log_line("%s", terminal->control->reply);
}

static void begin_typing(terminal *terminal, const char *start) {
    terminal->typing = true;
    g_strlcpy(terminal->typed, start, sizeof terminal->typed);
}

static void type(terminal *terminal, const char *key, size_t length) {
    char *typed = terminal->typed;
    const size_t used = strlen(typed);
    if (*key == '\n' || *key == '\r') {
        terminal->typing = false;
        if (used)
            run(terminal, typed);
    } else if (*key == ESCAPE) {
        terminal->typing = length > 1;
    } else if (*key == '\177' || *key == '\b') {
        char *last = g_utf8_find_prev_char(typed, typed + used);
        *(last ? last : typed) = '\0';
    } else if ((unsigned char)*key >= ' ' && used + 1 < sizeof terminal->typed) {
        typed[used] = *key;
        typed[used + 1] = '\0';
    }
}

static void press(terminal *terminal, const char *key, size_t length) {
    if (*key == ':')
        begin_typing(terminal, "");
    if (*key == '?' || *key == 'h')
        show_keys();
    for (const struct binding *binding = bindings; binding < bindings + COUNT_OF(bindings); binding++) {
        if (strlen(binding->bytes) != length || memcmp(binding->bytes, key, length) != 0)
            continue;
        if (g_str_has_suffix(binding->command, " "))
            begin_typing(terminal, binding->command);
        else
            run(terminal, binding->command);
    }
}

/* One byte, or the whole of an escape sequence, so that the tail of an unbound key is not taken as keys. */
static size_t key_length(const char *bytes, size_t size) {
    if (size < 3 || bytes[0] != ESCAPE || (bytes[1] != '[' && bytes[1] != 'O'))
        return 1;
    size_t length = 3;
    while (length < size && bytes[length - 1] < '@')
        length++;
    return length;
}

/* A line that wrapped could not be erased. */
static void cut_to_width(char *text, int columns) {
    for (char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char_validated(at, -1);
        if (!g_unichar_validate(character) || (columns -= g_unichar_iswide(character) ? 2 : 1) < 1) {
            *at = '\0';
            return;
        }
    }
}

static phrase hidden_layers_of(const sight *sight) {
    phrase text = {{0}};
    for (sight_layer layer = 0; layer < LAYER_COUNT; layer++)
        if (sight->hides[layer])
            text = phrase_of("%s  no %s", text.text, layer_names[layer]);
    return text;
}

/* What keeps the wall from showing the show as it is written, so that none of it is forgotten. */
static phrase departures_of(const control *control) {
    const playhead *playhead = control->playhead;
    const guint hidden = control->sight.hidden_bodies ? g_hash_table_size(control->sight.hidden_bodies) : 0;
    return phrase_of(
        "%s%s%s%s%s%s%s%s%s", glance_is_none(control->glance) ? "" : " (moved)",
        playhead->to > playhead->from ? phrase_of("  range %g to %g", playhead->from, playhead->to).text : "",
        hidden ? phrase_of("  %u hidden", hidden).text : "", hidden_layers_of(&control->sight).text,
        control->is_blacked_out ? "  BLACKOUT" : "",
        control->shows_pattern ? phrase_of("  pattern %s", pattern_names[control->pattern]).text : "",
        *control->loading ? phrase_of("  loading %s", quoted(control->loading).text).text : "",
        control->programme.playlist.state > PLAYLIST_WAITING ? "  playlist" : "",
        alignment_is_unsaved(&control->alignment) ? "  alignment unsaved" : "");
}

static phrase stray_of(const production *production, double time) {
    const joint *joint = production ? machines_find_stray(&production_script(production)->cast, time) : NULL;
    return joint ? phrase_of("  %s PAST ITS LIMIT", quoted(joint->link->joint).text) : (phrase){{0}};
}

static void show_status(const terminal *terminal) {
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return;
    const playhead *playhead = terminal->control->playhead;
    const production *production = terminal->control->production;
    const phrase view =
        phrase_of("%s%s%s", production ? production_camera_name(production, playhead->camera) : "",
                  stray_of(production, playhead->time).text, departures_of(terminal->control).text);
    char line[2048], end[40] = "";
    if (playhead->end > playhead->start)
        snprintf(end, sizeof end, "/%.2f", playhead->end);
    if (terminal->typing)
        snprintf(line, sizeof line, ": %s", terminal->typed);
    else if (terminal->control->is_live)
        snprintf(line, sizeof line, "live %.2f s  %s  %s  %s  ? help", playhead->time, view.text,
                 terminal->feed, terminal->figures);
    else
        snprintf(line, sizeof line, "%s %.2f%s s  x%g%s  %s  %s  ? help",
                 playhead->playing ? "playing" : "paused ", playhead->time, end, playhead->speed,
                 playhead->looping ? " loop" : "", view.text, terminal->figures);
    cut_to_width(line, size.ws_col ? size.ws_col : 80);
    log_status(line);
}

/* A background job that read the terminal or set its mode would be stopped, and the show with it. */
static bool in_foreground(const terminal *terminal) {
    return tcgetpgrp(terminal->device) == getpgrp();
}

static void on_keys(uv_poll_t *handle, int status, int events) {
    (void)events;
    terminal *terminal = handle->data;
    char bytes[256];
    const ssize_t size =
        status == 0 && in_foreground(terminal) ? read(terminal->device, bytes, sizeof bytes) : 0;
    if (size <= 0)
        uv_poll_stop(handle);
    for (size_t at = 0, length; (ssize_t)at < size && terminal->taken; at += length) {
        length = key_length(bytes + at, (size_t)size - at);
        (terminal->typing ? type : press)(terminal, bytes + at, length);
    }
    if (size > 0 && terminal->taken)
        show_status(terminal);
}

/* The job may have been moved to the background or back, and the shell resets the mode when it is. */
static void on_refresh(uv_timer_t *handle) {
    terminal *terminal = handle->data;
    struct termios mode;
    if (!in_foreground(terminal) || tcgetattr(terminal->device, &mode) != 0) {
        if (terminal->taken)
            log_status("");
        terminal->taken = false;
        return;
    }
    if (!terminal->taken)
        terminal->original = mode;
    terminal->taken = true;
    if (mode.c_lflag & (ICANON | ECHO)) {
        mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
        tcsetattr(terminal->device, TCSANOW, &mode);
    }
    uv_poll_start(&terminal->keys, UV_READABLE, on_keys);
    show_status(terminal);
}

terminal *terminal_start(uv_loop_t *loop, control *control) {
    terminal *terminal = allocate(1, sizeof *terminal);
    terminal->control = control;
    /* Standard input may be a live feed. */
    const bool has_operator = isatty(STDIN_FILENO) || (control->is_live && isatty(STDERR_FILENO));
    terminal->device = has_operator ? open("/dev/tty", O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
    if (terminal->device >= 0 && uv_poll_init(loop, &terminal->keys, terminal->device) != 0) {
        close(terminal->device);
        terminal->device = -1;
    }
    if (terminal->device < 0)
        return terminal;

    uv_timer_init(loop, &terminal->refresh);
    terminal->keys.data = terminal->refresh.data = terminal;
    terminal->open_handles = 2;
    uv_unref((uv_handle_t *)&terminal->keys);
    uv_unref((uv_handle_t *)&terminal->refresh);
    uv_timer_start(&terminal->refresh, on_refresh, 0, REFRESH_MS);
    return terminal;
}

void terminal_set_figures(terminal *terminal, const char *text) {
    g_strlcpy(terminal->figures, text, sizeof terminal->figures);
}

void terminal_set_feed(terminal *terminal, const char *text) {
    g_strlcpy(terminal->feed, text, sizeof terminal->feed);
}

static void on_closed(uv_handle_t *handle) {
    terminal *terminal = handle->data;
    if (--terminal->open_handles > 0)
        return;
    close(terminal->device);
    free(terminal);
}

void terminal_stop(terminal *terminal) {
    if (terminal->device < 0) {
        free(terminal);
        return;
    }
    if (terminal->taken && in_foreground(terminal))
        tcsetattr(terminal->device, TCSANOW, &terminal->original);
    terminal->taken = false;
    log_status("");
    uv_close((uv_handle_t *)&terminal->keys, on_closed);
    uv_close((uv_handle_t *)&terminal->refresh, on_closed);
}

#include "master/live/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "master/config/rewrite.h"

#define SAME_RESTART_S 2 /* feeds that restart within this of each other belong to one run */
#define REWRITE_S 0.1    /* at least, between two writings of a show */

/* One feed's table in the current show. */
typedef struct reel {
    feed *feed;
    char *name; /* NULL until it has a row */
    int descriptor;
    GString *pending;
    bool adds_time;
    unsigned take; /* in which it was begun */
    double gap_s;  /* as the show has it */
} reel;

struct recorder {
    char *folder;
    const config *show;
    reel *reels;
    size_t reel_count, rows;
    unsigned take;
    double take_began_s, written_s;
    bool has_rows, is_outdated; /* the current take, and its show file */
    error failure;
};

static void give_up(recorder *recorder, const char *name) {
    if (*recorder->failure.message)
        return;
    fail(&recorder->failure, "%s/%s: cannot write it: %s; the recording stops here", recorder->folder, name,
         g_strerror(errno));
    log_line("%s", recorder->failure.message);
}

static phrase take_name(const char *stem, unsigned take, const char *extension) {
    return take > 1 ? phrase_of("%s-%u.%s", stem, take, extension) : phrase_of("%s.%s", stem, extension);
}

recorder *recorder_open(const char *folder, error *error) {
    g_autofree char *path = g_build_filename(folder, "show.yaml", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0) {
        fail_at(error, folder, 0, "cannot record here: %s; name another folder", g_strerror(errno));
        return NULL;
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        fail_at(error, path, 0,
                "this is there already, and a recording replaces nothing; name another folder");
        return NULL;
    }
    recorder *recorder = allocate(1, sizeof *recorder);
    recorder->folder = g_strdup(folder), recorder->take = 1;
    return recorder;
}

static void write_pending(recorder *recorder, reel *reel) {
    const GString *text = reel->pending;
    for (size_t done = 0; done < text->len && !*recorder->failure.message;) {
        const ssize_t size = write(reel->descriptor, text->str + done, text->len - done);
        if (size < 0 && errno != EINTR)
            give_up(recorder, reel->name);
        done += (size_t)MAX(size, 0);
    }
    g_string_truncate(reel->pending, 0);
}

/* The replay reads the rows as the feed did: in any order, on their own times, with no value taken for a
 * marker, with no column insisted on, and with a gap only where the sender fell silent. */
static void edit_motion(rewrite *rewrite, const reel *reel) {
    const show_motion *keys = feed_keys(reel->feed);
    const config_place *place = &keys->place;
    for (const char *const *key = (const char *[]){"listen", "follow", "allow", "packed", "byte_order", NULL};
         *key; key++)
        rewrite_set(rewrite, place, *key, NULL);
    if (!reel->name) {
        rewrite_set(rewrite, place, "listen", "nothing");
        return;
    }
    for (const char *const *key = (const char *[]){"columns", "where", "delay", "stale", NULL}; *key; key++)
        rewrite_set(rewrite, place, *key, NULL);
    rewrite_set(rewrite, place, "file", reel->name);
    rewrite_set(rewrite, place, "overlap", "sort");
    rewrite_set(rewrite, place, "may_be_empty", "true");
    if (reel->adds_time)
        rewrite_set(rewrite, place, "time", CLERK_TIME_TITLE);
    if (!key_given(keys, gap_s) && reel->gap_s > 0)
        rewrite_set(rewrite, place, "gap", phrase_of("%.3g", reel->gap_s).text);
    if (!key_given(keys, missing))
        rewrite_set(rewrite, place, "missing", "~");
}

static void write_show(recorder *recorder) {
    recorder->is_outdated = false, recorder->written_s = clock_now_s();
    const phrase name = take_name("show", recorder->take, "yaml");
    g_autofree char *path = g_build_filename(recorder->folder, name.text, NULL);
    rewrite *rewrite = rewrite_begin(recorder->show);
    for (size_t i = 0; i < recorder->reel_count; i++)
        rewrite_detach(rewrite, &feed_keys(recorder->reels[i].feed)->place);
    for (size_t i = 0; i < recorder->reel_count; i++)
        edit_motion(rewrite, &recorder->reels[i]);
    if (!rewrite_finish(rewrite, path))
        give_up(recorder, name.text);
}

static void flush(recorder *recorder, bool is_urgent) {
    for (reel *reel = recorder->reels; reel < recorder->reels + recorder->reel_count; reel++) {
        if (!reel->pending->len)
            continue;
        write_pending(recorder, reel);
        const double step_s = feed_state_at(reel->feed, 0).longest_step_s;
        if (step_s > reel->gap_s)
            reel->gap_s = fmin(2 * step_s, CONFIG_NUMBER_LIMIT), recorder->is_outdated = true;
    }
    if (recorder->is_outdated && !*recorder->failure.message &&
        (is_urgent || clock_now_s() > recorder->written_s + REWRITE_S))
        write_show(recorder);
}

void recorder_flush(recorder *recorder) {
    flush(recorder, false);
}

static void end_take(recorder *recorder) {
    flush(recorder, true);
    recorder->take += recorder->has_rows;
    recorder->has_rows = false;
    recorder->take_began_s = clock_now_s(), recorder->written_s = 0;
}

static void end_reel(reel *reel) {
    if (reel->name && reel->descriptor >= 0)
        close(reel->descriptor);
    g_clear_pointer(&reel->name, g_free);
}

void recorder_follow(recorder *recorder, const config *show, const GPtrArray *feeds) {
    end_take(recorder);
    for (size_t i = 0; i < recorder->reel_count; i++)
        end_reel(&recorder->reels[i]), g_string_free(recorder->reels[i].pending, true);
    free(recorder->reels);
    recorder->show = show, recorder->reel_count = feeds ? feeds->len : 0;
    recorder->reels = allocate(recorder->reel_count, sizeof(reel));
    for (size_t i = 0; i < recorder->reel_count; i++)
        recorder->reels[i] = (reel){feeds->pdata[i], .pending = g_string_new(NULL)};
}

/* The first name that is free, so that nothing is written over. */
static void create_table(recorder *recorder, reel *reel) {
    g_autofree char *stem =
        g_strcanon(g_strndup(feed_name(reel->feed), 100), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '_');
    unsigned number = recorder->take;
    do {
        g_free(reel->name);
        reel->name = g_strdup(take_name(stem, number++, "csv").text);
        g_autofree char *path = g_build_filename(recorder->folder, reel->name, NULL);
        reel->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (reel->descriptor < 0 && errno == EEXIST);
    if (reel->descriptor < 0)
        give_up(recorder, reel->name);
}

static void begin_reel(recorder *recorder, reel *reel) {
    write_pending(recorder, reel);
    if (reel->name &&
        (reel->take == recorder->take || clock_now_s() > recorder->take_began_s + SAME_RESTART_S))
        end_take(recorder);
    end_reel(reel);
    if (!recorder->has_rows)
        log_line("recording to %s/%s", recorder->folder, take_name("show", recorder->take, "yaml").text);
    reel->take = recorder->take, reel->adds_time = feed_adds_time(reel->feed), reel->gap_s = 0;
    create_table(recorder, reel);
    g_string_append(reel->pending, feed_head(reel->feed));
    recorder->has_rows = recorder->is_outdated = true;
}

void recorder_keep(recorder *recorder, feed *feed, cell line, bool starts_run) {
    reel *reel = recorder->reels;
    while (reel->feed != feed)
        reel++;
    if (*recorder->failure.message)
        return;
    if (starts_run)
        begin_reel(recorder, reel);
    g_string_append_len(reel->pending, line.text, (gssize)line.length);
    recorder->rows++;
}

bool recorder_close(recorder *recorder, error *error) {
    recorder_follow(recorder, NULL, NULL);
    const bool is_whole = !*recorder->failure.message || fail(error, "%s", recorder->failure.message);
    if (!recorder->rows)
        log_line("%s: no row came, so nothing was recorded", recorder->folder);
    free(recorder->reels);
    g_free(recorder->folder);
    free(recorder);
    return is_whole;
}

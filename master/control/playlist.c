/* The playlist's half of programme.h. */
#include "master/control/commands.h"

#define ENDLESS_S 60 /* for a show whose time has no end, where its entry gives no duration */
#define SKIP_S 1     /* after a failure, so that a playlist in which all fail does not spin */

static const playlist_keys *keys_of(const playlist *playlist) {
    return config_root(playlist->file);
}

static const playlist_entry *entry_of(const playlist *playlist) {
    return &keys_of(playlist)->entries.items[playlist->position];
}

void playlist_enter(control *control, playlist_state state) {
    playlist *playlist = &control->programme.playlist;
    control->revision += playlist->state != state;
    playlist->state = state;
    playlist->since_s = NAN;
}

void playlist_interrupt(control *control) {
    if (control->programme.playlist.state != PLAYLIST_OFF)
        playlist_enter(control, PLAYLIST_WAITING);
}

bool playlist_entry_cue(const playlist_entry *entry, const production *production, playhead *playhead,
                        error *error) {
    if (entry->camera && !production_find_camera(production, entry->camera, &playhead->camera, error))
        return fail_within_key(error, entry, camera);
    playhead->speed = entry->speed;
    playhead->looping = key_given(entry, duration_s);
    if (!key_given(entry, from_s) && !key_given(entry, to_s))
        return true;
    const double from = key_given(entry, from_s) ? entry->from_s : playhead->start;
    if (!playhead_set_range(playhead, from, key_given(entry, to_s) ? entry->to_s : playhead->end))
        return fail_at_key(error, entry, from_s, "%s runs from %g to %g s; write times within that",
                           quoted(entry->show).text, playhead->start, playhead->end);
    playhead->time = from;
    return true;
}

void playlist_cue(control *control) {
    control_change_show(control, control->production, false);
    error error;
    const bool is_cued = playlist_entry_cue(entry_of(&control->programme.playlist), control->production,
                                            control->playhead, &error);
    if (!is_cued)
        control_report(control, error.message);
    playlist_enter(control, is_cued ? PLAYLIST_PLAYING : PLAYLIST_SKIPPING);
}

void playlist_resume(control *control) {
    const programme *programme = &control->programme;
    const char *name = entry_of(&programme->playlist)->show;
    control->is_blacked_out = false;
    control->pace = 0;
    if (g_str_equal(name, programme->playing) && g_str_equal(name, programme->chosen) &&
        !control->wants_pattern) {
        playlist_cue(control);
        return;
    }
    playlist_enter(control, PLAYLIST_LOADING);
    error error;
    if (programme_want(control, name, &error))
        return;
    control_report(control, error.message);
    playlist_enter(control, PLAYLIST_SKIPPING);
}

static bool entry_is_over(const control *control, double lasted_s) {
    const playlist_entry *entry = entry_of(&control->programme.playlist);
    const playhead *playhead = control->playhead;
    if (key_given(entry, duration_s))
        return lasted_s >= entry->duration_s;
    const bool has_end =
        !control->is_live && (playhead->end > playhead->start || playhead->to > playhead->from);
    return has_end ? !playhead->playing : lasted_s >= ENDLESS_S;
}

void playlist_tick(control *control, double now_s) {
    playlist *playlist = &control->programme.playlist;
    /* A blackout or a pattern is meant to stay: the room is closed, or being worked on. */
    if (isnan(playlist->since_s) || !control->playhead->advanced || control->is_blacked_out ||
        control->wants_pattern)
        playlist->since_s = now_s;
    const double lasted_s = now_s - playlist->since_s;
    if (playlist->state == PLAYLIST_WAITING && lasted_s >= keys_of(playlist)->idle_s) {
        playlist_resume(control);
    } else if ((playlist->state == PLAYLIST_PLAYING && entry_is_over(control, lasted_s)) ||
               (playlist->state == PLAYLIST_SKIPPING && lasted_s >= SKIP_S)) {
        playlist->position = (playlist->position + 1) % keys_of(playlist)->entries.count;
        control->revision++;
        playlist_resume(control);
    }
}

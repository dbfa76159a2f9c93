#include "master/config/playlist_file.h"

#include "master/config/show.h"
#include "master/config/show_folder.h"
#include "master/config/words.h"

#define ENTRY_LIMIT 1000

static bool finish_entry(void *fields, error *error) {
    const playlist_entry *entry = fields;
    return !key_given(entry, from_s) || !key_given(entry, to_s) || entry->to_s > entry->from_s ||
           fail_at_key(error, entry, to_s, "`to` must be later than `from`");
}

static const config_key entry_keys[] = {
    {"show", FIELD(playlist_entry, show), KEY_TEXT, "a show's file, in the playlist's folder", "ferry.yaml",
     true},
    {"camera", FIELD(playlist_entry, camera), KEY_TEXT, "the camera or saved view to look through", "quay"},
    {"from", FIELD(playlist_entry, from_s), KEY_NUMBER, "the show time to start at, in seconds", "20"},
    {"to", FIELD(playlist_entry, to_s), KEY_NUMBER, "the show time to end at, in seconds", "55"},
    {"speed", FIELD(playlist_entry, speed), KEY_NUMBER, "show seconds to a second", "0.5", .low = 0.001,
     .high = 65536},
    {"duration", FIELD(playlist_entry, duration_s), KEY_NUMBER, "seconds to loop it for", "90", .low = 0.1,
     .high = 1e7},
    {0},
};

static const config_section entry_section = {"an entry",   sizeof(playlist_entry),
                                             entry_keys,   &(playlist_entry){.speed = 1},
                                             finish_entry, .shorthand = true};

static const config_key playlist_top_keys[] = {
    {"playlist", FIELD(playlist_keys, entries), KEY_SECTION, "the shows to play in turn",
     "[ferry.yaml, lift.yaml]", true, .list = true, .limit = {ENTRY_LIMIT, "entries"},
     .section = &entry_section},
    {"idle", FIELD(playlist_keys, idle_s), KEY_NUMBER, "seconds with no command before the playlist returns",
     "120", .low = 0.1, .high = 1e7},
    {0},
};

static const config_section playlist_section = {"a playlist", sizeof(playlist_keys), playlist_top_keys,
                                                .defaults = &(playlist_keys){.idle_s = 120}};

static bool check_show(const playlist_entry *entry, const char *folder, error *error) {
    if (!show_folder_holds(folder, entry->show))
        return fail_at_key(
            error, entry, show,
            "the playlist's folder has no show %s; put it there, and write its file's name alone",
            quoted(entry->show).text);
    g_autofree char *path = g_build_filename(folder, entry->show, NULL);
    config *show = config_read(path, &show_section, error);
    const bool is_read = show;
    config_free(show);
    return is_read;
}

config *playlist_read(const char *path, error *error) {
    config *config = config_read(path, &playlist_section, error);
    g_autofree char *folder = g_path_get_dirname(path);
    const playlist_keys *keys = config ? config_root(config) : NULL;
    for (size_t i = 0; config && i < keys->entries.count; i++)
        if (!check_show(&keys->entries.items[i], folder, error))
            g_clear_pointer(&config, config_free);
    return config;
}

#include "master/play/bookmark.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

#include "common/folders.h"
#include "common/log.h"

typedef struct record {
    struct {
        double time, speed;
        uint32_t playing, looping;
        char camera[256];
    } place;
    blob_id checksum;
} record;

static void give_up(bookmark *bookmark) {
    char path[PATH_MAX];
    folder_path(FOLDER_STATE, "", path);
    log_line("%s: cannot keep the show's place (%s), so --resume will not work; set XDG_STATE_HOME to a "
             "writable folder",
             path, g_strerror(errno));
    bookmark_close(bookmark);
}

bookmark bookmark_open(const char *show_path) {
    g_autofree char *absolute = g_canonicalize_filename(show_path, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, absolute, -1);
    g_autofree char *name = g_strconcat("bookmarks/", hash, NULL);
    char path[PATH_MAX];
    folder_path(FOLDER_STATE, name, path);
    bookmark bookmark = {folder_make_parents(path) ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1};
    if (bookmark.file < 0)
        give_up(&bookmark);
    return bookmark;
}

void bookmark_close(bookmark *bookmark) {
    if (bookmark->file >= 0)
        close(bookmark->file);
    bookmark->file = -1;
}

bool bookmark_read(const bookmark *bookmark, const production *production, playhead *playhead) {
    record kept;
    if (pread(bookmark->file, &kept, sizeof kept, 0) != sizeof kept ||
        !blob_id_equal(kept.checksum, blob_hash(&kept.place, sizeof kept.place)))
        return false;
    playhead_seek(playhead, kept.place.time);
    playhead->speed = kept.place.speed;
    playhead->playing = kept.place.playing;
    playhead->looping = kept.place.looping;
    kept.place.camera[sizeof kept.place.camera - 1] = '\0';
    size_t camera;
    if (production_find_camera(production, kept.place.camera, &camera, &(error){0}))
        playhead->camera = camera;
    return true;
}

void bookmark_write(bookmark *bookmark, const production *production, const playhead *playhead) {
    if (bookmark->file < 0)
        return;
    record kept = {.place = {playhead->time, playhead->speed, playhead->playing, playhead->looping}};
    g_strlcpy(kept.place.camera, production_camera_name(production, playhead->camera),
              sizeof kept.place.camera);
    kept.checksum = blob_hash(&kept.place, sizeof kept.place);
    if (pwrite(bookmark->file, &kept, sizeof kept, 0) != sizeof kept)
        give_up(bookmark);
}

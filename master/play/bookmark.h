/* Where a show has got to, kept in a file under $XDG_STATE_HOME/cyclorama so that it outlives a killed
 * master. There is one for each show file. */
#pragma once

#include "master/play/playhead.h"
#include "master/play/production.h"

typedef struct bookmark {
    int file; /* -1 if it cannot be kept, which is logged and is no failure */
} bookmark;

bookmark bookmark_open(const char *show_path);
void bookmark_close(bookmark *bookmark);

/* Restores the time, camera, speed, loop and pause, as far as the show still has them. Returns false if
 * nothing sound was kept. */
bool bookmark_read(const bookmark *bookmark, const production *production, playhead *playhead);

/* One small write, which does not wait for the disk. */
void bookmark_write(bookmark *bookmark, const production *production, const playhead *playhead);

/* Keeps a show's feeds in a folder, as tables and as a show that plays them (docs/live.md). Each later run of
 * a sender gets a show of its own. A failure to write is logged once, and ends the recording but not the
 * show. */
#pragma once

#include "master/import/feed/feed.h"

typedef struct recorder recorder;

/* Makes the folder. Refuses one that holds a recording. */
recorder *recorder_open(const char *folder, error *error);

/* Writes what is left. Fails if anything could not be written. */
bool recorder_close(recorder *recorder, error *error);

/* Records these feeds from now on. Both must last until the next call, or until it is closed. */
void recorder_follow(recorder *recorder, const config *show, const GPtrArray *feeds);

/* For a feed_listener. */
void recorder_keep(recorder *recorder, feed *feed, cell line, bool starts_run);

/* Hands all that was kept to the system, after which it survives a kill. */
void recorder_flush(recorder *recorder);

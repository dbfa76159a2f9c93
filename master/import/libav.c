#include "master/import/libav.h"

#include <glib.h>

/* The versions whose headers were compiled in, since the layout of their structs goes with the version. */
#define LIBRARY(name, version) "lib" name ".so." G_STRINGIFY(version)

libav_calls libav;

/* Returns NULL, or why it failed. */
static void *bind_functions(void *unused) {
    (void)unused;
    const char *cause = ON_DEMAND_LOAD(
        &libav, LIBAV_FUNCTIONS, LIBRARY("avutil", LIBAVUTIL_VERSION_MAJOR),
        LIBRARY("avcodec", LIBAVCODEC_VERSION_MAJOR), LIBRARY("avformat", LIBAVFORMAT_VERSION_MAJOR),
        LIBRARY("swresample", LIBSWRESAMPLE_VERSION_MAJOR), LIBRARY("swscale", LIBSWSCALE_VERSION_MAJOR));
    if (cause)
        return g_strdup(cause);
    libav.av_log_set_level(AV_LOG_QUIET);
    return NULL;
}

bool libav_load(error *error) {
    static GOnce once = G_ONCE_INIT;
    const char *cause = g_once(&once, bind_functions, NULL);
    return !cause || fail(error, "video needs FFmpeg's libraries (%s); install the package ffmpeg", cause);
}

libav_words libav_cause(int result) {
    libav_words words;
    libav.av_strerror(result, words.text, sizeof words.text);
    return words;
}

char *libav_file_name(const char *path) {
    return g_strconcat("file:", path, NULL);
}

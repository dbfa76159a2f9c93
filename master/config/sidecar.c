#include "master/config/sidecar.h"

#include "master/config/config.h"
#include "master/config/file.h"

char *sidecar_path(const char *path, const char *kind) {
    const bool is_yaml = g_str_has_suffix(path, ".yaml") || g_str_has_suffix(path, ".yml");
    const char *end = is_yaml ? strrchr(path, '.') : strchr(path, '\0');
    return g_strdup_printf("%.*s.%s.yaml", (int)(end - path), path, kind);
}

static bool replace_file(const char *path, const char *text, size_t size, error *error) {
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(path, text, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666,
                                    &cause) ||
           fail_at(error, path, 0, "cannot save it (%s); make the folder writable, or make room",
                   cause->message);
}

bool sidecar_save(const char *path, const char *text, error *error) {
    g_autofree char *previous = g_strconcat(path, ".previous", NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(GBytes) old = file_read(path, CONFIG_SIZE_LIMIT, error);
        if (!old)
            return false;
        /* Saving twice must not lose the previous file. */
        if (g_str_equal(g_bytes_get_data(old, NULL), text))
            return true;
        if (!replace_file(previous, g_bytes_get_data(old, NULL), g_bytes_get_size(old), error))
            return false;
    }
    return replace_file(path, text, strlen(text), error);
}

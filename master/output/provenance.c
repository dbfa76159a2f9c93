#include "master/output/provenance.h"

#include <errno.h>
#include <glib.h>
#include <openssl/evp.h>
#include <stdio.h>

#include "common/memory.h"

/* From the show's folder, so that a picture gives away no more of the disk than the show itself does. */
static char *relative_path(const char *folder, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_auto(GStrv) from = g_strsplit(folder, "/", -1);
    g_auto(GStrv) to = g_strsplit(whole, "/", -1);
    size_t shared = 0;
    while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;
    GString *relative = g_string_new(NULL);
    for (size_t i = shared; from[i]; i++)
        g_string_append(relative, *from[i] ? "../" : "");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    return g_string_free(g_string_append(relative, rest), false);
}

/* OpenSSL uses the processor's SHA instructions, which GLib does not. */
static bool add_input(GString *inputs, const char *folder, const char *path, error *error) {
    EVP_MD_CTX *checksum = EVP_MD_CTX_new();
    if (!EVP_DigestInit(checksum, EVP_sha256()))
        g_error("OpenSSL has no SHA-256");
    FILE *file = fopen(path, "rbe");
    guchar block[65536];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file)) > 0;)
        EVP_DigestUpdate(checksum, block, size);
    const int failure = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    unsigned length;
    EVP_DigestFinal(checksum, block, &length);
    EVP_MD_CTX_free(checksum);
    if (failure)
        return fail_at(error, path, 0,
                       "cannot be read again for its hash (%s); leave it in place while rendering",
                       g_strerror(failure));
    g_autofree char *name = relative_path(folder, path);
    for (unsigned i = 0; i < length; i++)
        g_string_append_printf(inputs, "%02x", block[i]);
    g_string_append_printf(inputs, "  %s\n", name);
    return true;
}

bool provenance_make(provenance *provenance, const production *production, const rig *room, double show_time,
                     size_t camera, error *error) {
    const char *const *files = production_files(production);
    g_autofree char *show = g_canonicalize_filename(*files, NULL), *folder = g_path_get_dirname(show);
    g_autoptr(GString) inputs = g_string_new(NULL);
    *provenance = (struct provenance){0};

    /* A file that is only watched for, such as a missing texture, is no input. */
    const char *const *lists[] = {files, room->files};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const char *const *path = lists[i]; path && *path; path++)
            if (g_file_test(*path, G_FILE_TEST_IS_REGULAR) && !add_input(inputs, folder, *path, error))
                return false;
    *provenance = (struct provenance){{{"Software", g_strdup("Cyclorama")},
                                       {"ShowTime", g_strdup_printf("%.15g", show_time)},
                                       {"Camera", g_strdup(production_camera_name(production, camera))},
                                       {"Inputs", g_utf8_make_valid(inputs->str, -1)}}};
    return true;
}

void provenance_note_head(provenance *provenance, const char *head) {
    picture_note *note = provenance->notes;
    while (note->key)
        note++;
    *note = (picture_note){"Head", g_strdup(head)};
}

void provenance_clear(provenance *provenance) {
    for (const picture_note *note = provenance->notes; note->key; note++)
        g_free((char *)note->text);
    *provenance = (struct provenance){0};
}

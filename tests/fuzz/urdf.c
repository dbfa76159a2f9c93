/* Any bytes as a URDF. Whatever is accepted must be a tree. */
#include <sys/mman.h>
#include <unistd.h>

#include "master/import/model/urdf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const int file = memfd_create("urdf", 0);
    g_assert_true(write(file, data, size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    linkage linkage = linkage_make(1);
    intake intake = intake_make();
    if (urdf_read(&linkage, &(show_body){.place.file = "show.yaml", .model = path, .scale = 1}, &intake,
                  &(error){0}))
        for (size_t i = 0; i < linkage.links->len; i++)
            for (size_t at = i, steps = 0; at != NO_LINK; at = linkage_at(&linkage, at)->parent)
                g_assert_true(steps++ < linkage.links->len);
    linkage_clear(&linkage);
    intake_clear(&intake);
    close(file);
    return 0;
}

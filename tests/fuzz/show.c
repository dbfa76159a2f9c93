/* Any bytes as a show file. */
#include "master/config/show.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    config_free(config_parse("/nonexistent/show.yaml", (const char *)data, size, &show_section, &(error){0}));
    return 0;
}

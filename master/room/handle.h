/* For a libuv handle that starts a block from malloc. */
#pragma once

#include <stdlib.h>
#include <uv.h>

static inline void handle_free(uv_handle_t *handle) {
    free(handle);
}

/* The whole block goes when the loop next runs. */
static inline void handle_close_and_free(void *handle) {
    uv_close(handle, handle_free);
}

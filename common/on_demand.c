#include "common/on_demand.h"

#include <dlfcn.h>
#include <string.h>

const char *on_demand_load(void *calls, const char *const *names, const char *const *libraries) {
    for (size_t i = 0; names[i]; i++) {
        void *function = NULL;
        for (const char *const *name = libraries; *name && !function; name++) {
            void *library = dlopen(*name, RTLD_LAZY);
            if (!library)
                return dlerror();
            function = dlsym(library, names[i]);
        }
        if (!function)
            return dlerror();
        memcpy((char *)calls + i * sizeof function, &function, sizeof function);
    }
    return NULL;
}

#include "master/import/motion/geodesy.h"

#include <assert.h>
#include <dlfcn.h>
#include <glib.h>
#include <proj.h>

#include "common/memory.h"

static_assert(PROJ_VERSION_MAJOR == 9, "the library's name goes with its major version");
#define PROJ_LIBRARY "libproj.so.25"
#define LONGITUDE_REACH_DEG 45

struct geodesy {
    double origin_longitude_deg;
    PJ_CONTEXT *context;
    PJ *projection;
    __typeof__(proj_context_create) *proj_context_create;
    __typeof__(proj_context_destroy) *proj_context_destroy;
    __typeof__(proj_log_level) *proj_log_level;
    __typeof__(proj_create) *proj_create;
    __typeof__(proj_destroy) *proj_destroy;
    __typeof__(proj_trans) *proj_trans;
};

#define BIND(name) (geodesy->name = dlsym(library, #name))

geodesy *geodesy_open(const double origin_deg[2], error *error) {
    g_autofree geodesy *geodesy = allocate(1, sizeof *geodesy);
    void *library = dlopen(PROJ_LIBRARY, RTLD_LAZY);
    if (!library || !BIND(proj_context_create) || !BIND(proj_context_destroy) || !BIND(proj_log_level) ||
        !BIND(proj_create) || !BIND(proj_destroy) || !BIND(proj_trans)) {
        fail(error, "latitude and longitude need PROJ (%s); install the package libproj25", dlerror());
        return NULL;
    }

    char latitude[G_ASCII_DTOSTR_BUF_SIZE], longitude[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *definition = g_strdup_printf("+proj=tmerc +ellps=WGS84 +lat_0=%s +lon_0=%s",
                                                  g_ascii_dtostr(latitude, sizeof latitude, origin_deg[0]),
                                                  g_ascii_dtostr(longitude, sizeof longitude, origin_deg[1]));
    geodesy->origin_longitude_deg = origin_deg[1];
    geodesy->context = geodesy->proj_context_create();
    geodesy->proj_log_level(geodesy->context, PJ_LOG_NONE);
    geodesy->projection = geodesy->proj_create(geodesy->context, definition);
    if (geodesy->projection)
        return g_steal_pointer(&geodesy);
    fail(error, "PROJ cannot set up %s; check `origin`", definition);
    geodesy_close(g_steal_pointer(&geodesy));
    return NULL;
}

void geodesy_close(geodesy *geodesy) {
    if (!geodesy)
        return;
    geodesy->proj_destroy(geodesy->projection);
    geodesy->proj_context_destroy(geodesy->context);
    free(geodesy);
}

bool geodesy_place(const geodesy *geodesy, double latitude_deg, double longitude_deg, dvec3 *point,
                   double *north_rad) {
    const double east_deg = remainder(longitude_deg - geodesy->origin_longitude_deg, 360);
    const PJ_COORD place = geodesy->proj_trans(geodesy->projection, PJ_FWD,
                                               (PJ_COORD){{radians(longitude_deg), radians(latitude_deg)}});
    point->x = place.xy.x, point->y = place.xy.y;
    *north_rad = atan(tan(radians(east_deg)) * sin(radians(latitude_deg)));
    return fabs(east_deg) <= LONGITUDE_REACH_DEG && isfinite(point->x) && isfinite(point->y);
}

#include "master/import/motion/geodesy.h"

#include <assert.h>
#include <glib.h>
#include <proj.h>

#include "common/memory.h"
#include "common/on_demand.h"

static_assert(PROJ_VERSION_MAJOR == 9, "the library's name goes with its major version");
#define PROJ_LIBRARY "libproj.so.25"
#define LONGITUDE_REACH_DEG 45

#define PROJ_FUNCTIONS(X)                                                                                    \
    X(proj_context_create)                                                                                   \
    X(proj_context_destroy)                                                                                  \
    X(proj_log_level)                                                                                        \
    X(proj_create)                                                                                           \
    X(proj_destroy)                                                                                          \
    X(proj_trans)

struct geodesy {
    double origin_longitude_deg;
    PJ_CONTEXT *context;
    PJ *projection;
    ON_DEMAND_CALLS(PROJ_FUNCTIONS) calls;
};

geodesy *geodesy_open(const double origin_deg[2], error *error) {
    g_autofree geodesy *geodesy = allocate(1, sizeof *geodesy);
    const char *cause = ON_DEMAND_LOAD(&geodesy->calls, PROJ_FUNCTIONS, PROJ_LIBRARY);
    if (cause) {
        fail(error, "latitude and longitude need PROJ (%s); install the package libproj25", cause);
        return NULL;
    }

    char latitude[G_ASCII_DTOSTR_BUF_SIZE], longitude[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *definition = g_strdup_printf("+proj=tmerc +ellps=WGS84 +lat_0=%s +lon_0=%s",
                                                  g_ascii_dtostr(latitude, sizeof latitude, origin_deg[0]),
                                                  g_ascii_dtostr(longitude, sizeof longitude, origin_deg[1]));
    geodesy->origin_longitude_deg = origin_deg[1];
    geodesy->context = geodesy->calls.proj_context_create();
    geodesy->calls.proj_log_level(geodesy->context, PJ_LOG_NONE);
    geodesy->projection = geodesy->calls.proj_create(geodesy->context, definition);
    if (geodesy->projection)
        return g_steal_pointer(&geodesy);
    fail(error, "PROJ cannot set up %s; check `origin`", definition);
    geodesy_close(g_steal_pointer(&geodesy));
    return NULL;
}

void geodesy_close(geodesy *geodesy) {
    if (!geodesy)
        return;
    geodesy->calls.proj_destroy(geodesy->projection);
    geodesy->calls.proj_context_destroy(geodesy->context);
    free(geodesy);
}

bool geodesy_place(const geodesy *geodesy, double latitude_deg, double longitude_deg, dvec3 *point,
                   double *north_rad) {
    const double east_deg = remainder(longitude_deg - geodesy->origin_longitude_deg, 360);
    const PJ_COORD place = geodesy->calls.proj_trans(
        geodesy->projection, PJ_FWD, (PJ_COORD){{radians(longitude_deg), radians(latitude_deg)}});
    point->x = place.xy.x, point->y = place.xy.y;
    *north_rad = atan(tan(radians(east_deg)) * sin(radians(latitude_deg)));
    return fabs(east_deg) <= LONGITUDE_REACH_DEG && isfinite(point->x) && isfinite(point->y);
}

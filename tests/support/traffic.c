#include "tests/support/traffic.h"

#include <glib.h>

#include "common/space.h"

#define REPORTS 100

bool traffic_write(const char *path, int ships, bool shuffled) {
    g_autoptr(GString) text = g_string_new("MMSI,BaseDateTime,LAT,LON,SOG,COG,Heading,VesselName,IMO,"
                                           "CallSign,VesselType,Status,Length,Width,Draft,Cargo\n");
    for (long row = 0; row < (long)ships * REPORTS; row++) {
        const long index = shuffled ? row * 7919 % ((long)ships * REPORTS) : row;
        const int ship = (int)(index % ships), minute = (int)(index / ships);
        const double turn = ship * 2.399963, reach = 0.9 * sqrt((ship + 0.5) / ships),
                     angle = ship + 0.03 * minute;
        const double course = fmod(degrees(angle) + 90, 360);
        g_string_append_printf(
            text,
            "%d,2024-05-01T%02d:%02d:%02d,%.5f,%.5f,11.7,%.1f,%.0f,SYNTHETIC %d,,S%d,%d,0,%d,20,6.5,70\n",
            200000000 + ship, minute / 60, minute % 60, ship % 60, 50 + reach * cos(turn) + 0.1 * cos(angle),
            1.56 * (reach * sin(turn) + 0.1 * sin(angle)), course, ship % 3 ? floor(course) : 511, ship, ship,
            30 + ship % 7 * 10, 20 + ship % 280);
    }
    return g_file_set_contents(path, text->str, (gssize)text->len, NULL);
}

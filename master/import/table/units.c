#include "master/import/table/units.h"

#include <glib.h>
#include <math.h>

#include "common/memory.h"

static const unit units[] = {
    {"s", QUANTITY_TIME, 1, 1, {"sec", "secs", "second", "seconds"}},
    {"ms", QUANTITY_TIME, 1, 1e3, {"msec", "millis", "millisecond", "milliseconds"}},
    {"us", QUANTITY_TIME, 1, 1e6, {"µs", "μs", "usec", "microsecond", "microseconds"}},
    {"ns", QUANTITY_TIME, 1, 1e9, {"nsec", "nanosecond", "nanoseconds"}},
    {"min", QUANTITY_TIME, 60, 1, {"minute", "minutes"}},
    {"h", QUANTITY_TIME, 3600, 1, {"hr", "hour", "hours"}},
    {"days", QUANTITY_TIME, 86400, 1, {"day"}},
    {"m", QUANTITY_LENGTH, 1, 1, {"metre", "metres", "meter", "meters"}},
    {"mm", QUANTITY_LENGTH, 1, 1e3, {"millimetres", "millimeters"}},
    {"cm", QUANTITY_LENGTH, 1, 100, {"centimetres", "centimeters"}},
    {"km", QUANTITY_LENGTH, 1e3, 1, {"kilometres", "kilometers"}},
    {"ft", QUANTITY_LENGTH, 0.3048, 1, {"foot", "feet"}},
    {"in", QUANTITY_LENGTH, 0.0254, 1, {"inch", "inches"}},
    {"degrees", QUANTITY_ANGLE, M_PI, 180, {"deg", "deg.", "degs", "degree", "°", "º", "˚"}},
    {"radians", QUANTITY_ANGLE, 1, 1, {"rad", "rads", "radian"}},
};

const unit *unit_find(const char *spelling) {
    for (const unit *unit = units; unit < units + COUNT_OF(units); unit++) {
        if (g_ascii_strcasecmp(spelling, unit->name) == 0)
            return unit;
        for (size_t i = 0; unit->spellings[i]; i++)
            if (g_ascii_strcasecmp(spelling, unit->spellings[i]) == 0)
                return unit;
    }
    return NULL;
}

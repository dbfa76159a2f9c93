#include "slave/room/thermometer.h"

#include <criterion/criterion.h>

#include "tests/support/scratch.h"

static Wire__Vitals read_zone(const char *type) {
    scratch_write("sys/class/thermal/thermal_zone0/type", "%s\n", type);
    scratch_write("sys/class/thermal/thermal_zone0/temp", "81250\n");
    Wire__Vitals vitals = WIRE__VITALS__INIT;
    thermometer thermometer = thermometer_open(scratch_path("sys"));
    thermometer_read(&thermometer, &vitals);
    thermometer_read(&thermometer, &vitals);
    thermometer_close(&thermometer);
    return vitals;
}

Test(thermometer, it_reads_the_files_of_a_pi) {
    scratch_write("sys/devices/platform/soc/soc:firmware/get_throttled", "50005\n");
    const Wire__Vitals vitals = read_zone("cpu-thermal");
    cr_assert(vitals.has_temperature_c && vitals.temperature_c == 81.25f);
    cr_assert(vitals.has_throttling && vitals.throttling == 0x50005);
}

Test(thermometer, another_computers_sensor_is_not_taken_for_the_processor) {
    const Wire__Vitals vitals = read_zone("iwlwifi_1");
    cr_assert(!vitals.has_temperature_c && !vitals.has_throttling);
}

#include "slave/room/thermometer.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LINE_BYTES 32

static int open_match(const char *sysfs, const char *pattern) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", sysfs, pattern);
    glob_t found;
    const int file = glob(path, 0, NULL, &found) ? -1 : open(found.gl_pathv[0], O_RDONLY | O_CLOEXEC);
    globfree(&found);
    return file;
}

static void close_if_open(int file) {
    if (file >= 0)
        close(file);
}

/* The kernel gives a fresh value for each read from the start. */
static bool read_line(int file, char line[LINE_BYTES]) {
    memset(line, 0, LINE_BYTES);
    return file >= 0 && pread(file, line, LINE_BYTES - 1, 0) > 0;
}

thermometer thermometer_open(const char *sysfs) {
    /* On other computers the first zone may be a battery or a radio. */
    char line[LINE_BYTES];
    const int type = open_match(sysfs, "class/thermal/thermal_zone0/type");
    const bool is_processor = read_line(type, line) && strcmp(line, "cpu-thermal\n") == 0;
    close_if_open(type);
    return (thermometer){is_processor ? open_match(sysfs, "class/thermal/thermal_zone0/temp") : -1,
                         open_match(sysfs, "devices/platform/soc*/*firmware/get_throttled")};
}

void thermometer_close(thermometer *thermometer) {
    close_if_open(thermometer->temperature), close_if_open(thermometer->throttling);
    *thermometer = (struct thermometer){-1, -1};
}

void thermometer_read(const thermometer *thermometer, Wire__Vitals *vitals) {
    char line[LINE_BYTES];
    vitals->has_temperature_c = read_line(thermometer->temperature, line);
    vitals->temperature_c = (float)strtol(line, NULL, 10) / 1000;
    vitals->has_throttling = read_line(thermometer->throttling, line);
    vitals->throttling = (uint32_t)strtoul(line, NULL, 16);
}

/* The heat and the power supply of a Raspberry Pi, from its kernel. */
#pragma once

#include "common/wire.h"

/* Open files, each -1 if this computer has none such. */
typedef struct thermometer {
    int temperature, throttling;
} thermometer;

/* `sysfs` is "/sys". */
thermometer thermometer_open(const char *sysfs);
void thermometer_close(thermometer *thermometer);

/* Sets the temperature and the throttling, or marks each as absent. It may wait for the firmware, so keep it
 * off the threads that draw and answer. */
void thermometer_read(const thermometer *thermometer, Wire__Vitals *vitals);

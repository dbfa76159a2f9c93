/* A synthetic AIS export, of ships that steam in circles and report once a minute for 100 minutes. */
#pragma once

#include <stdbool.h>

bool traffic_write(const char *path, int ships, bool shuffled);

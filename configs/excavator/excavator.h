/* A synthetic excavator and its building site. Neither depicts anything real. */
#pragma once

#include "configs/workshop/workshop.h"

/* Each writes its files into the folder, and reports a failure on stderr. */
bool write_machine(const char *folder);
bool write_buildings(const char *folder);
bool write_terrain(const char *folder);

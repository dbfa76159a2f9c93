/* The rig file (docs/rigs.md). */
#pragma once

#include "common/error.h"
#include "master/room/rig.h"

/* A rig that is read has its eye inside the sphere and in front of every wall. */
bool rig_read(const char *path, rig *rig, error *error);

/* Compiles a rig's channel into the view that its slave draws through (common/view.proto). */
#pragma once

#include "common/bundle.h"
#include "master/room/rig.h"

/* The eye must be inside the sphere and in front of every wall. The caller clears the bundle. */
bundle view_compile(const rig *rig, const rig_channel *channel);

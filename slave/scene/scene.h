/* The built-in scene: sky, sea, meshes, lines and sheets, as common/scene.proto describes them. */
#pragma once

#include "slave/room/painter.h"

extern const painter scene_painter;

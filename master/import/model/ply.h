/* assimp's PLY reader hangs, crashes or invents vertices on a damaged file, so the file is walked first. */
#pragma once

#include <glib.h>

#include "common/error.h"
#include "master/import/model/recentre.h"

/* Takes a file, and gives it back with a header that assimp reads rightly: without blanks at the ends of its
 * lines, where Fortran puts them, and with an end that cannot run on into binary data. */
GBytes *ply_mended(GBytes *file);

/* Fails, with the cause alone, unless the file holds all that its header promises and every face names
 * vertices that exist. A zero byte follows the bytes. */
bool ply_check(cell bytes, error *error);

coordinate_walk ply_coordinates;

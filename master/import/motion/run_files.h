/* The files of one run. OpenFOAM starts a new folder, named by its time, whenever it is restarted. */
#pragma once

#include "master/config/motion.h"
#include "master/import/intake.h"

/* The paths that `file` names, with each OpenFOAM folder replaced by its files, in the order of their runs.
 */
GPtrArray *run_files(const show_motion *keys, intake *intake, error *error);

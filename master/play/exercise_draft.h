/* Writes a first show for a file of many objects, for draft.c. */
#pragma once

#include "master/play/draft.h"

/* Whether it is an AIS export, an NMEA log or an ACMI recording. */
bool exercise_draft_suits(const char *path);

/* Fills in the draft's text, and its notes and `plays`. The paths are YAML; `model` may be NULL. */
bool exercise_draft_write(draft *draft, const char *model, const char *file, const char *show_path,
                          error *error);

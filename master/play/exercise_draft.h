/* Writes a first show for a file of many objects, for draft.c. */
#pragma once

#include "master/play/draft.h"

/* Whether it is an AIS export, an NMEA log or an ACMI recording. */
bool exercise_draft_suits(const char *path);

/* Fills in the draft's text, and its notes and `plays`. `model_path` may be NULL. */
bool exercise_draft_write(draft *draft, const char *model_path, const char *path, const char *show_path,
                          error *error);

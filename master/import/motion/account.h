/* How a recording was understood, as lines of "topic: text" for `check`. */
#pragma once

#include "master/import/motion/recording.h"

/* Each file under `topic`, with its layout; then the column of times. */
void account_add_files(GString *text, const char *topic, const recording *recording, const extract *extract);

/* `unit` may be NULL. */
void account_add_column(GString *text, const char *topic, const extract *extract, size_t slot,
                        const char *unit);

/* Those used, and those skipped by cause. */
void account_add_rows(GString *text, const extract *extract);

/* Unless the motion opts out of the notice. */
void account_warn_of_gaps(const recording *recording, const extract *extract);

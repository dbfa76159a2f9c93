/* What AIS means by its numbers (ITU-R M.1371), whether they come in a table or in NMEA sentences. */
#pragma once

#include "master/import/exercise/reports.h"

#define AIS_PAYLOAD_LIMIT 180 /* characters: five slots */

/* Turns the values for "not available" into NAN. */
void ais_clean(report *report);

/* The type, such as "tanker", that a code stands for; or NULL. */
const char *ais_type(double code);

/* Takes what one message says of an object, which for AIVDO is `own` and otherwise UINT32_MAX. Returns
 * whether it gave a position, in which case only the report's time is left to fill in. */
bool ais_decode(reports *reports, cell payload, uint32_t own, long line, report *report);

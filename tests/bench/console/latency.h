/* How long the console takes to answer, beside a bare TCP exchange of the same bytes, and `ctl` beside a
 * process that does nothing. It starts masters of its own. */
#pragma once

void measure_latencies(void);

/* The operator's keys and status line, on the master's terminal. */
#pragma once

#include <uv.h>

#include "master/control/control.h"

typedef struct terminal terminal;

/* Reads keys while stdin is a terminal (for a live show, stderr will do) and the job is in the foreground,
 * and shows the status line while stderr is one too; otherwise it does nothing. Ctrl-C still raises SIGINT.
 * It does not keep the loop alive. `control` must outlast it. */
terminal *terminal_start(uv_loop_t *loop, control *control);

/* Copies the text that ends the status line, such as "60.0 Hz, 3 of 3 locked, skew 19 us". */
void terminal_set_figures(terminal *terminal, const char *text);

/* Likewise for what a live show has received. */
void terminal_set_feed(terminal *terminal, const char *text);

/* Restores the terminal at once. The memory goes when the loop next runs. May be called from `quit`. */
void terminal_stop(terminal *terminal);

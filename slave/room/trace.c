#include "slave/room/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "common/log.h"

bool trace_open(trace *trace, const char *path, error *error) {
    *trace = (struct trace){path, path ? fopen(path, "we") : NULL};
    if (!path ||
        (trace->file && fputs("frame,show_time,swap_ns\n", trace->file) >= 0 && !fflush(trace->file)))
        return true;
    fail_at(error, path, 0, "cannot write the trace (%s); give --trace a file in a writable folder",
            strerror(errno));
    trace_close(trace);
    return false;
}

void trace_close(trace *trace) {
    if (trace->file)
        fclose(trace->file);
    trace->file = NULL;
}

void trace_add(trace *trace, const frame *frame, int64_t swap_ns) {
    if (!trace->file)
        return;
    fprintf(trace->file, "%" PRIu64 ",%.6f,%" PRId64 "\n", frame->number, frame->show_time, swap_ns);
    if (fflush(trace->file)) {
        log_line("%s: the trace ends here (%s)", trace->path, strerror(errno));
        trace_close(trace);
    }
}

#include "tests/cluster/scanner.h"

#include "common/wire.h"

int64_t scanner_vblank(const scanner *scanner, int64_t time_ns) {
    return scanner->refresh_ns ? time_ns - (time_ns - scanner->phase_ns) % scanner->refresh_ns : time_ns;
}

int64_t scanner_swap(scanner *scanner, int64_t called_ns) {
    const int64_t queued_ns = later_ns(called_ns, scanner->flip_ns);
    scanner->flip_ns = scanner_vblank(scanner, queued_ns) + scanner->refresh_ns;
    return scanner->blocks ? scanner->flip_ns : queued_ns;
}

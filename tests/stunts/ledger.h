/* What auditor.so keeps of a process's allocations. It maps this from the file ledger-PID, in the folder
 * where the process started. */
#pragma once

#include <stdint.h>

#define LEDGER_FILE "ledger-%d"
#define LEDGER_DEPTH 6

/* Who asked for memory. What GLib, protobuf-c, libuv or the C library take for the program is the program's.
 */
typedef enum spender {
    SPENDER_LOOP,   /* the program, on its main thread */
    SPENDER_WORKER, /* the program, on another */
    SPENDER_NANOMSG,
    SPENDER_DISPLAY, /* SDL and the GL driver */
    SPENDER_DECODER, /* FFmpeg */
    SPENDER_COUNT,
} spender;

typedef struct ledger {
    _Atomic uint64_t counts[SPENDER_COUNT];
    _Atomic int64_t held_bytes[SPENDER_COUNT];

    /* The program's own calls that led to its latest allocation, innermost first, as offsets into its file.
     */
    uintptr_t calls[SPENDER_WORKER + 1][LEDGER_DEPTH];
} ledger;

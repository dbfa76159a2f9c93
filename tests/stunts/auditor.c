/* Preloaded into the real programs, to count their allocations into a ledger. */
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/stunts/ledger.h"

#define STACK_LIMIT 64

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void real_free(void *memory) __asm__("__libc_free");

static const struct {
    const char *in_path;
    spender spender;
} libraries[] = {
    {"/libnanomsg", SPENDER_NANOMSG}, {"/dri/", SPENDER_DISPLAY},       {"/libLLVM", SPENDER_DISPLAY},
    {"/libgallium", SPENDER_DISPLAY}, {"/libEGL", SPENDER_DISPLAY},     {"/libSDL2", SPENDER_DISPLAY},
    {"/libavutil", SPENDER_DECODER},  {"/libavcodec", SPENDER_DECODER}, {"/libavformat", SPENDER_DECODER},
};

static ledger unopened, *book = &unopened;
static _Thread_local bool is_tracing __attribute__((tls_model("initial-exec")));

__attribute__((constructor)) static void open_ledger(void) {
    backtrace(&(void *){0}, 1); /* which loads the unwinder */
    char path[32];
    snprintf(path, sizeof path, LEDGER_FILE, getpid());
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    ledger *mapped = mmap(NULL, sizeof *mapped, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED || ftruncate(file, sizeof *mapped))
        abort();
    close(file);
    mapped->held_bytes = unopened.held_bytes;
    book = mapped;
}

static const struct link_map *file_at(void *address) {
    struct dl_find_object found;
    return _dl_find_object(address, &found) ? NULL : found.dlfo_link_map;
}

static bool charge_library(const struct link_map *file) {
    for (size_t i = 0; file && i < sizeof libraries / sizeof *libraries; i++)
        if (strstr(file->l_name, libraries[i].in_path))
            return ++book->counts[libraries[i].spender];
    return false;
}

/* A library of the table pays if it is on the stack above the program, whose own file has no name. */
static void charge_by_stack(void) {
    void *stack[STACK_LIMIT];
    const int depth = backtrace(stack, STACK_LIMIT);
    uintptr_t calls[LEDGER_DEPTH] = {0};
    for (int i = 0, found = 0; i < depth && found < LEDGER_DEPTH; i++) {
        const struct link_map *file = file_at(stack[i]);
        if (!found && charge_library(file))
            return;
        if (file && !*file->l_name)
            calls[found++] = (uintptr_t)stack[i] - file->l_addr - 1;
    }
    const spender spender = gettid() == getpid() ? SPENDER_LOOP : SPENDER_WORKER;
    memcpy(book->calls[spender], calls, sizeof calls);
    book->counts[spender]++;
}

static void *entered(void *memory, void *caller) {
    book->held_bytes += (int64_t)malloc_usable_size(memory);
    if (book != &unopened && !is_tracing && !charge_library(file_at(caller))) {
        is_tracing = true;
        charge_by_stack();
        is_tracing = false;
    }
    return memory;
}

#define ENTERED(memory) entered(memory, __builtin_return_address(0))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved */

void *malloc(size_t size) {
    return ENTERED(real_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return ENTERED(real_calloc(count, size));
}

void *realloc(void *memory, size_t size) {
    book->held_bytes -= (int64_t)malloc_usable_size(memory);
    return ENTERED(real_realloc(memory, size));
}

void *memalign(size_t alignment, size_t size) {
    return ENTERED(real_memalign(alignment, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
    return ENTERED(real_memalign(alignment, size));
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    return (*memory = ENTERED(real_memalign(alignment, size))) ? 0 : ENOMEM;
}

void free(void *memory) {
    book->held_bytes -= (int64_t)malloc_usable_size(memory);
    real_free(memory);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

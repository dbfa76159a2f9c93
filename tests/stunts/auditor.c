/* Preloaded into the real programs, to count their allocations into a ledger. Each block has one more byte
 * than was asked for, and its last names its spender. */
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

static ledger *book;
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
    book = mapped;
}

static const struct link_map *file_at(void *address) {
    struct dl_find_object found;
    return _dl_find_object(address, &found) ? NULL : found.dlfo_link_map;
}

/* SPENDER_COUNT for a file that is not in the table. */
static spender library_of(const struct link_map *file) {
    for (size_t i = 0; file && i < sizeof libraries / sizeof *libraries; i++)
        if (strstr(file->l_name, libraries[i].in_path))
            return libraries[i].spender;
    return SPENDER_COUNT;
}

/* A library of the table pays if it is on the stack above the program, whose own file has no name. */
static spender trace_spender(void) {
    void *stack[STACK_LIMIT];
    const int depth = backtrace(stack, STACK_LIMIT);
    uintptr_t calls[LEDGER_DEPTH] = {0};
    for (int i = 0, found = 0; i < depth && found < LEDGER_DEPTH; i++) {
        const struct link_map *file = file_at(stack[i]);
        if (!found && library_of(file) != SPENDER_COUNT)
            return library_of(file);
        if (file && !*file->l_name)
            calls[found++] = (uintptr_t)stack[i] - file->l_addr - 1;
    }
    const spender spender = gettid() == getpid() ? SPENDER_LOOP : SPENDER_WORKER;
    memcpy(book->calls[spender], calls, sizeof calls);
    return spender;
}

static void *entered(uint8_t *memory, void *caller) {
    if (!memory)
        return NULL;
    spender spender = SPENDER_COUNT;
    if (book && !is_tracing && (spender = library_of(file_at(caller))) == SPENDER_COUNT) {
        is_tracing = true;
        spender = trace_spender();
        is_tracing = false;
    }
    const size_t size = malloc_usable_size(memory);
    memory[size - 1] = (uint8_t)spender;
    if (spender != SPENDER_COUNT) {
        book->counts[spender]++;
        book->held_bytes[spender] += (int64_t)size;
    }
    return memory;
}

static uint8_t *struck_off(uint8_t *memory) {
    const size_t size = malloc_usable_size(memory);
    if (memory && memory[size - 1] < SPENDER_COUNT)
        book->held_bytes[memory[size - 1]] -= (int64_t)size;
    return memory;
}

#define ENTERED(memory) entered(memory, __builtin_return_address(0))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved */

void *malloc(size_t size) {
    return ENTERED(real_malloc(size + 1));
}

void *calloc(size_t count, size_t size) {
    return ENTERED(real_calloc(count * size + 1, 1));
}

void *realloc(void *memory, size_t size) {
    return ENTERED(real_realloc(struck_off(memory), size + 1));
}

void *memalign(size_t alignment, size_t size) {
    return ENTERED(real_memalign(alignment, size + 1));
}

void *aligned_alloc(size_t alignment, size_t size) {
    return ENTERED(real_memalign(alignment, size + 1));
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    return (*memory = ENTERED(real_memalign(alignment, size + 1))) ? 0 : ENOMEM;
}

void free(void *memory) {
    real_free(struck_off(memory));
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

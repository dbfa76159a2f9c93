/* Libraries that are loaded when first wanted, since linking them would slow every start, or make a program
 * need what it can do without. The functions are listed once, and called through a struct of pointers:
 *
 *     #define PROJ_FUNCTIONS(X) X(proj_create) X(proj_destroy)
 *     ON_DEMAND_CALLS(PROJ_FUNCTIONS) proj;
 *     const char *cause = ON_DEMAND_LOAD(&proj, PROJ_FUNCTIONS, "libproj.so.25");
 */
#pragma once

#include <stddef.h>

#define ON_DEMAND_POINTER(name) __typeof__(name) *(name);
#define ON_DEMAND_NAME(name) #name,

#define ON_DEMAND_CALLS(functions)                                                                           \
    struct {                                                                                                 \
        functions(ON_DEMAND_POINTER)                                                                         \
    }

/* Finds each function in one of the libraries, which then stay loaded. Returns NULL, or the loader's words
 * for what is missing, which last until this thread loads again. */
#define ON_DEMAND_LOAD(calls, functions, ...)                                                                \
    on_demand_load(calls, (const char *const[]){functions(ON_DEMAND_NAME) NULL},                             \
                   (const char *const[]){__VA_ARGS__, NULL})

const char *on_demand_load(void *calls, const char *const *names, const char *const *libraries);

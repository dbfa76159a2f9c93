#include "common/on_demand.h"

#include <criterion/criterion.h>
#include <math.h>
#include <zlib.h>

#include "tests/support/command.h"

#define FUNCTIONS(X) X(cbrt) X(adler32)

Test(on_demand, each_function_is_found_in_whichever_library_has_it) {
    ON_DEMAND_CALLS(FUNCTIONS) calls;
    cr_assert_null(ON_DEMAND_LOAD(&calls, FUNCTIONS, "libm.so.6", "libz.so.1"));
    cr_assert_eq(calls.cbrt(8), 2);
    cr_assert_eq(calls.adler32(1, (const Bytef *)"a", 1), 0x620062);
}

Test(on_demand, a_missing_library_or_function_is_named) {
    ON_DEMAND_CALLS(FUNCTIONS) calls;
    const char *cause = ON_DEMAND_LOAD(&calls, FUNCTIONS, "libm.so.6", "libabsent.so.1");
    assert_contains(cause, "libabsent.so.1");
    cause = ON_DEMAND_LOAD(&calls, FUNCTIONS, "libm.so.6");
    assert_contains(cause, "adler32");
}

#include "common/bundle.h"

#include <criterion/criterion.h>
#include <sodium.h>

#include "common/memory.h"

Test(bundle, a_blob_is_named_as_b2sum_names_it) {
    const blob_id id = blob_hash("abc", 3);
    char hex[65];
    cr_assert_str_eq(sodium_bin2hex(hex, sizeof hex, id.bytes, sizeof id.bytes),
                     "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
}

Test(bundle, records_must_exist_and_be_whole) {
    bundle bundle = {0};
    const uint32_t index = bundle_add(&bundle, allocate(12, 1), 12);
    size_t count = 0;
    cr_assert_not_null(bundle_records(&bundle, index, 4, &count));
    cr_assert_eq(count, 3);
    cr_assert_null(bundle_records(&bundle, index, 8, &count));
    cr_assert_null(bundle_records(&bundle, index + 1, 4, &count));
    bundle_clear(&bundle);
}

#include "master/import/table/cell.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>

#include "common/memory.h"

static cell cell_of(const char *text) {
    return (cell){text, strlen(text)};
}

Test(cell, a_number_is_the_double_that_the_c_library_reads) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 200000; i++) {
        double value = g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -30, 30));
        const int digits = g_rand_int_range(random, 1, 23);
        /* Every other one is next to halfway between two doubles, where rounding twice goes wrong. */
        const phrase text = i % 2
                                ? phrase_of("%.*g", digits, value)
                                : phrase_of("%.18Le", ((long double)value + nextafter(value, INFINITY)) / 2);
        decimal_mark mark;
        if (!cell_number(cell_of(text.text), MARK_NONE, &value, &mark) || value != strtod(text.text, NULL))
            cr_assert_fail("%s is read as %.17g", text.text, value);
    }
}

Test(cell, other_spellings_give_the_same_number) {
    const struct {
        const char *text;
        decimal_mark known;
        double value;
    } cases[] = {{"-.300000E+03", MARK_NONE, -300},   {"1.5D+02", MARK_NONE, 150},
                 {"0.5-100", MARK_NONE, 0.5e-100},    {"+2.", MARK_NONE, 2},
                 {"-2,5e1", MARK_NONE, -25},          {"−2.5", MARK_NONE, -2.5},
                 {"1,234.5", MARK_NONE, 1234.5},      {"1.234,5", MARK_NONE, 1234.5},
                 {"1\u00a0234,5", MARK_NONE, 1234.5}, {"1,234", MARK_POINT, 1234},
                 {"1,234", MARK_COMMA, 1.234},        {"1.234", MARK_COMMA, 1234}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value;
        decimal_mark mark;
        cr_assert(cell_number(cell_of(cases[i].text), cases[i].known, &value, &mark), "%s", cases[i].text);
        cr_assert_eq(value, cases[i].value, "%s", cases[i].text);
    }
}

Test(cell, what_is_not_wholly_a_number_is_not_one) {
    const char *const texts[] = {"",    "-",     ".",     "2.5m",    "NaN",   "inf",
                                 "1e",  "1e+",   "1e999", "0x10",    "1.2.3", "1,2,3",
                                 "1 2", "1-100", "5,",    "12,34.5", "(1.5)", "*******"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_assert_not(cell_number(cell_of(texts[i]), MARK_NONE, &(double){0}, &(decimal_mark){0}), "%s",
                      texts[i]);
}

Test(cell, one_instant_in_any_zone_is_the_unix_time_that_date_gives) {
    const char *const texts[] = {"2024-02-29T23:59:30.25Z",       "2024-02-29 23:59:30,25",
                                 "2024-03-01T08:59:30.250+09:00", "2024/02/29 23:59:30.25 UTC",
                                 "20240229T235930.25Z",           "2024-02-29T18:59:30.25-0500"};
    date_reader reader = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        int64_t unix_s;
        double seconds;
        cr_assert(cell_date(cell_of(texts[i / 2]), &reader, &unix_s, &seconds), "%s", texts[i / 2]);
        cr_assert_eq((double)unix_s + seconds, 1709251170.25, "%s", texts[i / 2]);
    }
    cr_assert_not(cell_date(cell_of("2023-02-29T00:00:00"), &reader, &(int64_t){0}, &(double){0}));
    cr_assert_not(cell_date(cell_of("01/02/2024 10:00:00"), &reader, &(int64_t){0}, &(double){0}));
}

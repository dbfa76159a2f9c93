#include "master/import/table/cell.h"

#include <float.h>
#include <glib.h>
#include <math.h>

#include "common/memory.h"

#define NUMBER_LENGTH_LIMIT 400
#define MINUS_SIGN "−"

static bool is_digit(char c) {
    return (unsigned char)(c - '0') < 10;
}

static const char *skip_digits(const char *at, const char *end) {
    while (at < end && is_digit(*at))
        at++;
    return at;
}

/* digits × 10^exponent, where that takes one rounding. The C library's strtod() is five times slower. */
static bool scale_exactly(uint64_t digits, long exponent, double *number) {
    static const long double powers[] = {1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
                                         1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
                                         1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
    static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                          1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const size_t power = (size_t)labs(exponent);
    if (digits >> DBL_MANT_DIG == 0 && power < COUNT_OF(exact_powers)) {
        *number = exponent < 0 ? (double)digits / exact_powers[power] : (double)digits * exact_powers[power];
        return true;
    }
    if (LDBL_MANT_DIG < 64 || power >= COUNT_OF(powers))
        return false;
    const long double wide = exponent < 0 ? digits / powers[power] : digits * powers[power];
    *number = (double)wide;
    /* Rounding twice can only go wrong from exactly halfway between two doubles. */
    const long double mirrored = wide + (wide - *number);
    return wide == *number || mirrored != (double)mirrored;
}

/* E or D and digits; or Fortran's bare sign and three digits, as in 0.5-100. */
static bool read_exponent(const char *at, const char *end, bool has_mark, long *exponent) {
    if ((*at | 0x20) == 'e' || (*at | 0x20) == 'd')
        at++;
    else if (!has_mark || end - at != 4 || (*at != '-' && *at != '+'))
        return false;
    const bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || skip_digits(at, end) != end)
        return false;
    for (; at < end; at++)
        *exponent = MIN(*exponent * 10 + (*at - '0'), 99999);
    *exponent = negative ? -*exponent : *exponent;
    return true;
}

static const char *gather_digits(const char *at, const char *end, uint64_t *digits, bool *overflowed) {
    uint64_t value = *digits;
    for (; at < end && is_digit(*at); at++) {
        *overflowed |= value >= UINT64_C(1000000000000000000);
        value = value * 10 + (uint64_t)(*at - '0');
    }
    *digits = value;
    return at;
}

static bool read_ungrouped(const char *at, const char *end, double *number, decimal_mark *seen) {
    const bool negative = *at == '-';
    at += negative || *at == '+';
    uint64_t digits = 0;
    bool overflowed = false;
    const char *whole = at, *whole_end = gather_digits(at, end, &digits, &overflowed);
    const bool has_mark = whole_end < end && (*whole_end == '.' || *whole_end == ',');
    const char *fraction = whole_end + has_mark;
    at = gather_digits(fraction, end, &digits, &overflowed);
    const long whole_count = whole_end - whole, fraction_count = at - fraction;
    long exponent = 0;
    if (whole_count + fraction_count == 0 || (at < end && !read_exponent(at, end, has_mark, &exponent)))
        return false;

    *seen = !has_mark ? MARK_NONE : (*whole_end == '.' ? MARK_POINT : MARK_COMMA);
    if (*seen == MARK_COMMA && fraction_count == 0)
        return false;
    if (*seen == MARK_COMMA && at == end && fraction_count == 3 && whole_count && whole_count <= 3 &&
        *whole != '0')
        *seen = MARK_COMMA_OR_THOUSANDS;

    if (overflowed || !scale_exactly(digits, exponent - fraction_count, number)) {
        char text[NUMBER_LENGTH_LIMIT + 16];
        g_snprintf(text, sizeof text, "%.*s.%.*se%ld", (int)whole_count, whole, (int)fraction_count, fraction,
                   exponent);
        *number = g_ascii_strtod(text, NULL);
    }
    *number = negative ? -*number : *number;
    return isfinite(*number);
}

static size_t prefix_length(const char *at, const char *end, const char *prefix) {
    const size_t length = strlen(prefix);
    return (size_t)(end - at) >= length && memcmp(at, prefix, length) == 0 ? length : 0;
}

/* Copies a number without the separator between its thousands, and with a plain minus. */
static size_t copy_ungrouped(cell cell, const char *separator, char *to) {
    const char *at = cell.text, *end = at + cell.length;
    size_t length = 0, skip = prefix_length(at, end, MINUS_SIGN);
    if (skip || *at == '-') {
        to[length++] = '-';
        at += MAX(skip, 1);
    }
    const char *group_end = skip_digits(at, end);
    const bool may_group = group_end > at && group_end - at <= 3 && *at != '0';
    while (may_group && (skip = prefix_length(group_end, end, separator)) &&
           skip_digits(group_end + skip, end) == group_end + skip + 3) {
        memcpy(to + length, at, (size_t)(group_end - at));
        length += (size_t)(group_end - at);
        at = group_end + skip;
        group_end = at + 3;
    }
    memcpy(to + length, at, (size_t)(end - at));
    return length + (size_t)(end - at);
}

static bool mark_fits(decimal_mark known, decimal_mark *seen) {
    if (known == MARK_COMMA && *seen == MARK_COMMA_OR_THOUSANDS)
        *seen = MARK_COMMA;
    return known == MARK_NONE || *seen == MARK_NONE || *seen == known;
}

bool cell_number(cell cell, decimal_mark known, double *number, decimal_mark *seen) {
    if (cell.length == 0 || cell.length > NUMBER_LENGTH_LIMIT)
        return false;
    if (read_ungrouped(cell.text, cell.text + cell.length, number, seen) && mark_fits(known, seen))
        return true;

    static const struct {
        const char *text;
        decimal_mark implies;
    } separators[] = {{"\u00a0", MARK_NONE}, {"\u202f", MARK_NONE}, {"'", MARK_NONE},
                      {"’", MARK_NONE},      {",", MARK_POINT},     {".", MARK_COMMA}};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        const decimal_mark mark = separators[i].implies ? separators[i].implies : known;
        char text[NUMBER_LENGTH_LIMIT] = {0};
        const size_t length = copy_ungrouped(cell, separators[i].text, text);
        if (length < cell.length && (known == MARK_NONE || known == mark) &&
            read_ungrouped(text, text + length, number, seen) && mark_fits(mark, seen)) {
            *seen = mark ? mark : *seen;
            return true;
        }
    }
    return false;
}

/* Two digits, and any fraction. Returns where they end, or NULL. */
static const char *read_seconds(const char *at, const char *end, double *seconds) {
    const char *stop = skip_digits(at, end);
    if (stop - at != 2)
        return NULL;
    if (stop < end && (*stop == '.' || *stop == ','))
        stop = skip_digits(stop + 1, end);
    decimal_mark seen;
    return cell_number((cell){at, (size_t)(stop - at)}, MARK_NONE, seconds, &seen) && *seconds < 61 ? stop
                                                                                                    : NULL;
}

bool cell_clock(cell cell, double *seconds) {
    const char *end = cell.text + cell.length, *colon = skip_digits(cell.text, end);
    if (colon == cell.text || colon - cell.text > 5 || end - colon < 6 || *colon != ':' ||
        skip_digits(colon + 1, end) != colon + 3 || colon[1] > '5' || colon[3] != ':' ||
        read_seconds(colon + 4, end, seconds) != end)
        return false;
    *seconds += (double)(strtol(cell.text, NULL, 10) * 3600 + strtol(colon + 1, NULL, 10) * 60);
    return true;
}

bool cell_date(cell cell, date_reader *reader, int64_t *unix_s, double *seconds) {
    enum { DATE_LENGTH = sizeof "2000-01-01" - 1, MINUTE_LENGTH = sizeof "2000-01-01T00:00" - 1 };
    char minute[sizeof reader->minute] = {0};
    if (cell.length < DATE_LENGTH || cell.length > sizeof minute - 4 || !is_digit(*cell.text))
        return false;

    *seconds = 0;
    memcpy(minute, cell.text, cell.length);
    if (cell.length >= MINUTE_LENGTH && minute[MINUTE_LENGTH - 3] == ':') {
        const char *end = cell.text + cell.length, *zone = cell.text + MINUTE_LENGTH;
        if (zone < end && *zone == ':')
            zone = read_seconds(zone + 1, end, seconds);
        if (!zone)
            return false;
        zone += zone < end && *zone == ' ';
        const struct cell rest = {zone, (size_t)(end - zone)};
        memcpy(mempcpy(minute + MINUTE_LENGTH, ":00", 3), zone, rest.length);
        minute[MINUTE_LENGTH + 3 + (cell_is(rest, "UTC") ? 0 : rest.length)] = '\0';
        if (minute[4] == '/' && minute[7] == '/')
            minute[4] = minute[7] = '-';
    } else if (cell.length == DATE_LENGTH) {
        g_strlcat(minute, "T00:00:00", sizeof minute);
    }

    if (!g_str_equal(minute, reader->minute)) {
        g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
        g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(minute, utc);
        if (!date)
            return false;
        reader->minute_s = g_date_time_to_unix(date);
        *seconds += g_date_time_get_microsecond(date) / 1e6;
        g_strlcpy(reader->minute, g_date_time_get_microsecond(date) ? "" : minute, sizeof minute);
    }
    *unix_s = reader->minute_s;
    return true;
}

bool cell_looks_numeric(cell cell) {
    const char *at = cell.text, *end = at + cell.length;
    at += prefix_length(at, end, MINUS_SIGN);
    at += at < end && (*at == '-' || *at == '+');
    const struct cell rest = {at, (size_t)(end - at)};
    at += at < end && (*at == '.' || *at == ',');
    return (at < end && is_digit(*at)) || cell_is(rest, "nan") || cell_is(rest, "inf") ||
           cell_is(rest, "infinity") || prefix_length(at, end, "******");
}

bool cell_is(cell cell, const char *text) {
    return strlen(text) == cell.length && g_ascii_strncasecmp(cell.text, text, cell.length) == 0;
}

phrase cell_quoted(cell cell) {
    g_autofree char *text = g_strndup(cell.text, MIN(cell.length, 300));
    return quoted(text);
}

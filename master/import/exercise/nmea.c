/* NMEA 0183 logs: the own ship's fixes, and the AIS messages that it heard. A line is
 *
 *     [a logger's time or words] [\tag block\] $TTSSS,field,field,...*checksum
 *
 * An AIS message has no time of its own, so it takes the log's clock: the latest time that the log gave. */
#include "common/memory.h"
#include "master/import/exercise/ais.h"

#define FIELD_LIMIT 16
#define DAY_S 86400
#define FRESH_S 10 /* how long a heading or course holds */
#define OWN_ID "own"

typedef struct timed {
    double value, time;
} timed;

typedef struct fragments {
    char payload[AIS_PAYLOAD_LIMIT];
    size_t length;
    int next; /* the number of the fragment awaited */
} fragments;

typedef struct logbook {
    reports *reports;
    error *error;
    long line;
    cell fields[FIELD_LIMIT]; /* the first is the address */
    double clock_s;  /* from the first midnight, or with dates from the epoch; NAN until it is given */
    bool is_stamped; /* the line began with a time */
    bool has_checksums, has_fixes;
    timed heading, course, speed;
    double variation_deg;
    fragments fragments[11]; /* by their sequence number */
    size_t fixes, messages;
} logbook;

/* Reports that came before the first time take that time, and those before the first date are moved to it. */
static void set_clock(logbook *log, double time_s, double shift_s) {
    GArray *list = log->reports->list;
    for (guint i = 0; (isnan(log->clock_s) || shift_s != 0) && i < list->len; i++) {
        report *earlier = &g_array_index(list, report, i);
        earlier->time = isnan(log->clock_s) ? time_s : earlier->time + shift_s;
    }
    timed *const readings[] = {&log->heading, &log->course, &log->speed};
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        readings[i]->time = isnan(log->clock_s) ? time_s : readings[i]->time + shift_s;
    log->clock_s = time_s;
}

static void set_date(logbook *log, int64_t unix_s, double seconds) {
    intake *intake = log->reports->intake;
    if (!intake->has_epoch)
        intake->has_epoch = true, intake->epoch_s = unix_s;
    const double time_s = (double)(unix_s - intake->epoch_s) + seconds, step_s = time_s - log->clock_s;
    const bool shifts = !log->reports->has_dates && !isnan(step_s);
    set_clock(log, time_s, shifts ? step_s - remainder((double)unix_s + seconds - log->clock_s, DAY_S) : 0);
    log->reports->has_dates = true;
}

/* hhmmss.ss as seconds, or NAN. */
static double time_of_day(cell cell) {
    const double packed = cell.length >= 6 ? cell_value(cell) : NAN;
    const double hours = floor(packed / 1e4), minutes = floor(fmod(packed, 1e4) / 100);
    const double seconds = round(fmod(packed, 100) * 1e3) / 1e3;
    return hours >= 0 && hours < 24 && minutes < 60 && seconds < 61 ? 3600 * hours + 60 * minutes + seconds
                                                                    : NAN;
}

/* A time of day falls on the day that puts it nearest the clock. A logger's own stamp comes before it. */
static void read_time(logbook *log, cell cell, double year, double month, double day) {
    const double seconds = time_of_day(cell);
    if (isnan(seconds) || log->is_stamped)
        return;
    const bool is_dated = year >= 1980 && year <= 2200 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
    g_autoptr(GDateTime) date =
        is_dated ? g_date_time_new_utc((int)year, (int)month, (int)day, 0, 0, 0) : NULL;
    if (date) {
        set_date(log, g_date_time_to_unix(date), seconds);
        return;
    }
    const double today_s =
        seconds - (log->reports->has_dates ? (double)(log->reports->intake->epoch_s % DAY_S) : 0);
    set_clock(log, today_s + (isnan(log->clock_s) ? 0 : DAY_S * round((log->clock_s - today_s) / DAY_S)), 0);
}

/* A value and the letter after it, of which `letters` has the positive and the negative one. */
static double with_sign(double value, cell letter, const char letters[2]) {
    return letter.length != 1           ? NAN
           : *letter.text == letters[0] ? value
           : *letter.text == letters[1] ? -value
                                        : NAN;
}

/* dddmm.mmm */
static double coordinate(const cell fields[2], const char letters[2]) {
    const double packed = cell_value(fields[0]), minutes = fmod(packed, 100);
    return with_sign(packed >= 0 && minutes < 60 ? floor(packed / 100) + minutes / 60 : NAN, fields[1],
                     letters);
}

static void note(const logbook *log, timed *reading, double value) {
    if (!isnan(value))
        *reading = (timed){value, log->clock_s};
}

static float if_fresh(const logbook *log, timed reading) {
    return fabs(log->clock_s - reading.time) > FRESH_S ? NAN : (float)reading.value;
}

static uint32_t own_ship(logbook *log) {
    log->reports->own = OWN_ID;
    return reports_object(log->reports, (cell){OWN_ID, strlen(OWN_ID)});
}

static bool add(logbook *log, report report) {
    report.time = isnan(log->clock_s) ? 0 : log->clock_s;
    return reports_add(log->reports, report, log->line, log->error);
}

static bool add_fix(logbook *log, const cell position[4], bool is_valid) {
    const report report = {.x = is_valid ? coordinate(position + 2, "EW") : NAN,
                           .y = coordinate(position, "NS"),
                           .heading_deg = if_fresh(log, log->heading),
                           .course_deg = if_fresh(log, log->course),
                           .speed_kn = if_fresh(log, log->speed),
                           .object = own_ship(log)};
    log->fixes++;
    log->has_fixes |= !isnan(report.x);
    return add(log, report);
}

static bool read_rmc(logbook *log, const cell *fields) {
    const bool is_valid = cell_is(fields[2], "A") && !cell_is(fields[12], "N");
    if (is_valid) {
        const double date = cell_value(fields[9]), year = fmod(date, 100);
        read_time(log, fields[1], year + (year < 80 ? 2000 : 1900), floor(fmod(date, 1e4) / 100),
                  floor(date / 1e4));
        note(log, &log->speed, cell_value(fields[7]));
        note(log, &log->course, cell_value(fields[8]));
        log->variation_deg = with_sign(cell_value(fields[10]), fields[11], "EW");
    }
    return add_fix(log, fields + 3, is_valid);
}

static bool read_gga(logbook *log, const cell *fields) {
    const bool is_valid = cell_value(fields[6]) > 0;
    if (is_valid)
        read_time(log, fields[1], 0, 0, 0);
    return add_fix(log, fields + 2, is_valid);
}

static bool read_gll(logbook *log, const cell *fields) {
    const bool is_valid = !cell_is(fields[6], "V") && !cell_is(fields[7], "N");
    if (is_valid)
        read_time(log, fields[5], 0, 0, 0);
    return add_fix(log, fields + 1, is_valid);
}

static bool read_zda(logbook *log, const cell *fields) {
    const double year = cell_value(fields[4]);
    read_time(log, fields[1], year < 100 ? year + 2000 : year, cell_value(fields[3]), cell_value(fields[2]));
    return true;
}

static bool read_vtg(logbook *log, const cell *fields) {
    if (!cell_is(fields[9], "N")) {
        note(log, &log->course, cell_value(fields[1]));
        note(log, &log->speed, cell_value(fields[5]));
    }
    return true;
}

/* HDT, VHW and THS all start with it. */
static bool read_true_heading(logbook *log, const cell *fields) {
    note(log, &log->heading, cell_is(fields[2], "V") ? NAN : cell_value(fields[1]));
    return true;
}

/* A magnetic heading is of use only with the variation. */
static bool read_hdg(logbook *log, const cell *fields) {
    const double deviation = with_sign(cell_value(fields[2]), fields[3], "EW");
    const double variation = with_sign(cell_value(fields[4]), fields[5], "EW");
    note(log, &log->heading,
         cell_value(fields[1]) + (isnan(deviation) ? 0 : deviation) +
             (isnan(variation) ? log->variation_deg : variation));
    return true;
}

static bool read_ais(logbook *log, const cell *fields) {
    const double count = cell_value(fields[1]), number = cell_value(fields[2]),
                 sequence = cell_value(fields[3]);
    cell payload = fields[5];
    if (count != 1) {
        fragments *gathered = &log->fragments[sequence >= 0 && sequence <= 9 ? (size_t)sequence : 10];
        if (number == 1)
            gathered->length = 0, gathered->next = 1;
        if (number != gathered->next || gathered->length + payload.length > AIS_PAYLOAD_LIMIT) {
            gathered->next = -1;
            return true;
        }
        memcpy(gathered->payload + gathered->length, payload.text, payload.length);
        gathered->length += payload.length, gathered->next++;
        if (number != count)
            return true;
        payload = (cell){gathered->payload, gathered->length};
    }
    const bool is_own = fields[0].text[4] == 'O';
    report report;
    log->messages++;
    return !ais_decode(log->reports, payload, is_own ? own_ship(log) : UINT32_MAX, log->line, &report) ||
           (is_own && log->has_fixes) || add(log, report);
}

static const struct {
    const char *name;
    bool (*read)(logbook *log, const cell *fields);
} sentences[] = {{"VDM", read_ais},          {"VDO", read_ais},         {"RMC", read_rmc},
                 {"GGA", read_gga},          {"GLL", read_gll},         {"ZDA", read_zda},
                 {"VTG", read_vtg},          {"HDG", read_hdg},         {"HDT", read_true_heading},
                 {"THS", read_true_heading}, {"VHW", read_true_heading}};

/* A date or a Unix time before the sentence, or the latter as c: in a tag block. */
static void read_stamp(logbook *log, cell before) {
    const char *tag =
        memchr(before.text, '\\', before.length) ? memmem(before.text, before.length, "c:", 2) : NULL;
    const char *start = tag ? tag + 2 : before.text + (before.length && *before.text == '['), *end = start;
    while (end < before.text + before.length && !strchr(",;*]\t\\", *end))
        end++;
    while (end > start && (end[-1] == ' ' || end[-1] == ':'))
        end--;
    const cell stamp = {start, (size_t)(end - start)};
    double seconds = cell_value(stamp);
    seconds /= seconds > 1e11 ? 1000 : 1;
    int64_t unix_s = 0;
    if (seconds > 3e8 && seconds < 1e10)
        unix_s = (int64_t)seconds, seconds -= (double)unix_s;
    else if (!memchr(stamp.text, ':', stamp.length) ||
             !cell_date(stamp, &(date_reader){0}, &unix_s, &seconds))
        return;
    set_date(log, unix_s, seconds);
    log->is_stamped = true;
}

/* Takes the checksum off. Once a log has shown one, a sentence without one is taken to be cut short. */
static bool is_whole(logbook *log, cell *body) {
    const char *star = memchr(body->text, '*', body->length);
    if (!star)
        return !log->has_checksums;
    const bool has_digits = body->text + body->length - star >= 3;
    body->length = (size_t)(star - body->text);
    int sum = 0;
    for (size_t i = 0; i < body->length; i++)
        sum ^= (unsigned char)body->text[i];
    log->has_checksums = true;
    return has_digits && g_ascii_xdigit_value(star[1]) == sum >> 4 &&
           g_ascii_xdigit_value(star[2]) == (sum & 15);
}

static bool read_line(logbook *log, cell line) {
    size_t start = 0;
    while (start < line.length && line.text[start] != '$' && line.text[start] != '!')
        start++;
    if (line.length < start + 7 || line.text[start + 6] != ',' || line.text[start + 1] == 'P' ||
        *line.text == '#')
        return true;
    cell body = {line.text + start + 1, line.length - start - 1};
    for (size_t i = 0; i < COUNT_OF(sentences); i++) {
        if (memcmp(body.text + 2, sentences[i].name, 3) != 0)
            continue;
        if (!is_whole(log, &body) || body.length < 6) {
            reports_omit(log->reports, OMIT_DAMAGED, log->line);
            return true;
        }
        log->is_stamped = false;
        if (start)
            read_stamp(log, (cell){line.text, start});
        cell_split(body, ',', log->fields, FIELD_LIMIT);
        return sentences[i].read(log, log->fields);
    }
    return true;
}

bool reports_read_nmea(reports *reports, GBytes *text, error *error) {
    logbook log = {reports,         error,          .clock_s = NAN,      .heading = {NAN},
                   .course = {NAN}, .speed = {NAN}, .variation_deg = NAN};
    reports->is_geographic = true;
    cell rest, line;
    rest.text = g_bytes_get_data(text, &rest.length);
    for (log.line = 1; cell_take_line(&rest, &line); log.line++)
        if (!read_line(&log, line))
            return false;
    if (reports->list->len && isnan(log.clock_s))
        return fail_at(
            error, reports->keys->file, 1,
            "nothing in this log gives a time; record it with RMC, GGA, GLL or ZDA sentences, or with a "
            "date or Unix time at the start of each line");
    g_string_append_printf(reports->account,
                           "format: NMEA 0183, with %zu fixes of the own ship and %zu AIS messages\n",
                           log.fixes, log.messages);
    if (!reports->has_dates)
        g_string_append(reports->account,
                        "time: the log has no date, so times are seconds from midnight, UTC\n");
    return true;
}

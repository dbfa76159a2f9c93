#include "master/import/exercise/ais.h"

#include "common/memory.h"

#define NAME_CHARACTERS 20

void ais_clean(report *report) {
    /* Some exports read the course's twelve bits as a signed number. */
    if (report->course_deg < 0)
        report->course_deg = (float)(round(report->course_deg * 10.0 + 4096) / 10);
    if (!(report->course_deg >= 0 && report->course_deg < 360))
        report->course_deg = NAN;
    if (!(report->heading_deg >= 0 && report->heading_deg < 360))
        report->heading_deg = NAN;
    if (!(report->speed_kn >= 0) || fabsf(report->speed_kn - 102.3f) < 0.01f)
        report->speed_kn = NAN;
    /* A receiver with no fix may send zeroes in place of 181 and 91. */
    if (fabs(report->x) > 180 || (report->x == 0 && report->y == 0))
        report->x = NAN;
}

const char *ais_type(double code) {
    static const struct {
        int low, high;
        const char *type;
    } types[] = {{30, 30, "fishing"},  {31, 32, "tug"},        {35, 35, "military"}, {36, 36, "sailing"},
                 {37, 37, "pleasure"}, {40, 49, "high-speed"}, {50, 50, "pilot"},    {51, 51, "rescue"},
                 {52, 52, "tug"},      {60, 69, "passenger"},  {70, 79, "cargo"},    {80, 89, "tanker"},
                 {1, 99, "other"}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (code >= types[i].low && code <= types[i].high)
            return types[i].type;
    return NULL;
}

/* Where a kind of message has each field, in bits from its start; 0 for none. */
typedef struct message_layout {
    unsigned kind, part; /* the part tells the two halves of kind 24 apart */
    unsigned bits;       /* the least that hold those fields */
    unsigned longitude, speed, course, heading, altitude, name, type, size;
    const char *fixed_type;
    bool is_coarse;
} message_layout;

static const message_layout layouts[] = {
    {1, 0, 137, .longitude = 61, .speed = 50, .course = 116, .heading = 128},
    {2, 0, 137, .longitude = 61, .speed = 50, .course = 116, .heading = 128},
    {3, 0, 137, .longitude = 61, .speed = 50, .course = 116, .heading = 128},
    {5, 0, 258, .name = 112, .type = 232, .size = 240},
    {9, 0, 128, .longitude = 61, .course = 116, .altitude = 38, .fixed_type = "aircraft"},
    {18, 0, 133, .longitude = 57, .speed = 46, .course = 112, .heading = 124},
    {19, 0, 289, .longitude = 57, .speed = 46, .course = 112, .heading = 124, .name = 143, .type = 263,
     .size = 271},
    {21, 0, 219, .longitude = 164, .name = 43, .fixed_type = "navaid"},
    {24, 0, 160, .name = 40},
    {24, 1, 150, .type = 40, .size = 132},
    {27, 0, 94, .longitude = 44, .speed = 79, .course = 85, .is_coarse = true},
};

static bool is_armoured(cell payload) {
    for (size_t i = 0; i < payload.length; i++)
        if (payload.text[i] < '0' || payload.text[i] > 'w' ||
            (payload.text[i] > 'W' && payload.text[i] < '`'))
            return false;
    return true;
}

static uint32_t field(cell payload, unsigned first, unsigned width) {
    uint32_t value = 0;
    for (unsigned bit = first; bit < first + width; bit++) {
        const unsigned character = (unsigned char)payload.text[bit / 6];
        value = value << 1 | ((character - (character >= '`' ? 56 : 48)) >> (5 - bit % 6) & 1);
    }
    return value;
}

static double signed_field(cell payload, unsigned first, unsigned width) {
    return (double)field(payload, first, width) - (field(payload, first, 1) ? (double)(1u << width) : 0);
}

static void describe(reports *reports, object *object, const message_layout *layout, cell payload) {
    char name[NAME_CHARACTERS];
    size_t length = 0;
    for (unsigned code; layout->name && length < NAME_CHARACTERS &&
                        (code = field(payload, layout->name + 6 * (unsigned)length, 6));)
        name[length++] = (char)(code < 32 ? code + '@' : code);
    if (length)
        object->name = reports_text(reports, (cell){name, length});
    const char *type = layout->type ? ais_type(field(payload, layout->type, 8)) : layout->fixed_type;
    object->type = type ? type : object->type;

    /* A ship's own boat, whose number starts with 98, sends the ship's number in place of a size. */
    if (layout->size && field(payload, 8, 30) / 10000000 != 98)
        object->length_m = field(payload, layout->size, 9) + field(payload, layout->size + 9, 9);
}

static void read_position(const message_layout *layout, cell payload, report *report) {
    const unsigned width = layout->is_coarse ? 18 : 28;
    const double to_a_degree = layout->is_coarse ? 600 : 600000;
    report->x = signed_field(payload, layout->longitude, width) / to_a_degree;
    report->y = signed_field(payload, layout->longitude + width, width - 1) / to_a_degree;
    if (layout->is_coarse) {
        const uint32_t speed = field(payload, layout->speed, 6);
        report->speed_kn = speed == 63 ? NAN : (float)speed;
        report->course_deg = (float)field(payload, layout->course, 9);
    } else {
        report->speed_kn = layout->speed ? (float)field(payload, layout->speed, 10) / 10 : NAN;
        report->course_deg = layout->course ? (float)field(payload, layout->course, 12) / 10 : NAN;
    }
    report->heading_deg = layout->heading ? (float)field(payload, layout->heading, 9) : NAN;
    if (layout->altitude)
        report->z =
            field(payload, layout->altitude, 12) == 4095 ? NAN : (double)field(payload, layout->altitude, 12);
    ais_clean(report);
}

bool ais_decode(reports *reports, cell payload, uint32_t own, long line, report *report) {
    if (payload.length < 7 || !is_armoured(payload)) {
        reports_omit(reports, OMIT_DAMAGED, line);
        return false;
    }
    const unsigned kind = field(payload, 0, 6), part = kind == 24 ? field(payload, 38, 2) : 0;
    const message_layout *layout = layouts;
    while (layout->kind != kind || layout->part != part)
        if (++layout == layouts + COUNT_OF(layouts))
            return false;
    if (6 * payload.length < layout->bits) {
        reports_omit(reports, OMIT_DAMAGED, line);
        return false;
    }

    char mmsi[16];
    const cell id = {mmsi, (size_t)g_snprintf(mmsi, sizeof mmsi, "%u", field(payload, 8, 30))};
    *report = (struct report){0};
    report->object = own == UINT32_MAX ? reports_object(reports, id) : own;
    object *object = reports_object_at(reports, report->object);
    if (own == UINT32_MAX)
        object->is_ais = true;
    else if (!object->alias)
        object->alias = reports_text(reports, id);
    describe(reports, object, layout, payload);
    if (layout->longitude)
        read_position(layout, payload, report);
    return layout->longitude;
}

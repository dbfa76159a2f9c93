/*  i16 layout   [i16 name length: layout 4]   i32 channels   i32 rows   f64 f64 timing
 *  [f32 scales, f32 offsets: not layout 3]    i32 length, description   names   units
 *  [i32 times: layout 1]   rows of i16, or of f64 in layout 3                  all little-endian */
#include "master/import/table/outb.h"

#include "master/import/table/row.h"

enum { WITH_TIMES = 1, EVEN_STEP, UNPACKED, LONG_NAMES };

/* The next bytes, or NULL from the first time that too few are left. */
static const char *take(cell *rest, size_t count, size_t size) {
    if (!rest->text || (size && count > rest->length / size)) {
        *rest = (cell){0};
        return NULL;
    }
    const char *taken = rest->text;
    *rest = (cell){taken + count * size, rest->length - count * size};
    return taken;
}

static size_t take_count(cell *rest, size_t size) {
    uint32_t count = 0;
    const char *bytes = take(rest, 1, size);
    if (bytes)
        memcpy(&count, bytes, size);
    return count;
}

#define ELEMENT(type, bytes, index)                                                                          \
    (*(type *)memcpy(&(type){0}, (bytes) + (index) * sizeof(type), sizeof(type)))

bool outb_is(cell bytes) {
    return bytes.length >= 2 && bytes.text[0] >= WITH_TIMES && bytes.text[0] <= LONG_NAMES && !bytes.text[1];
}

bool outb_open(outb *outb, const char *path, cell bytes, GArray *headings, error *error) {
    const size_t layout = take_count(&bytes, 2),
                 name_length = layout == LONG_NAMES ? take_count(&bytes, 2) : 10;
    const size_t channels = take_count(&bytes, 4), rows = take_count(&bytes, 4);
    *outb = (struct outb){.row_count = rows, .channel_count = channels, .is_packed = layout != UNPACKED};
    const char *timing = take(&bytes, 2, sizeof(double));
    outb->scales = take(&bytes, channels, outb->is_packed ? sizeof(float) : 0);
    outb->offsets = take(&bytes, channels, outb->is_packed ? sizeof(float) : 0);
    outb->description.length = take_count(&bytes, 4);
    outb->description.text = take(&bytes, outb->description.length, 1);
    const char *names = take(&bytes, channels + 1, name_length),
               *units = take(&bytes, channels + 1, name_length);
    outb->times = layout == WITH_TIMES ? take(&bytes, rows, sizeof(int32_t)) : NULL;
    outb->values = take(&bytes, rows, channels * (outb->is_packed ? sizeof(int16_t) : sizeof(double)));
    if (!outb->values || !timing || !names || !units || !rows || !channels || channels >= TABLE_COLUMN_LIMIT)
        return fail_at(error, path, 0, "this binary FAST file is cut short or damaged; copy it again");

    memcpy(outb->timing, timing, sizeof outb->timing);
    for (size_t i = 0; i <= channels; i++) {
        g_autofree char *name = heading_text((cell){names + i * name_length, name_length});
        g_autofree char *unit = heading_text((cell){units + i * name_length, name_length});
        const heading made = heading_make(name, unit);
        g_array_append_val(headings, made);
    }
    return true;
}

double outb_value(const outb *outb, size_t row, size_t column) {
    if (column == 0)
        return outb->times ? (ELEMENT(int32_t, outb->times, row) - outb->timing[1]) / outb->timing[0]
                           : outb->timing[0] + (double)row * outb->timing[1];
    const size_t channel = column - 1, index = row * outb->channel_count + channel;
    if (!outb->is_packed)
        return ELEMENT(double, outb->values, index);
    return (ELEMENT(int16_t, outb->values, index) - (double)ELEMENT(float, outb->offsets, channel)) /
           ELEMENT(float, outb->scales, channel);
}

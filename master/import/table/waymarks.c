#include "master/import/table/waymarks.h"

#include "common/memory.h"

enum { LINE, END, STOPS };

waymarks waymarks_begin(const layout *layout) {
    return (waymarks){layout->first, layout->last, layout->header_line, layout->units_line,
                      .width = STOPS + (layout->headings->len + ROW_STRIDE - 1) / ROW_STRIDE};
}

void waymarks_add(waymarks *marks, const row *row, long line) {
    if (marks->count == marks->capacity) {
        marks->capacity = MAX(2 * marks->capacity, 64);
        marks->rows = reallocate(marks->rows, marks->capacity, marks->width * sizeof *marks->rows);
    }
    uint32_t *entry = marks->rows + marks->count++ * marks->width;
    entry[LINE] = (uint32_t)line, entry[END] = (uint32_t)(row->end - marks->first);
    for (size_t i = 0; STOPS + i < marks->width; i++)
        entry[STOPS + i] =
            i * ROW_STRIDE < row->count ? (uint32_t)(row->stops[i] - marks->first) : UINT32_MAX;
}

void waymarks_clear(waymarks *marks) {
    free(marks->rows);
    *marks = (waymarks){0};
}

bool waymarks_suit(const waymarks *marks, const layout *layout) {
    return marks->first == layout->first && marks->last == layout->last &&
           marks->header_line == layout->header_line && marks->units_line == layout->units_line;
}

long waymarks_split(const waymarks *marks, size_t index, const size_t *columns, size_t count, row *row,
                    const char *text_end, char separator) {
    const uint32_t *entry = marks->rows + index * marks->width;
    row->start = marks->first + entry[STOPS], row->end = marks->first + entry[END];
    row->commented = false, row->count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t stop = columns[i] / ROW_STRIDE;
        if (entry[STOPS + stop] != UINT32_MAX && (i + 1 == count || columns[i + 1] / ROW_STRIDE != stop)) {
            row->count = stop * ROW_STRIDE;
            row_resume(row, marks->first + entry[STOPS + stop], columns[i] + 1, text_end, separator);
        }
    }
    return entry[LINE];
}

/* Units, as shows and the headers of tables spell them. */
#pragma once

#define KNOT_M_S (1852.0 / 3600)

typedef enum quantity { QUANTITY_TIME, QUANTITY_LENGTH, QUANTITY_ANGLE } quantity;

typedef struct unit {
    const char *name; /* as a show writes it */
    quantity quantity;
    /* Seconds, metres or radians are value × times / over. Dividing keeps 300 ms exactly the double 0.3. */
    double times, over;
    const char *spellings[8];
} unit;

/* In any letter case. NULL for anything else, such as "kN". */
const unit *unit_find(const char *spelling);

static inline double unit_apply(const unit *unit, double value) {
    return value * unit->times / unit->over;
}

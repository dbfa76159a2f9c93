/* A strip chart of a whole run. Its curve is stored in the pack, so a frame carries only the cursor. */
#pragma once

#include "master/play/annotation/meter.h"

#define CHART_HEIGHT 4.6 /* ems, with its figures */

typedef struct chart {
    const meter *meter;
    area plot;
    double start, end, low, high;
    stored backdrop, played;
    const double *played_times; /* at which each stroke of `played` ends */
} chart;

/* `frame` is CHART_HEIGHT high. It stores artwork, and reserves the room that chart_draw() needs. */
chart chart_make(studio *studio, const meter *meter, area frame);

void chart_draw(const chart *chart, sketch *sketch, sheet_place place, double show_time);

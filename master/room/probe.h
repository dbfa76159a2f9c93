/* Samples a channel's rig_trace(), to tell tessellate.c how far a part of its picture is from being flat. */
#pragma once

#include "master/room/rig.h"

#define NO_VERTEX UINT32_MAX

typedef struct probe {
    const rig *rig;
    const rig_channel *channel;
    int size[2]; /* of the picture */
} probe;

typedef struct sample {
    double pixel[2];
    dvec3 point;
    bool lit;
    uint32_t vertex;
} sample;

typedef struct cell {
    int from[2], to[2];
    bool is_jump;
} cell;

sample probe_at(const probe *probe, double x, double y);

/* The last lit place between a lit sample and a dark one. */
sample probe_crossing(const probe *probe, const sample *a, const sample *b);

/* The most, in pixels, that a line between two of a polygon's corners strays from the screen. */
double probe_stray(const probe *probe, const sample *polygon, int count, bool may_be_dark);

/* In pixels; infinite if its light has no simple outline. */
double probe_cell_stray(const probe *probe, const cell *cell, const sample corners[4]);

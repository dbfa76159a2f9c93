/* A body that is made of links: a URDF, a model with `links`, or a zone. Each link is a body of its own,
 * named "body/link", whose parent is the link before it. So whatever can ride on a body can ride on a link.
 */
#pragma once

#include "master/import/model/linkage.h"
#include "master/play/cast.h"
#include "master/play/joint.h"

/* One model, fixed to a link. */
typedef struct piece {
    const linkage_visual *visual;
    const body *link;
    pose origin;     /* link from the compiled model */
    dvec3 centre;    /* of its file, that the compiled model is measured from */
    dvec3 low, high; /* in the compiled model */
    uint32_t model;  /* in the pack */
    bool is_painted; /* with the visual's colour */
    uint64_t triangle_count;
} piece;

typedef struct machine {
    linkage linkage;
    size_t link_count, piece_count;
    body *links; /* these three in the linkage's order */
    show_body *keys;
    joint *joints;
    piece *pieces;
    double reach; /* from the pivot: no turning joint takes anything farther */
} machine;

/* Sets the body's `machine`, and of its facts the axes and the triangle count. `pack` is as for cast_load().
 */
bool machine_load(const cast *cast, body *body, pack_builder *pack, intake *intake, error *error);

/* Once the body is placed and the cast's span is known: reads the joints' columns, and sets the body's bounds
 * to what it sweeps. Does nothing for a plain body, except to refuse `joints`. */
bool machine_drive(const cast *cast, body *body, intake *intake, error *error);

void machine_free(machine *machine);

/* `name` is "body/link". Fails with the links that there are, and with no place. */
const body *machine_find_link(const body *body, const char *name, error *error);

/* The first joint of any machine that is past a limit at that time, or NULL. */
const joint *machines_find_stray(const cast *cast, double show_time);

/* How it was understood, as lines of "topic: text". The caller frees. */
char *machine_account(const body *body);

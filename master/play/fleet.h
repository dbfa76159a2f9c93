/* A show's exercises, as they are played: each is a crowd in the pack, and any of its objects can stand as a
 * body for commands, cameras and readouts. */
#pragma once

#include "master/import/exercise/exercise.h"
#include "master/play/cast.h"
#include "master/play/outfit.h"

#define FLEET_COSTUME_LIMIT 3000

/* What the objects with one outfit share. */
typedef struct costume {
    outfit outfit;
    uint32_t index;
    body body;   /* only what describes the model */
    model shape; /* unless the outfit has a model */
} costume;

typedef struct fleet {
    exercise exercise;
    GPtrArray *costumes;
    const costume **worn; /* by each object; NULL if it never has a position */
    scene_look *looks;    /* for each costume, one with a heading and one without */
    crowd crowd;          /* once it is in a pack, and unless everything is hidden */
    GHashTable *bodies;   /* of the objects that have been asked for */
} fleet;

/* Reads the cast's fleets. Their dates are still to be zeroed. */
bool fleets_read(cast *cast, intake *intake, error *error);

/* Dresses them, and adds them to `pack` unless that is NULL. */
bool fleets_finish(cast *cast, pack_builder *pack, intake *intake, error *error);
void fleets_clear(cast *cast);

/* As cast_find(), by an object's id, or else by a name that only one has. Only while the show loads. */
const body *fleets_find(const cast *cast, const char *name, int line, error *error);

/* How the file was understood, as lines of "topic: text". The caller frees. */
char *fleet_account(const fleet *fleet);

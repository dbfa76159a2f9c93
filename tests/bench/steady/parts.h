/* The parts of the running room's benchmark, and the room that they share. Each part prints its own table. */
#pragma once

#include "tests/master/console/visit.h"

typedef struct room {
    process *master, *slave;
    visit visit;
} room;

typedef struct room_options {
    const char *show; /* in the scratch folder, as room_copy_example() leaves one */
    const char *master_variable, *slave_variable; /* optional */
    const char *shader_cache;                     /* a folder, or NULL for the one that all tests share */
    bool watches;
} room_options;

/* Plays a show on rig.yaml at 60 Hz, with a slave for the centre channel. Returns once that has swapped a few
 * frames. */
room room_open(room_options options);
void room_close(room *room);

/* A number of its status, such as "end". */
double room_number(const room *room, const char *key);

#define ROOM_DEMO_FILES "../../build/demo" /* as the examples name the folder */

/* Copies a file such as "ferry/ferry.yaml" from configs/ into the scratch folder, and returns its name there.
 * `changes` is NULL, or pairs of a text in it and what to put in its place. */
const char *room_copy_example(const char *example, const char *name, const char *const *changes);

/* Each of these does only the rows whose names hold `only`. */
void bench_allocations(const char *only);
void bench_frames(const char *only);
void bench_memory(const char *only);

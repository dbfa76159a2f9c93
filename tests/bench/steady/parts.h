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
    bool watches;
} room_options;

/* Plays a show on rig.yaml at 60 Hz, with a slave for the centre channel. Returns once that has swapped a few
 * frames. */
room room_open(room_options options);
void room_close(room *room);

/* A number of its status, such as "end". */
double room_number(const room *room, const char *key);

/* Copies a show such as "ferry/ferry.yaml" from configs/ into the scratch folder, with `from` in its text
 * replaced by `to`, unless that is NULL. Returns its name there. */
const char *room_copy_example(const char *example, const char *name, const char *from, const char *to);

/* Each of these does only the rows whose names hold `only`. */
void bench_allocations(const char *only);
void bench_frames(const char *only);
void bench_memory(const char *only);

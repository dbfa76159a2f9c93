/* The usual cast of a cluster test: a master and three real slaves. Time limits are long, and what is
 * asserted is the order of events. */
#pragma once

#include <criterion/criterion.h>

#include "tests/cluster/cable.h"
#include "tests/cluster/cluster.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

/* For a master that is to drop nobody, and for one that is to drop the silent. */
#define PATIENT "--silence-limit", "30", "--stall-limit", "30"
#define WATCHFUL "--silence-limit", "1", "--stall-limit", "30"

enum { LEFT, CENTRE, RIGHT };

typedef struct company {
    process *master, *slaves[3];
} company;

/* Returns once all three are in lock. The extras are those of cluster.h. */
company company_start(const char *const *master_extras, const char *const *centre_extras);

/* Until each has swapped a few more frames. */
void company_await(const company *company);

/* Asserts that from a time on no frame was skipped, each had one show time, and nobody swapped one before
 * everyone had swapped the last. Gives common_swaps(). */
swaps company_assert_in_step(const company *company, int64_t from_ns);

/* Lays cables to both of the master's ports, and gives the address at their other end. */
const char *company_lay_cables(cable cables[2]);

/* The corner of each picture that a slave with FAULT_DIARY=`name` has swapped. */
typedef struct diary_entry {
    int64_t time_ns;
    int red, green, blue;
} diary_entry;

GArray *diary_read(const char *name);
diary_entry diary_last(const char *name);

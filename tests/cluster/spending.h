/* Counts what a real master and a real slave allocate while a show plays. Not under the sanitizers, which
 * have an allocator of their own. */
#pragma once

#include "tests/cluster/cluster.h"
#include "tests/stunts/ledger.h"

/* The variable that makes a process keep a ledger. */
const char *spending_variable(void);

/* A copy of its ledger as it stands. */
ledger spending_of(const process *process);

/* What it has added since then. */
ledger spending_since(const process *process, const ledger *before);

/* The heap that the program holds, and that all the other spenders do. */
double spending_own_mb(const ledger *ledger);
double spending_libraries_mb(const ledger *ledger);

/* The functions behind the latest allocation of SPENDER_LOOP or SPENDER_WORKER, one a line. */
const char *spending_culprits(const process *process, spender spender);

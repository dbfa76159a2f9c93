#include "tests/cluster/spending.h"

#include "master/config/words.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

const char *spending_variable(void) {
    g_autofree char *variable = g_strconcat("LD_PRELOAD=", built("tests/auditor.so"), NULL);
    return g_intern_string(variable);
}

ledger spending_of(const process *process) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(
        g_file_get_contents(scratch_path(phrase_of(LEDGER_FILE, process->pid).text), &bytes, &size, NULL) &&
        size == sizeof(ledger));
    return *(const ledger *)bytes;
}

ledger spending_since(const process *process, const ledger *before) {
    ledger added = spending_of(process);
    for (spender spender = 0; spender < SPENDER_COUNT; spender++) {
        added.counts[spender] -= before->counts[spender];
        added.held_bytes[spender] -= before->held_bytes[spender];
    }
    return added;
}

double spending_own_mb(const ledger *ledger) {
    return (double)(ledger->held_bytes[SPENDER_LOOP] + ledger->held_bytes[SPENDER_WORKER]) / (1 << 20);
}

double spending_libraries_mb(const ledger *ledger) {
    int64_t bytes = 0;
    for (spender spender = SPENDER_WORKER + 1; spender < SPENDER_COUNT; spender++)
        bytes += ledger->held_bytes[spender];
    return (double)bytes / (1 << 20);
}

const char *spending_culprits(const process *process, spender spender) {
    const ledger ledger = spending_of(process);
    g_autoptr(GString) command = g_string_new(NULL);
    g_string_printf(command, "addr2line -fps -e /proc/%d/exe", process->pid);
    for (size_t i = 0; i < LEDGER_DEPTH; i++)
        g_string_append_printf(command, " %#zx", (size_t)ledger.calls[spender][i]);
    g_autofree char *lines = NULL;
    return g_spawn_command_line_sync(command->str, &lines, NULL, NULL, NULL) ? g_intern_string(lines) : "";
}

#include "master/commands/command.h"

static bool check(const invocation *invocation, error *error) {
    rig rig;
    return option_rig(invocation, &rig, error) && fail(error, "shows cannot be read yet");
}

const command command_check = {
    .name = "check",
    .summary = "validate a show, and report how every file was understood",
    .operands = {"SHOW"},
    .options = {OPTION_RIG},
    .run = check,
};

#include <stdio.h>

#include "common/log.h"
#include "common/memory.h"
#include "master/commands/command.h"
#include "master/play/script.h"

static void print_poses(const body *body, const double *times, size_t count) {
    puts("time,x,y,z,qw,qx,qy,qz");
    for (size_t i = 0; i < count; i++) {
        const pose at = body_pose_at(body, times[i]);
        const double row[] = {times[i],      at.position.x, at.position.y, at.position.z,
                              at.rotation.w, at.rotation.x, at.rotation.y, at.rotation.z};
        for (size_t j = 0; j < COUNT_OF(row); j++)
            printf("%s%c", exact_number(row[j]).text, j + 1 < COUNT_OF(row) ? ',' : '\n');
    }
}

static void doubt_object(const body *body, const double *times, size_t count) {
    const phrase name = quoted(body->keys->name);
    if (body->lacks_heading)
        log_line(
            "warning: the heading of %s is at times unknown; it is then drawn as a disc, and has no yaw here",
            name.text);
    for (size_t i = 0; i < count; i++)
        if (body_coverage(body, times[i]) != DATA_PRESENT)
            log_line("warning: %s is not there at %.15g s, and is not drawn; its row is where it was %s seen",
                     name.text, times[i], body_coverage(body, times[i]) == DATA_NOT_YET ? "first" : "last");
}

static bool poses(const invocation *invocation, error *error) {
    script script;
    const body *body =
        script_read_body(&script, invocation->operands[0], option_text(invocation, "body"), error);
    size_t count;
    g_autofree double *times = option_numbers(invocation, "time", &count);
    if (body)
        print_poses(body, times, count);
    if (body && body->is_object)
        doubt_object(body, times, count);
    script_clear(&script);
    return body;
}

const command command_poses = {
    .name = "poses",
    .summary = "print a body's pivot and rotation in the world, as CSV",
    .operands = {"SHOW"},
    .options = {{"body", "NAME", "the body, or BODY/LINK", OPTION_TEXT, true},
                {"time", "T[,T...]", "show times, in seconds", OPTION_NUMBERS, true}},
    .run = poses,
};

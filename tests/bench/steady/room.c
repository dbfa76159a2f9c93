#include "tests/bench/steady/parts.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

#define SETTLING_FRAMES 10
#define NO_VARIABLE "UNUSED="

room room_open(room_options options) {
    cluster_choose_another_address();
    room room = {0};
    room.master = process_start(WORDS(options.master_variable ? options.master_variable : NO_VARIABLE,
                                      built("bin/cyclorama"), "run", options.show, "--rig", "rig.yaml",
                                      "--listen", cluster_address(), "--console", "127.0.0.1:0", "--rate",
                                      "60", options.watches ? "--watch" : NULL));
    room.visit = visit_open(room.master);
    g_autofree char *cache = g_strconcat(
        "MESA_SHADER_CACHE_DIR=", options.shader_cache ? options.shader_cache : built("shader-cache"), NULL);
    room.slave = cluster_slave("centre", WORDS(cache, options.slave_variable));
    await_swaps(room.slave, SETTLING_FRAMES);
    return room;
}

void room_close(room *room) {
    process_end(room->master, SIGKILL);
    process_end(room->slave, SIGKILL);
}

double room_number(const room *room, const char *key) {
    json_auto_t *status = visit_get(&room->visit, "/api/status");
    return json_number_value(json_object_get(status, key));
}

const char *room_copy_example(const char *example, const char *name, const char *const *changes) {
    g_autofree char *path = g_build_filename("configs", example, NULL), *original = NULL;
    g_assert_true(g_file_get_contents(path, &original, NULL, NULL));
    g_autoptr(GString) text = g_string_new(original);
    for (; changes && *changes; changes += 2)
        g_assert_true(g_string_replace(text, changes[0], changes[1], 0));
    g_string_replace(text, ROOM_DEMO_FILES, built("demo"), 0);
    scratch_write(name, "%s", text->str);
    return name;
}

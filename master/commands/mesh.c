#include <errno.h>
#include <stdio.h>

#include "master/commands/command.h"
#include "master/play/script.h"

static void write_triangles(FILE *stream, const model *model, pose world_from_model) {
    size_t first = 1;
    for (const model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        /* Corner by corner, since a mesh may hold vertices that no triangle uses. */
        for (size_t i = 0; i < mesh->index_count; i++) {
            const dvec3 point =
                pose_apply(world_from_model, dvec3_from_floats(mesh->positions[mesh->indices[i]]));
            fprintf(stream, "v %.7f %.7f %.7f\n", point.x, point.y, point.z);
        }
        for (size_t i = 0; i < mesh->index_count; i += 3, first += 3)
            fprintf(stream, "f %zu %zu %zu\n", first, first + 1, first + 2);
    }
}

static bool write_body(const body *body, double time, const char *path, error *error) {
    model_file file;
    bool done = model_file_read(&file, body->keys->model, &body->settings, error);
    FILE *stream = done ? fopen(path, "we") : NULL;
    if (stream) {
        const pose body_from_model = {dvec3_sub(file.facts.centre, body->pivot), DQUAT_IDENTITY};
        write_triangles(stream, &file.model, pose_mul(body_pose_at(body, time), body_from_model));
    }
    if (done && (!stream || (ferror(stream) | fclose(stream))))
        done = fail_at(error, path, 0, "cannot write it: %s; check `--out`", g_strerror(errno));
    model_file_clear(&file);
    return done;
}

static bool check_not_input(const script *script, const char *path, error *error) {
    g_autofree char *target = realpath(path, NULL);
    for (guint i = 0; target && i < script->intake.files->len; i++) {
        g_autofree char *input = realpath(script->intake.files->pdata[i], NULL);
        if (g_strcmp0(input, target) == 0)
            return fail_at(error, path, 0,
                           "the show reads this file, so it is not overwritten; choose another `--out`");
    }
    return true;
}

static bool mesh(const invocation *invocation, error *error) {
    const char *path = option_text(invocation, "out");
    script script;
    const body *body =
        script_read_body(&script, invocation->operands[0], option_text(invocation, "body"), error);
    const bool done = body && check_not_input(&script, path, error) &&
                      write_body(body, option_number(invocation, "time", 0), path, error);
    script_clear(&script);
    return done;
}

const command command_mesh = {
    .name = "mesh",
    .summary = "write a body's triangles in world coordinates, as OBJ",
    .operands = {"SHOW"},
    .options = {{"body", "NAME", "the body", OPTION_TEXT, true},
                {"time", "T", "the show time, in seconds", OPTION_NUMBER, true},
                {"out", "F.obj", "the file to write", OPTION_TEXT, true}},
    .run = mesh,
};

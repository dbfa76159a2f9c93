#include <errno.h>
#include <stdio.h>

#include "master/commands/command.h"
#include "master/play/animator.h"
#include "master/play/machine.h"
#include "master/play/script.h"

#define LINE_LIMIT 80 /* holds three numbers of 64 bits */

typedef struct obj {
    FILE *stream;
    size_t written; /* vertices that faces have used */
} obj;

/* Writes a whole number backwards from `end`, with a point before its last `decimals` digits. */
static char *put_digits(char *end, uint64_t number, int decimals) {
    for (int place = 0; number || place <= decimals; place++, number /= 10) {
        if (place && place == decimals)
            *--end = '.';
        *--end = (char)('0' + number % 10);
    }
    return end;
}

/* As "%.7f", which would take nine tenths of the command's time. */
static char *put_coordinate(char *end, double value_m) {
    end = put_digits(end, (uint64_t)llrintl(fabs(value_m) * 1e7L), 7);
    if (signbit(value_m))
        *--end = '-';
    return end;
}

static void write_line(obj *obj, char kind, char *start, const char *end) {
    *--start = kind;
    fwrite_unlocked(start, 1, (size_t)(end - start), obj->stream);
    putc_unlocked('\n', obj->stream);
}

/* Corner by corner, since a mesh may hold vertices that no triangle uses. */
static void write_corner(obj *obj, dvec3 point) {
    char line[LINE_LIMIT], *start = line + sizeof line;
    const double values[] = {point.z, point.y, point.x};
    for (size_t k = 0; k < 3; k++)
        *(start = put_coordinate(start, values[k]) - 1) = ' ';
    write_line(obj, 'v', start, line + sizeof line);
}

static void write_faces(obj *obj, size_t corner_count) {
    for (size_t i = 0; i < corner_count; i += 3, obj->written += 3) {
        char line[LINE_LIMIT], *start = line + sizeof line;
        for (size_t k = 3; k > 0; k--)
            *(start = put_digits(start, obj->written + k, 0) - 1) = ' ';
        write_line(obj, 'f', start, line + sizeof line);
    }
}

static void write_triangles(obj *obj, const model *model, pose world_from_model) {
    for (const model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->index_count; i++)
            write_corner(obj,
                         pose_apply(world_from_model, dvec3_from_floats(mesh->positions[mesh->indices[i]])));
        write_faces(obj, mesh->index_count);
    }
}

static bool write_deformed(obj *obj, const body *body, double time, error *error) {
    const pose placed = pose_mul(body_pose_at(body, time),
                                 (pose){dvec3_sub(body->facts.centre, body->pivot), DQUAT_IDENTITY});
    size_t count = 0;
    g_autofree dvec3 *corners = animator_corners(body->animator, time, &count, error);
    for (size_t i = 0; i < count; i++)
        write_corner(obj, pose_apply(placed, corners[i]));
    write_faces(obj, count);
    return corners;
}

static bool write_file(obj *obj, const char *path, const model_settings *settings, pose world_from_file,
                       error *error) {
    model_file file;
    const bool done = model_file_read(&file, path, settings, error);
    if (done)
        write_triangles(obj, &file.model,
                        pose_mul(world_from_file, (pose){file.facts.centre, DQUAT_IDENTITY}));
    model_file_clear(&file);
    return done;
}

/* Each link is a group of the file. */
static bool write_links(obj *obj, const body *wanted, double time, error *error) {
    const body *root = body_whole(wanted);
    const machine *machine = root->machine;
    for (const piece *piece = machine->pieces; piece < machine->pieces + machine->piece_count; piece++) {
        const linkage_visual *visual = piece->visual;
        if (wanted != root && wanted != piece->link)
            continue;
        g_autofree char *name = g_strescape(piece->link->joint->link->name, NULL);
        fprintf(obj->stream, "g %s\n", *name ? g_strdelimit(name, " ", '_') : "default");
        const pose placed = pose_mul(body_pose_at(piece->link, time), visual->origin);
        if (!visual->path)
            write_triangles(obj, &visual->model, placed);
        else if (!write_file(obj, visual->path, &visual->settings, placed, error))
            return false;
    }
    return true;
}

static bool write_body(const body *body, double time, const char *path, error *error) {
    if (body->is_object && body_coverage(body, time) != DATA_PRESENT)
        return fail(error,
                    "%s is not there at %.15g s; its reports run from %.12g s to %.12g s, less any gaps",
                    quoted(body->keys->name).text, time, samples_time(&body->track->samples, 1),
                    samples_end(&body->track->samples));
    obj obj = {.stream = fopen(path, "we")};
    if (obj.stream && body->shape)
        write_triangles(&obj, body->shape, body_pose_at(body, time));
    const pose origin = {dvec3_scale(body->pivot, -1), DQUAT_IDENTITY};
    const bool done = obj.stream && (body->shape      ? true
                                     : body->animator ? write_deformed(&obj, body, time, error)
                                     : body->machine || body->joint
                                         ? write_links(&obj, body, time, error)
                                         : write_file(&obj, body->keys->model, &body->settings,
                                                      pose_mul(body_pose_at(body, time), origin), error));
    if (!obj.stream || (ferror(obj.stream) | fclose(obj.stream)))
        return fail_at(error, path, 0, "cannot write it: %s; check `--out`", g_strerror(errno));
    return done;
}

static bool mesh(const invocation *invocation, error *error) {
    const char *path = option_text(invocation, "out");
    script script;
    const body *body =
        script_read_body(&script, invocation->operands[0], option_text(invocation, "body"), error);
    const bool done = body && intake_check_not_input(&script.intake, path, error) &&
                      write_body(body, option_number(invocation, "time", 0), path, error);
    script_clear(&script);
    return done;
}

const command command_mesh = {
    .name = "mesh",
    .summary = "write a body's triangles in world coordinates, as OBJ",
    .operands = {"SHOW"},
    .options = {{"body", "NAME", "the body, or BODY/LINK", OPTION_TEXT, true},
                {"time", "T", "the show time, in seconds", OPTION_NUMBER, true},
                {"out", "F.obj", "the file to write", OPTION_TEXT, true}},
    .run = mesh,
};

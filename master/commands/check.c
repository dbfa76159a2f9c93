#include <stdio.h>

#include "master/commands/command.h"
#include "master/config/live.h"
#include "master/config/show_folder.h"
#include "master/control/programme.h"
#include "master/import/motion/rotation.h"
#include "master/import/rig/tracking_keys.h"
#include "master/output/appraisal.h"
#include "master/play/animator.h"
#include "master/play/audit.h"
#include "master/play/fleet.h"
#include "master/play/machine.h"
#include "master/play/production_parts.h"
#include "master/play/state.h"
#include "master/room/nudge.h"

#define GAPS_LISTED 5

/* Names and paths come from files, and must not drive the terminal. */
static __attribute__((format(printf, 2, 3))) void say(const char *topic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strdup_printf("%-13s%s", topic, text);
    for (char *at = line; *at; at++)
        *at = g_ascii_iscntrl(*at) ? '?' : *at;
    puts(line);
}

static phrase point_text(dvec3 point) {
    return phrase_of("(%.7g, %.7g, %.7g)", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

static void report_model(const body *body) {
    const model_facts *facts = &body->facts;
    const dvec3 size = dvec3_sub(facts->high, facts->low);
    if (!body->machine) {
        say("  model", "%s", body->keys->model);
        say("  mesh", "%" G_GUINT64_FORMAT " triangles; up %s, forward %s, %g m to the unit",
            facts->triangle_count, model_axis_names[facts->up], model_axis_names[facts->forward],
            dvec3_length(facts->axes[0]));
    }
    say("  size", "%.6g m long, %.6g m wide, %.6g m high, from %s to %s", size.x, size.y, size.z,
        point_text(facts->low).text, point_text(facts->high).text);
    say("  pivot", "%s m", point_text(body->pivot).text);
}

static void report_gaps(const samples *samples) {
    g_autoptr(GString) listed = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < samples->count; i++)
        if (samples->gap_after[i] && ++count <= GAPS_LISTED)
            g_string_append_printf(listed, "%s %.15g s to %.15g s", count == 1 ? ":" : ",",
                                   samples_time(samples, i), samples_time(samples, i + 1));
    say("  gaps", "%s%s%s", count ? phrase_of("%zu", count).text : "none", listed->str,
        count > GAPS_LISTED ? ", ..." : "");
}

/* Heel is followed through ±180°, so a ship that rolls right over peaks above that. */
static void report_heel(const body *body) {
    const samples *samples = &body->track->samples;
    double heel_deg = 0, peak_deg = 0, peak_time = samples_start(samples);
    for (size_t i = 0; i < samples->count; i++) {
        const dquat rotation = dquat_mul(body->placement.rotation, track_sample(body->track, i).rotation);
        heel_deg += remainder(rotation_heel_deg(rotation) - heel_deg, 360);
        if (fabs(heel_deg) > fabs(peak_deg))
            peak_deg = heel_deg, peak_time = samples_time(samples, i);
    }
    if (fabs(peak_deg) < 5e-4)
        say("  peak heel", "0°");
    else
        say("  peak heel", "%.3f° to %s at %.15g s%s", fabs(peak_deg), peak_deg > 0 ? "starboard" : "port",
            peak_time, body->parent ? ", on its parent" : "");
}

static void report_account(const char *account, const char *indent) {
    g_auto(GStrv) lines = g_strsplit(account, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *colon = strchr(*line, ':');
        if (colon)
            say(phrase_of("%s%.*s", indent, (int)(colon - *line), *line).text, "%s",
                colon + 1 + (colon[1] == ' '));
    }
}

static void report_motion(const body *body) {
    report_account(body->track->account, "  ");
    const samples *samples = &body->track->samples;
    if (samples->live.is_on)
        return;
    say("  time span", "%.15g s to %.15g s", samples_start(samples), samples_end(samples));
    report_gaps(samples);
    if (body->track->has_rotation)
        report_heel(body);
}

static void report_body(const cast *cast, const body *body) {
    putchar('\n');
    say("body", "%s%s%s", body->keys->name, body->parent ? ", on " : "",
        body->parent ? body->parent->keys->name : "");
    g_autofree char *links = body->machine ? machine_account(body) : NULL;
    if (links)
        report_account(links, "  ");
    report_model(body);
    g_autofree char *animation = body->animator ? animator_account(body->animator) : NULL;
    if (animation)
        report_account(animation, "  ");
    if (body->state)
        say("  state", "from %s of %s, with %zu looks", quoted(body->state->series->name).text,
            quoted(body->state->source->keys->name).text, body->state->keys->looks.count);
    if (body->track)
        report_motion(body);
    say("  start", "pivot at %s m", point_text(body_pose_at(body, cast->start).position).text);
    if (cast->show->sea && !body->parent && !body->machine && !body_is_streaming(body))
        say("  draught", "%.4g m fore, %.4g m aft, at the start",
            audit_draught(cast, body, body->facts.keel_fore),
            audit_draught(cast, body, body->facts.keel_aft));
}

static void report_show(const production *production) {
    const script *script = production_script(production);
    const cast *cast = &script->cast;
    say("show", "%s", script->show->place.file);
    if (cast->has_motion)
        say("  time span", "%.15g s to %.15g s", cast->start, cast->end);
    if (script->show->sea)
        say("  sea", "level %g m", script->show->sea->level);
    const ground *ground = production_ground(production);
    if (ground->keys)
        say("  ground", "%s", ground->account.text);
    if (ground->subject)
        say("  shadows", "within %.3g m of %s", ground->shadow_radius_m,
            quoted(ground->subject->keys->name).text);
    for (size_t i = 0; i < cast->count; i++)
        report_body(cast, &cast->bodies[i]);
    for (size_t i = 0; i < cast->fleet_count; i++) {
        g_autofree char *account = fleet_account(&cast->fleets[i]);
        putchar('\n');
        say("exercise", "%s", script->show->exercises.items[i].file);
        report_account(account, "  ");
    }
    const starmap *map = production_starmap(production);
    if (map) {
        putchar('\n');
        say("planetarium", "%zu file%s", script->show->planetarium->files.count,
            plural(script->show->planetarium->files.count));
        report_account(map->bibliography->account, "  ");
        report_account(map->account, "  ");
    }

    putchar('\n');
    for (size_t i = 0; i < production_camera_count(production); i++) {
        const camera *camera = production_camera(production, i);
        say("camera", "%s: %s%s%s, starting at %s m", camera->name, camera->kind->name,
            camera->body ? " " : "", camera->body ? camera->body->keys->name : "",
            point_text(camera_pose_at(camera, cast->start).position).text);
        if (camera->mount)
            report_account(camera->mount->track->account, "  ");
    }
    report_account(annotations_account(production_annotations(production)), "");
}

static void report_tracking(const rig_tracking *tracking) {
    const show_motion port = tracking_port(tracking);
    g_autofree char *name = live_source_name(&port);
    say("  tracking", "%s at %s%s, with its origin at %s m", tracking_format_names[tracking->format], name,
        tracking->format == TRACKING_DTRACK ? phrase_of(", body %d", tracking->body).text : "",
        point_text(tracking->room_from_tracker.position).text);
}

static void report_nudge(const nudge *grid) {
    int moved = 0;
    double furthest_px = 0;
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        const double move_px = hypot(grid->moves_px[i][0], grid->moves_px[i][1]);
        moved += move_px > 0, furthest_px = fmax(furthest_px, move_px);
    }
    say("  points", "%d × %d, with %d moved, by up to %.2f pixels", grid->columns, grid->rows, moved,
        furthest_px);
}

static void report_rig(const rig *rig, const char *path) {
    g_autofree char *room = appraisal_of_room(rig);
    say("rig", "%s", path ? path : "the reference room");
    report_account(room, "  ");
    if (rig->tracking)
        report_tracking(rig->tracking);
    for (size_t i = 0; i < rig->channel_count; i++) {
        const rig_channel *channel = &rig->channels[i];
        g_autofree char *account = appraisal_of_channel(rig, i);
        putchar('\n');
        say("channel", "%s, %d × %d", channel->name, channel->width, channel->height);
        report_account(account, "  ");
        if (channel->nudge)
            report_nudge(channel->nudge);
    }
}

static bool check_playlist(const char *path, const rig *rig, error *error) {
    config *file = playlist_read(path, error);
    if (!file)
        return false;
    const playlist_keys *keys = config_root(file);
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < keys->entries.count; i++) {
        const playlist_entry *entry = &keys->entries.items[i];
        g_autofree char *show_path = g_build_filename(folder, entry->show, NULL);
        production *show = production_load(show_path, rig, error);
        playhead head = playhead_make(show ? production_start(show) : 0, show ? production_end(show) : 0);
        is_sound = show && playlist_entry_cue(entry, show, &head, error);
        if (is_sound)
            say("entry", "%s, from %g s, through %s", entry->show, head.time,
                production_camera_name(show, head.camera));
        production_free(show);
    }
    config_free(file);
    return is_sound;
}

static bool check(const invocation *invocation, error *error) {
    const char *show_path = invocation->operands[0], *rig_path = option_text(invocation, "rig");
    const file_kind kind = show_path ? show_folder_kind(show_path) : FILE_OTHER;
    if (kind == FILE_RIG && !rig_path)
        rig_path = g_steal_pointer(&show_path);
    g_auto(rig) rig = {0};
    if (!command_load_rig(rig_path, &rig, error))
        return false;
    if (kind == FILE_PLAYLIST) {
        if (!check_playlist(show_path, &rig, error))
            return false;
    } else if (show_path) {
        production *production = production_load(show_path, &rig, error);
        if (!production)
            return false;
        report_show(production);
        production_free(production);
    }
    if (show_path && rig_path)
        putchar('\n');
    if (!show_path || rig_path)
        report_rig(&rig, rig_path);
    return true;
}

static bool names_something(const invocation *invocation, error *error) {
    return invocation->operands[0] || option_text(invocation, "rig") ||
           fail(error, "SHOW is missing; give a show, --rig RIG, or both");
}

const command command_check = {
    .name = "check",
    .summary = "validate a show or a rig, and report how every file was understood",
    .operands = {"SHOW"},
    .first_is_optional = true,
    .options = {OPTION_RIG},
    .check = names_something,
    .run = check,
};

#include "common/log.h"
#include "common/memory.h"
#include "master/commands/command.h"
#include "master/export/notation.h"
#include "master/import/motion/rotation.h"
#include "master/live/head/head.h"
#include "master/output/capture.h"
#include "master/output/provenance.h"
#include "master/output/visitor.h"
#include "master/play/pattern.h"
#include "master/play/production.h"
#include "master/room/fence.h"
#include "master/room/footprint.h"

/* Changes what the options give, and leaves the rest. */
static bool read_visitor(const invocation *invocation, visitor *visitor, error *error) {
    size_t from_count, look_count;
    g_autofree double *from = option_numbers(invocation, "from", &from_count);
    g_autofree double *look = option_numbers(invocation, "look", &look_count);
    if (from_count && (from_count != 3 || fmax(fabs(from[0]), fmax(fabs(from[1]), fabs(from[2]))) > 1e4))
        return fail(error, "--from takes a place in room metres, such as -1,0.5,1.7");
    if (look_count && (look_count != 2 || fabs(look[0]) > 360 || fabs(look[1]) > 90))
        return fail(error, "--look takes an azimuth and an elevation in degrees, such as 30,-10");
    if (from_count)
        visitor->position = (dvec3){from[0], from[1], from[2]};
    if (look_count)
        visitor->azimuth_deg = look[0], visitor->elevation_deg = look[1];
    visitor->field_deg = option_number(invocation, "fov", visitor->field_deg);
    visitor->exposure = option_number(invocation, "exposure", visitor->exposure);
    if (visitor->field_deg < 0.1 || visitor->field_deg > 170)
        return fail(error, "--fov takes from 0.1 to 170 degrees");
    if (visitor->exposure <= 0 || visitor->exposure > 1e6)
        return fail(error, "--exposure takes a factor above 0 and up to a million, such as 100");
    const char *size = option_text(invocation, "size");
    int sides[2];
    if (!size)
        return true;
    if (!notation_size(size, sides, error))
        return false;
    visitor->width = sides[0], visitor->height = sides[1];
    return (MIN(sides[0], sides[1]) > 0 && MAX(sides[0], sides[1]) <= VISITOR_SIZE_LIMIT) ||
           fail(error, "--size takes from 1 to %d pixels a side", VISITOR_SIZE_LIMIT);
}

/* Leaves the head as it is without --head. */
static bool read_head(const invocation *invocation, pose *head, error *error) {
    size_t count;
    g_autofree double *given = option_numbers(invocation, "head", &count);
    bool is_sound = count == 0 || count == 3 || count == 6;
    for (size_t i = 0; i < count; i++)
        is_sound &= fabs(given[i]) <= 1e4;
    if (!is_sound)
        return fail(error, "--head takes a place in room metres, then any roll, pitch and yaw, such as "
                           "0.5,-0.3,1.6 or 0.5,-0.3,1.6,0,0,-30");
    if (count)
        *head = (pose){{given[0], given[1], given[2]},
                       count == 6 ? rotation_from_attitude((dvec3){given[3], given[4], given[5]})
                                  : DQUAT_IDENTITY};
    return true;
}

/* Makes the rig's views serve an eye that moves. */
static bool admit_head(const invocation *invocation, rig *rig, error *error) {
    pose head = {0};
    if (rig->is_at_infinity)
        return fail(
            error,
            "this rig gives directions and no screen, so it is seen only from its eye; leave out --head");
    for (size_t i = 0; !rig->is_tracked && i < rig->channel_count; i++)
        rig->channels[i].footprint = NULL;
    rig->is_tracked = true;
    if (!read_head(invocation, &head, error) || !rig_survey(rig, error))
        return false;
    g_autofree fence *fence = fence_make(rig);
    const dvec3 held = dvec3_add(rig->eye, fence_hold(fence, dvec3_sub(head.position, rig->eye)));
    return dvec3_length(dvec3_sub(held, head.position)) < 1e-3 ||
           fail(error,
                "--head is behind the screen, or within %g m of it; move it to %.3f,%.3f,%.3f or further in",
                FENCE_CLEARANCE_M, held.x, held.y, held.z);
}

static frame seen_by_head(const invocation *invocation, const rig *rig, frame frame) {
    pose head = {0};
    if (option_text(invocation, "head") && read_head(invocation, &head, &(error){0}))
        head_place_at(rig, head, &frame);
    return frame;
}

static bool check_usage(const invocation *invocation, error *error) {
    static const char *const of_the_room[] = {"from", "look", "fov", "size", "exposure"};
    for (size_t i = 0; i < COUNT_OF(of_the_room); i++)
        if (option_text(invocation, of_the_room[i]) && !option_flag(invocation, "room"))
            return fail(error, "--%s goes with --room", of_the_room[i]);
    if (option_flag(invocation, "pattern") && option_text(invocation, "camera"))
        return fail(error, "a test pattern has no cameras; leave out --camera");
    if (!option_flag(invocation, "pattern") && !option_text(invocation, "time"))
        return fail(error, "--time T is required");
    return read_head(invocation, &(pose){0}, error) &&
           read_visitor(invocation, &(visitor){.field_deg = 1, .exposure = 1}, error);
}

static bool write_room(const invocation *invocation, const picture_set *pictures, error *error) {
    const char *folder = option_text(invocation, "out");
    visitor visitor = visitor_default(pictures->rig);
    pose head = {.position = visitor.position};
    read_head(invocation, &head, error);
    visitor.position = head.position;
    if (!read_visitor(invocation, &visitor, error) || !picture_make_folder(folder, error))
        return false;
    g_autofree uint8_t *pixels = visitor_photograph(&visitor, pictures);
    g_autofree char *path = g_build_filename(folder, "room.png", NULL);
    return picture_write_image(path, pixels, visitor.width, visitor.height, pictures->notes, true, error);
}

static bool draw(const invocation *invocation, capture *capture, const frame *frame,
                 const picture_note *notes, error *error) {
    picture_set pictures = {.notes = notes};
    return capture_frame(capture, frame, &pictures, error) &&
           (option_flag(invocation, "room")
                ? write_room(invocation, &pictures, error)
                : picture_write(&pictures, option_text(invocation, "out"), error));
}

static bool render_production(const invocation *invocation, const rig *rig, production *production,
                              error *error) {
    const char *camera_name = option_text(invocation, "camera");
    size_t camera = 0;
    if (camera_name && !production_find_camera(production, camera_name, &camera, error))
        return false;
    const double time = option_number(invocation, "time", 0);
    const double start = production_start(production), end = production_end(production);
    if (start < end && (time < start || time > end))
        log_line("warning: --time %.15g is outside the show, which runs from %.15g s to %.15g s", time, start,
                 end);
    capture *capture = capture_start(rig, production_pack(production), error);
    if (!capture)
        return false;
    const frame frame = seen_by_head(invocation, rig, production_frame(production, time, camera));
    provenance provenance = {0};
    bool written = provenance_make(&provenance, production, rig, frame.show_time, camera, error);
    if (option_text(invocation, "head"))
        provenance_note_head(&provenance, option_text(invocation, "head"));
    written = written && draw(invocation, capture, &frame, provenance.notes, error);
    provenance_clear(&provenance);
    capture_stop(capture);
    return written;
}

static bool render_pattern(const invocation *invocation, const rig *rig, error *error) {
    pattern *pattern = pattern_make(rig, error);
    capture *capture = pattern ? capture_start(rig, pattern_pack(pattern), error) : NULL;
    bool written = false;
    if (capture) {
        pattern_select(pattern, (pattern_kind)option_word(invocation, "pattern"));
        const frame frame = seen_by_head(invocation, rig, pattern_frame(pattern, 0, 0));
        written = draw(invocation, capture, &frame, NULL, error);
        capture_stop(capture);
    }
    pattern_free(pattern);
    return written;
}

static bool render(const invocation *invocation, error *error) {
    g_auto(rig) rig = {0};
    if (!option_rig(invocation, &rig, error))
        return false;
    if (rig.is_at_infinity && option_text(invocation, "from"))
        return fail(
            error,
            "this rig gives directions and no screen, so it is seen only from its eye; leave out --from");
    if (option_text(invocation, "head") && !admit_head(invocation, &rig, error))
        return false;
    if (option_flag(invocation, "pattern"))
        return render_pattern(invocation, &rig, error);
    production *production = production_load(invocation->operands[0], &rig, error);
    if (!production)
        return false;
    const bool written = render_production(invocation, &rig, production, error);
    production_free(production);
    return written;
}

const command command_render = {
    .name = "render",
    .summary = "draw one moment of a show, as a PNG for each channel and one of the panorama",
    .operands = {"SHOW"},
    .options = {OPTION_RIG,
                {"time", "T", "the show time, in seconds; a SHOW needs it", OPTION_NUMBER},
                {"out", "DIR", "the folder for the pictures", OPTION_TEXT, true},
                {"camera", "NAME", "the camera to look through (default: the first)"},
                {"head", "X,Y,Z", "where a tracked head is in the room; add ,ROLL,PITCH,YAW for stereo",
                 OPTION_NUMBERS},
                OPTION_PATTERN,
                {"room", NULL, "write room.png instead: what a visitor sees, with all light added up",
                 OPTION_FLAG},
                {"from", "X,Y,Z", "where the visitor's eye is (default: the head's, or the rig's)",
                 OPTION_NUMBERS},
                {"look", "AZ,EL", "which way it looks (default: at the screen's middle)", OPTION_NUMBERS},
                {"fov", "DEG", "how much it sees from left to right (default: 120)", OPTION_AMOUNT},
                {"size", "WxH", "of room.png (default: 1600x900)"},
                {"exposure", "X", "multiplies its light: try 100 for blacks (default: 1)", OPTION_AMOUNT}},
    .instead_of_operands = "pattern",
    .check = check_usage,
    .run = render,
};

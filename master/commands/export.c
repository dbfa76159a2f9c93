#include "master/export/export.h"

#include "common/memory.h"
#include "master/commands/command.h"
#include "master/config/words.h"
#include "master/export/join.h"

#define LEAST_SIDE 16    /* pixels, for each eye */
#define SOURCE_LIMIT 200 /* bytes */

/* Fails if any of those options was given. Their names end with NULL. */
static bool refuse_options(const invocation *invocation, const char *reason, const char *const *names,
                           error *error) {
    for (; *names; names++)
        if (option_flag(invocation, *names))
            return fail(error, "--%s %s; leave it out", *names, reason);
    return true;
}

#define REFUSE(reason, ...)                                                                                  \
    refuse_options(invocation, reason, (const char *const[]){__VA_ARGS__, NULL}, error)

/* Leaves `*number` alone if the option was not given. */
static bool read_number(const invocation *invocation, const char *name, double least, double most,
                        double *number, error *error) {
    *number = option_number(invocation, name, *number);
    return !option_flag(invocation, name) || (*number >= least && *number <= most) ||
           fail(error, "--%s takes a number from %g to %g, not %s", name, least, most,
                option_text(invocation, name));
}

static movie_target target_of(const invocation *invocation) {
    return (movie_target){option_text(invocation, "out"), option_flag(invocation, "force"),
                          option_text(invocation, "audio")};
}

static bool read_pictures(const invocation *invocation, export_request *request, error *error) {
    const int places = notation_number_places(request->target.path);
    request->is_still = places == 0;
    if (places > 1)
        return fail(error, "--out has %d places for a frame's number; give it one, as in f%%05d.png", places);
    return REFUSE("is for video, and --out names PNG", "codec", "quality", "preset", "audio") &&
           (!request->is_still || REFUSE("is for a video or a sequence, such as f%05d.png", "part"));
}

static bool read_encoding(const invocation *invocation, export_request *request, error *error) {
    const char *path = request->target.path, *extension = strrchr(path, '.');
    if (extension && g_ascii_strcasecmp(extension, ".png") == 0)
        return read_pictures(invocation, request, error);

    const char *names[8] = {0};
    int chosen = -1, preset = -1;
    for (int i = 0; codecs[i].name; i++) {
        names[i] = codecs[i].name;
        chosen = chosen < 0 && codec_suits(&codecs[i], path) ? i : chosen;
    }
    if (chosen < 0)
        return fail(error, "--out must end in .mp4, in .mkv for a lossless master, or in .png");
    if (!option_choice(invocation, "codec", names, &chosen, error) ||
        !option_choice(invocation, "preset", codec_presets, &preset, error))
        return false;
    encoder_settings *encoding = &request->encoding;
    encoding->codec = &codecs[chosen];
    encoding->preset = preset < 0 ? CODEC_USUAL_PRESET : codec_presets[preset];
    encoding->quality = encoding->codec->usual_quality;
    if (!codec_suits(encoding->codec, path))
        return fail(error, "--codec %s goes in a file that ends in %s; change --out", names[chosen],
                    encoding->codec->extension);
    return (encoding->codec->usual_quality || REFUSE("is not for a lossless master", "quality", "preset")) &&
           read_number(invocation, "quality", 1, 51, &encoding->quality, error);
}

static bool check_size(const export_request *request, error *error) {
    const outlook *outlook = &request->outlook;
    const codec *codec = request->encoding.codec;
    const size_limit limit = codec ? EXPORT_VIDEO_LIMIT : EXPORT_PICTURE_LIMIT;
    const int width = outlook->size[0], height = outlook->size[1], eyes = outlook->is_stereo ? 2 : 1;
    const int across = codec && codec->pixels == AV_PIX_FMT_YUV420P ? 2 : 1, down = across * eyes;
    if (MAX(width, height) > limit.side || (double)width * height > limit.area)
        return fail(error, "%dx%d is too large: %s has at most %d pixels a side, and as many in all as %dx%d",
                    width, height, codec ? "a video" : "a picture", limit.side, limit.side,
                    (int)limit.area / limit.side);
    if (width < LEAST_SIDE || height < LEAST_SIDE * eyes)
        return fail(error, "%dx%d is too small; give at least %dx%d", width, height, LEAST_SIDE,
                    LEAST_SIDE * eyes);
    if (outlook->projection->is_round && width != height)
        return fail(error, "a dome master is square; give a size such as %dx%d", MIN(width, height),
                    MIN(width, height));
    if (width % across || height % down)
        return fail(error, "%dx%d is an odd size: %s; give one such as %dx%d", width, height,
                    across == 1 ? "each eye takes half of the height"
                    : eyes == 1 ? "MP4 needs an even width and height"
                                : "MP4 needs an even width, and an even height for each eye",
                    width - width % across, height - height % down);
    return true;
}

static bool read_outlook(const invocation *invocation, export_request *request, error *error) {
    const char *names[8] = {0}, *size = option_text(invocation, "size");
    int chosen = 0;
    for (size_t i = 0; projections[i].name; i++)
        names[i] = projections[i].name;
    if (!option_choice(invocation, "projection", names, &chosen, error))
        return false;
    const projection *projection = &projections[chosen];
    const double *fov_deg = projection->fov_range_deg;
    outlook *outlook = &request->outlook;
    *outlook = (struct outlook){projection, {0, 0}, option_flag(invocation, "stereo"), NAN, NAN, NAN, false};
    return (projection->is_sphere || REFUSE("is for --projection equirect", "stereo")) &&
           (outlook->is_stereo || REFUSE("goes with --stereo", "eye-separation")) &&
           (fov_deg[1] || REFUSE("is for --projection flat or fisheye", "fov")) &&
           (projection->is_round || REFUSE("is for --projection fisheye", "tilt")) &&
           read_number(invocation, "eye-separation", 0.001, 1, &outlook->eye_separation_m, error) &&
           read_number(invocation, "fov", fov_deg[0], fov_deg[1], &outlook->fov_deg, error) &&
           read_number(invocation, "tilt", -90, 90, &outlook->tilt_deg, error) &&
           (!size || (notation_size(size, outlook->size, error) && check_size(request, error)));
}

static bool read_times(const invocation *invocation, export_request *request, error *error) {
    const char *rate = option_text(invocation, "fps"), *part = option_text(invocation, "part");
    request->from_s = option_number(invocation, "time", option_number(invocation, "from", NAN));
    request->to_s = option_number(invocation, "to", NAN);
    request->speed = 1;
    return (request->is_still ||
            REFUSE("is for a still; a video runs --from one time --to another", "time")) &&
           (!option_flag(invocation, "time") || REFUSE("says what --time does", "from")) &&
           notation_rate(rate ? rate : "30", &request->encoding.rate, error) &&
           read_number(invocation, "speed", 0.001, 100000, &request->speed, error) &&
           (!part ||
            (notation_part(part, &request->part, error) && REFUSE("is for --join, not for a part", "audio")));
}

static bool read_request(const invocation *invocation, export_request *request, error *error) {
    const char *source = option_text(invocation, "source");
    *request = (export_request){.show_path = invocation->operands[0],
                                .camera = option_text(invocation, "camera"),
                                .target = target_of(invocation),
                                .is_stamped = source || option_flag(invocation, "stamp"),
                                .source = source};
    if (invocation->operands[1])
        return fail(error, "'%s' is one argument too many, unless these are parts to --join",
                    invocation->operands[1]);
    if (source && (strlen(source) > SOURCE_LIMIT || !g_utf8_validate(source, -1, NULL)))
        return fail(error, "--source takes UTF-8 text of at most %d bytes", SOURCE_LIMIT);
    return read_encoding(invocation, request, error) && read_outlook(invocation, request, error) &&
           read_times(invocation, request, error);
}

static bool check_usage(const invocation *invocation, error *error) {
    if (!option_flag(invocation, "join"))
        return read_request(invocation, &(export_request){0}, error);
    const char *const for_joining[] = {"join", "out", "force", "audio", NULL};
    for (const command_option *option = invocation->command->options; option->name; option++)
        if (!g_strv_contains(for_joining, option->name) &&
            !REFUSE("is settled by the parts that --join takes", option->name))
            return false;
    return true;
}

static bool export(const invocation *invocation, error *error) {
    const movie_target target = target_of(invocation);
    if (option_flag(invocation, "join"))
        return join_parts(invocation->operands, &target, error);
    export_request request;
    g_auto(rig) room = {0};
    return read_request(invocation, &request, error) && option_rig(invocation, &room, error) &&
           export_run(&request, &room, error);
}

const command command_export = {
    .name = "export",
    .summary = "draw a show as a 360°, dome, panoramic or flat video, or as pictures",
    .operands = {"SHOW"},
    .last_repeats = true,
    .options = {{"out", "FILE", "F.mp4, a lossless F.mkv, a sequence such as f%05d.png, or one still F.png",
                 OPTION_TEXT, true},
                OPTION_RIG,
                {"camera", "NAME", "the camera to look through (default: the first)"},
                {"projection", "NAME", "equirect (default), fisheye, panorama or flat"},
                {"size", "WxH", "of the whole frame (default: 4096x2048 for equirect)"},
                {"stereo", NULL, "two eyes, the left on top", OPTION_FLAG},
                {"eye-separation", "M", "in metres (default: 0.064)", OPTION_NUMBER},
                {"fov", "DEG", "across a flat view (default: 90) or a fisheye (default: 180)", OPTION_NUMBER},
                {"tilt", "DEG",
                 "of a fisheye's middle, forwards from straight up (default: 30, or the rig's dome's)",
                 OPTION_NUMBER},
                {"from", "T", "the first frame's show time (default: the start)", OPTION_NUMBER},
                {"to", "T", "frames stay below this show time (default: the end)", OPTION_NUMBER},
                {"time", "T", "a still's show time, as --from", OPTION_NUMBER},
                {"fps", "N", "frames a second, such as 25 or 30000/1001 (default: 30)"},
                {"speed", "X", "seconds of show in a second of video (default: 1)", OPTION_NUMBER},
                {"codec", "NAME", "h264 (default) or h265"},
                {"quality", "CRF", "from 1, the best, to 51 (default: 18, or 20 for h265)", OPTION_NUMBER},
                {"preset", "NAME",
                 "the encoder's, from ultrafast to veryslow (default: " CODEC_USUAL_PRESET ")"},
                {"audio", "FILE", "a sound track, which starts with the video"},
                {"stamp", NULL, "burn in a line with the source, the speed and \"decorative waves\"",
                 OPTION_FLAG},
                {"source", "TEXT", "stamp this as the source (default: the names of the data files)"},
                {"part", "K/N", "draw only the Kth of N slices of the frames"},
                {"join", NULL, "put together the parts that are named in place of SHOW", OPTION_FLAG},
                {"force", NULL, "replace files that are already there", OPTION_FLAG}},
    .check = check_usage,
    .run = export,
};

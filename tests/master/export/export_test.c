#include <libavutil/intreadwrite.h>
#include <sys/statvfs.h>

#include "common/memory.h"
#include "master/config/words.h"
#include "master/export/disk.h"
#include "master/export/encoder.h"
#include "tests/cluster/cluster.h"
#include "tests/master/export/footage.h"
#include "tests/support/viewing.h"

#define SMALL "--size", "128x64"
#define probe(...) tool("ffprobe", "-v", "error", "-of", "flat", __VA_ARGS__)

/* The types of an MP4 file's boxes, with what each container holds in brackets. */
static void outline_boxes(const uint8_t *at, const uint8_t *end, GString *outline) {
    for (; at < end; at += AV_RB32(at)) {
        cr_assert(AV_RB32(at) >= 8 && AV_RB32(at) <= end - at, "after %s", outline->str);
        g_string_append_printf(outline, "%.4s ", (const char *)at + 4);
        if (memcmp(at + 4, "moov", 4) == 0 || memcmp(at + 4, "trak", 4) == 0) {
            outline_boxes(at + 8, at + AV_RB32(at), g_string_append(outline, "["));
            g_string_append(outline, "] ");
        }
    }
}

Test(export, ffprobe_and_exiftool_both_see_a_sphere_and_its_eyes) {
    /* x265 never frees one block of its own. */
    g_setenv("LSAN_OPTIONS", phrase_of("suppressions=%s", scratch_write("leaks", "leak:libx265\n")).text,
             true);
    write_runner("");
    for (int stereo = 0; stereo < 2; stereo++) {
        export_to("a.mp4", SMALL, "--fps", "4", "--codec", stereo ? "h265" : "h264",
                  stereo ? "--stereo" : NULL);
        const char *streams = probe("-show_streams", "-show_format", "a.mp4"),
                   *tags = tool("exiftool", "-S", "a.mp4");
        assert_contains(streams, stereo ? "codec_tag_string=\"hvc1\"" : "codec_tag_string=\"avc1\"");
        assert_contains(streams, "projection=\"equirectangular\"");
        assert_contains(streams, stereo ? "type=\"top and bottom\"" : "type=\"2D\"");
        assert_contains(streams, tool("sh", "-c", "sha256sum run.csv | tr -d '\\n'"));
        assert_contains(tags, "Spherical: true\n");
        assert_contains(tags, "ProjectionType: equirectangular\n");
        cr_assert_eq(strstr(tags, "StereoMode: top-bottom\n") != NULL, stereo, "%s", tags);

        g_autofree char *bytes = NULL;
        gsize size;
        g_autoptr(GString) outline = g_string_new(NULL);
        cr_assert(g_file_get_contents(scratch_path("a.mp4"), &bytes, &size, NULL));
        outline_boxes((uint8_t *)bytes, (uint8_t *)bytes + size, outline);
        cr_assert(g_regex_match_simple("^ftyp moov \\[mvhd trak \\[[^]]*mdia uuid \\] .*\\] (free )+mdat $",
                                       outline->str, 0, 0),
                  "%s", outline->str);
        cr_assert(memmem(bytes, size, "st3d", 4) && memmem(bytes, size, "sv3d", 4));
    }
}

Test(export, a_still_carries_gpano_and_a_flat_video_claims_no_sphere) {
    write_runner("");
    export_to("a.png", SMALL);
    cr_assert_str_eq(tool("exiftool", "-s3", "-XMP-GPano:ProjectionType", "-XMP-GPano:FullPanoWidthPixels",
                          "-XMP-GPano:CroppedAreaImageHeightPixels", "a.png"),
                     "equirectangular\n128\n64\n");
    export_to("a.mp4", SMALL, "--fps", "2", "--projection", "flat");
    cr_assert_eq(command_run((const char *[]){"/bin/grep", "-Eq", "sv3d|Spherical", "a.mp4", NULL}).status,
                 1);
}

/* BT.709 gives Y = 16 + 219 (0.2126 R + 0.7152 G + 0.0722 B), and BT.601 would give 81 for red. */
Test(export, colours_are_converted_and_tagged_as_bt709) {
    scratch_write("show.yaml", "background: '#ff0000'\n");
    export_to("a.mp4", SMALL, "--to", "0.01");
    cr_assert_str_eq(tool("ffprobe", "-v", "error", "-of", "default=nk=1:nw=1", "-show_entries",
                          "stream=color_range,color_space,color_transfer,color_primaries", "a.mp4"),
                     "tv\nbt709\nbt709\nbt709\n");
    const uint8_t *planes =
        (const uint8_t *)tool("ffmpeg", "-v", "error", "-i", "a.mp4", "-f", "rawvideo", "-");
    const int y = planes[0], u = planes[128 * 64], v = planes[128 * 64 * 5 / 4];
    cr_assert(abs(y - 63) <= 1 && abs(u - 102) <= 1 && abs(v - 240) <= 1, "%d %d %d", y, u, v);
}

/* In floating point, 0.3 s at half speed is a little over 6 frames. */
Test(export, frames_are_at_exact_times_below_the_end) {
    write_runner("");
    export_to("a.mkv", "--projection", "flat", "--size", "320x64", "--from", "100.1", "--to", "100.4",
              "--fps", "10", "--speed", "0.5");
    const footage video = footage_of_video("a.mkv", 320, 64);
    cr_assert_eq(video.frames, 6);
    for (int i = 0; i < video.frames; i++) {
        double found[2];
        footage_find(video, i, (double[]){160, 32}, 160, found);
        cr_assert_float_eq(found[0], 160 + 160 * (-4 + 0.5 * i) / 10, 0.3, "frame %d is at %.2f", i,
                           found[0]);
    }
}

Test(export, a_lossless_master_holds_the_very_pixels_of_a_sequence) {
    write_runner("sky: {}");
    export_to("a.mkv", "--size", "127x65", "--fps", "3");
    export_to("frames/f%02d.png", "--size", "127x65", "--fps", "3");
    const footage master = footage_of_video("a.mkv", 127, 65);
    cr_assert_eq(master.frames, 3);
    cr_assert(isinf(footage_agreement(master, footage_of_video("frames/f%02d.png", 127, 65))));
    assert_contains(probe("-show_streams", "a.mkv"), "projection=\"equirectangular\"");
    cr_assert_str_eq(tool("exiftool", "-s3", "-ShowTime", "frames/f02.png"), "100.666666666667\n");
}

Test(export, sound_follows_the_video_and_is_padded_or_cut_to_its_length) {
    write_runner("");
    tool("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=frequency=1000:duration=0.7:sample_rate=44100",
         "tone.wav");
    const char *const ends[] = {"101", "100.5"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        export_to("a.mp4", SMALL, "--fps", "10", "--to", ends[i], "--audio", "tone.wav");
        const char *streams = probe("-show_streams", "a.mp4");
        assert_contains(streams, "stream.0.codec_type=\"video\"");
        assert_contains(streams, i ? "stream.1.duration=\"0.500" : "stream.1.duration=\"1.000");

        /* One byte a sample, and never a zero. */
        const uint8_t *samples =
            (const uint8_t *)tool("ffmpeg", "-v", "error", "-i", "a.mp4", "-ac", "1", "-f", "u8", "-");
        int cycles = 0;
        for (int at = 1, is_high = 0; at < (i ? 24000 : 48000); at++) {
            cycles += !is_high && samples[at] > 132;
            is_high = samples[at] > (is_high ? 124 : 132);
        }
        cr_assert_leq(abs(cycles - (i ? 500 : 700)), 1, "%d cycles", cycles);
    }

    tool("sh", "-c", "ffmpeg -v error -f lavfi -i anoisesrc=d=9 -f flac - | head -c 500000 >cut.flac");
    const char *refusal =
        export_refusal(1, "show.yaml", SMALL, "--to", "109", "--audio", "cut.flac", "--out", "b.mp4");
    assert_contains(refusal, "cut.flac: cannot use its sound after");
    cr_assert_null(strstr(refusal, " left\n"));
}

Test(export, the_stamp_gives_source_speed_and_whether_waves_are_drawn) {
    write_runner("sea: {}");
    const rig room = rig_reference();
    const stamp stamps[] = {{NULL, 0.25}, {"<b>Tank 7</b>", 0}};
    const char *const lines[] = {"Source: run.csv · speed 0.25× · decorative waves",
                                 "Source: <b>Tank 7</b> · decorative waves"};
    for (size_t i = 0; i < COUNT_OF(stamps); i++) {
        production *production = production_load_for(scratch_path("show.yaml"), &room,
                                                     &(presentation){.stamp = &stamps[i]}, &(error){0});
        assert_says(viewing_at(production, 100), lines[i]);
        production_free(production);
    }
}

Test(export, a_planetariums_stamp_names_its_bibliography) {
    scratch_write("papers.csv", "Title,Keywords\nA,keel;mast\nB,keel;mast\nC,keel;sail\nD,mast;sail\n");
    const rig room = rig_reference();
    error error;
    production *production =
        production_load_for(scratch_write("show.yaml", "planetarium: {files: [papers.csv]}\n"), &room,
                            &(presentation){.stamp = &(stamp){0}}, &error);
    cr_assert(production, "%s", error.message);
    assert_says(viewing_at(production, 0), "Source: papers.csv");
    production_free(production);
}

Test(export, readouts_captions_and_the_stamp_are_inside_a_narrow_flat_view) {
    const char *const extras[] = {"", "hud: [{readings: [time], azimuth: -70, elevation: 0}]",
                                  "events: [{name: go, time: 100, caption: Away}]", ""};
    footage plain = {0};
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        write_runner(extras[i]);
        export_to("a.png", "--projection", "flat", "--size", "320x180", "--fov", "30",
                  i == 3 ? "--stamp" : NULL);
        plain = i ? plain : footage_of_picture("a.png");
        cr_assert(!i || footage_agreement(plain, footage_of_picture("a.png")) < 45, "%zu", i);
    }
}

Test(export, nothing_is_replaced_without_force) {
    write_runner("");
    const char *const names[][2] = {{"a.mp4", "a.mp4"}, {"a.png", "a.png"}, {"f%d.png", "f29.png"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scratch_write(names[i][1], "precious");
        assert_contains(export_refusal(1, "show.yaml", SMALL, "--out", names[i][0]), "--force");
        cr_assert_str_eq(tool("cat", names[i][1]), "precious");
    }
    cr_assert_eq(count_files(".png"), 2);

    tool("ln", "-s", "run.csv", "input.mkv");
    assert_contains(export_refusal(1, "show.yaml", SMALL, "--out", "input.mkv", "--force"), "is an input");
}

Test(export, force_never_replaces_the_sound_or_a_picture_that_the_rig_reads) {
    write_runner("");
    tool("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=0.1", "talk.mkv");
    assert_contains(
        export_refusal(1, "show.yaml", SMALL, "--audio", "talk.mkv", "--out", "talk.mkv", "--force"),
        "is an input");

    tool("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=white:size=16x16", "-frames", "1", "map2.png");
    scratch_write("rig.yaml",
                  "eye: [0, 0, 0]\nchannels:\n  - {name: wall, resolution: [16, 16], alpha_map: map2.png,\n"
                  "     corners: [[2, 2, -2], [2, -2, -2], [2, 2, 2]]}\n");
    const char *const names[] = {"map2.png", "map%d.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(
            export_refusal(1, "show.yaml", SMALL, "--rig", "rig.yaml", "--out", names[i], "--force"),
            "map2.png: this file is an input");
}

Test(export, a_sequence_never_runs_on_into_the_end_of_an_older_one) {
    write_runner("");
    scratch_write("f4.png", "older");
    assert_contains(export_refusal(1, "show.yaml", SMALL, "--fps", "4", "--out", "f%d.png", "--force"),
                    "f4.png: it would play on");
    scratch_write("g2.png", "another part's");
    export_to("g%d.png", SMALL, "--fps", "4", "--part", "1/2");
}

/* Sound takes 288 kB a second, and deflate packs at most 1032 bytes into one. */
Test(export, what_cannot_fit_even_if_black_is_refused_before_any_drawing) {
    write_runner("");
    struct statvfs disk;
    if (statvfs(scratch_path("."), &disk) != 0 || (double)disk.f_bavail * (double)disk.f_frsize > 2e12)
        cr_skip_test("this disk has room for them");
    tool("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=duration=0.1", "tone.wav");
    assert_contains(export_refusal(1, "show.yaml", SMALL, "--fps", "1", "--to", "1e7", "--audio", "tone.wav",
                                   "--out", "a.mkv"),
                    "needs at least 2.9");
    assert_contains(export_refusal(1, "show.yaml", "--size", "16384x8192", "--fps", "1", "--to", "1e7",
                                   "--out", "f%d.png"),
                    "needs at least 3.9");
}

Test(export, an_interrupted_export_leaves_the_old_file_and_no_other) {
    write_runner("");
    scratch_write("a.mp4", "precious");
    process *export = process_start(WORDS(built("bin/cyclorama"), "export", "show.yaml", SMALL, "--to",
                                          "9999", "--out", "a.mp4", "--force"));
    await_log(export, " left\n");
    cr_assert_eq(process_end(export, SIGINT), 1);
    assert_contains(process_log(export), "interrupted");
    cr_assert_eq(count_files(".mp4"), 1);
    cr_assert_str_eq(tool("cat", "a.mp4"), "precious");
}

Test(export, a_disk_that_fills_is_reported_and_leaves_nothing) {
    write_runner("sky: {}");
    export_to("warm.png", SMALL); /* so that no cache is being written */
    const outcome outcome =
        command_run((const char *[]){"/usr/bin/prlimit", "--fsize=70000", built("bin/cyclorama"), "export",
                                     "show.yaml", SMALL, "--fps", "100", "--out", "a.mkv", NULL});
    assert_contains(refusal_of(outcome, 1), "a.mkv: cannot write it (File too large); make room");
    cr_assert_eq(count_files(".mkv"), 0);

    error error;
    cr_assert_not(disk_check_room(scratch_path("a.mkv"), 1e18, 2e18, &error));
    assert_contains(error.message, "it needs about 2.0");
}

Test(export, a_missing_encoder_is_named) {
    error error;
    cr_assert_null(encoder_open(&(encoder_settings){.codec = &(codec){.encoder = "libx999"}}, &error));
    assert_contains(error.message, "has no encoder libx999; install");
}

Test(export, bad_requests_are_refused_before_any_work) {
    write_runner("");
    scratch_write("still.yaml", "sky: {}\n");
    scratch_write("live.yaml", "bodies: [{name: boat, model: cube.obj, up: z, motion: {listen: "
                               "'udp://127.0.0.1:9', time: 1, position: [2, 3, 4]}}]\n");
    const struct {
        int status;
        const char *message, *show, *out, *options[3];
    } cases[] = {
        {2,
         "odd size: MP4 needs an even width and height; give one such as 640x320",
         "show.yaml",
         "a.mp4",
         {"--size", "641x321"}},
        {2, "give one such as 640x640", "show.yaml", "a.mp4", {"--size", "640x642", "--stereo"}},
        {2, "too large", "show.yaml", "a.mp4", {"--size", "8192x4098"}},
        {2, "too large", "show.yaml", "a.png", {"--size", "16386x100"}},
        {2, "square", "show.yaml", "a.png", {"--size", "640x320", "--projection=fisheye"}},
        {2, "did you mean 'fisheye'", "show.yaml", "a.mp4", {"--projection", "fishey"}},
        {2, "must end in .mp4", "show.yaml", "a.avi", {0}},
        {2, "ends in .mkv", "show.yaml", "a.mp4", {"--codec", "ffv1"}},
        {2, "--stereo is for", "show.yaml", "a.mp4", {"--projection", "flat", "--stereo"}},
        {2, "--audio is for --join", "show.yaml", "a.mp4", {"--part", "1/2", "--audio=a.wav"}},
        {1, "cannot make 40 parts", "show.yaml", "a.mp4", {"--part", "1/40"}},
        {1, "no frames from 102 s to 101 s", "show.yaml", "a.mp4", {"--from", "102"}},
        {1, "the limit is", "show.yaml", "a.mp4", {"--to", "1e12"}},
        {1, "a.mp4: cannot write it", "show.yaml", "nowhere/a.mp4", {SMALL}},
        {1, "run.csv: cannot open it as sound", "show.yaml", "a.mp4", {SMALL, "--audio=run.csv"}},
        {1, "--to T", "still.yaml", "a.mp4", {0}},
        {1, "--record DIR", "live.yaml", "a.png", {0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *options = cases[i].options;
        assert_contains(export_refusal(cases[i].status, cases[i].show, "--out", cases[i].out, options[0],
                                       options[1], options[2]),
                        cases[i].message);
    }
    cr_assert_eq(count_files(".mp4") + count_files(".png"), 0);
}

#include "common/memory.h"
#include "tests/cluster/cluster.h"
#include "tests/master/export/footage.h"

#define SEASCAPE "sky: {}\nsea: {}\n"

static void assert_marker_at(footage footage, double x, double y) {
    double found[2];
    footage_find(footage, 0, (double[]){x, y}, 24, found);
    cr_assert_lt(hypot(found[0] - x, found[1] - y), 0.5, "%.2f, %.2f is at %.2f, %.2f", x, y, found[0],
                 found[1]);
}

/* Among them are the frame's back, and the line between its two pieces. */
Test(projection, markers_land_at_their_longitude_and_latitude) {
    const double markers[][3] = {{0, 0, 50},   {90, 0, 50},    {-90, 30, 50},   {180, -10, 50},
                                 {0, -45, 50}, {33.3, 60, 50}, {-140, -75, 50}, {135, 20, 50}};
    write_markers(markers, COUNT_OF(markers), 1);
    export_to("a.mp4", "--size", "1024x512", "--to", "0.01");
    const footage video = footage_of_video("a.mp4", 1024, 512);
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        assert_marker_at(video, (markers[i][0] + 180) / 360 * 1024, (90 - markers[i][1]) / 180 * 512);
}

/* A pixel there is 14 times as tall as it is wide. The cubes face the pole, and the camera is turned, so that
 * they lie in no special place among the tiles. */
Test(projection, stills_and_videos_keep_longitudes_near_the_poles) {
    const double markers[][3] = {{0, 86, 50}, {90, 86, 50}, {180, -86, 50}, {-90, -86, 50}};
    write_markers(markers, COUNT_OF(markers), 0.6);
    tool("sed", "-i", "s/attitude: \\[0, 0, 0/attitude: [0, 0, 17/", "show.yaml");
    export_to("a.png", "--size", "2048x1024");
    export_to("a.mp4", "--size", "2048x1024", "--to", "0.01");
    const footage pictures[] = {footage_of_picture("a.png"), footage_of_video("a.mp4", 2048, 1024)};
    for (size_t i = 0; i < 2 * COUNT_OF(markers); i++) {
        const double *marker = markers[i / 2];
        const double wanted[] = {fmod(marker[0] + 17 + 180, 360) / 360 * 2048, (90 - marker[1]) / 180 * 1024};
        double found[2];
        footage_find(pictures[i % 2], 0, wanted, 60, found);
        cr_assert_lt(hypot(found[0] - wanted[0], found[1] - wanted[1]), 0.5, "%.2f, %.2f is at %.2f, %.2f",
                     wanted[0], wanted[1], found[0], found[1]);
    }
}

/* A panorama is drawn from small flat cells. With nothing near, either eye sees what one does. */
Test(projection, large_cells_and_pinched_rows_show_what_small_flat_cells_do) {
    scratch_write("show.yaml",
                  SEASCAPE "cameras: [{name: eye, position: [0, 0, 30], attitude: [20, 30, 40]}]\n");
    scratch_write("ball.yaml", "screen: {shape: sphere, radius: 2, centre: [0, 0, 0], elevation: [-90, 90]}\n"
                               "eye: [0, 0, 0]\n"
                               "channels: [{name: all, azimuth: [-180, 180], resolution: [1024, 512]}]\n");
    export_to("flat.png", "--projection", "panorama", "--rig", "ball.yaml");
    export_to("a.png", "--size", "1024x512");
    export_to("a.mp4", "--size", "1024x512", "--to", "0.01", "--quality", "1");
    export_to("eyes.mp4", "--size", "1024x1024", "--to", "0.01", "--quality", "1", "--stereo");
    const footage flat = footage_of_picture("flat.png");
    const double still = footage_agreement(flat, footage_of_picture("a.png")),
                 video = footage_agreement(flat, footage_of_video("a.mp4", 1024, 512));
    cr_assert(still > 50 && video > 42, "%.1f dB, and %.1f as video", still, video);
    footage eye = footage_of_video("eyes.mp4", 1024, 1024);
    eye.height /= 2;
    for (int i = 0; i < 2; i++, eye.pixels += 1024 * 512 * 3)
        cr_assert_gt(footage_agreement(flat, eye), 42, "eye %d", i);
}

/* Each eye is half of 0.2 m aside, square to its ray, so it sees a thing 2 m away asin(0.05) to the other
 * side. */
Test(projection, stereo_has_the_right_depth_in_every_direction) {
    const double markers[][3] = {{0, 0, 2},    {90, 0, 2},  {180, 0, 2},   {-90, 0, 2}, {47, 0, 2},
                                 {-130, 0, 4}, {20, 28, 2}, {-60, -45, 2}, {120, 62, 4}};
    write_markers(markers, COUNT_OF(markers), 0.08);
    export_to("a.png", "--size", "1024x1024", "--stereo", "--eye-separation", "0.2");
    export_to("a.mp4", "--size", "1024x1024", "--stereo", "--eye-separation", "0.2", "--to", "0.01");
    const footage pictures[] = {footage_of_picture("a.png"), footage_of_video("a.mp4", 1024, 1024)};
    for (size_t i = 0; i < 2 * COUNT_OF(markers); i++) {
        const double *marker = markers[i / 2];
        const double out_m = marker[2] * cos(radians(marker[1])), up_m = marker[2] * sin(radians(marker[1]));
        const double shift = asin(0.1 / out_m), row = (0.5 - atan2(up_m, out_m * cos(shift)) / M_PI) * 512;
        assert_marker_at(pictures[i % 2], (marker[0] + degrees(shift) + 180) / 360 * 1024, row);
        assert_marker_at(pictures[i % 2], (marker[0] - degrees(shift) + 180) / 360 * 1024, row + 512);
    }
}

Test(projection, a_dome_master_has_its_pole_in_the_middle_and_its_front_at_the_bottom) {
    write_markers((const double[][3]){{0, 90, 50}, {0, 30, 50}, {90, 45, 50}}, 3, 1);
    export_to("a.png", "--projection", "fisheye", "--size", "600x600", "--tilt", "0");
    const footage level = footage_of_picture("a.png");
    assert_marker_at(level, 300, 300);
    assert_marker_at(level, 300, 500);
    assert_marker_at(level, 450, 300);

    export_to("a.png", "--projection", "fisheye", "--size", "600x600");
    const footage tilted = footage_of_picture("a.png");
    assert_marker_at(tilted, 300, 200);
    assert_marker_at(tilted, 300, 400);
}

Test(projection, a_flat_view_is_a_pinholes) {
    write_markers((const double[][3]){{20, 0, 50}, {0, 10, 50}}, 2, 0.5);
    export_to("a.png", "--projection", "flat", "--size", "640x360", "--fov", "60");
    const footage picture = footage_of_picture("a.png");
    const double focal = 320 / tan(radians(30));
    assert_marker_at(picture, 320 + focal * tan(radians(20)), 180);
    assert_marker_at(picture, 320, 180 - focal * tan(radians(10)));
}

Test(projection, a_view_cut_with_v360_matches_render) {
    write_runner(SEASCAPE "hud: [{readings: [time]}]");
    scratch_write(
        "rig.yaml",
        "eye: [0, 0, 0]\nchannels:\n"
        "  - {name: wall, resolution: [320, 320], corners: [[2, 2, -2], [2, -2, -2], [2, 2, 2]]}\n");
    tool("sed", "-i", "s/\\[0, 0, 0\\], att/[0, 0, 1.5], att/", "show.yaml");
    tool(built("bin/cyclorama"), "render", "show.yaml", "--rig", "rig.yaml", "--time", "100.25", "--out",
         "room");
    export_to("a.mp4", "--rig", "rig.yaml", "--size", "1280x640", "--from", "100.25", "--to", "100.26");
    const footage room = footage_of_picture("room/wall.png");
    double agreements[2];
    for (int turned = 0; turned < 2; turned++) {
        tool("ffmpeg", "-v", "error", "-y", "-i", "a.mp4", "-vf",
             turned ? "format=gbrp,v360=e:flat:h_fov=90:v_fov=90:w=320:h=320:yaw=1"
                    : "format=gbrp,v360=e:flat:h_fov=90:v_fov=90:w=320:h=320",
             "cut.png");
        agreements[turned] = footage_agreement(room, footage_of_picture("cut.png"));
    }
    cr_assert(agreements[0] > 34 && agreements[1] < agreements[0] - 4, "%.1f dB, and %.1f turned",
              agreements[0], agreements[1]);
}

Test(projection, the_panorama_is_the_rooms_without_its_blend_or_colour) {
    const char *const screen =
        "screen: {shape: sphere, radius: 2.5, centre: [0, 0, 1.25], elevation: [-20, 20]}\n"
        "eye: [0, 0, 1.7]\nchannels:\n";
    write_runner("sky: {}");
    scratch_write("plain.yaml", "%s  - {name: all, azimuth: [-50, 50], resolution: [400, 160]}\n", screen);
    scratch_write("real.yaml",
                  "%s  - {name: a, azimuth: [-50, 10], resolution: [240, 160], gain: [0.5, 1, 1]}\n"
                  "  - {name: b, azimuth: [-10, 50], resolution: [160, 240], rotate: 90}\n",
                  screen);
    tool(built("bin/cyclorama"), "render", "show.yaml", "--rig", "plain.yaml", "--time", "100.5", "--out",
         "room");
    export_to("a.png", "--projection", "panorama", "--rig", "real.yaml", "--time", "100.5");
    cr_assert_gt(footage_agreement(footage_of_picture("room/all.png"), footage_of_picture("a.png")), 45);
}

Test(projection, the_panorama_of_walls_spans_the_angles_that_they_light) {
    write_markers((const double[][3]){{90, 20, 50}}, 1, 1);
    scratch_write(
        "rig.yaml",
        "eye: [0, 0, 0]\nchannels:\n"
        "  - {name: right, resolution: [99, 99], corners: [[2, -2, -2], [-2, -2, -2], [2, -2, 2]]}\n"
        "  - {name: back, resolution: [99, 99], corners: [[-2, -2, -2], [-2, 2, -2], [-2, -2, 2]]}\n");
    export_to("a.png", "--projection", "panorama", "--rig", "rig.yaml", "--size", "720x360");
    assert_marker_at(footage_of_picture("a.png"), (90 - 45) * 4, (45 - 20) * 4);
}

/* The mean difference between a column and the one before it. */
static double step_at_column(footage picture, int x) {
    double sum = 0;
    for (int i = 0; i < picture.height * 3; i++)
        sum +=
            abs(footage_pixel(picture, 0, x, i / 3)[i % 3] - footage_pixel(picture, 0, x - 1, i / 3)[i % 3]);
    return sum / picture.height / 3;
}

/* The camera is in a white box, so every tile draws a mesh, and a crack would show the background. */
Test(projection, there_is_no_seam_at_tiles_at_the_back_or_at_the_poles) {
    write_markers((const double[][3]){{0, 0, 1}}, 1, 10);
    for (int stereo = 0; stereo < 2; stereo++) {
        export_to("a.png", "--size", "1024x512", stereo ? "--stereo" : NULL);
        const footage box = footage_of_picture("a.png");
        for (int i = 0; i < 1024 * 512 * 3; i++)
            if (box.pixels[i] < 254)
                cr_assert_fail("there is a crack at %d, %d", i / 3 % 1024, i / 3 / 1024);
    }

    for (int eyes = 1; eyes <= 2; eyes++) {
        export_to("a.mp4", "--to", "0.01", "--size", eyes == 2 ? "1024x1024" : "1024x512",
                  eyes == 2 ? "--stereo" : NULL);
        const footage pinched = footage_of_video("a.mp4", 1024, 512 * eyes);
        for (int i = 0; i < 1024 * 512 * 3 * eyes; i++)
            if (pinched.pixels[i] < 253)
                cr_assert_fail("the video has a crack at %d, %d", i / 3 % 1024, i / 3 / 1024);
    }

    scratch_write("show.yaml",
                  SEASCAPE "cameras: [{name: eye, position: [0, 0, 3], attitude: [20, 30, 40]}]\n");
    export_to("a.png", "--size", "1024x512");
    const footage sea = footage_of_picture("a.png");
    for (int x = 0; x < 1024; x++)
        cr_assert_lt(step_at_column(sea, x), 0.75 * (step_at_column(sea, x - 1) + step_at_column(sea, x + 1)),
                     "column %d", x);
    for (int i = 0; i < 2 * 1024; i++)
        cr_assert_leq(
            abs(footage_pixel(sea, 0, i / 2, i % 2 * 511)[1] - footage_pixel(sea, 0, 0, i % 2 * 511)[1]), 6);
}

Test(projection, frames_beyond_a_gl_limit_of_4096_are_drawn_in_pieces) {
    write_markers((const double[][3]){{60, 0, 50}}, 1, 2);
    const struct {
        const char *limit, *size;
        int status;
    } runs[] = {{"FAULT_GL_LIMIT=1024", "8400x180", 1},
                {"FAULT_GL_LIMIT=4096", "8400x180", 0},
                {"FAULT_GL_LIMIT=4096", "360x4200", 0}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        process *export = process_start(WORDS(runs[i].limit, built("bin/cyclorama"), "export", "show.yaml",
                                              "--force", "--out", "a.png", "--size", runs[i].size));
        cr_assert_eq(process_wait(export), runs[i].status, "%s", process_log(export));
        if (runs[i].status)
            continue;
        const footage picture = footage_of_picture("a.png");
        const double wanted[] = {picture.width * 240.0 / 360, picture.height / 2.0};
        double found[2];
        footage_find(picture, 0, wanted, 90, found);
        cr_assert_lt(hypot(found[0] - wanted[0], found[1] - wanted[1]), 1, "%s: %.2f, %.2f", runs[i].size,
                     found[0], found[1]);
    }
}

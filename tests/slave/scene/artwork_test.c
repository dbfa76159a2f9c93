#include <criterion/criterion.h>

#include "common/memory.h"
#include "tests/support/easel.h"

static const colour red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, black = {0, 0, 0, 255};

static Scene__Vector vector(float x, float y, float z) {
    return (Scene__Vector){PROTOBUF_C_MESSAGE_INIT(&scene__vector__descriptor), x, y, z};
}

static void assert_shows(easel *easel, dvec3 point, colour wanted) {
    const colour seen = easel_colour_at(easel, point);
    cr_assert_leq(colour_difference(seen, wanted), 2, "(%g, %g, %g) is %06x", point.x, point.y, point.z,
                  colour_pack(seen) >> 8);
}

Test(artwork, a_line_has_a_colour_for_each_segment_and_passes_behind_meshes) {
    easel *easel = easel_open(240, 135);
    const scene_point points[] = {{{0, 99, 0}, red},  {{0, 30, 0}, red},    {{0, 0, 0}, green},
                                  {{0, -10, 0}, {0}}, {{0, -20, 0}, green}, {{0, -40, -9}, green}};
    Scene__Records records = SCENE__RECORDS__INIT;
    records.has_blob = records.has_first = true;
    records.blob = pack_add_records(easel->builder, points, sizeof points), records.first = 1;
    Scene__Vector origin = vector(40, 0, -2);
    Scene__Line line = SCENE__LINE__INIT;
    line.points = &records, line.origin = &origin, line.width_m = 1;
    easel->state.lines = (Scene__Line *[]){&line}, easel->state.n_lines = 1;
    easel_add_board(easel, 20, (float[]){2, 4}, (float[]){-3, 3}, black, SCENE_UNLIT);

    assert_shows(easel, (dvec3){40, 40, -2}, black);
    assert_shows(easel, (dvec3){40, 27, -2}, red);
    assert_shows(easel, (dvec3){40, 15, -2.9}, black);
    assert_shows(easel, (dvec3){40, 6, -2}, black);
    assert_shows(easel, (dvec3){40, -5, -2}, green);
    assert_shows(easel, (dvec3){40, -15, -2}, black);
    assert_shows(easel, (dvec3){40, -30, -6.5}, green);
}

Test(artwork, a_sheet_lays_its_marks_over_meshes_and_across_a_seam) {
    easel *easel = easel_open(240, 135);
    /* A field whose top half is inside. */
    static const uint8_t field[] = {255, 255, 255, 255, 0, 0, 0, 0};
    const scene_mark marks[] = {
        {.kind = SCENE_MARK_BOX, .from = {-4, -2}, .to = {4, 2}, .size = 1.9f, .colour = red},
        {.kind = SCENE_MARK_STROKE, .from = {-3, -1}, .to = {-1, 1}, .size = 0.5f, .colour = green},
        {.kind = SCENE_MARK_GLYPH, .from = {1, -1}, .to = {2, 1}, .texels = {0, 0, 2, 4}, .colour = green},
    };
    Scene__Records records = SCENE__RECORDS__INIT;
    records.has_here = true, records.here = (ProtobufCBinaryData){sizeof marks, (uint8_t *)marks};
    Scene__Vector origin = vector(15, -9, -2), right = vector(0, -1, 0), up = vector(0, 0, 1);
    Scene__Sheet sheet = SCENE__SHEET__INIT;
    sheet.marks = &records, sheet.origin = &origin, sheet.right = &right, sheet.up = &up;
    sheet.has_atlas = true,
    sheet.atlas = pack_add_atlas(easel->builder, duplicate(field, sizeof field), 2, 4);
    easel->state.sheets = (Scene__Sheet *[]){&sheet}, easel->state.n_sheets = 1;
    easel_add_board(easel, 5, (float[]){-9, 9}, (float[]){-9, 9}, black, SCENE_UNLIT);

    assert_shows(easel, (dvec3){15, -7, -2}, green);
    assert_shows(easel, (dvec3){15, -6.3, -1.3}, red);
    assert_shows(easel, (dvec3){15, -5.15, -0.15}, black);
    assert_shows(easel, (dvec3){15, -10.5, -1.5}, green);
    assert_shows(easel, (dvec3){15, -10.5, -2.5}, red);
}

#include "master/import/motion/rotation.h"
#include "master/play/fleet.h"
#include "tests/support/shows.h"

/* On WGS 84 at 50° north, from the series for the length of a degree. */
#define NORTH_M_DEG 111229.0
#define EAST_M_DEG 71695.8

static const char *show_of(const char *data, const char *keys) {
    scratch_write("objects.txt", "%s", data);
    static phrase text;
    text = phrase_of("origin: [50, 1]\nexercises: {file: objects.txt, %s}\n", keys);
    return text.text;
}

static const body *object_in(const script *script, const char *name) {
    error error;
    const body *body = cast_find(&script->cast, name, 0, &error);
    cr_assert(body, "%s", error.message);
    return body;
}

#define assert_heading(body, time, want_deg)                                                                 \
    cr_assert_float_eq(                                                                                      \
        remainder(90 - rotation_yaw_deg(body_pose_at(body, time).rotation) - (want_deg), 360), 0, 0.02)

#define AIS_HEADER "BaseDateTime,LON,LAT,MMSI,SOG,COG,Heading,VesselName,VesselType,Length\n"

Test(exercise, an_ais_export_is_sorted_and_its_unavailable_values_are_not_believed) {
    const script *script =
        show_loaded(show_of(AIS_HEADER "2024-05-01T00:02:00,1,50.002,7,5,20,511,,,\n"
                                       "2024-05-01T00:01:00,181,91,7,102.3,360,511,,,\n"
                                       "2024-05-01T00:00:30,1.01,50,8,9,-60.6,511,,,\n"
                                       "2024-05-01T00:00:00,1,50,7,5,10,15,\"ANNE, II\",80.0,128\n",
                            ""));
    const body *anne = object_in(script, "anne, ii");
    cr_assert_eq(anne, object_in(script, "000000007"));
    assert_point(body_pose_at(anne, 60).position, 0, 0.001 * NORTH_M_DEG, 0, 0.01);
    assert_heading(anne, 0, 15);
    assert_heading(anne, 120, 20);
    cr_assert_float_eq(anne->high.x - anne->low.x, 128, 1e-3);
    assert_point(body_pose_at(object_in(script, "8"), 30).position, 0.01 * EAST_M_DEG, 0, 0, 0.1);
    assert_heading(object_in(script, "8"), 30, 349);
    g_autofree char *account = fleet_account(script->cast.fleets);
    assert_contains(account, "1 whose position is not available, from line 3");
    assert_contains(account, "tanker 1");
}

Test(exercise, what_a_spreadsheet_did_to_an_ais_export_is_undone_or_refused) {
    const script *script =
        show_loaded(show_of(AIS_HEADER "2024-05-01T00:00:00,1,50,\"230,666,000\",5,20,20,,,\n"
                                       "2024-05-01T00:01:00,1,50,230666000.0,5,20,20,,,\n",
                            ""));
    cr_assert_eq(body_coverage(object_in(script, "230666000"), 30), DATA_PRESENT);
    assert_contains(show_refusal(show_of(AIS_HEADER "0,1,50,2.31E+08,5,20,20,,,\n", "")), "has lost digits");
    assert_contains(show_refusal(show_of(AIS_HEADER "45413.25,1,50,7,5,20,20,,,\n", "")),
                    "`time_unit: days`");
}

Test(exercise, an_unknown_heading_comes_from_the_track_or_stays_unknown) {
    const script *script = show_loaded(show_of(AIS_HEADER "2024-05-01T00:00:00,1,50,1,102.3,-49.6,511,,,\n"
                                                          "2024-05-01T00:01:00,0.999,50,1,102.3,360,511,,,\n"
                                                          "2024-05-01T00:00:00,1,50.1,2,0,0,511,,,\n"
                                                          "2024-05-01T00:01:00,1,50.10001,2,0.1,0,511,,,\n"
                                                          "2024-05-01T00:00:00,1,50.2,3,0,0,511,,,\n"
                                                          "2024-05-01T00:01:00,1,50.2,3,0,0,200,,,\n",
                                               ""));
    assert_heading(object_in(script, "1"), 30, 270);
    cr_assert(object_in(script, "2")->lacks_heading);
    assert_heading(object_in(script, "3"), 0, 200);
    cr_assert_not(object_in(script, "1")->lacks_heading || object_in(script, "3")->lacks_heading);
}

Test(exercise, neither_a_silence_nor_a_leap_is_bridged) {
    static const char table[] = AIS_HEADER "2024-05-01T00:00:00,1,50,1,5,0,0,,,\n"
                                           "2024-05-01T00:01:00,1,50.001,1,5,0,0,,,\n"
                                           "2024-05-01T01:01:00,1,50.101,1,5,0,0,,,\n"
                                           "2024-05-01T01:02:00,1,50.102,1,5,0,0,,,\n"
                                           "2024-05-01T01:03:00,1,53,1,5,0,0,,,\n";
    const body *ship = object_in(show_loaded(show_of(table, "")), "1");
    cr_assert_eq(body_coverage(ship, -1), DATA_NOT_YET);
    cr_assert_eq(body_coverage(ship, 60), DATA_PRESENT);
    cr_assert_eq(body_coverage(ship, 61), DATA_GAP);
    cr_assert_eq(body_coverage(ship, 3660), DATA_PRESENT);
    cr_assert_eq(body_coverage(ship, 3750), DATA_GAP);
    assert_point(body_pose_at(ship, 3000).position, 0, 0.001 * NORTH_M_DEG, 0, 0.01);

    ship = object_in(show_loaded(show_of(table, "gap: 3600")), "1");
    assert_point(body_pose_at(ship, 1860).position, 0, 0.051 * NORTH_M_DEG, 0, 0.2);
    ship = object_in(show_loaded(show_of(table, "hold: 100")), "1");
    cr_assert(body_coverage(ship, 159) == DATA_PRESENT && body_coverage(ship, 161) == DATA_GAP);
}

Test(exercise, a_plain_table_must_say_its_angles_and_its_north) {
    static const char table[] = "unit;t;x;y;heading\nb;1700000000;5;6;90\nb;1700000001;7;6;90\n";
    assert_contains(show_refusal(show_of(table, "")), "is `id`?");
    assert_contains(show_refusal(show_of(table, "id: unit")), "add `angles: degrees`");
    assert_contains(show_refusal(show_of(table, "id: unit, angles: degrees")), "add `north: y`");
    const body *b = object_in(
        show_loaded(phrase_of("north: x\n%s", show_of(table, "id: unit, angles: degrees")).text), "b");
    assert_point(moved(b, 1700000000.25, 1, 0, 0), 5.5, 5, 0, 1e-6);
    assert_contains(show_refusal(show_of("id,t,lat,lon,hdg (deg)\nb,0,50,1,511\n", "")),
                    "objects.txt:2: the heading is 511");
}

/* An AIVDM sentence's fields, as pairs of width and value, in its six-bit armour. */
static phrase armoured(const long (*fields)[2], size_t count) {
    phrase text = {0};
    size_t bits = 0;
    for (size_t i = 0; i < count; i++)
        for (long bit = fields[i][0]; bit-- > 0; bits++)
            text.text[bits / 6] = (char)(text.text[bits / 6] | (fields[i][1] >> bit & 1) << (5 - bits % 6));
    for (size_t i = 0; i < (bits + 5) / 6; i++)
        text.text[i] = (char)(text.text[i] + (text.text[i] < 40 ? 48 : 56));
    return text;
}

#define ARMOURED(...) armoured((const long[][2]){__VA_ARGS__}, G_N_ELEMENTS(((const long[][2]){__VA_ARGS__})))

static void add_sentence(GString *log, const char *before, phrase sentence) {
    unsigned sum = 0;
    for (const char *at = sentence.text + 1; *at; at++)
        sum ^= (unsigned char)*at;
    g_string_append_printf(log, "%s%s*%02X\r\n", before, sentence.text, sum);
}

Test(exercise, an_nmea_log_gives_its_own_ship_across_midnight_and_skips_what_is_damaged) {
    g_autoptr(GString) log = g_string_new(NULL);
    add_sentence(log, "", phrase_of("$IIHDT,,T"));
    add_sentence(log, "", phrase_of("$IIHDG,100.0,1.0,E,3.0,W"));
    add_sentence(log, "", phrase_of("$GPGLL,5000.000,N,00100.000,E,235958,A"));
    g_string_append(log, "$GPGLL,5100.000,N,00100.000,E,235959,A*00\r\n$GPGLL,5000.000,N,001\r\n");
    add_sentence(log, "", phrase_of("$GPGGA,000000,5200.000,N,00100.000,E,0"));
    add_sentence(log, "", phrase_of("$GNRMC,000002,A,5000.060,N,00100.000,E,9,0,010524,,"));
    const script *script = show_loaded(show_of(log->str, ""));
    const body *own = object_in(script, "own");
    cr_assert(script->cast.start == 0 && script->cast.end == 4);
    assert_point(body_pose_at(own, 1).position, 0, 0.00025 * NORTH_M_DEG, 0, 0.01);
    assert_heading(own, 0, 98);
    assert_contains(warnings_of(script), "objects.txt:4: warning: left out: 2 reports with a wrong checksum");
    g_autofree char *account = fleet_account(script->cast.fleets);
    assert_contains(account, "2024-04-30T23:59:58Z");
}

Test(exercise, ais_sentences_take_the_logs_clock_and_a_name_from_two_fragments) {
    const phrase class_a = ARMOURED({6, 1}, {2, 0}, {30, 123456789}, {12, 0}, {10, 55}, {1, 0}, {28, -300000},
                                    {27, 30000000}, {12, 1234}, {9, 511}, {31, 0});
    const phrase class_b = ARMOURED({6, 18}, {2, 0}, {30, 42}, {8, 0}, {10, 0}, {1, 0}, {28, 600000},
                                    {27, 30000600}, {12, 3600}, {9, 77}, {35, 0});
    const phrase voyage = ARMOURED({6, 5}, {2, 0}, {30, 42}, {32, 0}, {42, 0}, {6, 'E' - 64}, {6, 'V' - 64},
                                   {6, '2'}, {51, 0}, {51, 0}, {8, 30}, {9, 12}, {9, 4}, {60, 0});
    g_autoptr(GString) log = g_string_new(NULL);
    add_sentence(log, "", phrase_of("!AIVDM,1,1,,A,%s,0", class_a.text));
    assert_contains(show_refusal(show_of(log->str, "")), "nothing in this log gives a time");
    add_sentence(log, "", phrase_of("$GPZDA,000000,01,05,2024,,"));
    add_sentence(log, "", phrase_of("!AIVDM,2,1,7,A,%.30s,0", voyage.text));
    add_sentence(log, "\\s:r1,c:1714521607*00\\", phrase_of("!AIVDM,1,1,,B,%s,0", class_b.text));
    add_sentence(log, "", phrase_of("!AIVDM,2,2,7,A,%s,0", voyage.text + 30));
    const script *script = show_loaded(show_of(log->str, ""));
    const body *far = object_in(script, "123456789"), *near = object_in(script, "EV2");
    cr_assert_float_eq(body_pose_at(far, 0).position.x, -1.5 * EAST_M_DEG, 5);
    assert_heading(far, 0, 123.4 + 1.5 * sin(radians(50))); /* the meridians converge */
    cr_assert(body_coverage(near, 6.9) == DATA_NOT_YET && body_coverage(near, 7) == DATA_PRESENT);
    assert_point(body_pose_at(near, 7).position, 0, 0.001 * NORTH_M_DEG, 0, 0.01);
    assert_heading(near, 7, 77);
    cr_assert_float_eq(near->high.x - near->low.x, 16, 1e-3);
}

#define ACMI_HEADER                                                                                          \
    "\xef\xbb\xbf"                                                                                           \
    "FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceLongitude=1,ReferenceLatitude=49\n"

Test(exercise, acmi_keeps_empty_parts_and_reads_five_as_having_no_angles) {
    const script *script =
        show_loaded(show_of(ACMI_HEADER "0,Briefing=one\\\n#99\\\n-a1\n#10\n"
                                        "A1,T=0|1|500|30|0|90,Name=Hawk\\, T2,Pilot=Ace\n"
                                        "b,T=0|1|0||20|0,Name=Kite\nc,T=0|1|0,Name=Kite\n"
                                        "#12\na1,T=|1.001||7000|8000\n#13\n-a1\n#14\na1,T=0|1|9\n#20\n",
                            ""));
    const body *hawk = object_in(script, "Hawk, T2");
    cr_assert(hawk == object_in(script, "ace") && hawk == object_in(script, "A1"));
    /* It heads east, so its left wing points north, and a roll to the right raises it. */
    assert_point(moved(hawk, 12, 0, 2, 0), 0, 0.001 * NORTH_M_DEG + sqrt(3), 501, 0.01);
    assert_point(moved(object_in(script, "b"), 20, 1, 0, 0), 0, cos(radians(20)), sin(radians(20)), 1e-5);
    cr_assert(body_coverage(hawk, 12.9) == DATA_PRESENT && body_coverage(hawk, 13.01) == DATA_ENDED);
    cr_assert_eq(body_coverage(object_in(script, "b"), 20), DATA_PRESENT);
    cr_assert_float_eq(body_pose_at(object_in(script, "a1#2"), 14).position.z, 9, 1e-9);
    error error;
    cr_assert_null(cast_find(&script->cast, "Kite", 0, &error));
    assert_contains(error.message, "b or c");
}

Test(exercise, a_broken_acmi_line_is_refused_unless_the_file_was_cut_there) {
    assert_contains(show_refusal(show_of(ACMI_HEADER "1,T=0|1|2|3\n", "")),
                    "objects.txt:4: '0|1|2|3' is not a transform");
    assert_contains(warnings_of(show_loaded(show_of(ACMI_HEADER "1,T=0|1|2\n1,T=0|1", ""))),
                    "objects.txt:5: warning");
    assert_contains(show_refusal(show_of("PK\3\4", "")), "unzip");
}

Test(exercise, init_takes_the_file_alone_and_the_commands_reach_its_objects) {
    scratch_write("ais.csv", AIS_HEADER "2024-05-01T00:00:00,1,50,7,5,10,15,ANNE,80,128\n"
                                        "2024-05-01T00:01:00,1,50.001,7,5,10,15,ANNE,80,128\n");
    cr_assert_eq(cyclorama("init", "ais.csv", "--out", "first.yaml").status, 0);
    const outcome poses = cyclorama("poses", "first.yaml", "--body", "ANNE", "--time", "60,61");
    assert_contains(poses.out, "\n60,0,111.22");
    assert_contains(poses.err, "not there at 61 s");
    cr_assert_eq(cyclorama("mesh", "first.yaml", "--body", "7", "--time", "5", "--out", "a.obj").status, 0);
    g_autofree char *obj = NULL;
    cr_assert(g_file_get_contents(scratch_path("a.obj"), &obj, NULL, NULL) && strstr(obj, "\nf 1 2 3\n"));
    assert_contains(cyclorama("mesh", "first.yaml", "--body", "7", "--time", "61", "--out", "a.obj").err,
                    "not there");
}

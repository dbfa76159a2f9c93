#include "common/memory.h"
#include "tests/support/shows.h"

#define XYZ "position: [x, y, z]"

Test(table, a_table_as_people_save_it_reads_as_the_clean_one) {
    const char *const tables[] = {
        "time,x,y,z\n0,1.5,2,3\n1,4.5,5,6\n",
        "\xef\xbb\xbfTIME;X;Y;Z\r\n0;1,5;2;3\r\n1;4,5;5;6",
        "sep=;\ntime;x;y;z;\n0;1,5;2;3;\n;;;;\n1;4,5;5;6;\n",
        "time,x,y,z\r0,1.5,2,3\r1,4.5,5,6\r",
        "time x y z\n0 1,5 2 3\n1 4,5 5 6\n",
        "\"time\",\"x\",\"y\",\"z\"\n\"0\",\"1,5\",\"2\",\"3\"\n\"1\",\"4,5\",\"5\",\"6\"\n",
        "Run 7\n2024 tests\n\ntime, x, y, z\n(s), (m), (m), (m)\n0, 1.5, 2, 3\n\n1, 4.5, 5, 6\n",
        "Roll decay test A\n# time x y z\n0 1.5 2 3 # still\n% pause\n1 4.5 5 6\n2 rows written in all\n",
        "time (ms)   x (mm)   y [cm]   z_km\n0 1500 200 0.003\n1000 4500 500 0.006\n",
        "time\tx\ty\tz\nmin\tm\tm\tm\n0\t0.15D+01\t2\t3\n0.016666666666666666\t4.5\t5\t6\n",
        "time\tx\ty\tz\n0\t\t1.5\t\t2\t3\n1\t4.5\t\t5\t\t6\n",
        ",z,note,y,x,time\n0,3,\"a, \"\"b\"\"\nc\",2,1.5,0\n1,6,5\" pipe,5,4.5,1\n",
        "time,x,y,z\n0,1.5,2,3\ntime,x,y,z\nRestarted here\n1,4.5,5,6\nMean,3,3.5,4.5\nEnd of file\n",
        "time,x,y,z\n0,1.5,2,3\n1,4.5,5,6\n3 runs were made, 2 failed, as before, sadly\n",
        "time,x,y,z\n0,1.5,2,3\n1,4.5,5,6\n2,7.5",
        "time,x,y,z\n0,1.5,2,3\n1,4.5,5,6\n2,7.5,8,9e-",
        "time,x,y,z\n1,4.5,5,6\n0.5,3,3.5,4.5\n0,1.5,2,3\n",
        "time,x,y,z\n0,1.5,2,3\n0,1.5,2,3\n1,4.5,5,6\n",
        "time,x,y,z\n00:00:00,1.5,2,3\n0:00:01.0,4.5,5,6\n",
        "time x y z\n2024-12-31 23:59:59.5 1.5 2 3\n2025-01-01 00:00:00.5 4.5 5 6\n",
        "Date Time x y z\n2024-12-31 23:59:59.5 1.5 2 3\n2025-01-01 00:00:00.5 4.5 5 6\n",
        "x date time y (m) z (m)\n1.5 2024/12/31 23:59:59.5 2 3\n4.5 2025/01/01 00:00:00.5 5 6\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const body *ship = ship_loaded(tables[i], XYZ);
        cr_assert_eq(samples_start(&ship->track->samples), 0, "%s", tables[i]);
        cr_assert_float_eq(samples_end(&ship->track->samples), 1, 1e-12, "%s", tables[i]);
        assert_point(moved(ship, 0, 0, 0, 0), 1.5, 2, 3, 1e-12);
        assert_point(moved(ship, 1, 0, 0, 0), 4.5, 5, 6, 1e-12);
    }
}

Test(table, gzip_and_utf16_and_latin1_are_read) {
    const char text[] = "time\t횡동요 (°)\n0\t90\n";
    bytes_write("run.txt.gz", text, strlen(text));
    assert_point(moved(ship_loaded(NULL, "file: run.txt.gz, attitude: [횡동요, ~, ~]"), 0, 0, 1, 0), 0, 0, 1,
                 1e-12);

    gsize size;
    g_autofree char *wide = g_convert(text, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    bytes_write("run.txt", wide, size);
    assert_point(moved(ship_loaded(NULL, "file: run.txt, attitude: [횡동요, ~, ~]"), 0, 0, 1, 0), 0, 0, 1,
                 1e-12);
    assert_point(moved(ship_loaded("time;G\xeete [\xb0]\n0;90\n", "attitude: [GÎTE, 0, 0]"), 0, 0, 1, 0), 0,
                 0, 1, 1e-12);
}

Test(table, what_is_broken_or_ambiguous_is_refused_at_its_line) {
    const char *const cases[][2] = {
        {"time,x,y,z\n0,1,2,3\n1,2.5m,2,3\n", "run.csv:3: column 2 'x' is '2.5m', not a number"},
        {"time,x,y,z\n0,1,2,3\n1,NaN,NaN,NaN\n",
         "run.csv:3: column 2 'x' is 'NaN', not a number; if that means no"},
        {"time x y z roll\n2024-12-31 23:59:58 1 2 3\n2024-12-31 23:59:59 1 2 3\n",
         "4 cells on line 2, where a date and its time of day are one cell"},
        {"time x y z\n0 1 2 3\n1 nan nan nan\n", "run.csv:3: column 2 'x' is 'nan'"},
        {"time x y z\n0 1 2 3\n1 1 abc def\n", "run.csv:3: column 3 'y' is 'abc'"},
        {"time,x,y,z\n0,1,2,3\n#REF!,1,2,3\n2,1,2,3\n", "run.csv:3: column 1 'time' is '#REF!'"},
        {"time,x,y,z\nn/a,1,2,3\n1,1,2,3\n", "run.csv:2: column 1 'time' is 'n/a', not a time"},
        {"time\tx\ty\tz\n0\t1\t2\t3\n1\t(1.5)\t2\t3\n", "run.csv:3: column 2 'x' is '(1.5)'"},
        {"time,x,y,z\n0,1,2,3\n1,1e200,2,3\n", "run.csv:3: column 2 'x' is '1e200', past the limit"},
        {"time x y z\n0 1 2 3\n1 2 3\n2 1 2 3\n", "run.csv:3: this row has 3 cells where the others have 4"},
        {"time,x,y,z\n0,1,2,3\n1,1,5,2,3\n2,1,2,3\n", "run.csv:3: this row has 5 cells"},
        {"time,x,y,z\n0,1,2,3\ntime,z,y,x\n1,1,2,3\n", "run.csv:3: column 1 'time' is 'time'"},
        {"time,x,y,z\n0,1,5,2,5,3,5\n1,1,5,2,5,3,5\n",
         "its line 1 does not have one name for each of the 7 cells"},
        {"time;x;y;z\n0;1,234;2;3\n",
         "run.csv:2: the comma in '1,234' may be a decimal mark or may part thousands"},
        {"time;x;y;z\n0;1,5;2;3\n1;1.234;2;3\n",
         "run.csv:2: '1,5' has a decimal comma, but '1.234' on line 3"},
        {"time,x,y,z\n0,1,2,3\n2,1,2,3\n1,1,2,3\n", "run.csv:4: the time here is not later"},
        {"time,x,y,z\n0,1,2,3\n0,9,2,3\n", "run.csv:3: the time here is not later"},
        {"time,x,y,z\n1700000000123,1,2,3\n", "run.csv:2: the time 1700000000123 is too large to be in s"},
        {"time,x,y,z\n45365.41667,1,2,3\n45365.41668,1,2,3\n", "run.csv:2: the time 45365.41667 looks like"},
        {"time,x,y,z\n01/02/2024 10:00,1,2,3\n", "run.csv:2: column 1 'time' is '01/02/2024 10:00'"},
        {"time,x,y,z\n0,1,,3\n1,1,,3\n", "run.csv:2: column 3 'y' has no data in any row"},
        {"time,x,x,y,z\n0,1,1,2,3\n", "show.yaml:3: 'x' fits both column 2 and column 3"},
        {"time,x,y,w\n0,1,2,3\n", "run.csv has no column 'z'; the column must be time, x, y or w"},
        {"time,x (m/s),y,z\n0,1,2,3\n", "gives 'x' in 'm/s'"},
        {"0,1,2,3\n", "no line of names, so give columns by number from 1. Say which holds the time"},
        {"time,x,y,z\n", "run.csv:1: no rows of numbers"},
        {"", "run.csv:1: the file is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = ship_refusal(cases[i][0], XYZ);
        assert_contains(message, cases[i][1]);
    }
}

/* The second reads only its own cells of each row, from the text that the first has. */
Test(table, bodies_that_share_a_wide_file_each_get_their_own_columns) {
    const char *const separators[] = {",", " ;", "\t", "   "};
    const char *show =
        "bodies:\n"
        "- {name: a, model: hull.obj, up: z, motion: {file: run.csv, position: [c1, c2, c3]}}\n"
        "- {name: b, model: hull.obj, up: z, motion: {file: run.csv, position: [c19, c7, c8]}}\n";
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        g_autoptr(GString) table = g_string_new("time");
        for (int column = 1; column < 20; column++)
            g_string_append_printf(table, "%sc%d", separators[i], column);
        for (int row = 0; row < 3; row++) {
            g_string_append_printf(table, "%s\n%d", row == 1 ? "\nRestarted" : "", row);
            for (int column = 1; column < 20; column++)
                g_string_append_printf(
                    table, column == 6 && !row ? "%s\"n; %d,\n\"" : (column % 4 ? "%s%d" : "%s\"%d\""),
                    separators[i], 100 * row + column);
        }
        scratch_write("run.csv", "%s\n", table->str);
        const body *bodies = show_loaded(show)->cast.bodies;
        for (int row = 0; row < 3; row++)
            assert_point(moved(&bodies[1], row, 0, 0, 0), 100 * row + 19, 100 * row + 7, 100 * row + 8, 0);
        assert_contains(bodies[1].track->account, "3 used, 1 skipped");
        g_string_replace(table, "107", "oops", 1);
        scratch_write("run.csv", "%s\n", table->str);
        assert_contains(show_refusal(show), "run.csv:5: column 8 'c7' is 'oops'");
    }
}

Test(table, bodies_that_share_a_file_each_find_the_line_with_their_own_names) {
    scratch_write("run.csv", "t,surge,heave\nt,a,b\n0,1,2\n");
    const body *bodies =
        show_loaded("bodies:\n"
                    "- {name: a, model: hull.obj, up: z, motion: {file: run.csv, position: [a, ~, ~]}}\n"
                    "- {name: b, model: hull.obj, up: z, motion: {file: run.csv, position: [heave, ~, ~]}}\n")
            ->cast.bodies;
    assert_point(moved(&bodies[0], 0, 0, 0, 0), 1, 0, 0, 0);
    assert_point(moved(&bodies[1], 0, 0, 0, 0), 2, 0, 0, 0);
}

Test(table, a_name_in_its_own_letter_case_wins) {
    assert_point(moved(ship_loaded("t,T (m)\n1,7\n", "position: [T, ~, ~]"), 1, 0, 0, 0), 7, 0, 0, 0);
}

Test(table, a_quoted_name_may_hold_quotes) {
    const char *table = "t,\"the \"\"Ada\"\"\",the Ada\n1,7,8\n";
    assert_point(moved(ship_loaded(table, "position: ['the \"Ada\"', ~, ~]"), 1, 0, 0, 0), 7, 0, 0, 0);
}

Test(table, a_line_past_the_limit_is_refused) {
    g_autofree char *digits = g_strnfill(2 << 20, '1');
    g_autofree char *table = g_strconcat("time,x,y,z\n0,1,2,3\n", digits, "\n2,1,2,3\n", NULL);
    assert_contains(ship_refusal(table, XYZ), "run.csv:3: this line is past the limit");
}

Test(table, a_last_row_with_no_line_break_is_kept_unless_it_was_cut) {
    const struct {
        const char *format, *last_row;
        bool is_whole;
    } cases[] = {
        {"%.3f", "42.000", true},  {"%.3f", "42.0", false},      {"%.3f", "4", false},
        {"%g", "42", true},        {"%g", "42.1", true},         {"%g", "4", false},
        {"%.4e", "4.2000", false}, {"%.4e", "4.2000e+0", false}, {"%.4e", "4.2000e+01", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        g_autoptr(GString) table = g_string_new("time,x\n");
        for (int row = 0; row < 10; row++) {
            char number[G_ASCII_DTOSTR_BUF_SIZE];
            g_string_append_printf(
                table, "%d,%s\n", row,
                g_ascii_formatd(number, sizeof number, cases[i].format, 39.51 + row * 0.25));
        }
        g_string_append_printf(table, "10,%s", cases[i].last_row);
        const script *script = show_loaded(ship_show(table->str, "position: [x, ~, ~]"));
        cr_assert_eq(script->cast.end, 9 + cases[i].is_whole, "%s", table->str);
        cr_assert_eq(!strstr(warnings_of(script), "run.csv:12: warning: the last row looks cut short"),
                     cases[i].is_whole);
    }
    assert_point(moved(ship_loaded("time,x,wind\n0,1,5\n1,2,", "position: [x, ~, ~]"), 1, 0, 0, 0), 2, 0, 0,
                 0);
}

Test(table, times_of_day_run_on_past_midnight) {
    const body *ship =
        ship_loaded("time,x\n23:59:59,1\n00:00:01,3\n13:00:00,4\n00:30:00,5\n", "position: [x, ~, ~]");
    assert_point(moved(ship, 86400, 0, 0, 0), 2, 0, 0, 0);
    cr_assert_eq(samples_end(&ship->track->samples), 2 * 86400 + 1800);
    ship = ship_loaded("time,x\n23:00:00,1\n01:00:00,3\n", "position: [x, ~, ~], overlap: sort");
    cr_assert_eq(samples_start(&ship->track->samples), 3600);
}

Test(table, too_many_lines_and_a_gzip_bomb_are_refused_before_they_are_read) {
    g_autoptr(GString) table = g_string_new("time,x,y,z\n0,1,2,3\n1,broken,2,3\n");
    const size_t start = table->len;
    memset(g_string_set_size(table, start + TABLE_ROW_LIMIT)->str + start, '\n', TABLE_ROW_LIMIT);
    g_string_append(table, "2,1,2,3\n");
    bytes_write("long.csv", table->str, table->len);
    assert_contains(ship_refusal(NULL, "file: long.csv, " XYZ), "more rows than the limit");

    /* Members of a gzip file add up: here to 3 GB. */
    g_autofree char *member = NULL;
    gsize size;
    cr_assert(
        g_file_get_contents(bytes_write("member.gz", table->str + start, 1 << 20), &member, &size, NULL));
    g_string_truncate(table, 0);
    for (int i = 0; i < 3000; i++)
        g_string_append_len(table, member, (gssize)size);
    bytes_write("bomb.csv", table->str, table->len);
    assert_contains(ship_refusal(NULL, "file: bomb.csv, " XYZ), "unpacks to over 100 times its size");
}

#define PICK(random, ...)                                                                                    \
    ((const char *[]){__VA_ARGS__})[g_rand_int_range(random, 0, COUNT_OF(((const char *[]){__VA_ARGS__})))]

typedef struct dialect {
    const char *separator, *newline, *exponent, *quote;
    bool has_commas;
} dialect;

static void add_line(GString *text, const dialect *dialect, const char *const cells[4]) {
    for (int i = 0; i < 4; i++)
        g_string_append_printf(text, "%s%s%s%s", dialect->quote, cells[i], dialect->quote,
                               i < 3 ? dialect->separator : dialect->newline);
}

static phrase spell(double value, const dialect *dialect) {
    phrase number = dialect->exponent ? phrase_of("%.16e", value) : phrase_of("%.17g", value);
    g_strdelimit(number.text, "e", *(dialect->exponent ? dialect->exponent : "e"));
    g_strdelimit(number.text, ".", dialect->has_commas ? ',' : '.');
    return number;
}

static char *save_somehow(GRand *random, double (*rows)[4], int count) {
    dialect dialect = {PICK(random, ",", ", ", ";", "\t", " ", "   ", " \t ", "|"),
                       PICK(random, "\n", "\r\n", "\r"), PICK(random, NULL, "E", "D"),
                       PICK(random, "", "", "\""), false};
    dialect.has_commas = g_rand_boolean(random) && (*dialect.separator != ',' || *dialect.quote);
    GString *text = g_string_new(PICK(random, "", "\xef\xbb\xbf"));
    for (int i = g_rand_int_range(random, 0, 4); i > 0; i--)
        g_string_append_printf(
            text, "%s%s",
            PICK(random, "", "# made by a solver", "Run 12, scale 1:68", "one two three four", "17"),
            dialect.newline);
    add_line(text, &dialect,
             (const char *[]){PICK(random, "time", "Time", "T"), PICK(random, "x", "X", "x (m)"), "Y", "z"});
    if (g_rand_boolean(random))
        add_line(text, &dialect, (const char *[]){PICK(random, "s", "[s]", "(sec)"), "m", "(m)", "[m]"});
    for (int i = 0; i < count; i++) {
        add_line(text, &dialect,
                 (const char *[]){spell(rows[i][0], &dialect).text, spell(rows[i][1], &dialect).text,
                                  spell(rows[i][2], &dialect).text, spell(rows[i][3], &dialect).text});
        if (g_rand_int_range(random, 0, 8) == 0)
            g_string_append_printf(text, "%s%s", PICK(random, "", "  ", "# 1 2 3 4", "// note"),
                                   dialect.newline);
    }
    return g_string_free(g_string_append(text, PICK(random, "", "", "Run finished after 12 s.", "9999")),
                         false);
}

Test(table, every_random_dialect_gives_back_the_numbers_that_were_saved) {
    for (guint32 seed = 0; seed < 600; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        double rows[20][4] = {{0}};
        const int count = g_rand_int_range(random, 1, 21);
        for (int i = 0; i < count; i++)
            for (int j = 0; j < 4; j++)
                rows[i][j] = j ? g_rand_double_range(random, -500, 500) : i + g_rand_double(random);
        g_autofree char *text = save_somehow(random, rows, count);

        const samples *read = &ship_loaded(text, XYZ)->track->samples;
        bool is_same = read->count == (size_t)count;
        for (int i = 0; is_same && i < 4 * count; i++)
            is_same = samples_row(read, (size_t)i / 4)[i % 4] == rows[i / 4][i % 4];
        cr_assert(is_same, "seed %u misreads:\n%s", seed, text);
    }
}

#include "common/memory.h"
#include "master/config/words.h"
#include "tests/support/shows.h"

#define BODY(keys) "bodies:\n- {name: a, model: hull.obj, up: z, " keys "}\n"

Test(show_file, a_slip_gets_its_line_and_a_remedy) {
    const char *const cases[][2] = {
        {"sea:\n  level: 2.5m\n", ":2: `level` is '2.5m'; write a plain number"},
        {"sea:\n  level: 2,5\n", ":2: `level` is '2,5'"},
        {"sea: {level: 2,5}\n", ":1: unknown key '5' in the sea; write decimals with a point"},
        {"sea: {level: .nan}\n", "`level` is '.nan'"},
        {"sea: {level: 1e999}\n", "`level` is '1e999'"},
        {"sea: {level: 0x10}\n", "`level` is '0x10'"},
        {"sea: {clarity: -1}\n", "write a number from 0.001"},
        {"sea: {level:2}\n", "put a space after the colon"},
        {"sea: 3\n", ":1: the sea is a set of keys"},
        {"sky: {}\nbodys: []\n", ":2: unknown key 'bodys' in a show; did you mean 'bodies'?"},
        {BODY("color: red"), ":2: unknown key 'color' in a body; did you mean 'colour'?"},
        {BODY("postion: [0, 0, 0]"), "did you mean 'position'?"},
        {BODY("position: [1, 2]"), "`position` is a list of 2; write a list of 3 numbers"},
        {BODY("forward: bow"), "write x, y, z, -x, -y or -z"},
        {BODY("forward: -z"), ":2: the model's up and forward axes are both along z"},
        {BODY("parent: b"), ":2: there is no body 'b'"},
        {BODY("parent: a"), ":2: 'a' would carry itself"},
        {BODY("") "- {name: a, model: hull.obj}", ":3: line 2 already has a body 'a'"},
        {"background: #000000\n", ":1: `background` is empty; write a colour in quotes"},
        {"sky: {}\nsky: {}\n", ":2: `sky` is already given on line 1"},
        {"bodies:\n- {name: a}\n", ":2: a body needs `model`"},
        {"bodies:\n- {name: a, model: hul.obj}\n", "did you mean 'hull.obj'?"},
        {"cameras:\n- {name: a, follow: x, orbit: x}\n", ":2: a camera takes one of"},
        {"sea:\n\tlevel: 0\n",
         ":2: not valid YAML: found character that cannot start any token; indent with spaces"},
        {"sky: {}\n# caf\xe9 \n", ":2: not valid YAML"},
        {"sky: {}\n---\nsea: {}\n", ":3: a second YAML document"},
        {"# nothing\n", ":1: the file is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = show_refusal(cases[i][0]);
        assert_contains(message, "show.yaml:");
        assert_contains(message, cases[i][1]);
    }
}

Test(show_file, a_bare_key_gives_the_defaults_and_no_key_gives_nothing) {
    const show *show = show_loaded("\xef\xbb\xbfsky:\r\nbackground: '#f80'\r\n")->show;
    cr_assert_eq(show->sky->visibility_m, 30000);
    cr_assert_null(show->sea);
    cr_assert_eq(colour_pack(show->background), 0xff8800ff);
}

Test(show_file, own_keys_win_over_merged_ones) {
    const show *show = show_loaded("bodies:\n- &a {name: a, model: hull.obj, up: z, position: [1, 2, 3]}\n"
                                   "- {<<: *a, name: b}\n")
                           ->show;
    cr_assert_str_eq(show->bodies.items[1].name, "b");
    assert_point(show->bodies.items[1].position, 1, 2, 3, 0);
}

Test(show_file, quoted_text_reads_back_the_same) {
    const char *name = "a \"b\" \\ #c: \t\n æ 船 \xc2\x85 \xc2\x92 \u2028 \ufeff";
    g_autofree char *quoted = yaml_text(name), *text = g_strdup_printf("cameras: {name: %s}", quoted);
    cr_assert_str_eq(show_loaded(text)->show->cameras.items->name, name);
}

Test(show_file, a_list_may_reach_its_limit_and_no_further) {
    g_autoptr(GString) text = g_string_new("sky: {}\nhud:\n");
    for (int i = 0; i < 32; i++)
        g_string_append(text, "- {}\n");
    cr_assert_eq(show_loaded(text->str)->show->readouts.count, 32);
    assert_contains(show_refusal(g_string_append(text, "- {}\n")->str),
                    "show.yaml:2: more readouts than the limit of 32");
}

Test(show_file, input_past_a_limit_is_refused) {
    g_autofree char *deep = g_strnfill(200000, '[');
    assert_contains(show_refusal(deep), "nested deeper than the limit of 32");
    assert_contains(show_refusal("sea: &a {<<: *a}"), "`<<` must name another");

    g_autoptr(GString) laughs = g_string_new("bodies:\n- &a0 {name: a, model: hull.obj}\n- <<: [");
    for (int i = 1; i < 12; i++)
        g_string_append_printf(laughs, "&a%1$d {<<: [*a%2$d, *a%2$d, *a%2$d, *a%2$d, *a%2$d, *a%2$d]}, ", i,
                               i - 1);
    assert_contains(show_refusal(g_string_append(laughs, "]")->str), "more values than the limit");

    g_autofree char *long_text = g_strnfill(CONFIG_SIZE_LIMIT + 1, '#');
    assert_contains(show_refusal(long_text), "larger than the limit of 16 MB");
}

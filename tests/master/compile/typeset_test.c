#include "master/compile/typeset.h"

#include <criterion/criterion.h>
#include <string.h>

static typeset *shaper;

static void open_shaper(void) {
    shaper = typeset_make();
}

static void close_shaper(void) {
    typeset_free(shaper);
}

TestSuite(typeset, .init = open_shaper, .fini = close_shaper);

static bool same_glyph(const scene_mark *a, const scene_mark *b) {
    return memcmp(a->texels, b->texels, sizeof a->texels) == 0;
}

Test(typeset, korean_letters_join_into_syllables) {
    const text *letters = typeset_shape(shaper, "\u1112\u1161\u11ab", 0),
               *syllable = typeset_shape(shaper, "한", 0);
    cr_assert(!syllable->missing && letters->count == 1 && same_glyph(letters->glyphs, syllable->glyphs));
}

Test(typeset, arabic_joins_and_runs_from_right_to_left) {
    const text *seen = typeset_shape(shaper, "س", 0), *dal = typeset_shape(shaper, "د", 0);
    const text *word = typeset_shape(shaper, "دسس", 0);
    cr_assert(!word->missing && word->count == 3);
    cr_assert(same_glyph(&word->glyphs[2], dal->glyphs) && word->glyphs[2].from[0] > word->glyphs[0].from[0]);
    cr_assert_not(same_glyph(&word->glyphs[1], seen->glyphs));
}

Test(typeset, digits_are_all_of_one_width) {
    cr_assert_float_eq(typeset_shape(shaper, "111", 0)->width, typeset_shape(shaper, "808", 0)->width, 0.005);
}

Test(typeset, long_text_wraps_and_bad_bytes_do_no_harm) {
    const text *text = typeset_shape(shaper, "one two three four five six \xff seven", 8);
    cr_assert(text->width <= 8 && text->rise > 1);
}

Test(typeset, the_field_crosses_its_middle_on_the_outline_at_the_stated_slope) {
    const scene_mark bar = *typeset_shape(shaper, "I", 0)->glyphs;
    pack_builder *builder = pack_begin();
    int atlas;
    cr_assert(typeset_finish(shaper, builder, &atlas, &(error){0}) && atlas == 0);
    bundle pack = pack_finish(builder);
    const uint8_t *row =
        pack.blobs[0].data + (size_t)(bar.texels[1] + bar.texels[3]) / 2 * SCENE_TEXTURE_LIMIT;
    cr_assert(row[bar.texels[0]] < 20 && row[(bar.texels[0] + bar.texels[2]) / 2] > 150);
    cr_assert_float_eq(row[bar.texels[0] + 4] - row[bar.texels[0] + 2], 2 * 127.5 / SCENE_ATLAS_SPREAD, 2);
    bundle_clear(&pack);
}

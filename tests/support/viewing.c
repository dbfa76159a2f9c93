#include "tests/support/viewing.h"

static production *load(const char *text, error *error) {
    static production *last;
    production_free(last);
    box_write("hull.obj", (dvec3){-5, -1, -1}, (dvec3){5, 1, 1});
    const rig rig = rig_reference();
    return last = production_load(scratch_write("show.yaml", "%s", text), &rig, error);
}

production *production_of(const char *text) {
    error error;
    production *production = load(text, &error);
    cr_assert_not_null(production, "%s", error.message);
    return production;
}

const char *production_refusal(const char *text) {
    static error error;
    cr_assert_null(load(text, &error), "this was accepted: %s", text);
    return error.message;
}

const char *show_joined(const char *first, const char *second) {
    static char *last;
    g_free(last);
    return last = g_strconcat(first, second, NULL);
}

viewing viewing_of(const bundle *pack, frame frame) {
    static Scene__State *last;
    scene__state__free_unpacked(last, NULL);
    last = scene__state__unpack(NULL, frame.state_size, frame.state);
    cr_assert_not_null(last);
    return (viewing){pack, frame, last};
}

viewing viewing_at(production *production, double show_time) {
    return viewing_of(production_pack(production), production_frame(production, show_time, 0));
}

const void *viewing_records(viewing viewing, const Scene__Records *records, size_t size, size_t *count) {
    if (!records->has_blob) {
        *count = records->here.len / size;
        return records->here.data;
    }
    const uint8_t *all = bundle_records(viewing.pack, records->blob, size, count);
    cr_assert(all && records->first + records->count <= *count);
    *count = records->count;
    return all + records->first * size;
}

/* A hash of each glyph's picture, each followed by a space. */
static char *spell(const bundle *pack, const scene_mark *marks, size_t count) {
    Scene__Pack *index = bundle_message(pack, pack->count - 1, &scene__pack__descriptor);
    GString *spelling = g_string_new(" ");
    for (size_t i = 0; i < count; i++) {
        if (marks[i].kind != SCENE_MARK_GLYPH)
            continue;
        const Scene__Texture *atlas = index->atlases[0];
        const uint16_t *edges = marks[i].texels;
        uint32_t hash = 0;
        for (size_t row = edges[1]; row < edges[3]; row++)
            for (size_t column = edges[0]; column < edges[2]; column++)
                hash = hash * 31 + pack->blobs[atlas->texels].data[row * atlas->width + column];
        g_string_append_printf(spelling, "%x ", hash);
    }
    scene__pack__free_unpacked(index, NULL);
    return g_string_free(spelling, false);
}

static char *spell_words(const char *words) {
    typeset *typeset = typeset_make();
    const text *text = typeset_shape(typeset, words, 0);
    pack_builder *builder = pack_begin();
    cr_assert(text->count && typeset_finish(typeset, builder, &(int){0}, &(error){0}));
    bundle pack = pack_finish(builder);
    char *spelling = spell(&pack, text->glyphs, text->count);
    bundle_clear(&pack);
    typeset_free(typeset);
    return spelling;
}

const Scene__Sheet *viewing_find(viewing viewing, const char *words) {
    char *wanted = spell_words(words);
    const Scene__Sheet *found = NULL;
    for (size_t i = 0, count; i < viewing.state->n_sheets && !found; i++) {
        const scene_mark *marks =
            viewing_records(viewing, viewing.state->sheets[i]->marks, sizeof *marks, &count);
        char *spelling = spell(viewing.pack, marks, count);
        found = strstr(spelling, wanted) ? viewing.state->sheets[i] : NULL;
        g_free(spelling);
    }
    g_free(wanted);
    return found;
}

dvec3 dvec3_from_vector(const Scene__Vector *vector) {
    return (dvec3){vector->x, vector->y, vector->z};
}

dvec3 viewing_line_point(viewing viewing, size_t line, int index, colour *colour) {
    cr_assert_lt(line, viewing.state->n_lines);
    size_t count;
    const scene_point *points =
        viewing_records(viewing, viewing.state->lines[line]->points, sizeof *points, &count);
    const size_t at = index < 0 ? count - (size_t)-index : (size_t)index;
    cr_assert_lt(at, count);
    if (colour)
        *colour = points[at].colour;
    const dvec3 origin =
        dvec3_add(viewing.frame.camera.position, dvec3_from_vector(viewing.state->lines[line]->origin));
    return dvec3_add(origin, dvec3_from_floats(points[at].position));
}

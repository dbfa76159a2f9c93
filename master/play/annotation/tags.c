/* The labels of an exercise's objects. Only the nearest few on the screen have one, so a frame stays small.
 */
#include "common/memory.h"
#include "master/play/annotation/studio.h"
#include "master/play/fleet.h"
#include "master/play/framing.h"

#define CHARACTER_LIMIT 22
#define SIZE_SHARE 0.72 /* of ordinary text */
#define CANDIDATES_TO_A_TAG 6
#define ROWS 3 /* that a tag may be raised through to find room */
#define ROW_EM 1.85
#define PLATE_EM 1.6
#define TEXT_LEFT 1.25 /* past the dot of the object's colour */

typedef struct candidate {
    const scene_stint *stint;
    dvec3 seen;
    double rank;               /* the least comes first */
    double foot, stalk, width; /* in ems; the stalk runs from the foot, and is 0 if it has no tag */
    area taken_deg;
} candidate;

typedef struct tag_set {
    const fleet *fleet;
    const text **shaped; /* for each object; NULL where its name is ASCII, and is spelt out in each frame */
    candidate *candidates;
    size_t candidate_count, tag_limit;
} tag_set;

typedef struct tags {
    const studio *studio;
    double size_deg;
    const text *letters[128];
    tag_set sets[EXERCISE_LIMIT];
    size_t set_count;
} tags;

static const char *words_of(const fleet *fleet, uint32_t member) {
    const object *object = reports_object_at(&fleet->exercise.reports, member);
    return object->name ? object->name : object->id;
}

/* Shaping each of many thousand names would take longer than reading their file. Returns the marks needed. */
static size_t prepare(tags *tags, studio *studio, tag_set *set, uint32_t member) {
    const char *words = words_of(set->fleet, member);
    if (!g_str_is_ascii(words)) {
        const bool is_cut = g_utf8_strlen(words, -1) > CHARACTER_LIMIT;
        g_autofree char *start = g_utf8_substring(words, 0, is_cut ? CHARACTER_LIMIT - 1 : -1);
        set->shaped[member] = studio_text(studio, &set->fleet->exercise.reports.keys->place,
                                          phrase_of("%s%s", start, is_cut ? "…" : "").text, 0);
        return set->shaped[member]->count;
    }
    const size_t length = strnlen(words, CHARACTER_LIMIT);
    for (const char *at = words; at < words + length; at++)
        if (!tags->letters[(int)*at])
            tags->letters[(int)*at] = studio_words(studio, *at == ' ' ? "\u00a0" : (char[]){*at, '\0'});
    return length;
}

static bool load_tags(studio *studio, void **loaded, error *error) {
    (void)error;
    const cast *cast = studio->cast;
    tags *tags = studio_allocate(studio, 1, sizeof *tags);
    for (const fleet *fleet = cast->fleets; fleet < cast->fleets + cast->fleet_count; fleet++) {
        const reports *reports = &fleet->exercise.reports;
        const size_t limit = (size_t)reports->keys->labels;
        if (!limit || !fleet->crowd.slice_count)
            continue;
        *loaded = tags;
        tags->studio = studio, tags->size_deg = SIZE_SHARE * studio_text_size(studio);
        tags->letters[0] = studio_words(studio, "…");
        tag_set *set = &tags->sets[tags->set_count++];
        *set = (tag_set){fleet, studio_allocate(studio, reports->objects->len, sizeof(text *)),
                         studio_allocate(studio, CANDIDATES_TO_A_TAG * limit, sizeof(candidate)),
                         .tag_limit = limit};
        size_t most = 0;
        for (uint32_t i = 0; i < reports->objects->len; i++) {
            const size_t marks = fleet->worn[i] ? prepare(tags, studio, set, i) : 0;
            most = MAX(most, marks);
        }
        sketch_reserve(studio->sketch, (sketch_room){.sheets = 2 * limit, .marks = (most + 3) * limit});
    }
    return true;
}

/* With no marks it only measures. Returns the width. */
static double write_name(const tags *tags, const tag_set *set, uint32_t member, GArray *marks, pen pen) {
    const char *words = words_of(set->fleet, member);
    const size_t length = set->shaped[member] ? 1 : strnlen(words, CHARACTER_LIMIT);
    const double left = pen.x;
    for (size_t i = 0; i < length; i++) {
        const bool is_cut = i + 1 == CHARACTER_LIMIT && words[i + 1];
        const text *text =
            set->shaped[member] ? set->shaped[member] : tags->letters[is_cut ? 0 : (int)words[i]];
        if (marks)
            mark_text(marks, text, pen);
        pen.x += text->width;
    }
    return pen.x - left;
}

static void offer(const tags *tags, tag_set *set, const sketch *sketch, const scene_stint *stint,
                  dvec3 position) {
    const size_t limit = CANDIDATES_TO_A_TAG * set->tag_limit;
    const labelling labelling = set->fleet->worn[stint->member]->outfit.labelling;
    const dvec3 seen = sketch_seen(sketch, position);
    const double range_m = dvec3_length(seen), rank = labelling == LABEL_FIRST ? -1 / range_m : range_m;
    if ((set->candidate_count == limit && rank >= set->candidates[limit - 1].rank) ||
        labelling == LABEL_NEVER || range_m <= set->fleet->looks[stint->look].radius_m ||
        !framing_sees(tags->studio->rig, seen))
        return;
    set->candidate_count += set->candidate_count < limit;
    size_t at = set->candidate_count - 1;
    for (; at && set->candidates[at - 1].rank > rank; at--)
        set->candidates[at] = set->candidates[at - 1];
    set->candidates[at] = (candidate){stint, seen, .rank = rank};
}

static void gather(const tags *tags, tag_set *set, const sketch *sketch, double show_time) {
    const crowd *crowd = &set->fleet->crowd;
    const size_t slice = crowd_slice_at(crowd, show_time),
                 end = crowd_stints_before(crowd, crowd->slices[slice]);
    set->candidate_count = 0;
    key_moment now;
    for (size_t i = crowd_stints_before(crowd, crowd_clusters_before(crowd, slice)); i < end; i++)
        if (crowd_find(crowd, &crowd->stints[i], show_time, &now))
            offer(tags, set, sketch, &crowd->stints[i], key_moment_position(now));
}

static bool is_taken(const tags *tags, const tag_set *last, area wanted) {
    const studio *studio = tags->studio;
    for (guint i = studio->readouts[0]; i < studio->readouts[1] && !studio->cast->hides[LAYER_READOUTS]; i++)
        if (areas_overlap(wanted, g_array_index(studio->taken, area, i)))
            return true;
    for (const tag_set *set = tags->sets; set <= last; set++)
        for (size_t i = 0; i < set->candidate_count; i++)
            if (set->candidates[i].stalk > 0 && areas_overlap(wanted, set->candidates[i].taken_deg))
                return true;
    return false;
}

/* Gives it a stalk, if there is room for its plate over the object. */
static bool stand(const tags *tags, const tag_set *set, candidate *tag) {
    const fleet *fleet = set->fleet;
    const dvec3 seen = tag->seen;
    const double size = tags->size_deg, azimuth = azimuth_deg_of(seen);
    const double elevation = elevation_deg_of(seen);
    const double height_m =
        fleet->looks[tag->stint->look].radius_m > 0 ? fleet->worn[tag->stint->member]->body.high.z : 0;
    const double clearance =
        fmin(degrees(fmax(height_m / dvec3_length(seen), fleet->crowd.symbol_rad / 2)) / size, 14);
    tag->width = TEXT_LEFT + write_name(tags, set, tag->stint->member, NULL, (pen){0}) + 0.55;
    const double half_deg = (tag->width / 2 + 0.15) * size / cos(radians(elevation));
    for (int row = 0; row < ROWS; row++) {
        const double stalk = clearance + 1 + row * ROW_EM, bottom = elevation + stalk * size;
        tag->taken_deg =
            (area){azimuth - half_deg, bottom, azimuth + half_deg, bottom + (PLATE_EM + 0.15) * size};
        if (!is_taken(tags, set, tag->taken_deg)) {
            tag->stalk = stalk;
            tag->foot = clearance;
            return true;
        }
    }
    return false;
}

static void draw_tag(const tags *tags, const tag_set *set, const candidate *tag, sketch *sketch,
                     bool is_plate) {
    GArray *marks = sketch_sheet(sketch, sheet_facing(tag->seen, tags->size_deg));
    const uint32_t colour = colour_pack(set->fleet->looks[tag->stint->look].colour);
    const double left = -tag->width / 2;
    if (!is_plate) {
        mark_stroke(marks, 0, tag->foot, 0, tag->stalk, 0.1, INK_PLATE);
        return;
    }
    mark_box(marks, (area){left, tag->stalk, -left, tag->stalk + PLATE_EM}, 0.4, INK_PLATE);
    mark_dot(marks, left + 0.68, tag->stalk + PLATE_EM / 2, 0.56, colour);
    write_name(tags, set, tag->stint->member, marks,
               (pen){left + TEXT_LEFT, tag->stalk + 0.44, 1, INK_BRIGHT, ALIGN_LEFT});
}

static void draw_tags(void *loaded, sketch *sketch, double show_time) {
    tags *tags = loaded;
    if (tags->studio->cast->hides[LAYER_LABELS])
        return;
    for (tag_set *set = tags->sets; set < tags->sets + tags->set_count; set++) {
        gather(tags, set, sketch, show_time);
        for (size_t i = 0, standing = 0; i < set->candidate_count && standing < set->tag_limit; i++)
            standing += stand(tags, set, &set->candidates[i]);
    }
    for (int is_plate = 0; is_plate < 2; is_plate++)
        for (const tag_set *set = tags->sets; set < tags->sets + tags->set_count; set++)
            for (size_t i = 0; i < set->candidate_count; i++)
                if (set->candidates[i].stalk > 0)
                    draw_tag(tags, set, &set->candidates[i], sketch, is_plate);
}

const annotation_kind tag_annotation = {load_tags, draw_tags};

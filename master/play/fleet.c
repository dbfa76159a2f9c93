#include "master/play/fleet.h"

#include "common/memory.h"
#include "master/compile/crowd_index.h"
#include "master/compile/mesh.h"
#include "master/compile/model_cache.h"
#include "master/import/exercise/shapes.h"

#define UNCROWDED 600 /* objects at a time */
#define LISTED 16

/* An object as a body. */
typedef struct stand_in {
    body body;
    show_body keys;
    show_motion motion;
} stand_in;

static void free_stand_in(void *data) {
    track_free(((stand_in *)data)->body.track);
    free(data);
}

static void free_costume(void *data) {
    model_clear(&((costume *)data)->shape);
    free(data);
}

bool fleets_read(cast *cast, intake *intake, error *error) {
    const show *show = cast->show;
    cast->fleets = allocate(show->exercises.count, sizeof(fleet));
    while (cast->fleet_count < show->exercises.count) {
        const show_exercise *keys = &show->exercises.items[cast->fleet_count];
        fleet *fleet = &cast->fleets[cast->fleet_count++];
        fleet->costumes = g_ptr_array_new_with_free_func(free_costume);
        fleet->bodies = g_hash_table_new_full(NULL, NULL, NULL, free_stand_in);
        if (!exercise_read(&fleet->exercise, keys, key_given(show, north) ? &show_norths[show->north] : NULL,
                           intake, error))
            return false;
    }
    return true;
}

static bool load_model(const fleet *fleet, costume *costume, pack_builder *pack, intake *intake,
                       error *error) {
    const show_body *keys = &costume->outfit.modelled->body;
    body *body = &costume->body;
    for (guint i = 0; i < costume->index; i++) {
        const struct costume *other = fleet->costumes->pdata[i];
        if (other->outfit.modelled == costume->outfit.modelled) {
            *body = other->body;
            return true;
        }
    }
    bundle compiled = {0};
    body->settings = model_settings_of(keys);
    if (!model_cache_load(keys->model, &body->settings, &body->facts, pack ? &compiled : NULL, intake, error))
        return fail_within_key(error, keys, model);
    body->model = pack ? pack_add_model(pack, &compiled) : 0;
    body->pivot = model_facts_point(&body->facts, keys->pivot);
    body->low = dvec3_sub(body->facts.low, body->pivot),
    body->high = dvec3_sub(body->facts.high, body->pivot);
    return true;
}

static void make_shape(costume *costume, pack_builder *pack) {
    const outfit *outfit = &costume->outfit;
    body *body = &costume->body;
    costume->shape = shape_make(outfit->shape, outfit->length_m, outfit->colour, &body->low, &body->high);
    body->shape = &costume->shape;
    body->facts = (model_facts){body->low, body->high, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (pack && outfit->shape != SHAPE_DOT) {
        bundle compiled = mesh_compile(&costume->shape);
        body->model = pack_add_model(pack, &compiled);
    }
}

static guint outfit_hash(gconstpointer data) {
    guint hash = 5381;
    for (size_t i = 0; i < sizeof(outfit); i++)
        hash = hash * 33 + ((const uint8_t *)data)[i];
    return hash;
}

static gboolean outfits_equal(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, sizeof(outfit)) == 0;
}

static bool dress(fleet *fleet, pack_builder *pack, intake *intake, error *error) {
    const exercise *exercise = &fleet->exercise;
    const reports *reports = &exercise->reports;
    const show_exercise *keys = reports->keys;
    g_autoptr(GHashTable) wardrobe = g_hash_table_new(outfit_hash, outfits_equal);
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    bool fitted[EXERCISE_LOOK_LIMIT] = {0};
    fleet->worn = allocate(reports->objects->len, sizeof(costume *));
    for (guint i = 0; i < exercise->stints->len; i++) {
        const uint32_t member = g_array_index(exercise->stints, scene_stint, i).member;
        if (fleet->worn[member])
            continue;
        const outfit outfit = outfit_of(reports_object_at(reports, member), reports, sides, fitted);
        if ((fleet->worn[member] = g_hash_table_lookup(wardrobe, &outfit)))
            continue;
        if (fleet->costumes->len == FLEET_COSTUME_LIMIT)
            return fail_at_key(
                error, keys, looks,
                "more mixes of shape, size and colour than the limit of %d; add `length: ~` or fewer `looks`",
                FLEET_COSTUME_LIMIT);
        costume *costume =
            duplicate(&(struct costume){outfit, .index = fleet->costumes->len}, sizeof *costume);
        g_ptr_array_add(fleet->costumes, costume);
        g_hash_table_add(wardrobe, costume);
        fleet->worn[member] = costume;
        if (!outfit.modelled)
            make_shape(costume, pack);
        else if (!load_model(fleet, costume, pack, intake, error))
            return false;
    }
    for (size_t i = 0; i < keys->looks.count; i++)
        if (!fitted[i])
            intake_warn(
                intake, keys->place.file, keys->looks.items[i].body.place.line,
                "this look fits no object; `cyclorama check` lists the types and sides that there are");
    return true;
}

/* A model would claim a heading, so an object without one is a disc at any range. */
static void make_looks(fleet *fleet) {
    fleet->looks = allocate(2 * (size_t)fleet->costumes->len, sizeof(scene_look));
    for (size_t i = 0; i < fleet->costumes->len; i++) {
        const costume *costume = fleet->costumes->pdata[i];
        const body *body = &costume->body;
        const outfit *outfit = &costume->outfit;
        scene_look *look = &fleet->looks[2 * i + STINT_ORIENTED];
        *look =
            (scene_look){.radius_m = (float)dvec3_length(dvec3_max(body->high, dvec3_scale(body->low, -1))),
                         .colour = outfit->colour,
                         .model = (uint16_t)body->model,
                         .flags = outfit->flags,
                         .symbol = shape_facts_of(outfit->shape).symbol};
        dvec3_to_floats(dvec3_sub(body->facts.centre, body->pivot), look->offset);
        fleet->looks[2 * i + STINT_HEADING_UNKNOWN] =
            outfit->shape == SHAPE_MARK ? *look
                                        : (scene_look){.colour = outfit->colour, .symbol = SCENE_SYMBOL_DISC};
    }
}

/* Symbols shrink in a crowded exercise, so that they do not bury each other. */
static double symbol_deg_of(const fleet *fleet) {
    const show_exercise *keys = fleet->exercise.reports.keys;
    const double at_a_time = (double)fleet->crowd.stint_count / (double)fleet->crowd.slice_count;
    return keys->symbol_deg * (key_given(keys, symbol_deg) ? 1 : CLAMP(sqrt(UNCROWDED / at_a_time), 0.45, 1));
}

static void add_to_pack(fleet *fleet, pack_builder *pack) {
    const exercise *exercise = &fleet->exercise;
    const show_exercise *keys = exercise->reports.keys;
    g_autofree scene_stint *shown = allocate(exercise->stints->len, sizeof *shown);
    size_t count = 0;
    for (guint i = 0; i < exercise->stints->len; i++) {
        shown[count] = g_array_index(exercise->stints, scene_stint, i);
        const costume *costume = fleet->worn[shown[count].member];
        shown[count].look += 2 * costume->index;
        count += !costume->outfit.is_hidden;
    }
    if (!count)
        return;
    make_looks(fleet);
    fleet->crowd = (crowd){.keys = (const scene_key *)exercise->keys->data,
                           .key_count = exercise->keys->len,
                           .looks = fleet->looks,
                           .look_count = 2 * (size_t)fleet->costumes->len,
                           .trail_s = keys->trail_s};
    crowd_index(&fleet->crowd, shown, count);
    fleet->crowd.symbol_rad = (float)radians(symbol_deg_of(fleet));
    pack_add_crowd(pack, &fleet->crowd);
}

bool fleets_finish(cast *cast, pack_builder *pack, intake *intake, error *error) {
    for (fleet *fleet = cast->fleets; fleet < cast->fleets + cast->fleet_count; fleet++) {
        exercise *exercise = &fleet->exercise;
        if (exercise->reports.has_dates)
            exercise_shift(exercise, -intake->date_zero_s);
        if (cast->has_motion && (exercise->start > cast->end || exercise->end < cast->start))
            warn_at_key(intake, exercise->reports.keys, file,
                        "this exercise, from %.15g s to %.15g s, shares no time with the rest of the show; "
                        "line them up "
                        "with `time_offset`",
                        exercise->start, exercise->end);
        cast_include(cast, exercise->start, exercise->end);
        if (!dress(fleet, pack, intake, error))
            return false;
        if (pack)
            add_to_pack(fleet, pack);
    }
    return true;
}

void fleets_clear(cast *cast) {
    for (fleet *fleet = cast->fleets; fleet < cast->fleets + cast->fleet_count; fleet++) {
        g_hash_table_unref(fleet->bodies);
        crowd_index_clear(&fleet->crowd);
        free(fleet->looks), free(fleet->worn);
        g_ptr_array_unref(fleet->costumes);
        exercise_clear(&fleet->exercise);
    }
    free(cast->fleets);
}

static const body *body_of(const fleet *fleet, uint32_t member) {
    stand_in *found = g_hash_table_lookup(fleet->bodies, GUINT_TO_POINTER(member));
    if (found)
        return &found->body;
    const exercise *exercise = &fleet->exercise;
    const object *object = reports_object_at(&exercise->reports, member);
    const costume *costume = fleet->worn[member];
    found = allocate(1, sizeof *found);
    found->motion.froude = 1;
    found->keys =
        (show_body){.place = {exercise->reports.keys->place.file, exercise->reports.keys->place.line},
                    .name = object->name ? object->name : object->id,
                    .model = costume->outfit.modelled ? costume->outfit.modelled->body.model : NULL,
                    .motion = &found->motion,
                    .scale = 1,
                    .opacity = 1};
    found->body = costume->body;
    found->body.keys = &found->keys;
    found->body.track = exercise_track(exercise, member);
    found->body.placement.rotation = DQUAT_IDENTITY;
    found->body.is_object = true;
    for (const scene_stint *stint = (const scene_stint *)exercise->stints->data;
         stint < (const scene_stint *)exercise->stints->data + exercise->stints->len; stint++)
        found->body.lacks_heading |= stint->member == member && stint->look == STINT_HEADING_UNKNOWN;
    g_hash_table_insert(fleet->bodies, GUINT_TO_POINTER(member), found);
    return &found->body;
}

static const char *without_prefix(const char *name, const char *prefix) {
    return prefix && g_str_has_prefix(name, prefix) && name[strlen(prefix)] == '/' ? name + strlen(prefix) + 1
                                                                                   : name;
}

const body *fleets_find(const cast *cast, const char *name, int line, error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (size_t i = 0; i < cast->count; i++)
        g_ptr_array_add(names, (char *)cast->bodies[i].keys->name);
    for (int by_name = 0; by_name < 2; by_name++) {
        g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, g_free, true);
        const body *first = NULL;
        for (const fleet *fleet = cast->fleets; fleet < cast->fleets + cast->fleet_count; fleet++) {
            const reports *reports = &fleet->exercise.reports;
            const char *prefix = reports->keys->prefix, *wanted = without_prefix(name, prefix);
            for (uint32_t i = 0; i < reports->objects->len; i++) {
                const object *object = reports_object_at(reports, i);
                if (by_name && fleet->worn[i])
                    g_ptr_array_add(names, (char *)(object->name ? object->name : object->id));
                if (!fleet->worn[i] ||
                    !(by_name ? object_answers_to(object, wanted) : g_str_equal(object->id, wanted)))
                    continue;
                first = first ? first : body_of(fleet, i);
                g_ptr_array_add(ids, g_strconcat(prefix ? prefix : "", prefix ? "/" : "", object->id, NULL));
            }
        }
        if (ids->len > 1)
            fail_at(error, cast->show->place.file, line, "%u objects answer to %s; %s %s", ids->len,
                    quoted(name).text,
                    by_name ? "write an id:" : "give each exercise a `prefix`, and write PREFIX/ID:",
                    alternatives((const char *const *)ids->pdata).text);
        if (ids->len)
            return ids->len == 1 ? first : NULL;
    }
    fail_at(error, cast->show->place.file, line, "there is no body or object %s; %s", quoted(name).text,
            suggest(name, (const char *const *)names->pdata).text);
    return NULL;
}

/* The first few of the values that one text of the objects has, with how many have each. */
static void list_values(GString *account, const char *topic, const fleet *fleet, size_t offset) {
    const reports *reports = &fleet->exercise.reports;
    const char *values[LISTED];
    size_t counts[LISTED] = {0}, distinct = 0, others = 0;
    for (uint32_t i = 0; i < reports->objects->len; i++) {
        const char *value = G_STRUCT_MEMBER(const char *, reports_object_at(reports, i), offset);
        size_t at = 0;
        while (value && at < distinct && !g_str_equal(values[at], value))
            at++;
        if (fleet->worn[i] && value && at < COUNT_OF(values))
            values[at] = value, counts[at]++, distinct = MAX(distinct, at + 1);
        else
            others += fleet->worn[i] != NULL;
    }
    for (size_t i = 0; i < distinct; i++)
        g_string_append_printf(account, "%s%s%s %zu", i ? ", " : topic, i ? "" : ": ", values[i], counts[i]);
    if (distinct)
        g_string_append_printf(account, "%s\n", others ? phrase_of(", and %zu more", others).text : "");
}

char *fleet_account(const fleet *fleet) {
    const exercise *exercise = &fleet->exercise;
    const reports *reports = &exercise->reports;
    GString *account = g_string_new(reports->account->str);
    g_autoptr(GString) first = g_string_new(NULL);
    size_t count = 0;
    for (uint32_t i = 0; i < reports->objects->len; i++) {
        const object *object = reports_object_at(reports, i);
        if (fleet->worn[i] && ++count <= LISTED)
            g_string_append_printf(first, "%s %s%s%s", count > 1 ? "," : "", object->id,
                                   object->name ? " " : "", object->name ? quoted(object->name).text : "");
    }
    g_string_append_printf(account, "objects: %zu:%s%s\n", count, first->str, count > LISTED ? ", ..." : "");
    list_values(account, "types", fleet, offsetof(object, type));
    list_values(account, "sides", fleet, offsetof(object, side));
    g_string_append_printf(account, "time span: %.15g s to %.15g s\n", exercise->start, exercise->end);
    if (reports->has_dates) {
        const intake *intake = reports->intake;
        g_autoptr(GDateTime) zero = g_date_time_new_from_unix_utc(
            intake->epoch_s + (gint64)floor(intake->date_zero_s - reports->keys->time_offset_s));
        g_autofree char *text = zero ? g_date_time_format_iso8601(zero) : g_strdup("out of range");
        g_string_append_printf(account, "time 0: %s\n", text);
    }
    return g_string_free(account, false);
}

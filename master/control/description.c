#include "master/control/description.h"

#include "common/memory.h"
#include "master/play/figure.h"
#include "master/play/machine.h"
#include "master/room/overlaps.h"
#include "master/room/tuning.h"

/* Messages quote files' names, and may be cut inside a character. NULL for none. */
static json_t *text_or_null(const char *text) {
    g_autofree char *valid = text && *text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *names_of(const char *const *names) {
    json_t *list = json_array();
    for (; names && *names; names++)
        json_array_append_new(list, json_string(*names));
    return list;
}

static json_t *cameras_of(production *production) {
    json_t *list = json_array();
    for (size_t i = 0; production && i < production_camera_count(production); i++)
        json_array_append_new(list, json_pack("{ss sb}", "name", production_camera_name(production, i),
                                              "saved", i >= production_lookouts(production)->camera_count));
    return list;
}

static json_t *events_of(const production *production) {
    size_t count = 0;
    const event *events = production ? annotations_events(production_annotations(production), &count) : NULL;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list,
                              json_pack("{ss sf}", "name", events[i].keys->name, "time", events[i].time));
    return list;
}

static json_t *bodies_of(const production *production) {
    const cast *cast = production ? &production_script(production)->cast : NULL;
    json_t *list = json_array();
    for (size_t i = 0; cast && i < cast->count; i++) {
        const body *body = &cast->bodies[i];
        json_array_append_new(list, json_pack("{ss sb sb}", "name", body->keys->name, "shown",
                                              body_is_shown(body), "ghost", figure_is_ghost(body)));
    }
    return list;
}

static json_t *layers_of(const production *production, const sight *sight) {
    json_t *layers = json_object();
    for (sight_layer layer = 0; layer < LAYER_COUNT; layer++)
        json_object_set_new(layers, layer_names[layer],
                            production && annotations_have_layer(production_annotations(production), layer)
                                ? json_boolean(!sight->hides[layer])
                                : json_null());
    return layers;
}

static json_t *stray_of(const production *production, double time) {
    const joint *joint = production ? machines_find_stray(&production_script(production)->cast, time) : NULL;
    return text_or_null(joint ? joint_stray_text(joint, time).text : NULL);
}

static json_t *view_of(glance glance) {
    return json_pack("{sf sf s[fff] sb}", "turn", glance.turn_deg, "tilt", glance.tilt_deg, "offset",
                     glance.offset.x, glance.offset.y, glance.offset.z, "moved", !glance_is_none(glance));
}

static json_t *playlist_of(const playlist *playlist) {
    if (!playlist->file)
        return json_null();
    const playlist_keys *keys = config_root(playlist->file);
    json_t *shows = json_array();
    for (size_t i = 0; i < keys->entries.count; i++)
        json_array_append_new(shows, json_string(keys->entries.items[i].show));
    return json_pack("{sb sb si so sf}", "running", playlist->state > PLAYLIST_WAITING, "returns",
                     playlist->state == PLAYLIST_WAITING, "position", (int)playlist->position, "shows", shows,
                     "idle", keys->idle_s);
}

static json_t *light_of(const rig *rig, const rig_channel *channel, tuning tuning) {
    double values[3];
    tuning_get(rig, channel, tuning, values);
    return json_pack("[fff]", values[0], values[1], values[2]);
}

static json_t *channel_of(const rig *rig, const rig_channel *channel) {
    g_autofree nudge *grid = alignment_grid(channel);
    json_t *points = json_array();
    for (int i = 0; i < grid->columns * grid->rows; i++)
        json_array_append_new(points, json_pack("[ff]", grid->moves_px[i][0], grid->moves_px[i][1]));
    return json_pack("{ss si si si si so so so so}", "name", channel->name, "width", grid->size[0], "height",
                     grid->size[1], "columns", grid->columns, "rows", grid->rows, "points", points, "gain",
                     light_of(rig, channel, TUNING_GAIN), "gamma", light_of(rig, channel, TUNING_GAMMA),
                     "black", light_of(rig, channel, TUNING_BLACK));
}

static json_t *channels_of(alignment_step *step) {
    if (!step->description) {
        step->description = json_array();
        for (size_t i = 0; i < step->rig.channel_count; i++)
            json_array_append_new(step->description, channel_of(&step->rig, &step->rig.channels[i]));
    }
    return json_incref(step->description);
}

static json_t *alignment_of(const alignment *alignment) {
    const rig *rig = alignment->now ? &alignment->now->rig : NULL;
    const rig_light light = rig ? rig->light : (rig_light){0};
    json_t *channels = rig ? channels_of(alignment->now) : json_array();
    return json_pack("{si si sb sb ss sf so}", "undo", (int)alignment->done.length, "redo",
                     (int)alignment->undone.length, "unsaved", alignment_is_unsaved(alignment), "savable",
                     alignment->rig_path != NULL, "blend", light.blend == BLEND_NONE ? "none" : "auto",
                     "curve", rig ? overlaps_curve(rig) : 1.0, "channels", channels);
}

static json_t *planetarium_of(planetarium *planetarium) {
    if (!planetarium)
        return json_null();
    const starmap *map = planetarium_heavens(planetarium)->map;
    const tableau now = usher_present(planetarium_usher(planetarium));
    const star *star = now.star == NO_STAR || now.subject == SUBJECT_SEARCH ? NULL : &map->stars[now.star];
    json_t *listed = json_array();
    for (size_t i = 0; i < (now.subject ? now.marked_count : MIN(map->star_count, TABLEAU_ARC_LIMIT)); i++)
        json_array_append_new(listed, json_string(map->stars[now.subject ? now.marked[i] : i].keyword->name));
    return json_pack(
        "{so sb si si ss si so sb so sb so ss sb sb}", "selected",
        text_or_null(star ? star->keyword->name : NULL), "focus", now.subject == SUBJECT_FOCUS, "page",
        (int)now.page + 1, "pages", star ? (int)star_page_count(star) : 0, "search", now.query, "matches",
        (int)now.match_count, "keywords", listed, "outside", now.pose.outside > 0, "year",
        now.year ? json_integer(now.year) : json_null(), "sweep", now.sweep_s > 0, "years",
        map->year_count ? json_pack("[ii]", map->bibliography->first_year, map->bibliography->last_year)
                        : json_null(),
        "colour", star_colouring_names[now.colouring], "legend", now.has_legend, "touring",
        usher_is_touring(planetarium_usher(planetarium)));
}

json_t *control_describe(const control *control) {
    const playhead *playhead = control->playhead;
    production *production = control->production;
    const struct {
        const char *key;
        json_t *value;
    } parts[] = {
        {"revision", json_integer((json_int_t)control->revision)},
        {"time", json_real(playhead->time)},
        {"start", json_real(playhead->start)},
        {"end", json_real(playhead->end)},
        {"speed", json_real(playhead->speed)},
        {"playing", json_boolean(playhead->playing)},
        {"looping", json_boolean(playhead->looping)},
        {"live", json_boolean(control->is_live)},
        {"range",
         playhead->to > playhead->from ? json_pack("[ff]", playhead->from, playhead->to) : json_null()},
        {"camera", text_or_null(production ? production_camera_name(production, playhead->camera) : NULL)},
        {"cameras", cameras_of(production)},
        {"view", view_of(control->glance)},
        {"events", events_of(production)},
        {"bodies", bodies_of(production)},
        {"past_limit", stray_of(production, playhead->time)},
        {"layers", layers_of(production, &control->sight)},
        {"blackout", json_boolean(control->is_blacked_out)},
        {"show", text_or_null(control->programme.playing)},
        {"shows", names_of((const char *const *)control->programme.names)},
        {"loading", text_or_null(control->loading)},
        {"problem", text_or_null(control->problem.message)},
        {"pattern", text_or_null(control->shows_pattern ? pattern_names[control->pattern] : NULL)},
        {"patterns", names_of(pattern_names)},
        {"playlist", playlist_of(&control->programme.playlist)},
        {"planetarium", planetarium_of(control_planetarium(control))},
        {"alignment", alignment_of(&control->alignment)},
    };
    json_t *description = json_object();
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        json_object_set_new(description, parts[i].key, parts[i].value);
    return description;
}

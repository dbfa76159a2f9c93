#include "master/play/annotation/wires.h"

#include "common/memory.h"
#include "master/config/words.h"

#define LEAST_WIDTH_DEG 0.12
#define MISS_TOLERANCE 0.01 /* of the body's radius */
#define REACH 1.5           /* radii from a body's middle, within which a wire can be fixed to it */
#define TRIED_ROWS 200

const double force_unit_newtons[] = {1, 1e3, 1e6, 9806.65};

/* It brightens all the way, so that it reads without colour vision, and none of it is the sea's colour. */
uint32_t tension_colour(double share) {
    static const uint32_t stops[] = {0x5b3be0ff, 0xb83bc8ff, 0xf4566eff, 0xffa03cff, 0xfff470ff};
    const size_t spans = COUNT_OF(stops) - 1;
    const double along = share * (double)spans;
    const size_t index = MIN((size_t)along, COUNT_OF(stops) - 2);
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const double from = stops[index] >> shift & 0xff, to = stops[index + 1] >> shift & 0xff;
        mixed |= (uint32_t)lround(from + (to - from) * (along - (double)index)) << shift;
    }
    return mixed;
}

double wires_share(const wires *wires, double tension_n) {
    return unit_clamp((tension_n - wires->low_n) / (wires->high_n - wires->low_n));
}

static dvec3 anchor_at(anchor anchor, double show_time) {
    return anchor.body ? pose_apply(body_pose_at(anchor.body, show_time), anchor.at) : anchor.at;
}

bool wire_is_shown(const wires *wires, const wire *wire) {
    return !wires->cast->hides[LAYER_WIRES] && body_is_shown(wire->ends[0].body) &&
           body_is_shown(wire->ends[1].body) && (!wire->tension || body_is_shown(wire->tension->body));
}

static bool nodes_give_tension(const wire *wire, double show_time) {
    return !wire->tension && wire->nodes && wire->nodes->has_tensions &&
           (wire->keys->nodes->when_missing == MISSING_HOLD ||
            samples_coverage(&wire->nodes->samples, show_time) == DATA_PRESENT);
}

double wire_tension_n(const wire *wire, double show_time) {
    double highest = wire->tension ? meter_at(wire->tension, show_time) * wire->newtons : NAN;
    if (nodes_give_tension(wire, show_time)) {
        const bracket at = samples_bracket(&wire->nodes->samples, show_time);
        for (size_t i = 0; i + 1 < wire->nodes->node_count; i++)
            highest = fmax(highest, mooring_tension(wire->nodes, at, i));
    }
    return isfinite(highest) ? highest : NAN;
}

static bool load_anchor(const cast *cast, const show_anchor *keys, anchor *anchor, error *error) {
    if (!keys)
        return true;
    if (keys->body && !(anchor->body = cast_find(cast, keys->body, key_line(keys, body), error)))
        return false;
    anchor->at = anchor->body ? body_point(anchor->body, keys->at) : keys->at;
    return true;
}

/* Nodes are drawn where the solver put them. An end that strays from its point gives away a wrong rotation
 * order, pivot or unit. */
static void check_end(studio *studio, const wire *wire, const show_anchor *keys, anchor anchor, size_t node) {
    const samples *samples = &wire->nodes->samples;
    double worst_m = 0, worst_time = samples_start(samples);
    for (size_t i = 0; i < samples->count; i++) {
        const double time = samples_time(samples, i);
        const double miss_m = dvec3_length(
            dvec3_sub(mooring_node(wire->nodes, (bracket){i, i, 0}, node), anchor_at(anchor, time)));
        if (miss_m > worst_m && body_is_known(anchor.body, time))
            worst_m = miss_m, worst_time = time;
    }
    g_string_append_printf(studio->account, "  end: node %zu of %s stays within %.3g mm of its point\n", node,
                           quoted(wire->name).text, worst_m * 1000);
    const double length_m =
        dvec3_length(dvec3_sub(mooring_node(wire->nodes, (bracket){0}, 0),
                               mooring_node(wire->nodes, (bracket){0}, wire->nodes->node_count - 1)));
    if (worst_m > MISS_TOLERANCE * (anchor.body ? body_radius(anchor.body) : length_m))
        warn_at_key(studio->intake, keys, at,
                    "node %zu of %s is %.3g m from this point at %.15g s; check the point, and the body's "
                    "`order`, `pivot` and units",
                    node, quoted(wire->name).text, worst_m, worst_time);
}

static bool load_nodes(studio *studio, wire *wire, error *error) {
    const show_wire *keys = wire->keys;
    wire->nodes =
        studio_keep(studio, mooring_read(keys->nodes, studio->intake, error), (GDestroyNotify)mooring_free);
    if (!wire->nodes)
        return false;
    g_auto(GStrv) lines = g_strsplit(wire->nodes->account, "\n", -1);
    g_string_append_printf(studio->account, "wire: %s\n", wire->name);
    for (char **line = lines; **line; line++)
        g_string_append_printf(studio->account, "  %s\n", *line);
    cast_extend(studio->cast, &wire->nodes->samples);
    if (keys->nodes->when_missing == MISSING_NOTICE)
        g_array_append_vals(studio->watched,
                            &(watched){wire->name, &keys->place, &wire->nodes->samples, NULL}, 1);
    if (keys->from)
        check_end(studio, wire, keys->from, wire->ends[0], 0);
    if (keys->to)
        check_end(studio, wire, keys->to, wire->ends[1], wire->nodes->node_count - 1);
    return true;
}

/* Whether a node keeps to one point of a body, wherever that has data. */
static bool rides_with(const wire *wire, size_t node, const body *body) {
    const samples *samples = &wire->nodes->samples;
    const double radius_m = body_radius(body);
    dvec3 first = {0};
    size_t tried = 0;
    for (size_t i = 0; i < samples->count; i += samples->count / TRIED_ROWS + 1) {
        const double time = samples_time(samples, i);
        if (!body_is_known(body, time))
            continue;
        const pose pose = body_pose_at(body, time);
        const dvec3 away = dvec3_sub(mooring_node(wire->nodes, (bracket){i, i, 0}, node), pose.position);
        const dvec3 at = dquat_rotate(dquat_inverse(pose.rotation), away);
        first = tried++ ? first : at;
        if (dvec3_length(dvec3_sub(at, body_middle(body))) > REACH * radius_m ||
            dvec3_length(dvec3_sub(at, first)) > MISS_TOLERANCE * radius_m)
            return false;
    }
    return tried > 1;
}

/* An end that the show does not name is hidden with the body that it rides with, if there is just one. */
static void find_holder(studio *studio, wire *wire, anchor *end, size_t node) {
    const body *holder = NULL;
    size_t count = 0;
    for (const body *body = studio->cast->bodies; body < studio->cast->bodies + studio->cast->count; body++)
        if (body_moves(body) && !body_is_live(body) && rides_with(wire, node, body))
            holder = body, count++;
    if (count != 1)
        return;
    end->body = holder;
    g_string_append_printf(studio->account, "  end: node %zu of %s rides with %s, and is hidden with it\n",
                           node, quoted(wire->name).text, quoted(holder->keys->name).text);
}

static bool load_tension(studio *studio, wire *wire, error *error) {
    const show_meter *keys = wire->keys->tension;
    const body *carrier = wire->ends[wire->ends[0].body && wire->ends[0].body->track ? 0 : 1].body;
    wire->tension = meter_make(studio, keys, carrier, error);
    if (!wire->tension)
        return false;
    for (size_t i = 0; force_unit_names[i]; i++)
        if (g_str_equal(wire->tension->unit, force_unit_names[i]))
            wire->newtons = force_unit_newtons[i];
    if (wire->tension->body->keys->motion->when_missing == MISSING_NOTICE)
        g_array_append_vals(studio->watched, &(watched){wire->name, &keys->place, wire->tension->times, NULL},
                            1);

    /* As for a solver's nodes, a force goes with the cube of the scale. */
    wire->newtons *= pow(wire->tension->body->keys->motion->froude, 3);
    return wire->newtons > 0 ||
           fail_at_key(error, keys, unit,
                       "this tension's unit is %s; give it, in the file or as `unit`, as %s",
                       *wire->tension->unit ? quoted(wire->tension->unit).text : "not stated",
                       alternatives(force_unit_names).text);
}

/* The scale runs from zero to a round number, unless the show gives its range. */
static void choose_scale(wires *wires, const show_legend *keys) {
    double most_n = 0;
    for (const wire *wire = wires->items; wire < wires->items + wires->count; wire++) {
        wires->has_tensions |= wire->tension || (wire->nodes && wire->nodes->has_tensions);
        most_n = fmax(most_n, wire->tension ? wire->tension->high * wire->newtons
                              : wire->nodes ? wire->nodes->most_tension_n
                                            : 0);
    }
    wires->unit = keys && key_given(keys, unit) ? keys->unit : (most_n >= 1e4) + (most_n >= 1e8);
    const double newtons = force_unit_newtons[wires->unit],
                 most = most_n > 0 ? fmin(most_n, 1e100) / newtons : 1;
    const double step = pow(10, floor(log10(most))) / 2.5;
    const bool has_range = keys && key_given(keys, range);
    wires->low_n = newtons * (has_range ? keys->range[0] : 0);
    wires->high_n = newtons * (has_range ? keys->range[1] : ceil(most / step) * step);
}

static bool load_wires(studio *studio, void **loaded, error *error) {
    const show *show = studio->show;
    if (!show->wires.count)
        return true;
    wires *wires = studio_allocate(studio, 1, sizeof *wires);
    *wires = (struct wires){.cast = studio->cast,
                            .items = studio_allocate(studio, show->wires.count, sizeof(wire)),
                            .count = show->wires.count};
    for (size_t i = 0; i < wires->count; i++) {
        wire *wire = &wires->items[i];
        const show_wire *keys = wire->keys = &show->wires.items[i];
        wire->name =
            keys->name ? keys->name : studio_keep(studio, g_strdup_printf("wire %zu", i + 1), g_free);
        if (!load_anchor(studio->cast, keys->from, &wire->ends[0], error) ||
            !load_anchor(studio->cast, keys->to, &wire->ends[1], error) ||
            (keys->nodes && !load_nodes(studio, wire, error)) ||
            (keys->tension && !load_tension(studio, wire, error)))
            return false;
        if (wire->nodes && !keys->from)
            find_holder(studio, wire, &wire->ends[0], 0);
        if (wire->nodes && !keys->to)
            find_holder(studio, wire, &wire->ends[1], wire->nodes->node_count - 1);
        sketch_reserve(studio->sketch,
                       (sketch_room){.lines = 1, .points = wire->nodes ? wire->nodes->node_count : 2});
    }
    choose_scale(wires, show->legend);
    studio->wires = *loaded = wires;
    return true;
}

static uint32_t colour_for(const wires *wires, const wire *wire, double tension_n) {
    return isnan(tension_n) ? colour_pack(wire->keys->colour) : tension_colour(wires_share(wires, tension_n));
}

static void draw_wires(void *loaded, sketch *sketch, double show_time) {
    const wires *wires = loaded;
    for (const wire *wire = wires->items; wire < wires->items + wires->count; wire++) {
        if (!wire_is_shown(wires, wire))
            continue;
        sketch_line(sketch, (line_style){wire->keys->diameter_m, LEAST_WIDTH_DEG});
        const uint32_t whole = colour_for(wires, wire, wire_tension_n(wire, show_time));
        if (!wire->nodes) {
            sketch_point(sketch, anchor_at(wire->ends[0], show_time), whole);
            sketch_point(sketch, anchor_at(wire->ends[1], show_time), whole);
            continue;
        }
        const bracket at = samples_bracket(&wire->nodes->samples, show_time);
        const size_t count = wire->nodes->node_count,
                     tensions = nodes_give_tension(wire, show_time) ? count - 1 : 0;
        for (size_t i = 0; i < count; i++)
            sketch_point(sketch, mooring_node(wire->nodes, at, i),
                         i < tensions ? colour_for(wires, wire, mooring_tension(wire->nodes, at, i)) : whole);
    }
}

const annotation_kind wire_annotation = {load_wires, draw_wires};

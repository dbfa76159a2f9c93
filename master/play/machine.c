#include "master/play/machine.h"

#include "common/memory.h"
#include "master/compile/mesh.h"
#include "master/compile/model_cache.h"

#define SWEEP_MOMENTS 32

typedef struct bounds {
    dvec3 low, high;
} bounds;

static const bounds no_bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void add_point(bounds *bounds, dvec3 point) {
    bounds->low = dvec3_min(bounds->low, point), bounds->high = dvec3_max(bounds->high, point);
}

static void add_box(bounds *bounds, pose placed, dvec3 low, dvec3 high) {
    for (unsigned corner = 0; corner < 8; corner++)
        add_point(bounds, pose_apply(placed, box_corner(low, high, corner)));
}

static void load_built(piece *piece, pack_builder *pack) {
    const model *model = &piece->visual->model;
    bounds bounds = no_bounds;
    for (const model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->index_count; i++)
            add_point(&bounds, dvec3_from_floats(mesh->positions[mesh->indices[i]]));
        piece->triangle_count += mesh->index_count / 3;
    }
    piece->low = bounds.low, piece->high = bounds.high;
    if (pack) {
        bundle compiled = mesh_compile(model);
        piece->model = pack_add_model(pack, &compiled);
    }
}

static bool load_file(piece *piece, pack_builder *pack, intake *intake, error *error) {
    const linkage_visual *visual = piece->visual;
    model_facts facts;
    bundle compiled = {0};
    if (!model_cache_load(visual->path, &visual->settings, &facts, pack ? &compiled : NULL, intake, error))
        return false;
    piece->model = pack ? pack_add_model(pack, &compiled) : 0;
    piece->low = dvec3_sub(facts.low, facts.centre), piece->high = dvec3_sub(facts.high, facts.centre);
    piece->centre = facts.centre;
    piece->is_painted = !facts.coloured_mesh_count;
    piece->triangle_count = facts.triangle_count;
    return true;
}

/* A piece that is already loaded from the same file, so that both are drawn from one model. */
static const piece *find_twin(const cast *cast, const linkage_visual *visual) {
    for (const body *body = cast->bodies; visual->path && body < cast->bodies + cast->count; body++)
        for (size_t i = 0; body->machine && i < body->machine->piece_count; i++) {
            const piece *other = &body->machine->pieces[i];
            if (g_strcmp0(other->visual->path, visual->path) == 0 &&
                model_settings_equal(&other->visual->settings, &visual->settings))
                return other;
        }
    return NULL;
}

static void make_links(machine *machine, const body *root) {
    const size_t count = machine->link_count = machine->linkage.links->len;
    machine->links = allocate(count, sizeof *machine->links);
    machine->keys = allocate(count, sizeof *machine->keys);
    machine->joints = allocate(count, sizeof *machine->joints);
    for (size_t i = 0; i < count; i++) {
        const linkage_link *link = linkage_at(&machine->linkage, i);
        machine->keys[i] =
            (show_body){.place = {.file = root->keys->place.file, .line = root->keys->place.line},
                        .name = g_strconcat(root->keys->name, "/", link->name, NULL),
                        .scale = 1,
                        .opacity = 1};
        machine->joints[i] =
            (joint){.link = link,
                    .body_name = root->keys->name,
                    .leader = link->leader == NO_LINK ? NULL : &machine->joints[link->leader]};
        machine->links[i] = (body){.keys = &machine->keys[i],
                                   .parent = link->parent == NO_LINK ? root : &machine->links[link->parent],
                                   .placement = link->origin,
                                   .joint = &machine->joints[i],
                                   .facts.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    }
}

bool machine_load(const cast *cast, body *body, pack_builder *pack, intake *intake, error *error) {
    machine *machine = body->machine = allocate(1, sizeof *machine);
    if (!linkage_read(&machine->linkage, body->keys, intake, error))
        return false;
    memcpy(body->facts.axes, machine->linkage.axes, sizeof body->facts.axes);
    make_links(machine, body);

    const GArray *visuals = machine->linkage.visuals;
    machine->pieces = allocate(visuals->len, sizeof(piece));
    for (; machine->piece_count < visuals->len; machine->piece_count++) {
        const linkage_visual *visual = &g_array_index(visuals, linkage_visual, machine->piece_count);
        const piece *twin = find_twin(cast, visual);
        piece *piece = &machine->pieces[machine->piece_count];
        *piece = twin ? *twin : (struct piece){0};
        piece->visual = visual, piece->link = &machine->links[visual->link];
        if (!visual->path)
            load_built(piece, pack);
        else if (!twin && !load_file(piece, pack, intake, error))
            return fail_within_line(error, body->keys->model, visual->line);
        piece->origin = pose_mul(visual->origin, (pose){piece->centre, DQUAT_IDENTITY});
        body->facts.triangle_count += piece->triangle_count;
    }
    return true;
}

static bool refuse_joint(const body *body, const show_joint *keys, error *error) {
    const machine *machine = body->machine;
    const char *names[LINKAGE_LINK_LIMIT + 1] = {0}, **name = names;
    for (size_t i = 0; machine && i < machine->link_count; i++)
        if (machine->joints[i].link->kind != JOINT_FIXED)
            *name++ = machine->joints[i].link->joint;
    const phrase own = quoted(keys->place.name);
    return fail_at_key(error, keys, column, "%s has no joint %s that moves; %s",
                       quoted(body->keys->name).text, own.text,
                       *names ? suggest(keys->place.name, names).text
                              : "make its `model` a URDF with such a joint, or name the model's node in the "
                                "body's `links`, as in `links: {boom: {turns: y}}`");
}

/* Only a unit that the show alone asserts is doubted. The opposite slip passes the joints' limits. */
static void doubt_degrees(const body *body, intake *intake) {
    const show_motion *keys = body->keys->motion;
    if (!key_given(keys, angles) || !g_str_equal(angle_unit_names[keys->angles], "degrees"))
        return;
    const joint *widest = NULL;
    double peak_deg = 0;
    for (size_t i = 0; i < body->machine->link_count; i++) {
        const joint *joint = &body->machine->joints[i];
        if (joint->series && joint->link->kind != JOINT_PRISMATIC &&
            degrees(fmax(-joint->series->low, joint->series->high)) > peak_deg)
            widest = joint, peak_deg = degrees(fmax(-joint->series->low, joint->series->high));
    }
    series *plain = widest && peak_deg < 2 * M_PI + 0.1
                        ? series_read(body->recording, &widest->keys->column, &(error){0})
                        : NULL;
    if (plain && !plain->turn)
        warn_at_key(intake, keys, angles,
                    "these degrees look like radians: no joint passes %.3g; write `angles: radians`, or "
                    "confirm degrees in the file's header, as in `boom (deg)`",
                    peak_deg);
    series_free(plain);
}

static bool feed_joints(const body *body, intake *intake, error *error) {
    const show_motion *motion = body->keys->motion;
    if (!motion || !motion->joints.count)
        return true;
    machine *machine = body->machine;
    for (const show_joint *keys = motion->joints.items; keys < motion->joints.items + motion->joints.count;
         keys++) {
        const size_t index = machine ? linkage_find_joint(&machine->linkage, keys->place.name) : NO_LINK;
        if (index == NO_LINK || machine->joints[index].link->kind == JOINT_FIXED)
            return refuse_joint(body, keys, error);
        if (!joint_feed(&machine->joints[index], keys, body->recording, error))
            return false;
    }
    for (size_t i = 0; i < machine->link_count; i++)
        joint_check(&machine->joints[i], intake);
    doubt_degrees(body, intake);
    return true;
}

/* The machine's frame from the link's. */
static pose pose_within(const body *link, double show_time) {
    if (!link->joint)
        return (pose){.rotation = DQUAT_IDENTITY};
    return pose_mul(pose_within(link->parent, show_time),
                    pose_mul(link->placement, joint_pose(link->joint, show_time)));
}

static double chain_length(const body *link) {
    return link->joint ? chain_length(link->parent) + dvec3_length(link->placement.position) : 0;
}

static void measure(const cast *cast, body *root) {
    machine *machine = root->machine;
    bounds swept = no_bounds;
    for (body *link = machine->links; link < machine->links + machine->link_count; link++) {
        bounds own = no_bounds;
        for (const piece *piece = machine->pieces; piece < machine->pieces + machine->piece_count; piece++)
            if (piece->link == link)
                add_box(&own, piece->origin, piece->low, piece->high);
        if (own.low.x > own.high.x)
            continue;
        link->low = own.low, link->high = own.high;
        for (unsigned corner = 0; corner < 8; corner++)
            machine->reach =
                fmax(machine->reach, chain_length(link) + dvec3_length(body_corner(link, corner)));
        for (int i = 0; i <= SWEEP_MOMENTS; i++)
            add_box(&swept, pose_within(link, cast->start + (cast->end - cast->start) * i / SWEEP_MOMENTS),
                    own.low, own.high);
    }
    root->low = swept.low, root->high = swept.high;
    root->facts.low = dvec3_add(swept.low, root->pivot),
    root->facts.high = dvec3_add(swept.high, root->pivot);
}

bool machine_drive(const cast *cast, body *body, intake *intake, error *error) {
    if (!feed_joints(body, intake, error))
        return false;
    machine *machine = body->machine;
    for (size_t i = 0; machine && i < machine->link_count; i++)
        if (machine->links[i].parent == body)
            machine->links[i].placement.position = dvec3_scale(body->pivot, -1);
    if (machine)
        measure(cast, body);
    return true;
}

void machine_free(machine *machine) {
    if (!machine)
        return;
    for (size_t i = 0; i < machine->link_count; i++) {
        g_free((char *)machine->keys[i].name);
        series_free(machine->joints[i].series);
    }
    free(machine->links), free(machine->keys), free(machine->joints), free(machine->pieces);
    linkage_clear(&machine->linkage);
    free(machine);
}

const body *machine_find_link(const body *body, const char *name, error *error) {
    const machine *machine = body->machine;
    const char *names[LINKAGE_LINK_LIMIT + 1] = {0}, **next = names,
                                           *own = name + strlen(body->keys->name) + 1;
    for (size_t i = 0; machine && i < machine->link_count; i++)
        if (*machine->joints[i].link->name && g_str_equal(*next++ = machine->joints[i].link->name, own))
            return &machine->links[i];
    fail(error, "%s has no link %s; %s", quoted(body->keys->name).text, quoted(own).text,
         *names ? suggest(own, names).text : "name the model's node in the body's `links`");
    return NULL;
}

const joint *machines_find_stray(const cast *cast, double show_time) {
    for (const body *body = cast->bodies; body < cast->bodies + cast->count; body++)
        for (size_t i = 0; body->machine && i < body->machine->link_count; i++)
            if (joint_is_astray(&body->machine->joints[i], show_time))
                return &body->machine->joints[i];
    return NULL;
}

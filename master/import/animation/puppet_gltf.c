/* Skins and keys, read from a glTF itself. */
#include "common/memory.h"
#include "master/config/words.h"
#include "master/import/animation/gltf.h"
#include "master/import/animation/puppet.h"

#define UNPLACED SIZE_MAX

typedef struct stringer {
    puppet *puppet;
    gltf gltf;
    size_t *places;       /* of each of the file's nodes among the puppet's */
    const json_t **nodes; /* of each of the puppet's */
    size_t placed;
} stringer;

static void copy_numbers(const json_t *list, double *numbers, size_t limit) {
    for (size_t i = 0; i < MIN(json_array_size(list), limit); i++)
        numbers[i] = json_number_value(json_array_get(list, i));
}

/* assimp keeps the tree, so the two go depth first in step. Names would not do: they may repeat. */
static bool place_nodes(stringer *stringer, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *index = json_array_get(list, i), *node = gltf_item(&stringer->gltf, "nodes", index);
        if (!node || stringer->placed == stringer->puppet->nodes->len)
            return false;
        puppet_node *own = puppet_node_at(stringer->puppet, stringer->placed);
        copy_numbers(json_object_get(node, "translation"), own->translation, 3);
        copy_numbers(json_object_get(node, "rotation"), own->rotation, 4);
        copy_numbers(json_object_get(node, "scale"), own->scale, 3);
        stringer->nodes[stringer->placed] = node;
        stringer->places[json_integer_value(index)] = stringer->placed++;
        if (!place_nodes(stringer, json_object_get(node, "children")))
            return false;
    }
    return true;
}

static size_t place_of(const stringer *stringer, const json_t *index) {
    return gltf_item(&stringer->gltf, "nodes", index) ? stringer->places[json_integer_value(index)]
                                                      : UNPLACED;
}

static bool add_bones(stringer *stringer, puppet_piece *piece, const json_t *skin, error *error) {
    const json_t *joints = json_object_get(skin, "joints"),
                 *index = json_object_get(skin, "inverseBindMatrices");
    size_t count = 0;
    g_autofree double *matrices = index ? gltf_numbers(&stringer->gltf, index, &count, error) : NULL;
    if (index && !matrices)
        return false;
    for (size_t i = 0; i < json_array_size(joints); i++) {
        puppet_bone bone = {place_of(stringer, json_array_get(joints, i)),
                            .bone_from_mesh = affine_scaling(1)};
        if (bone.node == UNPLACED || (matrices && count < 16 * (i + 1)))
            return fail(error, "a skin's joint is outside the scene, or has no matrix");
        const double *m = matrices ? matrices + 16 * i : NULL;
        if (m)
            bone.bone_from_mesh = (affine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                                           {m[12], m[13], m[14]}};
        g_array_append_val(piece->bones, bone);
    }
    return true;
}

/* Each set gives four joints and four weights for every vertex. */
static bool add_influences(stringer *stringer, puppet_piece *piece, const json_t *attributes, error *error) {
    const json_t *index;
    for (int set = 0; (index = json_object_get(attributes, phrase_of("JOINTS_%d", set).text)); set++) {
        size_t count, weight_count;
        g_autofree double *joints = gltf_numbers(&stringer->gltf, index, &count, error);
        g_autofree double *weights =
            gltf_numbers(&stringer->gltf, json_object_get(attributes, phrase_of("WEIGHTS_%d", set).text),
                         &weight_count, error);
        if (!joints || !weights)
            return false;
        if (count != weight_count || count != 4 * (size_t)piece->mesh->mNumVertices)
            return fail(error, "a skin does not have four joints and weights for each vertex");
        for (size_t i = 0; i < count; i++) {
            if (weights[i] == 0)
                continue;
            if (joints[i] < 0 || joints[i] >= piece->bones->len)
                return fail(error, "a vertex follows a joint that its skin lacks");
            const puppet_influence pull = {(uint32_t)(i / 4), (uint32_t)joints[i], (float)weights[i]};
            g_array_append_val(piece->influences, pull);
        }
    }
    return true;
}

static bool string_piece(stringer *stringer, puppet_piece *piece, error *error) {
    const json_t *node = stringer->nodes[piece->node];
    const json_t *mesh = gltf_item(&stringer->gltf, "meshes", json_object_get(node, "mesh"));
    const json_t *skin = gltf_item(&stringer->gltf, "skins", json_object_get(node, "skin"));
    const json_t *primitive = json_array_get(json_object_get(mesh, "primitives"), piece->slot);
    copy_numbers(json_object_get(mesh, "weights"), piece->weights, piece->mesh->mNumAnimMeshes);
    copy_numbers(json_object_get(node, "weights"), piece->weights, piece->mesh->mNumAnimMeshes);
    return !skin || (add_bones(stringer, piece, skin, error) &&
                     add_influences(stringer, piece, json_object_get(primitive, "attributes"), error));
}

static const double *kept_numbers(stringer *stringer, const json_t *index, size_t *count, error *error) {
    double *numbers = gltf_numbers(&stringer->gltf, index, count, error);
    g_ptr_array_add(stringer->puppet->memory, numbers);
    return numbers;
}

static bool read_sampler(stringer *stringer, const json_t *sampler, keyframes *keys, error *error) {
    const char *mode = json_string_value(json_object_get(sampler, "interpolation"));
    keys->mode = g_strcmp0(mode, "STEP") == 0          ? KEYFRAME_STEP
                 : g_strcmp0(mode, "CUBICSPLINE") == 0 ? KEYFRAME_CUBIC
                                                       : KEYFRAME_LINEAR;
    if (mode && keys->mode == KEYFRAME_LINEAR && !g_str_equal(mode, "LINEAR"))
        return fail(error, "an animation has the unknown interpolation %s", quoted(mode).text);
    size_t count;
    if (!(keys->times = kept_numbers(stringer, json_object_get(sampler, "input"), &keys->count, error)) ||
        !(keys->values = kept_numbers(stringer, json_object_get(sampler, "output"), &count, error)))
        return false;
    for (size_t i = 1; i < keys->count; i++)
        if (keys->times[i] < keys->times[i - 1])
            return fail(error, "an animation's times go back, from %g s to %g s", keys->times[i - 1],
                        keys->times[i]);
    const size_t elements = keys->count * (keys->mode == KEYFRAME_CUBIC ? 3 : 1);
    keys->stride = count % elements ? 0 : count / elements;
    return true;
}

static bool fits(const keyframes *keys, size_t width, error *error) {
    return keys->stride == width ||
           fail(error, "an animation does not have %zu value%s for each of its times", width, plural(width));
}

static bool add_channel(stringer *stringer, const json_t *animation, const json_t *channel, error *error) {
    const json_t *target = json_object_get(channel, "target");
    const char *path = json_string_value(json_object_get(target, "path"));
    const size_t place = place_of(stringer, json_object_get(target, "node"));
    if (place == UNPLACED || !path)
        return true;
    keyframes keys = {0};
    const size_t sampler = (size_t)json_integer_value(json_object_get(channel, "sampler"));
    if (!read_sampler(stringer, json_array_get(json_object_get(animation, "samplers"), sampler), &keys,
                      error))
        return false;

    puppet_node *node = puppet_node_at(stringer->puppet, place);
    keyframes *part = g_str_equal(path, "translation") ? &node->translation_keys
                      : g_str_equal(path, "rotation")  ? &node->rotation_keys
                      : g_str_equal(path, "scale")     ? &node->scale_keys
                                                       : NULL;
    if (part) {
        *part = keys;
        return fits(&keys, part == &node->rotation_keys ? 4 : 3, error);
    }
    FOR_EACH_PIECE (piece, stringer->puppet)
        for (unsigned i = 0;
             piece->node == place && g_str_equal(path, "weights") && i < piece->mesh->mNumAnimMeshes; i++) {
            if (!fits(&keys, piece->mesh->mNumAnimMeshes, error))
                return false;
            piece->weight_keys[i] = keys;
            piece->weight_keys[i].values += i;
        }
    return true;
}

static bool string(stringer *stringer, size_t chosen, error *error) {
    const json_t *root = stringer->gltf.root;
    const json_t *scene = json_array_get(json_object_get(root, "scenes"),
                                         (size_t)json_integer_value(json_object_get(root, "scene")));
    const json_t *tops = json_object_get(scene, "nodes");
    stringer->placed = json_array_size(tops) != 1; /* assimp then adds a root of its own */
    if (!place_nodes(stringer, tops) || stringer->placed != stringer->puppet->nodes->len)
        return fail(error, "its nodes do not form a tree");
    FOR_EACH_PIECE (piece, stringer->puppet)
        if (!string_piece(stringer, piece, error))
            return false;
    const json_t *animation = json_array_get(json_object_get(root, "animations"), chosen);
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++)
        if (!add_channel(stringer, animation, json_array_get(channels, i), error))
            return false;
    return true;
}

bool puppet_string_gltf(puppet *puppet, size_t animation, error *error) {
    stringer stringer = {.puppet = puppet, .nodes = allocate(puppet->nodes->len, sizeof(json_t *))};
    model_scene *scene = puppet->scene;
    bool done =
        gltf_open(&stringer.gltf, model_io_read(&scene->io, scene->name), &scene->io, scene->name, error);
    const size_t count = json_array_size(json_object_get(stringer.gltf.root, "nodes"));
    stringer.places = memset(allocate(count, sizeof(size_t)), 0xff, count * sizeof(size_t));
    done = done && string(&stringer, animation, error);
    gltf_clear(&stringer.gltf);
    free(stringer.places), free(stringer.nodes);
    return done;
}

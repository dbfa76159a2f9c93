#include "master/import/animation/puppet.h"

#include "common/memory.h"
#include "master/config/words.h"
#include "master/import/animation/footage.h"

#define LATE_FRAME 1e-3 /* a key that is this much of a frame past one is taken as on it */

static bool has_faces(const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices >= 3)
            return true;
    return false;
}

static void add_node(puppet *puppet, const struct aiNode *source, size_t parent, affine rest) {
    const size_t index = puppet->nodes->len;
    const puppet_node node = {source, parent, rest, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    g_array_append_val(puppet->nodes, node);
    for (unsigned slot = 0; slot < source->mNumMeshes; slot++) {
        const struct aiMesh *mesh = puppet->scene->assimp->mMeshes[source->mMeshes[slot]];
        if (!has_faces(mesh))
            continue;
        const puppet_piece piece = {mesh,
                                    index,
                                    slot,
                                    g_array_new(false, false, sizeof(puppet_bone)),
                                    g_array_new(false, false, sizeof(puppet_influence)),
                                    allocate(mesh->mNumAnimMeshes, sizeof(double)),
                                    allocate(mesh->mNumAnimMeshes, sizeof(keyframes))};
        g_array_append_val(puppet->pieces, piece);
        puppet->vertex_count += mesh->mNumVertices;
    }
    for (unsigned i = 0; i < source->mNumChildren; i++)
        add_node(puppet, source->mChildren[i], index,
                 affine_from_assimp(&source->mChildren[i]->mTransformation));
}

puppet puppet_make(model_scene *scene) {
    puppet puppet = {scene, g_array_new(false, false, sizeof(puppet_node)),
                     g_array_new(false, false, sizeof(puppet_piece)),
                     .memory = g_ptr_array_new_with_free_func(free)};
    add_node(&puppet, scene->assimp->mRootNode, 0, scene->frame.root);
    size_t most = 0;
    FOR_EACH_PIECE (piece, &puppet)
        most = MAX(most, piece->mesh->mNumVertices);
    puppet.morphed = allocate(most, sizeof(dvec3)), puppet.skinned = allocate(most, sizeof(dvec3));
    puppet.totals = allocate(most, sizeof(double));
    return puppet;
}

void puppet_clear(puppet *puppet) {
    if (!puppet->nodes)
        return;
    FOR_EACH_PIECE (piece, puppet) {
        g_array_unref(piece->bones), g_array_unref(piece->influences);
        free(piece->weights), free(piece->weight_keys);
    }
    g_array_unref(puppet->nodes), g_array_unref(puppet->pieces), g_ptr_array_unref(puppet->memory);
    free(puppet->morphed), free(puppet->skinned), free(puppet->totals);
}

static affine local_at(puppet_node *node, double time_s) {
    if (!node->translation_keys.count && !node->rotation_keys.count && !node->scale_keys.count)
        return node->rest;
    const double *move = node->translation, *turn = node->rotation, *scale = node->scale;
    keyframes_sample(&node->translation_keys, time_s, 3, node->translation);
    keyframes_sample(&node->rotation_keys, time_s, 4, node->rotation);
    keyframes_sample(&node->scale_keys, time_s, 3, node->scale);
    const dquat rotation = {turn[3], turn[0], turn[1], turn[2]};
    return (affine){{dquat_rotate(rotation, (dvec3){scale[0], 0, 0}),
                     dquat_rotate(rotation, (dvec3){0, scale[1], 0}),
                     dquat_rotate(rotation, (dvec3){0, 0, scale[2]})},
                    {move[0], move[1], move[2]}};
}

static void morph(const puppet_piece *piece, double time_s, dvec3 *morphed) {
    const struct aiMesh *mesh = piece->mesh;
    const double base = mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE ? 0 : 1;
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        morphed[i] = dvec3_from_assimp(mesh->mVertices[i]);
    for (unsigned target = 0; target < mesh->mNumAnimMeshes; target++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[target];
        double weight = piece->weights[target];
        keyframes_sample(&piece->weight_keys[target], time_s, 1, &weight);
        if (weight == 0 || !shape->mVertices || shape->mNumVertices != mesh->mNumVertices)
            continue;
        for (unsigned i = 0; i < mesh->mNumVertices; i++) {
            const dvec3 shift = dvec3_sub(dvec3_from_assimp(shape->mVertices[i]),
                                          dvec3_scale(dvec3_from_assimp(mesh->mVertices[i]), base));
            morphed[i] = dvec3_add(morphed[i], dvec3_scale(shift, weight));
        }
    }
}

static void skin(puppet *puppet, puppet_piece *piece) {
    puppet_bone *bones = (puppet_bone *)piece->bones->data;
    for (guint i = 0; i < piece->bones->len; i++)
        bones[i].posed = affine_mul(&puppet_node_at(puppet, bones[i].node)->posed, bones[i].bone_from_mesh);
    memset(puppet->skinned, 0, piece->mesh->mNumVertices * sizeof(dvec3));
    memset(puppet->totals, 0, piece->mesh->mNumVertices * sizeof(double));
    for (guint i = 0; i < piece->influences->len; i++) {
        const puppet_influence pull = g_array_index(piece->influences, puppet_influence, i);
        const dvec3 moved = affine_apply(&bones[pull.bone].posed, puppet->morphed[pull.vertex]);
        puppet->skinned[pull.vertex] =
            dvec3_add(puppet->skinned[pull.vertex], dvec3_scale(moved, pull.weight));
        puppet->totals[pull.vertex] += pull.weight;
    }
}

void puppet_pose(puppet *puppet, double time_s, dvec3 origin, float (*vertices)[3]) {
    const affine in_metres = affine_scaling(puppet->scene->frame.unit_m);
    for (size_t i = 0; i < puppet->nodes->len; i++) {
        puppet_node *node = puppet_node_at(puppet, i);
        node->posed =
            affine_mul(i ? &puppet_node_at(puppet, node->parent)->posed : &in_metres, local_at(node, time_s));
    }
    FOR_EACH_PIECE (piece, puppet) {
        const bool has_skin = piece->influences->len > 0;
        const affine unskinned = puppet_node_at(puppet, piece->node)->posed;
        morph(piece, time_s, puppet->morphed);
        if (has_skin)
            skin(puppet, piece);
        for (unsigned i = 0; i < piece->mesh->mNumVertices; i++) {
            const dvec3 point =
                has_skin && puppet->totals[i] != 0
                    ? dvec3_scale(puppet->skinned[i], 1 / puppet->totals[i])
                    : affine_apply(&unskinned, dvec3_add(puppet->morphed[i], puppet->scene->frame.origin));
            dvec3_to_floats(dvec3_sub(point, origin), *vertices++);
        }
    }
}

static double last_key_s(const keyframes *keys) {
    return keys->count ? keys->times[keys->count - 1] : 0;
}

static double duration_of(const puppet *puppet) {
    double end_s = 0;
    for (size_t i = 0; i < puppet->nodes->len; i++) {
        const puppet_node *node = puppet_node_at(puppet, i);
        end_s = fmax(fmax(end_s, last_key_s(&node->translation_keys)),
                     fmax(last_key_s(&node->rotation_keys), last_key_s(&node->scale_keys)));
    }
    FOR_EACH_PIECE (piece, puppet)
        for (unsigned i = 0; i < piece->mesh->mNumAnimMeshes; i++)
            end_s = fmax(end_s, last_key_s(&piece->weight_keys[i]));
    return end_s;
}

typedef struct puppet_show {
    model_scene scene;
    puppet puppet;
    dvec3 origin;
    double rate_hz;
} puppet_show;

/* The last frame may lie past the last key, where everything holds. */
static bool read_frame(void *source, size_t frame, float (*vertices)[3], error *error) {
    (void)error;
    puppet_show *show = source;
    puppet_pose(&show->puppet, (double)frame / show->rate_hz, show->origin, vertices);
    return true;
}

static void free_show(void *source) {
    puppet_show *show = source;
    puppet_clear(&show->puppet);
    model_scene_close(&show->scene);
    free(show);
}

/* A name may also be a number from 1, since many animations have none. */
static bool choose_animation(footage *footage, const model_scene *scene, const char *wanted, size_t *chosen,
                             error *error) {
    const size_t count = scene->assimp->mNumAnimations;
    g_autoptr(GString) names = g_string_new(NULL);
    *chosen = wanted ? count : 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = scene->assimp->mAnimations[i]->mName.data;
        *chosen = *chosen == count && g_str_equal(name, wanted) ? i : *chosen;
        if (i < 20)
            g_string_append_printf(names, "%s%zu %s", i ? ", " : "", i + 1, quoted(name).text);
    }
    guint64 number;
    if (wanted && *chosen == count && count &&
        g_ascii_string_to_unsigned(wanted, 10, 1, count, &number, NULL))
        *chosen = number - 1;
    if (wanted && *chosen == count)
        return fail(error, "%s has no animation %s; %s%s", scene->name, quoted(wanted).text,
                    count ? "give the name or number of one of these: " : "it has none at all", names->str);
    if (!wanted && count > 1 && g_str_equal(scene->format->extension, ".dae"))
        *chosen = PUPPET_ALL_ANIMATIONS;
    footage->account =
        !count                             ? g_strdup("no animation")
        : *chosen == PUPPET_ALL_ANIMATIONS ? g_strdup_printf("all its animations (%s)", names->str)
        : count == 1                       ? g_strdup("its one animation")
                     : g_strdup_printf("animation %zu of %zu (%s)", *chosen + 1, count, names->str);
    return true;
}

bool puppet_open(footage *footage, const clip_request *request, error *error) {
    puppet_show *show = allocate(1, sizeof *show);
    footage->frames = (frame_reader){read_frame, free_show, show};
    size_t animation;
    if (!footage_read_model(footage, &show->scene, request->path, request->unit_m, error) ||
        !choose_animation(footage, &show->scene, request->keys->name, &animation, error))
        return false;
    show->puppet = puppet_make(&show->scene);
    show->origin = footage->file.facts.centre;
    show->rate_hz = footage->timing.rate_hz;
    if (!g_str_has_prefix(show->scene.format->extension, ".gl"))
        puppet_string_assimp(&show->puppet, animation);
    else if (!puppet_string_gltf(&show->puppet, animation, error))
        return fail(error, "%s is damaged (%s); export it again", request->path,
                    phrase_of("%s", error->message).text);

    /* An animation may put the model far from where it rests, and floats are finest near their origin. */
    g_autofree float(*vertices)[3] = allocate(show->puppet.vertex_count, sizeof *vertices);
    puppet_pose(&show->puppet, 0, show->origin, vertices);
    const dvec3 start = dvec3_from_floats(vertices[footage->file.model.meshes->indices[0]]);
    show->origin = footage->file.facts.centre = dvec3_add(show->origin, start);

    const double duration_s = duration_of(&show->puppet);
    const double last = fmax(ceil(duration_s * show->rate_hz - LATE_FRAME), duration_s > 0);
    if (!(last < CLIP_FRAME_LIMIT))
        return fail(error, "%s lasts %g s, which is more than the limit of %d frames; lower the `fps`",
                    request->path, duration_s, CLIP_FRAME_LIMIT);
    footage->timing.frame_count = (size_t)last + 1;
    footage->timing.duration_s =
        duration_s * show->rate_hz > last - LATE_FRAME ? last / show->rate_hz : duration_s;
    return true;
}

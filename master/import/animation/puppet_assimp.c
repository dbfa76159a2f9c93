/* Skins and keys as assimp gives them, for FBX and COLLADA. They name their nodes, and are linear. */
#include "common/memory.h"
#include "master/import/animation/puppet.h"

#define USUAL_TICKS_PER_S 25 /* assimp's own, where a file gives none */

/* Gives one more than each name's node. */
static GHashTable *index_nodes(const puppet *puppet) {
    GHashTable *nodes = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = puppet->nodes->len; i--;)
        g_hash_table_insert(nodes, (char *)puppet_node_at(puppet, i)->source->mName.data,
                            GSIZE_TO_POINTER(i + 1));
    return nodes;
}

static void add_skin(puppet_piece *piece, GHashTable *nodes) {
    for (unsigned i = 0; i < piece->mesh->mNumBones; i++) {
        const struct aiBone *source = piece->mesh->mBones[i];
        const size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(nodes, source->mName.data));
        if (!found)
            continue;
        for (unsigned k = 0; k < source->mNumWeights; k++) {
            const puppet_influence pull = {source->mWeights[k].mVertexId, piece->bones->len,
                                           source->mWeights[k].mWeight};
            g_array_append_val(piece->influences, pull);
        }
        const puppet_bone bone = {found - 1, .bone_from_mesh = affine_from_assimp(&source->mOffsetMatrix)};
        g_array_append_val(piece->bones, bone);
    }
}

/* Keys with room for that many, and none yet. */
static keyframes make_keys(puppet *puppet, size_t room, size_t width) {
    double *numbers = allocate(room, (1 + width) * sizeof *numbers);
    g_ptr_array_add(puppet->memory, numbers);
    return (keyframes){.times = numbers, .values = numbers + room, .stride = width};
}

static void append_key(keyframes *keys, double time_s, const double *values) {
    ((double *)keys->times)[keys->count] = time_s;
    memcpy((double *)keys->values + keys->count++ * keys->stride, values, keys->stride * sizeof *values);
}

static keyframes vector_keys(puppet *puppet, const struct aiVectorKey *from, size_t count,
                             double ticks_per_s) {
    keyframes keys = make_keys(puppet, count, 3);
    for (const struct aiVectorKey *key = from; key < from + count; key++)
        append_key(&keys, key->mTime / ticks_per_s, (double[]){key->mValue.x, key->mValue.y, key->mValue.z});
    return keys;
}

/* assimp gives every part of a node that moves at least one key. */
static void add_node_keys(puppet *puppet, puppet_node *node, const struct aiNodeAnim *from,
                          double ticks_per_s) {
    node->translation_keys = vector_keys(puppet, from->mPositionKeys, from->mNumPositionKeys, ticks_per_s);
    node->scale_keys = vector_keys(puppet, from->mScalingKeys, from->mNumScalingKeys, ticks_per_s);
    node->rotation_keys = make_keys(puppet, from->mNumRotationKeys, 4);
    for (const struct aiQuatKey *key = from->mRotationKeys;
         key < from->mRotationKeys + from->mNumRotationKeys; key++)
        append_key(&node->rotation_keys, key->mTime / ticks_per_s,
                   (double[]){key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w});
}

/* FBX's channels add a star and a number to the name of their node. */
static bool is_for(const struct aiMeshMorphAnim *channel, const puppet *puppet, const puppet_piece *piece) {
    const char *name = channel->mName.data, *node = puppet_node_at(puppet, piece->node)->source->mName.data;
    return g_str_has_prefix(name, node) && (!name[strlen(node)] || name[strlen(node)] == '*');
}

/* A key names only the targets that have one at its time. */
static void add_weight_keys(puppet *puppet, puppet_piece *piece, const struct aiMeshMorphAnim *from,
                            double ticks_per_s) {
    for (unsigned target = 0; target < piece->mesh->mNumAnimMeshes; target++) {
        keyframes keys = make_keys(puppet, from->mNumKeys, 1);
        for (const struct aiMeshMorphKey *key = from->mKeys; key < from->mKeys + from->mNumKeys; key++)
            for (unsigned i = 0; i < key->mNumValuesAndWeights; i++)
                if (key->mValues[i] == target) {
                    append_key(&keys, key->mTime / ticks_per_s, &key->mWeights[i]);
                    break;
                }
        piece->weight_keys[target] = keys.count ? keys : piece->weight_keys[target];
    }
}

static void add_keys(puppet *puppet, const struct aiAnimation *animation, GHashTable *nodes) {
    const double ticks_per_s =
        animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_TICKS_PER_S;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const size_t found =
            GPOINTER_TO_SIZE(g_hash_table_lookup(nodes, animation->mChannels[i]->mNodeName.data));
        if (found)
            add_node_keys(puppet, puppet_node_at(puppet, found - 1), animation->mChannels[i], ticks_per_s);
    }
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++)
        FOR_EACH_PIECE (piece, puppet)
            if (is_for(animation->mMorphMeshChannels[i], puppet, piece))
                add_weight_keys(puppet, piece, animation->mMorphMeshChannels[i], ticks_per_s);
}

void puppet_string_assimp(puppet *puppet, size_t animation) {
    const struct aiScene *scene = puppet->scene->assimp;
    g_autoptr(GHashTable) nodes = index_nodes(puppet);
    FOR_EACH_PIECE (piece, puppet) {
        add_skin(piece, nodes);
        /* Of FBX, assimp gives the weight at which a target is whole, and not the weight that it has. */
        for (unsigned i = 0; piece->mesh->mMethod && i < piece->mesh->mNumAnimMeshes; i++)
            piece->weights[i] = piece->mesh->mAnimMeshes[i]->mWeight;
    }
    for (size_t i = scene->mNumAnimations; i--;)
        if (i == animation || animation == PUPPET_ALL_ANIMATIONS)
            add_keys(puppet, scene->mAnimations[i], nodes);
}

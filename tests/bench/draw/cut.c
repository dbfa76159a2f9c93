#include "tests/bench/draw/cut.h"

#include "common/memory.h"
#include "slave/scene/catalogue.h"

static void cut_tree(blob *tree, cut cut) {
    scene_node *nodes = (scene_node *)tree->data;
    uint32_t leaf_indices = 0;
    for (size_t i = 0; i < tree->size / sizeof *nodes; i++) {
        nodes[i].index_count = nodes[i].next == i + 1 ? nodes[i].index_count : 0;
        leaf_indices += nodes[i].index_count;
    }
    if (cut == CUT_WHOLE) {
        nodes->first_index = 0, nodes->index_count = leaf_indices, nodes->next = 1;
        tree->size = sizeof *nodes;
    }
}

scene *scene_cut(const bundle *pack, cut cut, error *error) {
    bundle copy = {duplicate(pack->blobs, pack->count * sizeof(blob)), pack->count};
    for (blob *each = copy.blobs; each < copy.blobs + copy.count; each++)
        each->data = duplicate(each->data, each->size);
    catalogue catalogue;
    const bool read = catalogue_read(&catalogue, pack, error);
    for (size_t i = 0; read && cut != CUT_LEVELS && i < catalogue.index->n_models; i++)
        for (size_t k = 0; k < catalogue.models[i]->n_parts; k++)
            cut_tree(&copy.blobs[catalogue.models[i]->parts[k]->nodes],
                     catalogue.models[i]->flex ? CUT_PIECES : cut); /* whose frames follow its tree */
    scene *scene = read ? scene_create(&copy, cut != CUT_WHOLE && scene_should_sift(), error) : NULL;
    catalogue_clear(&catalogue);
    bundle_clear(&copy);
    return scene;
}

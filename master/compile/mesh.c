#include "master/compile/mesh.h"

#include <glib.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/scene.h"
#include "master/compile/dents.h"
#include "master/compile/normals.h"
#include "master/import/model/fans.h"

/* Meshes that one draw call can serve. Plain colours go into the vertices, so most models need one. */
typedef struct group {
    int image;
    model_alpha alpha;
    bool unlit;
    bool exact; /* colours that vary by vertex are often results, which a coarser level would smear */
    scene_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} group;

bool mesh_colours_vary(const model_mesh *mesh) {
    return mesh->colours && mesh->vertex_count > 1 &&
           memcmp(mesh->colours, mesh->colours + 1, (mesh->vertex_count - 1) * sizeof(colour)) != 0;
}

static group *group_for(GArray *groups, const model_mesh *mesh) {
    const group wanted = {.image = mesh->uvs ? mesh->image : -1,
                          .alpha = mesh->alpha,
                          .unlit = mesh->unlit,
                          .exact = mesh_colours_vary(mesh)};
    for (guint i = 0; i < groups->len; i++) {
        group *known = &g_array_index(groups, group, i);
        if (known->image == wanted.image && known->alpha == wanted.alpha && known->unlit == wanted.unlit &&
            known->exact == wanted.exact)
            return known;
    }
    g_array_append_val(groups, wanted);
    return &g_array_index(groups, group, groups->len - 1);
}

static uint8_t filtered(uint8_t light, uint8_t filter) {
    return filter == 255 ? light : srgb_from_linear(linear_from_srgb(light) * linear_from_srgb(filter));
}

scene_vertex mesh_vertex_at(const model_mesh *mesh, uint32_t index) {
    scene_vertex vertex = {.gloss = (int8_t)lrintf(127 * CLAMP(mesh->gloss, 0, 1)), .colour = mesh->colour};
    for (int k = 0; k < 3; k++)
        vertex.position[k] = mesh->positions[index][k] + 0.0f; /* -0 and 0 must weld */
    if (mesh->uvs)
        memcpy(vertex.uv, mesh->uvs[index], sizeof vertex.uv);
    if (mesh->colours) {
        const colour own = mesh->colours[index], by = mesh->colour;
        vertex.colour = (colour){filtered(own.r, by.r), filtered(own.g, by.g), filtered(own.b, by.b),
                                 (uint8_t)(own.a * by.a / 255)};
    }
    return vertex;
}

/* Equal corners have one place, so each place keeps a chain of its vertices, numbered from 1. Hashing whole
 * corners would take three times the time and memory. */
static void weld_into(group *group, const model_mesh *mesh) {
    const size_t count = mesh->index_count;
    size_t place_count;
    uint32_t *places = normals_find_places(mesh, &place_count);
    int8_t(*normals)[3] = normals_at_corners(mesh, places, place_count);
    uint32_t *newest = allocate(place_count, sizeof *newest), *older = reallocate(NULL, count, sizeof *older);
    group->indices = reallocate(group->indices, group->index_count + count, sizeof(uint32_t));
    group->vertices = reallocate(group->vertices, group->vertex_count + count, sizeof(scene_vertex));
    scene_vertex *vertices = group->vertices + group->vertex_count;
    uint32_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        scene_vertex corner = mesh_vertex_at(mesh, mesh->indices[i]);
        memcpy(corner.normal, normals[i], sizeof *normals);
        uint32_t *chain = &newest[places[mesh->indices[i]]], same = *chain;
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding, and no -0 or NaN */
        for (int tries = 1; same && memcmp(&vertices[same - 1], &corner, sizeof corner) != 0; tries++)
            same = tries < FAN_LIMIT ? older[same - 1] : 0;
        if (!same) {
            vertices[distinct] = corner, older[distinct] = *chain;
            same = *chain = ++distinct;
        }
        group->indices[group->index_count++] = (uint32_t)group->vertex_count + same - 1;
    }
    group->vertex_count += distinct;
    free(places), free(normals), free(newest), free(older);
}

Scene__Part *mesh_add_part(bundle *compiled, const model_mesh *look, scene_vertex *vertices, size_t count,
                           detail_tree tree) {
    static const Scene__Part__Alpha alphas[] = {[MODEL_OPAQUE] = SCENE__PART__ALPHA__OPAQUE,
                                                [MODEL_CUTOUT] = SCENE__PART__ALPHA__CUTOUT,
                                                [MODEL_BLENDED] = SCENE__PART__ALPHA__BLENDED};
    Scene__Part part = SCENE__PART__INIT;
    part.vertices = bundle_add(compiled, vertices, count * sizeof(scene_vertex));
    part.indices = bundle_add(compiled, tree.indices, tree.index_count * sizeof(uint32_t));
    part.nodes = bundle_add(compiled, tree.nodes, tree.node_count * sizeof(scene_node));
    part.has_texture = look->image >= 0;
    part.texture = part.has_texture ? (uint32_t)look->image : 0;
    part.alpha = alphas[look->alpha];
    part.unlit = look->unlit;
    return duplicate(&part, sizeof part);
}

/* Takes over the group's arrays. */
static Scene__Part *add_group(bundle *compiled, group *group) {
    const detail_tree tree = detail_build(&(detail_source){
        group->vertices, group->indices, group->vertex_count, group->index_count, group->exact});
    free(group->indices);
    group->vertex_count = dents_remove(&group->vertices, group->vertex_count, &tree, group->index_count);
    const size_t used =
        meshopt_optimizeVertexFetch(group->vertices, tree.indices, tree.index_count, group->vertices,
                                    group->vertex_count, sizeof(scene_vertex));
    const model_mesh look = {.image = group->image, .alpha = group->alpha, .unlit = group->unlit};
    return mesh_add_part(compiled, &look, reallocate(group->vertices, used, sizeof(scene_vertex)), used,
                         tree);
}

static Scene__Texture *add_texture(bundle *compiled, const model_image *image) {
    Scene__Texture texture = SCENE__TEXTURE__INIT;
    texture.width = (uint32_t)image->width;
    texture.height = (uint32_t)image->height;
    const size_t size = (size_t)texture.width * texture.height * sizeof(colour);
    texture.texels = bundle_add(compiled, duplicate(image->pixels, size), size);
    texture.has_clamped = texture.clamped = image->clamped;
    return duplicate(&texture, sizeof texture);
}

void mesh_finish(bundle *compiled, const model *model, Scene__Part **parts, size_t count, Scene__Flex *flex) {
    g_autoptr(GPtrArray) textures = g_ptr_array_new_with_free_func(free);
    for (size_t i = 0; i < model->image_count; i++)
        g_ptr_array_add(textures, add_texture(compiled, &model->images[i]));
    Scene__Model index = SCENE__MODEL__INIT;
    index.n_parts = count;
    index.parts = parts;
    index.n_textures = textures->len;
    index.textures = (Scene__Texture **)textures->pdata;
    index.flex = flex;
    bundle_add_message(compiled, &index.base);
}

bundle mesh_compile(const model *model) {
    g_autoptr(GArray) groups = g_array_new(false, false, sizeof(group));
    for (size_t i = 0; i < model->mesh_count; i++)
        if (model->meshes[i].index_count)
            weld_into(group_for(groups, &model->meshes[i]), &model->meshes[i]);

    bundle compiled = {0};
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(free);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(parts, add_group(&compiled, &g_array_index(groups, group, i)));
    mesh_finish(&compiled, model, (Scene__Part **)parts->pdata, parts->len, NULL);
    return compiled;
}

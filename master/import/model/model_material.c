#include "master/import/model/model_material.h"

#include <assimp/GltfMaterial.h>

#include "common/memory.h"
#include "master/config/file.h"
#include "master/config/words.h"
#include "master/import/model/image.h"

#define HULL_COLOUR ((colour){0xc8, 0x5a, 0x3c, 0xff})
#define HULL_GLOSS 0.35f

struct palette {
    const struct aiScene *scene;
    const model_format *format;
    const char *path;
    model_io *io;
    model_file *file;
    GHashTable *images; /* a texture's name to its index + 1, or to 0 if it cannot be had */
};

palette *palette_make(const struct aiScene *scene, const model_format *format, const char *path, model_io *io,
                      model_file *file) {
    return duplicate(&(palette){scene, format, path, io, file,
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)},
                     sizeof(palette));
}

void palette_free(palette *palette) {
    g_hash_table_unref(palette->images);
    free(palette);
}

/* Exporters write paths of the author's own machine, so the bare name is also tried beside the model. */
static const void *find_texture(palette *palette, const char *name, size_t *size) {
    const struct aiScene *scene = palette->scene;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (g_str_equal(name, phrase_of("*%u", i).text) || g_str_equal(name, texture->mFilename.data)) {
            *size = texture->mWidth;
            return texture->mHeight == 0 ? texture->pcData : NULL;
        }
    }
    g_autofree char *unescaped = g_uri_unescape_string(name, NULL);
    g_autofree char *slashed = g_strdelimit(g_strdup(unescaped ? unescaped : name), "\\", '/');
    g_autofree char *bare = g_path_get_basename(slashed);
    const char *const tries[] = {name, slashed, bare};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        g_autofree char *path = file_beside(palette->path, tries[i]);
        GBytes *bytes = model_io_read(palette->io, path);
        if (bytes)
            return g_bytes_get_data(bytes, size);
    }
    return NULL;
}

static int load_image(palette *palette, const char *name, bool clamped) {
    void *known;
    if (g_hash_table_lookup_extended(palette->images, name, NULL, &known))
        return GPOINTER_TO_INT(known) - 1;

    model *model = &palette->file->model;
    model_image image = {.clamped = clamped};
    size_t size = 0;
    const void *data = find_texture(palette, name, &size);
    int index = -1;
    if (data && image_decode(data, size, &image)) {
        index = (int)model->image_count++;
        model->images = reallocate(model->images, model->image_count, sizeof image);
        model->images[index] = image;
        g_ptr_array_add(palette->file->image_files, g_bytes_new(data, size));
    } else {
        g_ptr_array_add(palette->file->warnings,
                        g_strdup_printf("the texture %s %s; its surfaces are drawn plain", quoted(name).text,
                                        data ? "is not a PNG, JPEG, BMP or TGA image of up to " G_STRINGIFY(
                                                   MODEL_IMAGE_LIMIT) " texels a side"
                                             : "is missing"));
    }
    g_hash_table_insert(palette->images, g_strdup(name), GINT_TO_POINTER(index + 1));
    return index;
}

static colour colour_from(const palette *palette, struct aiColor4D from) {
    uint8_t (*encode)(float) = palette->format->colours_linear ? srgb_from_linear : byte_from_fraction;
    return (colour){encode(from.r), encode(from.g), encode(from.b), byte_from_fraction(from.a)};
}

static float number_of(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                       float fallback) {
    float number;
    return aiGetMaterialFloatArray(material, key, type, index, &number, NULL) == aiReturn_SUCCESS &&
                   isfinite(number)
               ? number
               : fallback;
}

static bool image_has_holes(const model_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        if (image->pixels[i].a < 128)
            return true;
    return false;
}

static void choose_alpha(const palette *palette, const struct aiMaterial *material, model_mesh *to) {
    struct aiString mode;
    if (aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode) == aiReturn_SUCCESS) {
        to->alpha = g_str_equal(mode.data, "BLEND")
                        ? MODEL_BLENDED
                        : (g_str_equal(mode.data, "MASK") ? MODEL_CUTOUT : MODEL_OPAQUE);
        to->colour.a = to->alpha == MODEL_OPAQUE ? 0xff : to->colour.a;
        return;
    }
    /* Exporters disagree on which way transparency runs, and none means a surface to be invisible. */
    to->colour.a = byte_from_fraction(number_of(material, AI_MATKEY_OPACITY, 1));
    to->colour.a = to->colour.a ? to->colour.a : 0xff;
    if (to->colour.a < 0xff)
        to->alpha = MODEL_BLENDED;
    else if (to->image >= 0 && image_has_holes(&palette->file->model.images[to->image]))
        to->alpha = MODEL_CUTOUT;
}

void palette_copy_uvs(const struct aiVector3D *uvs, model_mesh *to) {
    to->uvs = uvs ? allocate(to->vertex_count, sizeof *to->uvs) : NULL;
    for (size_t i = 0; uvs && i < to->vertex_count; i++)
        if (isfinite(uvs[i].x) && isfinite(uvs[i].y))
            to->uvs[i][0] = uvs[i].x, to->uvs[i][1] = 1 - uvs[i].y;
}

static void apply_texture(palette *palette, const struct aiMaterial *material, const struct aiMesh *from,
                          model_mesh *to) {
    struct aiString name;
    unsigned set = 0;
    enum aiTextureMapMode wrap[3] = {0};
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, &set, NULL, NULL, wrap, NULL) !=
        aiReturn_SUCCESS)
        return;
    to->image = load_image(palette, name.data, wrap[0] == aiTextureMapMode_Clamp && wrap[1] == wrap[0]);
    const struct aiVector3D *uvs = from->mTextureCoords[set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? set : 0];
    if (to->image < 0 || !uvs) {
        to->image = -1;
        return;
    }
    palette_copy_uvs(uvs, to);
    /* Only glTF defines its colour as a factor on the texture. Elsewhere it is a stand-in, and often black.
     */
    if (!palette->format->colours_linear)
        to->colour = COLOUR_WHITE;
}

static bool is_authored(const palette *palette, const struct aiMaterial *material) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    /* For glTF, assimp appends its stand-in with no name. */
    const struct aiScene *scene = palette->scene;
    if (palette->format->colours_linear && material == scene->mMaterials[scene->mNumMaterials - 1])
        return false;
    return palette->format->has_materials && !g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
}

void palette_paint(palette *palette, const struct aiMesh *from, model_mesh *to) {
    const struct aiMaterial *material = palette->scene->mMaterials[from->mMaterialIndex];
    to->colour = from->mColors[0] ? COLOUR_WHITE : HULL_COLOUR;
    to->gloss = HULL_GLOSS;
    to->image = -1;
    palette->file->facts.coloured_mesh_count += from->mColors[0] || is_authored(palette, material);
    if (is_authored(palette, material)) {
        struct aiColor4D diffuse;
        if (aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse) == aiReturn_SUCCESS &&
            (!from->mColors[0] || palette->format->colours_linear))
            to->colour = colour_from(palette, diffuse);
        const float shininess = fmaxf(number_of(material, AI_MATKEY_SHININESS, 0), 0);
        const float roughness =
            number_of(material, AI_MATKEY_ROUGHNESS_FACTOR, powf(2 / (shininess + 2), 0.25f));
        to->gloss = fminf(fmaxf(1 - roughness, 0), 1);
        /* An OBJ material that names no illumination model is not meant to be unlit. */
        to->unlit = palette->format->colours_linear &&
                    number_of(material, AI_MATKEY_SHADING_MODEL, 0) == (float)aiShadingMode_Unlit;
    }
    apply_texture(palette, material, from, to);
    choose_alpha(palette, material, to);

    to->colours = from->mColors[0] ? allocate(to->vertex_count, sizeof *to->colours) : NULL;
    for (size_t i = 0; to->colours && i < to->vertex_count; i++) {
        to->colours[i] = colour_from(palette, from->mColors[0][i]);
        to->colours[i].a = to->alpha == MODEL_OPAQUE ? 0xff : to->colours[i].a;
    }
}

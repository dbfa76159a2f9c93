#include "master/import/model/model_format.h"

#include "common/memory.h"
#include "master/config/file.h"
#include "master/import/model/ply.h"

#define STL_HEADER_SIZE 84
#define STL_TRIANGLE_SIZE 50

/* Solvers in Fortran write 1.5D+02, which assimp would read as 1.5. */
static void mend_exponents(char *text, size_t size) {
    for (const char *letter = "dD"; *letter && size > 4; letter++)
        for (char *at = text + 2, *end = text + size - 2; (at = memchr(at, *letter, (size_t)(end - at)));
             at++)
            if ((at[1] == '+' || at[1] == '-') && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[2]))
                *at = 'e';
}

/* assimp knows only lower case, and takes a file that stops early for a whole one. */
static GBytes *prepare_text_stl(GBytes *bytes, error *error) {
    gsize size;
    g_autofree char *text = g_bytes_unref_to_data(bytes, &size);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] | 0x20 : text[i]);
    mend_exponents(text, size);
    const size_t tail = MIN(size, 1024);
    if (memmem(text + size - tail, tail, "endsolid", 8) || memmem(text + size - tail, tail, "end solid", 9))
        return g_bytes_new_take(g_steal_pointer(&text), size);
    fail(error, "it does not end with `endsolid`, so it may be cut short");
    return NULL;
}

static GBytes *prepare_stl(GBytes *whole, error *error) {
    g_autoptr(GBytes) bytes = whole;
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    uint32_t count = 0;
    if (size >= STL_HEADER_SIZE)
        memcpy(&count, data + STL_HEADER_SIZE - sizeof count, sizeof count);
    /* assimp knows a binary file only by its exact size, but some programs pad theirs. */
    const size_t promised = STL_HEADER_SIZE + (size_t)count * STL_TRIANGLE_SIZE;
    size_t padded = promised;
    while (padded < size && (data[padded] == '\0' || g_ascii_isspace(data[padded])))
        padded++;
    if (padded == size)
        return g_bytes_new_from_bytes(bytes, 0, promised);

    bytes = file_as_text(bytes);
    data = g_bytes_get_data(bytes, &size);
    if (!memchr(data, '\0', MIN(size, 1024)))
        return prepare_text_stl(g_steal_pointer(&bytes), error);
    fail(error, "its %zu bytes do not hold the %u triangles that it promises", size, count);
    return NULL;
}

/* A binary file holds floats, and only it has a zero byte: the last of its count. */
static bool stl_coordinates(cell file, coordinate_visit *visit, void *user) {
    return !memchr(file.text, '\0', MIN(file.length, STL_HEADER_SIZE)) &&
           text_stl_coordinates(file, visit, user);
}

static GBytes *prepare_obj(GBytes *bytes, error *error) {
    (void)error;
    gsize size;
    char *text = g_bytes_unref_to_data(file_as_text(bytes), &size);
    /* assimp passes over an indented line, which would shift the number of every later vertex. */
    size_t kept = 0;
    for (size_t start = 0, end; start < size; start = end) {
        while (start < size && (text[start] == ' ' || text[start] == '\t'))
            start++;
        const char *newline = memchr(text + start, '\n', size - start);
        end = newline ? (size_t)(newline - text) + 1 : size;
        if (kept < start)
            memmove(text + kept, text + start, end - start);
        if (end > start && text[kept] == 'v')
            mend_exponents(text + kept, end - start);
        kept += end - start;
    }
    return g_bytes_new_take(text, kept);
}

static GBytes *prepare_ply(GBytes *bytes, error *error) {
    bytes = ply_mended(file_as_text(bytes));
    if (!ply_check((cell){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}, error))
        g_clear_pointer(&bytes, g_bytes_unref);
    return bytes;
}

/* assimp has turned the file's up axis to Y in the root node, and scaled by its unit. */
static void read_collada_frame(const struct aiScene *scene, model_frame *frame) {
    const struct aiMatrix4x4 *root = &scene->mRootNode->mTransformation;
    const dvec3 up = {root->b1, root->b2, root->b3};
    *frame = (model_frame){up.z != 0 ? AXIS_Z : (up.x != 0 ? AXIS_X : AXIS_Y), (float)dvec3_length(up),
                           .root = affine_scaling(1)};
}

static double metadata_number(const struct aiMetadata *metadata, const char *key, double fallback) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (g_str_equal(metadata->mKeys[i].data, key))
            return entry->mType == AI_INT32    ? *(int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(double *)entry->mData
                                               : fallback;
    }
    return fallback;
}

/* Its unit is given in centimetres. */
static void read_fbx_frame(const struct aiScene *scene, model_frame *frame) {
    const double axis = metadata_number(scene->mMetaData, "UpAxis", AXIS_Y);
    const double unit_cm = metadata_number(scene->mMetaData, "UnitScaleFactor", 1);
    frame->up = (axis == 0   ? AXIS_X
                 : axis == 2 ? AXIS_Z
                             : AXIS_Y) +
                (metadata_number(scene->mMetaData, "UpAxisSign", 1) < 0 ? AXIS_MINUS_X : 0);
    frame->unit_m = (unit_cm > 0 ? unit_cm : 1) / 100;
}

static const model_format formats[] = {
    {".stl", AXIS_Z, .prepare = prepare_stl, .coordinates = stl_coordinates},
    {".obj", MODEL_FROM_FILE, .prepare = prepare_obj, .coordinates = obj_coordinates, .has_materials = true,
     .normals_trusted = true},
    {".gltf", AXIS_Y, .has_materials = true, .colours_linear = true, .normals_trusted = true},
    {".glb", AXIS_Y, .has_materials = true, .colours_linear = true, .normals_trusted = true},
    {".dae", MODEL_FROM_FILE, .has_materials = true, .normals_trusted = true,
     .read_frame = read_collada_frame},
    {".fbx", MODEL_FROM_FILE, .has_materials = true, .normals_trusted = true, .read_frame = read_fbx_frame},
    {".ply", AXIS_Z, .prepare = prepare_ply, .coordinates = ply_coordinates, .normals_trusted = true},
};

const model_format *model_format_of(const char *path, error *error) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++)
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    fail(error, "%s is not named as a model; export a mesh as .stl, .obj, .gltf, .glb, .dae, .fbx or .ply",
         path);
    return NULL;
}

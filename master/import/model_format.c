#include "master/import/model_format.h"

#include "common/memory.h"
#include "master/config/file.h"
#include "master/config/words.h"

static const model_format formats[] = {
    {".stl", .up = AXIS_Z},
    {".obj", MODEL_FROM_FILE, .has_materials = true, .normals_trusted = true},
    {".gltf", AXIS_Y, .has_materials = true, .colours_linear = true, .normals_trusted = true},
    {".glb", AXIS_Y, .has_materials = true, .colours_linear = true, .normals_trusted = true},
    {".dae", MODEL_FROM_FILE, .root_has_axes = true, .has_materials = true, .normals_trusted = true},
    {".ply", AXIS_Z, .normals_trusted = true},
};

const model_format *model_format_of(const char *path, error *error) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++)
        if (g_ascii_strcasecmp(extension, formats[i].extension) == 0)
            return &formats[i];
    fail(error, "%s is not named as a model; export a mesh as .stl, .obj, .gltf, .glb, .dae or .ply", path);
    return NULL;
}

/* Reads a model file through assimp: STL, OBJ, glTF, COLLADA, FBX or PLY, plain or gzipped. */
#pragma once

#include "master/config/show.h"
#include "master/import/intake.h"
#include "master/import/model/model.h"

#define MODEL_SIZE_LIMIT ((size_t)2 << 30) /* bytes in one file, unpacked */
#define MODEL_TRIANGLE_LIMIT 50000000
#define MODEL_EXTENT_LIMIT_M 1e9

#define MODEL_FROM_FILE (-1)

/* How to bring a file into a body's axes. It has no padding, so its bytes can name a cache entry. */
typedef struct model_settings {
    double scale;
    int up, forward;   /* model_axis, or MODEL_FROM_FILE */
    int units;         /* among length_unit_names, or MODEL_FROM_FILE */
    int assumes_z_up;  /* even in a format that has no custom */
    double stretch[3]; /* further factors along the body's axes; 0 stands for 1 */
    int64_t is_bare;   /* gives only triangles, with their texture coordinates though there is no image */
} model_settings;

/* A plain value. Points are in metres along the body's axes, from the file's origin. */
typedef struct model_facts {
    dvec3 low, high;
    dvec3 centre;              /* the point that the model's vertices are measured from */
    dvec3 keel_fore, keel_aft; /* the lowest vertex in each end third */
    dvec3 axes[3];             /* where the file's x, y and z go, scaled to metres */
    uint64_t triangle_count;
    uint64_t coloured_mesh_count; /* that the file gives a material or colours */
    uint64_t animation_count;
    int32_t up, forward;
} model_facts;

/* A file that the import read, or looked for and did not find. */
typedef struct model_source {
    char *path;
    bool exists;
    uint64_t hash[2]; /* of its unpacked bytes */
} model_source;

/* A node of the file's tree, in the coordinates of the facts. A parent comes before its children. */
typedef struct model_node {
    char *name;
    size_t parent; /* 0 for the root, which is the first */
    dvec3 origin, axes[3];
    size_t first_mesh, mesh_count;
} model_node;

typedef struct model_file {
    model model;
    model_facts facts;
    GArray *nodes;          /* model_node */
    GArray *sources;        /* model_source */
    GPtrArray *warnings;    /* texts with no place */
    GPtrArray *image_files; /* GBytes: each of the model's images as it was stored */
} model_file;

model_settings model_settings_of(const show_body *body);
bool model_settings_equal(const model_settings *a, const model_settings *b);

/* With nothing in it, for a model that is made some other way. */
void model_file_init(model_file *file);

/* The error has no place, unless it is in another file. Either way, the caller clears the result. */
bool model_file_read(model_file *file, const char *path, const model_settings *settings, error *error);
void model_file_clear(model_file *file);

/* Adds its warnings, as those of `path`, and its files. */
void model_file_report(const model_file *file, const char *path, intake *intake);

/* The steps that make facts: the axes, for a file whose own up axis is `up`; the bounds; and every vertex. */
bool model_facts_orient(model_facts *facts, const model_settings *settings, int up, error *error);
void model_facts_set_bounds(model_facts *facts, dvec3 low, dvec3 high);
void model_facts_lower_keel(model_facts *facts, dvec3 point);

/* A point in the file's own coordinates, in those of the facts. */
dvec3 model_facts_point(const model_facts *facts, dvec3 in_file);

/* What is at `path` now. The result owns a copy of the path; `bytes` may be NULL. */
model_source model_source_read(const char *path, GBytes **bytes, error *error);

/* Whether model_source_read() would give the same. It keeps little of the file in memory. */
bool model_source_is_current(const model_source *source);

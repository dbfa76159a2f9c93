/* What the parts of the URDF reader share. */
#pragma once

#include <libxml/tree.h>

#include "master/config/words.h"
#include "master/import/model/urdf.h"

typedef struct urdf {
    const show_body *body;
    const xmlNode *robot;
    linkage *linkage;
    intake *intake;
    error *error;
} urdf;

#define fail_at_node(urdf, node, ...)                                                                        \
    fail_at((urdf)->error, (urdf)->body->model, xmlGetLineNo(node), __VA_ARGS__)

#define FOR_EACH_ELEMENT(node, parent, name)                                                                 \
    for (const xmlNode *(node) = urdf_child(parent, name); (node); (node) = urdf_next((node)->next, name))

/* In any letter case, and with or without ".gz" after it. */
bool urdf_has_extension(const char *path, const char *extension);

/* The first element of that name: from `node` on, and among the children of `parent`. Each takes NULL. */
const xmlNode *urdf_next(const xmlNode *node, const char *name);
const xmlNode *urdf_child(const xmlNode *parent, const char *name);

/* An attribute's text, which the document owns. NULL if it or the node is absent. */
const char *urdf_text(const xmlNode *node, const char *attribute);

/* Leaves the numbers as they are if the attribute or the node is absent. */
bool urdf_numbers(const urdf *urdf, const xmlNode *node, const char *attribute, double *numbers,
                  size_t count);

/* Of a joint or a visual, scaled. */
bool urdf_origin(const urdf *urdf, const xmlNode *owner, pose *origin);

/* Adds the visuals of a <link>. */
bool urdf_read_visuals(const urdf *urdf, const xmlNode *link, size_t index);

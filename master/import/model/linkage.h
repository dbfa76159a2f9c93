/* A machine as its files describe it: a tree of links, the joints between them, and what each link looks
 * like. Lengths are metres and angles radians. */
#pragma once

#include "master/import/model/model_file.h"

#define LINKAGE_LINK_LIMIT 500
#define LINKAGE_VISUAL_LIMIT 1000
#define NO_LINK SIZE_MAX

typedef enum joint_kind { JOINT_FIXED, JOINT_REVOLUTE, JOINT_CONTINUOUS, JOINT_PRISMATIC } joint_kind;

extern const char *const joint_kind_names[]; /* as URDF spells them; ends with NULL */

/* A link, with the joint that carries it. */
typedef struct linkage_link {
    char *name, *joint; /* `joint` is NULL for the root */
    size_t parent;      /* NO_LINK for the root */
    pose origin;        /* parent from link, with the joint at 0 */
    joint_kind kind;
    dvec3 axis;       /* in the link's frame: a unit vector, or for a prismatic joint the travel at 1 */
    double low, high; /* infinite where there is no limit */

    size_t leader; /* the link whose joint this one mimics, or NO_LINK */
    double multiplier, offset;
} linkage_link;

typedef struct linkage_visual {
    size_t link;
    pose origin; /* link from the model's coordinates */
    long line;

    char *path; /* of a mesh that is yet to be read with `settings`; or NULL, and `model` holds it */
    model_settings settings;
    model model;

    colour colour;   /* for a mesh file that has no materials of its own */
    bool is_outline; /* it stays opaque when its body is not */
} linkage_visual;

typedef struct linkage {
    GArray *links;   /* linkage_link: they form one tree, and mimics form no loop */
    GArray *visuals; /* linkage_visual */
    dvec3 axes[3];   /* as in model_facts, for the root */
} linkage;

/* Whether the body is a URDF, a model with `links`, or a zone. */
bool linkage_is_wanted(const show_body *body);

/* Either way, the caller clears the linkage. */
bool linkage_read(linkage *linkage, const show_body *body, intake *intake, error *error);
void linkage_clear(linkage *linkage);

/* For the readers: one with no links. */
linkage linkage_make(double scale);

/* For the readers: appends a link that is fixed to nothing, and returns it. It moves when the next is added.
 */
linkage_link *linkage_add(linkage *linkage, const char *name);

static inline linkage_link *linkage_at(const linkage *linkage, size_t index) {
    return &g_array_index(linkage->links, linkage_link, index);
}

/* The link that has this name, and the link that is carried by this joint; or NO_LINK. */
size_t linkage_find_link(const linkage *linkage, const char *name);
size_t linkage_find_joint(const linkage *linkage, const char *name);

/* A show's bodies, with their models measured and their motions read. A body's own frame has its pivot at the
 * origin, X forward and Z up, in metres. Once loaded only sight_apply() changes it, and sampling allocates
 * nothing. */
#pragma once

#include "master/compile/pack.h"
#include "master/import/model/model_file.h"
#include "master/import/motion/track.h"

/* What can be hidden as a whole (sight.h). */
typedef enum sight_layer {
    LAYER_GHOSTS,
    LAYER_READOUTS,
    LAYER_LABELS,
    LAYER_TRAILS,
    LAYER_WIRES,
    LAYER_COUNT
} sight_layer;

typedef struct body {
    const show_body *keys;
    const struct body *parent; /* or NULL */
    track *track;              /* NULL if it has no motion of its own */
    recording *recording;      /* for series_read(); NULL with no motion, and after cast_close_files() */
    pose placement;            /* in the parent's frame or the world, of the frame that its track moves in */

    model_settings settings;
    model_facts facts;
    uint32_t model;  /* in the pack */
    dvec3 pivot;     /* in the coordinates of `facts` */
    dvec3 low, high; /* its bounds, in its own frame */

    struct machine *machine;         /* if it is made of links, and so has no `model` (machine.h) */
    const struct joint *joint;       /* if it is such a link */
    const struct animator *animator; /* if its model deforms (animator.h) */
    struct state *state;             /* or NULL (state.h) */

    bool is_object;     /* of an exercise (fleet.h), and so not drawn where it has no data */
    bool lacks_heading; /* such an object, for some of its time */
    const model *shape; /* if it has a built-in shape in place of a model file */

    bool is_hidden; /* see body_is_shown() */
} body;

typedef struct cast {
    const show *show;
    size_t count;
    body *bodies; /* in the show's order */
    /* Each camera that has a motion rides on a body with no model. These follow the others in `bodies`. */
    size_t mount_count;
    show_body *mount_keys;
    size_t fleet_count;
    struct fleet *fleets; /* one for each exercise */
    size_t animator_count;
    struct animator *animators;
    Scene__Play **plays; /* of each animator */
    bool has_motion;
    double start, end; /* the earliest and latest sample; both 0 with no motion */
    dvec3 north;       /* the show's; without that +Y if any motion is geographic, else +X */

    bool hides[LAYER_COUNT];
} cast;

/* Past the bodies and the mounts. */
static inline body *cast_end_of_mounts(const cast *cast) {
    return cast->bodies + cast->count + cast->mount_count;
}

/* Adds the models to `pack`, or only measures them if that is NULL. The show must outlast the cast, and the
 * intake its recordings. Either way, the caller clears the cast. */
bool cast_load(cast *cast, const show *show, pack_builder *pack, intake *intake, error *error);

/* Each widens the span, to take in two times or other samples. Only while the show loads. */
void cast_include(cast *cast, double start, double end);
void cast_extend(cast *cast, const samples *samples);

/* Frees the recordings, which hold whole files. */
void cast_close_files(cast *cast);
void cast_clear(cast *cast);

/* The body, link or exercise's object that a key on `line` of the show names, or NULL with the names that
 * there are. */
const body *cast_find(const cast *cast, const char *name, int line, error *error);

/* World from body, through its parents. */
pose body_pose_at(const body *body, double show_time);

/* The machine that a link belongs to. Any other body is its own whole. */
const body *body_whole(const body *body);

/* False while the operator hides it, or the machine that it is a link of. NULL, the world, is shown. */
static inline bool body_is_shown(const body *body) {
    return !body || !body_whole(body)->is_hidden;
}

/* Whether it or a parent has a motion. */
bool body_moves(const body *body);

/* Whether it or a parent has a live motion; and whether that is taking rows as they come, or else holds a
 * followed file as it was when the show loaded. */
bool body_is_live(const body *body);
bool body_is_streaming(const body *body);

/* A point in the model file's own axes and units, as `pivot` is written, in the body's frame. */
dvec3 body_point(const body *body, dvec3 in_model_file);

/* One of the 8 corners of its bounds, the middle of them, and half their diagonal. */
dvec3 body_corner(const body *body, unsigned corner);
dvec3 body_middle(const body *body);
double body_radius(const body *body);

/* World Z of the lowest corner of its bounds. */
double body_lowest_z(const body *body, double show_time);

/* Whether its own motion has data at that time. A body with no motion always has. */
coverage body_coverage(const body *body, double show_time);

/* As body_coverage(), but DATA_PRESENT where the show opts out of the notice with `when_missing: hold`. */
coverage body_notice(const body *body, double show_time);

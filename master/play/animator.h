/* Plays a clip as a body's model: a show time in, a moment of the clip and the supplies for it out. Bodies
 * that play one clip in one way share an animator. */
#pragma once

#include "common/frame.h"
#include "common/scene.h"
#include "master/compile/flex.h"
#include "master/play/cast.h"

#define ANIMATOR_LIMIT 100 /* in a show, so that the supplies of all fit in a frame */

typedef struct animator {
    const body *owner; /* the first that plays it */
    const show_animation *keys;
    clip clip;
    affine model_from_point; /* to the centre in the owner's facts */
    flex *flex;              /* NULL if the cast has no pack */
    samples span;            /* the show times of its first frame, about its second, and its last */
    Scene__Play play;        /* rewritten for each frame */
} animator;

/* Whether a body's model cannot even be measured without its animation. */
bool animator_is_needed(const show_body *keys);

/* Sets the body's animator, facts and model, from its keys and settings. */
bool animator_load(cast *cast, body *body, pack_builder *pack, intake *intake, error *error);
void animators_clear(cast *cast);

/* Widens the cast's span, once its motions are in it. What loops never does, and what is only a model's own
 * animation does so only in a show with no motions. */
void animators_extend(cast *cast);

/* Whether the notice of missing data speaks for it: a video that the show outlasts, with no word on `loop`.
 */
bool animator_can_be_missed(const cast *cast, const animator *animator);

/* Its triangles at that time, corner by corner, from the centre in its facts. The caller frees. Not for a
 * cast that is playing. */
dvec3 *animator_corners(const animator *animator, double show_time, size_t *count, error *error);

/* For `check`, as lines of "topic: text". The caller frees. */
char *animator_account(const animator *animator);

/* The most that they add to a frame, as a count of instances that would take as much. */
size_t animators_room(const cast *cast);

/* Sets the state's plays, and the frame's supplies. `step_s` is as for figures_draw(). Allocates nothing. */
void animators_draw(const cast *cast, double show_time, double step_s, Scene__State *state, frame *frame);

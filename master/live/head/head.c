#include "master/live/head/head.h"

#include "master/room/fence.h"
#include "master/room/tracking.h"

bool head_is_in_sight(const head *head, double now_s) {
    return head->was_seen && now_s - head->seen_s <= HEAD_PATIENCE_S;
}

bool head_see(head *head, const rig *rig, pose room_from_head, double seen_s) {
    const dvec3 position = room_from_head.position;
    if (!(dvec3_length(dvec3_sub(position, rig->eye)) <= HEAD_RANGE_M))
        return false;
    if (head_is_in_sight(head, seen_s) && dvec3_length(dvec3_sub(position, head->seen.position)) >
                                              HEAD_LEAP_M + HEAD_SPEED * (seen_s - head->seen_s))
        return false;
    /* After a gap it eases in, even if no frame fell in that gap. */
    head->is_followed &= head_is_in_sight(head, seen_s);
    head->was_seen = true, head->seen = room_from_head, head->seen_s = seen_s;
    return true;
}

static head_eyes eyes_of(const rig *rig, pose room_from_head) {
    return (head_eyes){dvec3_sub(room_from_head.position, rig->eye),
                       dquat_rotate(room_from_head.rotation, (dvec3){0, -rig->eye_separation_m / 2, 0}), 1};
}

static void set_eyes(frame *frame, head_eyes eyes) {
    frame->eye_offset = eyes.offset, frame->eye_span = eyes.span, frame->tracked = eyes.tracked;
}

void head_place_at(const rig *rig, pose room_from_head, frame *frame) {
    set_eyes(frame, eyes_of(rig, room_from_head));
}

static head_eyes eyes_between(head_eyes from, head_eyes to, double fraction) {
    if (fraction >= 1)
        return to;
    const double share = eased(fraction);
    return (head_eyes){dvec3_lerp(from.offset, to.offset, share),
                       from.tracked > 0 ? dvec3_lerp(from.span, to.span, share) : to.span,
                       from.tracked + (to.tracked - from.tracked) * share};
}

/* Each change sets out from what was last shown, so the eye never jumps, however the tracker flickers. */
void head_place(head *head, const rig *rig, double now_s, frame *frame) {
    if (head->is_followed != head_is_in_sight(head, now_s))
        head->is_followed = !head->is_followed, head->changed_s = now_s, head->from = head->shown;
    head_eyes goal = {.span = head->from.span};
    if (head->is_followed) {
        goal = eyes_of(rig, head->seen);
        goal.offset = fence_hold(rig->tracking->fence, goal.offset);
    }
    head->shown = eyes_between(
        head->from, goal, (now_s - head->changed_s) / (head->is_followed ? HEAD_EASE_IN_S : HEAD_EASE_OUT_S));
    set_eyes(frame, head->shown);
}

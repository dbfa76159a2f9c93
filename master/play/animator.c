#include "master/play/animator.h"

#include "common/memory.h"
#include "master/config/words.h"

#define DIRECT_RATE_HZ 60 /* at which a model's own animation is sampled */
#define LOOKS_AHEAD 3
#define LEAST_LEAP 4 /* frames of a clip, from one picture to the next */

/* A supply's key is its animator's index, whether it is a lone frame, and its number among such supplies. */
#define KEY_LONE (1u << 20)
#define KEYS_EACH (2 * KEY_LONE)

static_assert(CLIP_FRAME_LIMIT < KEY_LONE && 2 * ANIMATOR_LIMIT <= SUPPLY_WANT_LIMIT, "every key fits");

static const show_animation *animation_of(const show_body *keys) {
    return keys->animation ? keys->animation : &show_default_animation;
}

bool animator_is_needed(const show_body *keys) {
    return clip_is_baked(keys->model) || animation_of(keys)->video;
}

static bool plays_alike(const body *a, const body *b) {
    const show_animation *one = animation_of(a->keys), *other = animation_of(b->keys);
    return g_str_equal(a->keys->model, b->keys->model) && model_settings_equal(&a->settings, &b->settings) &&
           !one->video && !other->video && g_strcmp0(one->name, other->name) == 0 &&
           one->play == other->play && one->loop == other->loop && one->start_s == other->start_s &&
           one->speed == other->speed && one->rate_hz == other->rate_hz;
}

static bool open_clip(animator *animator, body *body, intake *intake, error *error) {
    const show_body *keys = body->keys;
    if (!clip_open(&animator->clip, &(clip_request){keys->model, animator->keys, .rate_hz = DIRECT_RATE_HZ},
                   intake, error)) {
        if (!animator_is_needed(keys) && !animator->keys->name)
            g_strlcat(error->message, ". To draw it still, add `animation: {play: false}`",
                      sizeof error->message);
        return false;
    }
    model_settings settings = body->settings;
    if (animator->keys->video)
        settings.up = AXIS_Z; /* the mesh gives only triangles and UVs */
    if (animator->clip.up == MODEL_FROM_FILE && settings.up == MODEL_FROM_FILE && !settings.assumes_z_up)
        warn_at_key(intake, keys, model,
                    "this was baked from OBJ files, which do not say which way is up, so z is taken; add "
                    "`up: z` or `up: y`");
    return clip_measure(&animator->clip, &settings, &body->facts, &animator->model_from_point, error);
}

static bool compile(animator *animator, body *body, pack_builder *pack, error *error) {
    bundle compiled = {0};
    const flex_source source = {&animator->clip, animator->model_from_point,
                                dvec3_sub(body->facts.high, body->facts.low)};
    if (!(animator->flex = flex_compile(&source, &compiled, error)))
        return false;
    body->model = pack_add_model(pack, &compiled);
    return true;
}

bool animator_load(cast *cast, body *body, pack_builder *pack, intake *intake, error *error) {
    for (animator *other = cast->animators; other && other < cast->animators + cast->animator_count; other++)
        if (plays_alike(other->owner, body)) {
            body->animator = other, body->facts = other->owner->facts, body->model = other->owner->model;
            return true;
        }
    if (cast->animator_count == ANIMATOR_LIMIT)
        return fail(
            error,
            "more animations than the limit of %d; bodies with the same `model` and `animation` count as one",
            ANIMATOR_LIMIT);
    if (!cast->animators) {
        cast->animators = allocate(ANIMATOR_LIMIT, sizeof(animator));
        cast->plays = allocate(ANIMATOR_LIMIT, sizeof(Scene__Play *));
    }
    const uint32_t index = (uint32_t)cast->animator_count++;
    animator *animator = &cast->animators[index];
    *animator = (struct animator){body, animation_of(body->keys), .play = SCENE__PLAY__INIT};
    body->animator = animator, cast->plays[index] = &animator->play;
    if (!open_clip(animator, body, intake, error) || (pack && !compile(animator, body, pack, error)))
        return false;
    const double start_s = animator->keys->start_s,
                 end_s = start_s + animator->clip.timing.duration_s / fabs(animator->keys->speed);
    const double second_s = start_s + (end_s - start_s) / (double)animator->clip.timing.frame_count;
    animator->span = (samples){3, 1, duplicate((double[]){start_s, second_s, end_s}, 3 * sizeof(double)),
                               .gap_after = allocate(3, sizeof(bool))};
    return true;
}

void animators_clear(cast *cast) {
    for (animator *each = cast->animators; each && each < cast->animators + cast->animator_count; each++) {
        flex_free(each->flex);
        clip_clear(&each->clip);
        samples_clear(&each->span);
    }
    free(cast->animators), free(cast->plays);
}

/* The show time that one of its frames lasts. */
static double frame_span_s(const animator *animator) {
    return 1 / (animator->clip.timing.rate_hz * fabs(animator->keys->speed));
}

static bool runs_once(const animator *animator) {
    return animator->keys->play && !animator->keys->loop && animator->clip.timing.duration_s > 0;
}

void animators_extend(cast *cast) {
    const bool has_motions = cast->has_motion;
    for (const animator *each = cast->animators; each && each < cast->animators + cast->animator_count;
         each++)
        if (runs_once(each) && (!has_motions || animator_is_needed(each->owner->keys)))
            cast_extend(cast, &each->span);
}

bool animator_can_be_missed(const cast *cast, const animator *animator) {
    const double frame_s = frame_span_s(animator);
    return runs_once(animator) && animator_is_needed(animator->owner->keys) &&
           !key_given(animator->keys, loop) &&
           (cast->start < samples_start(&animator->span) - frame_s ||
            cast->end > samples_end(&animator->span) + frame_s);
}

static clip_moment animator_moment(const animator *animator, double show_time) {
    const show_animation *keys = animator->keys;
    const double duration_s = animator->clip.timing.duration_s;
    double time_s = (show_time - keys->start_s) * fabs(keys->speed);
    if (keys->loop && duration_s > 0 && (time_s < 0 || time_s > duration_s))
        time_s -= duration_s * floor(time_s / duration_s);
    return clip_moment_at(animator->clip.timing, !keys->play       ? 0
                                                 : keys->speed < 0 ? duration_s - time_s
                                                                   : time_s);
}

dvec3 *animator_corners(const animator *animator, double show_time, size_t *count, error *error) {
    const clip *clip = &animator->clip;
    const clip_moment moment = animator_moment(animator, show_time);
    g_autofree float(*from)[3] = allocate(clip->fabric.point_count, sizeof *from);
    g_autofree float(*to)[3] = allocate(clip->fabric.point_count, sizeof *to);
    if (!clip_read(clip, moment.frame, from, error) ||
        (moment.fraction > 0 && !clip_read(clip, moment.frame + 1, to, error)))
        return NULL;
    g_autofree uint32_t *points = fabric_corners(&clip->fabric, clip->fabric.points, count);
    dvec3 *corners = allocate(*count, sizeof *corners);
    for (size_t i = 0; i < *count; i++)
        corners[i] = affine_apply(&animator->model_from_point,
                                  dvec3_lerp(dvec3_from_floats(from[points[i]]),
                                             dvec3_from_floats(to[points[i]]), moment.fraction));
    return corners;
}

char *animator_account(const animator *animator) {
    const clip *clip = &animator->clip;
    const show_animation *keys = animator->keys;
    const phrase plays = phrase_of("%sfrom %.15g s to %.15g s, and %s", keys->speed < 0 ? "backwards, " : "",
                                   samples_start(&animator->span), samples_end(&animator->span),
                                   keys->loop ? "loops" : "holds at its ends");
    g_autofree char *source = g_strdelimit(g_strdup(clip->account), "\n", '?');
    return g_strdup_printf("animation: %s\nframes: %zu at %g a second, of %zu moving points\nplays: %s",
                           source, clip->timing.frame_count, clip->timing.rate_hz, clip->fabric.point_count,
                           keys->play ? plays.text : "no; it stays at its first frame");
}

size_t animators_room(const cast *cast) {
    enum { PLAY_BYTES = 28, KEYS = 2 * (1 + LOOKS_AHEAD) };
    return (cast->animator_count * (PLAY_BYTES + KEYS * sizeof(uint32_t)) + sizeof(scene_instance) - 1) /
           sizeof(scene_instance);
}

static void *make_supply(void *user, uint32_t key, size_t *size, error *error) {
    const cast *cast = user;
    if (key / KEYS_EACH >= cast->animator_count) {
        fail(error, "the show has no animation %u", key / KEYS_EACH);
        return NULL;
    }
    flex *flex = cast->animators[key / KEYS_EACH].flex;
    const size_t count = key & KEY_LONE ? 1 : flex_frames_per_supply(flex);
    return flex_make_supply(flex, key % KEY_LONE * count, count, size, error);
}

static void want(const Scene__Play *play, clip_moment moment, supply_list *wants) {
    for (size_t frame = moment.frame; frame <= moment.frame + (moment.fraction > 0); frame++) {
        const uint32_t key = play->first_key + (uint32_t)frame / play->frames_per_supply;
        if (wants->count < SUPPLY_WANT_LIMIT && supply_list_find(wants, wants->count, key) == wants->count)
            wants->keys[wants->count++] = key;
    }
}

/* The show time after so many strides, which are negative backwards. A show may go round. */
static double time_ahead(const cast *cast, double show_time, double stride_s, int count) {
    const double ahead = show_time + count * stride_s, span_s = cast->end - cast->start;
    const bool is_within = span_s > 0 && show_time >= cast->start && show_time <= cast->end;
    if (!is_within || (ahead >= cast->start && ahead <= cast->end))
        return ahead;
    /* The last supply may be short, so it is asked for by the end itself, and the first by the start. */
    const double past_s = ahead > cast->end ? ahead - cast->end : cast->start - ahead;
    const double round_s = fmin(fmax(past_s - 2 * fabs(stride_s), 0), span_s);
    return (past_s < fabs(stride_s)) == (ahead > cast->end) ? cast->end - round_s : cast->start + round_s;
}

static void want_ahead(const cast *cast, const animator *animator, double show_time, double step_s, int count,
                       supply_list *wants) {
    const double supply_s = animator->play.frames_per_supply * frame_span_s(animator);
    const double stride_s = copysign(fmax(fabs(step_s), supply_s), step_s < 0 ? -1 : 1);
    if (!(animator->play.first_key & KEY_LONE))
        want(&animator->play, animator_moment(animator, time_ahead(cast, show_time, stride_s, count)), wants);
}

/* Pictures that leap over whole supplies, in a slow room or a fast show, get lone frames and no guesses
 * ahead: the rest would be wasted, and would slow the room further. */
static void cue(animator *animator, uint32_t index, clip_moment moment, double step_s) {
    const size_t usual = flex_frames_per_supply(animator->flex);
    const bool leaps = fabs(step_s) > (double)MAX(usual, LEAST_LEAP) * frame_span_s(animator);
    Scene__Play *play = &animator->play;
    play->model = animator->owner->model;
    play->frame = (uint32_t)moment.frame, play->fraction = (float)moment.fraction;
    play->frames_per_supply = leaps ? 1 : (uint32_t)usual;
    play->first_key = index * KEYS_EACH + (leaps ? KEY_LONE : 0);
}

void animators_draw(const cast *cast, double show_time, double step_s, Scene__State *state, frame *frame) {
    for (uint32_t i = 0; i < cast->animator_count; i++) {
        const clip_moment moment = animator_moment(&cast->animators[i], show_time);
        cue(&cast->animators[i], i, moment, step_s);
        want(cast->plays[i], moment, &frame->wants);
    }
    frame->wants.need_count = frame->wants.count;
    for (int count = 1; count <= (step_s == 0 ? 1 : LOOKS_AHEAD); count++)
        for (size_t i = 0; i < cast->animator_count; i++)
            want_ahead(cast, &cast->animators[i], show_time, step_s, count, &frame->wants);
    state->n_plays = cast->animator_count, state->plays = cast->plays;
    frame->supplier = (supplier){cast->animator_count ? make_supply : NULL, (void *)cast};
}

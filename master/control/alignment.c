#include "master/control/alignment.h"

#include "common/memory.h"
#include "master/room/tuning.h"

#define SAME_EDIT_S 0.5

static rig *rig_duplicate(const rig *source) {
    const rig copy = rig_copy(source);
    return duplicate(&copy, sizeof copy);
}

static void rig_free(rig *rig) {
    rig_clear(rig);
    free(rig);
}

static alignment_step *step_of(const rig *rig, uint64_t id) {
    alignment_step *step = allocate(1, sizeof *step);
    step->rig = rig_copy(rig), step->id = id;
    return step;
}

static void forget_description(alignment_step *step) {
    json_decref(g_steal_pointer(&step->description));
}

static void step_free(void *step) {
    forget_description(step);
    rig_clear(&((alignment_step *)step)->rig);
    free(step);
}

void alignment_open(alignment *alignment, const rig *rig, const char *rig_path) {
    *alignment = (struct alignment){rig_path, rig_duplicate(rig), .now = step_of(rig, 0)};
}

void alignment_clear(alignment *alignment) {
    g_clear_pointer(&alignment->base, rig_free);
    g_clear_pointer(&alignment->now, step_free);
    g_queue_clear_full(&alignment->done, step_free);
    g_queue_clear_full(&alignment->undone, step_free);
}

nudge *alignment_grid(const rig_channel *channel) {
    const nudge *own = channel->nudge;
    int size[2];
    rig_picture_size(channel, size);
    if (!own)
        return nudge_make(NUDGE_USUAL_COLUMNS, NUDGE_USUAL_ROWS, size);
    nudge *copy = nudge_make(own->columns, own->rows, own->size);
    memcpy(copy->moves_px, own->moves_px, (size_t)(own->columns * own->rows) * sizeof *own->moves_px);
    return copy;
}

/* What neither has set by hand stays as the rig's file has it. */
static void merge_channel(rig *merged, rig_channel *channel, const rig *adjusted, const rig_channel *source) {
    if (channel->nudge != source->nudge)
        rig_set_nudge(merged, channel, source->nudge ? alignment_grid(source) : NULL);
    for (tuning tuning = 0; tuning < TUNING_COUNT; tuning++) {
        double values[3];
        tuning_get(adjusted, source, tuning, values);
        if (channel_is_tuned(channel, tuning) || channel_is_tuned(source, tuning))
            tuning_set(channel, tuning, values);
    }
    channel->light.tuned = source->light.tuned;
}

rig alignment_merge(const rig *base, const rig *adjusted) {
    rig merged = rig_copy(base);
    if (merged.light.is_blend_tuned || adjusted->light.is_blend_tuned) {
        merged.light.blend = adjusted->light.blend;
        merged.light.blend_curve = adjusted->light.blend_curve;
        merged.light.is_blend_tuned = adjusted->light.is_blend_tuned;
    }
    for (rig_channel *channel = merged.channels; channel < merged.channels + merged.channel_count; channel++)
        for (size_t i = 0; i < adjusted->channel_count; i++)
            if (g_str_equal(channel->name, adjusted->channels[i].name))
                merge_channel(&merged, channel, adjusted, &adjusted->channels[i]);
    return merged;
}

void alignment_commit(alignment *alignment, rig *edited, const char *subject, double now_s) {
    forget_description(alignment->now);
    if (g_str_equal(subject, alignment->subject) && now_s - alignment->edited_s < SAME_EDIT_S)
        step_free(alignment->now);
    else
        g_queue_push_head(&alignment->done, alignment->now);
    if (alignment->done.length > ALIGNMENT_UNDO_LIMIT)
        step_free(g_queue_pop_tail(&alignment->done));
    g_queue_clear_full(&alignment->undone, step_free);
    alignment->now = step_of(edited, ++alignment->last_id);
    rig_clear(edited);
    g_strlcpy(alignment->subject, subject, sizeof alignment->subject);
    alignment->edited_s = now_s;
}

static void merge_now(alignment *alignment) {
    const rig merged = alignment_merge(alignment->base, &alignment->now->rig);
    rig_clear(&alignment->now->rig);
    alignment->now->rig = merged;
}

bool alignment_travel(alignment *alignment, bool forwards) {
    alignment_step *step = g_queue_pop_head(forwards ? &alignment->undone : &alignment->done);
    if (!step)
        return false;
    forget_description(alignment->now);
    g_queue_push_head(forwards ? &alignment->done : &alignment->undone, alignment->now);
    alignment->now = step;
    merge_now(alignment);
    *alignment->subject = '\0';
    return true;
}

void alignment_rebase(alignment *alignment, const rig *base) {
    forget_description(alignment->now);
    rig_free(alignment->base);
    alignment->base = rig_duplicate(base);
    if (alignment_is_unsaved(alignment)) {
        merge_now(alignment);
        return;
    }
    rig_clear(&alignment->now->rig);
    alignment->now->rig = rig_copy(base);
}

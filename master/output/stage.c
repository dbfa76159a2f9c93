#include "master/output/stage.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/scene.h"

#define BOOKMARK_NS (15 * NS_PER_MS)

static void open_bookmark(stage *stage) {
    bookmark_close(&stage->bookmark);
    stage->bookmark = bookmark_open(production_script(stage->control->production)->show->place.file);
}

static bool cue(stage *stage, const performance_options *options, error *error) {
    const production *production = stage->control->production;
    playhead *playhead = stage->control->playhead;
    const bool resumed = options->resume && bookmark_read(&stage->bookmark, production, playhead);
    if (options->camera && !production_find_camera(production, options->camera, &playhead->camera, error))
        return false;
    if (resumed)
        log_line("resuming at %.3f s, with camera %s", playhead->time,
                 production_camera_name(production, playhead->camera));
    else if (options->resume)
        log_line("%s: there is no earlier run to resume, so it plays from the start", options->show_path);
    return true;
}

bool stage_open(stage *stage, uv_loop_t *loop, const bill *first, const performance_options *options,
                error *error) {
    control *control = stage->control;
    control->shows_pattern = !first->show;
    if (!first->show)
        return true;
    if (control->programme.playlist.file && (options->camera || options->resume || options->record_folder))
        return fail_at(
            error, options->show_path, 0,
            "a playlist chooses its own shows, cameras and times; leave out --camera, --resume and "
            "--record");
    control_change_show(control, first->show->production, false);
    open_bookmark(stage);
    if (!cue(stage, options, error))
        return false;
    stage->reception =
        reception_start(loop, production_script(control->production), options->record_folder, error);
    control->is_live = stage->reception && reception_is_live(stage->reception);
    programme_arrived(control, first->show_name);
    return stage->reception;
}

bool stage_close(stage *stage, FILE *report, error *error) {
    bookmark_close(&stage->bookmark);
    return !stage->reception || reception_stop(g_steal_pointer(&stage->reception), report, error);
}

void stage_change(stage *stage, const bill *bill) {
    control *control = stage->control;
    control->shows_pattern = ((const act *)bill->edition->owner)->pattern;
    control->revision++;
    if (bill->news == BILL_READ_AGAIN) {
        *control->problem.message = '\0';
        log_line("changed over to what was saved");
    }
    if (!bill->show || bill->show->production == control->production)
        return;
    control_change_show(control, bill->show->production, bill->news != BILL_NEW_SHOW);
    reception_change_show(stage->reception, production_script(control->production));
    control->is_live = reception_is_live(stage->reception);
    if (bill->news != BILL_NEW_SHOW)
        return;
    log_line("changed over to %s", bill->show_name);
    open_bookmark(stage);
    programme_arrived(control, bill->show_name);
}

static frame dark_frame(stage *stage, double show_time) {
    Scene__Vector sun = sketch_vector((dvec3){0, 0, 1});
    Scene__State state = SCENE__STATE__INIT;
    state.background = colour_pack((colour){.a = 0xff});
    state.sun = &sun;
    return (frame){.show_time = show_time,
                   .camera = {.rotation = DQUAT_IDENTITY},
                   .state = stage->darkness,
                   .state_size = scene__state__pack(&state, stage->darkness)};
}

void stage_compose(stage *stage, const act *act, int64_t swap_ns, frame *frame) {
    control *control = stage->control;
    playhead *playhead = control->playhead;
    const uint64_t number = frame->number;
    control_advance(control, swap_ns);
    if (control->is_live) {
        playhead->step = playhead->start = playhead->end = 0;
        reception_cue(stage->reception, &playhead->time);
    }
    /* A show is composed through a blackout too, since a live trail is laid frame by frame. */
    if (act->pattern) {
        pattern_select(act->pattern, control->pattern);
        *frame = pattern_frame(act->pattern, number, playhead->time);
    } else {
        production_set_step(act->production, playhead->step);
        production_set_glance(act->production, control->glance);
        *frame = production_frame(act->production, playhead->time, playhead->camera);
    }
    if (control->is_blacked_out)
        *frame = dark_frame(stage, playhead->time);
    frame->number = number;
    if (control->production && swap_ns - stage->bookmarked_ns >= BOOKMARK_NS) {
        bookmark_write(&stage->bookmark, control->production, playhead);
        stage->bookmarked_ns = swap_ns;
    }
}

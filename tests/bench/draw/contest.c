#include "tests/bench/draw/contest.h"

#include <GLES3/gl3.h>

#include "common/clock.h"
#include "common/memory.h"
#include "master/import/rig/rig_file.h"
#include "master/room/footprint.h"
#include "master/room/view.h"
#include "slave/scene/medium.h"
#include "tests/bench/draw/cut.h"
#include "tests/bench/draw/method.h"

static void *own_create(const rig *rig, const rig_channel *channel, int eye_side, error *error) {
    (void)eye_side;
    bundle view = view_compile(rig, channel);
    output *output = output_create(&view, &medium_background, error);
    bundle_clear(&view);
    return output;
}

static void own_destroy(void *self) {
    output_destroy(self);
}

static bool own_draw(void *self, const frame *frame, const canvas *canvas, const output_client *client,
                     error *error) {
    return output_draw(self, frame, canvas, client, error);
}

static const method own_method = {own_create, own_destroy, own_draw};

#define MOST_RUNS 3
static const struct {
    const method *method;
    cut cut;
    int runs; /* of each picture; the fastest counts */
} entrants[ENTRANTS] = {
    [OWN] = {&own_method, CUT_LEVELS, MOST_RUNS},
    [OWN_FULL] = {&own_method, CUT_PIECES, 2},
    [FITTED] = {&fitted_method, CUT_WHOLE, MOST_RUNS},
    [FITTED_AIDED] = {&fitted_method, CUT_LEVELS, 2},
    [CUBE] = {&cube_method, CUT_WHOLE, 2},
};

/* One channel's turn. */
typedef struct bout {
    scene **scenes;
    canvas canvas;
    void *drawers[ENTRANTS][2]; /* the usual methods have one for each eye */
    picture pictures[ENTRANTS], bare;
} bout;

static bool draw_once(bout *bout, entrant entrant, const frame *frame, double *ms, error *error) {
    const int64_t start_ns = clock_now_ns();
    output_client client;
    bool drawn = scene_begin(bout->scenes[entrants[entrant].cut], frame, &client, error);
    for (int eye = 0; drawn && eye < 2 && bout->drawers[entrant][eye]; eye++)
        drawn =
            entrants[entrant].method->draw(bout->drawers[entrant][eye], frame, &bout->canvas, &client, error);
    glFinish();
    *ms = (double)(clock_now_ns() - start_ns) / NS_PER_MS;
    return drawn;
}

/* The same frame with no meshes, to tell which pixels they cover. */
static bool draw_bare(bout *bout, frame frame, error *error) {
    static uint8_t bytes[FRAME_STATE_LIMIT];
    Scene__State *state = scene__state__unpack(NULL, frame.state_size, frame.state);
    state->has_instances = false;
    frame.state_size = scene__state__pack(state, bytes);
    frame.state = bytes;
    scene__state__free_unpacked(state, NULL);
    double ms;
    const bool drawn = draw_once(bout, OWN, &frame, &ms, error);
    picture_read(&bout->bare);
    return drawn;
}

/* The entrants take turns, so that a busy spell on the machine slows them alike. */
static bool measure_frame(contest *contest, bout *bout, const frame *frame, double best[ENTRANTS],
                          error *error) {
    for (int run = 0; run < MOST_RUNS; run++) {
        for (entrant each = 0; each < ENTRANTS; each++) {
            double ms;
            if (run >= entrants[each].runs || !*bout->drawers[each])
                continue;
            if (!draw_once(bout, each, frame, &ms, error))
                return false;
            best[each] = run == 0 ? ms : fmin(best[each], ms);
            if (run == 0)
                picture_read(&bout->pictures[each]);
        }
    }
    if (!draw_bare(bout, *frame, error))
        return false;
    for (entrant each = OWN_FULL; each < ENTRANTS; each++)
        if (*bout->drawers[each])
            agreement_add(&contest->agreements[each], &bout->pictures[OWN], &bout->pictures[each],
                          &bout->bare);
    return true;
}

static bool make_supplies(const frame *frame, supply *supplies, error *error) {
    for (size_t i = 0; i < frame->wants.need_count; i++) {
        supplies[i].key = frame->wants.keys[i];
        supplies[i].data =
            frame->supplier.make(frame->supplier.user, supplies[i].key, &supplies[i].size, error);
        if (!supplies[i].data)
            return false;
    }
    return true;
}

static bool measure_frames(contest *contest, const setting *setting, bout *bout, size_t channel,
                           error *error) {
    const double start = production_start(contest->show), end = production_end(contest->show);
    bool measured = true;
    for (size_t i = 0; measured && i < contest->camera_count * contest->moment_count; i++) {
        frame frame = production_frame(contest->show,
                                       start + (end - start) * setting->moments[i % contest->moment_count],
                                       contest->first_camera + i / contest->moment_count);
        if (contest->rig.is_tracked)
            frame.tracked = 1, frame.eye_span = (dvec3){0, -RIG_EYE_SEPARATION_M / 2, 0};
        supply supplies[SUPPLY_WANT_LIMIT] = {0};
        frame.supplies = supplies;
        measured = make_supplies(&frame, supplies, error) &&
                   measure_frame(contest, bout, &frame, contest->ms[i][channel], error);
        for (size_t k = 0; k < frame.wants.need_count; k++)
            free((void *)supplies[k].data);
    }
    return measured;
}

static bool takes_part(entrant entrant, const setting *setting, const rig_channel *channel) {
    return entrant == OWN || (entrant == OWN_FULL ? setting->is_studied
                              : entrant == CUBE   ? channel->stereo == STEREO_NONE
                                                  : channel->shape != CHANNEL_FISHEYE);
}

static bool measure_channel(contest *contest, const setting *setting, scene **scenes, size_t index,
                            display *window, error *error) {
    const rig_channel *channel = &contest->rig.channels[index];
    const int width = channel->width, height = channel->height;
    bout bout = {.scenes = scenes};
    bool measured =
        window->begin(window, &(display_layout){width, height, 0, width, height}, &bout.canvas, error);
    bout.bare = picture_make(&bout.canvas);
    for (entrant each = 0; measured && each < ENTRANTS; each++) {
        bout.pictures[each] = picture_make(&bout.canvas);
        const int eyes = !takes_part(each, setting, channel) ? 0 : each >= FITTED && channel->stereo ? 2 : 1;
        for (int eye = 0; measured && eye < eyes; eye++) {
            bout.drawers[each][eye] =
                entrants[each].method->create(&contest->rig, channel, eyes == 2 ? 2 * eye - 1 : 0, error);
            measured = bout.drawers[each][eye] != NULL;
        }
    }
    measured = measured && measure_frames(contest, setting, &bout, index, error);
    for (entrant each = 0; each < ENTRANTS; each++) {
        for (int eye = 0; eye < 2 && bout.drawers[each][eye]; eye++)
            entrants[each].method->destroy(bout.drawers[each][eye]);
        free(bout.pictures[each].pixels);
    }
    free(bout.bare.pixels);
    return measured;
}

bool contest_hold(contest *contest, const setting *setting, display *window, error *error) {
    *contest = (struct contest){.moment_count = setting->moments[1] > 0 ? 2 : 1};
    if (!rig_read(setting->rig ? setting->rig : "configs/reference-rig.yaml", &contest->rig, error))
        return false;
    contest->show = production_load(setting->show, &contest->rig, error);
    if (!contest->show || (setting->camera && !production_find_camera(contest->show, setting->camera,
                                                                      &contest->first_camera, error)))
        return false;
    contest->camera_count = setting->camera ? 1 : production_camera_count(contest->show);
    contest->ms = allocate(contest->camera_count * contest->moment_count, sizeof *contest->ms);

    scene *scenes[CUT_COUNT] = {0};
    bool measured = true;
    for (cut cut = 0; measured && cut < CUT_COUNT; cut++) {
        scenes[cut] = scene_cut(production_pack(contest->show), cut, error);
        measured = scenes[cut] != NULL;
    }
    for (size_t i = 0; measured && i < contest->rig.channel_count; i++)
        measured = measure_channel(contest, setting, scenes, i, window, error);
    for (cut cut = 0; cut < CUT_COUNT; cut++)
        scene_destroy(scenes[cut]);
    return measured;
}

void contest_clear(contest *contest) {
    production_free(contest->show);
    rig_clear(&contest->rig);
    free(contest->ms);
}

double contest_ms(const contest *contest, entrant entrant, size_t first, size_t count, bool slowest) {
    double total = 0;
    for (size_t i = first; i < first + count; i++) {
        double frame_ms = 0;
        for (size_t channel = 0; channel < contest->rig.channel_count; channel++) {
            const double ms = contest->ms[i][channel][entrant];
            frame_ms = slowest ? fmax(frame_ms, ms) : frame_ms + ms / (double)contest->rig.channel_count;
        }
        total += frame_ms;
    }
    return total / (double)count;
}

/* Commands that adjust the room. Each names its channel last, and counts control points from 1. */
#include "common/clock.h"
#include "common/memory.h"
#include "master/control/commands.h"
#include "master/import/calibration/points_file.h"
#include "master/room/tuning.h"

/* A change on its way: a copy of the rig, and the channel in it. */
typedef struct edit {
    rig rig;
    rig_channel *channel;
} edit;

static void edit_clear(edit *edit) {
    rig_clear(&edit->rig);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(edit, edit_clear)

/* With no name, the edit is of the whole rig. */
static bool edit_begin(edit *edit, const control *control, const char *channel, error *error) {
    const alignment *alignment = &control->alignment;
    if (!alignment->now)
        return fail(error, "there is no room to align");
    edit->rig = alignment_merge(alignment->base, &alignment->now->rig);
    const char *names[RIG_CHANNEL_LIMIT + 1] = {0};
    for (size_t i = 0; channel && i < edit->rig.channel_count; i++)
        if (g_str_equal(names[i] = edit->rig.channels[i].name, channel))
            edit->channel = &edit->rig.channels[i];
    return !channel || edit->channel ||
           fail(error, "there is no channel %s; %s", quoted(channel).text, suggest(channel, names).text);
}

static bool edit_commit(edit *edit, control *control, const char *subject) {
    alignment_commit(&control->alignment, &edit->rig,
                     phrase_of("%s %s", subject, edit->channel ? edit->channel->name : "").text,
                     clock_now_s());
    control_restage(control);
    return true;
}

static bool edit_grid(edit *edit, control *control, nudge *grid, const char *subject) {
    rig_set_nudge(&edit->rig, edit->channel, grid);
    return edit_commit(edit, control, subject);
}

static bool read_counts(const char **argument, int counts[2]) {
    double numbers[2];
    if (!argument_numbers(argument, numbers, 2))
        return false;
    for (int i = 0; i < 2; i++)
        counts[i] = (int)CLAMP(numbers[i], -1000, 1000);
    return numbers[0] == floor(numbers[0]) && numbers[1] == floor(numbers[1]);
}

static bool move_point(control *control, const char *argument, bool is_further, error *error) {
    int at[2];
    double move_px[2];
    if (!read_counts(&argument, at) || !argument_numbers(&argument, move_px, 2) || !*argument ||
        fmax(fabs(move_px[0]), fabs(move_px[1])) > RIG_RESOLUTION_LIMIT)
        return fail(error,
                    "write a point's column and row, pixels to the right and down, and the channel, as "
                    "in 1 1 2.5 -1 left");
    g_auto(edit) edit = {0};
    if (!edit_begin(&edit, control, argument, error))
        return false;
    g_autofree nudge *grid = alignment_grid(edit.channel);
    const int column = at[0] - 1, row = at[1] - 1;
    if (column < 0 || column >= grid->columns || row < 0 || row >= grid->rows)
        return fail(error, "there is no such point; columns run from 1 to %d, and rows from 1 to %d",
                    grid->columns, grid->rows);
    double *moved_px = grid->moves_px[row * grid->columns + column];
    for (int axis = 0; axis < 2; axis++)
        moved_px[axis] = CLAMP(move_px[axis] + (is_further ? moved_px[axis] : 0), -RIG_RESOLUTION_LIMIT,
                               RIG_RESOLUTION_LIMIT);
    return nudge_check_near(grid, column, row, error) &&
           edit_grid(&edit, control, g_steal_pointer(&grid), phrase_of("point %d %d", column, row).text);
}

static bool run_point(control *control, const char *argument, error *error) {
    return move_point(control, argument, false, error);
}

static bool run_nudge(control *control, const char *argument, error *error) {
    return move_point(control, argument, true, error);
}

static bool run_grid(control *control, const char *argument, error *error) {
    int counts[2];
    if (!read_counts(&argument, counts) || !*argument)
        return fail(error, "grid takes columns, rows and a channel; write grid 9 5 left");
    g_auto(edit) edit = {0};
    if (!edit_begin(&edit, control, argument, error))
        return false;
    g_autofree nudge *old = alignment_grid(edit.channel);
    nudge *grid = nudge_regridded(old, counts[0], counts[1], error);
    return grid && edit_grid(&edit, control, grid, "grid");
}

static bool run_reset_points(control *control, const char *argument, error *error) {
    g_auto(edit) edit = {0};
    return edit_begin(&edit, control, argument, error) && edit_grid(&edit, control, NULL, "reset-points");
}

/* One number, or red, green and blue with commas between. */
static bool read_colours(const char *word, double low, double high, double values[3]) {
    g_auto(GStrv) parts = g_strsplit(word, ",", 4);
    const guint count = g_strv_length(parts);
    for (guint i = 0; i < 3; i++)
        if ((count != 1 && count != 3) || !number_from_text(parts[i % count], &values[i]) ||
            values[i] < low || values[i] > high)
            return false;
    return true;
}

static bool set_light(control *control, const char *argument, tuning tuning, error *error) {
    const tuning_kind *setting = &tuning_kinds[tuning];
    double values[3];
    if (!read_colours(argument_word(&argument).text, setting->low, setting->high, values) || !*argument)
        return fail(error, "write a number from %g to %g, or three as RED,GREEN,BLUE, and then the channel",
                    setting->low, setting->high);
    g_auto(edit) edit = {0};
    if (!edit_begin(&edit, control, argument, error))
        return false;
    tuning_set(edit.channel, tuning, values);
    return edit_commit(&edit, control, setting->key);
}

static bool run_gain(control *control, const char *argument, error *error) {
    return set_light(control, argument, TUNING_GAIN, error);
}

static bool run_gamma(control *control, const char *argument, error *error) {
    return set_light(control, argument, TUNING_GAMMA, error);
}

static bool run_black(control *control, const char *argument, error *error) {
    return set_light(control, argument, TUNING_BLACK, error);
}

static bool run_blend(control *control, const char *argument, error *error) {
    g_auto(edit) edit = {0};
    if (!edit_begin(&edit, control, NULL, error))
        return false;
    rig_light *light = &edit.rig.light;
    light->blend = g_str_equal(argument, "none") ? BLEND_NONE : BLEND_AUTO;
    light->is_blend_tuned = true;
    if (light->blend == BLEND_AUTO && !g_str_equal(argument, "auto") &&
        (!number_from_text(argument, &light->blend_curve) || light->blend_curve < 1 ||
         light->blend_curve > 4))
        return fail(error, "%s is not a blend; write auto, none, or a curve from 1, gentle, to 4, steep",
                    quoted(argument).text);
    return edit_commit(&edit, control, "blend");
}

static bool travel(control *control, bool forwards, error *error) {
    if (!alignment_travel(&control->alignment, forwards))
        return fail(error, "there is no change of alignment to %s", forwards ? "redo" : "undo");
    control_restage(control);
    return true;
}

static bool run_undo(control *control, const char *argument, error *error) {
    (void)argument;
    return travel(control, false, error);
}

static bool run_redo(control *control, const char *argument, error *error) {
    (void)argument;
    return travel(control, true, error);
}

typedef struct alignment_errand {
    const char *rig_path;
    alignment_step step;
} alignment_errand;

static bool write_alignment(void *data, error *error) {
    const alignment_errand *errand = data;
    return points_file_save(errand->rig_path, &errand->step.rig, error);
}

static void alignment_written(control *control, void *data, bool succeeded) {
    alignment_errand *errand = data;
    if (succeeded)
        control->alignment.saved_id = errand->step.id, control->revision++;
    rig_clear(&errand->step.rig);
    free(errand);
}

static bool run_save_alignment(control *control, const char *argument, error *error) {
    (void)argument;
    alignment *alignment = &control->alignment;
    if (!alignment->rig_path)
        return fail(error,
                    "an alignment is saved beside its rig, and the reference room has no file; run with "
                    "--rig, and a copy of configs/reference-rig.yaml");
    g_autofree char *path = points_file_path(alignment->rig_path);
    if (!errands_can_write(control, path, error))
        return false;
    alignment_errand *errand = allocate(1, sizeof *errand);
    *errand =
        (alignment_errand){alignment->rig_path, {rig_copy(&alignment->now->rig), .id = alignment->now->id}};
    errands_add(control, write_alignment, alignment_written, errand);
    *alignment->subject = '\0';
    control_reply(control, "saving to %s", path);
    return true;
}

const control_command alignment_commands[] = {
    {"point", "COLUMN ROW RIGHT DOWN CHANNEL", "put a control point so many pixels from its home", run_point,
     0},
    {"nudge", "COLUMN ROW RIGHT DOWN CHANNEL", "move a control point further", run_nudge, 0},
    {"grid", "COLUMNS ROWS CHANNEL", "set how many control points there are", run_grid, 0},
    {"reset-points", "CHANNEL", "take a channel's control points away", run_reset_points, 0},
    {"gain", "VALUE CHANNEL", "dim a projector", run_gain, 0},
    {"gamma", "VALUE CHANNEL", "set a projector's gamma", run_gamma, 0},
    {"black", "VALUE CHANNEL", "set the light that a projector gives for black", run_black, 0},
    {"blend", "auto|none|CURVE", "set how overlaps blend", run_blend, 0},
    {"undo", NULL, "take back a change of alignment", run_undo, 0},
    {"redo", NULL, "make it again", run_redo, 0},
    {"save-alignment", NULL, "keep the alignment beside the rig", run_save_alignment, 0},
    {0},
};

#include "master/output/wings.h"

#include <sched.h>

#include "common/memory.h"
#include "master/config/show_folder.h"
#include "master/import/rig/rig_file.h"
#include "master/room/footprint.h"

/* The worker has it to itself. */
typedef struct wings_job {
    uv_work_t work;
    char *show_path;      /* NULL to keep the bill's show */
    const char *rig_path; /* NULL to keep the rig */
    bool is_reading, keeps_alignment, shows_pattern;
    rig rig, read_rig;
    bill bill;
    error failure;
} wings_job;

void bill_clear(bill *bill) {
    act_release(bill->show);
    g_free(bill->show_name);
    *bill = (struct bill){0};
}

static void edition_release(edition *edition) {
    act *act = edition->owner;
    edition_free(edition);
    act_release(act);
}

static void job_free(wings_job *job) {
    if (job->bill.edition)
        edition_release(job->bill.edition);
    bill_clear(&job->bill);
    rig_clear(&job->rig), rig_clear(&job->read_rig);
    g_free(job->show_path);
    free(job);
}

static bool prepare_rig(wings_job *job, error *error) {
    if (job->rig_path) {
        if (!rig_read(job->rig_path, &job->read_rig, error))
            return false;
        rig_log_warnings(&job->read_rig);
        const rig next =
            job->keeps_alignment ? alignment_merge(&job->read_rig, &job->rig) : rig_copy(&job->read_rig);
        rig_clear(&job->rig);
        job->rig = next;
    }
    return rig_survey(&job->rig, error);
}

static production *load_show(const wings_job *job, error *error) {
    if (show_folder_kind(job->show_path) != FILE_PLAYLIST)
        return production_load(job->show_path, &job->rig, error);
    fail_at(error, job->show_path, 0, "this is a playlist, and not a show; give it to `cyclorama run`");
    return NULL;
}

/* A pattern outlines the channels, so it is made anew for each alignment. */
static void make_edition(uv_work_t *work) {
    wings_job *job = (wings_job *)work;
    bill *bill = &job->bill;
    error *error = &job->failure;
    if (!prepare_rig(job, error) || (job->show_path && !(bill->show = act_make(load_show(job, error), NULL))))
        return;
    act *act = job->shows_pattern ? act_make(NULL, pattern_make(&job->rig, error)) : act_hold(bill->show);
    bill->edition = act ? edition_make(&job->rig, act_pack(act), act) : NULL;
}

/* Loading spreads over every core that it may use, so one is kept for the lock and any local slaves. */
static void make_in_background(uv_work_t *work) {
    cpu_set_t all = {0}, others;
    sched_getaffinity(0, sizeof all, &all);
    others = all;
    for (size_t core = 0; CPU_COUNT(&all) > 1 && CPU_EQUAL(&others, &all); core++)
        CPU_CLR(core, &others);
    sched_setaffinity(0, sizeof others, &others);
    make_edition(work);
    sched_setaffinity(0, sizeof all, &all);
}

static const bill *latest_bill(const wings *wings) {
    return wings->offered.edition ? &wings->offered : &wings->playing;
}

static bool shows_pattern(const bill *bill) {
    return ((const act *)bill->edition->owner)->pattern;
}

static void tell_loading(const wings *wings) {
    control *control = wings->control;
    const bill *next = wings->job ? &wings->job->bill : &wings->offered;
    const char *name = "";
    if (next->news != BILL_SAME_SHOW || (control->shows_pattern && !control->wants_pattern))
        name = next->show_name ? next->show_name : "";
    else if (control->wants_pattern && !control->shows_pattern)
        name = pattern_names[control->pattern];
    control->revision += strncmp(control->loading, name, sizeof control->loading - 1) != 0;
    g_strlcpy(control->loading, name, sizeof control->loading);
}

/* What a bill alone asked for is not tried again. */
static void give_up(wings *wings, const bill *bill) {
    control *control = wings->control;
    if (bill->news == BILL_NEW_SHOW) {
        programme_failed(control);
    } else if (bill->news == BILL_SAME_SHOW) {
        wings->refused_alignment_id = bill->alignment_id;
        control->wants_pattern = shows_pattern(latest_bill(wings));
    }
}

static void offer(wings *wings, wings_job *job) {
    if (job->rig_path)
        alignment_rebase(&wings->control->alignment, &job->read_rig), wings->control->revision++;
    bill replaced = wings->offered;
    wings->offered = job->bill;
    job->bill = (bill){0};
    room_server_offer(wings->server, wings->offered.edition);
    bill_clear(&replaced);
}

/* A bill that takes another's place brings its news too. */
static void inherit_news(const wings *wings, bill *bill) {
    if (wings->offered.news > bill->news)
        bill->news = wings->offered.news;
}

static void on_made(uv_work_t *work, int status) {
    (void)status;
    wings *wings = work->data;
    wings_job *job = g_steal_pointer(&wings->job);
    control *control = wings->control;
    const bool is_overtaken = control->programme.wanted || (job->is_reading && wings->wants_reading) ||
                              (!job->show_path && job->bill.show != latest_bill(wings)->show);
    if (wings->is_stopped) {
        job_free(job);
        return;
    }
    if (is_overtaken) {
        wings->wants_reading |= job->is_reading;
        if (job->bill.news == BILL_NEW_SHOW && !control->programme.wanted)
            control->programme.wanted = g_strdup(job->bill.show_name);
    } else if (job->bill.edition) {
        inherit_news(wings, &job->bill);
        offer(wings, job);
    } else {
        g_autofree char *message = g_strconcat(job->failure.message, "\nthe old show plays on", NULL);
        control_report(control, message);
        give_up(wings, &job->bill);
    }
    job_free(job);
    wings_prompt(wings);
}

static wings_job *job_make(const control *control) {
    wings_job *job = allocate(1, sizeof *job);
    job->rig = rig_copy(&control->alignment.now->rig);
    job->bill.alignment_id = control->alignment.now->id;
    job->keeps_alignment = alignment_is_unsaved(&control->alignment);
    job->shows_pattern = control->wants_pattern;
    return job;
}

/* An alignment waits for the slaves to take the one before, or in a long drag they would never finish one. */
static bool wants_another(const wings *wings) {
    const control *control = wings->control;
    const uint64_t id = control->alignment.now->id;
    return control->programme.wanted || wings->wants_reading ||
           control->wants_pattern != shows_pattern(latest_bill(wings)) ||
           (!wings->offered.edition && id != wings->playing.alignment_id &&
            id != wings->refused_alignment_id);
}

static void start_job(wings *wings) {
    programme *programme = &wings->control->programme;
    const bill *latest = latest_bill(wings);
    wings_job *job = wings->job = job_make(wings->control);
    bill *bill = &job->bill;
    job->is_reading = wings->wants_reading;
    job->rig_path = job->is_reading ? wings->control->alignment.rig_path : NULL;
    wings->wants_reading = false;
    bill->news = programme->wanted ? BILL_NEW_SHOW : job->is_reading ? BILL_READ_AGAIN : BILL_SAME_SHOW;
    bill->show_name = programme->wanted ? g_steal_pointer(&programme->wanted) : g_strdup(latest->show_name);
    if (bill->show_name && bill->news != BILL_SAME_SHOW)
        job->show_path = programme_path(programme, bill->show_name);
    else if (latest->show)
        bill->show = act_hold(latest->show);
    job->work.data = wings;
    uv_queue_work(wings->loop, &job->work, make_in_background, on_made);
}

static void on_prompt(uv_timer_t *timer) {
    wings *wings = timer->data;
    if (!wings->job && wants_another(wings))
        start_job(wings);
    tell_loading(wings);
}

void wings_prompt(wings *wings) {
    if (!wings->is_stopped)
        uv_timer_start(&wings->prompt, on_prompt, 0, 0);
}

void wings_read_again(wings *wings) {
    wings->wants_reading = true;
    wings_prompt(wings);
}

bool wings_start(wings *wings, uv_loop_t *loop, control *control, const char *show_path, error *error) {
    *wings = (struct wings){loop, control, .refused_alignment_id = UINT64_MAX};
    wings_job *job = job_make(control);
    job->show_path = g_strdup(show_path);
    job->bill.show_name = g_strdup(control->programme.playing);
    make_edition(&job->work);
    if (job->bill.edition) {
        wings->playing = job->bill;
        job->bill = (bill){0};
        uv_timer_init(loop, &wings->prompt);
        wings->prompt.data = wings;
    } else {
        *error = job->failure;
    }
    job_free(job);
    return wings->playing.edition;
}

void wings_stop(wings *wings) {
    wings->is_stopped = true;
    uv_close((uv_handle_t *)&wings->prompt, NULL);
    bill_clear(&wings->playing);
    bill_clear(&wings->offered);
}

bill wings_change_over(wings *wings) {
    const bill before = wings->playing;
    wings->playing = wings->offered;
    wings->offered = (bill){0};
    wings_prompt(wings);
    return before;
}

void wings_retire(wings *wings, edition *edition) {
    if (edition == wings->offered.edition) {
        bill withdrawn = wings->offered;
        wings->offered = (bill){0};
        if (withdrawn.news == BILL_READ_AGAIN)
            alignment_rebase(&wings->control->alignment, &wings->playing.edition->rig);
        give_up(wings, &withdrawn);
        bill_clear(&withdrawn);
        wings_prompt(wings);
    }
    edition_release(edition);
}

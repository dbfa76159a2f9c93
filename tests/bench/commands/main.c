/* Every one-shot command as a real process, on a usual input and on ten times that, beside another tool or a
 * floor. With a folder as its argument, it only writes the inputs there. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/log.h"
#include "tests/bench/commands/inputs.h"
#include "tests/support/built.h"
#include "tests/support/scratch.h"

#define QUICK_S 0.3 /* what is quicker is run three times, and the best counts */

#define WARM "  warm" /* as the trial above, with the caches that it left */
#define IMPORT(model) "assimp, import only", "assimp info " model " --raw"
#define SUM(table) "awk, a column's sum", "mawk -F, {sum+=$2} " table
#define RENDER "render both.yaml --time 5 --out pictures"
#define RUN "run both.yaml --headless --duration 0"

typedef struct trial {
    const char *label, *arguments, *baseline_label, *baseline;
} trial;

static const trial trials[] = {
    {"--help", "--help", "assimp version", "assimp version"},
    {"schema", "schema show", "assimp version", "assimp version"},
    {"check, 0.5 M triangles, STL", "check hull.stl.yaml", IMPORT("hull.stl")},
    {WARM, "check hull.stl.yaml", "b2sum", "b2sum hull.stl"},
    {"  as text STL", "check text.stl.yaml", IMPORT("text.stl")},
    {WARM, "check text.stl.yaml", "b2sum", "b2sum text.stl"},
    {"  as OBJ", "check hull.obj.yaml", IMPORT("hull.obj")},
    {"  as GLB", "check hull.glb.yaml", IMPORT("hull.glb")},
    {"  with no shared vertices", "check soup.stl.yaml", IMPORT("soup.stl")},
    {"check, 2,000 parts", "check parts.obj.yaml", IMPORT("parts.obj")},
    {"check, an hour at 100 Hz", "check run.csv.yaml", SUM("run.csv")},
    {"check, 6 min of 300 columns", "check wide.csv.yaml", SUM("wide.csv")},
    {"check, 100 bodies, one table", "check fleet.yaml", SUM("fleet.csv")},
    {"check, 100,000 AIS rows", "check ais.csv.yaml", SUM("ais.csv")},
    {"check, 20,000 papers", "check papers.csv.yaml", SUM("papers.csv")},
    {"keywords, 20,000 papers", "keywords papers.csv", SUM("papers.csv")},
    {"init, hull and hour", "init hull.stl run.csv", IMPORT("hull.stl")},
    {"poses, hull and hour", "poses both.yaml --body ship --time 5", IMPORT("hull.stl")},
    {"mesh, hull", "mesh hull.stl.yaml --body ship --time 5 --out out.obj", "assimp export",
     "assimp export hull.stl out.obj"},
    {"render, hull and hour", RENDER, IMPORT("hull.stl")},
    {WARM, RENDER, "sha256sum", "sha256sum hull.stl run.csv"},
    {"run to a picture, the same", RUN, IMPORT("hull.stl")},
    {WARM, RUN, SUM("run.csv")},
    {"bake, 15 PLY of 100,000", "bake sea/%04d.ply --out sea.mkv --force", "FFmpeg, FFV1 only",
     "ffmpeg -nostdin -y -f rawvideo -pix_fmt rgb48le -s " INPUTS_SEA_SIDE "x" INPUTS_SEA_SIDE
     " -i sea.raw -c:v ffv1 plain.mkv"},
};

static const struct size {
    const char *folder;
    int times;
} sizes[] = {{"usual", 1}, {"tenfold", 10}};

typedef struct cost {
    double seconds, megabytes; /* by the clock; the peak of the largest process */
} cost;

static cost run_once(const char *folder, const char *command) {
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    const int64_t start_ns = clock_now_ns();
    /* A child that shared this process's memory until its exec would inherit its peak. */
    const pid_t child = fork();
    if (child == 0) {
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (dup2(nowhere, STDOUT_FILENO) >= 0 && dup2(nowhere, STDERR_FILENO) >= 0 && chdir(folder) == 0)
            execvp(words[0], words);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        log_line("`%s` failed on the %s input", command, folder), exit(1);
    return (cost){(double)(clock_now_ns() - start_ns) / NS_PER_S, (double)usage.ru_maxrss / 1024};
}

static cost measure(const char *folder, const char *command, bool keeps_caches) {
    cost best = {.seconds = G_MAXDOUBLE};
    for (int run = 0; run < 3 && (run == 0 || best.seconds < QUICK_S); run++) {
        if (!keeps_caches)
            run_once(folder, "rm -rf cache");
        const cost cost = run_once(folder, command);
        best = cost.seconds < best.seconds ? cost : best;
    }
    return best;
}

/* Several trials share a baseline. */
static cost measure_baseline(size_t index, size_t size) {
    static cost known[G_N_ELEMENTS(trials)][G_N_ELEMENTS(sizes)];
    for (size_t i = 0; i < index; i++)
        if (g_str_equal(trials[i].baseline, trials[index].baseline))
            return known[i][size];
    return known[index][size] = measure(sizes[size].folder, trials[index].baseline, true);
}

static void report(size_t index) {
    const trial *trial = &trials[index];
    g_autofree char *command = g_strconcat("cyclorama ", trial->arguments, NULL);
    printf("%-28s", trial->label);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *cache = g_build_filename(scratch_path(sizes[i].folder), "cache", NULL);
        g_setenv("XDG_CACHE_HOME", cache, true);
        const cost own = measure(sizes[i].folder, command, g_str_equal(trial->label, WARM)),
                   other = measure_baseline(index, i);
        printf(" | %6.3f %5.0f  %6.3f %5.0f", own.seconds, own.megabytes, other.seconds, other.megabytes);
    }
    printf(" | %s\n", trial->baseline_label);
    fflush(stdout);
}

int main(int count, char **arguments) {
    g_autofree char *path = g_strconcat(built("bin"), ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, true);
    g_assert_true(chdir(count > 1 ? arguments[1] : scratch_path(".")) == 0);
    for (const struct size *size = sizes; size < sizes + G_N_ELEMENTS(sizes); size++) {
        g_assert_true(g_mkdir_with_parents(size->folder, 0700) == 0 && chdir(size->folder) == 0);
        inputs_write_models(size->times), inputs_write_records(size->times), inputs_write_shows(size->times);
        g_assert_true(chdir("..") == 0);
    }
    if (count > 1)
        return 0;
    sync(), malloc_trim(0);

    printf("%-28s | %-26s | %-26s |\n", "Cold caches, unless warm", "the usual input", "ten times that");
    printf("%-28s | %s | %s | baseline\n", "", "     s    MB  base s    MB", "     s    MB  base s    MB");
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++)
        report(i);
    return 0;
}

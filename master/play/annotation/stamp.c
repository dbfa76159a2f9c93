/* Burns a line into an export, since a video travels without the people who could explain it. */
#include "master/config/exercise.h"
#include "master/config/planetarium.h"
#include "master/play/annotation/studio.h"

#define NAMED_LIMIT 3 /* files */
#define WRAP_EM 60

typedef struct stamp_plate {
    sheet_place place;
    stored artwork;
} stamp_plate;

static void add_name(GPtrArray *names, const char *path) {
    char *name = g_filename_display_basename(path);
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_free(name);
    else
        g_ptr_array_add(names, name);
}

static void list_sources(const show *show, GString *line) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < show->bodies.count; i++) {
        const show_motion *motion = show->bodies.items[i].motion;
        if (motion && (motion->files.count || motion->follow))
            add_name(names, motion->files.count ? motion->files.items[0] : motion->follow);
    }
    for (size_t i = 0; i < show->exercises.count; i++)
        add_name(names, show->exercises.items[i].file);
    for (size_t i = 0; show->planetarium && i < show->planetarium->files.count; i++)
        add_name(names, show->planetarium->files.items[i]);
    if (!names->len)
        add_name(names, show->place.file);
    for (guint i = 0; i < MIN(names->len, NAMED_LIMIT); i++)
        g_string_append_printf(line, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
    if (names->len > NAMED_LIMIT)
        g_string_append_printf(line, " and %u more", names->len - NAMED_LIMIT);
}

static bool load_stamp(studio *studio, void **loaded, error *error) {
    (void)error;
    const stamp *stamp = studio->stamp;
    if (!stamp)
        return true;
    g_autoptr(GString) line = g_string_new("Source: ");
    if (stamp->source)
        g_string_append(line, stamp->source);
    else
        list_sources(studio->show, line);
    if (stamp->speed > 0)
        g_string_append_printf(line, "  ·  speed %g×", stamp->speed);
    if (studio->show->sea && studio->show->sea->steepness > 0)
        g_string_append(line, "  ·  decorative waves");

    GArray *marks = sketch_stored_marks(studio->sketch);
    const area plate = mark_plate(marks, studio_text(studio, &studio->show->place, line->str, WRAP_EM));
    stamp_plate *made = *loaded = studio_allocate(studio, 1, sizeof *made);
    made->artwork = sketch_store(studio->sketch, marks);
    made->place =
        sheet_moved(studio_place(studio, NULL, (show_spot)SHOW_ANY_SPOT, 0, 2 * plate.right, plate.top), 0,
                    -plate.top / 2);
    sketch_reserve(studio->sketch, (sketch_room){.sheets = 1});
    return true;
}

static void draw_stamp(void *loaded, sketch *sketch, double show_time) {
    (void)show_time;
    const stamp_plate *plate = loaded;
    sketch_stored_sheet(sketch, plate->place, plate->artwork);
}

const annotation_kind stamp_annotation = {load_stamp, draw_stamp};

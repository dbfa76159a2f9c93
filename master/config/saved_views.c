#include "master/config/saved_views.h"

#include "master/config/sidecar.h"
#include "master/config/words.h"

static const config_key view_keys[] = {
    {"name", FIELD(saved_view, name), KEY_TEXT, "what the operator calls it", "stern", true},
    {"camera", FIELD(saved_view, camera), KEY_TEXT, "the show's camera that it starts from", "quay", true},
    {"turn", FIELD(saved_view, glance.turn_deg), KEY_NUMBER, "degrees to the right", "30", .low = -360,
     .high = 360},
    {"tilt", FIELD(saved_view, glance.tilt_deg), KEY_NUMBER, "degrees upwards", "-10", .low = -90,
     .high = 90},
    {"offset", FIELD(saved_view, glance.offset), KEY_NUMBER, "metres forward, left and up from the camera",
     "[20, 0, 5]", .count = 3, .low = -GLANCE_REACH_M, .high = GLANCE_REACH_M},
    {0},
};

static const config_section view_section = {"a view", sizeof(saved_view), .keys = view_keys};

static const config_section views_section = {
    "a file of views", sizeof(saved_views),
    CONFIG_KEYS({"views", FIELD(saved_views, views), KEY_SECTION, "the saved views",
                 "[{name: stern, camera: quay, turn: 30}]", .list = true,
                 .limit = {SAVED_VIEW_LIMIT, "views"}, .section = &view_section})};

config *saved_views_read(const char *path, error *error) {
    return g_file_test(path, G_FILE_TEST_EXISTS) ? config_read(path, &views_section, error)
                                                 : config_parse(path, "{}", 2, &views_section, error);
}

static void append_view(GString *text, const saved_view *view) {
    const glance *glance = &view->glance;
    g_autofree char *name = yaml_text(view->name), *camera = yaml_text(view->camera);
    g_string_append_printf(
        text,
        "  - name: %s\n    camera: %s\n    turn: %.4f\n    tilt: %.4f\n    offset: [%.5f, %.5f, %.5f]\n",
        name, camera, glance->turn_deg, glance->tilt_deg, glance->offset.x, glance->offset.y,
        glance->offset.z);
}

bool saved_views_revise(const char *path, const saved_view *view, error *error) {
    config *config = saved_views_read(path, error);
    if (!config)
        return false;
    const saved_views *file = config_root(config);
    g_autoptr(GString) items = g_string_new(NULL);
    size_t count = view->camera != NULL;
    bool is_placed = !view->camera;
    for (size_t i = 0; i < file->views.count; i++) {
        if (!g_str_equal(file->views.items[i].name, view->name))
            append_view(items, &file->views.items[i]), count++;
        else if (!is_placed)
            append_view(items, view), is_placed = true;
    }
    if (!is_placed)
        append_view(items, view);
    config_free(config);
    if (count > SAVED_VIEW_LIMIT)
        return fail_at(error, path, 0, "it holds the limit of %d views; remove some", SAVED_VIEW_LIMIT);
    g_autofree char *text = g_strconcat("# Written by save-view, which keeps edits but not comments.\nviews:",
                                        count ? "\n" : " []\n", items->str, NULL);
    return sidecar_save(path, text, error);
}

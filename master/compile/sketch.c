#include "master/compile/sketch.h"

#include "common/frame.h"
#include "common/memory.h"

/* The most that the wire format spends on each, besides its records. */
#define SHEET_BYTES 80
#define LINE_BYTES 56
#define VOLUME_BYTES 8
#define STATE_BYTES 128

typedef struct sheet_entry {
    Scene__Sheet sheet;
    Scene__Records records;
    Scene__Vector origin, right, up;
} sheet_entry;

typedef struct line_entry {
    Scene__Line line;
    Scene__Records records;
    Scene__Vector origin;
} line_entry;

/* Marks or points. */
typedef struct stock {
    GArray *stored, *drawn;
    uint32_t named; /* of the stored */
    uint32_t blob;
    Scene__Records *open; /* takes the records drawn from `open_first` on */
    size_t open_first;
} stock;

struct sketch {
    typeset *typeset;
    int atlas;
    sketch_room room;
    stock marks, points;

    pose camera;
    sheet_entry *sheets;
    Scene__Sheet **sheet_list;
    line_entry *lines;
    Scene__Line **line_list;
    size_t sheet_count, line_count, volume_count, plane_count;
    scene_plane planes[SCENE_DRY_PLANE_LIMIT];
    Scene__DryVolume volumes[SCENE_DRY_PLANE_LIMIT], *volume_list[SCENE_DRY_PLANE_LIMIT];
};

sheet_place sheet_facing(dvec3 origin, double unit_deg) {
    const double unit = dvec3_length(origin) * radians(unit_deg), bearing = atan2(origin.y, origin.x);
    const dvec3 right = {sin(bearing), -cos(bearing), 0};
    return (sheet_place){origin, dvec3_scale(right, unit),
                         dvec3_scale(dvec3_cross(right, origin), radians(unit_deg))};
}

sheet_place sheet_moved(sheet_place place, double x, double y) {
    place.origin = dvec3_add(place.origin, dvec3_add(dvec3_scale(place.right, x), dvec3_scale(place.up, y)));
    return place;
}

sketch *sketch_make(void) {
    sketch *sketch = allocate(1, sizeof *sketch);
    sketch->typeset = typeset_make();
    sketch->marks.stored = g_array_new(false, false, sizeof(scene_mark));
    sketch->points.stored = g_array_new(false, false, sizeof(scene_point));
    return sketch;
}

static void stock_clear(stock *stock) {
    g_clear_pointer(&stock->stored, g_array_unref);
    g_clear_pointer(&stock->drawn, g_array_unref);
}

void sketch_free(sketch *sketch) {
    if (!sketch)
        return;
    typeset_free(sketch->typeset);
    stock_clear(&sketch->marks), stock_clear(&sketch->points);
    free(sketch->sheets), free(sketch->sheet_list), free(sketch->lines), free(sketch->line_list);
    free(sketch);
}

typeset *sketch_typeset(sketch *sketch) {
    return sketch->typeset;
}

void sketch_reserve(sketch *sketch, sketch_room room) {
    sketch->room.sheets += room.sheets, sketch->room.marks += room.marks;
    sketch->room.lines += room.lines, sketch->room.points += room.points;
    sketch->room.planes += room.planes, sketch->room.bytes += room.bytes;
}

GArray *sketch_stored_marks(sketch *sketch) {
    return sketch->marks.stored;
}

GArray *sketch_stored_points(sketch *sketch) {
    return sketch->points.stored;
}

stored sketch_store(sketch *sketch, const GArray *marks_or_points) {
    stock *stock = marks_or_points == sketch->marks.stored ? &sketch->marks : &sketch->points;
    const stored run = {stock->named, marks_or_points->len - stock->named};
    stock->named = marks_or_points->len;
    return run;
}

static void stock_close(stock *stock, pack_builder *pack, size_t room) {
    const guint size = g_array_get_element_size(stock->stored);
    if (stock->stored->len)
        stock->blob = pack_add_records(pack, stock->stored->data, (size_t)stock->stored->len * size);
    stock_clear(stock);
    stock->drawn = g_array_sized_new(false, false, size, (guint)room + 1);
}

bool sketch_close(sketch *sketch, pack_builder *pack, size_t instances, error *error) {
    const sketch_room *room = &sketch->room;
    const size_t bytes = STATE_BYTES + room->bytes + instances * sizeof(scene_instance) +
                         room->sheets * SHEET_BYTES + room->marks * sizeof(scene_mark) +
                         room->lines * LINE_BYTES + room->points * sizeof(scene_point) +
                         room->planes * (VOLUME_BYTES + sizeof(scene_plane));
    if (bytes > FRAME_STATE_LIMIT)
        return fail(error, "a frame could take %zu bytes, and the limit is %d", bytes, FRAME_STATE_LIMIT);
    if (!typeset_finish(sketch->typeset, pack, &sketch->atlas, error))
        return false;
    stock_close(&sketch->marks, pack, room->marks);
    stock_close(&sketch->points, pack, room->points);
    sketch->sheets = allocate(room->sheets, sizeof(sheet_entry));
    sketch->sheet_list = allocate(room->sheets, sizeof(Scene__Sheet *));
    sketch->lines = allocate(room->lines, sizeof(line_entry));
    sketch->line_list = allocate(room->lines, sizeof(Scene__Line *));
    return true;
}

void sketch_begin(sketch *sketch, pose camera) {
    sketch->camera = camera;
    sketch->sheet_count = sketch->line_count = sketch->volume_count = sketch->plane_count = 0;
    g_array_set_size(sketch->marks.drawn, 0);
    g_array_set_size(sketch->points.drawn, 0);
}

dvec3 sketch_seen(const sketch *sketch, dvec3 point) {
    return dquat_rotate(dquat_inverse(sketch->camera.rotation), dvec3_sub(point, sketch->camera.position));
}

dvec3 sketch_in_world(const sketch *sketch, dvec3 seen) {
    return pose_apply(sketch->camera, seen);
}

/* Ends the open run of drawn records, and opens `next` unless that is NULL. */
static void stock_turn_to(stock *stock, Scene__Records *next) {
    const size_t size = g_array_get_element_size(stock->drawn);
    if (stock->open) {
        scene__records__init(stock->open);
        stock->open->has_here = true;
        stock->open->here = (ProtobufCBinaryData){(stock->drawn->len - stock->open_first) * size,
                                                  (uint8_t *)stock->drawn->data + stock->open_first * size};
    }
    stock->open = next;
    stock->open_first = stock->drawn->len;
}

static void refer(Scene__Records *records, const stock *stock, stored run) {
    scene__records__init(records);
    records->has_blob = records->has_first = records->has_count = true;
    records->blob = stock->blob, records->first = run.first, records->count = run.count;
}

Scene__Vector sketch_vector(dvec3 from) {
    Scene__Vector vector = SCENE__VECTOR__INIT;
    vector.x = (float)from.x, vector.y = (float)from.y, vector.z = (float)from.z;
    return vector;
}

static Scene__Vector *set_vector(Scene__Vector *vector, dvec3 value) {
    *vector = sketch_vector(value);
    return vector;
}

static Scene__Records *add_sheet(sketch *sketch, sheet_place place) {
    g_assert(sketch->sheet_count < sketch->room.sheets);
    sheet_entry *entry = &sketch->sheets[sketch->sheet_count];
    Scene__Sheet *sheet = sketch->sheet_list[sketch->sheet_count++] = &entry->sheet;
    scene__sheet__init(sheet);
    sheet->origin = set_vector(&entry->origin, dquat_rotate(sketch->camera.rotation, place.origin));
    sheet->right = set_vector(&entry->right, dquat_rotate(sketch->camera.rotation, place.right));
    sheet->up = set_vector(&entry->up, dquat_rotate(sketch->camera.rotation, place.up));
    sheet->has_atlas = sketch->atlas >= 0;
    sheet->atlas = (uint32_t)sketch->atlas;
    return sheet->marks = &entry->records;
}

GArray *sketch_sheet(sketch *sketch, sheet_place place) {
    stock_turn_to(&sketch->marks, add_sheet(sketch, place));
    return sketch->marks.drawn;
}

void sketch_stored_sheet(sketch *sketch, sheet_place place, stored marks) {
    if (marks.count)
        refer(add_sheet(sketch, place), &sketch->marks, marks);
}

void sketch_supplied_sheet(sketch *sketch, sheet_place place, uint32_t key) {
    scene__records__init(add_sheet(sketch, place));
    Scene__Sheet *sheet = sketch->sheet_list[sketch->sheet_count - 1];
    sheet->has_supply = true, sheet->supply = key;
}

void sketch_tint(sketch *sketch, uint32_t colour) {
    Scene__Sheet *sheet = sketch->sheet_list[sketch->sheet_count - 1];
    sheet->has_tint = true, sheet->tint = colour;
}

static Scene__Records *add_line(sketch *sketch, line_style style, dvec3 origin) {
    g_assert(sketch->line_count < sketch->room.lines);
    line_entry *entry = &sketch->lines[sketch->line_count];
    Scene__Line *line = sketch->line_list[sketch->line_count++] = &entry->line;
    scene__line__init(line);
    line->origin = set_vector(&entry->origin, dvec3_sub(origin, sketch->camera.position));
    line->width_m = (float)style.width_m;
    line->least_width_rad = (float)radians(style.least_width_deg);
    return line->points = &entry->records;
}

void sketch_line(sketch *sketch, line_style style) {
    stock_turn_to(&sketch->points, add_line(sketch, style, sketch->camera.position));
}

void sketch_point(sketch *sketch, dvec3 point, uint32_t colour) {
    scene_point record = {.colour = colour_unpack(colour)};
    dvec3_to_floats(dvec3_sub(point, sketch->camera.position), record.position);
    g_array_append_val(sketch->points.drawn, record);
}

void sketch_stored_line(sketch *sketch, line_style style, dvec3 origin, stored points) {
    if (points.count > 1)
        refer(add_line(sketch, style, origin), &sketch->points, points);
}

void sketch_dry_volume(sketch *sketch) {
    Scene__DryVolume *volume = sketch->volume_list[sketch->volume_count] =
        &sketch->volumes[sketch->volume_count];
    sketch->volume_count++;
    scene__dry_volume__init(volume);
    volume->planes.data = (uint8_t *)&sketch->planes[sketch->plane_count];
}

void sketch_dry_plane(sketch *sketch, dvec3 point, dvec3 outwards) {
    g_assert(sketch->plane_count < MIN(sketch->room.planes, SCENE_DRY_PLANE_LIMIT));
    scene_plane *plane = &sketch->planes[sketch->plane_count++];
    dvec3_to_floats(outwards, plane->normal);
    plane->offset = (float)dvec3_dot(outwards, dvec3_sub(point, sketch->camera.position));
    sketch->volumes[sketch->volume_count - 1].planes.len += sizeof *plane;
}

void sketch_end(sketch *sketch, Scene__State *state) {
    g_assert(sketch->marks.drawn->len <= sketch->room.marks &&
             sketch->points.drawn->len <= sketch->room.points);
    stock_turn_to(&sketch->marks, NULL);
    stock_turn_to(&sketch->points, NULL);
    state->n_sheets = sketch->sheet_count, state->sheets = sketch->sheet_list;
    state->n_lines = sketch->line_count, state->lines = sketch->line_list;
    if (state->sea)
        state->sea->n_dry = sketch->volume_count, state->sea->dry = sketch->volume_list;
}

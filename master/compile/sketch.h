/* The lines, sheets and dry volumes of a scene's frames. While loading, users store what never changes and
 * reserve room for the rest. After sketch_close(), each frame is drawn without allocating. */
#pragma once

#include "common/space.h"
#include "master/compile/marks.h"

typedef struct sketch sketch;

/* The most that someone adds to one frame. Stored marks and points take no room. */
typedef struct sketch_room {
    size_t sheets, marks, lines, points, planes;
    size_t bytes; /* of anything else that they put in the state */
} sketch_room;

/* A run of the marks, or of the points, that are stored in the pack. */
typedef struct stored {
    uint32_t first, count;
} stored;

/* Where a sheet's origin lies from the camera, and its units of x and y, in room axes. */
typedef struct sheet_place {
    dvec3 origin, right, up;
} sheet_place;

typedef struct line_style {
    double width_m, least_width_deg;
} line_style;

Scene__Vector sketch_vector(dvec3 from);

/* Upright and square to the eye, with a unit that spans `unit_deg`. */
sheet_place sheet_facing(dvec3 origin, double unit_deg);

/* The same plane, from another origin. */
sheet_place sheet_moved(sheet_place place, double x, double y);

sketch *sketch_make(void);
void sketch_free(sketch *sketch);

typeset *sketch_typeset(sketch *sketch);
void sketch_reserve(sketch *sketch, sketch_room room);

/* Append to these, then have sketch_store() name all that was appended since it was last called. */
GArray *sketch_stored_marks(sketch *sketch);
GArray *sketch_stored_points(sketch *sketch);
stored sketch_store(sketch *sketch, const GArray *marks_or_points);

/* Adds the artwork and its atlas to the pack. Fails if the reserved room and that many instances could
 * outgrow a frame. */
bool sketch_close(sketch *sketch, pack_builder *pack, size_t instances, error *error);

/* Starts a frame. */
void sketch_begin(sketch *sketch, pose camera);

/* A point of the world, in room axes from the camera. */
dvec3 sketch_seen(const sketch *sketch, dvec3 point);

/* The reverse. */
dvec3 sketch_in_world(const sketch *sketch, dvec3 seen);

/* Starts a sheet. It takes the marks that are appended to the result until the next one starts. */
GArray *sketch_sheet(sketch *sketch, sheet_place place);
void sketch_stored_sheet(sketch *sketch, sheet_place place, stored marks);

/* Artwork that comes in one of the frame's supplies. */
void sketch_supplied_sheet(sketch *sketch, sheet_place place, uint32_t key);

/* Multiplies the colours of the sheet that was added last. */
void sketch_tint(sketch *sketch, uint32_t colour);

/* Starts a line, which takes the points that follow. A colour is that of the segment which starts there. */
void sketch_line(sketch *sketch, line_style style);
void sketch_point(sketch *sketch, dvec3 point, uint32_t colour);

/* The stored points count from `origin`, in the world. */
void sketch_stored_line(sketch *sketch, line_style style, dvec3 origin, stored points);

/* Starts a convex dry volume, which lies behind each plane that follows. */
void sketch_dry_volume(sketch *sketch);
void sketch_dry_plane(sketch *sketch, dvec3 point, dvec3 outwards);

/* Points the state, and its sea if it has one, at what was drawn. That lasts until the next frame. */
void sketch_end(sketch *sketch, Scene__State *state);

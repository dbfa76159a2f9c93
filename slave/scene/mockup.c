#include "slave/scene/mockup.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/scene.h"
#include "common/view.h"

#define CELLS 24 /* of the view, each way */
#define RING_M 4.0f
#define TUBE_M 1.2f
#define RANGE_M 18.0f
#define EYE_HEIGHT_M 3.0f
#define VARIED_TIME 1.0 /* the one moment at which the crowd is there */
#define SHAPES (SCENE__SWARM__SHAPE__RING + 1)

static const struct surface {
    Scene__Part__Alpha alpha;
    bool is_textured, flexes;
} surfaces[] = {
    {SCENE__PART__ALPHA__OPAQUE, false, false}, {SCENE__PART__ALPHA__OPAQUE, true, false},
    {SCENE__PART__ALPHA__CUTOUT, true, false},  {SCENE__PART__ALPHA__BLENDED, false, false},
    {SCENE__PART__ALPHA__BLENDED, true, false}, {SCENE__PART__ALPHA__OPAQUE, false, true},
    {SCENE__PART__ALPHA__OPAQUE, true, true},
};

static const scene_extent ring_extent = {
    {-TUBE_M, -RING_M - TUBE_M, -RING_M - TUBE_M}, {TUBE_M, RING_M + TUBE_M, RING_M + TUBE_M}, 0};

static uint32_t add_copy(bundle *bundle, const void *data, size_t size) {
    return bundle_add(bundle, duplicate(data, size), size);
}

static size_t corners_of(uint32_t cells) {
    return (size_t)(cells + 1) * (cells + 1);
}

/* The triangles of a square grid of vertices. */
static uint32_t add_grid(bundle *bundle, uint32_t cells) {
    const size_t count = (size_t)cells * cells;
    uint32_t *indices = allocate(count, 6 * sizeof *indices);
    const uint32_t offsets[] = {0, 1, cells + 2, 0, cells + 2, cells + 1};
    for (uint32_t i = 0; i < 6 * count; i++)
        indices[i] = i / 6 + i / 6 / cells + offsets[i % 6];
    return bundle_add(bundle, indices, count * 6 * sizeof *indices);
}

static View__Map add_even_map(bundle *view, uint32_t texel) {
    View__Map map = VIEW__MAP__INIT;
    map.usual = texel;
    map.blocks = add_copy(view, &(view_block){texel, false}, sizeof(view_block));
    map.details = add_copy(view, "", 0);
    return map;
}

bundle mockup_view(int width, int height, int samples) {
    const float half_width = tanf((float)M_PI / 6), half_height = half_width * (float)height / (float)width;
    view_vertex vertices[(CELLS + 1) * (CELLS + 1)];
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        const size_t row = i / (CELLS + 1);
        const float x = 2.0f * (float)(i % (CELLS + 1)) / CELLS - 1, y = 2.0f * (float)row / CELLS - 1;
        vertices[i] =
            (view_vertex){{x, y}, {1, -x * half_width, y * half_height, 0}, {(1 + x) / 2, (1 - y) / 2}};
    }
    bundle view = {0};
    View__Map scale = add_even_map(&view, (1u << 3 * VIEW_LEVEL_BITS) - 1), lift = add_even_map(&view, 0);
    View__Shade shade = VIEW__SHADE__INIT;
    shade.width = shade.height = 1, shade.scale = &scale, shade.lift = &lift;
    shade.picture_gamma = 2.2f, shade.n_gamma = 3, shade.gamma = (float[]){2.2f, 2.2f, 2.2f};
    View__Tile tile = VIEW__TILE__INIT;
    tile.vertex_count = COUNT_OF(vertices), tile.triangle_count = 2 * CELLS * CELLS;
    tile.n_axes = 9, tile.axes = (float[]){0, -1, 0, 0, 0, 1, 1, 0, 0};
    tile.n_eye_offset = 3, tile.eye_offset = (float[3]){0};
    tile.width = (uint32_t)(width < VIEW_TILE_LIMIT ? width : VIEW_TILE_LIMIT);
    tile.height = (uint32_t)(height < VIEW_TILE_LIMIT ? height : VIEW_TILE_LIMIT);
    View__View message = VIEW__VIEW__INIT;
    message.width = (uint32_t)width, message.height = (uint32_t)height, message.samples = (uint32_t)samples;
    message.shade = &shade, message.pixel_rad = 2 * half_width / (float)width;
    message.n_tiles = 1, message.tiles = (View__Tile *[]){&tile};
    message.vertices = add_copy(&view, vertices, sizeof vertices);
    message.indices = add_grid(&view, CELLS);
    bundle_add_message(&view, &message.base);
    return view;
}

static uint32_t add_ring_vertices(bundle *pack, uint32_t segments) {
    scene_vertex *vertices = allocate(corners_of(segments), sizeof *vertices);
    for (size_t i = 0; i < corners_of(segments); i++) {
        const size_t row = i / (segments + 1);
        const float step = 2 * (float)M_PI / (float)segments;
        const float round = step * (float)row, about = step * (float)(i % (segments + 1));
        const float normal[] = {sinf(about), cosf(about) * cosf(round), cosf(about) * sinf(round)};
        const float middle[] = {0, RING_M * cosf(round), RING_M * sinf(round)};
        vertices[i].colour = (colour){230, 110, 40, 255};
        for (int k = 0; k < 3; k++) {
            vertices[i].position[k] = middle[k] + TUBE_M * normal[k];
            vertices[i].normal[k] = (int8_t)(127 * normal[k]);
        }
    }
    return bundle_add(pack, vertices, corners_of(segments) * sizeof *vertices);
}

static Scene__Texture add_white_texel(bundle *pack, size_t bytes) {
    Scene__Texture texture = SCENE__TEXTURE__INIT;
    texture.width = texture.height = 1;
    texture.texels = add_copy(pack, &(colour){255, 255, 255, 255}, bytes);
    return texture;
}

static Scene__Span add_ring(bundle *pack, uint32_t segments, const struct surface *surface) {
    Scene__Span span = SCENE__SPAN__INIT;
    span.first = pack->count;
    scene_node node = {.index_count = 6 * segments * segments, .next = 1};
    for (int k = 0; k < 3; k++)
        node.low[k] = ring_extent.low[k], node.high[k] = ring_extent.high[k];
    Scene__Part part = SCENE__PART__INIT;
    part.vertices = add_ring_vertices(pack, segments) - span.first;
    part.indices = add_grid(pack, segments) - span.first;
    part.nodes = add_copy(pack, &node, sizeof node) - span.first;
    part.alpha = surface->alpha, part.has_texture = surface->is_textured;
    Scene__Texture texture = add_white_texel(pack, sizeof(colour));
    texture.texels -= span.first;
    Scene__Flex flex = SCENE__FLEX__INIT;
    flex.n_low = flex.n_step = 3;
    flex.low = (float *)ring_extent.low, flex.step = (float[]){1e-5f, 1e-4f, 1e-4f};
    Scene__Model model = SCENE__MODEL__INIT;
    model.n_parts = 1, model.parts = (Scene__Part *[]){&part};
    model.n_textures = 1, model.textures = (Scene__Texture *[]){&texture};
    model.flex = surface->flexes ? &flex : NULL;
    span.count = bundle_add_message(pack, &model.base) + 1 - span.first;
    return span;
}

/* One member, which is drawn as a symbol. */
static Scene__Crowd add_crowd(bundle *pack) {
    Scene__Crowd crowd = SCENE__CROWD__INIT;
    crowd.keys =
        add_copy(pack, &(scene_key){VARIED_TIME, {RANGE_M, 2 * RING_M, 0}, {0, 0, 0, 1}}, sizeof(scene_key));
    crowd.stints = add_copy(pack, &(scene_stint){.key_count = 1}, sizeof(scene_stint));
    crowd.clusters = add_copy(pack, &(scene_cluster){{RANGE_M, 2 * RING_M, 0}, 1, 1}, sizeof(scene_cluster));
    crowd.slices = add_copy(pack, &(uint32_t){1}, sizeof(uint32_t));
    crowd.looks = add_copy(pack, &(scene_look){.colour = {0, 255, 0, 255}}, sizeof(scene_look));
    crowd.slice_s = 1, crowd.symbol_rad = 0.15f;
    return crowd;
}

bundle mockup_pack(uint32_t segments) {
    bundle pack = {0};
    Scene__Span spans[COUNT_OF(surfaces)], *models[COUNT_OF(surfaces)];
    for (size_t i = 0; i < COUNT_OF(surfaces); i++)
        spans[i] = add_ring(&pack, segments, &surfaces[i]), models[i] = &spans[i];
    Scene__Texture atlas = add_white_texel(&pack, 1);
    Scene__Crowd crowd = add_crowd(&pack);
    Scene__Pack index = SCENE__PACK__INIT;
    index.n_crowds = 1, index.crowds = (Scene__Crowd *[]){&crowd};
    index.n_models = COUNT_OF(surfaces), index.models = models;
    index.n_atlases = 1, index.atlases = (Scene__Texture *[]){&atlas};
    bundle_add_message(&pack, &index.base);
    return pack;
}

/* The one shape of the rings that flex, which is a scatter of triangles within their box. */
static void supply_shapes(mockup_frame *into, uint32_t segments) {
    const size_t size = sizeof(scene_extent) + corners_of(segments) * sizeof(scene_texel);
    scene_extent *extent = allocate(size, 1);
    *extent = ring_extent;
    scene_texel *texels = (scene_texel *)(extent + 1);
    for (size_t i = 0; i < corners_of(segments); i++)
        texels[i] = (scene_texel){.levels = {0, (uint16_t)(i * 40503), (uint16_t)(i * i * 25033)}};
    into->shapes = (supply){.data = (uint8_t *)extent, .size = size};
    into->frame.supplies = &into->shapes;
    into->frame.wants.count = into->frame.wants.need_count = 1;
}

static Scene__Vector vector_of(float x, float y, float z) {
    return (Scene__Vector){PROTOBUF_C_MESSAGE_INIT(&scene__vector__descriptor), x, y, z};
}

static Scene__Records records_of(const void *records, size_t size) {
    Scene__Records here = SCENE__RECORDS__INIT;
    here.has_here = true, here.here = (ProtobufCBinaryData){size, (uint8_t *)records};
    return here;
}

/* Lit, unlit and as a ghost; each both in the water and clear of it. */
enum { MANNERS = 3, VARIED_COUNT = COUNT_OF(surfaces) * MANNERS * 2 };

static scene_instance place_ring(size_t index) {
    const size_t manner = index / COUNT_OF(surfaces) % MANNERS;
    return (scene_instance){.position = {RANGE_M, 0, index < VARIED_COUNT / 2 ? -1 : RING_M},
                            .rotation = {0, 0, 0, 1},
                            .colour = {255, 255, 255, manner == 2 ? 128 : 255},
                            .model = (uint16_t)(index % COUNT_OF(surfaces)),
                            .flags = manner == 1 ? SCENE_UNLIT : 0};
}

static void pack_with_artwork(mockup_frame *into, Scene__State state, bool has_artwork) {
    Scene__Vector ahead = vector_of(RANGE_M, 0, 0), right = vector_of(0, -1, 0), up = vector_of(0, 0, 1);
    const colour white = {255, 255, 255, 255};
    const scene_point points[] = {{{0, -RING_M, 0}, white}, {{0, RING_M, 0}, white}};
    const scene_mark marks[] = {
        {{-8 * RANGE_M, -1}, {8 * RANGE_M, 0}, .colour = white, .kind = SCENE_MARK_BOX},
        {{0, 0}, {1, 1}, .texels = {0, 0, 1, 1}, .colour = white, .kind = SCENE_MARK_GLYPH}};
    Scene__Records line_records = records_of(points, sizeof points),
                   sheet_records = records_of(marks, sizeof marks);
    Scene__Line line = SCENE__LINE__INIT;
    line.points = &line_records, line.origin = &ahead, line.width_m = 1;
    Scene__Sheet sheet = SCENE__SHEET__INIT;
    sheet.marks = &sheet_records, sheet.origin = &ahead, sheet.right = &right, sheet.up = &up;
    sheet.has_atlas = true;
    const scene_sprite star = {{0, 2 * RING_M, 0}, 0.05f, {0, 0, 255, 255}};
    Scene__Records star_records = records_of(&star, sizeof star);
    Scene__Swarm swarms[SHAPES], *swarm_list[SHAPES];
    for (Scene__Swarm__Shape shape = 0; shape < SHAPES; shape++) {
        Scene__Swarm *swarm = swarm_list[shape] = &swarms[shape];
        scene__swarm__init(swarm);
        swarm->sprites = &star_records, swarm->shape = shape, swarm->scale = 1;
        swarm->origin = swarm->x = &ahead, swarm->y = &right, swarm->z = &up;
    }
    state.n_swarms = has_artwork ? SHAPES : 0, state.swarms = swarm_list;
    state.n_lines = state.n_sheets = has_artwork;
    state.lines = (Scene__Line *[]){&line}, state.sheets = (Scene__Sheet *[]){&sheet};
    into->frame.state = into->state;
    into->frame.state_size = scene__state__pack(&state, into->state);
}

void mockup_compose(mockup_frame *into, uint32_t segments, mockup_scene scene) {
    into->frame = (frame){.show_time = scene.is_varied ? VARIED_TIME : 0, .camera.rotation = DQUAT_IDENTITY};
    supply_shapes(into, segments);
    Scene__Vector sun = vector_of(-0.64f, 0.48f, 0.6f), ahead = vector_of(RANGE_M, 0, 0);
    Scene__Sky sky = SCENE__SKY__INIT;
    sky.visibility_m = 30000;
    Scene__DryVolume dry = SCENE__DRY_VOLUME__INIT;
    dry.planes = (ProtobufCBinaryData){sizeof(scene_plane), (uint8_t *)&(scene_plane){{0, 0, 1}, -1000}};
    Scene__Sea sea = SCENE__SEA__INIT;
    sea.level = scene.is_submerged ? EYE_HEIGHT_M : -EYE_HEIGHT_M;
    sea.colour = 0x0b3a4cff, sea.clarity_m = 5, sea.wavelength_m = 14, sea.steepness = 1;
    sea.n_dry = scene.has_dry_volume, sea.dry = (Scene__DryVolume *[]){&dry};
    Scene__Shadows shadows = SCENE__SHADOWS__INIT;
    shadows.centre = &ahead, shadows.radius_m = 3 * RING_M;

    scene_instance instances[VARIED_COUNT];
    for (size_t i = 0; i < VARIED_COUNT; i++)
        instances[i] = place_ring(i);
    Scene__State state = SCENE__STATE__INIT;
    Scene__Play plays[COUNT_OF(surfaces)], *play_list[COUNT_OF(surfaces)];
    state.plays = play_list;
    for (uint32_t i = 0; i < COUNT_OF(surfaces); i++) {
        plays[i] = (Scene__Play)SCENE__PLAY__INIT;
        plays[i].model = i, plays[i].frames_per_supply = 1;
        if (surfaces[i].flexes)
            play_list[state.n_plays++] = &plays[i];
    }
    state.sun = &sun;
    state.sky = scene.has_sky ? &sky : NULL;
    state.sea = scene.has_sea ? &sea : NULL;
    state.shadows = scene.has_shadows ? &shadows : NULL;
    state.has_instances = true;
    state.instances =
        (ProtobufCBinaryData){scene.is_varied ? sizeof instances : sizeof *instances, (uint8_t *)instances};
    pack_with_artwork(into, state, scene.is_varied);
}

void mockup_clear(mockup_frame *frame) {
    free((void *)frame->shapes.data);
}

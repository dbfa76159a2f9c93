#include "master/room/outline.h"

#include "common/memory.h"

#define CELLS 128 /* along the picture's longer side */
#define BISECTIONS 10

typedef struct node {
    double at[2];
    bool is_lit;
} node;

typedef struct tracer {
    const rig *rig;
    const rig_channel *channel;
    GArray *strokes;
} tracer;

bool outline_trace(const rig *rig, const rig_channel *channel, double x, double y, dvec3 *point) {
    int size[2];
    rig_picture_size(channel, size);
    return x >= 0 && x <= size[0] && y >= 0 && y <= size[1] &&
           rig_trace(rig, channel, x / size[0], y / size[1], point);
}

static node node_at(const tracer *tracer, double x, double y) {
    return (node){{x, y}, outline_trace(tracer->rig, tracer->channel, x, y, &(dvec3){0})};
}

/* The last lit place between two nodes, of which one is lit. */
static node rim_between(const tracer *tracer, node a, node b) {
    for (int i = 0; i < BISECTIONS; i++) {
        const node middle = node_at(tracer, (a.at[0] + b.at[0]) / 2, (a.at[1] + b.at[1]) / 2);
        *(middle.is_lit == a.is_lit ? &a : &b) = middle;
    }
    return a.is_lit ? a : b;
}

static void add_stroke(const tracer *tracer, node from, node to) {
    const stroke stroke = {{from.at[0], from.at[1]}, {to.at[0], to.at[1]}};
    g_array_append_val(tracer->strokes, stroke);
}

static void add_side(const tracer *tracer, const node *nodes, size_t count, size_t stride) {
    for (size_t i = 0; i < count; i++) {
        const node from = nodes[i * stride], to = nodes[(i + 1) * stride];
        if (from.is_lit || to.is_lit)
            add_stroke(tracer, from.is_lit ? from : rim_between(tracer, from, to),
                       to.is_lit ? to : rim_between(tracer, from, to));
    }
}

/* Marching squares. The corners go round the cell. */
static void add_rim(const tracer *tracer, const node *corners[4]) {
    node crossings[4];
    size_t count = 0;
    for (size_t k = 0; k < 4; k++)
        if (corners[k]->is_lit != corners[(k + 1) % 4]->is_lit)
            crossings[count++] = rim_between(tracer, *corners[k], *corners[(k + 1) % 4]);
    for (size_t k = 0; k + 1 < count; k += 2)
        add_stroke(tracer, crossings[k], crossings[k + 1]);
}

static double cell_pixels(const int size[2]) {
    return fmax((double)MAX(size[0], size[1]) / CELLS, 1);
}

void outline_add_picture(const rig *rig, const rig_channel *channel, GArray *strokes) {
    const tracer tracer = {rig, channel, strokes};
    int size[2];
    rig_picture_size(channel, size);
    const size_t columns = (size_t)ceil(size[0] / cell_pixels(size)),
                 rows = (size_t)ceil(size[1] / cell_pixels(size)), stride = columns + 1;
    g_autofree node *nodes = allocate(stride * (rows + 1), sizeof *nodes);
    for (size_t row = 0; row <= rows; row++)
        for (size_t column = 0; column <= columns; column++) {
            node *here = &nodes[row * stride + column];
            *here = node_at(&tracer, size[0] * (double)column / (double)columns,
                            size[1] * (double)row / (double)rows);
            if (row && column)
                add_rim(&tracer, (const node *[]){here, here - 1, here - stride - 1, here - stride});
        }
    add_side(&tracer, nodes, columns, 1);
    add_side(&tracer, nodes + rows * stride, columns, 1);
    add_side(&tracer, nodes, rows, stride);
    add_side(&tracer, nodes + columns, rows, stride);
}

static stroke side_of(const light_mask *mask, size_t index, const int size[2]) {
    const double *from = mask->corners[index], *to = mask->corners[(index + 1) % mask->corner_count];
    return (stroke){{from[0] * size[0], from[1] * size[1]}, {to[0] * size[0], to[1] * size[1]}};
}

void outline_add_masks(const rig_channel *channel, GArray *strokes) {
    int size[2];
    rig_picture_size(channel, size);
    for (const light_mask *mask = channel->light.masks;
         mask < channel->light.masks + channel->light.mask_count; mask++)
        for (size_t i = 0; i < mask->corner_count; i++) {
            const stroke side = side_of(mask, i, size);
            const double x = side.to[0] - side.from[0], y = side.to[1] - side.from[1];
            const int count = (int)ceil(hypot(x, y) / cell_pixels(size));
            for (int k = 0; k < count; k++) {
                const stroke piece = {
                    {side.from[0] + x * k / count, side.from[1] + y * k / count},
                    {side.from[0] + x * (k + 1) / count, side.from[1] + y * (k + 1) / count}};
                g_array_append_val(strokes, piece);
            }
        }
}

double stroke_distance(const stroke *stroke, double x, double y) {
    const double span_x = stroke->to[0] - stroke->from[0], span_y = stroke->to[1] - stroke->from[1];
    x -= stroke->from[0], y -= stroke->from[1];
    const double share = (x * span_x + y * span_y) / (span_x * span_x + span_y * span_y + 1e-30);
    x -= span_x * CLAMP(share, 0, 1), y -= span_y * CLAMP(share, 0, 1);
    return sqrt(x * x + y * y);
}

static bool is_open_at(const channel_light *light, double across, double down) {
    for (const light_mask *mask = light->masks; mask < light->masks + light->mask_count; mask++) {
        bool is_inside = false;
        for (size_t i = 0, before = mask->corner_count - 1; i < mask->corner_count; before = i++) {
            const double *from = mask->corners[before], *to = mask->corners[i];
            is_inside ^= (from[1] > down) != (to[1] > down) &&
                         across < from[0] + (to[0] - from[0]) * (down - from[1]) / (to[1] - from[1]);
        }
        if (mask->corner_count && is_inside != mask->keeps_inside)
            return false;
    }
    return true;
}

/* By samples, so that two polygons which share a side leave no line between them. */
double outline_openness(const rig_channel *channel, double x, double y) {
    static const double offsets[][2] = {{-0.375, -0.125}, {0.125, -0.375}, {0.375, 0.125}, {-0.125, 0.375}};
    if (!channel->light.mask_count)
        return 1;
    int size[2];
    rig_picture_size(channel, size);
    double open = 0;
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        open += is_open_at(&channel->light, (x + offsets[i][0]) / size[0], (y + offsets[i][1]) / size[1]);
    return open / 4;
}

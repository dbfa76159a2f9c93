#include "master/config/motion.h"

#include "master/config/live.h"

const char *const motion_format_names[] = {"table", "reef3d", "openfoam", "openfast", "moordyn", "tum", NULL};
const char *const motion_axes_names[] = {"z-up", "z-down", "enu", "ned", NULL};
const char *const motion_order_names[] = {"zyx", "xyz", "zxy", "yxz", "yzx", "xzy",   "zxz",
                                          "zyz", "xyx", "xzx", "yxy", "yzy", "small", NULL};
const char *const time_unit_names[] = {"s", "ms", "us", "ns", "min", "h", "days", NULL};
const char *const length_unit_names[] = {"m", "mm", "cm", "km", "ft", "in", NULL};
const char *const angle_unit_names[] = {"degrees", "radians", NULL};

static bool finish_motion(void *fields, error *error) {
    const show_motion *motion = fields;
    if (!live_check_keys(motion, error))
        return false;
    if (key_given(motion, quaternion) && (key_given(motion, attitude) || key_given(motion, heading)))
        return fail_at_key(error, motion, quaternion,
                           "`quaternion` gives the whole rotation; remove it, or `attitude` and `heading`");
    for (size_t i = 0; i < 4; i++)
        if (key_given(motion, quaternion) && !column_is_named(&motion->quaternion[i]))
            return fail_at_key(error, motion, quaternion,
                               "`quaternion` needs all four columns: [w, x, y, z]");
    if (key_given(motion, heading) && column_is_named(&motion->attitude[2]))
        return fail_at_key(error, motion, heading,
                           "`heading` takes the place of yaw; write `attitude: [roll, pitch, ~]`");
    if (key_given(motion, latitude) != key_given(motion, longitude))
        return fail_at(error, motion->place.file, motion->place.line,
                       "`latitude` and `longitude` go together; name both columns");
    if (!key_given(motion, latitude))
        return true;

    if (column_is_named(&motion->position[0]) || column_is_named(&motion->position[1]))
        return fail_at_key(
            error, motion, position,
            "`latitude` and `longitude` take the place of x and y; write `position: [~, ~, z]`");
    if (key_given(motion, froude) || motion->positions == POSITIONS_DISPLACEMENTS)
        return fail_at_key(error, motion, latitude,
                           "latitude and longitude are absolute and at full size; remove `froude` and "
                           "`positions`");
    const bool has_signs =
        key_given(motion, attitude) || key_given(motion, quaternion) || key_given(motion, position);
    return !has_signs || motion->axes == AXES_ENU || motion->axes == AXES_NED ||
           fail_at_key(error, motion, latitude,
                       "the signs of the other columns depend on the axes; add `axes: ned` (z down, pitch "
                       "positive bow up) or `axes: enu` (z up, pitch positive bow down)");
}

static const config_key joint_keys[] = {
    {"column", FIELD(show_joint, column), KEY_COLUMN, "the column of its angle or travel", "boom", true},
    {0},
};

static const config_section joint_section = {"a joint", sizeof(show_joint), joint_keys, .shorthand = true};

static const config_key where_keys[] = {
    {"column", FIELD(show_where, column), KEY_COLUMN, "the column that tells bodies apart", "id", true},
    {"is", FIELD(show_where, is), KEY_TEXT, "what that column holds for this one", "tug", true},
    {0},
};

static const config_section where_section = {"`where`", sizeof(show_where), .keys = where_keys};

#define MOTION(field) FIELD(show_motion, field)

static const config_key motion_keys[] = {
    {"file", MOTION(files), KEY_PATH, "the table to read, or a list of a run's parts", "run.csv",
     .list = true, .limit = {MOTION_FILE_LIMIT, "files"}},
    {"listen", MOTION(listen), KEY_TEXT, "the UDP port that live rows come to, or stdin",
     "\"udp://127.0.0.1:9000\""},
    {"follow", MOTION(follow), KEY_TEXT, "a table that is still being written", "run.csv"},
    {"allow", MOTION(allow), KEY_TEXT, "the addresses that may send", "[10.0.0.7]", .list = true},
    {"columns", MOTION(columns), KEY_TEXT, "names for the cells of live rows", "[t, x, y]", .list = true},
    {"packed", MOTION(packed), KEY_TEXT, "the fields of a binary datagram", "[double t, 3 float]",
     .list = true},
    {"byte_order", MOTION(byte_order), KEY_CHOICE, "the packed fields' byte order", CHOICES("little", "big")},
    {"where", MOTION(where), KEY_SECTION, "which of the live rows are this motion's", "{column: id, is: tug}",
     .section = &where_section},
    {"delay", MOTION(delay_s), KEY_NUMBER, "seconds to play behind the sender, to smooth jitter", "0.05",
     .high = LIVE_DELAY_LIMIT_S},
    {"stale", MOTION(stale_s), KEY_NUMBER, "seconds of silence after which the sender is stale", "0.5",
     .low = 0.01, .high = 1e6},
    {"format", MOTION(format), KEY_CHOICE, "the program that wrote the file", .choices = motion_format_names},
    {"missing", MOTION(missing), KEY_TEXT, "the cells that mean no data", "[NaN, -9999]", .list = true},
    {"may_be_empty", MOTION(may_be_empty), KEY_FLAG, "whether a column may have no data in any row", "true"},
    {"decimal", MOTION(decimal), KEY_CHOICE, "the decimal mark", CHOICES("point", "comma")},
    {"time", MOTION(time), KEY_COLUMN, "the column of times", "time"},
    {"time_unit", MOTION(time_unit), KEY_CHOICE, "the unit of time", .choices = time_unit_names},
    {"time_offset", MOTION(time_offset_s), KEY_NUMBER, "seconds to add to every time", "-12.5"},
    {"gap", MOTION(gap_s), KEY_NUMBER, "the longest step that is not a gap, in seconds", "2", .high = 1e15},
    {"overlap", MOTION(overlap), KEY_CHOICE, "what to do when time goes back",
     CHOICES("refuse", "later", "sort")},
    {"when_missing", MOTION(when_missing), KEY_CHOICE, "whether the picture says that data is missing",
     CHOICES("notice", "hold")},
    {"position", MOTION(position), KEY_COLUMN, "the columns of x, y and z", "[x, y, z]", .count = 3},
    {"latitude", MOTION(latitude), KEY_COLUMN, "the column of degrees north", "lat"},
    {"longitude", MOTION(longitude), KEY_COLUMN, "the column of degrees east", "lon"},
    {"lengths", MOTION(lengths), KEY_CHOICE, "the unit of length", .choices = length_unit_names},
    {"positions", MOTION(positions), KEY_CHOICE, "what positions are measured from",
     CHOICES("absolute", "displacements")},
    {"axes", MOTION(axes), KEY_CHOICE, "the file's axes", .choices = motion_axes_names},
    {"froude", MOTION(froude), KEY_NUMBER, "full size over model size", "68", .low = 1e-4, .high = 1e4},
    {"attitude", MOTION(attitude), KEY_COLUMN, "the columns of roll, pitch and yaw", "[phi, theta, psi]",
     .count = 3},
    {"quaternion", MOTION(quaternion), KEY_COLUMN, "the columns of w, x, y and z", "[qw, qx, qy, qz]",
     .count = 4},
    {"heading", MOTION(heading), KEY_COLUMN, "the column of headings, clockwise from north", "hdg"},
    {"angles", MOTION(angles), KEY_CHOICE, "the unit of angle", .choices = angle_unit_names},
    {"order", MOTION(order), KEY_CHOICE, "the order of rotations", .choices = motion_order_names},
    {"joints", MOTION(joints), KEY_SECTION, "a column for each joint", "{boom: a, stick: b}", .list = true,
     .named = true, .section = &joint_section},
    {0},
};

const config_section motion_section = {"a motion", sizeof(show_motion), motion_keys,
                                       &(show_motion){.froude = 1}, .finish = finish_motion};

GArray *motion_columns(const show_motion *motion) {
    GArray *columns = g_array_new(false, false, sizeof(config_column));
    for (const config_key *key = motion_keys; key->name; key++)
        for (size_t i = 0; key->type == KEY_COLUMN && i < MAX(key->count, 1); i++) {
            const config_column *column = (const config_column *)((const char *)motion + key->offset) + i;
            g_array_append_vals(columns, column, column_is_named(column));
        }
    for (size_t i = 0; i < motion->joints.count; i++)
        g_array_append_val(columns, motion->joints.items[i].column);
    return columns;
}

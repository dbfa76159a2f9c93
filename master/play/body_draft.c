#include "master/play/body_draft.h"

#include "common/memory.h"
#include "master/import/model/urdf.h"
#include "master/import/motion/run_files.h"

#define JOINT_BLANK DRAFT_BLANK "  # its column; or remove the line, and the joint stays at 0"

/* A key that a refusal may ask for. Loading goes on with the stand-in, to find the next. */
typedef struct question {
    const char *key, *stand_in, *choices;
    bool is_of_body;
} question;

static const question questions[] = {
    {"up", "z", "z, as is usual from CAD, or y, as from Blender", true},
    {"time", "1", "the column of times", false},
    {"time_unit", "ns", "s, ms, us, ns, or days for a spreadsheet's dates", false},
    {"decimal", "comma", "comma if 1,234 is a little over one, or point if it is over a thousand", false},
    {"overlap", "sort", "later if the run was restarted, or sort if its rows are out of order", false},
    {"axes", "ned", "ned (z down, pitch positive bow up) or enu (z up, pitch positive bow down)", false},
    {"lengths", "m", "m, mm, cm, km, ft or in", false},
    {"angles", "degrees", "degrees or radians", false},
    {"order", "zyx",
     "zyx for R = Rz·Ry·Rx, as is usual for ships, or xyz for Rx·Ry·Rz; see the solver's manual", false},
};

/* Names that mean one thing wherever they are used. Heel and trim are not here: their signs vary. */
static const struct {
    const char *key;
    size_t count;
    const char *names[4][6];
} usual_columns[] = {
    {"time", 1, {{"time", "t", "timestamp", "datetime", "date_time_utc", "BaseDateTime"}}},
    {"latitude", 1, {{"latitude", "lat"}}},
    {"longitude", 1, {{"longitude", "lon", "lng"}}},
    {"position",
     3,
     {{"x", "surge", "XG", "pos_x", "tx"},
      {"y", "sway", "YG", "pos_y", "ty"},
      {"z", "heave", "ZG", "pos_z", "tz"}}},
    {"quaternion", 4, {{"qw"}, {"qx"}, {"qy"}, {"qz"}}},
    {"attitude", 3, {{"roll", "phi"}, {"pitch", "theta"}, {"yaw", "psi"}}},
    {"heading", 1, {{"heading", "hdg", "true_heading"}}},
};

/* The keys that are left to fill in where the file may hold what no usual name gives. A ship that plays
 * without her heel is a false picture. */
static const struct {
    const char *key, *given_by, *doubtful,
        *choices; /* two regular expressions: on keys, and on column names */
} blanks[] = {
    {"position", " (position|latitude): ", "^(north|east|down|depth|sinkage)",
     "the columns [x, y, z], with ~ for any that it lacks"},
    {"attitude", " (attitude|quaternion|heading): ", "^(heel|list|trim|r[xyz]$|rot_?[xyz])",
     "the columns [roll, pitch, yaw], with ~ for any that it lacks and - before any whose sign is not to "
     "starboard, bow down, to port"},
};

typedef struct writer {
    const body_files *files;
    const char *show_path;
    GString *columns;  /* the lines that say what the file's columns are */
    GString *marks;    /* the cells that refusals took for no data, as the inside of a YAML list */
    GPtrArray *joints; /* of a machine, and NULL otherwise: a line for each that moves by itself */

    bool is_blank[COUNT_OF(blanks)], has_sea, asked[COUNT_OF(questions)];
    const format *format;
} writer;

static const heading *find_usual(const table *table, const char *const names[6]) {
    size_t column;
    for (size_t i = 0; i < 6 && names[i]; i++)
        if (table_find(table, &(config_column){.name = names[i], .file = ""}, &column, &(error){0}))
            return table_heading(table, column);
    return NULL;
}

/* Whether a key that is already written gives what this column would. */
static bool is_covered(const GString *columns, const char *key, size_t part) {
    if (g_str_equal(key, "position"))
        return part < 2 && strstr(columns->str, " latitude: ");
    const bool is_heading = g_str_equal(key, "heading");
    return (is_heading || g_str_equal(key, "attitude")) &&
           (strstr(columns->str, " quaternion: ") ||
            (is_heading && strstr(columns->str, " attitude: ") && !g_str_has_suffix(columns->str, "~]\n")));
}

static bool has_column_like(const table *table, const char *pattern) {
    for (size_t i = 0; i < table_column_count(table); i++)
        if (g_regex_match_simple(pattern, table_heading(table, i)->name, G_REGEX_CASELESS, 0))
            return true;
    return false;
}

/* Whether a part that no usual name gives may be in a column with a doubtful one. */
static bool is_in_doubt(writer *writer, const table *table, const char *key) {
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        if (g_str_equal(blanks[i].key, key))
            return writer->is_blank[i] = has_column_like(table, blanks[i].doubtful);
    return false;
}

static void write_usual_columns(writer *writer, const table *table) {
    bool displaces = false;
    size_t used = 0;
    for (size_t row = 0; row < COUNT_OF(usual_columns); row++) {
        const char *key = usual_columns[row].key;
        const size_t count = usual_columns[row].count;
        g_autoptr(GString) list = g_string_new(NULL);
        size_t found = 0;
        for (size_t part = 0; part < count; part++) {
            const heading *heading = is_covered(writer->columns, key, part)
                                         ? NULL
                                         : find_usual(table, usual_columns[row].names[part]);
            g_autofree char *name = heading ? yaml_text(heading->title) : g_strdup("~");
            g_string_append_printf(list, "%s%s", part ? ", " : "", name);
            found += heading != NULL;
            displaces |= heading && g_str_equal(key, "position") &&
                         g_str_equal(heading->name_key, usual_columns[row].names[part][1]);
        }
        if (found < count && (is_in_doubt(writer, table, key) || found == 0 || count == 4))
            continue;
        g_string_append_printf(writer->columns, count > 1 ? "      %s: [%s]\n" : "      %s: %s\n", key,
                               list->str);
        used += found;
    }
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        writer->is_blank[i] |= !writer->joints && used < table_column_count(table) &&
                               !g_regex_match_simple(blanks[i].given_by, writer->columns->str, 0, 0);
    if (displaces && !strstr(writer->columns->str, " latitude: "))
        g_string_append(writer->columns, "      positions: displacements\n");
}

static void list_columns(writer *writer, const table *table) {
    g_autoptr(GString) list = g_string_new("      # Its columns:");
    for (size_t i = 0; i < MIN(table_column_count(table), 40); i++) {
        const char *title = table_heading(table, i)->title;
        g_autofree char *name = yaml_text(title);
        g_string_append_printf(list, "%s %zu%s%s", i ? (i % 8 ? "," : ",\n      #  ") : "", i + 1,
                               *title ? " " : "", *title ? name : "");
    }
    g_string_append(list, table_column_count(table) > 40 ? ", ...\n" : "\n");
    g_string_prepend(writer->columns, list->str);
}

/* A joint takes the column of its own name. */
static bool list_joints(writer *writer, const table *table, intake *intake, error *error) {
    const show_body keys = {
        .place = {.file = writer->files->model}, .model = writer->files->model, .scale = 1};
    linkage linkage;
    const bool is_read = linkage_read(&linkage, &keys, intake, error);
    for (guint i = 0; is_read && i < linkage.links->len; i++) {
        const linkage_link *link = linkage_at(&linkage, i);
        if (link->kind == JOINT_FIXED || link->leader != NO_LINK)
            continue;
        const heading *heading = find_usual(table, (const char *const[6]){link->joint});
        g_autofree char *joint = yaml_text(link->joint), *column = heading ? yaml_text(heading->title) : NULL;
        g_ptr_array_add(writer->joints, g_strdup_printf("%s: %s", joint, column ? column : JOINT_BLANK));
    }
    linkage_clear(&linkage);
    return is_read;
}

static bool study_motion(writer *writer, error *error) {
    const char *path = writer->files->motion;
    const char *const hints[] = {"time", "t", "timestamp", "x", "roll", "phi", "lat", "latitude", NULL};
    const show_motion keys = {
        .place = {.file = path}, .files = {(char *const *)&path, 1}, .format = FORMAT_OPENFOAM};
    intake ignored = intake_make();
    g_autoptr(GPtrArray) paths = run_files(&keys, &ignored, error);
    table *table = paths ? table_open(paths->pdata[0], &(table_options){.hints = hints}, error) : NULL;
    const bool is_read = table && (!writer->joints || list_joints(writer, table, &ignored, error));
    intake_clear(&ignored);
    if (!is_read) {
        g_clear_pointer(&table, table_free);
        return false;
    }

    writer->format = format_recognise(table);
    if (writer->format) {
        g_string_printf(writer->columns, "      format: %s\n", motion_format_names[writer->format->id]);
    } else {
        write_usual_columns(writer, table);
        list_columns(writer, table);
    }
    table_free(table);
    return true;
}

static void write_questions(const writer *writer, GString *text, bool of_body, bool as_trial) {
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (writer->asked[i] && questions[i].is_of_body == of_body)
            g_string_append_printf(text, "%s%s: %s  # %s\n", of_body ? "    " : "      ", questions[i].key,
                                   as_trial ? questions[i].stand_in : DRAFT_BLANK, questions[i].choices);
}

static void write_joints(const writer *writer, GString *text, bool as_trial) {
    for (guint i = 0; writer->joints && i < writer->joints->len; i++) {
        const char *line = writer->joints->pdata[i];
        const bool stands_in = as_trial && g_str_has_suffix(line, JOINT_BLANK);
        g_string_append_printf(text, "%s        %.*s%s\n", i ? "" : "      joints:\n",
                               (int)(strlen(line) - (stands_in ? strlen(JOINT_BLANK) : 0)), line,
                               stands_in ? "1" : "");
    }
}

static void write_wires(const writer *writer, GString *text) {
    for (char *const *line = writer->files->lines; *line; line++) {
        g_autofree char *path = draft_path(*line, writer->show_path);
        g_string_append_printf(text, "%s  - nodes: {file: %s, format: moordyn}\n",
                               line == writer->files->lines ? "wires:\n" : "", path);
    }
}

/* A trial has the same lines as the result, so that messages about it point to the right one. */
static char *write_show(const writer *writer, bool as_trial) {
    const char *name = writer->joints ? "machine" : "ship";
    g_autofree char *model = draft_path(writer->files->model, writer->show_path);
    g_autofree char *motion = draft_path(writer->files->motion, writer->show_path);
    GString *text = g_string_new("# `cyclorama check` on this show reports how its files were understood.\n"
                                 "# Units are metres, seconds and degrees. X is forward, Y left and Z up.\n"
                                 "sky: {}\n");
    g_string_append(
        text, writer->joints ? "ground: {level: 0}  # change it if the machine does not stand at Z = 0\n"
              : writer->has_sea
                  ? "sea: {level: 0}  # the Z of still water in the motion; change it if it is not 0\n"
                  : "# sea: {level: Z}  # for a sea, give the Z of still water; at 0 the hull would be "
                    "in the air\n");
    g_string_append_printf(text, "bodies:\n  - name: %s\n    model: %s\n", name, model);
    write_questions(writer, text, true, as_trial);
    g_string_append_printf(
        text,
        "    # %s\n"
        "    # pivot: [X, Y, Z]  # the model's point that the motion describes, if not %s\n"
        "    motion:\n      file: %s\n%s",
        writer->joints ? "up: z  # if its glTF meshes have Z up, and not Y"
                       : "units: mm  # if the model is not in metres",
        writer->format && writer->format->starts_in_place ? "its first position" : "its origin", motion,
        writer->columns->str);
    write_joints(writer, text, as_trial);
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        if (writer->is_blank[i])
            g_string_append_printf(text, "      %s%s: " DRAFT_BLANK "  # %s\n", as_trial ? "# " : "",
                                   blanks[i].key, blanks[i].choices);
    write_questions(writer, text, false, as_trial);
    if (writer->marks->len)
        g_string_append_printf(text, "      missing: %s  # [%s], if that is how the file says no data\n",
                               as_trial ? phrase_of("[%s]", writer->marks->str).text : DRAFT_BLANK,
                               writer->marks->str);
    if (!writer->format)
        g_string_append(
            text, "      # axes: z-down  # if the file's y is to starboard and its z down; or ned, or enu\n");
    if (!writer->joints)
        g_string_append(text, "      # froude: 68  # plays a 1:68 model test at full size\n");
    write_wires(writer, text);
    g_string_append_printf(text,
                           "# hud: {}  # a readout of the time, and of heel, trim, heading and speed\n"
                           "cameras:  # with no `position`, each is framed for the rig in use\n"
                           "  - {name: overview}  # the whole run\n"
                           "  - {name: follow, follow: %s}\n"
                           "  - {name: orbit, orbit: %s}\n"
                           "  - {name: aboard, aboard: %s}\n",
                           name, name, name);
    return g_string_free(text, false);
}

/* Only plain words and numbers, since they go into the show. */
static bool ask_about_mark(writer *writer, const error *refusal) {
    enum { MARKS_LENGTH_LIMIT = 60 };
    g_auto(GStrv) parts = g_regex_split_simple("`missing: \\[('[-+#*/.?\\w]+'|[-+.\\de]+)\\]`",
                                               refusal->message, G_REGEX_RAW, 0);
    if (!parts[0] || !parts[1] || writer->marks->len > MARKS_LENGTH_LIMIT)
        return false;
    g_string_append_printf(writer->marks, "%s%s", writer->marks->len ? ", " : "", parts[1]);
    return true;
}

/* Every refusal of something ambiguous names the key to set. */
static bool ask_next(writer *writer, const error *refusal) {
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (!writer->asked[i] && strstr(refusal->message, phrase_of("`%s:", questions[i].key).text))
            return writer->asked[i] = true;
    return ask_about_mark(writer, refusal);
}

static bool is_in_air(const cast *cast) {
    return body_lowest_z(cast->bodies, cast->start) >= 0;
}

static bool try_until_it_loads(writer *writer, script *script, error *error) {
    for (;;) {
        g_autofree char *text = write_show(writer, true);
        if (draft_try(script, text, writer->show_path, error)) {
            if (!writer->has_sea || writer->is_blank[0] || !is_in_air(&script->cast))
                return true;
            writer->has_sea = false;
        } else if (!ask_next(writer, error)) {
            return false;
        }
        script_clear(script);
    }
}

static void note_blanks(draft *draft, const char *show_path, const cast *cast) {
    g_auto(GStrv) lines = g_strsplit(draft->text, "\n", -1);
    draft->plays = true;
    for (guint i = 0; lines[i]; i++) {
        const char *line = g_strchug(lines[i]), *blank = strstr(line, ": " DRAFT_BLANK "  # ");
        if (blank)
            g_ptr_array_add(draft->notes, g_strdup_printf("%s:%u: fill in `%.*s`: %s", show_path, i + 1,
                                                          (int)(blank - line), line, strchr(blank, '#') + 2));
        else if (g_str_has_prefix(line, "# sea:"))
            g_ptr_array_add(draft->notes,
                            g_strdup_printf("%s:%u: there is no sea yet, since the files do not give its "
                                            "`level`; the keel starts at Z = %.3g",
                                            show_path, i + 1, body_lowest_z(cast->bodies, cast->start)));
        draft->plays &= !blank;
    }
}

bool body_draft_write(draft *draft, const body_files *files, const char *show_path, error *error) {
    g_autoptr(GString) columns = g_string_new(NULL), marks = g_string_new(NULL);
    g_autoptr(GPtrArray) joints = g_ptr_array_new_with_free_func(g_free);
    const bool is_machine = urdf_is_named(files->model);
    writer writer = {files, show_path, columns, marks, is_machine ? joints : NULL, .has_sea = !is_machine};
    if (!study_motion(&writer, error))
        return false;

    script script;
    const bool done = try_until_it_loads(&writer, &script, error);
    if (done) {
        draft->text = write_show(&writer, false);
        note_blanks(draft, draft_name(show_path), &script.cast);
        if (draft->plays)
            draft_note_warnings(draft, &script.intake);
    }
    script_clear(&script);
    return done;
}

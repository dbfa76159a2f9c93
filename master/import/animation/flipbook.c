/* A numbered sequence of model files, one for each frame. */
#include <zlib.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/order.h"
#include "master/config/words.h"
#include "master/import/animation/footage.h"
#include "master/import/animation/puppet.h"

#define PATTERN "^(.*)%([0-9]*)d([^/]*)$"
#define NORMAL_SAMPLES 4 /* after the first frame */
#define FNV_PRIME 0x100000001b3
#define PROGRESS_NS (5 * NS_PER_S)

typedef struct page {
    guint64 number;
    char *path;
} page;

/* What must not change from file to file. */
typedef struct outline {
    size_t vertex_count, face_count;
    guint64 faces, colours; /* checksums */
} outline;

typedef struct flipbook {
    GArray *pages;
    footage *footage;
    outline first;
    bool colours_change;
    int64_t told_ns;
} flipbook;

bool flipbook_is_pattern(const char *path) {
    return g_regex_match_simple(PATTERN, path, G_REGEX_RAW, 0) && !g_file_test(path, G_FILE_TEST_EXISTS);
}

static page *page_at(const flipbook *book, size_t frame) {
    return &g_array_index(book->pages, page, frame);
}

static int by_number(const void *a, const void *b) {
    const guint64 left = ((const page *)a)->number, right = ((const page *)b)->number;
    return ORDER_OF(left, right);
}

/* With the wrong count of digits, a pattern still fits the files from 10 or 100 on. */
static bool list_pages(flipbook *book, const char *pattern, error *error) {
    g_auto(GStrv) parts = g_regex_split_simple(PATTERN, pattern, G_REGEX_RAW, 0);
    const char *lead = parts[1], *name = strrchr(lead, '/') ? strrchr(lead, '/') + 1 : lead;
    const int width = (int)MIN(g_ascii_strtoull(parts[2], NULL, 10), 20);
    g_autofree char *folder = name == lead ? g_strdup(".") : g_strndup(lead, (size_t)(name - lead));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *misfit = NULL;
    guint64 misfit_number = G_MAXUINT64;
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        if (!g_str_has_prefix(entry, name))
            continue;
        const char *digits = entry + strlen(name);
        const size_t digit_count = strspn(digits, "0123456789");
        page page = {.number = g_ascii_strtoull(digits, NULL, 10)};
        g_autofree char *path =
            g_strdup_printf("%s%0*" G_GUINT64_FORMAT "%s", lead, width, page.number, parts[3]);
        if (g_str_equal(path + (name - lead), entry)) {
            page.path = g_steal_pointer(&path);
            g_array_append_val(book->pages, page);
        } else if (digit_count && g_str_equal(digits + digit_count, parts[3]) &&
                   page.number < misfit_number) {
            g_free(misfit);
            misfit = g_strdup(entry), misfit_number = page.number;
        }
    }
    g_array_sort(book->pages, by_number);
    if (!misfit || (book->pages->len && misfit_number >= page_at(book, 0)->number))
        return true;
    const size_t digit_count = strspn(misfit + strlen(name), "0123456789");
    return fail(error, "%s does not fit %s, which has another count of digits; write %s%%%sd%s", pattern,
                misfit, lead, digit_count > 1 ? phrase_of("0%zu", digit_count).text : "", parts[3]);
}

/* Solvers often write every tenth step. An uneven one would play at the wrong pace. */
static bool check_steps(const flipbook *book, const char *pattern, error *error) {
    const size_t count = book->pages->len;
    if (!count || count > CLIP_FRAME_LIMIT)
        return fail(error,
                    "%s fits %zu files; check the folder and the count of digits, and keep to %d frames",
                    pattern, count, CLIP_FRAME_LIMIT);
    guint64 step = G_MAXUINT64;
    for (size_t i = 1; i < count; i++)
        step = MIN(step, page_at(book, i)->number - page_at(book, i - 1)->number);
    for (size_t i = 1; i < count; i++)
        if (page_at(book, i)->number - page_at(book, i - 1)->number != step)
            return fail(error,
                        "%s follows %s, so frame %" G_GUINT64_FORMAT
                        " is missing; restore it, or number the files evenly",
                        page_at(book, i)->path, page_at(book, i - 1)->path,
                        page_at(book, i - 1)->number + step);
    return true;
}

/* assimp gives each corner of an OBJ a vertex of its own, so only the text tells how they are joined. */
static uLong checksum_obj_faces(GBytes *text) {
    gsize size;
    const char *at = g_bytes_get_data(text, &size), *end = at + size;
    uLong checksum = 0;
    for (const char *stop; at < end; at = stop + 1) {
        stop = memchr(at, '\n', (size_t)(end - at));
        stop = stop ? stop : end;
        for (const char *word = at + 1; *at == 'f' && word < stop; word++) {
            if (!g_ascii_isspace(word[-1]) || g_ascii_isspace(*word))
                continue;
            const char *digit = word;
            while (digit < stop && (g_ascii_isdigit(*digit) || *digit == '-'))
                digit++;
            checksum = crc32_z(checksum + 1, (const Bytef *)word, (size_t)(digit - word));
        }
    }
    return checksum;
}

static outline outline_of(const puppet *puppet) {
    model_scene *scene = puppet->scene;
    outline outline = {.vertex_count = puppet->vertex_count};
    if (g_str_equal(scene->format->extension, ".obj"))
        outline.faces = checksum_obj_faces(model_io_read(&scene->io, scene->name));
    FOR_EACH_PIECE (piece, puppet) {
        const struct aiMesh *mesh = piece->mesh;
        outline.face_count += mesh->mNumFaces;
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
            for (unsigned k = 0; k < face->mNumIndices; k++)
                outline.faces = (outline.faces ^ (2 * (guint64)face->mIndices[k] + !k)) * FNV_PRIME;
        if (mesh->mColors[0])
            outline.colours = crc32_z(outline.colours, (const Bytef *)mesh->mColors[0],
                                      mesh->mNumVertices * sizeof **mesh->mColors);
    }
    return outline;
}

static bool fail_for_change(const flipbook *book, size_t frame, const char *how, error *error) {
    return fail(error,
                "%s: its topology differs from that of %s (%s); export every frame from one mesh, with no "
                "remeshing or reordering",
                page_at(book, frame)->path, page_at(book, 0)->path, how);
}

static bool fail_for_topology(void *source, size_t frame, error *error) {
    return fail_for_change(source, frame, "its faces join other vertices", error);
}

static bool check_outline(flipbook *book, size_t frame, outline now, error *error) {
    const outline first = book->first = frame ? book->first : now;
    if (now.face_count != first.face_count)
        return fail_for_change(book, frame,
                               phrase_of("%zu faces, not %zu", now.face_count, first.face_count).text, error);
    if (now.vertex_count != book->footage->vertex_count)
        return fail_for_change(
            book, frame,
            phrase_of("%zu vertices, not %zu", now.vertex_count, book->footage->vertex_count).text, error);
    if (now.colours != first.colours && !book->colours_change)
        g_ptr_array_add(book->footage->file.warnings,
                        g_strdup_printf("its colours change in %s, but only positions are animated; every "
                                        "frame has the first one's colours",
                                        page_at(book, frame)->path));
    book->colours_change |= now.colours != first.colours;
    return now.faces == first.faces || fail_for_topology(book, frame, error);
}

/* A plate that starts flat shows only later which of its edges are hard. */
static void sample_normals(const flipbook *book, size_t frame, const puppet *puppet) {
    const size_t last = book->pages->len - 1;
    if (!frame || frame * NORMAL_SAMPLES / last == (frame - 1) * NORMAL_SAMPLES / last ||
        !puppet->scene->format->normals_trusted)
        return;
    float(*normals)[3] = NULL;
    size_t first = 0;
    FOR_EACH_PIECE (piece, puppet) {
        const struct aiMesh *mesh = piece->mesh;
        if (mesh->mNormals) {
            normals = normals ? normals : allocate(puppet->vertex_count, sizeof *normals);
            memcpy(normals + first, mesh->mNormals, mesh->mNumVertices * sizeof *normals);
        }
        first += mesh->mNumVertices;
    }
    if (normals)
        g_ptr_array_add(book->footage->later_normals, normals);
}

/* Faces stay whole, since how a bent quadrilateral is cut depends on its shape. */
static bool read_page(void *source, size_t frame, float (*vertices)[3], error *error) {
    flipbook *book = source;
    if (clock_now_ns() > book->told_ns + PROGRESS_NS) {
        log_line("%s: reading file %zu of %u", page_at(book, frame)->path, frame + 1, book->pages->len);
        book->told_ns = clock_now_ns();
    }
    model_file file;
    model_file_init(&file);
    model_scene scene;
    bool done = model_scene_open(&scene, page_at(book, frame)->path, false, file.sources, error);
    if (done) {
        scene.frame.unit_m = book->footage->unit_m;
        puppet puppet = puppet_make(&scene);
        if ((done = check_outline(book, frame, outline_of(&puppet), error))) {
            puppet_pose(&puppet, 0, book->footage->file.facts.centre, vertices);
            sample_normals(book, frame, &puppet);
        }
        puppet_clear(&puppet);
    }
    model_scene_close(&scene);
    model_file_clear(&file);
    return done;
}

static void free_book(void *source) {
    flipbook *book = source;
    for (size_t i = 0; i < book->pages->len; i++)
        g_free(page_at(book, i)->path);
    g_array_unref(book->pages);
    free(book);
}

bool flipbook_open(footage *footage, const clip_request *request, error *error) {
    flipbook *book = duplicate(
        &(flipbook){g_array_new(false, false, sizeof(page)), .footage = footage, .told_ns = clock_now_ns()},
        sizeof *book);
    footage->frames = (frame_reader){read_page, free_book, book};
    footage->is_read_once = true;
    if (request->keys->name)
        return fail(error, "%s is a sequence, which is one animation; leave out its name", request->path);
    if (!list_pages(book, request->path, error) || !check_steps(book, request->path, error))
        return false;
    footage->timing.frame_count = book->pages->len;
    footage->account = g_strdup_printf("the files from %s to %s", page_at(book, 0)->path,
                                       page_at(book, book->pages->len - 1)->path);
    model_scene scene;
    const bool done = footage_read_model(footage, &scene, page_at(book, 0)->path, request->unit_m, error);
    footage->fail_for_topology =
        done && g_str_equal(scene.format->extension, ".stl") ? fail_for_topology : NULL;
    model_scene_close(&scene);
    return done;
}

/* VESA's MPCDI: a zip archive whose XML lists buffers, the regions of each, and a set of files for each
 * region. In the 2d profile a region is a rectangle of its buffer's picture; in 3d it has a frustum. */
#include "master/config/words.h"
#include "master/import/calibration/archive.h"
#include "master/import/calibration/png_map.h"
#include "master/import/calibration/readers.h"
#include "master/import/motion/rotation.h"
#include "master/import/xml.h"

#define XML_SIZE_LIMIT ((size_t)4 << 20)
#define NUMBER_LIMIT 1e6
#define ANGLE_LIMIT_DEG 89

typedef struct mpcdi {
    const warp_reading *reading;
    const archive *archive;
    size_t xml_index;
    char *xml_name;
    const xmlNode *root, *buffer, *region, *fileset;
    error *error;
} mpcdi;

#define fail_at_element(mpcdi, node, ...)                                                                    \
    fail_at((mpcdi)->error, (mpcdi)->xml_name, xmlGetLineNo(node), __VA_ARGS__)

static void lower_name(xmlNode *node) {
    g_autofree char *lower = g_ascii_strdown((const char *)node->name, -1);
    if (!g_str_equal(lower, node->name))
        xmlNodeSetName(node, (const xmlChar *)lower);
}

/* Producers write xSize, xsize and Xsize. libxml2 limits the depth. */
static void lower_names(xmlNode *element) {
    lower_name(element);
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        lower_name((xmlNode *)attribute);
    for (xmlNode *child = xmlFirstElementChild(element); child; child = xmlNextElementSibling(child))
        lower_names(child);
}

/* An attribute's text or a child's, without blanks round it; "" for none. */
static phrase text_in(const xmlNode *node, const char *name) {
    const char *text = xml_attribute(node, name);
    const xmlNode *child = xml_child(node, name);
    for (const xmlNode *part = child ? child->children : NULL; part && !text; part = part->next)
        if ((part->type == XML_TEXT_NODE || part->type == XML_CDATA_SECTION_NODE) && !xmlIsBlankNode(part))
            text = (const char *)part->content;
    phrase found = phrase_of("%s", text ? text : "");
    g_strstrip(found.text);
    return found;
}

static bool says(const xmlNode *node, const char *name, const char *word) {
    return g_ascii_strcasecmp(text_in(node, name).text, word) == 0;
}

static bool read_numbers(const mpcdi *mpcdi, const xmlNode *node, const char *const *names, double *numbers) {
    for (; *names; names++, numbers++) {
        g_autofree char *lower = g_ascii_strdown(*names, -1);
        phrase text = text_in(node, lower);
        if (!number_from_text(g_strdelimit(text.text, ",", '.'), numbers) || fabs(*numbers) > NUMBER_LIMIT)
            return fail_at_element(mpcdi, xml_child(node, lower) ? xml_child(node, lower) : node,
                                   "`%s` of <%s> is %s; write a plain number", *names, node->name,
                                   *text.text ? quoted(text.text).text : "missing");
    }
    return true;
}

#define NAMES(...) ((const char *[]){__VA_ARGS__, NULL})

/* The standard's name is mpcdi.xml, but real archives use others, and some were zipped in a folder. */
static bool find_xml(mpcdi *mpcdi) {
    const char *const *names = archive_names(mpcdi->archive);
    size_t found[2] = {0}, counts[2] = {0}; /* of any name, and of the standard's */
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *lower = g_ascii_strdown(names[i], -1), *base = g_path_get_basename(lower);
        const bool is_standard = g_str_equal(base, "mpcdi.xml");
        if (g_str_has_suffix(base, ".xml") && *base != '.')
            found[is_standard] = i, counts[is_standard]++;
    }
    const char *path = mpcdi->reading->keys->file;
    if (counts[counts[1] > 0] != 1)
        return fail_at(mpcdi->error, path, 0,
                       "the archive holds %zu XML files; it needs one, named mpcdi.xml",
                       counts[0] + counts[1]);
    mpcdi->xml_index = found[counts[1]];
    mpcdi->xml_name = g_strdup_printf("%s/%s", path, names[mpcdi->xml_index]);
    return true;
}

static bool check_kind(const mpcdi *mpcdi) {
    const xmlNode *root = mpcdi->root;
    if (!g_str_equal(root->name, "mpcdi"))
        return fail_at_element(mpcdi, root,
                               "this is no MPCDI file, whose XML starts with <MPCDI>; name another");
    if (!says(root, "profile", "2d") && !says(root, "profile", "3d"))
        return fail_at_element(mpcdi, root, "the profile %s is not supported; export it as 2d or 3d",
                               quoted(text_in(root, "profile").text).text);
    return g_ascii_strtod(text_in(root, "version").text, NULL) < 3 ||
           fail_at_element(mpcdi, root, "version %s is not supported; export it as 1.0 or 2.0",
                           quoted(text_in(root, "version").text).text);
}

static bool find_region(mpcdi *mpcdi) {
    const warp_keys *keys = mpcdi->reading->keys;
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, g_free, true);
    FOR_EACH_ELEMENT (buffer, xml_child(mpcdi->root, "display"), "buffer") {
        FOR_EACH_ELEMENT (region, buffer, "region") {
            const phrase id = text_in(region, "id");
            if (g_ptr_array_find_with_equal_func(ids, id.text, g_str_equal, NULL))
                return fail_at_element(mpcdi, region, "two regions have the id %s; give each its own",
                                       quoted(id.text).text);
            if (ids->len == ARCHIVE_ENTRY_LIMIT)
                return fail_at_element(mpcdi, region, "more regions than the limit of %d",
                                       ARCHIVE_ENTRY_LIMIT);
            g_ptr_array_add(ids, g_strdup(id.text));
            if (!keys->region || g_str_equal(keys->region, id.text))
                mpcdi->buffer = buffer, mpcdi->region = region;
        }
    }
    const char *const *names = (const char *const *)ids->pdata;
    if (!ids->len)
        return fail_at_element(mpcdi, mpcdi->root,
                               "<display> has no <buffer> with a <region>; export it again");
    if (!keys->region && ids->len > 1)
        return fail_at_key(mpcdi->error, keys, file, "%s has %u regions; add `region:` to `warp`, with %s",
                           keys->file, ids->len, alternatives(names).text);
    return mpcdi->region || fail_at_key(mpcdi->error, keys, region, "%s has no region %s; %s", keys->file,
                                        quoted(keys->region).text, suggest(keys->region, names).text);
}

/* Where other regions have files, one without any has lost them to a slip in its id. */
static bool find_fileset(mpcdi *mpcdi) {
    const phrase id = text_in(mpcdi->region, "id");
    const xmlNode *files = xml_child(mpcdi->root, "files");
    FOR_EACH_ELEMENT (fileset, files, "fileset") {
        if (!g_str_equal(text_in(fileset, "region").text, id.text))
            continue;
        if (mpcdi->fileset)
            return fail_at_element(mpcdi, fileset, "the region %s has two filesets; remove one",
                                   quoted(id.text).text);
        mpcdi->fileset = fileset;
    }
    return mpcdi->fileset || !xml_child(files, "fileset") ||
           fail_at_element(mpcdi, files, "no <fileset> is for the region %s; export it again",
                           quoted(id.text).text);
}

/* Yaw is to the right, then pitch is up, then roll lowers the right side. */
static bool read_frustum(const mpcdi *mpcdi) {
    const xmlNode *frustum = xml_child(mpcdi->region, "frustum");
    if (!frustum)
        return fail_at_element(mpcdi, mpcdi->region,
                               "a region of the 3d profile needs a <frustum>; export it again");
    double turns[3] = {0}, edges[4] = {0};
    if (!read_numbers(mpcdi, frustum, NAMES("yaw", "pitch", "roll"), turns) ||
        !read_numbers(mpcdi, frustum, NAMES("leftAngle", "rightAngle", "downAngle", "upAngle"), edges))
        return false;
    for (const double *pair = edges; pair < edges + 4; pair += 2)
        if (pair[1] - pair[0] < 0.01 || pair[0] < -ANGLE_LIMIT_DEG || pair[1] > ANGLE_LIMIT_DEG)
            return fail_at_element(
                mpcdi, frustum,
                "the frustum runs from %g° to %g°; its angles must grow from left to right and "
                "from down to up, within ±%d°, so left and down are usually negative",
                pair[0], pair[1], ANGLE_LIMIT_DEG);
    mpcdi->reading->result->has_lens = true;
    mpcdi->reading->result->lens =
        (rig_lens){{.rotation = rotation_from_attitude((dvec3){turns[2], -turns[1], -turns[0]})},
                   tan(radians(edges[0])),
                   tan(radians(edges[1])),
                   tan(radians(edges[2])),
                   tan(radians(edges[3]))};
    warp_tell(
        mpcdi->reading, "frustum",
        "towards azimuth %.6g°, elevation %.6g°, rolled %.6g° clockwise; %.6g° to %.6g° across, %.6g° to "
        "%.6g° up",
        remainder(turns[0], 360), turns[1], turns[2], edges[0], edges[1], edges[2], edges[3]);
    return true;
}

static bool read_rectangle(const mpcdi *mpcdi, rig_part *part) {
    double box[4] = {0};
    if (!read_numbers(mpcdi, mpcdi->region, NAMES("x", "y", "xSize", "ySize"), box))
        return false;
    if (fmin(box[2], box[3]) < 1e-4 || fmax(fmax(fabs(box[0]), fabs(box[1])), fmax(box[2], box[3])) > 2)
        return fail_at_element(
            mpcdi, mpcdi->region,
            "the region is empty or far outside its buffer; write x, y, xSize and ySize as "
            "fractions, from 0 to 1");
    *part = (rig_part){box[0], box[1], box[0] + box[2], box[1] + box[3]};
    warp_tell(
        mpcdi->reading, "part",
        "%.6g to %.6g across the buffer and %.6g to %.6g down; the channel's shape is the whole buffer's",
        part->left, part->right, part->top, part->bottom);
    return true;
}

/* An element with no path, as in <alphaMap/>, names no file. */
static const xmlNode *file_element(const mpcdi *mpcdi, const char *name) {
    const xmlNode *element = xml_child(mpcdi->fileset, name);
    return *text_in(element, "path").text ? element : NULL;
}

static GBytes *read_entry(const mpcdi *mpcdi, const xmlNode *element, char **name) {
    size_t index = 0;
    if (!archive_find(mpcdi->archive, mpcdi->xml_index, text_in(element, "path").text, &index,
                      mpcdi->error)) {
        fail_within_line(mpcdi->error, mpcdi->xml_name, xmlGetLineNo(element));
        return NULL;
    }
    *name = g_strdup_printf("%s/%s", mpcdi->reading->keys->file, archive_names(mpcdi->archive)[index]);
    return archive_read(mpcdi->archive, index, CALIBRATION_SIZE_LIMIT, mpcdi->error);
}

static bool read_warp(const mpcdi *mpcdi, rig_part part) {
    const xmlNode *element = file_element(mpcdi, "geometrywarpfile");
    if (!element) {
        mpcdi->reading->result->warp = warp_onto_part(part);
        warp_tell(mpcdi->reading, "samples", "none, so nothing is bent");
        return true;
    }
    const warp_interpolation interpolation =
        says(element, "interpolation", "keystone") ? INTERPOLATION_KEYSTONE
        : says(element, "interpolation", "smooth") ? INTERPOLATION_SMOOTH
                                                   : INTERPOLATION_LINEAR;
    g_autofree char *name = NULL;
    g_autoptr(GBytes) bytes = read_entry(mpcdi, element, &name);
    return bytes && pfm_parse(mpcdi->reading, name, bytes, part, interpolation);
}

static bool read_map(const mpcdi *mpcdi, const char *kind, light_map **map) {
    const xmlNode *element = file_element(mpcdi, phrase_of("%smap", kind).text);
    if (!element)
        return true;
    double gamma = 0;
    if (*text_in(element, "gammaembedded").text &&
        !read_numbers(mpcdi, element, NAMES("gammaEmbedded"), &gamma))
        return false;
    if (gamma != 0 && (gamma < 0.1 || gamma > 10))
        return fail_at_element(mpcdi, element, "`gammaEmbedded` is %g; write one from 0.1 to 10, such as 2.2",
                               gamma);
    g_autofree char *name = NULL;
    g_autoptr(GBytes) bytes = read_entry(mpcdi, element, &name);
    *map = bytes ? light_map_parse_png(name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), gamma,
                                       mpcdi->error)
                 : NULL;
    if (*map)
        warp_tell(mpcdi->reading, kind, "%s, %d×%d, %s, at %s", quoted(text_in(element, "path").text).text,
                  (*map)->width, (*map)->height, (*map)->colours == 1 ? "grey" : "in colour",
                  gamma != 0 ? phrase_of("gamma %g", gamma).text : "the channel's gamma");
    return *map;
}

static void tell_region(const mpcdi *mpcdi) {
    const xmlNode *region = mpcdi->region;
    warp_tell(mpcdi->reading, "format", "MPCDI %s, profile %s", text_in(mpcdi->root, "version").text,
              text_in(mpcdi->root, "profile").text);
    warp_tell(mpcdi->reading, "region", "%s of buffer %s, made for %s×%s",
              quoted(text_in(region, "id").text).text, quoted(text_in(mpcdi->buffer, "id").text).text,
              text_in(region, "xresolution").text, text_in(region, "yresolution").text);
    for (const xmlNode *part = mpcdi->fileset ? mpcdi->fileset->children : NULL; part; part = part->next)
        if (part->type == XML_ELEMENT_NODE && *text_in(part, "path").text &&
            !g_strv_contains(NAMES("geometrywarpfile", "alphamap", "betamap"), (const char *)part->name))
            warp_tell(mpcdi->reading, "not used", "<%s> %s", part->name,
                      quoted(text_in(part, "path").text).text);
}

static bool read_region(mpcdi *mpcdi) {
    if (!check_kind(mpcdi) || !find_region(mpcdi) || !mpcdi->region || !find_fileset(mpcdi))
        return false;
    tell_region(mpcdi);
    calibration *result = mpcdi->reading->result;
    rig_part part = RIG_WHOLE;
    return (says(mpcdi->root, "profile", "3d") ? read_frustum(mpcdi) : read_rectangle(mpcdi, &part)) &&
           read_warp(mpcdi, part) && read_map(mpcdi, "alpha", &result->alpha) &&
           read_map(mpcdi, "beta", &result->beta);
}

bool mpcdi_read(const warp_reading *reading) {
    g_autoptr(archive) archive = archive_open(reading->keys->file, CALIBRATION_SIZE_LIMIT, reading->error);
    mpcdi mpcdi = {reading, archive, .error = reading->error};
    if (!archive || !find_xml(&mpcdi))
        return false;
    g_autoptr(GBytes) bytes = archive_read(archive, mpcdi.xml_index, XML_SIZE_LIMIT, mpcdi.error);
    xmlDoc *document = bytes ? xml_parse(mpcdi.xml_name, bytes, mpcdi.error) : NULL;
    if (document) {
        lower_names(xmlDocGetRootElement(document));
        mpcdi.root = xmlDocGetRootElement(document);
    }
    const bool is_read = document && read_region(&mpcdi);
    xmlFreeDoc(document);
    g_free(mpcdi.xml_name);
    return is_read;
}

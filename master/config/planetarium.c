#include "master/config/planetarium.h"

#include <glib.h>

#define LAST_CUE_S 10

const char *const term_choice_names[] = {"author-or-index", "author", "index", "both", NULL};
const char *const spelling_rule_names[] = {"all", "case", NULL};
const char *const star_colouring_names[] = {"cluster", "field", "year", NULL};

static const config_key synonym_keys[] = {
    {"spellings", FIELD(show_synonym, spellings), KEY_TEXT, "the keywords that it stands for",
     "[graphics processing unit]", true, .list = true},
    {0},
};

static bool finish_synonym(void *fields, error *error) {
    const config_place *place = fields;
    for (const char *at = place->name; *at; at++)
        if (g_ascii_iscntrl(*at))
            return fail_at(error, place->file, place->line, "a keyword is one line of text; rename this one");
    return true;
}

static const config_section synonym_section = {"a synonym", sizeof(show_synonym), synonym_keys,
                                               .finish = finish_synonym, .shorthand = true};

#define CUE(field) FIELD(show_sky_cue, field)

static const config_key cue_keys[] = {
    {"at", CUE(at_s), KEY_NUMBER, "the time at which it starts, in seconds", "12", true, .high = 1e6},
    {"select", CUE(select), KEY_TEXT, "the keyword whose relations are drawn", "sea ice"},
    {"focus", CUE(focus), KEY_TEXT, "the keyword that comes forward with its papers", "sea ice"},
    {"page", CUE(page), KEY_INTEGER, "the page of those papers", "2", .low = 1, .high = 1e6},
    {"search", CUE(search), KEY_TEXT, "the text whose matches pulse", "wind"},
    {"towards", CUE(towards), KEY_TEXT, "the keyword that the sky turns to, with nothing dimmed", "sea ice"},
    {"zoom", CUE(zoom), KEY_NUMBER, "how many times the sky is enlarged", "3", .low = 1,
     .high = PLANETARIUM_ZOOM_LIMIT},
    {"outside", CUE(outside), KEY_FLAG, "whether the dome is seen from outside"},
    {"year", CUE(year), KEY_INTEGER, "the last year whose papers count", "2015",
     .low = PLANETARIUM_FIRST_YEAR, .high = PLANETARIUM_LAST_YEAR},
    {"sweep", CUE(sweep), KEY_FLAG, "whether the years pass, until the next cue"},
    {"colour", CUE(colouring), KEY_CHOICE, "what a star's colour follows", .choices = star_colouring_names},
    {0},
};

static bool finish_cue(void *fields, error *error) {
    const show_sky_cue *cue = fields;
    if ((cue->select != NULL) + (cue->focus != NULL) + (cue->search != NULL) + (cue->towards != NULL) > 1)
        return fail_at_key(error, cue, at_s,
                           "a cue takes one of `select`, `focus`, `search` and `towards`; split it");
    if (cue->page && !cue->focus)
        return fail_at_key(error, cue, page, "`page` goes with `focus`; name the keyword in this cue too");
    return !(cue->sweep && cue->year) ||
           fail_at_key(error, cue, year, "a sweep passes through every year; remove `year` or `sweep`");
}

static const config_section cue_section = {"a cue", sizeof(show_sky_cue), cue_keys, .finish = finish_cue};

static bool finish_cues(show_planetarium *keys, error *error) {
    const show_sky_cue *cues = keys->cues.items;
    const size_t count = keys->cues.count;
    for (size_t i = 1; i < count; i++)
        if (cues[i].at_s <= cues[i - 1].at_s)
            return fail_at_key(error, &cues[i], at_s, "cues go in order of time; put this one after %g s",
                               cues[i - 1].at_s);
    if (!key_given(keys, duration_s))
        keys->duration_s = count ? cues[count - 1].at_s + LAST_CUE_S : 0;
    else if (!count || keys->duration_s <= cues[count - 1].at_s)
        return fail_at_key(error, keys, duration_s,
                           "`duration` ends the last of the `cues`; make it later than that, or remove it");
    return true;
}

static bool finish_planetarium(void *fields, error *error) {
    show_planetarium *keys = fields;
    if (!finish_cues(keys, error))
        return false;
    return keys->years[0] <= keys->years[1] ||
           fail_at_key(error, keys, years, "`years` is [first, last]; write [%d, %d]", keys->years[1],
                       keys->years[0]);
}

#define PLANETARIUM(field) FIELD(show_planetarium, field)

static const config_key planetarium_keys[] = {
    {"files", PLANETARIUM(files), KEY_PATH, "the exports from a literature database", "[scopus.csv]", true,
     .list = true, .limit = {PLANETARIUM_FILE_LIMIT, "files"}},
    {"terms", PLANETARIUM(terms), KEY_CHOICE, "which of a paper's keywords count",
     .choices = term_choice_names},
    {"merge", PLANETARIUM(merge), KEY_CHOICE, "which differences of spelling are ignored",
     .choices = spelling_rule_names},
    {"synonyms", PLANETARIUM(synonyms), KEY_SECTION, "keywords, each with those that it stands for",
     "{GPU: [graphics processing unit]}", .list = true, .named = true, .section = &synonym_section},
    {"stop", PLANETARIUM(stop), KEY_TEXT, "the keywords to leave out", "[review, case study]", .list = true},
    {"distinct", PLANETARIUM(distinct), KEY_TEXT, "the keywords that are not the plural of another",
     "[Windows]", .list = true},
    {"years", PLANETARIUM(years), KEY_INTEGER, "the first and last year of the papers to use", "[2010, 2024]",
     .count = 2, .low = PLANETARIUM_FIRST_YEAR, .high = PLANETARIUM_LAST_YEAR},
    {"stars", PLANETARIUM(stars), KEY_INTEGER, "the most keywords to show", "800", .low = 1,
     .high = PLANETARIUM_STAR_LIMIT},
    {"min_papers", PLANETARIUM(min_papers), KEY_INTEGER, "the papers that a keyword needs to be shown", "3",
     .low = 1, .high = 1e6},
    {"clusters", PLANETARIUM(clusters), KEY_INTEGER, "the most clusters", "8", .low = 1,
     .high = PLANETARIUM_CLUSTER_LIMIT},
    {"resolution", PLANETARIUM(resolution), KEY_NUMBER, "more than 1 for smaller clusters", "1.5",
     .low = 0.01, .high = 100},
    {"colour", PLANETARIUM(colouring), KEY_CHOICE, "what a star's colour follows",
     .choices = star_colouring_names},
    {"legend", PLANETARIUM(legend), KEY_FLAG, "whether the colours are explained"},
    {"cues", PLANETARIUM(cues), KEY_SECTION, "what the sky shows, and when", "[{at: 5, select: sea ice}]",
     .list = true, .limit = {PLANETARIUM_CUE_LIMIT, "cues"}, .section = &cue_section},
    {"duration", PLANETARIUM(duration_s), KEY_NUMBER, "the time at which the last cue ends, in seconds",
     "60"},
    {"tour", PLANETARIUM(tour), KEY_FLAG, "whether a sky with no cues tours by itself"},
    {"idle", PLANETARIUM(idle_s), KEY_NUMBER, "the seconds after a command until the cues or the tour go on",
     "120", .low = 1, .high = 1e6},
    {0},
};

static const show_planetarium defaults = {.idle_s = 60,
                                          .tour = true,
                                          .legend = true,
                                          .stars = 5000,
                                          .min_papers = 1,
                                          .clusters = 12,
                                          .resolution = 1};

const config_section planetarium_section = {"a planetarium", sizeof(show_planetarium),     planetarium_keys,
                                            &defaults,       .finish = finish_planetarium, .shorthand = true};

show_planetarium planetarium_of_files(char *const *paths) {
    show_planetarium keys = defaults;
    keys.place = (config_place){*paths, .section = &planetarium_section};
    keys.files.items = paths, keys.files.count = g_strv_length((char **)paths);
    return keys;
}

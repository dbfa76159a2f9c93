#include "master/config/document.h"

#include <glib.h>

#include "common/memory.h"
#include "master/config/config.h"

typedef struct source {
    const char *path, *text;
    size_t size;
    yaml_parser_t parser;
} source;

static const struct {
    const char *problem, *remedy;
} remedies[] = {
    {"UTF-8", "save the file as UTF-8"},
    {"Unicode", "save the file as UTF-8"},
    {"control characters", "this must be a text file in UTF-8"},
    {"cannot start any token", "indent with spaces, not tabs, and quote a value that starts with @, ` or %"},
    {"tab character", "indent with spaces, not tabs"},
    {"escape", "write paths with / or in single quotes"},
    {"hexdecimal", "write paths with / or in single quotes"},
    {"mapping values", "line up the keys of one item, and quote text that holds a colon"},
    {"expected ':'", "write `key: value`, with a space after the colon"},
    {"',' or", "close the bracket, and put commas between items"},
    {"alias", "quote a value that starts with *"},
    {"", "check the indentation, brackets and quotes"},
};

static bool refuse(const source *source, error *error) {
    const yaml_parser_t *parser = &source->parser;
    const char *problem = parser->problem ? parser->problem : "unreadable";
    size_t line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR)
        for (size_t i = 0; i < MIN(parser->problem_offset, source->size); i++)
            line += source->text[i] == '\n';

    size_t row = 0;
    while (!strstr(problem, remedies[row].problem))
        row++;
    if (parser->context && parser->context_mark.line + 1 < line)
        return fail_at(error, source->path, (long)line, "not valid YAML: %s %s that starts on line %zu; %s",
                       problem, parser->context, parser->context_mark.line + 1, remedies[row].remedy);
    return fail_at(error, source->path, (long)line, "not valid YAML: %s; %s", problem, remedies[row].remedy);
}

static void restart(source *source) {
    yaml_parser_delete(&source->parser);
    yaml_parser_initialize(&source->parser);
    yaml_parser_set_input_string(&source->parser, (const unsigned char *)source->text, source->size);
}

/* libyaml takes quadratic time over depth and over anchors, so a first pass stops at the limits. */
static bool check_limits(source *source, error *error) {
    int depth = 0, anchors = 0, documents = 0;
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&source->parser, &event))
            return refuse(source, error);
        const yaml_event_type_t type = event.type;
        const long line = (long)event.start_mark.line + 1;
        const bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        documents += depth == 0 && (opens || (type == YAML_SCALAR_EVENT && event.data.scalar.length));
        depth += opens - (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        anchors += (type == YAML_SCALAR_EVENT && event.data.scalar.anchor) ||
                   (type == YAML_MAPPING_START_EVENT && event.data.mapping_start.anchor) ||
                   (type == YAML_SEQUENCE_START_EVENT && event.data.sequence_start.anchor);
        yaml_event_delete(&event);

        if (depth > CONFIG_NESTING_LIMIT)
            return fail_at(error, source->path, line, "nested deeper than the limit of %d levels",
                           CONFIG_NESTING_LIMIT);
        if (anchors > CONFIG_ANCHOR_LIMIT)
            return fail_at(error, source->path, line, "more anchors than the limit of %d",
                           CONFIG_ANCHOR_LIMIT);
        if (documents > 1)
            return fail_at(error, source->path, line, "a second YAML document starts here; remove the ---");
        if (type == YAML_STREAM_END_EVENT)
            return true;
    }
}

bool document_parse(const char *path, const char *text, size_t size, yaml_document_t *document,
                    error *error) {
    source source = {.path = path, .text = text, .size = size};
    restart(&source);
    bool done = check_limits(&source, error);
    restart(&source);
    done = done && (yaml_parser_load(&source.parser, document) || refuse(&source, error));
    yaml_parser_delete(&source.parser);
    return done;
}

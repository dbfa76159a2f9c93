/* YAML text as libyaml's tree of nodes, within the limits of config.h. */
#pragma once

#include <yaml.h>

#include "common/error.h"

/* On success the caller deletes the document. Its root is NULL if the text holds only comments. */
bool document_parse(const char *path, const char *text, size_t size, yaml_document_t *document, error *error);

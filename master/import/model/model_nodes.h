/* Cuts a model into links at the nodes that a body's `links` names. With its joint at 0, a link has its
 * origin at its node's and the axes of the body. */
#pragma once

#include "master/import/model/linkage.h"

/* Fills a linkage that has no links yet. */
bool model_nodes_read(linkage *linkage, const show_body *body, intake *intake, error *error);

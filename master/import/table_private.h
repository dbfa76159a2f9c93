/* Shared by table.c, which opens a table, and table_read.c, which reads its rows. */
#pragma once

#include "master/import/layout.h"
#include "master/import/outb.h"
#include "master/import/table.h"

struct table {
    char *path;
    table_options options;
    GBytes *bytes;
    cell text;
    GArray *headings;
    bool is_binary;
    outb outb;
    layout layout;
};

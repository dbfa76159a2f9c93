/* Shared by table.c, which opens a table, and table_read.c, which reads its rows. */
#pragma once

#include "master/import/table/layout.h"
#include "master/import/table/outb.h"
#include "master/import/table/table.h"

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

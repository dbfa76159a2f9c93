/* Shared by table.c, which opens a table, and table_read.c, which reads its rows. */
#pragma once

#include "master/import/table/layout.h"
#include "master/import/table/outb.h"
#include "master/import/table/table.h"
#include "master/import/table/waymarks.h"

/* What the tables that are open on one file share. It is a GRcBox. */
typedef struct table_file {
    char *path;
    GBytes *bytes;
    GHashTable *others; /* the intake's `tables`, if it is among them */
    layout like;        /* of the first text table */
    waymarks waymarks;  /* of the latest whole reading */
} table_file;

struct table {
    char *path; /* the file's */
    table_options options;
    table_file *file;
    cell text;
    GArray *headings;
    bool is_binary;
    outb outb;
    layout layout;
};

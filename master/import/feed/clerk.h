/* Writes one motion's messages down as a CSV table, whatever form they came in. The table is what gets played
 * and what gets recorded, so a replay cannot differ. */
#pragma once

#include "master/import/feed/message.h"

typedef enum verdict {
    ROW_TAKEN,
    ROW_NOT_MINE, /* it is another body's, or says that it has no data */
    ROW_PROSE,    /* a header or a remark */
    ROW_MALFORMED,
} verdict;

/* The column that is added to rows that have no time. */
#define CLERK_TIME_TITLE "received (us)"

typedef struct clerk clerk;

/* The keys, the name and the array of config_column must outlast the clerk. */
clerk *clerk_make(const show_motion *keys, const char *source_name, const GArray *wanted);
void clerk_free(clerk *clerk);

/* Sets `line` to the message as a row of the table. Until the clerk is settled, each row that is the motion's
 * own decides the columns afresh. The error is set for ROW_MALFORMED. */
verdict clerk_write(clerk *clerk, message *message, GString *line, error *error);

/* Sets `line` to a row of zeroes, under the columns that the show declares, or else those that it wants. */
void clerk_imagine(clerk *clerk, GString *line);

/* Whether the message just written has something in every column that is wanted. */
bool clerk_finds_wanted(const clerk *clerk, message *message);

void clerk_settle(clerk *clerk, bool is_settled);

/* Of the messages. */
size_t clerk_column_count(const clerk *clerk);

/* The lines above the rows, and whether the last column is CLERK_TIME_TITLE. */
const char *clerk_head(const clerk *clerk);
bool clerk_adds_time(const clerk *clerk);

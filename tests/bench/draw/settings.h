/* The shows and rooms that are drawn. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct setting {
    const char *name;
    const char *show;   /* a path */
    const char *camera; /* or NULL for each of the show's */
    const char *rig;    /* a path, or NULL for the reference room */
    double moments[2];  /* shares of the show's length; a later 0 is left out */
    const char *played; /* the channel that a real slave shows */
    bool is_studied;    /* also with levels of detail off, and by camera */
} setting;

/* Writes the files that the usual ones need into the scratch folder. Ends with one that has no name. */
const setting *settings_usual(void);

/* Any show, in the reference room. */
setting setting_for(const char *show);

/* What a picture was made from, for its metadata. */
#pragma once

#include "master/output/picture.h"
#include "master/play/production.h"

typedef struct provenance {
    picture_note notes[5]; /* ends with a NULL key */
} provenance;

/* The note "Inputs" has the SHA-256 of each of the show's files and of the rig's, which may be NULL, as
 * `sha256sum --check` reads them in the show's folder. Either way, the caller clears it. */
bool provenance_make(provenance *provenance, const production *production, const char *rig_path,
                     double show_time, size_t camera, error *error);
void provenance_clear(provenance *provenance);

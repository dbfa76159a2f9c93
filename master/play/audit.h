/* Looks a loaded show over for the slips that give a plausible but false picture. */
#pragma once

#include "master/play/camera.h"

/* Adds to the intake's warnings. */
void audit_bodies(const cast *cast, intake *intake);
void audit_cameras(const cast *cast, const camera *cameras, size_t count, const rig *rig, intake *intake);

/* How deep a point of `body->facts` lies under the sea at the start of the show. The show must have a sea. */
double audit_draught(const cast *cast, const body *body, dvec3 keel);

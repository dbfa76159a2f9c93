/* The synthetic files that the commands are given, written into the working folder. `times` is 1 for the
 * usual size, or 10. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define INPUTS_SEA_SIDE "317" /* vertices of the free surface, each way */

/* A hull of 500,000 triangles as hull.stl, text.stl, hull.obj and hull.glb; soup.stl, which has as many that
 * share no vertex; parts.obj, of 2,000 parts; and buoy.stl, which is tiny. */
void inputs_write_models(int times);

/* Only the binary STL. She is 120 m long, with Z up and her waterline at 0. */
void inputs_write_hull(const char *path, int times);

/* run.csv, an hour at 100 Hz; wide.csv, six minutes of 300 columns; ais.csv, 100,000 reports; papers.csv,
 * 20,000 papers; and half a second of a free surface, as sea/%04d.ply and as 16-bit pictures in sea.raw. */
void inputs_write_records(int times);

/* A show for each, with the file's name and .yaml after it; and fleet.yaml, of 100 bodies that each follow a
 * column of fleet.csv. */
void inputs_write_shows(int times);

FILE *inputs_create(const char *name);
void inputs_close(FILE *stream);

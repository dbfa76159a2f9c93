/* The state that commands act on, as JSON, for consoles and `ctl status`. */
#pragma once

#include <jansson.h>

#include "master/control/control.h"

/* A new object, which the caller owns, but whose `alignment.channels` is shared and must not be changed. Call
 * it on the loop's thread. While `control->revision` stays the same, only `time`, `view` and `past_limit`
 * change. Every key is always there.
 *
 *   revision
 *   time, start, end, speed     start equals end when time has no end
 *   playing, looping, live      a live show refuses the commands that move time
 *   range                       [from, to] that is looped, or null
 *   camera, cameras             a name or null, and [{name, saved}]; `saved` is true of a saved view
 *   view                        {turn, tilt, offset: [forward, left, up], moved}, from the camera
 *   events                      [{name, time}], in order of time
 *   bodies                      [{name, shown, ghost}]
 *   past_limit                  words on the first joint that is now past a limit, or null
 *   layers                      {ghosts, readouts, labels, trails, wires}, each true while it is shown,
 *                               or null if the show has none
 *   blackout
 *   show, shows                 the file name that plays or null, and the names that `show` takes
 *   loading                     the show or pattern that is on its way to the wall, or null
 *   problem                     why the last thing that was done in the background failed, or null
 *   pattern, patterns           the one on the wall or null, and the names that `pattern` takes
 *   playlist                    null, or {running, returns, position, shows: [name], idle}
 *   planetarium                 null, or {selected, focus, page, pages, search, matches, keywords, outside,
 *                               year, sweep, years, colour, legend, touring}. `keywords` names the best
 *                               matches, the strongest relations, or else the most used
 *   alignment                   {undo, redo, unsaved, savable, blend, curve, channels}
 *
 * A playlist `returns` while an operator has taken over for a time. A channel is {name, width, height,
 * columns, rows, points, gain, gamma, black}: each point is [right, down] in pixels, row by row, and the
 * last three are [red, green, blue].
 */
json_t *control_describe(const control *control);

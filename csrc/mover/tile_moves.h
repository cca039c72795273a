// Fast paths for a body among upright boxes, with up along y. This is the only code in mover/ that
// reads the sides of a box.
#pragma once

#include "mover/plain_move.h"

// A walk that stays on boxes of one level. The body's core is a box, which a radius may grow.
bool walk_on_level_boxes(const PlainMove *asked, const Body *body, double dx, PlainWalk *walk);

// For a sharp box: a jump or a fall past boxes, along a wall or onto a floor, or a push at a wall.
// False, with nothing done, for any other move.
bool try_tile_moves(const PlainMove *asked, Move *move);

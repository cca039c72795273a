// The guarantees, judged shape by shape. Of the library's geometry this uses only side_of().
#pragma once

#include "world/world.h"

// Open: touching does not count. A box of no size is a point, which only a filled shape can hold.
bool overlaps(const Shape *shape, Box box);

// Whether `end` is clear of every two-way solid that `start` is clear of.
bool stays_clear(const World *world, Box start, Box end);

// Whether a box is clear of every two-way solid.
bool is_clear(const World *world, Box box);

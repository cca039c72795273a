// A hashed grid of numbered boxes that can only grow. It lasts for one frame, so it is far quicker
// to build than a tree.
#pragma once

#include "base/memory.h"
#include "geometry/vec.h"

// All zeros is an empty grid.
typedef struct {
    int32_t count;
    Box *boxes;
    uint32_t *seen, search; // an item is listed once in a search, however many cells it has
    double scale;           // cells to a unit of length
    uint64_t stride, mask;  // of the hash
    int32_t *heads;         // of each cell's chain of entries
    List entries;
    List large; // int32_t: the items that cover too many cells to be entered in them
} Grid;

// Makes room for the boxes, which the caller then writes. False without memory.
bool grid_open(Grid *grid, int32_t count);
// Enters the boxes. False without memory.
bool grid_build(Grid *grid);
// Makes an item's box cover another box too. False without memory.
bool grid_widen(Grid *grid, int32_t item, Box box);
// Replaces a list of int32_t with the items whose boxes meet a region, except for `skipped`.
void grid_find(Grid *grid, Box region, int32_t skipped, List *items);
void grid_free(Grid *grid);

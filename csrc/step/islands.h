// Islands: the bodies that may touch each other must be solved together.
//
// An island of one keeps its plain move. Three common kinds are solved without the worklist: a pair
// that bounces, boxes that fall on each other, and a pile of balls at rest. All others are
// activated. So is any island that a platform or an active body comes near later, and its first
// result is then dropped.
#pragma once

#include "step/context.h"

void find_islands(Step *step);

// The rest is private to the files that solve islands.

INLINE Body start_of_item(const Step *step, int32_t item) {
    return body_of_record(
        world_body(step->world, world_shape(step->world, index_entry(&step->index, item)->slot)));
}

INLINE int64_t id_of_item(const Step *step, int32_t item) {
    return world_shape(step->world, index_entry(&step->index, item)->slot)->id;
}

INLINE Vec delta_of_item(const Step *step, int32_t item) {
    int32_t row = index_entry(&step->index, item)->row;
    return row < 0 ? (Vec){0, 0} : step->requests[row].delta;
}

// What an island can be solved as. A third body, or a mix of kinds, makes it general.
typedef enum {
    ISLAND_ALONE,
    ISLAND_PAIR,
    ISLAND_FALLING,
    ISLAND_RESTING,
    ISLAND_GENERAL
} IslandKind;

typedef struct {
    Step *step;
    int32_t count;  // of the index when the islands were found
    int32_t *roots; // of each item's island, as a union-find forest
    uint8_t *kinds; // IslandKind, for each root
    Match *by_id;   // the listed items, after their slots
    List stacked;   // Match: a falling box, and one that it may land on
    List touching;  // Match: two slow balls
    bool has_resting;
} Islands;

INLINE int32_t root_of(const Islands *islands, int32_t item) {
    int32_t *roots = islands->roots;
    while (roots[item] != item) item = roots[item] = roots[roots[item]];
    return item;
}

INLINE IslandKind kind_of(const Islands *islands, int32_t item) {
    return (IslandKind)islands->kinds[root_of(islands, item)];
}

// plain_moves.c

// Sets each listed body's plain move, and its box in the index. A row of a crowd gets only a box.
void make_plain_moves(Step *step);
// The same for one, later. It gives the box.
Box make_plain_move(Step *step, int32_t item);
// Drops the contacts that have been reported so far for the rows that are marked.
void drop_plain_contacts(Step *step, const bool *rows);

// bouncing_pairs.c

// Whether two bodies that go straight surely stay more than their tolerance apart.
bool surely_miss(const Body *a, Vec a_delta, const Body *b, Vec b_delta);

// False if they do not simply bounce once in open air. Nothing has changed then.
bool solve_bouncing_pair(const Islands *islands, int32_t first, int32_t second);

// falling_boxes.c

// Solves every ISLAND_FALLING, or makes it an ISLAND_GENERAL.
void solve_falling_boxes(const Islands *islands);

// resting_balls.c

// The same for every ISLAND_RESTING.
void solve_resting_balls(const Islands *islands);

// What a level does to a hero besides blocking it: its edges, and the things that it can touch.
#pragma once

#include "world/world.h"

// The categories of an arena's marks.
enum { MARK_HAZARD = 1, MARK_EXIT = 2, MARK_GOAL = 4, MARK_LINK = 8 };

typedef struct {
    Box bounds; // with y down
    Box fence;  // the bounds on the sides that the hero is kept inside, and infinite on the others
    const World *marks;
    const Vec *arrivals; // where each link leads, by the id of its mark
} Arena;

typedef struct {
    unsigned on_the_way, at_the_end; // categories; the first includes the second
} Touches;

// The marks that a body touches as it goes straight from one place to another. The id of each link
// that it ends in is appended to `links`, a list of int64_t.
Touches arena_touches(const Arena *arena, const Body *from, const Body *to, List *links);

// Whether a box has gone where its run is over.
INLINE bool arena_has_lost(const Arena *arena, Box box, double sky) {
    Box playable = arena->bounds;
    playable.min.y -= sky;
    return !boxes_overlap(box, playable);
}

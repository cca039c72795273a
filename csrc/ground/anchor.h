// Casting an anchor against ground lines, and placing it on them. Private to ground/.
#pragma once

#include "ground/ground.h"
#include "tree/walk.h"

// One query's view of the ground, with the lines near it looked up once.
typedef struct {
    const GroundRules *rules;
    Vec offset; // from a result's position to its anchor
    Nearby nearby;
    int32_t near_lines[GATHER_CAPACITY]; // storage for `nearby`
} Anchor;

void anchor_init(Anchor *anchor, const GroundRules *rules, Vec offset, Box region);

INLINE Vec anchor_at(const Anchor *anchor, Vec position) {
    return vec_add(position, anchor->offset);
}
INLINE const GroundLine *anchor_line(const Anchor *anchor, int32_t index) {
    ASSERT(index >= 0 && index < anchor->rules->ground->count);
    return &anchor->rules->ground->lines[index];
}
INLINE int air_side(const Anchor *anchor, const GroundLine *line) {
    return line->air[anchor->rules->up < 0];
}
INLINE bool is_vertical(const GroundLine *line) {
    return line->piece.bounds.min.x == line->piece.bounds.max.x;
}
// Whether `side` is on top of the line, the only side from which an anchor may touch it.
INLINE bool is_top_side(const Anchor *anchor, const GroundLine *line, int side) {
    return !is_vertical(line) && side == air_side(anchor, line);
}

// An iterator over the lines whose bounds meet a path's, and maybe others.
typedef struct {
    const int32_t *listed; // NULL to count through all lines
    int32_t next, count;   // count is -1 when walking the tree
    Walk walk;
} LineSearch;

void search_lines(LineSearch *search, const Anchor *anchor, Box from, Vec delta, Box region);

// An index, or -1.
INLINE int32_t next_line(LineSearch *search) {
    if (search->count < 0) return walk_next(&search->walk);
    if (search->next == search->count) return -1;
    return search->listed ? search->listed[search->next++] : search->next++;
}

typedef struct {
    int32_t index;
    int side; // the anchor's
    Straddle sides;
    HitInterval interval;
} Blocker;

// Finds the first line that stops a path, ignoring `skipped`. Ending exactly on top of a line
// counts only with `landing`.
bool find_blocker(const Anchor *anchor, Segment path, bool landing, int32_t skipped,
                  Blocker *first);

// A position whose anchor is at `point`. It keeps the coordinates of `previous` where those will
// do. Where no float does, it errs toward the signs of `lean`.
Vec position_for(const Anchor *anchor, Vec point, Vec lean, Vec previous);

// The nearest position whose anchor can be reached from `start`, beside the line with unit
// `normal`. After a change of size, there may be none that puts the anchor at `start` itself.
Vec settle_resized(const Anchor *anchor, Vec start, Vec position, Vec normal);

// The position at which a path from `previous` is stopped.
Vec stop_at(const Anchor *anchor, Segment path, const Blocker *blocker, Vec previous);

// The contact slop of an anchor on a line.
INLINE double anchor_slop(const Anchor *anchor, const GroundLine *line, Vec position) {
    return piece_slop(&line->piece, (Box){position, anchor_at(anchor, position)});
}

INLINE Vec side_normal(const GroundLine *line, int side) {
    return face_normal(&line->piece, slope_face(side));
}

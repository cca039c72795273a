// What blocks a body while the shapes round it are moving too.
//
// The shapes are already where they end. A shape that has `lag` of its displacement still to come
// is tested against a copy of the body that is that much further on. Such a copy is rounded, so
// these tests allow for the contact slop. The caller must place its result exactly.
#pragma once

#include "mover/motion_group.h"

// A moment in a frame, and the straight motion that the body would make from there.
typedef struct {
    const Query *query;
    const MotionTable *motions;
    Body start;  // the body, as the frame began
    Body body;   // the body now
    double lag;  // the share of each shape's displacement that is still to come
    bool frozen; // the shapes wait while the body moves
    bool exact;  // a still facet keeps the body clear only if no rounding has put it behind
} Moment;

// A piece that the body would enter.
typedef struct {
    double time; // the share of the way at which it would; 0 if they touch already
    // The body stays clear if it respects either facet. There are two at a sharp corner.
    int count;
    Facet facets[2];
    const RigidMotion *motion;
    Vec shift; // how far the piece goes while the body goes its way
    Body copy; // the body now, relative to where the piece ends
    double slop;
} Block;

typedef struct {
    const Moment *moment;
    Vec way;
    Search shapes;
    const Shape *shape; // NULL between shapes
    Query alone;
    PieceSearch pieces;
    Block block;
} BlockSearch;

// Finds the blocks of a body that goes by `way` in the rest of the frame.
void search_blocks(BlockSearch *search, const Moment *moment, Vec way);
// The block lasts until the next call.
const Block *next_block(BlockSearch *search);

INLINE bool facet_is_arc(const Body *body, const Facet *facet) {
    return body_radius(body) + shape_radius(facet->shape) > 0 && are_vertices(facet->features);
}

// How far a facet must push the body out. That is 0 unless a turn has left the body behind it.
INLINE double facet_depth(const Facet *facet, double slop) {
    return facet->gap < -slop ? -facet->gap : 0;
}

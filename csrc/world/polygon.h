// The pieces of a shape that is more than one sharp piece. A filled polygon is kept as its edges:
// with no triangles there are no inner seams to hit. The core of any other round shape is one
// piece.
#pragma once

#include "geometry/casts/interval.h"
#include "tree/walk.h"
#include "world/pose.h"

enum { MOST_EDGES_WITHOUT_TREE = 12 };

typedef struct {
    int32_t count;
    double radius;
    Tree *tree;    // NULL for a few edges; it lies in the same block, after them
    Piece edges[]; // a polygon has its inside to their left
} Outline;

// From packed coordinates, in either winding; repeated neighbours count once. NULL without memory.
Outline *outline_new(const double *coordinates, int32_t count);
// From points that outline_point() gave, exactly as they are.
Outline *outline_restore(const double *coordinates, int32_t count);
// It has storage for four edges, so that a box can be turned without allocating.
Outline *outline_of_piece(Piece piece, double radius);
Outline *outline_copy(const Outline *outline);
void outline_free(Outline *outline);

INLINE Vec outline_point(const Outline *outline, int32_t i) {
    ASSERT(i >= 0 && i < outline->count);
    return piece_segment(&outline->edges[i]).a;
}
INLINE bool outline_is_filled(const Outline *outline) { return outline->count > 1; }
// With the radius.
Box outline_bounds(const Outline *outline);
// For one that outline_of_piece() made.
void outline_set_turned_box(Outline *outline, Box local, const Pose *pose);
void outline_set_pose(Outline *outline, const Vec *local, const Pose *pose);

// Whether `point`, moved infinitesimally along `nudge` (which may be zero), is strictly inside.
bool outline_contains(const Outline *outline, Vec point, ExactVec nudge);

// Whether what lies just to the left of that is inside. `nudge` is not zero.
bool outline_contains_left_of(const Outline *outline, Vec point, ExactVec nudge);

// An iterator over the edges whose grown bounds meet `region`, along the path of `box` by `delta`.
typedef struct {
    const Outline *outline;
    Box region;
    unsigned left; // without a tree: bit i is set if edge i is still to come
    Walk walk;
} EdgeSearch;

// For an outline without a tree: the edges whose bits are set, wherever they are.
INLINE void search_chosen_edges(EdgeSearch *search, const Outline *outline, unsigned bits) {
    search->outline = outline;
    search->left = bits;
    search->walk.directed = false;
}

// Searches the edges' own bounds, without the radius.
INLINE void search_core(EdgeSearch *search, const Outline *outline, Box region, Box box,
                        Vec delta) {
    search_chosen_edges(search, outline, 0);
    if (outline->tree) {
        search->region = region;
        walk_path(&search->walk, outline->tree, region, box, delta);
        return;
    }
    unsigned bits = 0;
    for (int32_t i = outline->count; i-- > 0;)
        bits = (2 * bits) + boxes_meet(outline->edges[i].bounds, region);
    search->left = bits;
}

INLINE void search_edges(EdgeSearch *search, const Outline *outline, Box region, Box box,
                         Vec delta) {
    if (RARELY(outline->radius > 0)) {
        region = grown_bounds(region, outline->radius);
        box = grown_bounds(box, outline->radius);
    }
    search_core(search, outline, region, box, delta);
}

INLINE void search_edges_in(EdgeSearch *search, const Outline *outline, Box region) {
    search_edges(search, outline, region, region, (Vec){0, 0});
}

INLINE void search_edges_on(EdgeSearch *search, const Outline *outline, const Cast *cast) {
    search_edges(search, outline, cast->reach, cast_bounds(cast), cast->delta);
}

INLINE void search_edges_above(EdgeSearch *search, const Outline *outline, Vec point) {
    Box line = {point, {point.x, INFINITY}};
    search_core(search, outline, line, line, (Vec){0, 0});
}

INLINE const Piece *next_edge(EdgeSearch *search) {
    const Piece *edges = search->outline->edges;
    unsigned left = search->left;
    search->left = left & (left - 1);
    if (left) return &edges[lowest_bit(left)];
    for (int32_t index; RARELY(search->outline->tree) && (index = walk_next(&search->walk)) >= 0;)
        if (boxes_meet(edges[index].bounds, search->region)) return &edges[index];
    return NULL;
}

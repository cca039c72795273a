// A filled polygon, kept as its outline. With no triangles there are no inner seams to hit.
#pragma once

#include "geometry/interval.h"
#include "tree/walk.h"
#include "world/pose.h"

typedef struct {
    int32_t count;
    Tree tree;     // empty for a few edges
    Piece edges[]; // with the inside to their left
} Outline;

// From packed coordinates, in either winding; repeated neighbours count once. NULL without memory.
Outline *outline_new(const double *coordinates, int32_t count);
// From points that outline_point() gave, exactly as they are.
Outline *outline_restore(const double *coordinates, int32_t count);
Outline *outline_copy(const Outline *outline);
void outline_free(Outline *outline);

INLINE Vec outline_point(const Outline *outline, int32_t i) {
    return piece_segment(&outline->edges[i]).a;
}
Box outline_bounds(const Outline *outline);
void outline_set_pose(Outline *outline, const Vec *local, const Pose *pose);

// Whether `point`, moved a hair along `nudge` (which may be zero), is strictly inside.
bool outline_contains(const Outline *outline, Vec point, Motion nudge);

// The edges whose bounds meet `region`, on the way of `box` by `delta`.
typedef struct {
    const Outline *outline;
    Box region;
    int32_t next; // -1 when walking the tree
    Walk walk;
} EdgeSearch;

INLINE void search_edges(EdgeSearch *search, const Outline *outline, Box region, Box box,
                         Vec delta) {
    search->outline = outline;
    search->region = region;
    search->next = outline->tree.item_count > 0 ? -1 : 0;
    search->walk.directed = false;
    if (search->next < 0) walk_path(&search->walk, &outline->tree, region, box, delta);
}

INLINE void search_edges_in(EdgeSearch *search, const Outline *outline, Box region) {
    search_edges(search, outline, region, region, (Vec){0, 0});
}

INLINE const Piece *next_edge(EdgeSearch *search) {
    for (;;) {
        int32_t index = search->next < 0 ? walk_next(&search->walk) : search->next++;
        if (index < 0 || index >= search->outline->count) return NULL;
        const Piece *edge = &search->outline->edges[index];
        if (boxes_meet(edge->bounds, search->region)) return edge;
    }
}

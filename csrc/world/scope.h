// One query's view of a world: which shapes take part, with those nearby looked up once.
#pragma once

#include "tree/gather.h"
#include "world/world.h"

typedef struct {
    uint32_t mask;
    int64_t ignore;       // an id, or -1
    const Nearby *nearby; // slots that a batch has looked up ahead, or NULL; only a hint
} Filter;

typedef struct {
    const World *world;
    Filter filter;
    unsigned excluded; // traits; may be changed between searches
    Box region;
    int near_count; // -1 when they are not listed
    const Shape *near_shapes[GATHER_CAPACITY];
} Scope;

// `region` is where most searches will look, for a query that moves by `delta`. It is only a hint.
void scope_init(Scope *scope, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta);

// Starts loading the shapes that a group has gathered.
INLINE void prefetch_shapes(const Group *group, const World *world) {
    for (int k = 0; k < group->total; k++)
        prefetch_bytes(&world_shapes(world)[group->items[k]], sizeof(Shape));
}

INLINE bool filter_admits(const Filter *filter, const Shape *shape) {
    return ((shape->category & filter->mask) != 0) & (shape->id != filter->ignore);
}

// The shapes whose bounds meet a region.
typedef struct {
    const Scope *scope;
    Box region;
    int next; // -1 when walking the tree
    Walk walk;
} Search;

INLINE void search_path(Search *search, const Scope *scope, Box region, Box box, Vec delta) {
    search->scope = scope;
    search->region = region;
    search->next = scope->near_count >= 0 && box_contains(scope->region, region) ? 0 : -1;
    search->walk.directed = false;
    if (search->next < 0) walk_path(&search->walk, &scope->world->tree, region, box, delta);
}

INLINE void search_region(Search *search, const Scope *scope, Box region) {
    search_path(search, scope, region, region, (Vec){0, 0});
}

INLINE void search_cast(Search *search, const Scope *scope, const Cast *cast) {
    search_path(search, scope, cast->reach, cast->box, cast->delta);
}

INLINE bool search_admits(const Search *search, const Shape *shape) {
    return boxes_meet(shape->piece.bounds, search->region) &
           !(shape->traits & search->scope->excluded);
}

const Shape *next_shape_in_tree(Search *search);

INLINE const Shape *next_shape(Search *search) {
    if (search->next < 0) return next_shape_in_tree(search);
    while (search->next < search->scope->near_count) {
        const Shape *shape = search->scope->near_shapes[search->next++];
        if (search_admits(search, shape)) return shape;
    }
    return NULL;
}

// The pieces whose bounds meet a region; `shape` is the owner of the last one given.
typedef struct {
    const Shape *shape;
    bool in_polygon;
    Search shapes;
    EdgeSearch edges;
} PieceSearch;

INLINE void search_pieces(PieceSearch *search, const Scope *scope, Box region) {
    search->in_polygon = false;
    search_region(&search->shapes, scope, region);
}

const Piece *next_piece_in_polygon(PieceSearch *search);

INLINE const Piece *next_piece(PieceSearch *search) {
    for (;;) {
        const Piece *edge = search->in_polygon ? next_piece_in_polygon(search) : NULL;
        if (edge) return edge;
        search->shape = next_shape(&search->shapes);
        if (!search->shape) return NULL;
        if (!search->shape->outline) return &search->shape->piece;
        search->in_polygon = true;
        search_edges_in(&search->edges, search->shape->outline, search->shapes.region);
    }
}

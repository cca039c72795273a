// One query's view of a world: which shapes take part, with those nearby looked up once.
#pragma once

#include "world/filter.h"
#include "world/gather.h"

// A test that a query's shapes must pass. It is the first member of whatever it needs to know.
typedef struct Subset Subset;
struct Subset {
    bool (*admits)(const Subset *subset, const Shape *shape);
};

// Shapes that stand for bodies in the middle of a step, while the world still has their old places.
typedef struct {
    const Shape **shapes;
    int32_t count;
} Proxies;

typedef struct {
    const World *world;
    Filter filter;
    // These two may be changed between searches.
    unsigned excluded;      // traits
    const Subset *subset;   // or NULL
    const Proxies *proxies; // NULL if it sees the world's own bodies
    Box region;
    int near_count; // -1 when they are not listed
    const Shape *near_shapes[GATHER_CAPACITY];
} Query;

// Sets all but the region and its shapes.
INLINE void start_query(Query *query, const World *world, Filter filter, unsigned excluded) {
    query->world = world;
    query->filter = filter;
    query->excluded = excluded;
    query->subset = NULL;
    query->proxies = NULL;
}

// `region` is where most searches will look, for a query that moves by `delta`. It is only a hint.
void query_init(Query *query, const World *world, Filter filter, unsigned excluded, Box region,
                Vec delta);

// Makes a query from a list of slots that holds all which meet `region`, and maybe others.
INLINE void query_init_from(Query *query, const World *world, const Filter *filter,
                            unsigned excluded, Box region, const Nearby *listed) {
    start_query(query, world, *filter, excluded);
    query->region = region;
    int kept = 0;
    for (int i = 0; i < listed->count; i++) {
        const Shape *shape = world_shape(world, listed->items[i]);
        query->near_shapes[kept] = shape;
        kept += filter_admits(filter, shape) & boxes_meet(shape->piece.bounds, region);
    }
    query->near_count = kept;
}

// Makes a query that sees what `query` does, with the shapes in another region listed.
void query_init_over(Query *wider, const Query *query, Box region);

// Makes a query that sees one shape of `wider`, and nothing else.
void query_init_one(Query *query, const Query *wider, const Shape *shape);

// Whether the query is known to have no more than `count` shapes that meet a region.
INLINE bool query_has_at_most(const Query *query, int count, Box region) {
    return query->near_count >= 0 && query->near_count <= count &&
           box_contains(query->region, region);
}

// Makes a query that sees the world's scenery, and proxies in place of its bodies. The filter does
// not apply to the proxies, which outlive the query. The filter's hint lists only the level's
// shapes.
void query_init_with_proxies(Query *query, const World *world, Filter filter, unsigned excluded,
                             Box region, const Proxies *proxies);

// Starts loading the shapes that a group has gathered.
INLINE void prefetch_shapes(const Group *group, const World *world) {
    for (int k = 0; k < group->total; k++)
        prefetch_bytes(world_shape(world, group->items[k]), sizeof(Shape));
}

// The same for the first edges of a shape's outline, if it has one.
INLINE void prefetch_outline(const Shape *shape) {
    if (shape->outline) prefetch_bytes(shape->outline, sizeof(Outline) + (7 * sizeof(Piece)));
}

INLINE void prefetch_outlines(const Group *group, const World *world) {
    for (int k = 0; world->outline_count > 0 && k < group->total; k++)
        prefetch_outline(world_shape(world, group->items[k]));
}

enum { IN_LEVEL_TREE = -1, IN_DYNAMIC_TREE = -2 };

// The shapes whose bounds meet a region.
typedef struct {
    const Query *query;
    Box region;
    unsigned excluded;  // starts as the query's
    int next;           // in `near_shapes`, or else which stage it has reached
    int32_t next_proxy; // after the trees
    Box box;            // these two are the path, kept for the second tree
    Vec delta;
    Walk walk;
} Search;

INLINE void search_path(Search *search, const Query *query, Box region, Box box, Vec delta) {
    search->query = query;
    search->region = region;
    search->excluded = query->excluded;
    search->next =
        query->near_count >= 0 && box_contains(query->region, region) ? 0 : IN_LEVEL_TREE;
    search->walk.directed = false;
    if (search->next >= 0) return;
    search->next_proxy = 0;
    search->box = box;
    search->delta = delta;
    search->walk.wanted = INFINITY;
    walk_path(&search->walk, &query->world->level.tree, region, box, delta);
}

INLINE void search_region(Search *search, const Query *query, Box region) {
    search_path(search, query, region, region, (Vec){0, 0});
}

INLINE void search_cast(Search *search, const Query *query, const Cast *cast) {
    search_path(search, query, cast->reach, cast_bounds(cast), cast->delta);
}

INLINE bool search_admits(const Search *search, const Shape *shape) {
    const Query *query = search->query;
    return (boxes_meet(shape->piece.bounds, search->region) &
            !(shape->traits & search->excluded)) &&
           (USUALLY(!query->subset) || query->subset->admits(query->subset, shape));
}

const Shape *next_shape_in_tree(Search *search);

INLINE const Shape *next_shape(Search *search) {
    if (search->next < 0) return next_shape_in_tree(search);
    while (search->next < search->query->near_count) {
        const Shape *shape = search->query->near_shapes[search->next++];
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

INLINE void search_pieces(PieceSearch *search, const Query *query, Box region) {
    search->in_polygon = false;
    search_region(&search->shapes, query, region);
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

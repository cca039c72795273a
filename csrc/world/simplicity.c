// The sweep of Shamos and Hoey. A line passes over the vertices in order of x, and then of y, and
// keeps the edges that it cuts in order of height. The first two edges to meet are neighbours on
// the line before it gets there, so only neighbours are compared.
#include "world/simplicity.h"

#include <stdlib.h>

// Up to here, comparing every pair of edges is quicker than sorting.
enum { MOST_EDGES_WITHOUT_SWEEP = 64 };

static int32_t edge_before(const Outline *outline, int32_t i) {
    return (i > 0 ? i : outline->count) - 1;
}

static bool folds_back(const Piece *edge, const Piece *next) {
    return (edge->flip_x != next->flip_x || edge->flip_y != next->flip_y) &&
           side_of(piece_segment(edge), piece_segment(next).b) == 0;
}

static bool reaches_line(Segment segment, Segment line) {
    return side_of(line, segment.a) * side_of(line, segment.b) <= 0;
}

// Consecutive edges do not count. Unless they fold back, they share only their joint.
INLINE bool edges_meet(const Outline *outline, int32_t i, int32_t j) {
    const Piece *a = &outline->edges[i], *b = &outline->edges[j];
    return boxes_meet(a->bounds, b->bounds) && i != edge_before(outline, j) &&
           j != edge_before(outline, i) && reaches_line(piece_segment(a), piece_segment(b)) &&
           reaches_line(piece_segment(b), piece_segment(a));
}

static bool any_pair_meets(const Outline *outline) {
    for (int32_t i = 2; i < outline->count; i++)
        for (int32_t j = 0; j < i - 1; j++)
            if (edges_meet(outline, i, j)) return true;
    return false;
}

typedef struct {
    Vec point;
    int32_t index; // also that of the edge that starts here
} Vertex;

static int compare_vertices(const void *a, const void *b) {
    Vec p = ((const Vertex *)a)->point, q = ((const Vertex *)b)->point;
    return p.x != q.x ? compare_doubles(p.x, q.x) : compare_doubles(p.y, q.y);
}

// Whether the sweep reaches the edge's start before its end.
static bool runs_forward(const Piece *edge) {
    return edge->bounds.min.x < edge->bounds.max.x ? !edge->flip_x : !edge->flip_y;
}

enum { BELOW, ABOVE };

// Consecutive edges that all run forward, or all backward. The chains that the line cuts are in a
// splay tree, to find a point among them, and in a list, to find their neighbours.
typedef struct Chain {
    int32_t edge; // the one that the line cuts
    struct Chain *child[2], *neighbour[2];
} Chain;

typedef struct {
    const Outline *outline;
    Chain *root, *unused;
    Chain **chain_of; // for each edge that the line cuts
} SweepLine;

// +1 for a point above the chain, 0 on it, and -1 below.
static int side_of_chain(const SweepLine *line, const Chain *chain, Vec point) {
    const Piece *edge = &line->outline->edges[chain->edge];
    int side = side_of(piece_segment(edge), point);
    return runs_forward(edge) ? side : -side;
}

// Gives the tree's new root, which is a chain through the point, or else one next to it.
static Chain *splay(const SweepLine *line, Chain *root, Vec point) {
    Chain *passed[2] = {NULL, NULL}, **hook[2] = {&passed[BELOW], &passed[ABOVE]};
    for (int side; (side = side_of_chain(line, root, point)) != 0;) {
        int way = side > 0 ? ABOVE : BELOW;
        Chain *child = root->child[way];
        if (child && side_of_chain(line, child, point) == side) {
            root->child[way] = child->child[!way];
            child->child[!way] = root;
            root = child;
        }
        if (!root->child[way]) break;
        *hook[!way] = root;
        hook[!way] = &root->child[way];
        root = root->child[way];
    }
    for (int way = BELOW; way <= ABOVE; way++) {
        *hook[way] = root->child[way];
        root->child[way] = passed[way];
    }
    return root;
}

static void make_neighbours(Chain *a, int way, Chain *b) {
    if (a) a->neighbour[way] = b;
    if (b) b->neighbour[!way] = a;
}

static bool chains_meet(const SweepLine *line, const Chain *a, const Chain *b) {
    return a && b && edges_meet(line->outline, a->edge, b->edge);
}

static bool meets_a_neighbour(const SweepLine *line, const Chain *chain) {
    return chains_meet(line, chain, chain->neighbour[BELOW]) ||
           chains_meet(line, chain, chain->neighbour[ABOVE]);
}

// Makes a chain the root, just above or below the present one.
static Chain *insert(SweepLine *line, int32_t edge, int way) {
    Chain *old = line->root, *chain = line->unused++;
    *chain = (Chain){.edge = edge};
    if (old) {
        chain->child[!way] = old;
        chain->child[way] = old->child[way];
        old->child[way] = NULL;
        make_neighbours(chain, way, old->neighbour[way]);
        make_neighbours(old, way, chain);
    }
    return line->root = line->chain_of[edge] = chain;
}

// The three kinds of vertex. Each function says whether it found two edges that meet.

static bool start_chains(SweepLine *line, Vec point, int32_t backward, int32_t forward) {
    if (line->root) line->root = splay(line, line->root, point);
    bool above = line->root && side_of_chain(line, line->root, point) > 0;
    Chain *first = insert(line, forward, above ? ABOVE : BELOW);
    above = side_of_chain(line, first, outline_point(line->outline, backward)) > 0;
    Chain *second = insert(line, backward, above ? ABOVE : BELOW);
    return meets_a_neighbour(line, first) || meets_a_neighbour(line, second);
}

static bool continue_chain(SweepLine *line, int32_t old_edge, int32_t new_edge) {
    Chain *chain = line->chain_of[new_edge] = line->chain_of[old_edge];
    chain->edge = new_edge;
    return meets_a_neighbour(line, chain);
}

// Only the two chains that end here pass through the point, or the sweep would have stopped.
static bool end_chains(SweepLine *line, Vec point) {
    Chain *chain = NULL;
    for (int i = 0; i < 2 && line->root; i++) {
        chain = splay(line, line->root, point);
        line->root = chain->child[ABOVE];
        if (chain->child[BELOW]) {
            line->root = splay(line, chain->child[BELOW], point);
            line->root->child[ABOVE] = chain->child[ABOVE];
        }
        make_neighbours(chain->neighbour[BELOW], ABOVE, chain->neighbour[ABOVE]);
    }
    return chain && chains_meet(line, chain->neighbour[BELOW], chain->neighbour[ABOVE]);
}

static bool pass_vertex(SweepLine *line, Vertex vertex) {
    int32_t out = vertex.index, in = edge_before(line->outline, out);
    bool forward = runs_forward(&line->outline->edges[out]);
    if (runs_forward(&line->outline->edges[in]) == forward)
        return forward ? continue_chain(line, in, out) : continue_chain(line, out, in);
    return forward ? start_chains(line, vertex.point, in, out) : end_chains(line, vertex.point);
}

static bool sweep_finds_intersection(SweepLine *line, Vertex *vertices) {
    int32_t count = line->outline->count;
    for (int32_t i = 0; i < count; i++) vertices[i] = (Vertex){outline_point(line->outline, i), i};
    qsort(vertices, (size_t)count, sizeof *vertices, compare_vertices);
    // Edges that end at a point and edges that start there are never on the line together.
    for (int32_t i = 1; i < count; i++)
        if (vec_equal(vertices[i - 1].point, vertices[i].point)) return true;
    for (int32_t i = 0; i < count; i++)
        if (pass_vertex(line, vertices[i])) return true;
    return false;
}

Simplicity outline_simplicity(const Outline *outline) {
    int32_t count = outline->count;
    if (count < 3) return NOT_SIMPLE;
    for (int32_t i = 0; i < count; i++)
        if (folds_back(&outline->edges[edge_before(outline, i)], &outline->edges[i]))
            return NOT_SIMPLE;
    if (count <= MOST_EDGES_WITHOUT_SWEEP) return any_pair_meets(outline) ? NOT_SIMPLE : SIMPLE;

    Vertex *vertices = memory_new((size_t)count, sizeof(Vertex));
    Chain *chains = memory_new((size_t)count, sizeof(Chain));
    SweepLine line = {outline, NULL, chains, (Chain **)memory_new((size_t)count, sizeof(Chain *))};
    Simplicity verdict = SIMPLICITY_OUT_OF_MEMORY;
    if (vertices && chains && line.chain_of)
        verdict = sweep_finds_intersection(&line, vertices) ? NOT_SIMPLE : SIMPLE;
    memory_free(vertices);
    memory_free(chains);
    memory_free((void *)line.chain_of);
    return verdict;
}

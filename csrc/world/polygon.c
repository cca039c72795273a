#include "world/polygon.h"

enum { BOX_EDGES = 4 };

static Outline *allocate(int32_t count) {
    size_t tree_size = count > MOST_EDGES_WITHOUT_TREE ? sizeof(Tree) : 0;
    Outline *outline = memory_new(sizeof(Outline) + ((size_t)count * sizeof(Piece)) + tree_size, 1);
    if (outline) {
        outline->count = 0;
        outline->radius = 0;
        outline->tree = NULL;
    }
    return outline;
}

static bool edge_bounds(const void *outline, int32_t item, Box *bounds) {
    *bounds = ((const Outline *)outline)->edges[item].bounds;
    return true;
}

// Frees the outline if there is no memory for its tree.
static Outline *indexed(Outline *outline) {
    if (outline->count <= MOST_EDGES_WITHOUT_TREE) return outline;
    outline->tree = (Tree *)(outline->edges + outline->count);
    *outline->tree = (Tree){0};
    if (tree_build(outline->tree, outline->count, edge_bounds, outline, NULL)) return outline;
    outline_free(outline);
    return NULL;
}

// Wraps around.
static Vec point_at(const double *coordinates, int32_t count, int32_t i) {
    coordinates += (ptrdiff_t)2 * ((i + count) % count);
    return (Vec){coordinates[0], coordinates[1]};
}

static Piece edge_between(Vec a, Vec b) {
    Piece edge = piece_of_segment((Segment){a, b});
    edge.one_sided = true;
    return edge;
}

static void add_edge(Outline *outline, Vec a, Vec b) {
    outline->edges[outline->count++] = edge_between(a, b);
}

// +1 if the inside is to the left. It is tested at the least point, where a simple polygon is
// convex.
static int winding(const double *coordinates, int32_t count) {
    int32_t least = 0;
    Vec corner = point_at(coordinates, count, 0);
    for (int32_t i = 1; i < count; i++) {
        Vec point = point_at(coordinates, count, i);
        if (point.x < corner.x || (point.x == corner.x && point.y < corner.y)) {
            least = i;
            corner = point;
        }
    }
    Vec before = corner, after = corner;
    for (int32_t i = 1; i < count && vec_equal(before, corner); i++)
        before = point_at(coordinates, count, least - i);
    for (int32_t i = 1; i < count && vec_equal(after, corner); i++)
        after = point_at(coordinates, count, least + i);
    return side_of((Segment){before, corner}, after) < 0 ? -1 : 1;
}

Outline *outline_new(const double *coordinates, int32_t count) {
    Outline *outline = allocate(count);
    if (!outline || count == 0) return outline;
    int step = winding(coordinates, count);
    for (int32_t i = 0; i < count; i++) {
        Vec a = point_at(coordinates, count, step * i);
        Vec b = point_at(coordinates, count, step * (i + 1));
        if (!vec_equal(a, b)) add_edge(outline, a, b);
    }
    return indexed(outline);
}

Outline *outline_restore(const double *coordinates, int32_t count) {
    Outline *outline = allocate(count);
    if (!outline) return NULL;
    for (int32_t i = 0; i < count; i++)
        add_edge(outline, point_at(coordinates, count, i), point_at(coordinates, count, i + 1));
    return indexed(outline);
}

Outline *outline_of_piece(Piece piece, double radius) {
    Outline *outline = allocate(BOX_EDGES);
    if (!outline) return NULL;
    outline->edges[outline->count++] = piece;
    outline->radius = radius;
    return outline;
}

Outline *outline_copy(const Outline *outline) {
    Outline *copy = allocate(outline_is_filled(outline) ? outline->count : BOX_EDGES);
    if (!copy) return NULL;
    copy->count = outline->count;
    copy->radius = outline->radius;
    memcpy(copy->edges, outline->edges, (size_t)outline->count * sizeof(Piece));
    return indexed(copy);
}

void outline_free(Outline *outline) {
    if (outline && outline->tree) tree_free(outline->tree);
    memory_free(outline);
}

Box outline_bounds(const Outline *outline) {
    ASSERT(outline->count > 0);
    Box bounds = outline->edges[0].bounds;
    for (int32_t i = 1; i < outline->count; i++)
        bounds = box_union(bounds, outline->edges[i].bounds);
    return outline->radius > 0 ? grown_bounds(bounds, outline->radius) : bounds;
}

static Piece outline_edge_in_pose(const Outline *outline, const Vec *local, const Pose *pose,
                                  int32_t i) {
    return edge_between(pose_apply(pose, local[i]),
                        pose_apply(pose, local[i + 1 < outline->count ? i + 1 : 0]));
}

void outline_set_pose(Outline *outline, const Vec *local, const Pose *pose) {
    for (int32_t i = 0; i < outline->count; i++)
        outline->edges[i] = outline_edge_in_pose(outline, local, pose, i);
    if (outline->tree) tree_refit(outline->tree, &outline->edges->bounds, sizeof(Piece));
}

void outline_set_turned_box(Outline *outline, Box local, const Pose *pose) {
    ASSERT(outline->count <= BOX_EDGES && !outline->tree);
    Vec corners[BOX_EDGES];
    for (int i = 0; i < BOX_EDGES; i++) corners[i] = pose_apply(pose, box_corner(local, i));
    outline->count = 0;
    for (int i = 0; i < BOX_EDGES; i++) add_edge(outline, corners[i], corners[(i + 1) % BOX_EDGES]);
}

// Whether a point on an edge's line is on the edge after an infinitesimal nudge along it.
static bool stays_on_edge(Box edge, Vec point, Vec nudge) {
    return box_contains(edge, box_of_point(point)) && !(nudge.x > 0 && point.x == edge.max.x) &&
           !(nudge.x < 0 && point.x == edge.min.x) && !(nudge.y > 0 && point.y == edge.max.y) &&
           !(nudge.y < 0 && point.y == edge.min.y);
}

// The even-odd test, on the edges straight above the point. For a nudge along an edge, the answer
// is for the side to its left if `look_left`, and otherwise false.
INLINE bool is_inside(const Outline *outline, Vec point, ExactVec nudge, bool look_left) {
    Vec lean = exact_vec_rounded(nudge);
    bool inside = false;
    EdgeSearch search;
    search_edges_above(&search, outline, point);
    for (const Piece *edge; (edge = next_edge(&search));) {
        Segment s = piece_segment(edge);
        int side = side_of(s, point);
        if (side == 0) side = cross_sign((Cross){exact_vec_along(s), nudge});
        if (side == 0 && stays_on_edge(edge->bounds, point, lean))
            return look_left && cross_sign(dot_as_cross(exact_vec_along(s), nudge)) > 0;
        bool spans = lean.x < 0 ? edge->bounds.min.x < point.x : point.x < edge->bounds.max.x;
        if (spans && side == (edge->flip_x ? 1 : -1)) inside = !inside;
    }
    return inside;
}

bool outline_contains(const Outline *outline, Vec point, ExactVec nudge) {
    return is_inside(outline, point, nudge, false);
}

bool outline_contains_left_of(const Outline *outline, Vec point, ExactVec nudge) {
    return is_inside(outline, point, nudge, true);
}

// The contacts of a convex pair. Each edge of the Minkowski difference is a straight facet, and
// with a radius each vertex is an arc. They are measured in plain floats, with errors well within
// the contact slop.
#include "contact/convex_pair.h"

#include "geometry/angles/arc.h"
#include "geometry/distance/apart.h"
#include "geometry/distance/nearest_part.h"
#include "geometry/distance/separation.h"

// An edge of the difference, and the vertex that it starts at.
typedef struct {
    MinkowskiEdge edge; // with no edges at all, only its start is set
    bool has_edge;
    Vec normal, normal_before;
} Corner;

typedef struct {
    MinkowskiWalk walk;
    Corner corner;
    MinkowskiEdge first;
    enum { AT_START, ON_THE_WAY, AT_END } state;
} FacetIterator;

INLINE Vec normal_of(ExactVec direction) {
    Vec along = exact_vec_rounded(direction);
    return is_on_axis(along) ? vec_clear_negative_zero(vec_right(along))
                             : vec_unit(vec_right(along));
}

INLINE void start_facets(FacetIterator *facets, const ConvexPair *pair) {
    facets->walk = minkowski_walk(&pair->own, &pair->other, exact_vec((Vec){1, 0}));
    facets->corner.edge.start = facets->walk.at;
    facets->corner.has_edge = minkowski_next(&facets->walk, &facets->first);
    if (facets->corner.has_edge) facets->corner.normal = normal_of(facets->first.along);
    facets->state = AT_START;
}

// Gives the next corner, or NULL. The first edge is given last, when the one before it is known.
INLINE const Corner *next_corner(FacetIterator *facets) {
    Corner *corner = &facets->corner;
    if (facets->state == AT_END) return NULL;
    facets->state =
        corner->has_edge && minkowski_next(&facets->walk, &corner->edge) ? ON_THE_WAY : AT_END;
    if (!corner->has_edge) return corner;
    if (facets->state == AT_END) corner->edge = facets->first;
    corner->normal_before = corner->normal;
    corner->normal = normal_of(corner->edge.along);
    return corner;
}

// The gap, to within `error`, unless it is clearly over `slack` in size.
static double edge_gap(const ConvexPair *pair, const Corner *corner, double error, double slack) {
    Vec start = exact_vec_rounded(corner->edge.start.offset),
        end = exact_vec_rounded(corner->edge.end.offset);
    Vec terms = vec_mul(vec_norm_inf(start) < vec_norm_inf(end) ? start : end, corner->normal);
    double radius = radius_rounded(pair->radius), gap = -(terms.x + terms.y) - radius;
    double margin = 0x1p-50 * (fabs(terms.x) + fabs(terms.y) + radius);
    if (margin < error || fabs(gap) > slack + margin) return gap;
    return edge_separation(&corner->edge, pair->radius, FOR_PLACING).gap;
}

static void measure_edge(const ConvexPair *pair, const Corner *corner, Contact *contact) {
    const MinkowskiEdge *edge = &corner->edge;
    Vec tangent = vec_right(corner->normal), origin = pair->other.points[edge->end.other];
    contact->reach[0] = -vec_dot(exact_vec_rounded(edge->end.offset), tangent);
    contact->reach[1] = vec_dot(exact_vec_rounded(edge->start.offset), tangent);
    // Along the tangent, the piece's side runs from 0 to `length`, and the body's from `back`.
    double length = vec_dot(vec_sub(pair->other.points[edge->start.other], origin), tangent);
    double back = vec_dot(vec_sub(pair->own.points[edge->start.own], origin), tangent);
    double low = clamp(back, 0, length), high = clamp(contact->reach[0], 0, length);
    contact->width = edge->start.own != edge->end.own ? greater(high - low, 0) : 0;
    if (edge->start.own == edge->end.own) low = high;
    contact->point = vec_add(vec_add(origin, vec_scale(tangent, 0.5 * (low + high))),
                             vec_scale(corner->normal, pair->other.radius));
}

// An arc's normal. One that is off an axis only by rounding is snapped to it.
static Vec arc_normal(Vec away, double rounding) {
    if (fabs(away.x) <= rounding && fabs(away.y) > rounding) away.x = 0;
    if (fabs(away.y) <= rounding && fabs(away.x) > rounding) away.y = 0;
    return vec_is_zero(away) ? (Vec){0, 1} : vec_unit(away);
}

static void measure_arc(const ConvexPair *pair, const Corner *corner, Contact *contact) {
    Vec normal = contact_normal(contact);
    double turns[2] = {LONGEST_TURN, LONGEST_TURN};
    if (corner->has_edge) {
        turns[0] = turn_between(normal, corner->normal, -1);
        turns[1] = turn_between(normal, corner->normal_before, 1);
    }
    for (int i = 0; i < 2; i++) contact->reach[i] = turns[i] * contact->radius;
    contact->width = 0;
    contact->point = vec_add(pair->other.points[corner->edge.start.other],
                             vec_scale(normal, pair->other.radius));
}

INLINE void start_convex_contact(Contact *contact, const ConvexPair *pair, FeaturePair features,
                                 Vec normal, double gap, double rounding) {
    start_contact(contact, pair->shape, pair->piece, face_toward(normal), normal, gap, rounding);
    contact->facet.features = features;
    contact->radius = radius_rounded(pair->radius);
}

INLINE bool looks_toward(Vec normal, Vec facing) {
    return vec_is_zero(facing) || vec_dot(normal, facing) > 0;
}

static bool is_on_arc(const Corner *corner, Vec away, double rounding) {
    return !corner->has_edge ||
           (vec_dot(away, vec_right(corner->normal)) >= -rounding &&
            vec_dot(away, vec_right(corner->normal_before)) <= rounding &&
            vec_dot(away, vec_add(corner->normal, corner->normal_before)) >= -rounding);
}

// A pair, and the arguments of convex_contacts().
typedef struct {
    ConvexPair pair;
    Vec facing;
    double rounding, slack, radius;
} ContactQuery;

// These two fill in a contact with a corner's edge or with its arc, and tell whether it counts.
INLINE bool touches_edge(const ContactQuery *asked, const Corner *corner, Contact *contact) {
    if (!corner->has_edge || !looks_toward(corner->normal, asked->facing)) return false;
    double gap = edge_gap(&asked->pair, corner, gap_error(asked->rounding), asked->slack);
    if (fabs(gap) > asked->slack) return false;
    start_convex_contact(contact, &asked->pair, edge_features(&corner->edge), corner->normal, gap,
                         asked->rounding);
    measure_edge(&asked->pair, corner, contact);
    // Past the end of a grown edge, the arc takes over.
    return lesser(contact->reach[0], contact->reach[1]) >=
           (asked->radius > 0 ? -asked->rounding : -asked->slack);
}

INLINE bool touches_arc(const ContactQuery *asked, const Corner *corner, Contact *contact) {
    Vec away = vec_negate(exact_vec_rounded(corner->edge.start.offset));
    if (asked->radius == 0 || vec_norm_inf(away) > asked->radius + asked->slack) return false;
    double gap = vec_length(away) - asked->radius;
    if (fabs(gap) > asked->slack || !is_on_arc(corner, away, asked->rounding)) return false;
    start_convex_contact(contact, &asked->pair, vertex_features(&corner->edge.start),
                         arc_normal(away, asked->rounding), gap, asked->rounding);
    measure_arc(&asked->pair, corner, contact);
    return looks_toward(contact_normal(contact), asked->facing);
}

// The facets of a round pair divide the plane into Voronoi regions, and each counts only a rounding
// beyond its own. So a body that is well within one region can touch no other facet. This returns
// the number of contacts in that case, and otherwise -1.
static int contacts_of_one_facet(const ContactQuery *asked, Contact *contact) {
    const Convex *own = &asked->pair.own, *other = &asked->pair.other;
    double clearance = 4 * asked->rounding;
    if (!suits_guessing(own) || own->count + other->count == 2 ||
        asked->radius <= 16 * asked->slack)
        return -1;
    Corner corner;
    corner.has_edge = true;
    if (guess_side(own, other, &corner.edge) && is_nearest_edge(&corner.edge)) {
        corner.normal = normal_of(corner.edge.along);
        Vec tangent = vec_right(corner.normal);
        bool within = vec_dot(exact_vec_rounded(corner.edge.start.offset), tangent) > clearance &&
                      vec_dot(exact_vec_rounded(corner.edge.end.offset), tangent) < -clearance;
        return within ? touches_edge(asked, &corner, contact) : -1;
    }
    corner.edge.start = guess_vertex(own, other);
    if (!is_nearest_vertex(own, other, &corner.edge.start)) return -1;
    ExactVec before, after;
    edges_at_vertex(own, other, &corner.edge.start, &before, &after);
    corner.normal_before = normal_of(before);
    corner.normal = normal_of(after);
    Vec away = vec_negate(exact_vec_rounded(corner.edge.start.offset));
    bool within = vec_dot(away, vec_right(corner.normal)) > clearance &&
                  vec_dot(away, vec_right(corner.normal_before)) < -clearance;
    return within ? touches_arc(asked, &corner, contact) : -1;
}

int convex_contacts(const Body *body, const Shape *shape, const Piece *piece, Vec facing,
                    double rounding, double slack, Contact contacts[MOST_PAIR_CONTACTS]) {
    ContactQuery asked;
    asked.radius = body->radius + shape_radius(shape);
    // A contact is at most the slack off its facet, and about as far past its end.
    if (is_surely_beyond(bounds_of_core(body->box, body->hull), piece, asked.radius + (4 * slack)))
        return 0;
    open_convex_pair(&asked.pair, body, shape, piece);
    asked.facing = facing;
    asked.rounding = rounding;
    asked.slack = slack;
    int count = contacts_of_one_facet(&asked, contacts);
    if (count >= 0) return count;
    count = 0;
    FacetIterator facets;
    start_facets(&facets, &asked.pair);
    for (const Corner *corner;
         count + 2 <= MOST_PAIR_CONTACTS && (corner = next_corner(&facets));) {
        count += touches_edge(&asked, corner, &contacts[count]);
        count += touches_arc(&asked, corner, &contacts[count]);
    }
    return count;
}

void measure_convex_contact(const Body *body, Contact *contact) {
    ConvexPair pair;
    open_convex_pair(&pair, body, contact->facet.shape, contact->facet.piece);
    contact->radius = radius_rounded(pair.radius);
    bool arc = contact_is_arc(contact);
    // A hull's vertices may be renumbered as it moves, so the facet is found by its geometry and
    // not by its indices.
    Corner best = {.has_edge = false};
    double least = INFINITY;
    FacetIterator facets;
    start_facets(&facets, &pair);
    for (const Corner *corner; (corner = next_corner(&facets));) {
        double off = arc || !corner->has_edge
                         ? vec_length(exact_vec_rounded(corner->edge.start.offset))
                         : vec_norm_inf(vec_sub(corner->normal, contact_normal(contact)));
        if (off < least) best = *corner;
        least = lesser(off, least);
    }
    if (!arc && best.has_edge) {
        measure_edge(&pair, &best, contact);
        return;
    }
    Vec normal = arc_normal(vec_negate(exact_vec_rounded(best.edge.start.offset)), contact->slop);
    contact->facet.normal = normal;
    contact->facet.face = face_toward(normal);
    measure_arc(&pair, &best, contact);
}

bool convex_stays_apart(const Body *from, const Body *to, const Shape *shape, const Piece *piece,
                        double margin) {
    Box start = bounds_of_core(from->box, from->hull), end = bounds_of_core(to->box, to->hull);
    double least = from->radius + shape_radius(shape) + margin;
    Box way = box_union(start, end), other = piece->bounds;
    Vec apart =
        vec_max(vec_max(vec_sub(way.min, other.max), vec_sub(other.min, way.max)), (Vec){0, 0});
    if (vec_length(apart) > least) return true;
    if (!piece->sloped) return false;
    Vec normal = face_normal(piece, FACE_LEFT), origin = piece_segment(piece).a;
    if (vec_dot(vec_sub(start.min, origin), normal) < 0) normal = vec_negate(normal);
    return vec_dot(vec_sub(facing_corner(start, normal), origin), normal) > least &&
           vec_dot(vec_sub(facing_corner(end, normal), origin), normal) > least;
}

// Of the points that reach furthest along `direction`, the least distance along `ahead`.
static double first_of_furthest(const Convex *shape, Vec direction, Vec ahead) {
    Vec best = shape->points[0];
    for (int i = 1; i < shape->count; i++) {
        Vec offset = vec_sub(shape->points[i], best);
        double further = vec_dot(offset, direction);
        if (further > 0 || (further == 0 && vec_dot(offset, ahead) < 0)) best = shape->points[i];
    }
    return vec_dot(best, ahead);
}

double distance_to_touch(const Body *body, const Shape *shape, const Piece *piece, Vec direction,
                         Vec ahead) {
    ConvexPair pair;
    open_convex_pair(&pair, body, shape, piece);
    return first_of_furthest(&pair.other, direction, ahead) +
           first_of_furthest(&pair.own, vec_negate(direction), vec_negate(ahead));
}

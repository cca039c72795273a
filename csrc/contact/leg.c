#include "contact/leg.h"

#include "contact/place.h"
#include "geometry/distance/apart.h"

// Ties are broken by position before id, so that where a body ends does not depend on the order of
// the shapes.
static bool goes_before(const Cast *cast, const Shape *shape, const HitInterval *interval,
                        const Shape *other_shape, const HitInterval *other) {
    int order = interval_order(cast, interval, other);
    if (!order && interval->rank == RANK_SLOPE)
        order = piece_order(interval->enter.piece, other->enter.piece);
    return order ? order < 0 : shape->id < other_shape->id;
}

// The earliest obstacle that a leg has met so far.
typedef struct {
    const Query *query;
    const Body *start;
    SlidePlane plane;
    Cast cast;
    const Shape *shape; // NULL so far
    HitInterval interval;
} Blocker;

INLINE bool comes_first(const Blocker *first, const Shape *shape, const HitInterval *interval) {
    return interval->rank != RANK_INSIDE &&
           (!first->shape ||
            goes_before(&first->cast, shape, interval, first->shape, &first->interval));
}

// Only a box can be shrunk on one side. Any other body ignores a piece that it would miss if it
// were lifted off its slide plane by the skin. So a gate that is an ulp too narrow still blocks it.
INLINE bool is_lifted(const Blocker *first) {
    return !body_is_box(first->start) && first->plane.skin > 0;
}

INLINE Body lifted_body(const Blocker *first) {
    double lift = lesser(first->plane.skin, body_safe_shift(first->start));
    return body_shift(*first->start, vec_scale(first->plane.normal, lift));
}

static bool is_under_skin(const Blocker *first, const Shape *shape, const Piece *piece) {
    if (!is_lifted(first)) return false;
    Body lifted = lifted_body(first);
    Cast cast = body_cast_by(&lifted, first->cast.delta);
    HitInterval again;
    return !piece_sweep(shape, piece, &cast, &again);
}

// A float filter for is_under_skin(), which saves the exact casts that graze the slide plane.
static bool is_surely_under_skin(const Blocker *first, const Shape *shape, const Piece *piece) {
    if (!is_lifted(first)) return false;
    Body lifted = lifted_body(first);
    Box core = bounds_of_core(lifted.box, lifted.hull);
    Vec delta = first->cast.delta, normal = first->plane.normal;
    double radius = lifted.radius + shape_radius(shape);
    if (stays_beyond(core, delta, piece, normal, radius * vec_length(normal))) return true;
    if (!piece->sloped) return false;
    normal = slope_toward(piece, core.min);
    return stays_beyond(core, delta, piece, normal, radius * vec_length(normal));
}

// Whether a hit on a piece of a one-way shape stops the leg.
static bool is_stopped_by(const Blocker *first, const Shape *shape, HitInterval *interval) {
    // Two corners that meet have both an x and a y face, and the one that blocks is taken.
    if (!interval->convex && interval->rank == RANK_CORNER &&
        one_way_direction((OneWay)shape->one_way).x != 0)
        interval->enter.face = axis_face(AXIS_X, -sign_of(first->cast.delta.x));
    Body there = body_at_contact(*first->start, first->cast.delta, interval);
    return one_way_stops(first->query, &there, facet_of_impact(&there, shape, interval),
                         first->cast.delta, first->plane.ends);
}

// Casts against each piece separately, for a shape of which some pieces may not block. So a one-way
// polygon acts as its edges would as separate shapes.
static void meet_pieces(Blocker *first, const Shape *shape) {
    Query alone;
    query_init_one(&alone, first->query, shape);
    PieceSearch search;
    search_pieces(&search, &alone, first->cast.reach);
    for (const Piece *piece; (piece = next_piece(&search));) {
        HitInterval next;
        if (!piece_blocks(shape, piece) || is_surely_under_skin(first, shape, piece) ||
            !piece_sweep(shape, piece, &first->cast, &next) || !comes_first(first, shape, &next) ||
            starts_in(first->start, shape, piece) || is_under_skin(first, shape, piece))
            continue;
        if (shape_is_one_way(shape) && !is_stopped_by(first, shape, &next)) continue;
        first->shape = shape;
        first->interval = next;
    }
}

static void find_blocker(Blocker *first) {
    first->shape = NULL;
    Search search;
    search_cast(&search, first->query, &first->cast);
    for (const Shape *shape; (shape = next_shape(&search));) {
        HitInterval next;
        if (shape_is_one_way(shape) || is_lifted(first)) {
            meet_pieces(first, shape);
        } else if (shape_sweep(shape, &first->cast, &next) && comes_first(first, shape, &next) &&
                   !body_overlaps(first->start, shape)) {
            first->shape = shape;
            first->interval = next;
        }
        if (first->shape == shape) walk_shorten(&search.walk, first->interval.enter.t);
    }
}

// The cast of a leg. A box is shrunk by the skin on the side of its slide plane. Along a slope, the
// path also sinks by half of that, so that it leaves a parallel ceiling which the body touches.
INLINE Cast cast_along_plane(const Body *start, Vec delta, SlidePlane plane) {
    if (!body_is_box(start)) return body_cast_by(start, delta);
    double depth = lesser(plane.skin, body_safe_shift(start));
    if (plane.normal.x != 0 && plane.normal.y != 0)
        delta = vec_sub(delta, vec_scale(plane.normal, depth / 2));
    return cast_of_box(box_shrunk_toward(start->box, plane.normal, depth), delta);
}

// Whether the leg is blocked where it starts. A free leg that only grazes a surface which it
// touches gets some way along that surface first.
static bool is_met_at_once(const Body *start, const Facet *facet, Vec delta, SlidePlane plane,
                           double time) {
    double scale = facet_scale(start, facet), slack = contact_slop(scale);
    return facet->gap <= sure_contact(slack) &&
           boxes_meet(box_pad(body_bounds(start), slack + shape_radius(facet->shape)),
                      facet->piece->bounds) &&
           (plane.skin > 0 || time * vec_norm_inf(delta) <= repair_limit(scale));
}

bool snap_to_facet_end(const Query *query, Body *body, const Facet *facet, int side) {
    ASSERT(side == 1 || side == -1);
    Contact contact = contact_on(body, facet_again(body, facet));
    return !contact_is_arc(&contact) && contact_reach(&contact, side) > 0 &&
           !contact_goes_on(&contact, side) &&
           move_if_clear(query, body, contact_end(body, &contact, side));
}

void snap_onto_axis(const Query *query, Body *body, Contact *contact) {
    if (!contact_is_arc(contact)) return;
    Facet *facet = &contact->facet;
    Axis axis = fabs(facet->normal.x) > fabs(facet->normal.y) ? AXIS_X : AXIS_Y;
    Vec crest = vec_on(axis, sign_of(vec_get(facet->normal, axis)));
    double angle = vec_cross(crest, facet->normal);
    if (angle != 0 && contact->radius * angle * angle <= arc_slop(contact->slop) &&
        move_if_clear(query, body, body_past(body, facet->shape, facet->piece, crest))) {
        facet->normal = crest;
        facet->face = face_toward(crest);
    }
}

// Whether a leg along an axis met only the far lip of a gap, and has got past it.
static bool snaps_into_gap(const Query *query, SlidePlane plane, const Facet *lip, Body *body) {
    if (!is_along_axis(plane.normal) || !facet_is_exact(lip)) return false;
    int side = -sign_of(vec_dot(vec_right(lip->normal), plane.normal));
    return side != 0 && snap_to_facet_end(query, body, lip, side);
}

// A long slide can drift a skin deep into its slope. It may then hit a corner under the slope,
// which the body clears once it is placed.
static bool may_be_under_plane(SlidePlane plane, const Facet *facet, double time) {
    return plane.normal.x != 0 && plane.normal.y != 0 && time > 0 && time < 1 &&
           facet_is_exact(facet);
}

// False if the end could not be placed, and had to be moved back along the leg.
INLINE bool try_leg(const Query *query, const Body *start, const Body *target, Vec delta,
                    SlidePlane plane, Leg *leg) {
    Blocker first;
    first.query = query;
    first.start = start;
    first.plane = plane;
    first.cast = cast_along_plane(start, delta, plane);
    find_blocker(&first);
    const Shape *shape = first.shape;
    if (!shape) {
        leg->outcome = LEG_DONE;
        leg->contact.time = 1;
        leg->end = *target;
        return body_place(query, &leg->end, (PlaceContext){.from = start});
    }
    bool placed = true;
    double time = 0;
    HitInterval interval = first.interval;
    Facet facet = facet_of_impact(start, shape, &interval);
    leg->end = *start;
    if (!is_met_at_once(start, &facet, delta, plane, interval.enter.t)) {
        // The whole body meets the piece a little sooner than the shrunk one did.
        Cast cast = body_cast_by(start, delta);
        if (plane.skin > 0) piece_sweep(shape, facet.piece, &cast, &interval);
        time = interval.enter.t;
        leg->end = body_at_contact(*start, delta, &interval);
        placed = body_place(query, &leg->end, (PlaceContext){.from = start});
    } else if (facet_is_exact(&facet)) {
        move_if_clear(query, &leg->end, snap_to_facet(start, &facet));
    }
    bool paused =
        snaps_into_gap(query, plane, &facet, &leg->end) || may_be_under_plane(plane, &facet, time);
    leg->outcome = paused ? LEG_PAUSED : LEG_BLOCKED;
    leg->contact = contact_on(&leg->end, facet_again(&leg->end, &facet));
    leg->contact.time = time;
    return placed;
}

void cast_leg(const Query *query, const Body *start, const Body *target, Vec delta,
              SlidePlane plane, Leg *leg) {
    ASSERT(plane.skin >= 0);
    ASSERT(isfinite(delta.x) && isfinite(delta.y));
    // The skin may hide a lip that the body has no headroom to rise over. The leg is then cast
    // again without the skin, and meets the lip.
    bool placed;
    while (!(placed = try_leg(query, start, target, delta, plane, leg)) &&
           is_along_axis(plane.normal))
        plane = (SlidePlane){.ends = plane.ends};

    // Along a slope the cast needs its skin. So the obstacle is whatever kept the end from being
    // placed.
    Facet facet;
    if (RARELY(!placed) && leg->outcome == LEG_DONE &&
        find_obstruction(query, start, *target, plane.normal, &facet)) {
        leg->outcome = LEG_BLOCKED;
        leg->contact = contact_on(&leg->end, facet_again(&leg->end, &facet));
        leg->contact.time = lesser(body_distance(start, &leg->end) / vec_norm_inf(delta), 1);
    }
    ASSERT(leg->contact.time >= 0 && leg->contact.time <= 1);
}

double time_in_shape(const Shape *shape, const Cast *cast, const Body *end) {
    HitInterval interval;
    if (shape_sweep(shape, cast, &interval) && !interval.arrives)
        return interval.rank == RANK_INSIDE ? -1 : interval.enter.t;
    return body_overlaps(end, shape) ? 1 : INFINITY;
}

// The constraints of a jam: those of step/constraints.h, and the presses of the platforms.
#include "mover/motion_group.h"
#include "mover/push_out.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/constraints.h"
#include "step/jam_rounds.h"
#include "step/platforms.h"

// Whether a piece has passed through the middle of a body, which was at `start` as the piece saw
// it.
static bool has_passed_through(const Body *start, const Body *body, const Shape *shape,
                               const Piece *piece) {
    const Body middle = body_about_middle(start);
    Cast cast = body_cast_by(&middle, body_offset(start, body));
    HitInterval interval;
    return piece_sweep(shape, piece, &cast, &interval) && interval.rank != RANK_INSIDE;
}

// The half-plane on the side from which a platform's piece reached a pinched body. There is none if
// the piece is not in the body and has not passed through it.
static Constraint pressing_plane(const Body *start, const Body *body, const Shape *shape,
                                 const Piece *piece) {
    Constraint constraint = {.is_press = true};
    bool overlaps = pair_overlaps(body, shape, piece);
    if (!overlaps && !has_passed_through(start, body, shape, piece)) return constraint;
    Cast cast = body_cast_to(start, body);
    HitInterval interval;
    bool entered = piece_sweep(shape, piece, &cast, &interval) && interval.rank != RANK_INSIDE;
    Facet entry =
        entered ? facet_of_impact(start, shape, &interval) : shallowest_facet(start, shape, piece);
    // A body that was crushed before must not pop out through the far side of its press.
    if (!entry.shape ||
        (entry.gap < -body_safe_shift(body) && vec_dot(entry.normal, cast.delta) > 0))
        return constraint;
    // While the overlap is shallow, the nearest way out follows a corner or a curve better.
    Facet nearest = shallowest_facet(body, shape, piece);
    if (overlaps && nearest.shape && vec_dot(nearest.normal, entry.normal) > 0) {
        constraint.planes[constraint.count++] = (HalfPlane){nearest.normal, lesser(nearest.gap, 0)};
    } else {
        constraint.planes[constraint.count++] = (HalfPlane){
            entry.normal, lesser(pair_tangent(body, shape, piece, entry.normal).gap, 0)};
    }
    return constraint;
}

static Constraint constraint_of(Step *step, const StepBody *body, const Pinch *pinch,
                                const Shape *shape, const Piece *piece,
                                JamConstraints *constraints) {
    const Platform *platform =
        pinch && !shape_is_one_way(shape) ? find_platform(step, shape->id) : NULL;
    if (platform) {
        Body before = body_moved_to(&body->body, pinch->start);
        Body start = in_frame_of(platform->request, before, pinch->time, step->horizon);
        Constraint press = pressing_plane(&start, &body->body, shape, piece);
        if (press.count > 0) {
            constraints->travel = greater(constraints->travel, body_distance(&before, &start));
            constraints->longest_way =
                greater(constraints->longest_way, longest_way(platform->request, shape));
            return press;
        }
    }
    // A body that rounding has left in a cage must not go any deeper.
    return planes_within(&body->body, shape, piece, 0);
}

// The half-planes that separated a body from a piece when the step began, with the gaps that
// they have now.
static Constraint original_planes(const Step *step, const StepBody *body, const Shape *shape,
                                  const Piece *piece, double depth_left) {
    const StepBody *other = body_of_proxy(shape);
    const Platform *platform = find_platform(step, shape->id);
    Body start = body_moved_to(&body->body, body->move.position);
    if (other) start = body_shift(start, vec_sub(position_of(other), other->move.position));
    double depth = body_tolerance(&start);
    if (platform) {
        RigidMotion motion = motion_between(platform->request, 0, step->horizon);
        start = body_shift(start, shift_near(&motion, &start));
        depth = lesser(depth + turn_depth(&motion, &start), body_safe_shift(&start));
    }
    Constraint constraint = planes_within(&start, shape, piece, depth);
    // A choice of facets would let a round body settle on its flat side again.
    if ((other || platform) && constraint.count > 1 && !is_box_pair(&start, shape))
        constraint.count = 1;
    constraint.is_press = platform && body->state == BODY_PINCHED;
    for (int i = 0; i < constraint.count; i++)
        constraint.planes[i].gap +=
            vec_dot(constraint.planes[i].normal, body_offset(&start, &body->body)) +
            (constraint.is_press ? depth_left : 0);
    return constraint;
}

void add_constraints(Step *step, const StepBody *body, const Pinch *pinch, Neighbours nearby,
                     JamConstraints *constraints) {
    double range = constraints->range;
    Box region =
        box_pad(body_surroundings(&body->body), (2 * range) + (pinch ? step->motions.longest : 0));
    Query query;
    query_around(step, body, region, nearby, &query);
    if (!constraints->with_one_way) query.excluded |= IS_ONE_WAY;
    List *list = &constraints->list;
    size_t first = list->count;
    PieceSearch search;
    search_pieces(&search, &query, region);
    for (const Piece *piece; (piece = next_piece(&search));) {
        const StepBody *other = body_of_proxy(search.shape);
        int32_t number = other ? other->member : IMMOVABLE;
        // The one with the higher number has the pair's constraint, if both need it.
        if (number > body->member && is_solid_to(other, body) && is_solid_to(body, other)) continue;
        Constraint constraint = {.count = 0};
        if (constraints->from_origins)
            constraint = original_planes(step, body, search.shape, piece, constraints->depth_left);
        if (constraint.count == 0)
            constraint = constraint_of(step, body, pinch, search.shape, piece, constraints);
        if (!can_be_violated(&constraint, number == IMMOVABLE ? range : 2 * range)) continue;
        constraints->has_one_way |= shape_is_one_way(search.shape);
        constraint.body = body->member;
        constraint.other = number;
        constraint.shape = search.shape;
        constraint.piece = piece;
        Constraint *place = step_push(step, list, sizeof *place);
        if (place) *place = constraint;
    }
    simplify_constraints(list, first, &body->body, contact_slop(body_scale(&body->body)));
}

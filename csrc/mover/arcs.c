// Strides along an arc: round a corner for a round body, or over a round shape for any.
#include "mover/stride.h"

#include "geometry/angles/arc.h"

// Each retry of a blocked stride about squares the uncertain fraction of the way, so few are
// needed.
enum { MOST_RETRIES = 12 };

typedef struct {
    double angle;
    Vec normal; // at its end
} ArcTurn;

// Ends the turn at a normal, or `beyond` it by an angle, if that comes sooner.
static bool end_turn_at(ArcTurn *turn, const Contact *arc, int side, Vec normal, double beyond) {
    double angle = turn_between(contact_normal(arc), normal, side);
    if (angle >= LONGEST_TURN || (angle + beyond) * arc->radius <= arc->slop ||
        angle + beyond >= turn->angle || (beyond > 0 && angle < 0))
        return false;
    *turn = (ArcTurn){angle + beyond, beyond > 0 ? turned_by(normal, side * beyond) : normal};
    return true;
}

static Body turned_body(const Body *body, const Contact *arc, Vec normal) {
    Body turned = body_shift(*body, vec_scale(vec_sub(normal, contact_normal(arc)), arc->radius));
    Facet facet = arc->facet;
    facet.normal = normal;
    facet.face = face_toward(normal);
    return snap_to_facet(&turned, &facet);
}

Stride plan_arc_stride(const UpBasis *basis, const Body *body, const Walker *walker,
                       const Contact *arc, double longest) {
    ASSERT(contact_is_arc(arc));
    int side = walker->side;
    Vec normal = contact_normal(arc);
    bool floor = is_floor(basis, normal);
    double length = lesser(contact_reach(arc, side), longest);
    bool last = floor && walker->remaining <= length;
    ArcTurn turn = {.angle = (last ? walker->remaining : length) / arc->radius};
    turn.normal = turned_by(normal, side * turn.angle);

    // On the side of a step only horizontal distance is charged, which is the change in the run of
    // the normal.
    double run = run_of(basis, normal) + (side * walker->remaining / arc->radius);
    if (!floor && run * side < run_of(basis, turn.normal) * side) {
        turn.normal = basis_vec(basis, run, sqrt((1 - run) * (1 + run)));
        turn.angle = greater(turn_between(normal, turn.normal, side), 0);
        last = true;
    }

    // A stride is all floor or all steep, and goes only up or only down. It ends just past the
    // steepest floor, so that rounding cannot make it ambiguous which of the two comes next.
    double beyond = 4 * arc->slop / arc->radius;
    SlopeLimit limit = basis->limit;
    last &= !end_turn_at(&turn, arc, side, basis->up, 0);
    last &= !end_turn_at(&turn, arc, side, level_toward(basis, side), 0);
    for (int way = -1; way <= 1 && limit.cos > 0; way += 2)
        last &=
            !end_turn_at(&turn, arc, side, basis_vec(basis, way * limit.sin, limit.cos), beyond);
    return (Stride){arc, turned_body(body, arc, turn.normal), turn.angle * arc->radius, last,
                    turn.normal};
}

// Approximates a stride on an arc by two straight legs, along the tangents at its ends. Returns how
// far the body got along them.
static double cast_tangents(const Query *query, const Body *body, const Stride *stride, int side,
                            Vec step, Body *corner, Leg *leg) {
    const Contact *arc = stride->track;
    Vec from = contact_normal(arc), to = stride->end_normal;
    double half = arc->radius * fabs(vec_cross(from, to)) / (1 + vec_dot(from, to));
    SlidePlane plane = slide_plane_along(arc, body);
    plane.ends.step = step;
    cast_leg_by(query, body, vec_scale(contact_tangent(arc, side), half), plane, leg);
    *corner = leg->end;
    // A first leg that is blocked on the second tangent may have gone far enough. At the crest of
    // the arc that happens under a ceiling which leaves exactly enough headroom.
    Vec delta = body_offset(corner, &stride->target);
    bool blocked = leg->outcome != LEG_DONE;
    if (blocked && fabs(vec_dot(delta, to)) > plane.skin) return half * leg->contact.time;
    plane.normal = to;
    Leg second;
    cast_leg(query, corner, &stride->target, is_along_axis(to) ? project_on(delta, to) : delta,
             plane, &second);
    if (blocked && second.outcome != LEG_DONE) return half * leg->contact.time;
    *leg = second;
    return half * (1 + leg->contact.time);
}

double cast_arc_stride(Route *route, const Stride *stride, int side, Vec step, Leg *leg) {
    const Contact *arc = stride->track;
    Stride tried = *stride;
    Body corner;
    // The tangents lie outside the arc, so they meet an obstacle at a position that is not on it.
    // The stride is cut short of there, until the obstacle is so near that the difference is only
    // rounding.
    for (int retries = 0;; retries++) {
        double way = cast_tangents(route->query, &route->body, &tried, side, step, &corner, leg);
        if (leg->outcome == LEG_DONE) break;
        double angle = way / arc->radius;
        if (angle * way <= arc->slop || retries == MOST_RETRIES) {
            tried.length = way;
            break;
        }
        angle = lesser(angle * (1 - lesser(angle, 0.5)), 0.999 * tried.length / arc->radius);
        tried.length = angle * arc->radius;
        tried.end_normal = turned_by(contact_normal(arc), side * angle);
        tried.target = turned_body(&route->body, arc, tried.end_normal);
    }
    if (leg->outcome == LEG_DONE) {
        advance(route, &corner);
        if (tried.length < stride->length) {
            leg->outcome = LEG_PAUSED;
            leg->contact = *arc;
        }
    }
    advance(route, &leg->end);
    return tried.length;
}

// Walking: face by face, each leg ending at its face's vertex.
#include "mover/state.h"

typedef struct {
    int direction;
    double remaining; // of the path's length
    double goal;      // the body's x, if the rest is level
} Walker;

typedef struct {
    Body target;
    double length; // on a slope
} Stride;

static Stride level_stride(const Mover *mover, const Walker *walker, const Surface *track) {
    Span span = top_span(track->piece, mover->rules->up);
    const Body *body = &mover->body;
    double x = walker->direction > 0 ? lesser(walker->goal, span.high)
                                     : greater(walker->goal, solve_sum(span.low, body->size.x, -1));
    return (Stride){
        body_seat(body_at((Vec){x, body->box.min.y}, body->size), track->piece, track->face), 0};
}

static Stride slope_stride(const Mover *mover, const Walker *walker, const Surface *track) {
    Segment s = piece_segment(track->piece);
    Vec vertex = (s.b.x - s.a.x) * walker->direction > 0 ? s.b : s.a;
    Vec along = tangent_toward(track->normal, walker->direction);
    double to_vertex =
        vec_dot(vec_sub(vertex, facing_corner(mover->body.box, track->normal)), along);
    if (walker->remaining < to_vertex) {
        Body target = body_shift(mover->body, vec_scale(along, walker->remaining));
        return (Stride){body_seat(target, track->piece, track->face), walker->remaining};
    }
    Body target = body_against(mover->body, AXIS_X, vertex.x, sign_of(track->normal.x));
    return (Stride){body_against(target, AXIS_Y, vertex.y, mover->rules->up),
                    greater(to_vertex, 0)};
}

static void count_level_way(const Mover *mover, Walker *walker) {
    walker->remaining = (walker->goal - mover->body.box.min.x) * walker->direction;
}

static void follow(Mover *mover, Walker *walker, const Surface *track, Leg *leg) {
    bool sloped = face_is_slope(track->face);
    Stride stride =
        sloped ? slope_stride(mover, walker, track) : level_stride(mover, walker, track);
    Vec delta = vec_sub(stride.target.box.min, mover->body.box.min);
    if (!sloped) delta.y = 0;
    if (track->normal.x * walker->direction < 0) record_contact(mover, track);
    trace(&mover->query, &mover->body, &stride.target, delta, guide_along(track, &mover->body),
          leg);
    advance(mover, &leg->end);
    if (sloped) {
        walker->remaining -= leg->t * stride.length;
        walker->goal = mover->body.box.min.x + (walker->direction * walker->remaining);
    } else if (leg->outcome == LEG_DONE && stride.target.box.min.x == walker->goal) {
        walker->remaining = 0;
    } else {
        count_level_way(mover, walker);
    }
}

// Deals with what blocked a leg along `track`; false if the walk ends there.
static bool get_past(Mover *mover, Walker *walker, const Surface *track, const Surface *obstacle) {
    SurfaceKind kind = surface_kind(mover->rules, obstacle->normal);
    if (kind == SURFACE_WALL && step_up(mover, obstacle, walker->direction, walker->remaining)) {
        count_level_way(mover, walker);
        return walker->remaining > allowance(box_magnitude(mover->body.box));
    }
    record_contact(mover, obstacle);
    if (kind == SURFACE_FLOOR) return true;
    mover->move->next_delta.x = 0;
    // The floor may end just here, at a shaft that the body fits exactly.
    ease_past(&mover->query, &mover->body, track->piece, axis_face(AXIS_X, walker->direction));
    return false;
}

double walk(Mover *mover, double dx, bool stick, Footing *footing) {
    Walker walker = {sign_of(dx), fabs(dx), mover->body.box.min.x + dx};
    while (walker.remaining > 0 && may_go_on(mover)) {
        const Surface *track = &footing->track;
        if (track->shape && (stick || track->normal.x * walker.direction <= 0)) {
            Leg leg;
            follow(mover, &walker, track, &leg);
            if (leg.outcome == LEG_BLOCKED && !get_past(mover, &walker, track, &leg.surface)) break;
        } else if (!stick || !step_down(mover, walker.direction)) {
            return walker.direction * walker.remaining;
        }
        if (walker.remaining > 0) mover_footing(mover, walker.direction, footing);
    }
    return 0;
}

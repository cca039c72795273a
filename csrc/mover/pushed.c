#include "mover/pushed.h"

#include "mover/state.h"
#include "mover/velocity.h"

typedef struct {
    Mover mover;
    Walker walker; // unlike a walk's, it counts only horizontal distance, on slopes too
    Vec ahead, down;
    double width, height; // of the body, along those two directions
} PushTrace;

static double extent_across(const Body *body, Vec direction) {
    return body_extent(body, direction) + body_extent(body, vec_negate(direction));
}

static double distance_along(Vec direction, const Body *from, const Body *to) {
    return vec_dot(body_offset(from, to), direction);
}

static Leg cast_along(const PushTrace *trace, const Body *body, Vec direction, double length) {
    Leg leg;
    cast_leg_by(trace->mover.route.query, body, vec_scale(direction, length), NO_SLIDE_PLANE, &leg);
    return leg;
}

// The same horizontally, where the end of a one-way floor blocks too, since it can be a lip.
static Leg cast_to_lip(const PushTrace *trace, const Body *body, Vec direction, double length) {
    SlidePlane plane = slide_plane_facing(trace->mover.basis.up, body);
    plane.ends.step = vec_scale(trace->down, -trace->height);
    Leg leg;
    cast_leg_by(trace->mover.route.query, body, vec_scale(direction, length), plane, &leg);
    return leg;
}

// The body, moved along a direction until it is just past all of a facet's piece.
static Body moved_past(const Body *body, const Facet *facet, Vec direction) {
    if (is_along_axis(direction)) return body_past(body, facet->shape, facet->piece, direction);
    double gap = pair_tangent(body, facet->shape, facet->piece, direction).gap;
    return body_shift(*body, vec_scale(direction, contact_slop(facet_scale(body, facet)) - gap));
}

// Whether a body in the air has a lip beside it: something that reaches its feet, but not its top.
// This tells a body that is falling into a gap from one that is above a gap, or beside a wall.
static bool is_beside_lip(const PushTrace *trace, Vec direction) {
    const Body *body = &trace->mover.route.body;
    Body low = body_shift(*body, vec_scale(trace->down, trace->mover.tolerance));
    Body high = body_shift(*body, vec_scale(trace->down, -trace->height));
    double length = trace->walker.remaining + trace->width;
    Leg lip = cast_to_lip(trace, &low, direction, length);
    if (lip.outcome == LEG_DONE) return false;
    length = distance_along(direction, &low, &lip.end) + (trace->width / 2);
    return cast_along(trace, &high, direction, length).outcome == LEG_DONE;
}

// Moves `mouth` ahead, past each piece of the near lip that is under it. A round body leaves the
// floor while it is still over the corner, and a lip may be bevelled. False if it does not fit.
static bool find_mouth(const PushTrace *trace, Body *mouth) {
    const Mover *mover = &trace->mover;
    for (Route trial = mover->route; may_go_on(&trial);) {
        Leg drop = cast_along(trace, mouth, trace->down, trace->height / 2);
        if (drop.outcome == LEG_DONE) return true;
        double depth = distance_along(trace->down, mouth, &drop.end);
        if (depth > mover->tolerance && is_floor(&mover->basis, contact_normal(&drop.contact)))
            return true;
        if (descent_toward(&mover->basis, &drop.contact, trace->walker.side) <= 0) return false;
        Body past = moved_past(mouth, &drop.contact.facet, trace->ahead);
        Leg leg;
        cast_leg_to(trial.query, mouth, &past, slide_plane_facing(mover->basis.up, mouth), &leg);
        advance(&trial, &leg.end);
        *mouth = leg.end;
    }
    return false;
}

// The far lip of a gap, as a body that has sunk into the gap's mouth meets it.
typedef struct {
    Body touching;
    Body last;  // the furthest place at that depth with all of the lip still ahead
    double way; // from the mouth to there; infinite if there is no lip
} FarLip;

static FarLip find_far_lip(const PushTrace *trace, const Body *mouth, double depth, double length) {
    const Body sunk = cast_along(trace, mouth, trace->down, depth).end;
    Leg leg = cast_to_lip(trace, &sunk, trace->ahead, length);
    // A floor that rises ahead is the far side of a valley.
    if (leg.outcome == LEG_DONE || is_floor(&trace->mover.basis, contact_normal(&leg.contact)))
        return (FarLip){.way = INFINITY};
    Body last = moved_past(&leg.end, &leg.contact.facet, vec_negate(trace->ahead));
    double way = distance_along(trace->ahead, &sunk, &last);
    return way < 0 ? (FarLip){leg.end, sunk, 0} : (FarLip){leg.end, last, way};
}

// Looks for a gap at a place where the body has no floor to follow. `span` is how far the body
// must go to be over the far lip, or infinity if it does not get there.
static bool find_gap(const PushTrace *trace, Body *end, double *span) {
    const Body *body = &trace->mover.route.body;
    Body mouth = *body;
    bool fits = find_mouth(trace, &mouth);
    double way = distance_along(trace->ahead, body, &mouth);
    *span = way + (trace->width / 2);
    if (!fits) return false;

    // A shallow probe would pass over a far lip that is lower than the near one, and a deep probe
    // would pass under a thin one. A round body touches a lip up to half its width late.
    double left = trace->walker.remaining - way, length = left + (trace->width / 2);
    FarLip lip = find_far_lip(trace, &mouth, trace->height / 4, length);
    FarLip low = find_far_lip(trace, &mouth, trace->height, length);
    if (low.way < lip.way) lip = low;
    *span += lip.way;
    if (lip.way >= left) return false;

    Leg back;
    cast_leg_to(trace->mover.route.query, &lip.touching, &lip.last,
                slide_plane_facing(trace->mover.basis.up, &lip.last), &back);
    double depth = distance_along(trace->down, &mouth, &back.end);
    *end = cast_along(trace, &back.end, trace->down, trace->height - depth).end;
    return true;
}

// Whether a surface faces up enough to turn a horizontal push aside.
static bool is_slope(const UpBasis *basis, const Contact *contact) {
    Vec normal = contact_normal(contact);
    return MOST_SQUEEZE * rise_of(basis, normal) >= fabs(run_of(basis, normal));
}

// A push takes a body up any such slope, but down only a floor, and only with `stick`.
static bool can_follow(const PushTrace *trace, const Contact *track) {
    const UpBasis *basis = &trace->mover.basis;
    if (!contact_exists(track) || !is_slope(basis, track)) return false;
    return descent_toward(basis, track, trace->walker.side) <= 0 ||
           (trace->mover.rules->stick && is_floor(basis, contact_normal(track)));
}

// To the end of the facet, or of the push. With a slope limit of zero, every slope costs the walker
// only its horizontal part. The real limit still says where on an arc the floor ends.
static void follow_track(PushTrace *trace, const Contact *track, Leg *leg) {
    Route *route = &trace->mover.route;
    const UpBasis *basis = &trace->mover.basis, flat = {basis->up, {.cos = 1, .sin = 0}};
    const Walker unbounded = unbounded_walker(trace->walker.side);
    double longest = contact_is_arc(track)
                         ? plan_stride(basis, &route->body, &unbounded, track, INFINITY).length
                         : INFINITY;
    Stride stride = plan_stride(&flat, &route->body, &trace->walker, track, longest);
    Walker walker = trace->walker;
    take_stride(&flat, route, &walker, &stride, 0, leg);
    count_level_way(basis, route, &trace->walker);
}

// Horizontally through the air, for at most `span`.
static void cross(PushTrace *trace, double span, Leg *leg) {
    Route *route = &trace->mover.route;
    const UpBasis *basis = &trace->mover.basis;
    cast_leg_by(route->query, &route->body,
                vec_scale(trace->ahead, lesser(span, trace->walker.remaining)),
                slide_plane_facing(basis->up, &route->body), leg);
    advance(route, &leg->end);
    count_level_way(basis, route, &trace->walker);
}

static PushOutcome run_trace(PushTrace *trace, GapTest *test, Body *end) {
    Mover *mover = &trace->mover;
    Walker *walker = &trace->walker;
    const MoveRules *rules = mover->rules;
    settle(mover);
    while (walker->remaining > skin(body_scale(&mover->route.body))) {
        if (!may_go_on(&mover->route)) return PUSH_IS_BLOCKED;
        const GroundInfo *ground = mover_ground_info(mover);
        const Contact track = *track_toward(ground, walker->side);
        bool follows = can_follow(trace, &track), held = contact_exists(&ground->floor);
        bool grounded =
            held || contact_exists(&ground->tracks[0]) || contact_exists(&ground->tracks[1]);
        if (grounded && !follows && rules->stick && step_down(mover, walker, rules->step_height))
            continue;

        // Over a gap that it fits exactly, a box has a track on the far lip, but no floor.
        double span = INFINITY;
        if (!(follows && held) &&
            (grounded || is_beside_lip(trace, trace->ahead) ||
             is_beside_lip(trace, vec_negate(trace->ahead))) &&
            find_gap(trace, end, &span) && (!test || test->accepts(test, end)))
            return PUSH_DROPS;

        const Body before = mover->route.body;
        Leg leg;
        if (follows) {
            follow_track(trace, &track, &leg);
        } else {
            cross(trace, span, &leg);
        }
        // A wall ends the push only once the place in front of it has been tried for a gap.
        if (leg.outcome == LEG_BLOCKED && !has_moved(&before, &leg.end) &&
            !step_up(mover, walker, &leg.contact))
            return PUSH_IS_BLOCKED;
    }
    return PUSH_ARRIVES;
}

PushOutcome trace_push(const Query *query, const MoveRules *rules, const Body *start, double run,
                       GapTest *test, Body *end) {
    const UpBasis basis = {rules->up, rules->limit};
    PushTrace trace = {.mover = {.rules = rules,
                                 .basis = basis,
                                 .route = route_from(query, *start),
                                 .tolerance = body_tolerance(start)},
                       .walker = walker_for(&basis, start, run),
                       .ahead = level_toward(&basis, sign_of(run)),
                       .down = vec_negate(rules->up)};
    trace.width = extent_across(start, trace.ahead);
    trace.height = extent_across(start, trace.down);
    PushOutcome outcome = run_trace(&trace, test, end);
    if (outcome != PUSH_DROPS) *end = trace.mover.route.body;
    return outcome;
}

bool drop_into_gap(const Query *query, const MoveRules *rules, const Body *start, double run,
                   Body *end) {
    Body traced;
    if (vec_is_zero(rules->up) || trace_push(query, rules, start, run, NULL, &traced) != PUSH_DROPS)
        return false;
    *end = traced;
    return true;
}

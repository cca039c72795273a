// A rider wants to go where its support takes it, and any other body wants to stay. The push solver
// says how far the moving shapes let it. A body that was pushed along the ground is then put on the
// path that the ground gives it, and one that is jammed tries a step and a nudge.
#include "mover/carry.h"

#include "contact/depenetration.h"
#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/push_solver.h"
#include "mover/pushed.h"
#include "mover/slide.h"
#include "mover/up_basis.h"

// Keeps the part of the motion that is along the surface, and ends the slide in a corner.
static bool projecting_policy(void *context, Slide *slide, const Contact *contact) {
    Vec tangent = contact_tangent(contact, 1);
    slide->rest = vec_scale(tangent, vec_dot(slide->rest, tangent));
    if (goes_into(slide->rest, slide->touched)) return false;
    slide_along(slide, contact);
    return true;
}

void slide_toward(const Query *query, Body *body, const Body *goal) {
    Route route = route_from(query, *body);
    Slide slide = {.route = &route, .rest = body_offset(body, goal), .goal = body_position(goal)};
    run_slide(&slide, projecting_policy, NULL);
    *body = route.body;
}

// Whether a body gets to `end` along two straight legs, the first of which goes `first_way`.
static bool reaches_by_corner(const Query *query, Body body, const Body *end, Vec first_way) {
    Vec offset = body_offset(&body, end), second = project_on(offset, first_way);
    const Body corner = body_shift(*end, vec_negate(second));
    const Body *goals[] = {&corner, end};
    for (int i = 0; i < COUNT_OF(goals); i++) {
        slide_toward(query, &body, goals[i]);
        if (body_distance(&body, goals[i]) > body_tolerance(end)) return false;
    }
    return true;
}

// Checks a place that was found among the shapes of the body's floor against all the others.
typedef struct {
    GapTest test;
    const PushSolver *solver;
    const MotionGroup *floor;
    Vec up;
} PlaceTest;

// A pusher must pass over a body that has dropped. Any other shape must be clear of both extremes
// of the path: down and then along, and along and then down.
static bool is_passed_by(const PlaceTest *place, const Shape *shape, const Body *end) {
    const Moment *now = &place->solver->now;
    const RigidMotion *motion = now->motions->motion_of(now->motions, shape);
    Body from = body_shift(now->start, shift_near(motion, &now->start));
    Query alone;
    query_init_one(&alone, now->query, shape);
    body_place(&alone, &from, push_solver_rounding(place->solver));
    // A turn leaves an upright body a little inside, from where it would pass freely.
    if (motion && is_in_solid(&alone, &from)) {
        MinTranslation out = min_translation(&alone, shape, &from);
        if (out.depth <= body_safe_shift(&from)) from = out.body;
    }
    if (!reaches_by_corner(&alone, from, end, place->up)) return false;
    Leg leg;
    cast_leg_to(&alone, &from, &place->solver->goal, NO_SLIDE_PLANE, &leg);
    return leg.outcome == LEG_BLOCKED || reaches_by_corner(&alone, from, end, vec_right(place->up));
}

static bool is_free_place(GapTest *test, Body *end) {
    const PlaceTest *place = (const PlaceTest *)test;
    const Moment *now = &place->solver->now;
    if (!body_place(now->query, end, push_solver_rounding(place->solver))) return false;
    Box way = box_union(body_bounds(&now->start), body_bounds(end));
    Search search;
    search_region(&search, now->query, box_pad(way, now->motions->longest));
    for (const Shape *shape; (shape = next_shape(&search));)
        if (!is_in_group(place->floor, shape) && !is_passed_by(place, shape, end)) return false;
    return true;
}

// Replaces the result of a push by the end of the body's path along the ground, if that is lower
// or frees a body that is `pinched`.
static bool follow_ground(PushSolver *solver, const MotionGroup *floor, const MoveRules *rules,
                          bool pinched) {
    const UpBasis basis = {rules->up, rules->limit};
    Body *body = &solver->now.body;
    double error = push_solver_rounding(solver).error;
    double run = run_of(&basis, vec_add(body_offset(&solver->goal, body), solver->demand));
    if (fabs(run) <= error) return false;
    // A body may be pinched by no more than rounding, and the trace must get as far as that lip.
    double extra = pinched ? copysign(error, run) : 0;
    PlaceTest place = {{is_free_place}, solver, floor, rules->up};
    Body end;
    PushOutcome outcome =
        trace_push(&floor->query, rules, &solver->goal, run + extra, &place.test, &end);
    if (pinched && outcome == PUSH_ARRIVES) {
        const Body back = body_shift(end, basis_vec(&basis, -2 * extra, 0));
        slide_toward(solver->now.query, &end, &back);
    }
    // On a flat floor the trace ends where the push did, and needs no check.
    bool better = pinched || rise_of(&basis, body_offset(body, &end)) < -error;
    if (outcome != PUSH_DROPS &&
        !(outcome == PUSH_ARRIVES && better && is_free_place(&place.test, &end)))
        return false;
    *body = end;
    return true;
}

// Plays on from a jam after a sidestep, from which the body then comes back until it touches what
// it stepped round. False, with the log as it was, if that finds no room.
static bool try_sidestep(PushSolver *solver, Vec shift) {
    if (vec_is_zero(shift)) return false;
    size_t logged = solver->log ? solver->log->contacts->count : 0;
    Body *body = &solver->now.body;
    const Body jam = *body;
    push_solver_sidestep(solver, shift);
    Vec back = body_offset(body, &jam);
    if (!push_solver_run(solver)) {
        if (solver->log) solver->log->contacts->count = logged;
        return false;
    }
    Leg leg;
    cast_leg_by(solver->now.query, body, back, NO_SLIDE_PLANE, &leg);
    *body = leg.end;
    return true;
}

// Tries a step, and then a nudge to each side of the push. The nudge that ends nearer is taken.
static bool escape(PushSolver *solver, const MoveRules *rules) {
    Vec push = solver->push;
    PushSolver one = *solver, other = *solver;
    if (try_sidestep(&one, vec_scale(rules->up, rules->step_height))) {
        *solver = one;
        return true;
    }
    Axis across = fabs(push.x) > fabs(push.y) ? AXIS_Y : AXIS_X;
    Vec nudge = vec_on(across, vec_get(rules->nudge, across));
    if (vec_dot(nudge, rules->up) < 0) nudge = vec_negate(nudge);
    one = *solver;
    bool first = try_sidestep(&one, nudge), second = try_sidestep(&other, vec_negate(nudge));
    if (!first && !second) return false;
    const Body *jam = &solver->now.body;
    bool nearer = fabs(vec_get(body_offset(jam, &other.now.body), across)) <
                  fabs(vec_get(body_offset(jam, &one.now.body), across));
    *solver = second && (!first || nearer) ? other : one;
    return true;
}

static bool is_in_moving_solid(const Moment *now) {
    Search search;
    search_region(&search, now->query, body_bounds(&now->body));
    search.excluded |= IS_ONE_WAY;
    for (const Shape *shape; (shape = next_shape(&search));)
        if (now->motions->motion_of(now->motions, shape) && body_overlaps(&now->body, shape))
            return true;
    return false;
}

void carry_rider(Query *query, const MotionTable *motions, const MoveRules *rules,
                 const MoveLog *log, Rider *rider) {
    const RigidMotion *motion =
        rider->support_count > 0 ? motions->motion_of(motions, rider->supports[0].shape) : NULL;
    MotionGroup floor;
    open_group(&floor, query, motions, motion, &rider->body);
    const Body goal = motion ? carried_by_support(&floor.query, motion, rider) : rider->body;
    PushSolver solver;
    push_solver_init(&solver, query, motions, &rider->body, &goal, log);
    if (motion) solver.push = motion_turn(motion, rider->supports[0].normal);

    bool jammed = !push_solver_run(&solver);
    bool pinched = jammed || is_in_moving_solid(&solver.now);
    if (follow_ground(&solver, &floor, rules, pinched) || (jammed && escape(&solver, rules))) {
        jammed = false;
        pinched = is_in_moving_solid(&solver.now);
    }
    if (jammed) push_solver_crush(&solver);
    rider->body = solver.now.body;
    rider->push = solver.push;
    rider->pinched = pinched;
    // Rounding can make a cage an ulp smaller than a rider that fits it exactly. That is no crush.
    rider->crushed = jammed || (pinched && !(motion && is_in_by_rounding(query, &rider->body)));
}

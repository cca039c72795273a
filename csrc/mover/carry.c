// Seen from a platform, a body that stands still moves by -delta. So pushing it is an ordinary
// slide against the platform, and following the platform is a slide against everything else. Each
// set of shapes that move alike has its own copy of the body, which never enters them. The copies
// are slid toward each other in turn, and the body is crushed if they cannot meet.
#include "mover/carry.h"

#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/ground_info.h"
#include "mover/push_out.h"
#include "mover/pushed.h"
#include "mover/slide.h"

// A body that is squeezed along a bent press or up a ramp changes its course in each round.
enum { MOST_ROUNDS = 3 };

// The different motions that can act on one body. Any more are judged only by where they end.
enum { MOST_GROUPS = 12 };

// A surface that is closer than this to square with a push, about 7 degrees, cannot turn it aside.
#define LEAST_DEFLECTION 0.125

// The cosine of 60 degrees. Surfaces that are closer in direction than that do not end a slide.
#define SHALLOW_CORNER 0.5

bool find_hold(const Query *query, int64_t id, const Body *body, Contact *hold) {
    *hold = NO_CONTACT;
    ContactSearch search;
    search_contacts(&search, query, body, (Vec){0, 0}, body_tolerance(body));
    for (const Contact *contact; (contact = next_contact(&search));)
        if (contact_id(contact) == id && (!contact_exists(hold) || counts_before(contact, hold)))
            *hold = *contact;
    return contact_exists(hold);
}

// A body that is being crushed must not pop out through the far side of its press.
static bool goes_against_motion(const Query *query, const MotionTable *motions, const Body *body,
                                Vec way) {
    Search search;
    search_region(&search, query, body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));) {
        const RigidMotion *motion = motions->motion_of(motions, shape);
        if (motion && body_overlaps(body, shape) &&
            vec_dot(way, motion_shift(motion, body_middle(body))) < 0)
            return true;
    }
    return false;
}

static void set_support(Rider *rider, const Body *body, const Contact *support) {
    rider->body = *body;
    rider->supports[rider->support_count++] = support->facet;
    rider->anchor = vec_add(support->point, vec_scale(contact_normal(support), body_radius(body)));
}

void find_rider_support(Query *query, const MotionTable *motions, Vec up, int64_t cling,
                        Rider *rider) {
    Body body = rider->body, freed = body;
    if (overlaps_any(query, &body, 0) && push_out(query, up, &freed) &&
        (body_distance(&body, &freed) <= body_tolerance(&body) ||
         (!goes_against_motion(query, motions, &body, body_offset(&body, &freed)) &&
          !is_in_by_rounding(query, &body))))
        body = freed;
    *rider = (Rider){.body = body};
    Contact other;
    if (cling >= 0 && find_hold(query, cling, &body, &other)) {
        set_support(rider, &body, &other);
        return;
    }
    if (vec_is_zero(up)) return;

    const UpBasis basis = {up, ANY_SLOPE};
    GroundInfo ground;
    find_ground_info(query, &basis, &body, &ground);
    if (!contact_exists(&ground.floor) && close_gap(query, &basis, &ground, &body))
        find_ground_info(query, &basis, &body, &ground);
    if (!contact_exists(&ground.floor)) return;
    const RigidMotion *motion = motions->motion_of(motions, ground.floor.facet.shape);
    set_support(rider, motion ? &body : &rider->body, &ground.floor);
    if (motion && run_of(&basis, contact_normal(&ground.floor)) != 0 &&
        is_wedged(query, &basis, &body, &ground.floor, &other)) {
        const RigidMotion *side = motions->motion_of(motions, other.facet.shape);
        if (side && vec_equal(side->delta, motion->delta))
            rider->supports[rider->support_count++] = other.facet;
    }
}

// Where the shapes that push a body are listed.
typedef struct {
    const MoveLog *log; // or NULL
    size_t first;       // this body's first entry
} PushLog;

static size_t entry_count(const PushLog *pushes) {
    return pushes->log ? pushes->log->contacts->count : 0;
}

static void forget_pushes(const PushLog *pushes, size_t count) {
    if (pushes->log) pushes->log->contacts->count = count;
}

static void log_push(const PushLog *pushes, int64_t id, Vec normal) {
    if (!pushes || !pushes->log) return;
    const ListEntry *entries = pushes->log->contacts->items;
    for (size_t i = pushes->first; i < entry_count(pushes); i++)
        if (entries[i].id == id) return;
    log_contact_with(pushes->log, pushes->first, id, normal);
}

typedef struct {
    const PushLog *pushes; // NULL among still shapes
    Vec push;              // the normal of what pushes the body, or zero
    Vec met;               // the last normal that it met, or zero
} PushedSlide;

// Takes the slide along a surface that is nearest to the motion, and gives way to the push as much.
static bool pushed_slide_policy(void *context, Slide *slide, const Contact *contact) {
    PushedSlide *state = context;
    Vec normal = contact_normal(contact), tangent = contact_tangent(contact, 1);
    log_push(state->pushes, contact_id(contact), normal);
    double length = vec_dot(slide->rest, tangent), rate = vec_dot(tangent, state->push);
    double needed = vec_dot(slide->rest, state->push);
    if (fabs(rate) >= LEAST_DEFLECTION && length * rate < needed) length = needed / rate;
    slide->rest = vec_scale(tangent, length);
    if (vec_dot(slide->touched, normal) < SHALLOW_CORNER &&
        vec_dot(slide->rest, slide->touched) < 0)
        return false;
    state->met = normal;
    slide_along(slide, contact);
    return true;
}

// Slides a body toward `goal`. Returns the last normal that it met, or zero.
static Vec slide_pushed(const Query *query, Body *body, const Body *goal, Vec push,
                        const PushLog *pushes) {
    Route route = route_from(query, *body);
    Slide slide = {.route = &route, .rest = body_offset(body, goal), .goal = body_position(goal)};
    PushedSlide state = {pushes, push, {0, 0}};
    run_slide(&slide, pushed_slide_policy, &state);
    *body = route.body;
    return state.met;
}

void slide_toward(const Query *query, Body *body, const Body *goal) {
    slide_pushed(query, body, goal, (Vec){0, 0}, NULL);
}

// The shapes that share one motion, with a copy of the body that is kept clear of them.
typedef struct {
    const RigidMotion *motion;
    Body body;
    bool fresh; // it has not been slid yet; only then do its one-way shapes push
} MotionGroup;

// The state of one call to carry_rider().
typedef struct {
    Subset subset; // admits the shapes that move as `selected` does
    const RigidMotion *selected;
    Query *query;
    const MotionTable *motions;
    Body start;
    PlaceContext placing;
    MotionGroup support; // its motion is NULL if the body rides nothing that moves
    Vec support_normal;
    int group_count;
    MotionGroup groups[MOST_GROUPS];
    Vec push;
    Body demand; // where the first push would take the body, if nothing were in the way
    PushLog pushes;
} Carry;

static bool move_alike(const Carry *carry, const RigidMotion *a, const RigidMotion *b) {
    return a == b || (a && b && !a->turns && !b->turns &&
                      vec_norm_inf(vec_sub(a->delta, b->delta)) <= skin(body_scale(&carry->start)));
}

static const RigidMotion *motion_of(const Carry *carry, const Shape *shape) {
    return carry->motions->motion_of(carry->motions, shape);
}

static bool is_selected(const Subset *subset, const Shape *shape) {
    const Carry *carry = (const Carry *)subset;
    return move_alike(carry, carry->selected, motion_of(carry, shape));
}

// Restricts the query to the shapes without the `excluded` traits.
static const Query *select_all(Carry *carry, unsigned excluded) {
    carry->query->subset = NULL;
    carry->query->excluded = IS_SENSOR | excluded;
    return carry->query;
}

// The same, for only the shapes that move like `motion`, or the still ones if it is NULL.
static const Query *select_group(Carry *carry, const RigidMotion *motion, unsigned excluded) {
    select_all(carry, excluded);
    carry->selected = motion;
    carry->query->subset = &carry->subset;
    return carry->query;
}

// Without this, rounding would part a rider from its support, an ulp in each frame.
static Body snap_to_support(const Rider *rider, Body body) {
    Facet floor = facet_again(&body, &rider->supports[0]);
    Body wedged = body;
    if (rider->support_count == 2 && snap_into_wedge(&wedged, &floor, &rider->supports[1]) &&
        body_distance(&body, &wedged) <= wedge_limit(repair_limit(facet_scale(&body, &floor))))
        return wedged;
    return snap_to_facet(&body, &floor);
}

// A body stays upright, so a turn leaves it a little inside its support, or a little above.
static Body land_after_turn(const Query *query, const RigidMotion *motion, Vec normal, Body body) {
    double most = (vec_length(body_span(&body)) * fabs(motion->spin.y)) + body_tolerance(&body);
    Body lifted = body_shift(body, vec_scale(normal, most));
    Leg leg;
    cast_leg_by(query, &lifted, vec_scale(normal, -2 * most), NO_SLIDE_PLANE, &leg);
    return leg.outcome == LEG_BLOCKED ? leg.end : body;
}

// The group of a motion, whose copy of the body has gone with it and is clear of its shapes.
static MotionGroup group_at(Carry *carry, const RigidMotion *motion, Body body) {
    const Query *query = select_group(carry, motion, 0);
    if (!body_place(query, &body, carry->placing) && motion->turns) {
        Body freed = body;
        if (push_out(query, (Vec){0, 0}, &freed)) body = freed;
    }
    return (MotionGroup){motion, body, true};
}

static void find_support_group(Carry *carry, const Rider *rider) {
    const RigidMotion *motion =
        rider->support_count > 0 ? motion_of(carry, rider->supports[0].shape) : NULL;
    carry->support.motion = motion;
    if (!motion) return;
    carry->support_normal = motion_turn(motion, rider->supports[0].normal);
    Body body = body_shift(carry->start, motion_shift(motion, rider->anchor));
    body = motion->turns ? land_after_turn(select_group(carry, motion, 0), motion,
                                           carry->support_normal, body)
                         : snap_to_support(rider, body);
    carry->support = group_at(carry, motion, body);
    carry->support.fresh = false;
}

// Adds a group for each motion that could get in the way of a body that ends at `target`.
static void find_groups(Carry *carry, const Body *target) {
    const Box both = box_union(body_bounds(&carry->start), body_bounds(target));
    double margin = body_safe_shift(target) + carry->placing.error;
    Search search;
    search_region(&search, select_all(carry, 0), box_pad(both, carry->motions->longest + margin));
    int first = carry->group_count;
    int64_t ids[MOST_GROUPS];
    for (const Shape *shape; (shape = next_shape(&search));) {
        const RigidMotion *motion = motion_of(carry, shape);
        if (!motion) continue;
        Body body = body_shift(carry->start, motion_shift(motion, body_middle(&carry->start)));
        Box way = box_pad(box_union(body_bounds(&body), body_bounds(target)), margin);
        if (!boxes_meet(way, shape->piece.bounds)) continue;
        // New groups go by their lowest id, so that the order of the search does not matter.
        int i = 0;
        while (i < carry->group_count && !move_alike(carry, carry->groups[i].motion, motion)) i++;
        if (i < first || (i < carry->group_count && ids[i] < shape->id)) continue;
        if (i == MOST_GROUPS && (i == first || ids[--i] < shape->id)) continue;
        if (i == carry->group_count) carry->group_count++;
        for (; i > first && ids[i - 1] > shape->id; i--) {
            ids[i] = ids[i - 1];
            carry->groups[i] = carry->groups[i - 1];
        }
        ids[i] = shape->id;
        carry->groups[i] = (MotionGroup){motion, body, true};
    }
    for (int i = first; i < carry->group_count; i++)
        carry->groups[i] = group_at(carry, carry->groups[i].motion, carry->groups[i].body);
}

// Slides each group's body toward `target`, and the target to where each ends. True if it stays.
static bool constrain_by_groups(Carry *carry, Body *target, Vec hold) {
    bool agreed = true;
    find_groups(carry, target);
    for (int i = 0; i < carry->group_count; i++) {
        MotionGroup *group = &carry->groups[i];
        const Query *query = select_group(carry, group->motion, group->fresh ? 0 : IS_ONE_WAY);
        group->fresh = false;
        if (body_distance(&group->body, target) <= carry->placing.error) continue;
        Vec met = slide_pushed(query, &group->body, target, hold, &carry->pushes);
        if (body_distance(&group->body, target) <= carry->placing.error) continue;
        *target = group->body;
        carry->push = hold = met;
        agreed = false;
    }
    return agreed;
}

// Moves `body` from the start to a place that suits all the groups, by way of a sidestep. It stays
// clear of the still shapes without the `yielding` traits. False if there is no such place.
static bool solve(Carry *carry, unsigned yielding, Vec sidestep, Body *body) {
    Body target = *body = carry->start;
    carry->group_count = 0;
    carry->push = (Vec){0, 0};
    if (carry->support.motion) {
        carry->groups[carry->group_count++] = carry->support;
        carry->push = carry->support_normal;
        target = carry->support.body;
    }
    if (!vec_is_zero(sidestep)) {
        Body aside = body_shift(*body, sidestep);
        slide_pushed(select_group(carry, NULL, yielding), body, &aside, (Vec){0, 0}, NULL);
        target = body_shift(target, body_offset(&carry->start, body));
    }
    for (int round = 0; round <= MOST_ROUNDS; round++) {
        Vec hold =
            slide_pushed(select_group(carry, NULL, yielding), body, &target, carry->push, NULL);
        target = *body;
        bool agreed = constrain_by_groups(carry, &target, hold);
        if (round == 0 && yielding == 0 && vec_is_zero(sidestep)) carry->demand = target;
        if (!agreed) continue;
        if (!body_place(select_all(carry, 0), body, carry->placing))
            body_place(select_all(carry, IS_ONE_WAY), body, carry->placing);
        return true;
    }
    return false;
}

// Tries one more way to find room, and leaves `body` alone if it fails.
static bool try_again(Carry *carry, unsigned yielding, Vec sidestep, Body *body) {
    Vec push = carry->push;
    size_t logged = entry_count(&carry->pushes);
    Body moved;
    bool met =
        solve(carry, yielding, sidestep, &moved) && !is_in_solid(select_all(carry, 0), &moved);
    if (!met) {
        carry->push = push;
        forget_pushes(&carry->pushes, logged);
        return false;
    }
    // It comes back from a sidestep until it touches what it stepped around.
    Leg leg;
    if (!vec_is_zero(sidestep))
        cast_leg_by(select_all(carry, 0), &moved, vec_negate(sidestep), NO_SLIDE_PLANE, &leg);
    if (!vec_is_zero(sidestep)) moved = leg.end;
    *body = moved;
    return true;
}

// A one-way shape gives way rather than crush. Then a step is tried, and a nudge across the push.
static bool escape(Carry *carry, const MoveRules *rules, Body *body) {
    if (try_again(carry, IS_ONE_WAY, (Vec){0, 0}, body)) return true;
    Vec push = carry->push, step = vec_scale(rules->up, rules->step_height);
    if (fabs(vec_cross(push, rules->up)) > fabs(vec_dot(push, rules->up)) && !vec_is_zero(step) &&
        try_again(carry, 0, step, body))
        return true;
    Axis across = fabs(push.x) > fabs(push.y) ? AXIS_Y : AXIS_X;
    Vec nudge = vec_on(across, vec_get(rules->nudge, across));
    if (vec_is_zero(nudge)) return false;
    if (vec_dot(nudge, rules->up) < 0) nudge = vec_negate(nudge);
    Body one = *body, other = *body;
    bool first = try_again(carry, 0, nudge, &one);
    bool second = try_again(carry, 0, vec_negate(nudge), &other);
    bool nearer = body_distance(body, &other) < body_distance(body, &one);
    *body = second && (!first || nearer) ? other : one;
    return first || second;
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
    Carry *carry;
    Vec up;
    const Body *unpushed; // the body as its floor alone would leave it
} PlaceTest;

// A pusher must pass over a body that has dropped. Any other shape must be clear of both extremes
// of the path: down and then along, and along and then down.
static bool is_passed_by(const PlaceTest *place, const Shape *shape, const Body *end) {
    const Carry *carry = place->carry;
    const RigidMotion *motion = motion_of(carry, shape);
    Body from = carry->start;
    if (motion) from = body_shift(from, motion_shift(motion, body_middle(&from)));
    Query alone;
    query_init_one(&alone, carry->query, shape);
    body_place(&alone, &from, carry->placing);
    if (!reaches_by_corner(&alone, from, end, place->up)) return false;
    Leg leg;
    cast_leg_to(&alone, &from, place->unpushed, NO_SLIDE_PLANE, &leg);
    return leg.outcome == LEG_BLOCKED || reaches_by_corner(&alone, from, end, vec_right(place->up));
}

static bool is_free_place(GapTest *test, Body *end) {
    const PlaceTest *place = (const PlaceTest *)test;
    Carry *carry = place->carry;
    const Query *query = select_all(carry, 0);
    bool free = body_place(query, end, carry->placing) && !is_in_solid(query, end);
    Box way = box_union(body_bounds(&carry->start), body_bounds(end));
    Search search;
    search_region(&search, query, box_pad(way, carry->motions->longest));
    for (const Shape *shape; free && (shape = next_shape(&search));)
        free = move_alike(carry, motion_of(carry, shape), carry->support.motion) ||
               is_passed_by(place, shape, end);
    select_group(carry, carry->support.motion, 0);
    return free;
}

// Replaces the result of a push by the end of the body's path along the ground, if that is lower
// or saves the body from a crush. `met` says whether the push found room.
static bool follow_ground(Carry *carry, const MoveRules *rules, bool met, Body *body) {
    const UpBasis basis = {rules->up, rules->limit};
    const Body *unpushed = carry->support.motion ? &carry->support.body : &carry->start;
    double run = run_of(&basis, body_offset(unpushed, met ? body : &carry->demand));
    if (fabs(run) <= carry->placing.error) return false;
    // A body may be pinned by no more than rounding, and the trace must get as far as that lip.
    if (!met) run += copysign(carry->placing.error, run);
    PlaceTest place = {{is_free_place}, carry, rules->up, unpushed};
    Body end;
    PushOutcome outcome = trace_push(select_group(carry, carry->support.motion, 0), rules, unpushed,
                                     run, &place.test, &end);
    bool lower = rise_of(&basis, body_offset(met ? body : unpushed, &end)) < -carry->placing.error;
    if (outcome != PUSH_DROPS &&
        !(outcome == PUSH_ARRIVES && lower && is_free_place(&place.test, &end)))
        return false;
    *body = end;
    return true;
}

static bool is_in_moving_solid(Carry *carry, const Body *body) {
    Search search;
    search_region(&search, select_all(carry, IS_ONE_WAY), body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));)
        if (motion_of(carry, shape) && body_overlaps(body, shape)) return true;
    return false;
}

void carry_rider(Query *query, const MotionTable *motions, const MoveRules *rules,
                 const MoveLog *log, Rider *rider) {
    Carry carry;
    carry.subset.admits = is_selected;
    carry.query = query;
    carry.motions = motions;
    carry.start = rider->body;
    carry.pushes = (PushLog){log, log ? log->contacts->count : 0};
    carry.placing =
        (PlaceContext){.error = repair_limit(body_scale(&rider->body) + motions->longest)};
    find_support_group(&carry, rider);
    bool met = solve(&carry, 0, (Vec){0, 0}, &rider->body);
    bool dropped = (!met || is_in_moving_solid(&carry, &rider->body)) &&
                   follow_ground(&carry, rules, false, &rider->body);
    met = met || dropped || escape(&carry, rules, &rider->body);
    // A push follows the tangent of a round platform, and so goes a little further than it must.
    if (met && !dropped && !carry.support.motion && carry.push.x != 0 && carry.push.y != 0)
        slide_toward(select_all(&carry, IS_ONE_WAY), &rider->body, &carry.start);
    if (met && !dropped) follow_ground(&carry, rules, true, &rider->body);
    // Rounding can make a cage an ulp smaller than the rider that fits it exactly. That is no
    // crush.
    rider->pinched = !met || is_in_moving_solid(&carry, &rider->body);
    rider->crushed =
        rider->pinched && !(met && carry.support.motion && is_in_by_rounding(query, &rider->body));
    rider->push = carry.push;
    select_all(&carry, 0);
}

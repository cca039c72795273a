// Seen from a platform, a body that stands still moves by -delta. So pushing it is an ordinary
// slide against the platform, and following the platform is a slide against everything else. Each
// set of shapes that move alike has its own copy of the body, which never enters them. The copies
// are slid toward each other in turn, and the body is crushed if they cannot meet.
#include "mover/carry.h"

#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/ground_info.h"
#include "mover/push_out.h"
#include "mover/slide.h"

// A body that is squeezed along a bent press or up a ramp changes its course in each round.
enum { MOST_ROUNDS = 3 };

// The different motions that can act on one body. Any more are judged only by where they end.
enum { MOST_PARTIES = 12 };

// A surface that is closer than this to square with a push, about 7 degrees, cannot turn it aside.
#define LEAST_DEFLECTION 0.125

// The cosine of 60 degrees. Surfaces that are closer in direction than that do not end a shove.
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
static bool goes_against_traffic(const Query *query, const Traffic *traffic, const Body *body,
                                 Vec way) {
    Search search;
    search_region(&search, query, body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));) {
        const Drive *drive = traffic->drive_of(traffic, shape);
        if (drive && body_overlaps(body, shape) &&
            vec_dot(way, drive_shift(drive, body_middle(body))) < 0)
            return true;
    }
    return false;
}

static void take_seat(Rider *rider, const Body *body, const Contact *seat) {
    rider->body = *body;
    rider->seats[rider->seat_count++] = seat->facet;
    rider->anchor = vec_add(seat->point, vec_scale(contact_normal(seat), body_radius(body)));
}

void board(Query *query, const Traffic *traffic, Vec up, int64_t cling, Rider *rider) {
    Body body = rider->body, freed = body;
    if (overlaps_any(query, &body, 0) && push_out(query, up, &freed) &&
        (body_distance(&body, &freed) <= body_tolerance(&body) ||
         (!goes_against_traffic(query, traffic, &body, body_offset(&body, &freed)) &&
          !is_in_by_rounding(query, &body))))
        body = freed;
    *rider = (Rider){.body = body};
    Contact other;
    if (cling >= 0 && find_hold(query, cling, &body, &other)) {
        take_seat(rider, &body, &other);
        return;
    }
    if (vec_is_zero(up)) return;

    const UpBasis basis = {up, ANY_SLOPE};
    GroundInfo ground;
    find_ground_info(query, &basis, &body, &ground);
    if (!contact_exists(&ground.floor) && close_gap(query, &basis, &ground, &body))
        find_ground_info(query, &basis, &body, &ground);
    if (!contact_exists(&ground.floor)) return;
    const Drive *drive = traffic->drive_of(traffic, ground.floor.facet.shape);
    take_seat(rider, drive ? &body : &rider->body, &ground.floor);
    if (drive && run_of(&basis, contact_normal(&ground.floor)) != 0 &&
        is_wedged(query, &basis, &body, &ground.floor, &other)) {
        const Drive *side = traffic->drive_of(traffic, other.facet.shape);
        if (side && vec_equal(side->delta, drive->delta))
            rider->seats[rider->seat_count++] = other.facet;
    }
}

typedef struct {
    Vec push; // the normal of what pushes the body, or zero
    Vec met;  // the last normal that it met, or zero
} Shove;

// Takes the slide along a surface that is nearest to the motion, and gives way to the push as much.
static bool shove_policy(void *context, Slide *slide, const Contact *contact) {
    Shove *shove = context;
    Vec normal = contact_normal(contact), tangent = contact_tangent(contact, 1);
    double length = vec_dot(slide->rest, tangent), rate = vec_dot(tangent, shove->push);
    double needed = vec_dot(slide->rest, shove->push);
    if (fabs(rate) >= LEAST_DEFLECTION && length * rate < needed) length = needed / rate;
    slide->rest = vec_scale(tangent, length);
    if (vec_dot(slide->touched, normal) < SHALLOW_CORNER &&
        vec_dot(slide->rest, slide->touched) < 0)
        return false;
    shove->met = normal;
    slide_along(slide, contact);
    return true;
}

// Slides a body toward `goal`. Returns the last normal that it met, or zero.
static Vec shove(const Query *query, Body *body, const Body *goal, Vec push) {
    Route route = route_from(query, *body);
    Slide slide = {.route = &route, .rest = body_offset(body, goal), .goal = body_position(goal)};
    Shove state = {push, {0, 0}};
    run_slide(&slide, shove_policy, &state);
    *body = route.body;
    return state.met;
}

void slide_toward(const Query *query, Body *body, const Body *goal) {
    shove(query, body, goal, (Vec){0, 0});
}

// The shapes that move alike, and the body as they would have it.
typedef struct {
    const Drive *drive;
    Body body;
    bool fresh; // it has not been slid yet; only then do its one-way shapes push
} Party;

// One rider's transport.
typedef struct {
    Subset subset; // admits the shapes that move as `seen` does
    const Drive *seen;
    Query *query;
    const Traffic *traffic;
    Body start;
    PlaceContext arrival;
    Party seat; // its drive is NULL if the body rides nothing that moves
    Vec seat_normal;
    int party_count;
    Party parties[MOST_PARTIES];
    Vec push;
} Carry;

static bool move_alike(const Carry *carry, const Drive *a, const Drive *b) {
    return a == b || (a && b && !a->turns && !b->turns &&
                      vec_norm_inf(vec_sub(a->delta, b->delta)) <= skin(body_scale(&carry->start)));
}

static const Drive *drive_of(const Carry *carry, const Shape *shape) {
    return carry->traffic->drive_of(carry->traffic, shape);
}

static bool is_seen(const Subset *subset, const Shape *shape) {
    const Carry *carry = (const Carry *)subset;
    return move_alike(carry, carry->seen, drive_of(carry, shape));
}

// The query, made to see no shapes with the `excluded` traits.
static const Query *seeing_all(Carry *carry, unsigned excluded) {
    carry->query->subset = NULL;
    carry->query->excluded = IS_SENSOR | excluded;
    return carry->query;
}

// The same, for only the shapes that move like `drive`, or the still ones if it is NULL.
static const Query *seeing(Carry *carry, const Drive *drive, unsigned excluded) {
    seeing_all(carry, excluded);
    carry->seen = drive;
    carry->query->subset = &carry->subset;
    return carry->query;
}

// Without this, rounding would part a rider from its seat, an ulp in each frame.
static Body reseat(const Rider *rider, Body body) {
    Facet floor = facet_again(&body, &rider->seats[0]);
    Body wedged = body;
    if (rider->seat_count == 2 && snap_into_wedge(&wedged, &floor, &rider->seats[1]) &&
        body_distance(&body, &wedged) <= wedge_limit(repair_limit(facet_scale(&body, &floor))))
        return wedged;
    return snap_to_facet(&body, &floor);
}

// A body stays upright, so a turn leaves it a little inside its seat, or a little above.
static Body reseat_after_turn(const Query *query, const Drive *drive, Vec normal, Body body) {
    double most = (vec_length(body_span(&body)) * fabs(drive->spin.y)) + body_tolerance(&body);
    Body lifted = body_shift(body, vec_scale(normal, most));
    Leg leg;
    cast_leg_by(query, &lifted, vec_scale(normal, -2 * most), NO_SLIDE_PLANE, &leg);
    return leg.outcome == LEG_BLOCKED ? leg.end : body;
}

// The party of a drive, whose copy of the body has gone with it and is clear of its shapes.
static Party party_at(Carry *carry, const Drive *drive, Body body) {
    const Query *query = seeing(carry, drive, 0);
    if (!body_place(query, &body, carry->arrival) && drive->turns) {
        Body freed = body;
        if (push_out(query, (Vec){0, 0}, &freed)) body = freed;
    }
    return (Party){drive, body, true};
}

static void find_seat_party(Carry *carry, const Rider *rider) {
    const Drive *drive = rider->seat_count > 0 ? drive_of(carry, rider->seats[0].shape) : NULL;
    carry->seat.drive = drive;
    if (!drive) return;
    carry->seat_normal = drive_turn(drive, rider->seats[0].normal);
    Body body = body_shift(carry->start, drive_shift(drive, rider->anchor));
    body = drive->turns
               ? reseat_after_turn(seeing(carry, drive, 0), drive, carry->seat_normal, body)
               : reseat(rider, body);
    carry->seat = party_at(carry, drive, body);
    carry->seat.fresh = false;
}

// Adds a party for each motion that could get in the way of a body that ends at `target`.
static void find_parties(Carry *carry, const Body *target) {
    const Box both = box_union(body_bounds(&carry->start), body_bounds(target));
    double margin = body_safe_shift(target) + carry->arrival.error;
    Search search;
    search_region(&search, seeing_all(carry, 0), box_pad(both, carry->traffic->longest + margin));
    int first = carry->party_count;
    int64_t ids[MOST_PARTIES];
    for (const Shape *shape; (shape = next_shape(&search));) {
        const Drive *drive = drive_of(carry, shape);
        if (!drive) continue;
        Body body = body_shift(carry->start, drive_shift(drive, body_middle(&carry->start)));
        Box way = box_pad(box_union(body_bounds(&body), body_bounds(target)), margin);
        if (!boxes_meet(way, shape->piece.bounds)) continue;
        // New parties go by their lowest id, so that the order of the search does not matter.
        int i = 0;
        while (i < carry->party_count && !move_alike(carry, carry->parties[i].drive, drive)) i++;
        if (i < first || (i < carry->party_count && ids[i] < shape->id)) continue;
        if (i == MOST_PARTIES && (i == first || ids[--i] < shape->id)) continue;
        if (i == carry->party_count) carry->party_count++;
        for (; i > first && ids[i - 1] > shape->id; i--) {
            ids[i] = ids[i - 1];
            carry->parties[i] = carry->parties[i - 1];
        }
        ids[i] = shape->id;
        carry->parties[i] = (Party){drive, body, true};
    }
    for (int i = first; i < carry->party_count; i++)
        carry->parties[i] = party_at(carry, carry->parties[i].drive, carry->parties[i].body);
}

// Slides each party's body toward `target`, and the target to where each ends. True if it stays.
static bool consult_parties(Carry *carry, Body *target, Vec hold) {
    bool agreed = true;
    find_parties(carry, target);
    for (int i = 0; i < carry->party_count; i++) {
        Party *party = &carry->parties[i];
        const Query *query = seeing(carry, party->drive, party->fresh ? 0 : IS_ONE_WAY);
        party->fresh = false;
        if (body_distance(&party->body, target) <= carry->arrival.error) continue;
        Vec met = shove(query, &party->body, target, hold);
        if (body_distance(&party->body, target) <= carry->arrival.error) continue;
        *target = party->body;
        carry->push = hold = met;
        agreed = false;
    }
    return agreed;
}

// Moves `body` from the start to a place that suits all the parties, by way of a sidestep. It stays
// clear of the still shapes without the `yielding` traits. False if there is no such place.
static bool reconcile(Carry *carry, unsigned yielding, Vec sidestep, Body *body) {
    Body target = *body = carry->start;
    carry->party_count = 0;
    carry->push = (Vec){0, 0};
    if (carry->seat.drive) {
        carry->parties[carry->party_count++] = carry->seat;
        carry->push = carry->seat_normal;
        target = carry->seat.body;
    }
    if (!vec_is_zero(sidestep)) {
        Body aside = body_shift(*body, sidestep);
        shove(seeing(carry, NULL, yielding), body, &aside, (Vec){0, 0});
        target = body_shift(target, body_offset(&carry->start, body));
    }
    for (int round = 0; round <= MOST_ROUNDS; round++) {
        Vec hold = shove(seeing(carry, NULL, yielding), body, &target, carry->push);
        target = *body;
        if (!consult_parties(carry, &target, hold)) continue;
        if (!body_place(seeing_all(carry, 0), body, carry->arrival))
            body_place(seeing_all(carry, IS_ONE_WAY), body, carry->arrival);
        return true;
    }
    return false;
}

// Tries one more way to find room, and leaves `body` alone if it fails.
static bool try_again(Carry *carry, unsigned yielding, Vec sidestep, Body *body) {
    Vec push = carry->push;
    Body moved;
    bool met =
        reconcile(carry, yielding, sidestep, &moved) && !is_in_solid(seeing_all(carry, 0), &moved);
    if (!met) {
        carry->push = push;
        return false;
    }
    // It comes back from a sidestep until it touches what it stepped around.
    Leg leg;
    if (!vec_is_zero(sidestep))
        cast_leg_by(seeing_all(carry, 0), &moved, vec_negate(sidestep), NO_SLIDE_PLANE, &leg);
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

static bool is_in_moving_solid(Carry *carry, const Body *body) {
    Search search;
    search_region(&search, seeing_all(carry, IS_ONE_WAY), body_bounds(body));
    for (const Shape *shape; (shape = next_shape(&search));)
        if (drive_of(carry, shape) && body_overlaps(body, shape)) return true;
    return false;
}

void transport(Query *query, const Traffic *traffic, const MoveRules *rules, Rider *rider) {
    Carry carry;
    carry.subset.admits = is_seen;
    carry.query = query;
    carry.traffic = traffic;
    carry.start = rider->body;
    carry.arrival =
        (PlaceContext){.error = repair_limit(body_scale(&rider->body) + traffic->longest)};
    find_seat_party(&carry, rider);
    bool met =
        reconcile(&carry, 0, (Vec){0, 0}, &rider->body) || escape(&carry, rules, &rider->body);
    // A push follows the tangent of a round platform, and so goes a little further than it must.
    if (met && !carry.seat.drive && carry.push.x != 0 && carry.push.y != 0)
        slide_toward(seeing_all(&carry, IS_ONE_WAY), &rider->body, &carry.start);
    // Rounding can make a cage an ulp smaller than the rider that fits it exactly. That is no
    // crush.
    rider->pinched = !met || is_in_moving_solid(&carry, &rider->body);
    rider->crushed =
        rider->pinched && !(met && carry.seat.drive && is_in_by_rounding(query, &rider->body));
    rider->push = carry.push;
    seeing_all(&carry, 0);
}

// A jam is solved in rounds. Each round makes linear constraints for the bodies where they are, and
// looks for displacements that take the pinched ones some way out of their platforms. Where there
// are none it asks for less, until what it asks for is no more than the tolerance. The chains of
// bodies that bear the force are then in contact from end to end, and they are crushed.
#include "step/jam.h"

#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/reach.h"
#include "mover/velocity.h"
#include "step/active.h"
#include "step/half_planes.h"
#include "step/platforms.h"
#include "step/results.h"

// A body may go MOST_SQUEEZE times as far as a platform to escape it, as it may when it is alone.
// Where the platform only grazes it, that is many times the depth, up to this many.
#define MOST_LEVERAGE 512

// The solver's margin, and the least force that puts a body on a chain, as shares of the largest.
#define MARGIN_SHARE 0x1p-6
#define CHAIN_SHARE 0x1p-6

typedef struct {
    StepBody *body;
    const Pinch *pinch; // or NULL
    Body start;         // of the round
} Member;

typedef struct {
    Step *step;
    List members; // Member; a body's `member` counts from 1
    List unknowns;
    JamConstraints constraints;
    double leverage; // how many times the amount of a round a body may move in it
} Jam;

static Member *member_at(const Jam *jam, size_t i) { return (Member *)jam->members.items + i; }

static const Pinch *find_pinch(const Step *step, const StepBody *body) {
    if (body->state != BODY_PINCHED) return NULL;
    const Pinch *pinch = step->pinches.items;
    while (pinch->body != body) pinch++;
    return pinch;
}

static void add_member(Jam *jam, StepBody *body) {
    Member *member = step_push(jam->step, &jam->members, sizeof *member);
    if (!member) return;
    *member = (Member){body, find_pinch(jam->step, body), body->body};
    body->member = (int32_t)jam->members.count;
}

static void drop_members(Jam *jam) {
    for (size_t i = 0; i < jam->members.count; i++) member_at(jam, i)->body->member = 0;
    jam->members.count = jam->constraints.list.count = 0;
}

// Lists the bodies that a chain of near bodies joins to the first, with their constraints. A
// crushed body does not move again.
static void gather_jam(Jam *jam, StepBody *first) {
    Step *step = jam->step;
    drop_members(jam);
    jam->constraints.has_one_way = false;
    add_member(jam, first);
    for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
        const Member member = *member_at(jam, i);
        ArenaMark mark = arena_mark(&step->scratch);
        Box region = box_pad(body_surroundings(&member.start), 2 * jam->constraints.range);
        Neighbours nearby = find_neighbours(step, member.body, region);
        for (int32_t k = 0; k < nearby.count; k++) {
            StepBody *other = nearby.bodies[k];
            if (!other->member && !other->crushed && is_solid_to(member.body, other) &&
                boxes_meet(region, bounds_of(other)))
                add_member(jam, other);
        }
        add_constraints(step, member.body, member.pinch, nearby, &jam->constraints);
        arena_rewind(&step->scratch, mark);
    }
}

// How far the first member, or else the deepest, is from being on its own side of every platform.
static double depth_of_presses(const Jam *jam, bool first_only) {
    double deepest = 0;
    const Constraint *constraints = jam->constraints.list.items;
    for (size_t k = 0; k < jam->constraints.list.count; k++)
        if (constraints[k].is_press && (!first_only || constraints[k].body == 1))
            deepest = greater(deepest, -constraints[k].planes[0].gap);
    return deepest;
}

static SolverVerdict solve_round(Jam *jam, double amount, double *most_amount) {
    size_t count = jam->members.count + 1;
    if (!list_reserve(&jam->unknowns, count, sizeof(Unknown)))
        fail_step(jam->step, STEP_OUT_OF_MEMORY);
    if (jam->step->status != STEP_DONE) return SOLVER_INTERRUPTED;
    Unknown *unknowns = jam->unknowns.items;
    for (size_t i = 0; i < count; i++)
        unknowns[i].range =
            i == IMMOVABLE ? 0 : lesser(jam->constraints.range, jam->leverage * amount);
    HalfPlaneSystem system = {unknowns, jam->constraints.list.items,
                              count,    jam->constraints.list.count,
                              amount,   MARGIN_SHARE * amount};
    SolverVerdict verdict = solve_half_planes(&system, jam->step->output->interrupt, most_amount);
    if (verdict == SOLVER_INTERRUPTED) fail_step(jam->step, STEP_INTERRUPTED);
    return verdict;
}

// Whether a member overlaps, exactly, a solid that it was clear of when the round began.
static bool has_new_overlap(const Jam *jam, const Member *member) {
    Step *step = jam->step;
    const StepBody *body = member->body;
    ArenaMark mark = arena_mark(&step->scratch);
    Neighbours nearby = find_neighbours(step, body, bounds_of(body));
    bool found = false;
    for (int32_t i = 0; i < nearby.count && !found; i++) {
        const StepBody *other = nearby.bodies[i];
        found = is_inside(body, other) &&
                !bodies_overlap(&member->start,
                                other->member ? &member_at(jam, (size_t)other->member - 1)->start
                                              : &other->body);
    }
    Query query;
    query_around(step, body, bounds_of(body), NO_NEIGHBOURS, &query);
    query.excluded |= IS_ONE_WAY;
    Search search;
    search_region(&search, &query, bounds_of(body));
    for (const Shape *shape; !found && (shape = next_shape(&search));)
        found = body_overlaps(&body->body, shape) && !body_overlaps(&member->start, shape) &&
                !(member->pinch && motion_of_platform(&step->motions, shape));
    arena_rewind(&step->scratch, mark);
    return found;
}

static void put_back(Step *step, Member *member) { place_body(step, member->body, &member->start); }

// Moves all the members at once. Where a fit is too tight for the margin, rounding may still make
// an overlap, so the result is checked exactly and those that fail go back. False if a pinched one
// does.
static bool apply_displacements(Jam *jam) {
    Step *step = jam->step;
    const Unknown *unknowns = jam->unknowns.items;
    for (size_t i = 0; i < jam->members.count; i++) {
        Body end = body_shift(member_at(jam, i)->start, unknowns[i + 1].displacement);
        place_body(step, member_at(jam, i)->body, &end);
    }
    bool relieved = true;
    for (bool again = true; again;) {
        again = false;
        for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
            Member *member = member_at(jam, i);
            if (vec_equal(position_of(member->body), body_position(&member->start)) ||
                !has_new_overlap(jam, member))
                continue;
            put_back(step, member);
            relieved &= !member->pinch;
            again = true;
        }
    }
    for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
        Member *member = member_at(jam, i);
        const Body end = member->body->body;
        if (vec_equal(body_position(&end), body_position(&member->start))) continue;
        put_back(step, member);
        if (relieved) {
            ArenaMark mark = arena_mark(&step->scratch);
            report_sensors_on_way(step, member->body, NO_NEIGHBOURS, &end);
            arena_rewind(&step->scratch, mark);
            displace_body(step, member->body, &end);
            member->body->needs_floor = true;
        }
    }
    return relieved;
}

// A pinched body is free once no platform presses it. One that is in a platform with no side to
// leave by was crushed before, and still is.
static void release_free_members(Jam *jam) {
    const Constraint *constraints = jam->constraints.list.items;
    for (size_t i = 0, k = 0; i < jam->members.count; i++) {
        Member *member = member_at(jam, i);
        bool pressed = false;
        for (; k < jam->constraints.list.count && constraints[k].body == (int32_t)i + 1; k++)
            pressed |= constraints[k].is_press;
        if (!member->pinch || pressed) continue;
        Query query;
        query_around(jam->step, member->body, bounds_of(member->body), NO_NEIGHBOURS, &query);
        query.subset = &jam->step->moving_shapes;
        if (!is_in_solid(&query, &member->start)) {
            member->body->state = BODY_IDLE;
        } else if (i == 0) {
            member->body->crushed = true;
        }
    }
}

// Crushes the bodies that bear the force of the last round, or the first if none does.
static void crush_chains(Jam *jam, StepBody *first) {
    const Constraint *constraints = jam->constraints.list.items,
                     *end = constraints + jam->constraints.list.count;
    double greatest = 0;
    for (const Constraint *constraint = constraints; constraint < end; constraint++)
        if (constraint->is_press) greatest = greater(greatest, constraint->force);
    // Rounding can make a cage an ulp smaller than a row of bodies that fills it exactly. That is
    // no crush.
    bool caged = depth_of_presses(jam, false) <= repair_limit(body_scale(&first->body));
    for (const Constraint *constraint = constraints; constraint < end; constraint++)
        caged &= constraint->force <= CHAIN_SHARE * greatest ||
                 is_along_axis(constraint->planes[0].normal);
    if (caged) {
        first->state = BODY_IDLE;
        return;
    }
    bool any = false;
    for (const Constraint *constraint = constraints; constraint < end; constraint++) {
        if (constraint->force <= CHAIN_SHARE * greatest) continue;
        any = member_at(jam, (size_t)constraint->body - 1)->body->crushed = true;
        if (constraint->other != IMMOVABLE)
            member_at(jam, (size_t)constraint->other - 1)->body->crushed = true;
    }
    first->crushed |= !any;
}

// Relieves the presses by as much of an amount as it can, and gives that. It gives 0 if even
// `least` fails.
static double relieve(Jam *jam, double amount, double least) {
    for (double bound = INFINITY; step_goes_on(jam->step);) {
        if (solve_round(jam, amount, &bound) == SOLVED && apply_displacements(jam)) return amount;
        if (amount == least) break;
        amount = greater(lesser(amount / 2, 0.75 * bound), least);
    }
    return 0;
}

static bool is_unsolved(const StepBody *body) {
    return body->state == BODY_PINCHED && !body->crushed;
}

// Until the first body is free or crushed. Each round either takes it a good part of the amount out
// of its platforms, or makes the amount smaller, so the rounds come to an end.
static void solve_jam(Jam *jam, StepBody *first) {
    Step *step = jam->step;
    JamConstraints *constraints = &jam->constraints;
    const double least = body_tolerance(&first->body), most = body_thickness(&first->body) / 4;
    double amount = most, expected = INFINITY;
    jam->leverage = 0;
    constraints->with_one_way = true;
    constraints->travel = 0;
    while (is_unsolved(first) && step_goes_on(step)) {
        constraints->range =
            jam->leverage > 0 ? lesser(2 * most, jam->leverage * amount) : 2 * most;
        gather_jam(jam, first);
        release_free_members(jam);
        if (!is_unsolved(first)) break;
        double depth = depth_of_presses(jam, true),
               deepest = greater(depth_of_presses(jam, false), least);
        if (jam->leverage == 0)
            jam->leverage = clamp(MOST_SQUEEZE * constraints->travel / greater(depth, least),
                                  MOST_SQUEEZE, MOST_LEVERAGE);

        bool stalled = depth >= expected;
        double asked = clamp(stalled ? amount / 4 : 4 * amount, least, lesser(deepest, most));
        amount = stalled && amount == least ? 0 : relieve(jam, asked, least);
        expected = depth - (lesser(amount, depth) / 2);
        if (amount > 0 || step->status != STEP_DONE) continue;
        // A one-way shape gives way rather than crush.
        if (!constraints->with_one_way || !constraints->has_one_way) crush_chains(jam, first);
        constraints->with_one_way = !constraints->with_one_way || !constraints->has_one_way;
        amount = most;
        expected = INFINITY;
    }
    drop_members(jam);
}

void solve_jams(Step *step) {
    Jam jam = {.step = step};
    for (size_t i = 0; i < step->pinches.count; i++)
        solve_jam(&jam, ((const Pinch *)step->pinches.items)[i].body);
    step->pinches.count = 0;
    list_free(&jam.members);
    list_free(&jam.unknowns);
    list_free(&jam.constraints.list);
}

// A jam is solved in rounds. Each round makes linear constraints for the bodies where they are, and
// looks for displacements that take the pinched ones some way out of their platforms. Where there
// are none it asks for less, until what it asks for is no more than the tolerance. The chains of
// bodies that bear the force are then in contact from end to end, and they are crushed.
#include "step/jam.h"

#include "contact/nearby.h"
#include "contact/place.h"
#include "mover/reach.h"
#include "step/active.h"
#include "step/half_planes.h"
#include "step/platforms.h"
#include "step/results.h"

// How many times as far as a platform a body may go to escape it. A wedge that would need more,
// which is one of about a degree, holds its body as parallel sides do.
#define MOST_LEVERAGE 64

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
    List unknowns, constraints;
    double range;
    bool with_one_way; // false once the one-way shapes have had to give way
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
    jam->members.count = jam->constraints.count = 0;
}

// Lists the bodies that a chain of near bodies joins to the first, with their constraints. A
// crushed body does not move again.
static void gather_jam(Jam *jam, StepBody *first) {
    Step *step = jam->step;
    drop_members(jam);
    add_member(jam, first);
    for (size_t i = 0; i < jam->members.count && step_goes_on(step); i++) {
        const Member member = *member_at(jam, i);
        ArenaMark mark = arena_mark(&step->scratch);
        Box region = box_pad(body_surroundings(&member.start), 2 * jam->range);
        Neighbours near = find_neighbours(step, member.body, region);
        for (int32_t k = 0; k < near.count; k++) {
            StepBody *other = near.bodies[k];
            if (!other->member && !other->crushed && is_solid_to(member.body, other) &&
                boxes_meet(region, bounds_of(other)))
                add_member(jam, other);
        }
        add_constraints(step, member.body, member.pinch ? &member.pinch->goal : NULL, near,
                        jam->range, jam->with_one_way, &jam->constraints);
        arena_rewind(&step->scratch, mark);
    }
}

// How far the deepest of the pinched members is from being clear.
static double depth_of_presses(const Jam *jam) {
    double deepest = 0;
    const Constraint *constraints = jam->constraints.items;
    for (size_t k = 0; k < jam->constraints.count; k++) {
        double depth = constraints[k].is_press ? INFINITY : 0;
        for (int i = 0; i < constraints[k].count; i++)
            depth = lesser(depth, -constraints[k].planes[i].gap);
        deepest = greater(deepest, depth);
    }
    return deepest;
}

static SolverVerdict solve_round(Jam *jam, double amount, double *most_amount) {
    size_t count = jam->members.count + 1;
    if (!list_reserve(&jam->unknowns, count, sizeof(Unknown)))
        fail_step(jam->step, STEP_OUT_OF_MEMORY);
    if (jam->step->status != STEP_DONE) return SOLVER_INTERRUPTED;
    Unknown *unknowns = jam->unknowns.items;
    for (size_t i = 0; i < count; i++)
        unknowns[i].range = i == IMMOVABLE ? 0 : lesser(jam->range, MOST_LEVERAGE * amount);
    HalfPlaneSystem system = {unknowns, jam->constraints.items, count, jam->constraints.count,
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
    Neighbours near = find_neighbours(step, body, bounds_of(body));
    bool found = false;
    for (int32_t i = 0; i < near.count && !found; i++) {
        const StepBody *other = near.bodies[i];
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

// A pinched body is free once it is on its goal's side of every platform, and overlaps none.
static void release_free_members(Jam *jam) {
    const Constraint *constraints = jam->constraints.items;
    for (size_t i = 0, k = 0; i < jam->members.count; i++) {
        Member *member = member_at(jam, i);
        bool behind = false;
        for (; k < jam->constraints.count && constraints[k].body == (int32_t)i + 1; k++)
            behind |= constraints[k].is_press &&
                      constraints[k].planes[0].gap < -repair_limit(body_scale(&member->start));
        if (!member->pinch || behind) continue;
        Query query;
        query_around(jam->step, member->body, bounds_of(member->body), NO_NEIGHBOURS, &query);
        if (!is_in_solid(&query, &member->start)) member->body->state = BODY_IDLE;
    }
}

// Rounding can make a cage an ulp smaller than the bodies that fill it exactly. That is no crush.
static void crush_chains(Jam *jam, StepBody *first) {
    const Constraint *constraints = jam->constraints.items;
    double greatest = 0;
    for (size_t k = 0; k < jam->constraints.count; k++)
        if (constraints[k].is_press) greatest = greater(greatest, constraints[k].force);
    if (depth_of_presses(jam) <= repair_limit(body_scale(&first->body))) {
        first->state = BODY_IDLE;
        return;
    }
    bool any = false;
    for (size_t k = 0; k < jam->constraints.count; k++) {
        const Constraint *constraint = &constraints[k];
        if (constraint->force <= CHAIN_SHARE * greatest) continue;
        any = member_at(jam, (size_t)constraint->body - 1)->body->crushed = true;
        if (constraint->other != IMMOVABLE)
            member_at(jam, (size_t)constraint->other - 1)->body->crushed = true;
    }
    first->crushed |= !any;
}

// Until the first body is free or crushed.
static void solve_jam(Jam *jam, StepBody *first, Vec goal) {
    Step *step = jam->step;
    double least = body_tolerance(&first->body), most = body_thickness(&first->body) / 4;
    double amount = clamp(vec_length(vec_sub(goal, position_of(first))), least, most);
    jam->with_one_way = true;
    while (first->state == BODY_PINCHED && !first->crushed && step_goes_on(step)) {
        jam->range = lesser(2 * most, 8 * amount);
        gather_jam(jam, first);
        release_free_members(jam);
        if (first->state != BODY_PINCHED) break;
        amount = clamp(depth_of_presses(jam), least, amount);

        bool relieved = false;
        for (double bound = INFINITY; !relieved && step_goes_on(step);) {
            relieved = solve_round(jam, amount, &bound) == SOLVED && apply_displacements(jam);
            if (relieved || amount == least) break;
            amount = greater(lesser(amount / 2, 0.75 * bound), least);
        }
        if (relieved) {
            amount = lesser(4 * amount, most);
        } else if (jam->with_one_way) {
            jam->with_one_way = false;
            amount = most;
        } else if (step->status == STEP_DONE) {
            crush_chains(jam, first);
            amount = most;
        }
    }
    drop_members(jam);
}

void solve_jams(Step *step) {
    Jam jam = {.step = step};
    for (size_t i = 0; i < step->pinches.count; i++) {
        const Pinch *pinch = (const Pinch *)step->pinches.items + i;
        solve_jam(&jam, pinch->body, pinch->goal);
    }
    step->pinches.count = 0;
    list_free(&jam.members);
    list_free(&jam.unknowns);
    list_free(&jam.constraints);
}
